from fractions import Fraction

import pytest

from pycore.display import Display
from pycore.errors import InputError
from pycore.report.contents.measurement import measurement_report
from tests.core.analyses.helpers import check_values


@pytest.mark.parametrize(
    ("observed", "reference", "shown", "words"),
    [
        (98, 100, ["2.00%", "98.00%", "−2", "2"], "2 below the reference of 100"),
        (400, 100, ["300.00%", "−200.00%", "300", "300"], "300 above"),
        (-98, -100, ["2.00%", "98.00%", "2", "2"], "2 above the reference of −100"),
        (Fraction(1, 2), Fraction(-1, 2), ["200.00%", "−100.00%", "1", "1"], "1 above"),
        (7, 7, ["0.00%", "100.00%", "0", "0"], "no error"),
        (10**6 + 1, 10**6, ["0.0001%", "99.9999%", "1", "1"], "an error of 0.0001%"),
    ],
)
def test_errors(observed, reference, shown, words):
    report = measurement_report(observed=observed, reference=reference, display=Display())
    assert list(map(report.display.value, report.headline)) == shown
    assert words in report.summary
    check_values(*report.sections)


def test_json_and_caveats():
    data = measurement_report(observed=98, reference=100, display=Display()).data()
    assert data["inputs"] == {"observed": 98, "reference": 100}
    assert data["results"] == {
        "percent_error": 0.02,
        "complement": 0.98,
        "difference": -2,
        "absolute_error": 2,
    }
    assert "neither uncertainty nor bias" in data["notes"][0]


def test_a_zero_reference_is_refused():
    with pytest.raises(InputError, match="cannot be 0") as refusal:
        measurement_report(observed=1, reference=0, display=Display())
    assert refusal.value.field == "reference"

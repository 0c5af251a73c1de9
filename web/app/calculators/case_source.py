"""Reading a file of cases, and the analyses that are too slow to repeat on each change."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from pycore.errors import InputError
from pycore.exact import Exact, parse_decimal
from pycore.matrix import ConfusionMatrix
from pycore.settings import Settings
from web.app.jobs import Pace, Upload, drive, part, read_upload

if TYPE_CHECKING:
    from pycore.analyses.comparison import Comparison
    from pycore.analyses.scores import ScoreAnalysis
    from pycore.reading.model import Preview, Reading

_READING_SHARE = 0.8


class Cases(NamedTuple):
    upload: Upload | None = None
    # What the user chose by hand, as arguments of `Choices`.
    chosen: dict[str, Any] = {}  # noqa: RUF012 (never changed in place)
    preview: "Preview | None" = None
    understood: str = ""
    matrix: ConfusionMatrix | None = None
    scores: "ScoreAnalysis | None" = None
    comparison: "Comparison | None" = None
    # Why there is no matrix, and the answers that would settle it.
    problem: InputError | None = None
    answers: Sequence[str] = ()

    @property
    def model_names(self) -> tuple[str, str]:
        assert self.preview
        choices = self.preview.choices
        first, second = choices.predicted or choices.score, choices.predicted_b or choices.score_b
        return str(first), str(second)


def parse_threshold(text: str) -> Exact:
    """Scores may be smaller than any count: a threshold found among them must read back."""
    try:
        return Fraction(float(text))
    except (ValueError, OverflowError):
        return parse_decimal(text)


async def read_cases(upload: Upload, chosen: dict[str, Any], pace: Pace) -> Cases:
    from pycore.reading.model import ChoiceNeededError, Choices

    try:
        reading = await read_upload(upload, Choices(**chosen), part(pace, 0, _READING_SHARE))
        cases = Cases(upload, chosen, reading.preview, reading.understood, reading.matrix)
        return await _analysed(cases, reading, part(pace, _READING_SHARE, 1))
    except ChoiceNeededError as error:
        problem = InputError(str(error), field=error.field)
        return Cases(upload, chosen, error.preview, problem=problem, answers=error.options)
    except InputError as error:
        return Cases(upload, chosen, problem=InputError(str(error), field="cases"))


async def _analysed(cases: Cases, reading: "Reading", pace: Pace) -> Cases:
    if reading.paired:
        from pycore.analyses.comparison import comparing

        work = comparing(reading.matrix, reading.paired, Settings())
        return cases._replace(comparison=await drive(work, pace))
    if reading.matrix.origin.scores:
        from pycore.analyses.scores import analysing_scores

        return cases._replace(
            scores=await drive(analysing_scores(reading.matrix, Settings()), pace)
        )
    return cases

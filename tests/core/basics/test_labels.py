import pytest

from pycore import InputError
from pycore.labels import checked_labels, infer_positive


@pytest.mark.parametrize(
    ("negative", "positive"),
    [
        ("0", "1"),
        ("−1", "1"),
        ("-1", "+1"),
        ("FALSE", "TRUE"),
        ("No", "Yes"),
        ("negative", "Positive"),
        ("−", "+"),
    ],
)
def test_telling_names_give_the_positive_class_in_either_order(negative, positive):
    assert infer_positive([negative, positive]) == infer_positive([positive, negative]) == positive


@pytest.mark.parametrize(
    "labels", [("cat", "dog"), ("1", "2"), ("no", "true"), ("0", "1", "2")], ids=str
)
def test_other_names_give_none(labels):
    assert infer_positive(labels) is None


@pytest.mark.parametrize(
    ("names", "complaint"),
    [
        (["a"], "2 classes but 1 name"),
        (["a", " "], "no name"),
        ([1, "1"], "Two classes are named"),
        (["a", "b" * 201], "200 characters"),
    ],
)
def test_bad_names_are_refused(names, complaint):
    with pytest.raises(InputError, match=complaint) as refusal:
        checked_labels(names, 2)
    assert refusal.value.field == "labels"

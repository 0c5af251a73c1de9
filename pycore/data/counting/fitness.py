"""Whether the columns that should hold classes do."""

from collections.abc import Collection, Mapping, Sequence

from pycore import limits
from pycore.data.cells import ELLIPSES, ROWS_TO_TELL, is_fractional, natural_key, number_in
from pycore.data.questions import Answer, QuestionError
from pycore.errors import InputError, quoted
from pycore.labels import label_problem
from pycore.wording import listed

# A class may have a few spellings, so the limit on classes is checked exactly at the end.
MOST_SPELLINGS = 3 * limits.CLASSES
# More numbers than a rating scale has.
_LONGEST_SCALE = 15
_SHORTEST_SERIES = 6


def too_many_classes(name: str, field: str) -> QuestionError:
    return QuestionError(
        f"Column {quoted(name)} has more distinct values than the limit of {limits.CLASSES:,} "
        "classes, as ids or continuous values do. Choose a column that holds classes.",
        field=field,
    )


def check_names(name: str, texts: Collection[str], field: str) -> None:
    if not ELLIPSES.isdisjoint(texts):
        raise InputError(
            f"Column {quoted(name)} holds “...”, so the printout was shortened. "
            "Save every row to a file, and use that."
        )
    if texts and (problem := label_problem(max(texts, key=len), set())):
        raise QuestionError(
            f"{problem} Choose another column than {quoted(name)}, or shorten it.", field=field
        )


def check_holds_classes(name: str, own: set[str], other: set[str], rows: int, field: str) -> None:
    unshared = own - other
    fractional = sum(map(is_fractional, unshared))
    are_unique = rows >= ROWS_TO_TELL and len(own) > 0.9 * rows and not other < own
    are_ids = len(own) == rows >= ROWS_TO_TELL and all(map(str.isdecimal, own))
    answers, among = [], f" in {rows:,} rows" * bool(rows)
    if fractional > 2 and 2 * fractional > len(own):
        kind = "continuous values, such as scores or regression output,"
    elif 2 * len(unshared) > len(own) and (are_unique or are_ids):
        kind = "ids or measurements"
        answers = [] if own == unshared else [Answer("They are classes", {"keep": [min(own)]})]
    else:
        return
    raise QuestionError(
        f"Column {quoted(name)} has {len(own):,} distinct values{among}: "
        f"they look like {kind} rather than classes. Choose a column that holds classes.",
        field=field,
        answers=answers,
    )


def check_overlap(names: Sequence[str], actual: set[str], predicted: set[str]) -> None:
    if predicted and predicted.isdisjoint(actual) and len(actual) > 1:
        first, second = (listed(sorted(labels, key=natural_key)) for labels in (actual, predicted))
        raise QuestionError(
            f"Column {quoted(names[0])} holds {first}, but {quoted(names[1])} holds {second}: no "
            "class is in both. Choose other columns, or name the classes the same way in each.",
            field="models",
        )


def measures(labels: Sequence[str]) -> list[float]:
    """The labels' values, if they are all numbers and too many or too far apart for a scale."""
    numbers = [number_in(label) for label in labels] if len(labels) > _SHORTEST_SERIES else []
    values = [] if None in numbers else [float(number or 0) for number in numbers]
    is_wide = max(values, default=0) - min(values, default=0) > 10 * len(values)
    return values if is_wide or len(values) > _LONGEST_SCALE else []


def check_not_regression(
    name: str, labels: Sequence[str], pairs: Mapping[tuple[int, int], int]
) -> None:
    """A classifier's mistakes fall anywhere; a regression is seldom exact, and mostly near."""
    values = measures(labels)
    total = sum(pairs.values())
    misses = {pair: count for pair, count in pairs.items() if pair[0] != pair[1]}
    missed = sum(misses.values())
    if 2 * missed <= total:
        return
    mean = sum(values[actual] * count for (actual, _), count in pairs.items()) / total
    spread = sum(abs(values[actual] - mean) * count for (actual, _), count in pairs.items()) / total
    error = sum(abs(values[a] - values[p]) * count for (a, p), count in misses.items()) / missed
    # Mistakes by chance are about 1.4 times the spread.
    if error < spread or any(map(is_fractional, labels)):
        raise QuestionError(
            f"Column {quoted(name)} looks like regression output: its numbers are seldom exactly "
            f"right, and would make {len(labels):,} distinct classes. Are they classes?",
            field="keep",
            answers=[Answer("The numbers are classes", {"keep": [labels[0]]})],
        )

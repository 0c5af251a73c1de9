"""Labels that may be no class. They are judged as those of cases are, so that both agree."""

from collections.abc import Collection, Sequence

from pycore.data import doubts
from pycore.data.cells import is_empty, is_filled
from pycore.data.classes import Classes
from pycore.errors import quoted
from pycore.matrix import ConfusionMatrix
from pycore.reading.matrix.outcome import Account, ignore_or_keep
from pycore.reading.matrix.tables.words import is_no_answer, loose


def joined_spellings(
    matrix: ConfusionMatrix, sides: Sequence[Collection[str]], account: Account
) -> tuple[ConfusionMatrix, dict[str, str]]:
    """With 1 and 1.0, or Cat and cat, as one class; and the class of each label."""
    if len(set(map(loose, matrix.labels))) == matrix.size:
        return matrix, {label: label for label in matrix.labels}
    classes = Classes(sides, keep=[*account.choices.keep, *(account.choices.order or ())])
    account.tell(note=" ".join(classes.notes))
    for name in classes.labels:
        if len(group := [label for label in matrix.labels if classes.name_of[label] == name]) > 1:
            matrix = matrix.merged(group, name)
    return matrix, classes.name_of


def missing_labels(
    matrix: ConfusionMatrix, sides: Sequence[set[str]], account: Account
) -> list[str]:
    """The labels that stand for no value, once no other is in doubt.

    `sides` holds the labels of the actual side and those of the predicted side.
    """
    choices, labels, rows, lone = account.choices, matrix.labels, matrix.rows, sides[0] ^ sides[1]
    keep = doubts.Labels([*choices.keep, *(choices.order or ())])
    exclude = doubts.Labels(choices.exclude)
    places = {label: place for place, label in enumerate(labels) if label not in exclude}
    used = {label for label, at in places.items() if rows[at] or any(at in row for row in rows)}
    missing = doubts.missing_labels(used, keep, exclude, typed=())
    for label, place in places.items():
        is_answerless = label in lone and is_no_answer(label)
        if label in keep or label in missing:
            continue
        if is_empty(label) or (label not in used and (is_answerless or not is_filled(label))):
            missing.add(label)
        elif is_answerless:
            raise doubts.class_or_not(label, "may mean that a case has no result")
        elif label in lone and len(lone) < len(labels) - 1 and _holds_half(matrix, place):
            raise ignore_or_keep(
                label,
                f"{quoted(label)} is on one side of the table only, and holds half of all the "
                "counts or more. Is it a margin, such as an area, or a class?",
                f"{quoted(label)} is a margin",
                f"{quoted(label)} is a class",
            )
    if all(classes := [side & used - missing for side in sides]):
        doubts.check_codes(["actual", "predicted"], classes, keep)
    for label in sorted(missing & used):
        account.tell(note=f"{quoted(label)} is a missing value, so its cases were left out.")
    return [label for label in labels if label in missing]


def _holds_half(matrix: ConfusionMatrix, place: int) -> bool:
    predicted = sum(row.get(place, 0) for row in matrix.rows)
    return 2 * (matrix.row_totals[place] + predicted) >= matrix.total

"""Labels that may be no class. They are judged as those of cases are, so that both agree."""

from collections.abc import Sequence

from pycore.data import doubts
from pycore.data.cells import is_empty, is_filled
from pycore.errors import quoted
from pycore.exact import Exact
from pycore.matrix import Row
from pycore.reading.matrix.outcome import Account, ignore_or_keep
from pycore.reading.matrix.tables.words import is_no_answer


def missing_labels(
    labels: list[str], sides: tuple[set[str], set[str]], rows: Sequence[Row], account: Account
) -> list[str]:
    """The labels that stand for no value, once no other is in doubt.

    `sides` holds the labels of the actual side and those of the predicted side.
    """
    choices, lone = account.choices, sides[0] ^ sides[1]
    keep = doubts.Labels([*choices.keep, *(choices.order or ())])
    exclude = doubts.Labels(choices.exclude)
    places = {label: place for place, label in enumerate(labels) if label not in exclude}
    used = {label for label, at in places.items() if rows[at] or any(at in row for row in rows)}
    missing = doubts.missing_labels(used, keep, exclude, typed=())
    # With two classes on both sides, a third name may be a margin's.
    total = sum(sum(row.values()) for row in rows) if 0 < len(lone) < len(labels) - 1 else 0
    for label, place in places.items():
        is_answerless = label in lone and is_no_answer(label)
        if label in keep or label in missing:
            continue
        if is_empty(label) or (label not in used and (is_answerless or not is_filled(label))):
            missing.add(label)
        elif is_answerless:
            raise doubts.class_or_not(label, "may mean that a case has no result")
        elif label in lone and total and 2 * _cases(place, rows) >= total:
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


def _cases(place: int, rows: Sequence[Row]) -> Exact:
    return sum(rows[place].values()) + sum(row.get(place, 0) for row in rows)

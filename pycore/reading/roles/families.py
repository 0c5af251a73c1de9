"""Finds families of columns with one for each class: prob_cat and prob_dog, true_a and true_b."""

from collections import defaultdict
from typing import NamedTuple

from pycore.data.cells import value_of
from pycore.data.counting.families import splits
from pycore.reading.axis_words import ACTUAL, PREDICTED
from pycore.reading.roles.names import SCORE, Meaning, meaning_of
from pycore.reading.roles.sample import Columns, Sampled, add_up_to_one


class Family(NamedTuple):
    """What one model gives: a column, or one for each class."""

    name: str
    meaning: Meaning
    columns: Columns

    @classmethod
    def of(cls, columns: Columns, name: str = "") -> "Family":
        meaning = meaning_of(name) if name else columns[0].meaning
        return cls(name or columns[0].name, meaning, columns)


def _patterns(columns: Columns) -> dict[tuple[str, str], dict[str, Sampled]]:
    """For each prefix and suffix that several columns have, those columns by what lies between."""
    found: defaultdict[tuple[str, str], dict[str, Sampled]] = defaultdict(dict)
    for column in columns:
        for prefix, middle, suffix in splits(column.name) if column.titled else ():
            found[prefix, suffix][value_of(middle)] = column
    return {pattern: members for pattern, members in found.items() if len(members) > 1}


def _family(pattern: tuple[str, str], columns: Columns) -> Family:
    name = " ".join(pattern).strip(" _.:=-()[]") or "scores"
    return Family(name, meaning_of(name) if any(pattern) else Meaning(), columns)


def class_scores(free: Columns, classes: set[str]) -> list[Family]:
    """The families of scores that are named after most of the classes seen so far."""
    numeric = [c for c in free if c.is_numeric and (c.meaning.mark or not c.meaning.names_classes)]
    found: dict[str, Family] = {}
    patterns = _patterns(numeric)
    for pattern in sorted(patterns, key=lambda pattern: "logit" in str(pattern).lower()):
        members = patterns[pattern]
        seen = [column for label, column in members.items() if label in classes]
        if 2 * len(seen) <= len(classes):
            continue
        shares = [c for c in members.values() if c in seen or all(0 <= n <= 1 for n in c.numbers)]
        whole = next(
            (part for part in (seen, shares) if len(part) > 1 and add_up_to_one(part)), None
        )
        family = _family(pattern, whole or (list(members.values()) if any(pattern) else seen))
        is_named = family.meaning.role in (SCORE, PREDICTED) or not any(pattern)
        are_scores = whole or (is_named and all(c.is_continuous for c in family.columns[:2]))
        if are_scores and len(family.columns) > 1:
            found.setdefault(family.meaning.mark, family)
    return list(found.values())


def paired_labels(free: Columns, actual: Columns) -> tuple[Columns, list[Family]]:
    """A 0/1 column for each actual label, and the models' families that answer them."""
    patterns = _patterns([*actual, *free])
    families = {pattern: _family(pattern, list(patterns[pattern].values())) for pattern in patterns}
    truths = [
        members
        for pattern, members in sorted(patterns.items(), key=lambda item: not any(item[0]))
        if (
            list(members.values()) == actual
            if actual
            else _may_be_truth(families[pattern], pattern)
        )
    ]
    for truth in truths:
        answers = [
            family
            for pattern, family in families.items()
            if family.meaning.role in (PREDICTED, SCORE)
            and all(label in truth and truth[label].is_binary for label in patterns[pattern])
        ]
        if answers:
            labels = {label for p in families if families[p] in answers for label in patterns[p]}
            is_bare = truth is patterns.get(("", ""))
            return [c for label, c in truth.items() if label in labels or not is_bare], answers
    return actual, []


def _may_be_truth(family: Family, pattern: tuple[str, str]) -> bool:
    is_named = family.meaning.role == ACTUAL and not family.meaning.mark
    return not any(pattern) or (is_named and all(column.is_binary for column in family.columns))

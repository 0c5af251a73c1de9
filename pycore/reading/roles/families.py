"""Finds families of columns with one for each class: prob_cat and prob_dog, true_a and true_b."""

from collections import defaultdict
from typing import NamedTuple

from pycore.data.cells import value_of
from pycore.data.counting.families import splits
from pycore.reading.axis_words import ACTUAL, PREDICTED
from pycore.reading.roles.names import SCORE, Meaning, meaning_of
from pycore.reading.roles.sample import Columns, Sampled, add_up_to_one

# The prefix and suffix of columns that are named after the classes alone.
_BARE = ("", "")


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
    return Family(name, meaning_of(name) if pattern != _BARE else Meaning(), columns)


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
    models = [p for p in patterns if families[p].meaning.role in (PREDICTED, SCORE)]
    # Labels may also have their bare names: a and b, beside prob_a and prob_b.
    named = [p for p in patterns if families[p].meaning.is_plainly(ACTUAL)] + [_BARE]
    for pattern in [p for p in patterns if families[p].columns == actual] if actual else named:
        truth = {label: c for label, c in patterns.get(pattern, {}).items() if c.is_binary}
        if answers := [model for model in models if patterns[model].keys() <= truth.keys()]:
            answered = {label for model in answers for label in patterns[model]}
            columns = [c for label, c in truth.items() if label in answered or pattern != _BARE]
            return actual or columns, [families[model] for model in answers]
    return actual, []

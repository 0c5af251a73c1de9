"""Turns the spellings found in the label columns into an ordered list of classes."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from pycore.data.cells import (
    BOOLEANS,
    identity,
    likeness,
    natural_key,
    number_in,
    tidy,
    value_of,
)
from pycore.data.questions import Answer, QuestionError
from pycore.errors import InputError, quoted
from pycore.exact import Exact
from pycore.labels import infer_positive
from pycore.wording import listed

_PARTNERS = ("0", "1", "false", "true", "no", "yes", "negative", "positive", "-", "+")
_MOST_EXAMPLES = 3


class Classes:
    """`columns` holds each label column's distinct texts, the actual column's first."""

    def __init__(self, columns: Sequence[Collection[str]], keep: Collection[str] = ()) -> None:
        self._keep = keep
        self.notes: list[str] = []
        # The class of each spelling.
        self.name_of: dict[str, str] = {}
        groups = self._grouped(columns)
        for spellings in groups:
            self.name_of |= dict.fromkeys(spellings, _shown(spellings, columns))
        self._sort()
        merged = [spellings for spellings in groups if len(spellings) > 1]
        if merged:
            self.notes.append(f"Read as one class: {_examples(merged)}.")

    def find(self, wanted: object) -> str | None:
        """The class that a user means, however they spell it."""
        text = tidy(str(wanted))
        if text in self.name_of:
            return self.name_of[text]
        for form in (identity, likeness, value_of):
            if form not in self._by_form:
                self._by_form[form] = defaultdict(set)
                for other, name in self.name_of.items():
                    self._by_form[form][form(other)].add(name)
            if len(found := self._by_form[form][form(text)]) == 1:
                return min(found)
        return None

    def places(self) -> dict[str, int]:
        """The position of each spelling's class."""
        places = {label: place for place, label in enumerate(self.labels)}
        return {text: places[label] for text, label in self.name_of.items()}

    def named(self, counts: Mapping[str, Exact]) -> dict[str, Exact]:
        """Counts by spelling as counts by class, in the order of the classes."""
        found: dict[str, Exact] = dict.fromkeys(self.labels, 0)
        for text, count in counts.items():
            name = self.find(text) or text
            found[name] = found.get(name, 0) + count
        return {name: count for name, count in found.items() if count}

    def add(self, labels: Iterable[str]) -> None:
        """Classes that are known to exist, though no row has them."""
        self.name_of = {label: label for label in labels} | self.name_of
        self._sort()

    def _sort(self) -> None:
        self._by_form: dict[Callable[[str], str], defaultdict[str, set[str]]] = {}
        self.labels = sorted(set(self.name_of.values()), key=natural_key)
        self.ordered = len(self.labels) <= 2 or are_consecutive(self.labels)

    def arrange(self, order: Iterable[object]) -> None:
        """The user's order, which may add classes that have no cases."""
        labels = [self.find(wanted) or tidy(str(wanted)) for wanted in order]
        named = set(labels)
        if forgotten := [label for label in self.labels if label not in named]:
            raise InputError(
                f"The order leaves out {listed(forgotten)}. Name each class once.", field="order"
            )
        if len(named) < len(labels) or "" in named:
            raise InputError("The order must name each class once.", field="order")
        self.name_of |= {label: label for label in labels}
        self.labels, self.ordered = labels, True

    def complete(self, positive: object) -> None:
        """Give a lone class its opposite, as a matrix needs two."""
        if len(self.labels) > 1:
            return
        (only,) = self.labels
        is_absent = positive is not None and self.find(positive) is None
        other = (tidy(str(positive)) if is_absent else "") or _opposite(only)
        self.add([other])
        self.notes.append(
            f"Only the class {quoted(only)} occurs, so {quoted(other)} was added with no cases."
        )

    def positive(self, wanted: object) -> str | None:
        """The chosen positive class, or the one that the names imply."""
        if wanted is None:
            by_identity = {identity(label): label for label in self.labels}
            return by_identity.get(infer_positive(list(by_identity)) or "")
        if len(self.labels) != 2:
            raise InputError(
                f"A positive class needs exactly two classes, and there are {len(self.labels):,}: "
                f"{listed(self.labels)}. Choose no positive class.",
                field="positive",
            )
        if (label := self.find(wanted)) is None:
            raise QuestionError(
                f"There is no class {quoted(wanted)}. "
                f"Choose {listed(self.labels, 'or')} as the positive class.",
                field="positive",
                answers=[Answer(f"{quoted(n)} is positive", {"positive": n}) for n in self.labels],
            )
        return label

    def _grouped(self, columns: Sequence[Collection[str]]) -> list[list[str]]:
        """Spellings that are alike are one class, unless something tells them apart."""
        identities = {text: identity(text) for column in columns for text in column}
        if set(identities.values()) <= {*BOOLEANS, *BOOLEANS.values()}:
            identities = {text: _truth_value(text) for text in identities}
        alike: defaultdict[str, dict[str, list[str]]] = defaultdict(dict)
        for text in sorted(identities):
            alike[likeness(identities[text])].setdefault(identities[text], []).append(text)
        groups: list[list[str]] = []
        kept_apart = []
        for family in alike.values():
            if len(family) > 1 and self._are_apart(family, columns):
                groups += family.values()
                kept_apart.append([spellings[0] for spellings in family.values()])
            else:
                groups.append([text for spellings in family.values() for text in spellings])
        if kept_apart:
            self.notes.append(f"Kept as separate classes: {_examples(kept_apart)}.")
        return groups

    def _are_apart(
        self, family: Mapping[str, Sequence[str]], columns: Sequence[Collection[str]]
    ) -> bool:
        """To keep one of the spellings joins them, and to keep several sets them apart."""
        spellings = [texts[0] for texts in family.values()]
        if kept := [text for text in spellings if text in self._keep]:
            return len(kept) > 1
        if all(len(text) == 1 or number_in(text) is not None for text in spellings):
            # A and a are two letters, and 1.1 and 1.10 two sections.
            return any(_uses_several(column, family) for column in columns)
        if likeness(spellings[0]) in _PARTNERS or not _uses_several(columns[0], family):
            return False
        raise QuestionError(
            f"Are {listed(spellings)} one class, spelt in different ways?",
            field="keep",
            answers=[
                Answer("They are one class", {"keep": [min(spellings, key=len)]}),
                Answer("They are separate classes", {"keep": spellings}),
            ],
        )


def _uses_several(column: Collection[str], family: Mapping[str, Sequence[str]]) -> bool:
    return sum(any(text in column for text in texts) for texts in family.values()) > 1


def _truth_value(text: str) -> str:
    return BOOLEANS.get(text.lower()) or identity(text)


def _shown(spellings: Sequence[str], columns: Sequence[Collection[str]]) -> str:
    """The plainest spelling in the first column that has the class."""
    column = next(column for column in columns if any(text in column for text in spellings))
    used = [text for text in spellings if text in column]
    text = min(used, key=lambda text: (len(text), text.isupper(), text))
    # NumPy's savetxt writes the class 1 as 1.000000000000000000e+00.
    return identity(text) if "e" in text.lower() and number_in(text) is not None else text


def are_consecutive(labels: Sequence[str]) -> bool:
    """Whether labels are whole numbers with no gap, which can have only one order."""
    first = number_in(labels[0])
    if first is None or first != int(first):
        return False
    return all(number_in(label) == number for number, label in enumerate(labels, int(first)))


def _opposite(label: str) -> str:
    for partner in _PARTNERS:
        if infer_positive([identity(label), partner]):
            if label.isupper():
                return partner.upper()
            return partner.title() if label.istitle() else partner
    return f"not {label}"


def _examples(groups: Sequence[Sequence[str]]) -> str:
    shown = "; ".join(listed(group) for group in groups[:_MOST_EXAMPLES])
    more = len(groups) - _MOST_EXAMPLES
    return f"{shown}; and {more:,} more" if more > 0 else shown

"""Turns the records' cells into sets of labels."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain
from operator import add

from pycore import limits
from pycore.data.cells import is_filled
from pycore.data.classes import Classes
from pycore.data.counting import fitness
from pycore.data.counting.families import members
from pycore.data.counting.labelling import Labelling
from pycore.data.counting.long_form import title_of
from pycore.data.counting.sets import flag
from pycore.data.doubts import missing_labels
from pycore.data.questions import QuestionError
from pycore.wording import listed


class SetLabelling(Labelling):
    """A set of labels for each record: in one cell, or as a 0/1 column for each label."""

    # The labels in each cell, where the sets are in single cells.
    items: Mapping[str, Sequence[str]] | None = None

    def find_classes(self) -> None:
        if self.items is None:
            columns = [set(members(list(map(title_of, self.roles.actual))))]
        else:
            cells = [self.records.texts(name) for name in self.names]
            columns = [set(chain.from_iterable(self.items[text] for text in c)) for c in cells]
            for name, own in zip(self.names[1:], columns[1:], strict=True):
                fitness.check_holds_classes(title_of(name), own, columns[0], 0, "models")
                fitness.check_overlap([self.names[0], title_of(name)], columns[0], own)
        labels = set().union(*columns)
        typed = labels if all(column.typed for column in self._columns) else ()
        gone = missing_labels(labels, self.keep, self.exclude, typed=typed)
        gone |= {label for label in labels if label in self.exclude}
        if len(labels) > limits.CLASSES:
            raise fitness.too_many_classes(title_of(self.names[0]), "actual")
        if not labels - gone:
            raise QuestionError("No case has any label.", field="actual")
        fitness.check_names(title_of(self.names[0]), labels, "actual")
        self.classes = Classes([column - gone for column in columns], keep=self.roles.keep)
        self.classes.ordered = False
        if gone:
            self.records.notes.append(f"{listed(sorted(gone))} was taken out of every set.")
        self._arrange()

    def codes(self, names: Sequence[str]) -> Sequence[int]:
        records = self.records
        bits = {label: 1 << place for place, label in enumerate(self.classes.labels)}
        bit_of = defaultdict(
            int, {text: bits[label] for text, label in self.classes.name_of.items()}
        )
        if self.items is not None:
            (name,) = names
            sets = {
                t: sum(set(map(bit_of.__getitem__, self.items[t]))) for t in records.texts(name)
            }
            return records.mapped(name, sets)
        total = [0] * len(records)
        for name, label in zip(names, self.labels_of(names), strict=True):
            flags = {text: flag(text, name) * bits.get(label, 0) for text in records.texts(name)}
            total = list(map(add, total, records.mapped(name, flags)))
        return total

    def labels_of(self, names: Sequence[str]) -> list[str]:
        titles = list(map(title_of, names))
        labels = [
            self.classes.find(member) or "" for member in members(titles, self.classes.labels)
        ]
        if absent := sorted(set(self.classes.labels).difference(labels)):
            raise QuestionError(
                f"None of {listed(titles)} is named after {listed(absent, 'or')}. "
                "Give each label a column on both sides.",
                field="models",
            )
        return labels

    def _gaps(self) -> dict[str, set[str]]:
        texts = self.records.texts(*self.names)
        if self.items is None:
            return {"empty label": {text for text in texts if not is_filled(text)}}
        return {"empty label": texts - self.items.keys()}

    def _drop_excluded(self, gaps: set[str]) -> None:
        """An excluded label leaves its sets, and their cases stay."""

"""Turns the records' cells into classes, and leaves out those that have none."""

from array import array
from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import compress
from math import isnan
from operator import and_, or_

from pycore import limits
from pycore.data.cases import UNRATED
from pycore.data.cells import is_empty, text_of
from pycore.data.classes import Classes
from pycore.data.counting import fitness
from pycore.data.counting.families import members
from pycore.data.counting.long_form import title_of
from pycore.data.counting.records import Records
from pycore.data.counting.sampling import amounts, drop_margins, drop_unsampled
from pycore.data.design import totals
from pycore.data.doubts import Labels, check_codes, check_renamed, missing_labels
from pycore.data.questions import QuestionError
from pycore.data.roles import Roles
from pycore.data.source import Column
from pycore.errors import quoted
from pycore.exact import Exact
from pycore.wording import listed


class Labelling:
    """One class for each record and column."""

    classes: Classes

    def __init__(self, records: Records, roles: Roles, columns: Mapping[str, Column]) -> None:
        self.records, self.roles = records, roles
        self.names = class_columns(roles)
        self._columns = [
            columns[title_of(name)] for name in self.names if title_of(name) in columns
        ]
        self.keep, self.exclude = Labels([*roles.keep, *(roles.order or ())]), Labels(roles.exclude)
        self.excluded: dict[str, dict[str, Exact]] = {}
        self.unanswered: dict[str, int] = {}
        # The cells that are no class: missing values and excluded labels.
        self._unrated: set[str] = set()

    def drop_unusable(self) -> None:
        records, roles = self.records, self.roles
        gaps = self._gaps()
        self._count_unanswered(set().union(*gaps.values()))
        for reason, texts in gaps.items():
            if not roles.raters:
                records.keep(records.lacking(self.names, texts), reason)
        for model in roles.models:
            records.keep(None if model.predicted else self._scored(model.scores), "no score")
        drop_unsampled(records, roles)
        if roles.frequency:
            drop_margins(records, self.names, roles)
        self._drop_excluded(set().union(*gaps.values()))
        if not len(records):
            reasons = f" ({', '.join(+records.left_out)})" if records.left_out.total() else ""
            raise QuestionError(
                f"No row is left that has a class in {listed(list(map(title_of, self.names)))}"
                f"{reasons}. Give one row for each case, or choose other columns.",
                field="raters" if roles.raters else "actual",
            )

    def find_classes(self) -> None:
        texts = [self.records.texts(name) - self._unrated for name in self.names]
        for name, own in zip(self.names, texts, strict=True):
            fitness.check_names(title_of(name), own, self._field(name))
        self.classes = classes = Classes(texts, keep=[*self.roles.keep, *(self.roles.order or ())])
        found = [{classes.name_of[text] for text in own} for own in texts]
        if len(classes.labels) > limits.CLASSES:
            name = self.names[found.index(max(found, key=len))]
            raise fitness.too_many_classes(title_of(name), self._field(name))
        self._check(found)
        for model in self.roles.models:
            if len(model.scores) > 1:
                # A class that the model scores may have no case in this sample.
                named = members(list(map(title_of, model.scores)), classes.name_of)
                new = [name for name in named if not classes.find(name)]
                if len(named) - len(new) == len(classes.labels):
                    classes.add(name for name in new if name not in self.exclude)
        self._arrange()
        classes.complete(self.roles.positive)

    def codes(self, names: Sequence[str]) -> Sequence[int]:
        (name,) = names
        places = {label: place for place, label in enumerate(self.classes.labels)}
        meanings = {text: places[label] for text, label in self.classes.name_of.items()}
        return array("i", self.records.mapped(name, meanings, UNRATED))

    def _gaps(self) -> dict[str, set[str]]:
        """The cells that hold no class, by the reason to give."""
        texts = self.records.texts(*self.names)
        typed = texts if all(column.typed for column in self._columns) else ()
        return {
            "empty label": {text for text in texts if is_empty(text)},
            "missing label": missing_labels(texts, self.keep, self.exclude, typed=typed),
        }

    def _scored(self, names: Sequence[str]) -> bytes | None:
        columns = [c for c in map(self.records.scores.get, names) if c and isnan(sum(c))]
        if not columns or not self.records.faults.keys().isdisjoint(map(title_of, names)):
            return None
        return bytes(not isnan(total) for total in map(sum, zip(*columns, strict=True)))

    def _count_unanswered(self, gaps: set[str]) -> None:
        records, models = self.records, self.roles.models
        if len(models) < 2:
            return
        masks = [
            records.lacking(m.predicted, gaps) if m.predicted else self._scored(m.scores)
            for m in models
        ]
        if not any(masks):
            return
        everyone = b"\1" * len(records)
        some = reduce(lambda a, b: bytes(map(or_, a, b)), (mask or everyone for mask in masks))
        usable = bytes(map(and_, some, records.lacking(self.roles.actual, gaps) or everyone))
        sizes = records.repeats or everyone
        for model, mask in zip(models, masks, strict=True):
            if mask and (count := sum(compress(sizes, map(int.__gt__, usable, mask)))):
                self.unanswered[model.name] = count
        complete = reduce(lambda a, b: bytes(map(and_, a, b)), filter(None, masks))
        records.keep(bytes(map(int.__le__, usable, complete)), "not answered by every model")

    def _drop_excluded(self, gaps: set[str]) -> None:
        records = self.records
        labels = sorted(text for text in records.texts(*self.names) if text in self.exclude)
        self._unrated = gaps.union(labels)
        if absent := [text for text in self.roles.exclude if text not in Labels(labels)]:
            records.notes.append(f"No case has {listed(absent, 'or')}, which was to be excluded.")
        if self.roles.raters:
            masks = [records.lacking([name], self._unrated) for name in self.names]
            if all(masks):
                records.keep(bytes(map(any, zip(*masks, strict=True))), "no rating")
            return
        truth = self.roles.actual[0]
        for label in labels:
            if mask := records.lacking(self.names, {label}):
                actual = records.mapped(truth, {text: text for text in records.texts(truth)})
                gone = [not kept for kept in mask]
                counts = totals(compress(actual, gone), compress(amounts(records), gone))  # type: ignore[arg-type]
                self.excluded[label] = dict(counts)
                records.keep(mask, f"{quoted(label)} excluded")

    def _field(self, name: str) -> str:
        return (
            "raters" if self.roles.raters else "actual" if name in self.roles.actual else "models"
        )

    def _check(self, found: Sequence[set[str]]) -> None:
        titles, rows = list(map(title_of, self.names)), self.records.rows()
        labels = self.classes.labels
        is_vouched = any(label in self.keep for label in labels)
        for place, name in enumerate(self.names):
            if not is_vouched and len(found) > 1:
                other = found[0 if place else 1]
                fitness.check_holds_classes(
                    titles[place], found[place], other, rows, self._field(name)
                )
        if self.roles.raters:
            check_codes(titles[:1], [set(labels)], self.keep)
            return
        for title, name, own in zip(titles[1:], self.names[1:], found[1:], strict=True):
            fitness.check_overlap([titles[0], title], found[0], own)
            if not is_vouched and fitness.measures(labels):
                fitness.check_not_regression(title, labels, self._pairs(name))
        check_codes(titles, found, self.keep)
        for name, own in zip(self.names[1:], found[1:], strict=True):
            if own - found[0] and found[0] - own and own & found[0]:
                check_renamed(labels, self._pairs(name), self.keep)

    def _pairs(self, name: str) -> Mapping[tuple[int, int], int]:
        pairs = zip(self.codes(self.roles.actual), self.codes([name]), strict=True)
        return totals(pairs, amounts(self.records))  # type: ignore[arg-type]

    def _arrange(self) -> None:
        declared = self._columns[0].order if self._columns else None
        if (order := self.roles.order) is None and declared is not None:
            order = list(map(text_of, declared))
        if order is not None:
            self.classes.arrange(label for label in order if label not in self.exclude)


def class_columns(roles: Roles) -> list[str]:
    """The columns that hold classes, the actual ones first."""
    predicted = [name for model in roles.models for name in model.predicted]
    return [*roles.actual, *predicted, *roles.raters]

"""Finds the classes in the records' cells, or the labels in their sets."""

from array import array
from collections.abc import Collection, Mapping, Sequence

from pycore import limits
from pycore.data.cases import UNRATED
from pycore.data.cells import text_of, value_of
from pycore.data.classes import Classes
from pycore.data.counting import fitness
from pycore.data.counting.families import members
from pycore.data.counting.leaving_out import class_columns, kept_labels, missing_among
from pycore.data.counting.long_form import title_of
from pycore.data.counting.records import Records
from pycore.data.counting.sets import all_labels, labels_in
from pycore.data.design import totals
from pycore.data.doubts import Labels, check_codes, check_counts
from pycore.data.questions import QuestionError
from pycore.data.roles import Roles
from pycore.wording import listed


def find_classes(records: Records, roles: Roles) -> Classes:
    texts = [set(records.texts[name]) - {""} for name in class_columns(roles)]
    classes = _classes(texts, roles)
    _check(records, roles, classes, [{classes.name_of[text] for text in own} for own in texts])
    for model in roles.models:
        # A class that the model scores may have no case in this sample.
        named = members(list(map(title_of, model.scores)), classes.name_of) if model.scores else []
        new = [name for name in named if not classes.find(name)]
        if len(named) > 1 and len(named) - len(new) == len(classes.labels):
            classes.add(name for name in new if name not in Labels(roles.exclude))
    _arrange(classes, records, roles)
    classes.complete(roles.positive)
    return classes


def find_labels(records: Records, roles: Roles, declared: Collection[str]) -> Classes:
    """Labels are `declared` by their 0/1 columns. An excluded label leaves its sets."""
    names = class_columns(roles)
    found = [all_labels(records.texts[name]).union(declared) for name in names]
    for name, own in zip(names[1:], found[1:], strict=True):
        fitness.check_holds_classes(title_of(name), own, found[0], 0, "models")
        fitness.check_overlap([names[0], title_of(name)], found[0], own)
    labels, exclude = set().union(*found), Labels(roles.exclude)
    gone = missing_among(labels, records, roles) | {label for label in labels if label in exclude}
    if not labels - gone:
        raise QuestionError("No case has any label.", field="actual")
    if gone:
        records.notes.append(f"{listed(sorted(gone))} was taken out of every set.")
    classes = _classes([own - gone for own in found], roles)
    classes.ordered = False
    _arrange(classes, records, roles)
    return classes


def class_codes(records: Records, classes: Classes, name: str) -> Sequence[int]:
    places = classes.places()
    return array("i", records.mapped(name, lambda text: places.get(text, UNRATED)))


def set_codes(records: Records, classes: Classes, name: str) -> Sequence[int]:
    bits = {text: 1 << place for text, place in classes.places().items()}
    return records.mapped(name, lambda cell: sum(filter(None, set(map(bits.get, labels_in(cell))))))


def field_of(name: str, roles: Roles) -> str:
    """The choice that would put another column in this one's place."""
    return "raters" if roles.raters else "actual" if name in roles.actual else "models"


def _classes(texts: Sequence[set[str]], roles: Roles) -> Classes:
    names = class_columns(roles)
    for name, own in zip(names, texts, strict=True):
        fitness.check_names(title_of(name), own, field_of(name, roles))
    # To join spellings takes time, which is lost on a column of ids.
    is_hopeless = max(map(len, texts)) > fitness.MOST_SPELLINGS
    if is_hopeless or len((classes := Classes(texts, kept_labels(roles))).labels) > limits.CLASSES:
        name = names[texts.index(max(texts, key=len))]
        raise fitness.too_many_classes(title_of(name), field_of(name, roles))
    return classes


def _check(records: Records, roles: Roles, classes: Classes, found: Sequence[set[str]]) -> None:
    """`found` holds each column's classes."""
    names, keep, labels = class_columns(roles), Labels(kept_labels(roles)), classes.labels
    titles, rows = list(map(title_of, names)), records.rows()
    is_vouched = any(label in keep for label in labels)
    for place, name in enumerate(names if names[1:] and not is_vouched else ()):
        own, other = found[place], found[0 if place else 1]
        fitness.check_holds_classes(titles[place], own, other, rows, field_of(name, roles))
    if roles.raters:
        check_codes(titles[:1], [set(labels)], keep)
        return
    may_be_measures = not is_vouched and fitness.measures(labels)
    for name, own in zip(names[1:], found[1:], strict=True):
        fitness.check_overlap([titles[0], title_of(name)], found[0], own)
        if may_be_measures:
            pairs = _pairs(records, classes, names[0], name)
            fitness.check_not_regression(title_of(name), labels, pairs)
    check_codes(titles, found, keep)
    for name, own in zip(names[1:], found[1:], strict=True):
        # To count the pairs takes time, so it is done only where they may show something.
        if (own - found[0] and found[0] - own) or (labels[2:] and value_of(labels[0]) == "-1"):
            check_counts(labels, _pairs(records, classes, names[0], name), keep)


def _pairs(records: Records, classes: Classes, *names: str) -> Mapping[tuple[int, int], int]:
    actual, predicted = (class_codes(records, classes, name) for name in names)
    return totals(zip(actual, predicted, strict=True), records.amounts())


def _arrange(classes: Classes, records: Records, roles: Roles) -> None:
    order = roles.order
    if order is None:
        order = records.columns[title_of(class_columns(roles)[0])].order
    if order is not None:
        exclude = Labels(roles.exclude)
        classes.arrange(label for label in map(text_of, order) if label not in exclude)

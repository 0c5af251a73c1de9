"""Leaves out the records that are no cases, each for a true reason."""

from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import compress
from math import isnan
from operator import not_

from pycore.data.cells import CONVINCING_TOTAL, is_empty, is_filled, is_number, is_total
from pycore.data.counting.long_form import title_of
from pycore.data.counting.numbers import NO_WEIGHT, has_number
from pycore.data.counting.records import Records
from pycore.data.counting.sampling import numbers_in
from pycore.data.design import totals
from pycore.data.doubts import Labels, class_or_not, missing_labels
from pycore.data.questions import Answer, QuestionError
from pycore.data.roles import Choices, Roles
from pycore.errors import quoted
from pycore.wording import counted, listed


def class_columns(roles: Roles) -> list[str]:
    """The columns that hold classes, the actual ones first."""
    predicted = [name for model in roles.models for name in model.predicted]
    return [*roles.actual, *predicted, *roles.raters]


def kept_labels(roles: Roles) -> list[str]:
    return [*roles.keep, *(roles.order or ())]


def missing_among(texts: Collection[str], records: Records, roles: Roles) -> set[str]:
    is_typed = all(records.columns[title_of(name)].typed for name in class_columns(roles))
    keep, exclude = Labels(kept_labels(roles)), Labels(roles.exclude)
    return missing_labels(texts, keep, exclude, typed=texts if is_typed else ())


def drop_unlabelled(records: Records, roles: Roles) -> dict[str, int]:
    """Return the number of cases that each model lacks, where another model has them."""
    names = class_columns(roles)
    gaps = set() if roles.multilabel else missing_among(records.distinct(names), records, roles)
    if roles.raters:
        records.rewrite(names, lambda text: "" if is_empty(text) or text in gaps else text)
        return {}

    def drop_gaps(names: Sequence[str]) -> None:
        records.drop(names, is_empty, "empty label")
        records.drop(names, gaps.__contains__, "missing label")

    drop_gaps(roles.actual)
    unanswered = _drop_unanswered(records, roles, lambda text: is_empty(text) or text in gaps)
    drop_gaps(names[1:])
    for model in roles.models:
        if not model.predicted:
            records.keep(_scored(records, model.scores), "no score")
    return unanswered


def _drop_unanswered(
    records: Records, roles: Roles, is_gap: Callable[[str], bool]
) -> dict[str, int]:
    masks = {
        m.name: records.lacking(m.predicted, is_gap) if m.predicted else _scored(records, m.scores)
        for m in (roles.models if roles.models[1:] else ())
    }
    if not any(0 in mask for mask in masks.values()):
        return {}
    answers, sizes = bytes(map(sum, zip(*masks.values(), strict=True))), records.amounts()
    answered = sum(compress(sizes, answers))
    lacking = {name: answered - sum(compress(sizes, mask)) for name, mask in masks.items()}
    records.keep(bytes(n in (0, len(masks)) for n in answers), "not answered by every model")
    return {name: count for name, count in lacking.items() if count}


def _scored(records: Records, names: Sequence[str]) -> bytes:
    """Cells that are no numbers are not missing. They are refused later."""
    columns = [records.scores[name] for name in names if isnan(sum(records.scores[name]))]
    if not columns or not records.faults.keys().isdisjoint(map(title_of, names)):
        return b"\1" * len(records)
    return bytes(not isnan(total) for total in map(sum, zip(*columns, strict=True)))


def drop_unsampled(records: Records, roles: Roles) -> None:
    """Leave out the rows that have no place in the design, and read the counts of the others."""
    for name, is_gap, reason in (
        (roles.frequency, lambda text: not has_number(text), "no count"),
        (roles.cluster, lambda text: not is_filled(text), "no cluster"),
        (roles.stratum, is_empty, "no stratum"),
    ):
        records.drop([name] if name else [], is_gap, reason)
    if NO_WEIGHT in records.extra.get("weight", ()):
        records.keep(bytes(map(NO_WEIGHT.__ne__, records.extra["weight"])), "no weight")
    if roles.frequency:
        records.extra["count"] = numbers_in(records, roles.frequency, "weight")
        _drop_margins(records, roles)


def check_guesses(records: Records, roles: Roles, said: Choices) -> None:
    """A column that was only guessed must not cost rows in silence: any cluster, many weights."""
    for field, name, allowed, use in (
        ("weight", roles.weight, records.rows() / 2, "the cases be weighted by it"),
        ("cluster", roles.cluster, 0, "the intervals allow for its clusters"),
    ):
        if getattr(said, field) is None and (lacking := records.left_out[f"no {field}"]) > allowed:
            answers = [
                Answer(f"Yes, and leave out the rows with no {field}", {field: name}),
                Answer("No, do not use it", {field: ""}),
            ]
            raise QuestionError(
                f"{quoted(name)} is empty in {counted(lacking, 'row')}. Should {use}?",
                field=field,
                answers=answers[::-1] if field == "weight" else answers,
            )


def guessed_cluster(records: Records, name: str) -> str | None:
    """It stays a cluster only if its values still repeat among the cases."""
    if sum(records.amounts()) <= len(records.texts[name]):
        records.notes.append(f"Column not used: {quoted(name)}, in which no value repeats.")
        return None
    records.notes.append(
        f"Values of {quoted(name)} repeat, so cases that share one were taken as a cluster, and "
        "the intervals allow for that. If they are independent, choose no cluster column."
    )
    return name


def drop_excluded(records: Records, roles: Roles) -> dict[str, dict[str, int]]:
    """Return, for each excluded label, the cases of each actual class that left with it."""
    names, exclude = class_columns(roles), Labels(roles.exclude)
    labels = sorted(text for text in records.distinct(names) if text in exclude)
    if absent := [text for text in roles.exclude if text not in Labels(labels)]:
        records.notes.append(f"No case has {listed(absent, 'or')}, which was to be excluded.")
    if roles.raters:
        records.rewrite(names, lambda text: "" if text in labels else text)
        masks = [records.lacking([name], not_) for name in names]
        if all(0 in mask for mask in masks):
            records.keep(bytes(map(any, zip(*masks, strict=True))), "no rating")
        return {}
    excluded = {}
    for label in labels:
        if 0 in (mask := records.lacking(names, label.__eq__)):
            gone = bytes(map(not_, mask))
            actual = compress(records.mapped(names[0], str), gone)
            excluded[label] = totals(actual, compress(records.amounts(), gone))
            records.keep(mask, f"{quoted(label)} excluded")
    return excluded


def _drop_margins(records: Records, roles: Roles) -> None:
    """Counts in long form may come with their totals, as from R's addmargins."""
    keep, exclude = Labels(roles.keep), Labels(roles.exclude)
    names = [*class_columns(roles), *roles.by, *filter(None, [roles.fold])]
    keys = zip(*(records.mapped(name, str) for name in names), strict=True)
    counts = totals(keys, records.amounts())
    named = {text for text in records.distinct(names) if is_total(text) and text not in keep}
    words = named or {word for word in _unnamed_total(counts) if word not in keep}
    if words and _add_up(counts, words):
        records.drop(names, words.__contains__, "totals row")
    elif doubtful := sorted(w for w in named & records.distinct(names[:2]) if w not in exclude):
        doubt = "may be a total, though its counts are not the sums of the others"
        raise class_or_not(doubtful[0], doubt, is_likely_class=True)


def _unnamed_total(counts: Mapping[tuple[str, ...], int]) -> set[str]:
    """A word for "total" in any language has the largest count, and one beside every class."""
    largest = max(counts, key=counts.__getitem__, default=())
    margins = sum(largest[0] in key for key, count in counts.items() if count)
    is_word = len(set(largest)) == 1 and not is_number(largest[0])
    is_margin = is_word and margins >= 5 and counts[largest] >= CONVINCING_TOTAL
    return set(largest) if is_margin else set()


def _add_up(counts: Mapping[tuple[str, ...], int], words: set[str]) -> bool:
    inner = {key: count for key, count in counts.items() if words.isdisjoint(key)}
    sums: dict[tuple[str, ...], int] = {}
    for summed in {tuple(cell * (cell in words) for cell in key) for key in counts.keys() - inner}:
        keys = (
            tuple(total or cell for total, cell in zip(summed, key, strict=True)) for key in inner
        )
        sums |= totals(keys, inner.values())
    return all(counts[key] == sums.get(key, 0) for key in counts.keys() - inner)

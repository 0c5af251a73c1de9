"""The columns that say how cases were sampled: counts, weights, groups, clusters and strata."""

from array import array
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import compress
from math import lcm
from operator import mul

from pycore import limits
from pycore.data.cells import identity, is_empty, is_filled, is_number, is_total, natural_key
from pycore.data.counting.numbers import NO_WEIGHT, counts_in, has_number
from pycore.data.counting.records import Records
from pycore.data.design import Design, Factor, Weights, totals
from pycore.data.doubts import Labels, class_or_not
from pycore.data.questions import Answer, QuestionError
from pycore.data.roles import Roles
from pycore.errors import InputError, quoted
from pycore.exact import Exact, simplest
from pycore.wording import counted

_NO_LEVEL = "(missing)"
# Fewer cases may add up by chance.
_FEWEST_TOTAL = 20


def design_columns(roles: Roles) -> list[str]:
    names = [roles.frequency, roles.fold, roles.cluster, roles.stratum, roles.stratum_size]
    return [*roles.by, *filter(None, [*names, roles.model_column, roles.model_column and roles.id])]


def drop_unsampled(records: Records, roles: Roles) -> None:
    """Leave out the rows that have no place in the design, and read the counts of the others."""
    for name, is_given, reason in (
        (roles.frequency, has_number, "no count"),
        (roles.cluster, is_filled, "no cluster"),
        (roles.stratum, lambda text: not is_empty(text), "no stratum"),
    ):
        if name:
            gaps = {text for text in records.texts(name) if not is_given(text)}
            records.keep(records.lacking([name], gaps), reason)
    if NO_WEIGHT in records.extra.get("weight", ()):
        records.keep(bytes(map(NO_WEIGHT.__ne__, records.extra["weight"])), "no weight")
    if roles.frequency:
        counts = _numbers(records, roles.frequency, "weight")
        records.extra["count"] = records.mapped(roles.frequency, counts)


def check_weights_are_usual(records: Records, roles: Roles) -> None:
    """A column that was only guessed must not cost many rows in silence."""
    lacking = records.left_out["no weight"]
    if roles.weight and 2 * lacking > records.rows():
        name = quoted(roles.weight)
        raise QuestionError(
            f"{name} is empty in {counted(lacking, 'row')}. Should the cases be weighted by it?",
            field="weight",
            answers=[
                Answer("No, each row is one case", {"weight": ""}),
                Answer("Yes, and leave out the rows with no weight", {"weight": roles.weight}),
            ],
        )


def has_clusters(records: Records, roles: Roles) -> bool:
    """Whether a column that was only guessed to hold clusters does, as its values repeat."""
    assert roles.cluster
    name = quoted(roles.cluster)
    gaps = {text for text in records.texts(roles.cluster) if not is_filled(text)}
    mask = records.lacking([roles.cluster], gaps)
    cases = sum(compress(amounts(records), mask) if mask else amounts(records))
    if cases <= len(records.texts(roles.cluster) - gaps):
        records.notes.append(f"Column not used: {name}, in which no value repeats.")
        return False
    if gaps:
        raise QuestionError(
            f"Cases that share a {name} are not independent, but some cases have none. "
            "Should the intervals allow for clusters?",
            field="cluster",
            answers=[
                Answer(f"Yes, and leave out the cases with no {name}", {"cluster": roles.cluster}),
                Answer("No, take the cases as independent", {"cluster": ""}),
            ],
        )
    records.notes.append(
        f"Values of {name} repeat, so cases that share one were taken as a cluster, and the "
        "intervals allow for that. If they are independent, choose no cluster column."
    )
    return True


def amounts(records: Records) -> Sequence[Exact]:
    """The number of cases in each record."""
    repeats, counts = records.repeats, records.extra.get("count")
    if repeats and counts:
        return list(map(mul, repeats, counts))
    return counts or repeats or [1] * len(records)


def drop_margins(records: Records, names: Sequence[str], roles: Roles) -> None:
    """Counts in long form may come with their totals, as from R's addmargins."""
    keep, exclude = Labels(roles.keep), Labels(roles.exclude)
    names = [*names, *roles.by, *filter(None, [roles.fold])]
    cells = [records.mapped(name, {text: text for text in records.texts(name)}) for name in names]
    counts = totals(zip(*cells, strict=True), amounts(records))  # type: ignore[arg-type]
    named = {text for text in records.texts(*names) if is_total(text) and text not in keep}
    words = named or {word for word in _unnamed_total(counts) if word not in keep}
    if not words:
        return
    if _add_up(counts, words):
        records.keep(records.lacking(names, words), "totals row")
    elif doubtful := sorted(w for w in named & records.texts(*names[:2]) if w not in exclude):
        doubt = "may be a total, though its counts are not the sums of the others"
        raise class_or_not(doubtful[0], doubt, is_likely_class=True)


def _unnamed_total(counts: Mapping[tuple[str, ...], int]) -> set[str]:
    """A word for "total" in any language has the largest count, and one beside every class."""
    largest = max(counts, key=counts.__getitem__, default=())
    margins = sum(largest[0] in key for key, count in counts.items() if count)
    is_word = len(set(largest)) == 1 and not is_number(largest[0])
    return set(largest) if is_word and margins >= 5 and counts[largest] >= _FEWEST_TOTAL else set()


def _add_up(counts: Mapping[tuple[str, ...], int], words: set[str]) -> bool:
    inner = {key: count for key, count in counts.items() if words.isdisjoint(key)}
    sums: dict[tuple[str, ...], int] = {}
    for summed in {tuple(cell * (cell in words) for cell in key) for key in counts.keys() - inner}:
        keys = (
            tuple(total or cell for total, cell in zip(summed, key, strict=True)) for key in inner
        )
        sums |= totals(keys, inner.values())
    return all(counts[key] == sums.get(key, 0) for key in counts.keys() - inner)


def design_of(records: Records, roles: Roles) -> Design:
    counts = amounts(records) if records.repeats or "count" in records.extra else None
    weights, unit = records.extra.get("weight"), records.weight_unit
    if counts and "count" in records.extra and not {int}.issuperset(map(type, counts)):
        # Shares or areas are no numbers of cases.
        scale = lcm(*{count.denominator for count in counts})
        weights = [
            int(c * scale) * w for c, w in zip(counts, weights or [1] * len(counts), strict=True)
        ]
        counts, unit = None, unit * scale
    name = roles.weight or roles.frequency
    if name and not any(map(mul, counts or weights or (), weights or counts or ())):
        raise QuestionError(
            f"Every value in {quoted(name)} is zero or empty, so there are no cases. "
            "Choose another weight column, or none.",
            field="weight",
        )
    strata = factor(records, [roles.stratum], "stratum") if roles.stratum else None
    design = Design(
        len(records),
        counts=counts,  # type: ignore[arg-type]
        weights=_weights(weights, unit, counts) if weights else None,  # type: ignore[arg-type]
        clusters=_clusters(records, roles.cluster, strata) if roles.cluster else None,
        strata=strata,
        stratum_sizes=_sizes(records, roles.stratum_size, strata) if roles.stratum_size else None,
    )
    _check_sizes(design)
    return design


def factor(records: Records, names: Sequence[str], field: str) -> Factor:
    """The levels of a column, or those of several that occur together."""
    shown = [
        {
            t: _NO_LEVEL if is_empty(t) else identity(t) if t[-1] == "0" else t
            for t in records.texts(name)
        }
        for name in names
    ]
    keys = list(zip(*map(records.mapped, names, shown), strict=True)) if names[1:] else None
    found = set(keys) if keys else {(level,) for level in shown[0].values()}
    title = " × ".join(names)
    if len(found) > limits.GROUPS and field != "stratum":
        raise InputError(
            f"{quoted(title)} makes {len(found):,} groups; the limit is {limits.GROUPS:,}. "
            "Choose a column with fewer values.",
            field=field,
        )
    levels = sorted(found, key=lambda key: [(cell == _NO_LEVEL, natural_key(cell)) for cell in key])
    places = {key: place for place, key in enumerate(levels)}
    if keys:
        codes = list(map(places.__getitem__, keys))
    else:
        codes = records.mapped(names[0], {text: places[level,] for text, level in shown[0].items()})
    return Factor(title, [" × ".join(key) for key in levels], array("i", codes))


def _numbers(records: Records, name: str, field: str) -> dict[str, Exact]:
    numbers, note = counts_in(set(filter(has_number, records.texts(name))), name, field)
    records.notes += [note] if note else []
    return numbers


def _weights(each: Sequence[int], unit: int, counts: Sequence[int] | None) -> Weights:
    squares = array("d", [(weight / unit) ** 2 for weight in each])
    if counts is None:
        return Weights(each, unit, squares)
    return Weights(list(map(mul, each, counts)), unit, array("d", map(mul, squares, counts)))


def _clusters(records: Records, name: str, strata: Factor | None) -> Factor:
    """A name that comes in two strata is two clusters, as surveys number them afresh in each."""
    texts, codes = records.known[name].texts, records.codes[name]
    if not strata and len(records.texts(name)) == len(texts):
        return Factor(name, texts, codes)
    keys = list(zip(codes, strata.codes if strata else bytes(len(codes)), strict=True))
    places = {key: place for place, key in enumerate(dict.fromkeys(keys))}
    if len(places) > len(records.texts(name)):
        records.notes.append(f"A {quoted(name)} that is in two strata counts as two clusters.")
    levels = [texts[code] for code, _ in places]
    return Factor(name, levels, array("i", map(places.__getitem__, keys)))


def _sizes(records: Records, name: str, strata: Factor | None) -> list[Exact]:
    if not strata:
        raise InputError("Stratum sizes need a column of strata. Choose it.", field="stratum")
    given = records.mapped(name, _numbers(records, name, "stratum_size"))
    sizes: list[set[Exact]] = [set() for _ in strata.levels]
    for stratum, size in set(zip(strata.codes, given, strict=True)):
        sizes[stratum] |= {size} if size else set()
    for level, found in zip(strata.levels, sizes, strict=True):
        if len(found) != 1:
            raise InputError(
                f"The stratum {quoted(level)} has {'several sizes' if found else 'no size'} in "
                f"{quoted(name)}. Give it one size, above 0.",
                field="stratum_size",
            )
    return [simplest(Fraction(found.pop())) for found in sizes]


def _check_sizes(design: Design) -> None:
    if not (design.strata and design.stratum_sizes):
        return
    for level, size, sampled in zip(
        design.strata.levels, design.stratum_sizes, design.sampled, strict=True
    ):
        if size < sampled:
            raise InputError(
                f"The stratum {quoted(level)} has a size of {float(size):g}, but {sampled:,} were "
                "sampled from it. Give sizes in sampling units, such as pixels.",
                field="stratum_size",
            )

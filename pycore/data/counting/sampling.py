"""The columns that say how cases were sampled: counts, weights, groups, clusters and strata."""

from array import array
from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from operator import mul

from pycore import limits
from pycore.data.cells import identity, is_empty, natural_key
from pycore.data.counting.numbers import counts_in, has_number
from pycore.data.counting.records import Records
from pycore.data.design import Design, Factor, Weights
from pycore.data.questions import QuestionError
from pycore.data.roles import Roles
from pycore.errors import InputError, quoted
from pycore.exact import Exact, simplest

_NO_LEVEL = "(missing)"


def design_columns(roles: Roles) -> list[str]:
    names = [roles.frequency, roles.fold, roles.cluster, roles.stratum, roles.stratum_size]
    return [*roles.by, *filter(None, [*names, roles.model_column, roles.model_column and roles.id])]


def design_of(records: Records, roles: Roles) -> Design:
    counts = records.amounts() if records.extra.keys() & {"repeats", "count"} else None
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
        counts=counts,
        weights=_weights(weights, unit, counts) if weights else None,
        clusters=_clusters(records, roles.cluster, strata) if roles.cluster else None,
        strata=strata,
        stratum_sizes=_sizes(records, roles.stratum_size, strata) if roles.stratum_size else None,
    )
    _check_sizes(design)
    return design


def factor(records: Records, names: Sequence[str], field: str) -> Factor:
    """The levels of a column, or those of several that occur together."""
    if names[1:]:
        keys = list(zip(*(records.mapped(name, _level) for name in names), strict=True))
    else:
        keys = records.mapped(names[0], lambda text: (_level(text),))
    found, title = set(keys), " × ".join(names)
    if len(found) > limits.GROUPS and field != "stratum":
        raise InputError(
            f"{quoted(title)} makes {len(found):,} groups; the limit is {limits.GROUPS:,}. "
            "Choose a column with fewer values.",
            field=field,
        )
    levels = sorted(found, key=lambda key: [(cell == _NO_LEVEL, natural_key(cell)) for cell in key])
    places = {key: place for place, key in enumerate(levels)}
    return Factor(title, list(map(" × ".join, levels)), array("i", map(places.__getitem__, keys)))


def _level(text: str) -> str:
    return _NO_LEVEL if is_empty(text) else identity(text) if text[-1] == "0" else text


def numbers_in(records: Records, name: str, field: str) -> list[Exact]:
    """Each record's count or size; 0 where it has none."""
    numbers, note = counts_in(set(filter(has_number, records.texts[name])), name, field)
    records.notes += [note] if note else []
    return records.mapped(name, lambda text: numbers.get(text, 0))


def _weights(each: Sequence[int], unit: int, counts: Sequence[int] | None) -> Weights:
    squares = array("d", [(weight / unit) ** 2 for weight in each])
    if counts is None:
        return Weights(each, unit, squares)
    return Weights(list(map(mul, each, counts)), unit, array("d", map(mul, squares, counts)))


def _clusters(records: Records, name: str, strata: Factor | None) -> Factor:
    """A name that comes in two strata is two clusters, as surveys number them afresh in each."""
    texts, codes = records.texts[name], records.codes[name]
    if not strata:
        return Factor(name, texts, codes)
    keys = list(zip(codes, strata.codes, strict=True))
    places = {key: place for place, key in enumerate(dict.fromkeys(keys))}
    if len(places) > len(texts):
        records.notes.append(f"A {quoted(name)} that is in two strata counts as two clusters.")
    levels = [texts[code] for code, _ in places]
    return Factor(name, levels, array("i", map(places.__getitem__, keys)))


def _sizes(records: Records, name: str, strata: Factor | None) -> list[Exact]:
    if not strata:
        raise InputError("Stratum sizes need a column of strata. Choose it.", field="stratum")
    given = numbers_in(records, name, "stratum_size")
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

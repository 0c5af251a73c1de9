"""Writes metrics.md from the declarations. Run as `python -m docs.write_metrics`."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from xml.etree import ElementTree

from pycore.formula import Expression, Named, Symbol
from pycore.formula.expression import Alias, Conditional
from pycore.formula.typeset import identifier, typeset
from pycore.metrics import AVERAGED, OVERALL, PER_CLASS, Metric

PATH = Path(__file__).with_name("metrics.md")

_INTRODUCTION = """\
<!-- Written by `python -m docs.write_metrics`. Edit the declarations in pycore/metrics instead. -->

# Metrics

There are {overall} [overall](#overall) and {per_class} [per-class](#per-class) metrics. Rows are \
actual classes and columns are predictions. A per-class metric sets one class against the rest, \
with its true and false positives and negatives (TP, FP, FN, TN). Sums over cells, and sums of \
logarithms, leave out counts of 0. [Methods](methods.md) covers undefined values, averages and \
intervals.

The ids are the keys in JSON, where {averaged} also have macro, weighted and micro averages. \
The sources are pointers for further reading; the values are tested against other tools.
"""
_COLUMNS = ("Metric", "Formula", "Meaning", "Range", "Interval", "Source")
_LAYOUTS = {
    "mfrac": "{}/{}",
    "msqrt": "√{}",
    "msup": "{}<sup>{}</sup>",
    "msub": "{}<sub>{}</sub>",
    "munder": "{}<sub>{}</sub> ",
}


def manual() -> str:
    averaged = ", ".join(f"`{id}`" for id in AVERAGED)
    lines = [
        _INTRODUCTION.format(overall=len(OVERALL), per_class=len(PER_CLASS), averaged=averaged)
    ]
    for title, metrics in (("Overall", OVERALL), ("Per class", PER_CLASS)):
        lines.append(f"## {title}\n")
        for group, members in groupby(metrics.values(), key=lambda metric: metric.group):
            lines += [f"### {group}\n", _table(_COLUMNS, map(_row, members))]
    parts = (part for metric in (*OVERALL.values(), *PER_CLASS.values()) for part in _parts(metric))
    symbols = {
        _text(identifier(part.text)): part.meaning
        for part in parts
        if isinstance(part, Symbol | Alias) and not isinstance(part, Named) and part.meaning
    }
    return "\n".join([*lines, "## Symbols\n", _table(("Symbol", "Meaning"), symbols.items())])


def _table(columns: tuple[str, ...], rows: Iterable[Iterable[str]]) -> str:
    lines = [columns, ["---"] * len(columns), *rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def _row(metric: Metric) -> list[str]:
    also = f"<br>Also: {', '.join(metric.also)}" if metric.also else ""
    own_parts = [part for part in _parts(metric.expression) if isinstance(part, Named)]
    formulas = [_formula(part) for part in dict.fromkeys([metric, *own_parts])]
    low, high = (f"{end:.3g}".replace("inf", "∞").replace("-", "−") for end in metric.range)
    return [
        f"**{metric.name}**<br>`{metric.id}`{also}",
        "<br>".join(formulas),
        metric.meaning,
        f"{low} to {high}",
        metric.interval.description if metric.interval else "",
        metric.source,
    ]


def _parts(node: Expression) -> Iterator[Expression]:
    """All that a formula is made of, short of the other metrics in it."""
    if not isinstance(node, Metric):
        yield node
    for part in node.parts:
        if not isinstance(part, Metric):
            yield from _parts(part)


def _formula(node: Named) -> str:
    symbol, formula = _text(typeset(node)), _text(typeset(node.expression))
    text = formula if symbol == formula else f"{symbol} = {formula}"
    if isinstance(choice := node.expression, Conditional) and len(choice.parts) == 3:
        text += f", or {_text(typeset(choice.otherwise))} if {_text(typeset(choice.condition))} = 0"
    return text


def _text(mathml: str) -> str:
    return _flattened(ElementTree.fromstring(mathml))


def _flattened(element: ElementTree.Element) -> str:
    if element.text:
        text = element.text.replace("|", "\\|").replace("<", "&lt;")
        return f" {text} " if element.get("form") == "infix" else text.replace(",", ", ")
    parts = [_flattened(child) for child in element]
    if element.tag in ("mfrac", "msqrt"):
        pairs = zip(parts, element, strict=True)
        parts = [f"({part})" if child.tag in ("mrow", "mfrac") else part for part, child in pairs]
    return _LAYOUTS.get(element.tag, "{}" * len(parts)).format(*parts)


if __name__ == "__main__":
    PATH.write_text(manual(), encoding="utf-8")

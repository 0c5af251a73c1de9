from array import array
from collections import Counter
from pathlib import Path

from pycore.display import Display
from pycore.matrix import ConfusionMatrix
from pycore.origin import Origin, ScoreTable
from pycore.report.model import Paragraph, Table, ValueList
from pycore.value import Value

DATA = Path(__file__).parents[2] / "data"


def scored(positives, negatives, weights=None, *, weighted=False, threshold=0.5):
    """The matrix of "no" and "yes" cases with these scores; `weights` is a list for each."""
    given = weights or ([1] * len(positives), [1] * len(negatives))
    counts = [[0, 0], [0, 0]]
    for row, scores, row_weights in ((1, positives, given[0]), (0, negatives, given[1])):
        for score, weight in zip(scores, row_weights, strict=True):
            counts[row][score >= threshold] += weight
    table = ScoreTable(
        ("score",),
        {"yes": (array("d", positives),), "no": (array("d", negatives),)},
        weights=weights and {"yes": weights[0], "no": weights[1]},
        threshold=threshold,
    )
    return ConfusionMatrix(counts, ["no", "yes"], weighted=weighted, origin=Origin(scores=table))


def scored_by_class(labels, cases, columns=None):
    """Each case is its class and a score for each column."""
    columns = columns or labels
    counts = [Counter() for _ in labels]
    by_class = {}
    for actual, scores in cases:
        counts[labels.index(actual)][labels.index(columns[scores.index(max(scores))])] += 1
        by_class.setdefault(actual, []).append(scores)
    by_class = {label: tuple(zip(*rows, strict=True)) for label, rows in by_class.items()}
    table = ScoreTable(tuple(columns), by_class, per_class=True)
    return ConfusionMatrix(counts, labels, origin=Origin(scores=table))


def two_models(triples, labels, *, scores=None, **options):
    """The first model's matrix and the paired counts, from counts of (actual, first, second)."""
    rows = [Counter() for _ in labels]
    for (actual, first, _), count in triples.items():
        rows[actual][first] += count
    return ConfusionMatrix(rows, labels, origin=Origin(scores=scores), **options), dict(triples)


def values_in(*sections):
    for block in (block for section in sections for block in section.blocks):
        if isinstance(block, ValueList):
            yield from block.values
        elif isinstance(block, Table):
            yield from (cell for row in block.rows for cell in row if isinstance(cell, Value))


def by_id(*sections):
    return {value.quantity.id: value for value in values_in(*sections)}


def text_of(*sections):
    blocks = (block for section in sections for block in section.blocks)
    return " ".join(block.text for block in blocks if isinstance(block, Paragraph))


def tables_of(section):
    return {block.title: block for block in section.blocks if isinstance(block, Table)}


def check_values(*sections):
    """Each value has a cause or steps that reach it, and no id stands for two numbers."""
    display, seen = Display(), {}
    for value in values_in(*sections):
        key = value.quantity.id, value.label, value.average
        assert seen.setdefault(key, value.number) == value.number
        steps = value.explain(display.number)
        if value.number is None:
            assert value.reason
            continue
        lowest, highest = value.quantity.range
        assert lowest <= value.number <= highest
        shown = display.value(value).replace("<", "&lt;").replace(">", "&gt;")
        assert value.note or any(f"<mn>{shown}</mn>" in step.mathml for step in steps), value
        if interval := value.interval:
            assert lowest <= interval.low <= float(value.number) <= interval.high <= highest

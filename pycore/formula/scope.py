"""The values of expressions, given the values of their symbols."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import compress, repeat
from typing import Any

from pycore.exact import Number
from pycore.formula import ratios
from pycore.formula.compiler import Program, compiled, compiled_precisely, is_bound_to_integers
from pycore.formula.expression import SCALAR, Aggregate, Conditional, Expression, Symbol
from pycore.formula.ratios import Result

# An index for each level of a domain: (), or (class,), or (class, one of its errors).
Position = tuple[int, ...]

# A sum this much smaller than its terms has too few digits left in floats.
_CANCELLED = 1e-5
# Past this many terms, it pays to take each distinct logarithm only once.
_WORTH_GROUPING = 50


class Scope:
    """Works an expression out for all the members of its domain at once, and remembers it."""

    def __init__(self, bindings: Mapping[Symbol, Any]) -> None:
        self.bindings = bindings
        self._inputs: dict[Expression, Any] = {}
        self._results: dict[Expression, Any] = {}

    def results(self, expression: Expression) -> Any:
        """A `Result`, or a list of them if the expression varies."""
        if (known := self._results.get(expression)) is None:
            program = compiled(expression)
            if expression.domain is SCALAR:
                known = program.run(*map(self._input, program.inputs))
            else:
                known = list(map(program.run, *self._columns(program, ())))
            self._results[expression] = known
        return known

    def result(self, expression: Expression, at: Position = ()) -> Result:
        program = compiled(expression)
        return program.run(*[self._input_at(node, at) for node in program.inputs])

    def number(self, expression: Expression, at: Position = ()) -> Number | None:
        return ratios.as_number(self.result(expression, at), exact=expression.exact)

    def members(self, node: Aggregate, at: Position) -> Sequence[int]:
        """The indices of the terms that go into a sum, mean or extreme."""
        indices = range(self._size(node.term, at))
        if node.kind == "mean":
            results = self.results(node.term)
            return [index for index in indices if not isinstance(results[index], str)]
        if node.weight is None:
            return indices
        return list(compress(indices, [top for top, _ in self.results(node.weight)]))

    def branch(self, node: Conditional, at: Position) -> Expression:
        condition = self.result(node.condition, at)
        if isinstance(condition, str):
            return node.condition
        return node.expression if condition[0] else node.otherwise

    def _input(self, node: Expression) -> Any:
        if (known := self._inputs.get(node)) is None:
            if isinstance(node, Symbol):
                bound = self.bindings[node]
                known = bound if is_bound_to_integers(node) else bound.as_integer_ratio()
            elif node.domain is SCALAR:
                known = self._work_out(node, ())
            else:
                known = [self._work_out(node, (index,)) for index in range(self._size(node, ()))]
            self._inputs[node] = known
        return known

    def _input_at(self, node: Expression, at: Position) -> Any:
        value = self._input(node)
        for index in at[: node.domain.depth]:
            value = value[index]
        return value

    def _columns(self, program: Program, at: Position) -> list[Iterable[Any]]:
        """The program's inputs for every member of the domain that lies within `at`."""
        read = self._input_at if at else lambda node, _: self._input(node)
        depth = len(at)
        return [
            read(node, at) if node.domain.depth > depth else repeat(read(node, at))
            for node in program.inputs
        ]

    def _size(self, node: Expression, at: Position) -> int:
        return len(self._input_at(node.varying_symbol(), at))

    def _work_out(self, node: Expression, at: Position) -> Result:
        if isinstance(node, Conditional):
            return self.result(self.branch(node, at), at)
        assert isinstance(node, Aggregate)
        if node.kind == "sum":
            return self._sum(node, at)
        if node.kind == "mean":
            return self._mean(node)
        choose = ratios.larger if node.kind == "max" else ratios.smaller
        best, *others = self.results(node.term)
        for other in others:
            best = choose(*best, *other)
        extreme: Result = best
        return extreme

    def _mean(self, node: Aggregate) -> Result:
        results = self.results(node.term)
        weights = [(1, 1)] * len(results) if node.weight is None else self.results(node.weight)
        defined = [type(result) is not str for result in results]
        if not any(defined):
            return "it is not defined for any class"
        value = ratios.mean(list(compress(results, defined)), list(compress(weights, defined)))
        return value or "no class for which it is defined has any cases"

    def _sum(self, node: Aggregate, at: Position) -> Result:
        program = compiled(node.term)
        columns = self._columns(program, at)
        if node.weight is not None:
            kept = self.members(node, at)
            columns = [[c[index] for index in kept] if isinstance(c, list) else c for c in columns]
        count = next(len(column) for column in columns if isinstance(column, list))
        if node.exact:
            return ratios.add(map(program.run, *columns), count)
        terms = _float_terms(program, columns, count)
        if isinstance(terms, str):
            return terms
        total = math.fsum(terms)
        if abs(total) >= _CANCELLED * sum(map(abs, terms)):
            return total.as_integer_ratio()
        return ratios.add(map(compiled_precisely(node.term).run, *columns), count)


def _float_terms(program: Program, columns: list[Iterable[Any]], count: int) -> list[float] | str:
    varying = [place for place, column in enumerate(columns) if isinstance(column, list)]
    repeats: Iterable[int] = repeat(1)
    if count > _WORTH_GROUPING and len(varying) <= 2:
        columns, repeats = _grouped(columns, varying)
    terms = []
    for result, times in zip(map(program.run, *columns), repeats, strict=False):
        if isinstance(result, str):
            return result
        terms.append(result[0] / result[1] * times)
    return terms


def _grouped(
    columns: list[Iterable[Any]], varying: list[int]
) -> tuple[list[Iterable[Any]], Iterable[int]]:
    """The columns with each distinct row once, and how often each row occurred."""
    grouped = columns.copy()
    if len(varying) == 1:
        counts = grouped[varying[0]] = Counter(columns[varying[0]])
    else:
        counts = Counter(zip(*[columns[place] for place in varying], strict=True))
        for order, place in enumerate(varying):
            grouped[place] = [row[order] for row in counts]
    return grouped, counts.values()

"""The values of expressions, given the values of their symbols."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, compress, islice, repeat
from operator import mul
from typing import Any

from pycore import limits
from pycore.exact import Number
from pycore.formula import logarithms, ratios
from pycore.formula.compiler import Form, Program, UndefinedError, compiled, is_bound_to_integers
from pycore.formula.expression import SCALAR, Aggregate, Conditional, Defined, Expression, Symbol
from pycore.formula.ratios import Result

# An index for each level of a domain: (), or (class,), or (class, one of its errors).
Position = tuple[int, ...]

_SAMPLE = 100
_BATCH = 4096
_ROOT_NOISE = 1e-34


class Scope:
    """Works an expression out for all the members of its domain at once, and remembers it."""

    def __init__(self, bindings: Mapping[Symbol, Any], form: Form = "quick") -> None:
        self.bindings = bindings
        self._form = form
        self._inputs: dict[Expression, Any] = {}
        self._tallies: dict[Expression, Counter[Any]] = {}
        self._columns: dict[Expression, list[Any]] = {}

    def column(self, expression: Expression) -> list[Any]:
        """A `Result` for each member of the expression's domain."""
        if (known := self._columns.get(expression)) is None:
            program = compiled(expression, self._form)
            try:
                known = list(map(program.run, *self._arguments(program, ())))
            except logarithms.CancellationError:
                known = [self.result(expression, (n,)) for n in range(self._size(expression, ()))]
            self._columns[expression] = known
        return known

    def result(self, expression: Expression, at: Position = ()) -> Result:
        program = compiled(expression, self._form)
        try:
            result: Result = program.run(*self._inputs_at(program, at))
        except logarithms.CancellationError:
            return self._precise.result(expression, at)
        return result

    def most_precise(self, expression: Expression) -> "Scope":
        """The scope whose values are precise enough to lead to that of the expression."""
        return self._precise if expression.rough and "_precise" in vars(self) else self

    @cached_property
    def _precise(self) -> "Scope":
        return Scope(self.bindings, "precise")

    def number(self, expression: Expression, at: Position = ()) -> Number | None:
        return ratios.as_number(self.result(expression, at), exact=expression.exact)

    def members(self, node: Aggregate, at: Position) -> Sequence[int]:
        """The indices of the terms that go into a sum, mean or extreme."""
        indices = range(self._size(node.term, at))
        if node.kind == "mean":
            results = self.column(node.term)
            return [index for index in indices if not isinstance(results[index], str)]
        if node.weight is None:
            return indices
        return list(compress(indices, [top for top, _ in self.column(node.weight)]))

    def stand_ins(self, mean: Aggregate) -> Sequence[int]:
        """The members of a mean whose term is a stand-in for a value that is not defined."""
        if not isinstance(mean.term, Conditional):
            return ()
        results = self.column(mean.term.expression)
        return [index for index in self.members(mean, ()) if isinstance(results[index], str)]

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
            elif isinstance(node, Defined):
                known = [(int(type(one) is not str), 1) for one in self.column(node.parts[0])]
            elif isinstance(node, Conditional):
                known = self._chosen(node)
            else:
                known = [self._work_out(node, (index,)) for index in range(self._size(node, ()))]
            self._inputs[node] = known
        return known

    def _chosen(self, node: Conditional) -> list[Result]:
        """The value of a conditional for every member of its domain."""
        size = self._size(node, ())

        def column(part: Expression) -> list[Any]:
            return self.column(part) if part.domain.depth else [self.result(part)] * size

        conditions, one = column(node.condition), column(node.expression)
        if all(type(condition) is not str and condition[0] for condition in conditions):
            return one
        other = column(node.otherwise)
        return [
            condition if type(condition) is str else yes if condition[0] else no
            for condition, yes, no in zip(conditions, one, other, strict=True)
        ]

    def _input_at(self, node: Expression, at: Position) -> Any:
        value = self._input(node)
        for index in at[: node.domain.depth]:
            value = value[index]
        return value

    def _inputs_at(self, program: Program, at: Position) -> Iterable[Any]:
        inputs = program.inputs
        return [self._input_at(node, at) for node in inputs] if at else map(self._input, inputs)

    def _arguments(self, program: Program, at: Position) -> list[Iterable[Any]]:
        """The program's inputs for every member of the domain that lies within `at`."""
        pairs, depth = zip(program.inputs, self._inputs_at(program, at), strict=True), len(at)
        return [value if node.domain.depth > depth else repeat(value) for node, value in pairs]

    def _size(self, node: Expression, at: Position) -> int:
        return len(self._input_at(node.varying_symbol, at))

    def _work_out(self, node: Expression, at: Position) -> Result:
        if isinstance(node, Conditional):
            return self.result(self.branch(node, at), at)
        assert isinstance(node, Aggregate)
        if node.kind == "sum":
            return self._sum(node, at)
        if node.kind == "mean":
            return self._mean(node)
        choose = ratios.larger if node.kind == "max" else ratios.smaller
        best, *others = self.column(node.term)
        for other in others:
            best = choose(*best, *other)
        extreme: Result = best
        return extreme

    def _mean(self, node: Aggregate) -> Result:
        results = self.column(node.term)
        weights = [(1, 1)] * len(results) if node.weight is None else self.column(node.weight)
        defined = [type(result) is not str for result in results]
        if not any(defined):
            return "it is not defined for any class"
        values = list(compress(results, defined))
        if not (mean := ratios.mean(values, list(compress(weights, defined)))):
            return "no class for which it is defined has any cases"
        if node.exact:
            return mean
        # Roots or logarithms of both signs may cancel, and must then leave no noise behind.
        number, lowest = mean[0] / mean[1], min(top / bottom for top, bottom in values)
        if node.rough and self._form == "quick":
            logarithms.checked(number, min(lowest, 0))
        return (0, 1) if abs(number) < -lowest * _ROOT_NOISE else mean

    def _tally(self, node: Expression) -> Counter[Any]:
        if node not in self._tallies:
            self._tallies[node] = Counter(self._input(node))
        return self._tallies[node]

    def _sum(self, node: Aggregate, at: Position) -> Result:
        program = compiled(node.term, self._form)
        columns: list[Any] = self._arguments(program, at)
        if node.weight is not None:
            kept = self.members(node, at)
            columns = [c if type(c) is repeat else [c[index] for index in kept] for c in columns]
        varying = [(place, c) for place, c in enumerate(columns) if type(c) is not repeat]
        count = len(varying[0][1])
        repeats = None
        if len(varying) == 1 and _is_repetitive(varying[0][1]):
            place, column = varying[0]
            # Several sums over the cells share one tally of their counts.
            is_shared = not at and node.weight is None
            distinct = self._tally(program.inputs[place]) if is_shared else Counter(column)
            columns[place] = distinct
            count, repeats = len(distinct), distinct.values()
        # A perfect matrix has a cell for each class, and its sums must come out exactly.
        if self._form == "quick" and (node.term.rough or count > limits.CLASSES):
            loop = compiled(node.term, "terms")
            if node.rough or not loop.divides:
                return _sum_of_terms(node, loop.run(*columns), repeats)
        results = map(program.run, *columns)
        return ratios.add(map(_repeated, results, repeats) if repeats else results, count)


def _is_repetitive(column: Sequence[Any]) -> bool:
    """Whether it pays to work out each distinct term only once, judging by the last ones."""
    return len(column) >= _SAMPLE and len(set(column[-_SAMPLE:])) < 0.9 * _SAMPLE


def _sum_of_terms(node: Aggregate, terms: Iterator[Any], repeats: Iterable[int] | None) -> Result:
    """`terms` is a running "terms" program."""
    try:
        bottom = next(terms)
        if repeats:
            terms = map(mul, terms, repeats)
        if not node.rough:
            return sum(terms), bottom
        total = _checked_sum(terms) if node.term.rough else math.fsum(terms)
    except UndefinedError as reason:
        return str(reason)
    ratio: Result = (total / bottom).as_integer_ratio()
    return ratio


def _checked_sum(terms: Iterator[float]) -> float:
    """Of terms that may cancel. Only a batch of them is held at a time."""
    lowest: list[float] = []

    def batches() -> Iterator[list[float]]:
        while batch := list(islice(terms, _BATCH)):
            lowest.append(min(batch))
            yield batch

    total = math.fsum(chain.from_iterable(batches()))
    logarithms.checked(total, min(lowest, default=0))
    return total


def _repeated(result: Result, times: int) -> Result:
    return result if isinstance(result, str) else (result[0] * times, result[1])

"""Turns an expression into one straight-line function on integers, so that no tree is walked twice.

Precision, for instance, becomes

    def formula(v1, v2, v3):
        v4 = v1 + v3
        if not v4: return 'no case was predicted positive'
        return v1, v4
"""

import re
from collections.abc import Callable
from math import log2
from typing import Any, Literal, NamedTuple

from pycore.formula import logarithms, ratios
from pycore.formula.expression import (
    SCALAR,
    Alias,
    Constant,
    Expression,
    Function,
    Operation,
    Power,
    Symbol,
)

# A "quick" program gives a `Result`, and so does a "precise" one, with logarithms to 100 digits.
# A "terms" program takes a column for each input. It yields the part of their denominator that
# the terms of a sum share, and then each term over it. It raises `UndefinedError` for a reason.
Form = Literal["quick", "precise", "terms"]


class UndefinedError(ArithmeticError):
    """A term of a sum has no value. The message is the reason."""


class Program(NamedTuple):
    run: Callable[..., Any]
    # The symbols, sums and conditionals whose values `run` takes.
    inputs: tuple[Expression, ...]
    # Whether the terms have unlike denominators, and so come as floats.
    divides: bool = False


class _Quotient(NamedTuple):
    """Variables to multiply, above and below. Kept apart so that equal ones cancel by name."""

    top: tuple[str, ...]
    bottom: tuple[str, ...] = ()


def compiled(expression: Expression, form: Form = "quick") -> Program:
    """The expression's program, which is made on first use and lives as long as it does."""
    program: Program | None = vars(expression).get(form)
    if program is None:
        program = vars(expression)[form] = _Compiler(form).program(expression)
    return program


def is_bound_to_integers(node: Expression) -> bool:
    return isinstance(node, Symbol) and (node.domain is not SCALAR or node.denominator is not None)


class _Compiler:
    def __init__(self, form: Form) -> None:
        self.form = form
        self.lines: list[str] = []
        self.inputs: dict[Expression, str] = {}
        settle = logarithms.without_noise if form == "precise" else logarithms.checked
        self.namespace: dict[str, Any] = {
            "UndefinedError": UndefinedError,
            "settle": settle,
            "whole": ratios.whole,
            "log2": log2,
            "bits_near_one": logarithms.bits_near_one,
        }
        self.emitted: dict[Expression, _Quotient] = {}
        self.variables: dict[str, str] = {}
        self.count = 0

    def program(self, expression: Expression) -> Program:
        quotient = self.emit(expression)
        if self.form == "terms":
            return self.loop(expression, quotient)
        top, bottom = map(self.product, quotient)
        return Program(self.function([*self.lines, f"return {top}, {bottom}"]), tuple(self.inputs))

    def loop(self, expression: Expression, quotient: _Quotient) -> Program:
        """Whatever is the same for every term is worked out once, outside the loop."""
        columns = [name for node, name in self.inputs.items() if node.domain is expression.domain]
        varying = _dependents(columns, self.lines)
        own = tuple(name for name in quotient.bottom if name in varying)
        term = self.product(quotient.top) + (f" / {self.product(own)}" if own else "")
        shared = self.product(_without(quotient.bottom, own))
        varying, names = _dependents(columns, self.lines), ", ".join(columns)
        body = [
            *(f"{name} = next({name})" for name in self.inputs.values() if name not in columns),
            *(line for line in self.lines if not _names(line) & varying),
            f"yield {shared}",
            f"for {names} in {f'zip({names})' if len(columns) > 1 else names}:",
            *(f"    {line}" for line in self.lines if _names(line) & varying),
            f"    yield {term}",
        ]
        return Program(self.function(body), tuple(self.inputs), divides=bool(own))

    def function(self, body: list[str]) -> Any:
        # The source holds only our own names, numbers and reasons, never a user's text.
        heading = f"def formula({', '.join(self.inputs.values())}):"
        exec("\n    ".join([heading, *body]), self.namespace)
        return self.namespace["formula"]

    def emit(self, node: Expression) -> _Quotient:
        if node not in self.emitted:
            self.emitted[node] = self.translate(node)
        return self.emitted[node]

    def translate(self, node: Expression) -> _Quotient:
        match node:
            case Constant():
                top, bottom = node.number.as_integer_ratio()
                return _Quotient((f"({top})",), (str(bottom),) if bottom != 1 else ())
            case Alias():
                return self.emit(node.expression)
            case Operation():
                return self.operate(node)
            case Power():
                base = self.emit(node.parts[0])
                return _Quotient(base.top * node.exponent, base.bottom * node.exponent)
            case Function():
                return self.call(node)
        return self.receive(node)

    def receive(self, node: Expression) -> _Quotient:
        name = self.inputs[node] = self.new_name()
        if isinstance(node, Symbol) and is_bound_to_integers(node):
            return _Quotient((name,), self.emit(node.denominator).top if node.denominator else ())
        if not isinstance(node, Symbol):
            self.lines.append(f"if type({name}) is str: {self.give_up(name)}")
        return self.unpack(name)

    def operate(self, node: Operation) -> _Quotient:
        left, right = map(self.emit, node.parts)
        if node.operator == "/":
            self.guard(node.parts[1])
            if node.parts[1].rough:
                # A float must not end up below the line.
                right = self.unpack(f"whole({', '.join(map(self.product, right))})")
            right = _Quotient(right.bottom, right.top)
        if node.operator in "*/":
            top, bottom = left.top + right.top, left.bottom + right.bottom
            return _Quotient(_without(top, bottom), _without(bottom, top))
        left_lacks = _without(right.bottom, left.bottom)
        right_lacks = _without(left.bottom, right.bottom)
        terms = self.product(left.top + left_lacks), self.product(right.top + right_lacks)
        code = f" {node.operator} ".join(terms)
        top_name = self.assign(f"settle({code}, {terms[0]})" if node.rough else code)
        return _Quotient((top_name,), left.bottom + left_lacks)

    def call(self, node: Function) -> _Quotient:
        halves = [self.product(half) for part in node.parts for half in self.emit(part)]
        if node.compute is logarithms.precise_logarithm:
            self.guard(node.parts[0])
            if self.form != "precise":
                top, bottom, base, below = halves
                to_base = "" if base == "(2)" else f" / log2({base} / {below})"
                bits = logarithms.BITS.format(top=top, bottom=bottom)
                return _Quotient((self.assign(f"({bits}){to_base}"),))
        function = self.new_name()
        self.namespace[function] = node.compute
        return self.unpack(f"{function}({', '.join(halves)})")

    def guard(self, divisor: Expression) -> None:
        if divisor.zero:
            top = self.product(self.emit(divisor).top)
            line = f"if not {top}: {self.give_up(repr(divisor.zero))}"
            if line not in self.lines:
                self.lines.append(line)
        else:
            for factor in divisor.factors() or ():
                self.guard(factor)

    def give_up(self, reason: str) -> str:
        return f"raise UndefinedError({reason})" if self.form == "terms" else f"return {reason}"

    def product(self, factors: tuple[str, ...]) -> str:
        if len(factors) > 1:
            return self.assign(" * ".join(sorted(factors)))
        return factors[0] if factors else "1"

    def assign(self, code: str) -> str:
        if code not in self.variables:
            self.variables[code] = self.new_name()
            self.lines.append(f"{self.variables[code]} = {code}")
        return self.variables[code]

    def unpack(self, code: str) -> _Quotient:
        top, bottom = self.new_name(), self.new_name()
        self.lines.append(f"{top}, {bottom} = {code}")
        return _Quotient((top,), (bottom,))

    def new_name(self) -> str:
        self.count += 1
        return f"v{self.count}"


def _names(code: str) -> set[str]:
    return set(re.findall(r"\bv\d+", code))


def _dependents(sources: list[str], lines: list[str]) -> set[str]:
    """The given variables, and all that the lines work out from them."""
    found = set(sources)
    for line in lines:
        targets, _, code = line.partition(" = ")
        if _names(code) & found:
            found |= _names(targets)
    return found


def _without(factors: tuple[str, ...], unwanted: tuple[str, ...]) -> tuple[str, ...]:
    kept = list(factors)
    for factor in unwanted:
        if factor in kept:
            kept.remove(factor)
    return tuple(kept)

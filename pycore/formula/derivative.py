"""Derivatives of expressions, which the delta method needs."""

from collections.abc import Collection

from pycore.formula.expression import (
    Aggregate,
    Alias,
    Conditional,
    Constant,
    Expression,
    Function,
    Operation,
    Power,
    Symbol,
)

ZERO, ONE = Constant(0), Constant(1)


def derivative(node: Expression, rising: Collection[Symbol]) -> Expression:
    """The rate of change when the given symbols all rise at the rate of 1.

    A symbol that varies by class rises for one class only. So the derivative of a sum over the
    classes is that of its term, and itself varies by class.
    """
    match node:
        case Constant() | Symbol():
            return ONE if node in rising else ZERO
        case Alias() | Conditional():
            return derivative(node.expression, rising)
        case Operation():
            return _of_operation(node, *(derivative(part, rising) for part in node.parts))
        case Power(parts=(base,), exponent=exponent):
            outer = exponent * base ** (exponent - 1) if exponent > 1 else ONE
            return _times(outer, derivative(base, rising))
        case Function(name="sqrt", parts=(argument,)):
            # Written over the argument, so that the root stays a common factor that can cancel.
            return _over(_times(node, derivative(argument, rising)), 2 * argument)
        case Aggregate(kind="sum"):
            return derivative(node.term, rising)
        case Aggregate(kind="mean"):
            return _of_mean(node, rising)
    raise ValueError("Only sums, means, roots and the four operations can be differentiated.")


def _of_operation(node: Operation, left_slope: Expression, right_slope: Expression) -> Expression:
    left, right = node.parts
    if node.operator == "*":
        return _joined("+", _times(left_slope, right), _times(left, right_slope))
    if node.operator == "/":
        return _over(_joined("-", left_slope, _times(node, right_slope)), right)
    return _joined(node.operator, left_slope, right_slope)


def _of_mean(node: Aggregate, rising: Collection[Symbol]) -> Expression:
    """Holds where the term is defined for every class."""
    slope = derivative(node.term, rising)
    if node.weight is None:
        return _over(slope, Aggregate("sum", 0 * node.term.varying_symbol() + 1))
    shift = _times(derivative(node.weight, rising), node.term - node)
    return _over(_joined("+", _times(node.weight, slope), shift), Aggregate("sum", node.weight))


def _joined(operator: str, left: Expression, right: Expression) -> Expression:
    if right is ZERO:
        return left
    return right if left is ZERO and operator == "+" else Operation(operator, left, right)


def _times(left: Expression, right: Expression) -> Expression:
    if left is ZERO or right is ONE:
        return left
    return right if right is ZERO or left is ONE else left * right


def _over(top: Expression, bottom: Expression) -> Expression:
    return ZERO if top is ZERO else top / bottom.zero_when("the slope is infinite")

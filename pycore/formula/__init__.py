"""Expressions that give their exact value, why it is undefined, their steps and derivatives."""

from pycore.formula.expression import Constant, Expression, Named, Symbol
from pycore.formula.functions import (
    ceil,
    largest,
    log,
    maximum,
    mean,
    minimum,
    smallest,
    sqrt,
    total,
)

__all__ = [
    "Constant",
    "Expression",
    "Named",
    "Symbol",
    "ceil",
    "largest",
    "log",
    "maximum",
    "mean",
    "minimum",
    "smallest",
    "sqrt",
    "total",
]

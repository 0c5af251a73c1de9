"""Expressions that give their exact value, why it is undefined, their steps and derivatives."""

from pycore.formula.expression import Constant, Expression, Named, Symbol
from pycore.formula.functions import ceil, log, maximum, minimum, sqrt

__all__ = ["Constant", "Expression", "Named", "Symbol", "ceil", "log", "maximum", "minimum", "sqrt"]

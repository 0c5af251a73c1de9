"""What a result means at a given prevalence, by Bayes' rule."""

from collections.abc import Callable

from pycore.exact import Number
from pycore.formula import Expression, Symbol
from pycore.formula.scope import Scope

SENSITIVITY = Symbol("Se", "the sensitivity")
SPECIFICITY = Symbol("Sp", "the specificity")
PREVALENCE = Symbol("p", "the prevalence")

# The shares of all cases that fall in each cell.
TRUE_POSITIVE = SENSITIVITY * PREVALENCE
FALSE_NEGATIVE = (1 - SENSITIVITY) * PREVALENCE
FALSE_POSITIVE = (1 - SPECIFICITY) * (1 - PREVALENCE)
TRUE_NEGATIVE = SPECIFICITY * (1 - PREVALENCE)

POSITIVE = (TRUE_POSITIVE + FALSE_POSITIVE).zero_when("no result is expected to be positive")
NEGATIVE = (TRUE_NEGATIVE + FALSE_NEGATIVE).zero_when("no result is expected to be negative")

PPV = TRUE_POSITIVE / POSITIVE
NPV = TRUE_NEGATIVE / NEGATIVE


def against_prevalence(
    expression: Expression, sensitivity: Number, specificity: Number
) -> Callable[[float], float | None]:
    """An expression as a function of the prevalence alone, for plotting."""

    def at(prevalence: float) -> float | None:
        scope = Scope({SENSITIVITY: sensitivity, SPECIFICITY: specificity, PREVALENCE: prevalence})
        result = scope.result(expression)
        return None if isinstance(result, str) else result[0] / result[1]

    return at

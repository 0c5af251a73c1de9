"""What must be said beside the numbers: the methods, and what was assumed."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from pycore.data.design import Design
from pycore.errors import quoted
from pycore.exact import exact_text
from pycore.formula import Expression
from pycore.formula.derivative import symbols
from pycore.formula.terms import BETA, FALSE_POSITIVE_COST
from pycore.inference.estimators import ACCURACY, needs_added_cases
from pycore.inference.influence import design_effect, extent
from pycore.inference.sample import Sample
from pycore.settings import INTERVAL_METHODS, Settings


def methods(sample: Sample, *, in_full: bool = True) -> list[str]:
    """Unless `in_full`, they cover only the key values, which are those that a comparison shows."""
    return [*_values(sample, in_full), *_intervals(sample, in_full)]


def _values(sample: Sample, in_full: bool) -> Iterator[str]:
    matrix = sample.matrix
    direction = (
        "The confusion matrix is shown with actual classes in rows and predictions in columns"
    )
    if matrix.positive is not None:
        yield f"{direction}; the positive class was “{matrix.positive}”."
        return
    yield f"{direction}; each class was evaluated in turn as the positive class against the rest."
    macro, weighted = "Macro averages gave the classes equal weight", "weighted them by support"
    if in_full:
        yield f"{macro}, weighted averages {weighted}, and micro averages pooled their counts."
    else:
        yield f"{macro}, and weighted averages {weighted}."
    sides = list(zip(matrix.row_totals, matrix.column_totals, strict=True))
    if any(actual and not predicted for actual, predicted in sides):
        yield "The precision of a class that was never predicted counted as 0."
    if not all(matrix.row_totals):
        yield "A class with no cases was left out of the averages that it had no value for."


def _intervals(sample: Sample, in_full: bool) -> Iterator[str]:
    if sample.no_intervals:
        yield f"No intervals or tests were computed, because {sample.no_intervals}."
        return
    how = "" if sample.is_simple else " by Taylor linearisation, with Student’s t"
    yield f"{coverage(None if sample.is_simple else sample.design, sample.settings)}{how}."
    yield f"They used {'; '.join(_interval_methods(sample, in_full))}."


def coverage(design: Design | None, settings: Settings) -> str:
    """The level of the intervals and what they allow for, as a sentence without its full stop."""
    level = f"The {settings.confidence * 100:.12g}% confidence intervals"
    if design is None or design.is_simple:
        return f"{level} assume independent cases"
    return f"{level} and the tests allow for {described(design)}"


def _interval_methods(sample: Sample, in_full: bool) -> Iterator[str]:
    settings, is_binary = sample.settings, sample.matrix.positive is not None
    basis = "" if sample.is_simple else " on the effective sample size, widened by pseudo-counts,"
    f1 = "F1 (through the Jaccard index)"
    shares = _listed(["proportions", f1, *["micro averages"] * (not is_binary)])
    shares = shares if in_full or is_binary else "proportions"
    yield f"the {INTERVAL_METHODS[settings.interval]} method{basis} for {shares}"
    if in_full:
        few = any(needs_added_cases(sample, index) for index in range(sample.counts.size))
        adjusted = ", widened by pseudo-counts," if few and not settings.classic_intervals else ""
        yield f"the log method{adjusted} for likelihood and odds ratios"
    if settings.classic_intervals:
        variance = "Fleiss-Cohen-Everitt" if sample.is_simple else "plain"
        yield f"the {variance} standard error for kappa"
    rest = ["kappa"] * (not settings.classic_intervals) + [
        "MCC",
        *["informedness"] * in_full,
        "balanced accuracy",
    ]
    rest += [] if is_binary else ["the other averages" if in_full else "the averages"]
    yield f"and the delta method with pseudo-counts on the arcsine scale for {_listed(rest)}"


def described(design: Design) -> str:
    """A design that is not simple, in words: "150 clusters (“patient”) and sampling weights"."""
    units, strata = extent(design)
    parts = []
    if design.clusters:
        parts.append(f"{units:,} cluster{'s' * (units != 1)} ({quoted(design.clusters.name)})")
    if design.strata:
        word = "stratum" if len(strata) == 1 else "strata"
        sizes = " of known size" if design.stratum_sizes else ""
        parts.append(f"{len(strata):,} {word}{sizes} ({quoted(design.strata.name)})")
    if design.weights and not design.stratum_sizes:
        parts.append("sampling weights")
    return _listed(parts)


def _listed(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


class DesignSummary(NamedTuple):
    cases: int
    clusters: int | None
    strata: int | None
    # Of the accuracy; None where there is no variance to compare.
    design_effect: float | None

    @property
    def effective_cases(self) -> float | None:
        return self.cases / self.design_effect if self.design_effect else None

    def to_dict(self) -> dict[str, Any]:
        return self._asdict() | {"effective_cases": self.effective_cases}


def design_summary(sample: Sample) -> DesignSummary | None:
    if sample.is_simple:
        return None
    design, slopes = sample.design, sample.gradient(ACCURACY)
    units, strata = extent(design)
    effect = design_effect(slopes and sample.influence_of(slopes))
    return DesignSummary(
        design.cases, design.clusters and units, design.strata and len(strata), effect
    )


def design_note(sample: Sample, summary: DesignSummary) -> str:
    note = f"Intervals and tests allow for {described(sample.design)}."
    if not (effective := summary.effective_cases):
        return note
    note += f" The design effect on accuracy is {summary.design_effect:,.2f}"
    # One below 1 is often chance, and promises more than the intervals give.
    if round(effective) >= summary.cases:
        return f"{note}."
    return (
        f"{note}, so the {summary.cases:,} cases tell as much as {effective:,.0f} independent ones."
    )


def notes(sample: Sample, summary: DesignSummary | None) -> list[str]:
    matrix = sample.matrix
    found = list(matrix.origin.notes)
    if not sample.has_design and matrix.row_normalised:
        found.append(
            "Every row has the same total, as shares of a class do, so the classes count as "
            "equally common. Accuracy, precision and most other values depend on that."
        )
    if sample.no_intervals:
        found.append(f"There are no intervals or tests, because {sample.no_intervals}.")
    elif summary:
        found.append(design_note(sample, summary))
    return found


def settings_note(metric: Expression, settings: Settings) -> str:
    """The chosen numbers that a value depends on, without which it cannot be read."""
    inputs = symbols(metric)
    if BETA in inputs:
        return f"with beta = {exact_text(settings.beta)}"
    if FALSE_POSITIVE_COST in inputs:
        return (
            f"at {exact_text(settings.false_positive_cost)} per false positive and "
            f"{exact_text(settings.false_negative_cost)} per false negative"
        )
    return ""

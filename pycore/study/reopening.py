"""Opening a JSON export as what was saved."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

from pycore.analyses.measurement import MOST_EXPONENT
from pycore.errors import InputError
from pycore.exact import as_exact
from pycore.matrix import ConfusionMatrix
from pycore.report.model import Report
from pycore.results import Options
from pycore.results.saved import Export, Saved
from pycore.settings import Settings
from pycore.study.keywords import Methods
from pycore.work import Work


@contextmanager
def _whole() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError):
        raise InputError(
            "This export has been changed, and its results cannot be read. Export it again."
        ) from None


def saved_keywords(export: Export) -> dict[str, Any]:
    """The keywords of `Study` that it was saved with."""
    with _whole():
        keywords = {"confidence": export.get("confidence"), **export.get("settings", {})}
        keywords |= export.get("display", {})
        keywords["prevalence"] = export.get("at_prevalence", {}).get("prevalence")
        keywords["areas"] = export.get("areas") or _areas_of_release_1(export)
        if "counts" in export:
            _check_readable(export)
        known = Methods.__annotations__
        return {name: one for name, one in keywords.items() if name in known and one is not None}


def _check_readable(export: Export) -> None:
    """So that damage is refused now, and not when the results are drawn."""
    from pycore.report.contents.saved import saved_sections

    saved = Saved(export)
    saved.is_of(ConfusionMatrix(export["counts"], export["labels"]), Settings())
    if saved.needs_rows:
        list(saved.values)
        list(saved_sections(saved))


def _areas_of_release_1(export: Export) -> list[Fraction] | None:
    """Release 1.0 saved what the areas led to. A class's area found is Aᵢ·Uᵢ, and also Tᵢ·Pᵢ."""
    estimates = export.get("map_accuracy")
    if not estimates or "design" in export or estimates["overall"]["value"] is None:
        return None
    users, producers, adjusted = (
        [one["value"] for one in estimates[key]] for key in ("users", "producers", "area")
    )
    rows = zip(users, producers, adjusted, strict=True)
    areas = [t * (p or 0) / u if u else 0.0 if u is None else None for u, p, t in rows]
    if areas.count(None) > 1:
        return None
    rest = max(sum(adjusted) - sum(filter(None, areas)), 0)
    return [Fraction(f"{rest if area is None else area:.12g}") for area in areas]


def calculator_of(export: Export) -> str:
    """Of an export with no matrix: "planning", "measurement", "recovery" or "saved"."""
    if "reported" in export:
        return "recovery"
    inputs = export.get("inputs")
    if not isinstance(inputs, Mapping):
        return "saved"
    return "measurement" if "observed" in inputs else "planning"


def typed_values(export: Export) -> list[tuple[str, str]]:
    """Those of a recovery, as they were typed."""
    with _whole():
        pairs = (text.split(" = ", 1) for text in export["reported"])
        return [("total", str(export["total"])), *((name, text) for name, text in pairs)]


def reopening(export: Export, options: Options) -> Work[Report]:
    """The report of an export with no matrix. The small calculators are worked out afresh."""
    calculator, settings, display = calculator_of(export), options.settings, options.display
    if calculator == "recovery":
        from pycore.analyses.recovery import recovering
        from pycore.report.contents.recovery import recovery_report

        return recovery_report((yield from recovering(typed_values(export), settings)), display)
    with _whole():
        if calculator == "saved":
            from pycore.report.contents.saved import saved_report

            return saved_report(export, display)
        exponent = 2 * MOST_EXPONENT
        inputs = {name: as_exact(n, exponent=exponent) for name, n in export["inputs"].items()}
        if calculator == "measurement":
            from pycore.report.contents.measurement import measurement_report

            return measurement_report(**inputs, display=display)
        from pycore.report.contents.planning import planning_report

        return planning_report(**inputs, settings=settings, display=display)

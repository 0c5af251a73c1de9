"""What the reports of all studies share: their notes and JSON, and the sections on their parts."""

from collections.abc import Iterator
from typing import Any

from pycore.display import Display
from pycore.report.contents.wording import amount_heading
from pycore.report.model import Amount, Cell, Report, Section, Table
from pycore.results import Results, statements
from pycore.work import Work, finish


def report_of(results: Results, display: Display, **own: Any) -> Report:
    understood = results.origin.understood
    own["inputs"] += [("Read as", understood)] if understood else []
    own = {"notes": (), "methods": "", "data": dict, **own}
    return completed(Report(display=display, **own), results)


def completed(report: Report, results: Results) -> Report:
    """With the notes, methods and JSON of the whole study."""

    def gathering() -> Work[dict[str, Any]]:
        from pycore.results import as_data

        return as_data.gathering(results)

    return report._replace(
        notes=list(dict.fromkeys([*statements.notes(results), *report.notes])),
        methods=statements.methods(results),
        data=lambda: finish(gathering()),
        gathering=gathering,
        confidence=results.settings.confidence,
        amount_heading=amount_heading(results.data),
    )


def part_sections(results: Results, display: Display) -> Iterator[Section]:
    if results.origin.excluded:
        yield _excluded(results)
    if results.saved and results.saved.needs_rows:
        from pycore.report.contents.saved import saved_sections

        yield from saved_sections(results.saved)
    if results.by_group:
        from pycore.report.contents.groups import groups_sections

        yield from groups_sections(results.by_group, results, display)
    if results.by_fold:
        from pycore.report.contents.folds import folds_section

        yield folds_section(results.by_fold)
    if results.comparison:
        yield from _models_by_part(results)
    if results.found_slices:
        from pycore.report.contents.slices import slices_section

        yield slices_section(results.found_slices)


def _models_by_part(results: Results) -> Iterator[Section]:
    from pycore.report.contents.comparison_groups import model_groups_section
    from pycore.report.contents.folds import model_folds_section

    assert results.comparison
    if factor := results.cases.groups:
        groups = {name: g.comparison for name, g in results.groups.items() if g.comparison}
        yield model_groups_section(results.comparison, groups, factor.name)
    if folds := {name: model.by_fold for name, model in results.models.items() if model.by_fold}:
        yield model_folds_section(folds, results.comparison.parts.metric)


def _excluded(results: Results) -> Section:
    excluded = results.origin.excluded
    classes = dict.fromkeys(name for cases in excluded.values() for name in cases)
    rows: list[list[Cell]] = [
        [name, *(Amount(cases.get(name, 0)) for cases in excluded.values())] for name in classes
    ]
    return Section("excluded", "Excluded cases", [Table("", ["Actual class", *excluded], rows)])

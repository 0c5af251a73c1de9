"""What must be said beside the numbers: the notes, and the Methods paragraph."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Protocol

from pycore.errors import quoted
from pycore.exact import exact_text
from pycore.metrics import statements as of_matrix
from pycore.results.results import Results
from pycore.results.splits import weightless
from pycore.wording import counted, listed

if TYPE_CHECKING:
    from pycore.analyses.folds import Folds
    from pycore.analyses.groups import Groups


class Analysis(Protocol):
    def notes(self) -> list[str]: ...
    def methods(self) -> list[str]: ...
    def to_dict(self) -> dict[str, Any]: ...


def keyed_analyses(results: Results) -> dict[str, Analysis]:
    """Those of one model that JSON keeps under a key of their own."""
    keys = "scores", "map_accuracy", "at_prevalence"
    return {key: analysis for key in keys if (analysis := getattr(results, key))}


def side_by_side(results: Results) -> "list[Groups | Folds]":
    return [one for one in (results.by_group, results.by_fold) if one is not None]


def notes(results: Results) -> list[str]:
    if results.comparison:
        found = results.comparison.notes()
    elif results.agreement:
        found = results.agreement.notes()
    else:
        found = results.evaluation.notes() if results.has_matrix else list(results.origin.notes)
    for analysis in side_by_side(results):
        found += analysis.notes()
    if export := results.origin.export:
        from pycore.results.saved import Saved

        found = Saved(export).notes(found, applies=results.saved is not None)
    if unscored := results.unscored:
        found.append(f"The analysis of scores leaves out {counted(unscored, 'case')} without one.")
    return [*found, *_of_cases(results), *_excluded(results)]


def _of_cases(results: Results) -> Iterator[str]:
    if not results.has_cases:
        return
    cases = results.cases
    if cases.design.weights:
        sampled = counted(cases.design.cases, "item" if cases.raters else "case")
        yield f"Counts and totals are sums of weights, from a sample of {sampled}."
    if cut := [m.name for m in cases.models if m.threshold is not None and m.predicted is not None]:
        yield f"Scores cut at a threshold take the place of the predictions of {listed(cut)}."
    for factor in filter(None, (cases.groups, cases.folds)):
        if empty := weightless(factor, cases):
            yield (
                f"Where {quoted(factor.name)} is {listed(empty, 'or')}, every count or weight "
                "is 0, so there are no results."
            )
        if results.options.areas is not None:
            yield (
                f"The results for each {quoted(factor.name)} count the samples. They are not "
                "by area, since the areas are those of the whole map."
            )


def _excluded(results: Results) -> Iterator[str]:
    for label, cases in results.origin.excluded.items():
        if counts := [f"{exact_text(count)} of {quoted(name)}" for name, count in cases.items()]:
            yield f"Cases excluded as {quoted(label)}, by actual class: {', '.join(counts)}."


def methods(results: Results) -> str:
    if results.saved and results.saved.needs_rows and "methods" in results.saved.export:
        return results.saved.methods(one.methods() if (one := results.at_prevalence) else [])
    sentences = results.comparison.methods() if results.comparison else []
    for model in results.models.values() or [results]:
        sentences += _of_model(model, in_full=model is results)
    for analysis in side_by_side(results):
        sentences += analysis.methods()
    if results.found_slices:
        sentences += results.found_slices.methods()
    if excluded := list(results.origin.excluded):
        sentences.append(f"Cases labelled {listed(excluded, 'or')} were excluded.")
    return " ".join(dict.fromkeys([*sentences, *threshold_notes(results)]))


def _of_model(results: Results, *, in_full: bool) -> Iterator[str]:
    if results.has_matrix:
        yield from of_matrix.methods(results.evaluation.sample, in_full=in_full)
    else:
        if results.scores and (positive := results.cases.positive) is not None:
            yield f"The positive class was {quoted(positive)}."
        yield f"{of_matrix.coverage(results.cases.design, results.settings)}."
    for analysis in keyed_analyses(results).values():
        yield from analysis.methods()
    if results.agreement:
        yield from results.agreement.methods()
    if results.multilabel:
        yield from results.multilabel.methods()


def threshold_notes(results: Results) -> Iterator[str]:
    each = {name: tuple(threshold_notes(model)) for name, model in results.models.items()}
    if len(set(each.values())) == 1:
        yield from each.popitem()[1]
    else:
        yield from (f"For {quoted(name)}: {note}" for name, own in each.items() for note in own)
    if results.threshold is None or not (scores := results.cases.model.scores):
        return
    from pycore.analyses.scores.rules import described
    from pycore.analyses.scores.wording import score_text

    side, positive = "less" if scores.lower_is_positive else "more", results.cases.positive
    score = score_text(results.threshold)
    predicted = "its label" if results.multilabel else quoted(positive)
    yield f"A score of {score} or {side} is a prediction of {predicted}."
    for rule in results.options.thresholds:
        if isinstance(rule, str):
            yield f"That threshold was picked on these same cases, for {described(rule)}."

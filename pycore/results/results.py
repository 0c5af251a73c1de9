"""The one place that decides which analyses apply to some data."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self, TypeVar

from pycore.data.cases import Cases, Model
from pycore.data.origin import Origin
from pycore.errors import InputError, quoted
from pycore.evaluation import Evaluation
from pycore.matrix import ConfusionMatrix, CountedMatrix
from pycore.results import names, splits, thresholds
from pycore.results.names import NamedValues
from pycore.results.options import Options, check_fit
from pycore.value import Value
from pycore.work import Work, between, finish, in_turn

if TYPE_CHECKING:
    from pycore.analyses.agreement import Agreement
    from pycore.analyses.clinical import AtPrevalence
    from pycore.analyses.comparison import Comparison
    from pycore.analyses.folds import Folds
    from pycore.analyses.groups import Groups
    from pycore.analyses.map_accuracy import MapAccuracy
    from pycore.analyses.multilabel import Multilabel
    from pycore.analyses.scores import ScoreAnalysis
    from pycore.analyses.slices import Slices
    from pycore.results.saved import Saved

Kept = TypeVar("Kept")

_PARTS = ("models", "groups", "folds")
_ON_THE_METRIC = ("comparison", "by_group", "by_fold")


class Results:
    """Each analysis is made on first use, and is None where it does not apply."""

    data: Cases | ConfusionMatrix
    options: Options
    # How a part is reached from the whole study, as in (("model", "rf"), ("group", "east")).
    path: tuple[tuple[str, str], ...] = ()
    # Where the model fails, once that has been looked for in the rows.
    found_slices: "Slices | None" = None

    def _start(self, data: Cases | ConfusionMatrix, options: Options) -> None:
        self.data = data.cases if isinstance(data, CountedMatrix) else data
        check_fit(options, self.data)
        self.options = options
        self.settings, self.display = options.settings, options.display
        # The slow work that no threshold or setting changes.
        self._kept: dict[tuple[object, ...], Any] = {}
        if isinstance(data, CountedMatrix) and not (options.thresholds or options.reversed):
            self.matrix = data

    @classmethod
    def of(cls, data: Cases | ConfusionMatrix, options: Options) -> Self:
        """From data that is read and options that are parsed."""
        results = object.__new__(cls)
        results._start(data, options)
        return results

    def with_options(self, options: Options) -> Self:
        """The same data, with none of the slow work done again."""
        if options == self.options:
            return self
        results = self._like(self.data, options)
        results._kept = self._kept
        view = {"metric": options.metric, "shading": options.shading}
        if options == self.options._replace(**view):  # type: ignore[arg-type]
            known = {name: one for name, one in vars(self).items() if name not in _ON_THE_METRIC}
            for kind in known.keys() & _PARTS:
                parts = known[kind].items()
                known[kind] = {
                    n: one.with_options(one.options._replace(**view)) for n, one in parts
                }
            vars(results).update(known, options=options)
        return results

    def _like(
        self, data: Cases | ConfusionMatrix, options: Options, *step: tuple[str, str]
    ) -> Self:
        """Results of the same study, or of a part that lies one step further in."""
        results = self.of(data, options)
        results.path = (*self.path, *step)
        return results

    def preparing(self) -> Work[None]:
        """Does in steps the slow work that the first screen would otherwise do at once."""
        yield from between(0, 0.4, self._cutting())
        yield from between(0.4, 0.5, in_turn([part._cutting() for part in self.groups.values()]))
        evaluation = self.evaluation if self.has_matrix else self.multilabel or self.agreement
        analyses = evaluation, self.scores, self.comparison, self.by_group, self.by_fold
        yield from between(0.5, 0.95, in_turn([one.preparing() for one in analyses if one]))
        if self.comparison:
            yield from between(0.95, 1, self._preparing_parts(self.comparison))

    def _preparing_parts(self, whole: "Comparison") -> Work[None]:
        """The best two models are compared within each group, and every model over the folds."""
        within = [group.comparison for group in self.groups.values()]
        jobs = [one.preparing_gap(whole.leaders, whole.parts.metric) for one in within if one]
        folds = [model.by_fold for model in self.models.values()]
        yield from in_turn([*jobs, *(one.preparing() for one in folds if one)])

    # The cases, with the thresholds that are in force.

    @property
    def origin(self) -> Origin:
        return self._basis.origin if self.has_cases else self.data.origin

    @property
    def unscored(self) -> int:
        """The cases that are in the matrix, but that the analysis of scores leaves out."""
        if not self._ranks:
            return 0
        return self._basis.design.cases - self._directed(scored=True).design.cases

    @property
    def has_cases(self) -> bool:
        return isinstance(self.data, Cases)

    def _keep(self, name: object, make: Callable[[], Kept]) -> Kept:
        key = name, self.options.reversed
        if key not in self._kept:
            self._kept[key] = make()
        kept: Kept = self._kept[key]
        return kept

    def _directed(self, *, scored: bool) -> Cases:
        data = self.data
        assert isinstance(data, Cases)
        if scored:
            return self._keep("scored", lambda: splits.scored(self._directed(scored=False)))
        return self._keep("all", lambda: thresholds.directed(data, self.options.reversed))

    @cached_property
    def _basis(self) -> Cases:
        """A threshold needs each case's score, and models are compared on the same cases."""
        assert isinstance(self.data, Cases)
        return self._directed(scored=len(self.data.models) > 1 or self._is_cut)

    @property
    def _is_cut(self) -> bool:
        return any(threshold is not None for threshold in self.options.thresholds)

    @cached_property
    def _asked(self) -> Sequence[float | str | None]:
        return thresholds.one_for_each(self._basis, self.options.thresholds)

    def _cutting(self) -> Work[None]:
        """Ranks the scores, and finds the threshold that a rule asks for."""
        yield from in_turn([model._cutting() for model in self.models.values()])
        if self.has_cases and self._basis.raters:
            yield from self._agreeing()
        if not self._ranks or "_scores" in vars(self):
            return
        from pycore.analyses.scores import analysing_scores

        if (key := ("ranked", self.options.reversed)) not in self._kept:
            work = analysing_scores(self._directed(scored=True), self.settings)
            self._kept[key] = yield from between(0, 0.9, work)
        ranked: ScoreAnalysis = self._kept[key].with_settings(self.settings)
        (asked,) = self._asked
        if isinstance(asked, str):
            if (rule := (key, asked, self.settings)) not in self._kept:
                self._kept[rule] = yield from between(0.9, 1, ranked.best_threshold(asked))
            asked = float(self._kept[rule])
        self._threshold = self._basis.model.threshold if asked is None else asked
        self._scores = ranked.at(self._threshold)

    @property
    def _model(self) -> Model | None:
        """The only one, as it was read."""
        return self._basis.model if self.has_cases and len(self._basis.models) == 1 else None

    @property
    def _ranks(self) -> bool:
        return bool(self._model and self._model.scores and not self._basis.multilabel)

    @property
    def threshold(self) -> float | None:
        """None unless the predictions are made by cutting one model's scores."""
        if not self._is_cut:
            return self._model.threshold if self._model else None
        if self._model and isinstance(asked := self._asked[0], float):
            return asked
        return self._threshold if self.scores else None

    @cached_property
    def cases(self) -> Cases:
        if self._model:
            return self._basis.only(self._model._replace(threshold=self.threshold))
        return self._basis._replace(models=[part.cases.model for part in self.models.values()])

    # One model.

    @property
    def has_matrix(self) -> bool:
        if not self.has_cases:
            return True
        return bool(self._model and not self._basis.multilabel and self.cases.model.predicts)

    @cached_property
    def matrix(self) -> ConfusionMatrix:
        """The confusion matrix, where there is exactly one."""
        if not isinstance(self.data, Cases):
            return self.data
        if not self.has_matrix:
            raise thresholds.why_no_matrix(self.cases)
        if self.threshold is not None and self.scores:
            return self.scores.matrix_at(self.threshold)
        return CountedMatrix(self.cases)

    @cached_property
    def evaluation(self) -> Evaluation:
        if self.saved and "design" in self.saved.export:
            from pycore.results.saved import SavedEvaluation

            return SavedEvaluation(self.saved, self.matrix, self.settings, self.display)
        return Evaluation(self.matrix, self.settings, self.display)

    @property
    def scores(self) -> "ScoreAnalysis | None":
        if not self._ranks:
            return None
        finish(self._cutting())
        return self._scores

    @cached_property
    def map_accuracy(self) -> "MapAccuracy | None":
        is_stratified = self.has_cases and self._basis.design.stratum_sizes and not self.path
        if not (self.has_matrix and (is_stratified or self.options.areas is not None)):
            return None
        from pycore.analyses.map_accuracy import MapAccuracy

        return MapAccuracy(self.matrix, self.options.areas, self.settings)

    @cached_property
    def at_prevalence(self) -> "AtPrevalence | None":
        if self.options.prevalence is None or not self.has_matrix:
            return None
        from pycore.analyses.clinical import AtPrevalence

        positive = self.matrix.index(str(self.matrix.positive))
        return AtPrevalence(self.evaluation, positive, self.options.prevalence)

    @cached_property
    def multilabel(self) -> "Multilabel | None":
        if not (self._model and self._basis.multilabel):
            return None
        from pycore.analyses.multilabel import Multilabel

        return Multilabel(self.cases, self.settings, self.display)

    @cached_property
    def agreement(self) -> "Agreement | None":
        if not (self.has_cases and self._basis.raters):
            return None
        return finish(self._agreeing()).with_options(self.settings, self.options.distance)

    def _agreeing(self) -> "Work[Agreement]":
        from pycore.analyses.agreement import agreeing

        if (key := ("agreement",)) not in self._kept:
            self._kept[key] = yield from agreeing(self._basis, self.settings, self.options.distance)
        agreement: Agreement = self._kept[key]
        return agreement

    @cached_property
    def saved(self) -> "Saved | None":
        """The export that the matrix was opened from, while its results still apply."""
        if not (export := self.data.origin.export):
            return None
        from pycore.results.saved import Saved

        saved = Saved(export)
        return saved if saved.is_of(self.matrix, self.settings) else None

    # Several models, groups or folds.

    @cached_property
    def models(self) -> Mapping[str, Self]:
        """Each model's own results, where there are several."""
        if not self.has_cases or len(self._basis.models) < 2:
            return {}
        options = self.options._replace(reversed=False)
        parts = self._parts("model").items()
        return {
            name: part.with_options(options._replace(thresholds=(asked,)))
            for (name, part), asked in zip(parts, self._asked, strict=True)
        }

    @cached_property
    def groups(self) -> Mapping[str, Self]:
        """Each group's own results."""
        return self._subsets("group") if self.has_cases and self._basis.groups else {}

    @cached_property
    def folds(self) -> Mapping[str, Self]:
        """Each fold's own results."""
        return self._subsets("fold") if self.has_cases and self._basis.folds else {}

    def _subsets(self, kind: str) -> Mapping[str, Self]:
        """They share the whole study's thresholds, and none of the whole map's areas."""
        pairs = zip(self.cases.models, self._asked, strict=True)
        cuts = tuple(None if asked is None else model.threshold for model, asked in pairs)
        options = self.options._replace(thresholds=cuts, reversed=False, areas=None)
        return {name: part.with_options(options) for name, part in self._parts(kind).items()}

    def _parts(self, kind: str) -> Mapping[str, Self]:
        def make() -> Mapping[str, Self]:
            parts = splits.SPLITS[kind](self._basis).items()
            return {name: self._like(part, Options(), (kind, name)) for name, part in parts}

        return self._keep((kind, self._basis.design), make)

    @cached_property
    def comparison(self) -> "Comparison | None":
        if not self.models:
            return None
        from pycore.analyses.comparison import Comparison

        unchosen = [n for n, m in self.models.items() if not m._is_cut and m.threshold is not None]
        return Comparison(self.models, self.settings, self.options.metric, self.origin, unchosen)

    @cached_property
    def by_group(self) -> "Groups | None":
        if self.models or not (self.groups and self.cases.groups):
            return None
        from pycore.analyses.groups import Groups

        return Groups(self.groups, self.settings, self._own_metric, self.cases.groups.name)

    @cached_property
    def by_fold(self) -> "Folds | None":
        if self.models or not self.folds:
            return None
        from pycore.analyses.folds import Folds

        return Folds(self.folds, self, self._own_metric)

    @property
    def _own_metric(self) -> str:
        """One model of several may lack the value that ranks them, and then uses its usual one."""
        metric = self.options.metric
        is_lacking = self.path and not any(one.named(metric) is not None for one in self._named())
        return "" if is_lacking else metric

    def part(self, kind: str, key: Sequence[str]) -> Self:
        """The results that a `Link` of that kind leads to."""
        if kind == "label" and self.multilabel and key[0] in self.cases.labels:
            cases = self.multilabel.tables.of_label(self.cases.labels.index(key[0]))
            return self._like(
                cases, self.options._replace(thresholds=(), metric=""), (kind, key[0])
            )
        if kind == "raters" and self.agreement:
            options = self.options._replace(metric="", distance="nominal")
            return self.of(self.agreement.pair(*key), options)
        parts = {"group": self.groups, "model": self.models}.get(kind, {})
        if key[0] not in parts:
            raise InputError(f"There is no {kind} {quoted(key[0])}.")
        return parts[key[0]]

    # Values by name.

    @property
    def key_names(self) -> Sequence[str]:
        """The names of the values that tables of models, groups and folds show, the lead first."""
        return [name for values in self._named() for name in values.key_names]

    def names(self) -> list[str]:
        """The name of every value."""
        return [name for values in self._named() for name in values.names()]

    def __getitem__(self, name: str) -> Value:
        """A value by any of its names, such as "accuracy", "macro_f1" or "recall:cat"."""
        for values in self._named():
            if (value := values.named(str(name))) is not None:
                return value
        if self.models:
            first = next(iter(self.models))
            raise names.UnknownNameError(
                f"There are several models. Ask one, as in study.models[{first!r}][{name!r}]."
            )
        if self.scores and not self.has_matrix and names.is_of_matrix(name):
            raise names.UnknownNameError(
                f"{quoted(name)} needs predictions, and these scores have no threshold. Give one.",
                field="threshold",
            )
        raise names.unknown(str(name), [n for values in self._named() for n in values.known()])

    def _named(self) -> Iterator[NamedValues]:
        if self.saved and self.saved.needs_rows:
            yield self.saved
        if self.scores:
            yield names.ScoreValues(self.scores)
        if self.has_matrix:
            yield names.MatrixValues(self.evaluation)
        if self.at_prevalence:
            yield names.PrevalenceValues(self.at_prevalence)
        if self.map_accuracy:
            yield names.AreaValues(self.map_accuracy, names.MatrixValues(self.evaluation))
        if self.multilabel:
            yield self.multilabel
        if self.agreement:
            yield names.RaterValues(self.agreement)

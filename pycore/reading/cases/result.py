"""Turns a finished tally into a matrix, and says what was done with every row."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from pycore.errors import InputError, quoted
from pycore.exact import Exact, simplest
from pycore.matrix import ConfusionMatrix
from pycore.origin import Origin
from pycore.reading.cases import names
from pycore.reading.cases.classes import Classes
from pycore.reading.cases.scoring import Outcome, Scoring, UnfitScoresError, class_places
from pycore.reading.cases.table import Column
from pycore.reading.cases.tally import Tally
from pycore.reading.cases.usable import UsableRows
from pycore.reading.model import ChoiceNeededError, Choices, Reading
from pycore.reading.wording import counted, listed
from pycore.work import Work

_PAIRS_PER_STEP = 100_000


def conclude(tally: Tally) -> Work[Reading]:
    try:
        return (yield from _Conclusion(tally).reading())
    except InputError as error:
        if isinstance(error, ChoiceNeededError) or error.field not in Choices._fields:
            raise
        raise tally.plan.question(str(error), error.field) from None


class _Conclusion:
    def __init__(self, tally: Tally) -> None:
        self._tally = tally
        self._plan = tally.plan
        self._rows = UsableRows(tally)
        self._notes: list[str] = []

    def reading(self) -> Work[Reading]:
        self._rows.drop_others()
        yield 0.1
        classes = self._classes()
        places = {label: place for place, label in enumerate(classes.labels)}
        place_of = {
            cell: places[classes.name_of[text]]
            for cell, text in self._rows.text_of.items()
            if text in classes.name_of
        }
        positive = self._positive(classes)
        weight = self._weight()
        scoring = self._scoring(place_of, classes.labels, positive)
        if scoring and self._plan.needs_scores:
            outcomes = yield from scoring.outcomes(weighted=bool(weight))
        else:
            outcomes = yield from self._labelled_outcomes(place_of, weight)
        self._account_for_gaps(scoring, weight)
        yield 1.0
        origin = Origin(
            self._all_notes(classes, scoring),
            self._tally.left_out.total(),
            scoring.table(weighted=bool(weight)) if scoring else None,
        )
        positive = scoring.positive if scoring else positive
        matrix = self._matrix(outcomes, classes, positive, weight, origin)
        self._settle_remaining(matrix, scoring)
        return Reading(
            matrix,
            self._understood(scoring, weight, matrix),
            preview=self._plan.preview(),
            paired=outcomes if len(self._plan.predicted) == 2 else None,  # type: ignore[arg-type]
        )

    def _classes(self) -> Classes:
        plan = self._plan
        classes = self._rows.classes()
        if plan.per_class:
            # A class that the model scores may have no case in this sample.
            titles = [column.name for column in plan.scores]
            known = set(class_places(titles, classes.labels).values())
            classes.add(names.affixes(t)[1] for place, t in enumerate(titles) if place not in known)
        if plan.asked.order is not None:
            classes.arrange(plan.asked.order)
        classes.complete(plan.asked.positive or None)
        return classes

    def _positive(self, classes: Classes) -> str | None:
        try:
            return classes.positive(self._plan.asked.positive or None)
        except InputError as error:
            options = classes.labels if len(classes.labels) == 2 else ()
            raise self._plan.question(str(error), "positive", options) from None

    def _weight(self) -> Column | None:
        """The weight column, once it is known to apply and to be readable."""
        plan, counts = self._plan, self._tally.counts
        if (column := plan.weight) is None:
            return None
        is_guessed_count = plan.asked.weight is None and column.role == names.FREQUENCY
        if is_guessed_count and counts.total() > len(counts):
            plan.note_unused_weight(column)
            plan.settle("weight", "")
            return None
        groups = map(self._tally.groups.__getitem__, counts)
        if faults := [group.faults[column] for group in groups if column in group.faults]:
            row, reason = min(faults)
            raise plan.question(f"Data row {row:,} of {quoted(column.name)}: {reason}", "weight")
        return column

    def _scoring(
        self, place_of: Mapping[str, int], labels: Sequence[str], positive: str | None
    ) -> Scoring | None:
        plan, tally = self._plan, self._tally
        if not plan.scores:
            return None
        groups = [(tuple(place_of[c] for c in key), tally.groups[key]) for key in tally.counts]
        try:
            return Scoring(tally, groups, labels, positive)
        except UnfitScoresError as unfit:
            if plan.needs_scores or plan.asked.score:
                shown = listed([column.name for column in plan.scores])
                message = f"The scores in {shown} cannot be used, as {unfit.reason}. {unfit.fix}"
                options = labels if unfit.field == "positive" else None
                raise plan.question(message, unfit.field, options) from None
            fix = unfit.fix if unfit.field == "positive" else ""
            plan.note_unused_scores(plan.scores, unfit.reason, fix)
            return None

    def _labelled_outcomes(
        self, place_of: Mapping[str, int], weight: Column | None
    ) -> Work[Mapping[Outcome, Exact]]:
        counts, groups = self._tally.counts, self._tally.groups
        outcomes: dict[Outcome, Exact] = {}
        place = place_of.__getitem__
        for number, (key, rows) in enumerate(counts.items(), 1):
            outcome = tuple(map(place, key))
            count = simplest(Fraction(groups[key].weight)) if weight else rows
            outcomes[outcome] = outcomes.get(outcome, 0) + count
            if not number % _PAIRS_PER_STEP:
                yield number / len(counts)
        return outcomes

    def _account_for_gaps(self, scoring: Scoring | None, weight: Column | None) -> None:
        tally = self._tally
        unweighed = sum(tally.groups[key].unweighed for key in tally.counts) if weight else 0
        unscored = tally.counts.total() - unweighed - scoring.cases if scoring else 0
        tally.left_out["no weight"] += unweighed
        if self._plan.needs_scores:
            tally.left_out["no score"] += unscored
        elif unscored:
            self._notes.append(
                f"The analysis of scores leaves out {counted(unscored, 'row')} without one."
            )

    def _matrix(
        self,
        outcomes: Mapping[Outcome, Exact],
        classes: Classes,
        positive: str | None,
        weight: Column | None,
        origin: Origin,
    ) -> ConfusionMatrix:
        rows: list[dict[int, Exact]] = [{} for _ in classes.labels]
        for outcome, count in outcomes.items():
            row = rows[outcome[0]]
            row[outcome[1]] = row.get(outcome[1], 0) + count
        if weight and not any(outcomes.values()):
            raise self._plan.question(
                f"Every weight in {quoted(weight.name)} is zero or empty, so there are no cases. "
                "Choose another weight column, or none.",
                "weight",
            )
        are_weights = weight is not None and (
            not self._plan.weighs_whole_cases or any(n.denominator > 1 for n in outcomes.values())
        )
        return ConfusionMatrix(
            rows,
            classes.labels,
            positive=positive,
            ordered=classes.ordered,
            weighted=are_weights,
            origin=origin,
        )

    def _all_notes(self, classes: Classes, scoring: Scoring | None) -> tuple[str, ...]:
        notes = [*self._rows.notes, *classes.notes, *self._plan.notes, *self._notes]
        if self._tally.left_out.total():
            notes.insert(0, f"{self._account()}.")
        if passed_over := self._plan.table.passed_over:
            notes.append(f"Passed over {counted(passed_over, 'line')} of text above the table.")
        if scoring and scoring.ties:
            notes.append(
                f"The largest score is tied in {counted(scoring.ties, 'row')}; "
                "the tied class that came first in the order of classes, as read, was taken."
            )
        return tuple(notes)

    def _settle_remaining(self, matrix: ConfusionMatrix, scoring: Scoring | None) -> None:
        """Leave nothing open in the preview but per-class scores, which no one name can choose."""
        plan = self._plan
        plan.settle("positive", matrix.positive)
        plan.settle("threshold", scoring.threshold if scoring else None)
        for field in ("predicted", "predicted_b", "weight"):
            plan.settle(field, getattr(plan.in_force, field) or "")
        if not (scoring and scoring.per_class):
            first, second, *_ = [*(scoring.column_names if scoring else []), "", ""]
            plan.settle("score", first)
            plan.settle("score_b", second)

    def _account(self) -> str:
        left_out = +self._tally.left_out
        total = self._tally.rows
        if not left_out:
            return f"{counted(total, 'row')}: all used"
        reasons = [f"{count:,} {reason}" for reason, count in sorted(left_out.items())]
        return (
            f"{counted(total, 'row')}: {total - left_out.total():,} used, "
            f"{left_out.total():,} left out "
            f"({', '.join(reasons if len(reasons) > 1 else left_out)})"
        )

    def _understood(
        self, scoring: Scoring | None, weight: Column | None, matrix: ConfusionMatrix
    ) -> str:
        plan = self._plan
        sources = [self._source(model, scoring) for model in range(len(plan.predicted))]
        parts = [
            self._account(),
            f"actual from {quoted(plan.actual.name)}, predicted from {' and from '.join(sources)}",
        ]
        if scoring and not plan.needs_scores:
            parts.append(f"scores from {listed(scoring.column_names)}")
        if weight:
            parts.append(f"{'weights' if matrix.weighted else 'counts'} from {quoted(weight.name)}")
        return "; ".join(parts)

    def _source(self, model: int, scoring: Scoring | None) -> str:
        column = self._plan.predicted[model]
        if column and self._plan.asked.threshold is None:
            return quoted(column.name)
        assert scoring, "a model without a column of predictions has scores"
        if scoring.per_class:
            return f"the largest of {listed(scoring.column_names)}"
        return f"a threshold on {quoted(scoring.column_names[model])}"

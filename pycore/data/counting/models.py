"""Gives each model its classes, and those of its scores that can be used."""

from collections.abc import Sequence

from pycore.data.cases import Model, Scores
from pycore.data.classes import Classes
from pycore.data.counting import scores as scoring
from pycore.data.counting.families import splits
from pycore.data.counting.records import Records
from pycore.data.counting.scores import UnfitScoresError
from pycore.data.roles import Roles
from pycore.errors import quoted
from pycore.wording import listed
from pycore.work import Work


class Models:
    """Scores that were only `guessed` are dropped, with a note, from a model that has classes."""

    def __init__(
        self,
        records: Records,
        roles: Roles,
        classes: Classes,
        actual: Sequence[int],
        *,
        guessed: bool,
    ) -> None:
        self._faults, self._roles = records.faults, roles
        self._classes, self._actual, self._guessed = classes, actual, guessed
        self.positive = None if roles.multilabel else classes.positive(roles.positive)
        self.notes: list[str] = []

    def settling(self, model: Model) -> Work[Model]:
        if not model.scores:
            return model
        try:
            scores, self.positive = self._usable(model, model.scores)
        except UnfitScoresError as unfit:
            if model.predicted is None or not self._guessed:
                raise
            self.notes.append(unfit.note)
            return model._replace(scores=None)
        if model.predicted is not None:
            return model._replace(scores=scores)
        if scores.per_class and not self._roles.multilabel:
            return Model(model.name, (yield from scoring.largest(scores, self.notes)), scores)
        return Model(model.name, None, scores, scoring.threshold_of(scores))

    def _usable(self, model: Model, scores: Scores) -> tuple[Scores, str | None]:
        """The scores in the order of the classes, or the positive class's; and that class."""
        labels, positive = self._classes.labels, self.positive
        scoring.check_cells(scores, self._faults)
        if self._roles.multilabel:
            return scoring.by_class(scores, self._classes), None
        if len(scores.names) == 1:
            positive = self._scored_class(model, scores)
        else:
            scores = scoring.by_class(scores, self._classes, None if self._guessed else self.notes)
            scores = scoring.of_positive(scores, labels.index(positive)) if positive else scores
        if self._guessed and model.predicted and positive and not scores.per_class:
            scoring.check_follows(scores, model.predicted, labels.index(positive), positive)
        return scores, positive

    def _scored_class(self, model: Model, scores: Scores) -> str:
        """The positive class, once it is certain that a lone score is for it."""
        labels, (name,) = self._classes.labels, scores.names
        if len(labels) > 2:
            raise UnfitScoresError(
                scores,
                f"one score needs two classes, and there are {len(labels):,}: {listed(labels)}",
                "Give one probability column for each class, or choose a column of predictions.",
            )
        named = scoring.named_class(name, self._classes) if len(self._roles.models) == 1 else None
        # In pred_1 and score_1, the 1 is the model's.
        if model.predicted and named in {middle for _, middle, _ in splits(model.name)}:
            named = None
        if (positive := self.positive or named) is None:
            reason = "nothing says which class a high score stands for"
            is_reversed = self._are_lower_for(labels[0], scores)
            raise scoring.which_positive(scores, reason, labels[::-1] if is_reversed else labels)
        is_open = self._roles.positive is None
        # A chosen score_0 that rises with the class 1 is the first of several models'.
        if named and named != positive:
            if self._guessed or (is_open and self._are_lower_for(positive, scores)):
                reason = f"they seem to be for {quoted(named)}, not {quoted(positive)}"
                raise scoring.which_positive(scores, reason, [named])
            return positive
        # Among 0 and 1, prob_healthy may be the probability of either; so may prob_1 among 1 and 2.
        is_named = named and (not named.isdecimal() or self._classes.positive(None))
        is_open &= self._guessed and not (model.predicted or is_named or scoring.is_plain(name))
        if is_open and self._are_lower_for(positive, scores):
            # A marker may well be lower in the sick. A probability is likelier the other class's.
            is_marker = not scoring.are_probabilities(scores.columns[0])
            likely = sorted(labels, key=lambda label: (label == positive) != is_marker)
            reason = f"they are lower for {quoted(positive)}, the usual positive class"
            raise scoring.which_positive(scores, reason, likely)
        return positive

    def _are_lower_for(self, label: str, scores: Scores) -> bool:
        own, other = scoring.sides(scores, self._actual, self._classes.labels.index(label))
        return bool(own and other) and scoring.mean(own) < scoring.mean(other)

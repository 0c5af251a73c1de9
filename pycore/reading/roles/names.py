"""What a column's whole name says about its contents."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from pycore.data.cells import parts_of, vocabulary
from pycore.reading.axis_words import ACTUAL, PREDICTED, axis_of, is_sure

SCORE = "score"
WEIGHT = "weight"
FREQUENCY = "frequency"
IDENTIFIER = "identifier"
CLUSTER = "cluster"
FOLD = "fold"
# Columns that tell apart rows which should not be pooled.
MODEL = "model"
RUN = "run"
# Whether each prediction was right.
VERDICT = "verdict"
# The roles of the truth and of a model's answers.
SIDES = (ACTUAL, PREDICTED, SCORE)


class Meaning(NamedTuple):
    role: str | None = None
    # False for a name that often means something else, such as "label", "size" or "method".
    sure: bool = False
    # The rest of the name, which says whose it is: "rf" in pred_rf.
    mark: str = ""

    @property
    def names_classes(self) -> bool:
        return self.role in (ACTUAL, PREDICTED)

    def is_plainly(self, role: str) -> bool:
        """Whether the name gives this role and says nothing else."""
        return self.role == role and not self.mark


# Words that add nothing to a name: y_true, predicted_class_id.
_FILLERS = vocabulary(
    "y label labels class classes category value values name id idx index code tag ground "
    "standard result status answer outcome target diagnosis etiqueta clase classe klasse"
)
_CLASS_WORDS = vocabulary("label labels class category result answer diagnosis")
_NUMBERING = r"(id|ids|uid|no|nr|num|number|code|key|name|idx|index)?"
_KINDS = rf"({_NUMBERING}|type|used)"
_WHOLE_NAMES = (
    (FREQUENCY, True, r"n|nn|counts?|cnt|freq|frequency|count(of.+|star|all|1)|anzahl|n(um)?cases"),
    (WEIGHT, True, r"(sample|sampling|case|survey|design)(weights?|wt)|ipw"),
    (WEIGHT, False, r"(row|instance)?(weights?|wts?|wgt)|w"),
    (WEIGHT, False, r"area(ha|km2|m2)?|prop|proportion|share|fraction|pct|percent(age)?"),
    (FOLD, True, rf"(cv|k)?fold{_NUMBERING}"),
    (CLUSTER, True, rf"(patient|subject|subj|participant){_NUMBERING}|usubjid|patid"),
    (MODEL, True, rf"(model|classifier|clf|algorithm|algo|estimator|learner){_KINDS}"),
    (MODEL, False, r"method|system|variant|arch|architecture|prompt|llm|wflowid|config"),
    (
        RUN,
        True,
        rf"(data|eval|test)?(split|set|subset|partition){_KINDS}|partind",
    ),
    (RUN, True, r"(is|in)(train|training|test|val|valid|validation|holdout)(set|data)?"),
    (RUN, True, rf"(epoch|checkpoint|ckpt|run|seed|experiment){_NUMBERING}|(model|prompt)version"),
    (RUN, False, r"train|training|holdout|benchmark|(n|num)?epochs|randomstate"),
    (RUN, False, r"(global)?step|iter|iteration|round|rep|repeat|version|phase|threshold|cutoff"),
    (VERDICT, True, r"(is|was)?(right|wrong|hit|error|mistake|misclassified|correct(ly.+|ness)?)"),
    (VERDICT, True, r"pred(iction|icted)?(is|was)?(right|wrong|error|ok)"),
    (VERDICT, True, r"acc|accuracy|accurate|agrees?|agreement|ok|em"),
    (VERDICT, False, r"pass|passed|success"),
    (FREQUENCY, False, r"(n|num|number|no)(of)?(obs|rows|samples|records|pixels|items|cases)?"),
    (FREQUENCY, False, r"cases|total|sum(of.+)?|size|len|nrow|tally|qty|quantity|support|values?"),
    (FREQUENCY, False, r"pixels?(sum|count)?"),
)
_ANY_WHOLE_NAME = re.compile("|".join(f"(?P<n{n}>{p})" for n, (*_, p) in enumerate(_WHOLE_NAMES)))
_VERDICTS = vocabulary("correct incorrect match matches")
_PROBABILITIES = vocabulary(
    "prob probs proba probas probability probabilities yprob yscore phat logit logits "
    "posterior softmax"
)
# These may as well be a model's trust in its own answer, or a feature such as credit_score.
_VAGUE_SCORES = vocabulary("score scores confidence conf certainty likelihood")
_SCORE_NAMES = vocabulary("p risk predictedrisk decision decisionfunction decisionvalue")
RATER_WORDS = vocabulary(
    "rater annotator reader judge coder grader reviewer observer labeler labeller human expert "
    "worker llm gpt model r"
)
# Before a word such as "label", these say that a program gave it.
_MACHINES = vocabulary("ai ml llm gpt auto automatic automated machine scored")
_ROW_NAMES = vocabulary("id uid uuid index idx row rowid unnamed item")
_VAGUE_ACTUAL_NAMES = vocabulary("y class classes category diagnosis species")
# The only words that keep their meaning beside any other: true_species, rf_pred, test_a.
_MARKABLE = vocabulary(
    "true actual truth gold pred preds predict predicted prediction predictions ypred yhat "
    "model test classifier label"
)


@lru_cache(1 << 14)
def meaning_of(name: str) -> Meaning:
    parts = parts_of(name)
    joined = "".join(parts)
    if "count_of" in name.lower():
        # Pivot tables write "Count of id". This is as likely a feature.
        return Meaning(FREQUENCY)
    if match := _ANY_WHOLE_NAME.fullmatch(joined):
        role, sure, _ = _WHOLE_NAMES[int(str(match.lastgroup)[1:])]
        return Meaning(role, sure)
    if parts[-1:] and parts[-1] in _VERDICTS:
        return Meaning(VERDICT, True)
    if joined in _SCORE_NAMES:
        return Meaning(SCORE)
    if meaning := _score_meaning(parts) or _class_meaning(name, parts):
        return meaning
    if parts and (parts[-1] in _ROW_NAMES or parts[0] == "unnamed"):
        return Meaning(IDENTIFIER, True)
    # n_images may count cases, and word_count words.
    is_tally = parts and (parts[0] in ("n", "num") or parts[-1] == "count")
    return Meaning(FREQUENCY) if is_tally else Meaning()


def role_of(name: str) -> str | None:
    """ACTUAL, PREDICTED, one of the roles above, or None."""
    # Cells are asked about too, in case they are a header's, and no name is a list.
    return None if ";" in name or "|" in name or name[:1] == "[" else meaning_of(name).role


def mark_of(name: str) -> str:
    """Whose column it is: "rf" for pred_rf, rf_prob and plain rf."""
    meaning = meaning_of(name)
    if meaning.role:
        return meaning.mark
    return " ".join(part for part in parts_of(name) if not axis_of(part))


def names_both_sides(titles: Iterable[str]) -> bool:
    """Whether a row names an actual column and a model's, as the header of cases does."""
    meanings = list(map(meaning_of, titles))
    truths = [meaning for meaning in meanings if meaning.role == ACTUAL]
    # Beside true_label, a plain "label" is the model's.
    has_both = len({truth.sure for truth in truths if not truth.mark}) == 2
    return has_both or (bool(truths) and any(m.role in (PREDICTED, SCORE) for m in meanings))


def _score_meaning(parts: list[str]) -> Meaning | None:
    words = _PROBABILITIES | _VAGUE_SCORES
    if words.isdisjoint(parts):
        return None
    rest = [part for part in parts if part not in words and part not in _FILLERS]
    if rest and all(is_sure(part) and axis_of(part) == ACTUAL for part in rest):
        return Meaning(ACTUAL, True, SCORE)
    sure = not _PROBABILITIES.isdisjoint(parts) or parts[:2] == ["y", "score"]
    return Meaning(SCORE, sure, " ".join(part for part in rest if not axis_of(part)))


def _class_meaning(name: str, parts: list[str]) -> Meaning | None:
    if "".join(parts) in _VAGUE_ACTUAL_NAMES:
        return Meaning(ACTUAL)
    if parts[:2] == ["y", "hat"]:
        parts = ["yhat", *parts[2:]]
    rest = [part for part in parts if part not in _FILLERS and not axis_of(part)]
    sure = any(map(is_sure, parts))
    if parts[1:] and parts[0] in _MACHINES and parts[-1] in _CLASS_WORDS and not sure:
        return Meaning(PREDICTED, False, " ".join(rest))
    if (axis := axis_of(name)) is None:
        return None
    if not rest or "".join(parts) in ("yval", "ytrain"):
        return Meaning(axis, sure)
    ends = {parts[0], parts[parts[0] == "y"], parts[-1]}
    return None if _MARKABLE.isdisjoint(ends) else Meaning(axis, sure, " ".join(rest))

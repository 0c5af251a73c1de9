"""The words that say whether a column or an axis holds actual classes or predictions."""

from pycore.data.cells import words_of

ACTUAL = "actual"
PREDICTED = "predicted"
OTHER_AXIS = {ACTUAL: PREDICTED, PREDICTED: ACTUAL}


def _meaning(axis: str, words: str) -> dict[str, str]:
    return dict.fromkeys(words.split(), axis)


# Surest first: a "reference test" is the truth, and a "test outcome" is a prediction.
_RANKS = (
    _meaning(
        ACTUAL,
        "actual actuals act true truth truths ytrue groundtruth gt gold golden reference "
        "references ref observed obs real expected known "
        "tatsächlich wahr referenz réel réelle référence verdadero referencia reale werkelijk "
        "真实 实际 真实值 实际值 真实标签 実際 正解 실제 факт истина",
    )
    | _meaning(
        PREDICTED,
        "predicted predict prediction predictions predicts pred preds ypred yhat estimate "
        "estimated classified forecast "
        "vorhergesagt vorhersage prédit prédite prédiction predicho predicción previsto predito "
        "predetto voorspeld 预测 预测值 预测标签 予測 예측 прогноз",
    ),
    _meaning(
        PREDICTED,
        "test map mapped output outputs model classifier classification response detected "
        "assigned guess guessed inferred fitted screening",
    ),
    _meaning(ACTUAL, "label labels target targets outcome disease condition"),
)

# Pairs that mean something else than their words do: y_test holds the test set's truth.
_PHRASES = {
    ("y", "hat"): "predicted",
    ("y", "test"): "label",
    ("test", "y"): "label",
    ("y", "val"): "label",
    ("y", "train"): "label",
    ("test", "label"): "label",
    ("test", "labels"): "label",
    ("test", "target"): "label",
    ("test", "targets"): "label",
    # What a spreadsheet's pivot table calls either axis.
    ("row", "labels"): "",
    ("column", "labels"): "",
}


def axis_of(text: str) -> str | None:
    """Whether a title means "actual" or "predicted"; None if it says neither, or both."""
    words = _with_phrases(words_of(text))
    for rank in _RANKS:
        if axes := {rank[word] for word in words if word in rank}:
            return axes.pop() if len(axes) == 1 else None
    return None


def is_sure(word: str) -> bool:
    """Whether a lower-case word names an axis wherever it stands, as "test" does not."""
    return word in _RANKS[0]


def _with_phrases(words: list[str]) -> list[str]:
    joined: list[str] = []
    for word in words:
        if joined and (joined[-1], word) in _PHRASES:
            joined[-1] = _PHRASES[joined[-1], word]
        else:
            joined.append(word)
    return joined

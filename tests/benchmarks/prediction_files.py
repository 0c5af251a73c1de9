"""Simulated files of predictions, and the peers' commands that read them."""

import json
import random
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

ROWS = 1_000_000
WORDS = "airplane automobile bird cat deer dog frog horse ship truck".split()  # noqa: SIM905


def _cases(rows: int, classes: list[str]) -> Iterator[tuple[int, str, str]]:
    """A model that is right about four times in five."""
    draw = random.Random(1)
    actual, guesses = draw.choices(classes, k=rows), draw.choices(classes, k=rows)
    for number, (label, guess) in enumerate(zip(actual, guesses, strict=True)):
        yield number, label, label if draw.random() < 0.8 else guess


def _plain(rows: int, classes: list[str] = WORDS) -> Iterator[str]:
    yield "id,y_true,y_pred\n"
    yield from (f"{n},{actual},{predicted}\n" for n, actual, predicted in _cases(rows, classes))


def _quoted(rows: int) -> Iterator[str]:
    yield '"id","text","y_true","y_pred"\n'
    for n, actual, predicted in _cases(rows, WORDS):
        yield f'"{n}","seen, ""twice""","{actual}","{predicted}"\n'


def _wide(rows: int) -> Iterator[str]:
    draw = random.Random(2)
    features = [",".join(f"{draw.random():.2f}" for _ in range(17)) for _ in range(1009)]
    yield f"id,{','.join(f'x{number}' for number in range(17))},y_true,y_pred\n"
    for n, actual, predicted in _cases(rows, WORDS):
        yield f"{n},{features[n % 1009]},{actual},{predicted}\n"


def _json_lines(rows: int) -> Iterator[str]:
    for n, actual, predicted in _cases(rows, WORDS):
        yield f'{{"id":{n},"y_true":"{actual}","y_pred":"{predicted}"}}\n'


def _scores(rows: int) -> Iterator[str]:
    draw = random.Random(3)
    yield "id,y_true,y_score\n"
    for n in range(rows):
        score = draw.random()
        yield f"{n},{int(draw.random() < score)},{score}\n"


def _two_models(rows: int) -> Iterator[str]:
    draw = random.Random(4)
    yield "y_true,pred_a,pred_b\n"
    for _, actual, predicted in _cases(rows, WORDS):
        yield f"{actual},{predicted},{actual if draw.random() < 0.8 else draw.choice(WORDS)}\n"


MAKERS: dict[str, Callable[[int], Iterator[str]]] = {
    "plain.csv": _plain,
    "quoted.csv": _quoted,
    "20-columns.csv": _wide,
    "numeric-labels.csv": lambda rows: _plain(rows, [str(n) for n in range(10)]),
    "1000-classes.csv": lambda rows: _plain(rows, [f"class_{n}" for n in range(1000)]),
    "lines.jsonl": _json_lines,
    "scores.csv": _scores,
}

_PYCM = """
import pandas, pycm
frame = pandas.{load}
matrix = pycm.ConfusionMatrix(frame.y_true.to_numpy(), frame.y_pred.to_numpy())
print(matrix.Overall_ACC)
"""
_SCIKIT_LEARN = """
import pandas
from sklearn import calibration, metrics
frame = pandas.{load}
actual, score = frame.y_true, frame.y_score
for figure in (
    metrics.roc_curve, metrics.precision_recall_curve, metrics.roc_auc_score,
    metrics.average_precision_score, metrics.brier_score_loss, metrics.log_loss,
    calibration.calibration_curve,
):
    figure(actual, score)
print(metrics.confusion_matrix(actual, score >= 0.5).trace() / len(frame))
"""


def make_file(folder: Path, name: str, rows: int = ROWS) -> Path:
    """`name` is one of `MAKERS`, or two-models.csv, for which there is no peer."""
    path = folder / name
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines((MAKERS | {"two-models.csv": _two_models})[name](rows))
    return path


def peer_command(path: Path) -> list[str]:
    """pandas + PyCM, or pandas + scikit-learn for scores. It prints the accuracy."""
    source = json.dumps(str(path))
    has_scores = path.name == "scores.csv"
    wanted = ["y_true", "y_score" if has_scores else "y_pred"]
    is_json = path.suffix == ".jsonl"
    load = (
        f"read_json({source}, lines=True)" if is_json else f"read_csv({source}, usecols={wanted})"
    )
    return [sys.executable, "-c", (_SCIKIT_LEARN if has_scores else _PYCM).format(load=load)]


def our_command(path: Path) -> list[str]:
    return [sys.executable, "-m", "pycore.cli", "report", str(path)]

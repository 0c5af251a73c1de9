"""The words around a table of counts that are not class names."""

import re
from collections.abc import Sequence
from functools import lru_cache

from pycore.data import cells
from pycore.data.cells import likeness, vocabulary, words_of
from pycore.reading.axis_words import axis_of, is_sure

_METRICS = vocabulary(
    "accuracy precision recall sensitivity specificity ppv npv tpr fpr fnr tnr kappa rate "
    "percent percentage pct proportion avg prevalence iou auc mcc omission commission ua pa acc "
    "residual mean"
)
# Margins that may hold whole numbers, and the words that go with them.
_SIZES = vocabulary(
    "area areas ha hectares acres km m pixel pixels px weight weights wi size n support count "
    "samples id oid fid objectid code fläche superficie correct incorrect wrong errors "
    "misclassified err tp fp fn tn"
)
_WITH_SIZES = vocabulary("map mapped total class stratum of in sq no number w i sample expected")
_NOTES = vocabulary(
    "n support count cases samples year date threshold cutoff seed version fold epoch"
)
_CAPTIONS = vocabulary(
    "confusion matrix table results fold epoch set report crosstabulation model "
    "classifier regression bayes network data dataset validation training elements for the "
    "with using figure fig shape experiment"
)
_WITH_AXES = vocabulary(
    "class classes value values category categories group membership standard result results "
    "status state as y the index diagnosis"
)
_AXIS_NAMES = vocabulary(
    "actual actuals truth ytrue ytest groundtruth truelabel trueclass actuallabel actualclass "
    "predicted prediction predictions pred ypred predictedlabel predictedclass"
)
_NEGATIVE = vocabulary("no not non neg negative absent without false healthy normal well n")
_POSITIVE = vocabulary("yes pos positive present true y p")
_NO_ANSWER = cells.NO_ANSWER | vocabulary("reject rejected uncertain unsure borderline")

_REST = vocabulary("other others none error background")

# "C = 3×3", "Counts:", "SVM (rbf)" or "Run A".
_LIKE_A_CAPTION = (
    r" = |\d ?[×x] ?\d|[:=]$|^\S+ \(\S+$|^\w{3,} [A-Z]$|^(?i:random forest|decision tree)"
)
_LONGEST_TITLE = 6
_CACHED = 2**15
_AFFIX = (
    r"(?:y_)?(?P<word>[^\W\d_]+?)"
    r"(?:[ _](?:as|label|condition|outcome|result|standard|class(?= ?[:=])))?"
)
_PREFIXED = (
    rf"{_AFFIX}(?:\s*[:=_.]\s*|\s+-\s+(?=\w)|\s+|-(?=[^\W\d])|(?=[-+−\d(])"
    r"|(?-i:(?<=[a-z])(?=[A-Z][a-z])))(?P<name>.+)"
)
_SUFFIXED = r"(?P<name>.+?)(?: ?\(|[ _.])(?P<word>[^\W\d_]+)\)?"


is_total = lru_cache(_CACHED)(cells.is_total)


@lru_cache(_CACHED)
def is_metric(name: str) -> bool:
    return (
        "%" in name
        or name.lower().startswith(("f1", "f-m"))
        or not _METRICS.isdisjoint(words_of(name))
    )


def is_size(name: str) -> bool:
    """Whether a name such as "Area (ha)" says how large a class is. "Urban area" does not."""
    words = set(words_of(name.replace("²", "")))
    return bool(words & _SIZES) and words <= _SIZES | _WITH_SIZES and len(name) > 1


def is_margin(name: str) -> bool:
    return is_total(name) or is_metric(name)


def is_note(name: str) -> bool:
    return name.endswith((":", "=")) or not _NOTES.isdisjoint(words_of(name))


def is_caption(text: str) -> bool:
    return bool(re.search(_LIKE_A_CAPTION, text)) or not _CAPTIONS.isdisjoint(words_of(text))


def is_title(cells: list[str]) -> bool:
    """Whether cells make a caption or the titles of axes, and only happen to stand over counts."""
    has_axis = any(map(is_sure, set(map(str.lower, cells)) - {"true", "real"}))
    return (has_axis or is_caption(" ".join(cells[:3]))) and not any(map(is_margin, cells[1:]))


@lru_cache(_CACHED)
def is_no_answer(name: str) -> bool:
    """Whether a name is one that a classifier gives to cases that it cannot place."""
    words = words_of(split_axis(name)[1])
    return "".join(words) in _NO_ANSWER or not (_NO_ANSWER - {"missing"}).isdisjoint(words)


def is_rest(name: str) -> bool:
    """Whether a name is one for the cases that are of no other class."""
    return not _REST.isdisjoint(words_of(name))


@lru_cache(_CACHED)
def title_axis(title: str) -> str | None:
    """The axis that a title names. "Map 1", or a caption that holds "test", names none."""
    words = words_of(title)
    is_name = re.fullmatch(r"(?i)map ?\d", title)
    if is_name or len(words) > _LONGEST_TITLE or words[1:2] == ["of"] or "confusion" in words:
        return None
    only_axis_words = all(word in _WITH_AXES or axis_of(word) for word in words)
    return axis_of(title) if only_axis_words or is_sure_title(title) else None


def is_axis_name(name: str) -> bool:
    """Whether a name such as y_true titles an axis, and cannot be a class as "real" can."""
    return "".join(words_of(name)) in _AXIS_NAMES and not any(map(str.isdigit, name))


def is_sure_title(title: str) -> bool:
    return any(map(is_sure, words_of(title)))


@lru_cache(_CACHED)
def split_axis(label: str) -> tuple[str, str]:
    """The axis word and the class in "Predicted cat" or "cat (actual)"; else no word."""
    if len(label) < 250:
        for pattern in (_PREFIXED, _SUFFIXED):
            match = re.fullmatch(pattern, label, re.IGNORECASE)
            if match and axis_of(match["word"]):
                name = match["name"]
                return match["word"], name[1:-1] if name[0] + name[-1] == "()" else name
    return "", label


@lru_cache(_CACHED)
def loose(name: str) -> str:
    """What stays the same in 1 and 1.0, "High risk" and high.risk, or R's X1, [1,] and [,1]."""
    if number := re.fullmatch(r"(?:[Xx]|\[,?)(\d++)(?:,?\])?", name):
        return number[1]
    return likeness(re.sub(r"(?<=[^\W\d])\s*+[\s._-]++(?=\w)", " ", name))


def key_of(label: str) -> str:
    """The same for any two labels that may name the same class."""
    return loose(split_axis(label)[1])


def polarity(name: str) -> int:
    """1 for a name such as "Disease present", -1 for "No disease", 0 if it says neither."""
    words, key = set(words_of(name)), key_of(name)
    if words & _NEGATIVE or key in ("0", "-1") or re.search(r"^~|-(?:ve)?\)?$", key):
        return -1
    return int(bool(words & _POSITIVE or key == "1" or re.search(r"\+(?:ve)?\)?$", key)))


def are_positions(names: Sequence[str]) -> bool:
    """Whether names only number their rows or columns, as a program does when it has none."""
    pattern = r"(?:\[,?|[vx]|var|col(?:umn)?[_ ]?|row[_ ]?)?(\d{1,4}),?\]?"
    matches = (re.fullmatch(pattern, name, re.IGNORECASE) for name in names)
    numbers = [int(match[1]) if match else -1 for match in matches]
    return any(numbers == list(range(first, first + len(names))) for first in (0, 1))

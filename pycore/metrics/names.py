"""Finding a metric by any of its names."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

from pycore.metrics.metric import Metric

_SIGNS = r"\b(lr) ?([-−+])"


def search(query: str, metrics: Iterable[Metric] | Mapping[str, Metric]) -> list[Metric]:
    """The metrics with a name like the query, the closest first; all of them if it is blank."""
    listed = list(metrics.values() if isinstance(metrics, Mapping) else metrics)
    if not (wanted := _words(query)):
        return listed
    ranks = {
        metric: min(_rank(wanted, _words(name)) for name in _names(metric)) for metric in listed
    }
    return sorted((metric for metric in listed if ranks[metric] < 3), key=ranks.__getitem__)


def _names(metric: Metric) -> tuple[str, ...]:
    return metric.name, metric.short, metric.id, *metric.also, *metric.keywords


def _rank(wanted: tuple[str, ...], name: tuple[str, ...]) -> int:
    """0 for the very name, 1 for a run of its words, 2 for its words in any order, 3 for none."""
    joined = "".join(wanted)
    if joined == "".join(name):
        return 0
    if any("".join(name[start:]).startswith(joined) for start in range(len(name))):
        return 1
    return 2 if all(any(word.startswith(part) for word in name) for part in wanted) else 3


@lru_cache(maxsize=2048)
def _words(text: str) -> tuple[str, ...]:
    """Without case, accents or punctuation, except the sign that tells LR+ from LR−."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("ø", "o"))
    plain = re.sub(r"[\u0300-\u036f'’ʼ`.]", "", letters)
    signed = re.sub(_SIGNS, lambda sign: "lr plus" if sign[2] == "+" else "lr minus", plain)
    return tuple(re.findall(r"[^\W_]+", signed))

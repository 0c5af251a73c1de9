"""A number that the page asks about when it is typed has one meaning in a link."""

from collections.abc import Callable, Sequence

from pycore import links
from pycore.errors import InputError
from pycore.exact import Exact, exact_text, is_ambiguous, parse_number
from web.app.form import parse_margin, parse_rate

# Marks the link of a page that was still asking, so that a reload asks again.
_ASKING = "asking"
_COUNTS = ("counts", "areas", "sizes")
_WEIGHTS = ("tp", "fp", "fn", "tn")
_RATES = {"sensitivity": parse_rate, "specificity": parse_rate, "margin": parse_margin}


def marked(values: links.Values) -> dict[str, Sequence[str]]:
    """What to write in a link."""
    is_asking = any(list(values[name]) != texts for name, texts in _plain(values).items())
    return {**values, _ASKING: ["yes"]} if is_asking else dict(values)


def settled(values: links.Values) -> dict[str, Sequence[str]]:
    """What a link means: 1.000 is one, and a rate of 0.9 is 0.9%."""
    if _ASKING in values:
        return {name: texts for name, texts in values.items() if name != _ASKING}
    return {**values, **_plain(values)}


def _plain(values: links.Values) -> dict[str, list[str]]:
    counts = (*_COUNTS, *_WEIGHTS) if any(values.get("weighted", ())) else _COUNTS
    plain = {name: list(map(_without_zeros, values[name])) for name in counts if name in values}
    for name in values.keys() & _RATES:
        plain[name] = [_with_sign(text, _RATES[name]) for text in values[name]]
    return plain


def _without_zeros(text: str) -> str:
    return exact_text(parse_number(text)) if "." in text and is_ambiguous(text) else text


def _with_sign(text: str, parse: Callable[[str], Exact]) -> str:
    signed = f"{text.strip()}%"
    return signed if not _accepts(parse, text) and _accepts(parse, signed) else text


def _accepts(parse: Callable[[str], Exact], text: str) -> bool:
    try:
        parse(text)
    except InputError:
        return False
    return True

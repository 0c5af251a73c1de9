"""The settings that all calculators share."""

from typing import NamedTuple

from pycore.display import MOST_DECIMALS, SCALES, Display
from pycore.errors import InputError
from pycore.exact import Exact, parse_decimal
from pycore.settings import INTERVAL_METHODS, Settings
from web.app.form import Form, parse_inner_percent

DEFAULTS = {
    "decimals": "auto",
    "scale": "usual",
    "interval": "wilson",
    "confidence": "95",
    "beta": "1.5",
    "fp_cost": "1",
    "fn_cost": "1",
}
MENUS = {
    "decimals": {"auto": "Automatic"} | {str(n): str(n) for n in range(MOST_DECIMALS + 1)},
    "scale": dict(zip(SCALES, ("Usual", "Percent", "Proportion"), strict=True)),
    "interval": INTERVAL_METHODS,
}


class Options(NamedTuple):
    settings: Settings = Settings()
    display: Display = Display()


def read_options(form: Form) -> Options:
    fields = form.fields
    settings = Settings(
        interval=fields["interval"],
        confidence=float(form.number("confidence", _parse_level)),
        beta=form.number("beta", _parse_beta),
        false_positive_cost=form.number("fp_cost", _parse_cost),
        false_negative_cost=form.number("fn_cost", _parse_cost),
    )
    decimals = None if fields["decimals"] == "auto" else int(fields["decimals"])
    return Options(settings, Display(decimals, fields["scale"]))


def is_usable(name: str, text: str) -> bool:
    if name in MENUS:
        return text in MENUS[name]
    form = Form(DEFAULTS | {name: text})
    read_options(form)
    return not form.problems


def _parse_level(text: str) -> Exact:
    level = parse_inner_percent(text)
    if level * 100 < 1 or float(level) == 1:
        raise InputError("Enter the confidence level in percent, such as 95.")
    return level


def _parse_beta(text: str) -> Exact:
    if (beta := parse_decimal(text)) <= 0:
        raise InputError("Enter a beta above 0.")
    return beta


def _parse_cost(text: str) -> Exact:
    if (cost := parse_decimal(text)) < 0:
        raise InputError("A cost cannot be negative. Enter 0 or more.")
    return cost

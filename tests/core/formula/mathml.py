"""Works out shown steps as a reader would, knowing nothing of the code that wrote them."""

import math
import re
from decimal import Decimal, localcontext
from fractions import Fraction
from xml.etree import ElementTree

from pycore.inference.distributions import binomial_tail, chi_squared_tail

CORE_ELEMENTS = {
    *("math", "mrow", "mi", "mn", "mo", "mtext"),
    *("mfrac", "msqrt", "msub", "msup", "munder"),
}
_SIGNS = {"−": "-", "·": "*", "⌈": "ceil(", "⌉": ")"}
_NAMES = {
    "D": Decimal,
    "π": Decimal(math.pi),
    "ceil": math.ceil,
    "abs": abs,
    "min": min,
    "max": max,
    "log": lambda base: lambda number: number.ln() / base.ln(),
    "binomial_tail": lambda *numbers: Decimal(binomial_tail(*map(Fraction, numbers))),
    "χ2_tail": lambda *numbers: Decimal(chi_squared_tail(*map(Fraction, numbers))),
}


def _joined(mathml):
    return ElementTree.fromstring(mathml.replace('</math><math displaystyle="true">', ""))


def sides(mathml):
    """Each side of the equation, as Python source."""
    root = _joined(mathml)
    assert root.tag == "math"
    assert {element.tag for element in root.iter()} <= CORE_ELEMENTS
    return _source(root).split("=")


def plain(mathml):
    """The text alone, with a slash for each fraction's bar."""
    root = _joined(mathml)
    for fraction in root.iter("mfrac"):
        fraction[0].tail = "/"
    return "".join(root.itertext())


def worked_out(side):
    """The value of a side that holds only numbers, or None if it has symbols or is elided."""
    if "?" in side:
        return None
    with localcontext(prec=150):
        return eval(side, {"__builtins__": {}}, _NAMES)


def _source(element):
    parts = [_source(child) for child in element]
    match element.tag:
        case "mn":
            return _number(element.text)
        case "mi" | "mtext":
            name = element.text.replace(" ", "_").replace("²", "2")
            return name if name in _NAMES and name != "D" else "?"
        case "mo":
            return _SIGNS.get(element.text, element.text.replace("∑", "?"))
    return _layout(element.tag, parts)


def _layout(tag, parts):
    match tag:
        case "mfrac":
            return "(({})/({}))".format(*parts)
        case "msqrt":
            return f"({parts[0]}).sqrt()"
        case "msup":
            return "{}**{}".format(*parts)
        case "msub":
            return f"log({parts[1]})" if parts[0] == "log" else "?"
    return f"abs({parts[1]})" if parts[0] == "|" else "".join(parts)


def _number(text):
    digits = re.sub("[,%<>]", "", text).replace("−", "-")
    return f"D('{Decimal(digits).scaleb(-2) if text.endswith('%') else digits}')"

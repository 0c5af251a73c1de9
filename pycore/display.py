"""The one place where numbers are rounded: half away from zero, and only for display."""

from fractions import Fraction
from typing import NamedTuple

from pycore.exact import Number
from pycore.value import Quantity, Scale, Value

NOT_DEFINED = "Not defined"
SCALES = ("usual", "percent", "proportion")
MOST_DECIMALS = 10

# A value that would round to 0 or to 1 gets more decimals, up to this many.
_MOST_RESCUE_DECIMALS = 6
_SMALLEST_P_VALUE = "1e-300"


class Display(NamedTuple):
    # None is automatic: 2 for percentages, 4 otherwise.
    decimals: int | None = None
    scale: str = "usual"

    def value(self, value: Value) -> str:
        return NOT_DEFINED if value.number is None else self.number(value.number, value.quantity)

    def interval(self, value: Value) -> str:
        """The interval as "71.12% to 86.66%", or nothing if there is none to show."""
        if not (interval := value.interval):
            return ""
        low, high = (self.number(end, value.quantity) for end in interval[:2])
        return f"{low} to {high}"

    def number(self, number: Number, quantity: Quantity) -> str:
        return self.scaled(number, quantity.scale, bounded=quantity.range[1] == 1)

    def scaled(self, number: Number, scale: Scale, *, bounded: bool = True) -> str:
        """`bounded` says that 1 is a perfect score, which nothing less may be rounded to."""
        if scale is Scale.COUNT:
            return self.count(number)
        if self.in_percent(scale):
            return _rounded(number, self._places(2), factor=100, bounded=bounded) + "%"
        if scale is Scale.P_VALUE:
            return _p_value(number, self._places(4))
        return _rounded(number, self._places(4), bounded=bounded)

    def count(self, number: Number) -> str:  # type: ignore[override]
        if number == int(number):
            return f"{int(number):,}".replace("-", "−")
        text = _rounded(number, self._places(4))
        is_padded = self.decimals is None and "e" not in text
        return text.rstrip("0").rstrip(".") if is_padded else text

    def rate(self, number: Number) -> str:
        return self.scaled(number, Scale.RATE)

    def in_percent(self, scale: Scale) -> bool:
        if scale is Scale.RATE:
            return self.scale != "proportion"
        return scale is Scale.SCORE and self.scale == "percent"

    def _places(self, automatic: int) -> int:
        return automatic if self.decimals is None else self.decimals


def _rounded(number: Number, places: int, *, factor: int = 1, bounded: bool = False) -> str:
    top, bottom = number.as_integer_ratio()
    sign, top = "−" if top < 0 else "", abs(top) * factor
    for tried in range(places, max(places, _MOST_RESCUE_DECIMALS) + 1):
        units = _units(top, bottom, tried, exact=not isinstance(number, float))
        falsely_zero = top and not units
        falsely_perfect = bounded and units == factor * 10**tried and top != factor * bottom
        if not (falsely_zero or falsely_perfect):
            return sign + _digits(units, tried)
    if falsely_zero:
        return f"{sign}{top / bottom:.1e}"
    places = max(places, 1)
    return f"{'<' if sign else '>'}{sign}{_digits(factor * 10**places - 1, places)}"


def _units(top: int, bottom: int, places: int, *, exact: bool) -> int:
    """The ratio in units of the last decimal shown."""
    top *= 10**places
    if not exact:
        # A float that stands for a tie, such as 0.145, may lie a last bit below it.
        top += top >> 52
    units: int = (2 * top + bottom) // (2 * bottom)
    return units


def _digits(units: int, places: int) -> str:
    whole, decimals = divmod(units, 10**places)
    return f"{whole:,}.{decimals:0{places}}" if places else f"{whole:,}"


def _p_value(number: Number, places: int) -> str:
    if number == 0:
        return f"<{_SMALLEST_P_VALUE}"
    if number < Fraction(1, 10 ** max(places, 4)):
        return f"{float(number):.1e}"
    return _rounded(number, places, bounded=True)

"""All the calculators, the settings that they share, and which one is open."""

from collections.abc import Sequence

from pycore import links
from pycore.errors import InputError
from web.app import options
from web.app.calculators.base import Calculator
from web.app.calculators.binary import Binary
from web.app.calculators.matrix_link import TOO_LARGE
from web.app.calculators.multiclass import Multiclass
from web.app.calculators.predictions import Predictions
from web.app.calculators.reporting import Measurement, Planning
from web.app.jobs import Job, Upload

_OMITTED = (
    "This matrix was too large for a link. Open the file that it came from, or its JSON export."
)


class Workspace:
    def __init__(self) -> None:
        self.options = dict(options.DEFAULTS)
        self.binary = Binary(self)
        self.multiclass = Multiclass(self)
        self.predictions = Predictions(self)
        every = (self.binary, self.multiclass, self.predictions, Planning(self), Measurement(self))
        self.calculators: dict[str, Calculator] = {one.id: one for one in every}
        self.active: Calculator = self.binary
        # A message about the last action, until the page has shown it.
        self.notice = ""

    def notify(self, message: str) -> None:
        self.notice = message

    def open(self, calculator: str) -> Calculator:
        self.active = self.calculators[calculator]
        return self.active

    def open_binary(self) -> Binary:
        self.active = self.binary
        return self.binary

    def open_multiclass(self) -> Multiclass:
        self.active = self.multiclass
        return self.multiclass

    def open_upload(self, upload: Upload) -> Job:
        """Predictions reads anything, so it takes the files that no other calculator can."""
        self.active = self.predictions
        return self.predictions.load(upload)

    def fragment(self, calculator: Calculator) -> str:
        """The calculator's link. Settings left at their defaults are not spelled out."""
        changed: dict[str, Sequence[str]] = {
            name: [text] for name, text in self.options.items() if text != options.DEFAULTS[name]
        }
        values = calculator.link_values()
        fragment = links.encode(links.Link(calculator.id, values | changed))
        if len(fragment) <= links.LONGEST and TOO_LARGE not in values:
            return fragment
        return links.encode(links.Link(calculator.id, {TOO_LARGE: ["yes"]}))

    def follow(self, fragment: str) -> None:
        """Take a link's inputs and settings, or raise InputError and take none of them."""
        link = links.decode(fragment)
        if link.calculator not in self.calculators:
            raise links.damaged("it names no calculator")
        if TOO_LARGE in link.values:
            raise InputError(_OMITTED)
        values = dict(link.values)
        settings = {
            name: ",".join(values.pop(name, [default]))
            for name, default in options.DEFAULTS.items()
        }
        if any(settings[name] not in menu for name, menu in options.MENUS.items()):
            raise links.damaged("it holds a setting that does not exist")
        self.calculators[link.calculator].restore(values)
        self.options = settings

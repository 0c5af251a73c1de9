"""Calculators whose whole Report is small enough to be on screen."""

from pycore.analyses.measurement import MOST_EXPONENT
from pycore.errors import InputError
from pycore.exact import Exact, parse_decimal, parse_whole
from pycore.report.contents.measurement import measurement_report
from pycore.report.contents.planning import planning_report
from pycore.results import Options
from web.app.calculators import examples
from web.app.calculators.base import Calculator, Desk
from web.app.form import Form, parse_margin, parse_percent, parse_rate
from web.app.parts.outcome import ReportOutcome


class Planning(Calculator):
    id = "planning"
    tab = "Planning"
    examples = examples.PLANNING

    outcome: ReportOutcome

    def __init__(self, workspace: Desk) -> None:
        super().__init__(workspace)
        self.outcome = ReportOutcome()

    def compute(self, form: Form, options: Options) -> None:
        sensitivity = form.number("sensitivity", parse_rate)
        specificity = form.number("specificity", parse_rate)
        prevalence = form.number("prevalence", parse_percent)
        planned = form.optional("planned", _parse_planned)
        margin = form.optional("margin", parse_margin)
        form.check()
        report = planning_report(
            sensitivity=sensitivity,
            specificity=specificity,
            prevalence=prevalence,
            planned=planned,
            margin=margin,
            settings=options.settings,
            display=options.display,
        )
        self.outcome.show(report)


def _parse_planned(text: str) -> Exact:
    if not (planned := parse_whole(text)):
        raise InputError("Enter the number of cases that you plan to test, 1 or more.")
    return planned


def _parse_measured(text: str) -> Exact:
    return parse_decimal(text, exponent=MOST_EXPONENT)


class Measurement(Calculator):
    id = "measurement"
    tab = "Measurement"
    examples = examples.MEASUREMENT

    outcome: ReportOutcome

    def __init__(self, workspace: Desk) -> None:
        super().__init__(workspace)
        self.outcome = ReportOutcome()

    def compute(self, form: Form, options: Options) -> None:
        observed = form.number("observed", _parse_measured)
        reference = form.number("reference", _parse_measured)
        form.check()
        report = measurement_report(observed=observed, reference=reference, display=options.display)
        self.outcome.show(report)

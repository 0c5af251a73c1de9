"""The command's options and help."""

import re
from argparse import Action, ArgumentParser, Namespace
from collections.abc import Sequence
from typing import Any, NoReturn

from pycore.cli import arguments
from pycore.display import SCALES
from pycore.errors import InputError
from pycore.reading.model import ChoiceNeededError
from pycore.report.writers import FORMATS
from pycore.settings import INTERVAL_METHODS, Settings

_DISTRIBUTION = "confusion-matrix-calculator"
_DEFAULTS = Settings()
# The option that settles each of the reader's choices, with what it takes.
_SETTLED_BY = {
    "kind": "--kind matrix|cases",
    "rows": "--rows actual|predicted",
    "actual": "--actual COL",
    "predicted": "--predicted COL",
    "weight": "--weight COL",
    "score": "--score COL",
    "positive": "--positive LABEL",
    "threshold": "--threshold T",
    "order": "--order A,B,C",
    "predicted_b": "--b COL",
    "score_b": "--score-b COL",
}
_IN_COMPARE = {"predicted": "--a COL", "score": "--score-a COL"}


class _Parser(ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        super().__init__(allow_abbrev=False, **settings)

    def error(self, message: str) -> NoReturn:
        cause = message.removeprefix("argument ").removesuffix(".")
        raise InputError(f"{cause}. See {self.prog} --help.")


class _ShowVersion(Action):
    """Looks the version up only when it is asked for, since that is slow."""

    def __call__(self, parser: ArgumentParser, *ignored: object, **also_ignored: object) -> None:
        from importlib.metadata import distributions

        installed = (found.version for found in distributions(name=_DISTRIBUTION))
        print(f"cmcalc {next(installed, '(not installed; run from its source)')}")
        parser.exit()


def parse(words: Sequence[str]) -> Namespace:
    parser = _Parser(
        prog="cmcalc",
        description="Judge a classifier or diagnostic test. With no command, cmcalc serves the "
        "calculators on this computer and opens them in a browser.",
    )
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help="show the version")
    parser.add_argument("--port", type=arguments.port, metavar="N", help="the port to serve on")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    commands = parser.add_subparsers(dest="command", title="commands", prog="cmcalc")
    for name, summary, add_options in (
        ("report", "report on a confusion matrix or a file of predictions", _add_report_options),
        ("compare", "compare two models' predictions for the same cases", _add_compare_options),
    ):
        command = commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        command.add_argument("file", metavar="FILE", help="the file to read; - for standard input")
        add_options(command)
        _add_shared_options(command)
    return parser.parse_args(_with_values_joined(words))


def _with_values_joined(words: Sequence[str]) -> list[str]:
    """Otherwise the value in `--order -1,0,1` would be taken for an option."""
    joined: list[str] = []
    for word in words:
        if joined and re.fullmatch(r"--[a-z-]+ -(?![oh-]).+", f"{joined[-1]} {word}"):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def _add_report_options(command: ArgumentParser) -> None:
    add = command.add_argument_group("what the file holds").add_argument
    add("--kind", choices=("matrix", "cases"), help="for a file that could be either")
    add("--rows", choices=("actual", "predicted"), help="what the rows of a matrix are")
    add("--predicted", metavar="COL", help="the column of predicted classes")
    add("--score", metavar="COL", help="the column of scores for the positive class")
    _add_case_options(add)
    add = command.add_argument_group("what to show").add_argument
    add("--areas", type=arguments.amounts, metavar="X,Y,Z", help="mapped areas, in class order")
    add("--prevalence", type=arguments.proportion, metavar="P", help="for PPV and NPV elsewhere")
    add("--shading", default="count", metavar="BY", help="the heatmap: count, row, column or total")
    add("--brief", action="store_true", help="leave out the tables of all metrics")


def _add_compare_options(command: ArgumentParser) -> None:
    add = command.add_argument_group("what the file holds").add_argument
    add("--a", dest="predicted", metavar="COL", help="the first model's predicted classes")
    add("--b", dest="predicted_b", metavar="COL", help="the second model's predicted classes")
    add("--score-a", dest="score", metavar="COL", help="the first model's scores")
    add("--score-b", dest="score_b", metavar="COL", help="the second model's scores")
    _add_case_options(add)


def _add_case_options(add: Any) -> None:
    add("--actual", metavar="COL", help="the column of actual classes")
    add("--weight", metavar="COL", help='the column of weights or frequencies; "" for none')
    add("--positive", metavar="LABEL", help="the positive one of two classes")
    add("--threshold", type=arguments.threshold, metavar="T", help="positive from this score up")
    add("--order", type=arguments.names, metavar="A,B,C", help="the classes, in their order")


def _add_shared_options(command: ArgumentParser) -> None:
    add = command.add_argument_group("methods").add_argument
    add("--interval", choices=INTERVAL_METHODS, default=_DEFAULTS.interval, help="for proportions")
    add(
        "--confidence",
        type=arguments.proportion,
        default=_DEFAULTS.confidence,
        metavar="LEVEL",
        help="of every interval (default: %(default)s)",
    )
    add("--beta", type=arguments.number, default=_DEFAULTS.beta, metavar="B", help="of F-beta")
    add(
        "--costs",
        type=arguments.costs,
        default=(_DEFAULTS.false_positive_cost, _DEFAULTS.false_negative_cost),
        metavar="FP,FN",
        help="of a false positive and of a false negative",
    )
    add = command.add_argument_group("output").add_argument
    add("--decimals", type=arguments.decimals, metavar="N", help="0 to 10 (default: automatic)")
    add("--scale", choices=SCALES, default=SCALES[0], help="which values are shown in percent")
    add("--format", choices=FORMATS, help="default: by the extension of PATH, or else text")
    add("-o", "--output", metavar="PATH", help="the file to write (default: standard output)")


def settling_advice(error: InputError, command: str | None) -> str:
    """How to make a choice that the reader left open; nothing for any other refusal."""
    if not isinstance(error, ChoiceNeededError):
        return ""
    if error.field == "positive" and not error.options:
        return "Leave out --positive."
    option = (_SETTLED_BY | _IN_COMPARE if command == "compare" else _SETTLED_BY)[error.field]
    return f"Use {option}."

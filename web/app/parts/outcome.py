"""A calculator's last good result."""

from collections.abc import Sequence
from typing import Protocol

from pycore import limits
from pycore.data.cases import Cases
from pycore.evaluation import Evaluation
from pycore.matrix import ConfusionMatrix
from pycore.report.contents import matrix_report, wording
from pycore.report.model import Report, Section
from pycore.results import Options
from pycore.study import Study
from pycore.value import Value

_INDEPENDENT = "assumes independent cases"


class Outcome(Protocol):
    """False while there is no result."""

    @property
    def is_heavy(self) -> bool:
        """Whether a change may take long enough that the page should first say it is busy."""

    def __bool__(self) -> bool: ...
    def report(self) -> Report: ...
    def summary(self) -> str: ...


class ReportOutcome:
    """A Report that is small enough to be on screen whole."""

    is_heavy = False
    assumption = _INDEPENDENT
    amount_heading = "Cases"
    _report: Report | None = None

    def __bool__(self) -> bool:
        return self._report is not None

    def show(self, report: Report) -> None:
        self._report = report

    def report(self) -> Report:
        assert self._report
        return self._report

    def summary(self) -> str:
        return self.report().summary


class StudyOutcome:
    """A Study, of which only the values that are on screen are asked for."""

    _study: Study | None = None
    _data: Cases | ConfusionMatrix | None = None

    def __bool__(self) -> bool:
        return self._study is not None

    def judge(self, data: Cases | ConfusionMatrix, options: Options) -> None:
        """Keep the study, and all that it has worked out, unless something changed."""
        is_same = self and self._data is data
        self._study = self.study.with_options(options) if is_same else Study.of(data, options)
        self._data = data

    def show(self, study: Study | None) -> None:
        self._study, self._data = study, None

    @property
    def study(self) -> Study:
        assert self._study is not None
        return self._study

    @property
    def matrix(self) -> ConfusionMatrix:
        return self.study.matrix

    @property
    def evaluation(self) -> Evaluation:
        return self.study.evaluation

    @property
    def is_heavy(self) -> bool:
        return bool(self) and len(self.study.data.labels) > 5 * limits.EDITABLE_CLASSES

    @property
    def assumption(self) -> str:
        """What the intervals take the sample to be."""
        if not self.study.has_cases or (design := self.study.cases.design).is_simple:
            return _INDEPENDENT
        parts = {"clusters": design.clusters, "strata": design.strata, "weights": design.weights}
        return f"allows for the {' and '.join(name for name in parts if parts[name])}"

    @property
    def amount_heading(self) -> str:
        return wording.amount_heading(self.study.data) if self else "Cases"

    def headline(self) -> Sequence[Value]:
        return matrix_report.key_results(self.study) if self else []

    def summary(self) -> str:
        return self.study.display.term(matrix_report.summary(self.study, self.study.display))

    def notes(self) -> list[str]:
        return list(map(self.study.display.term, self.study.notes()))

    def methods(self) -> str:
        return self.study.display.term(self.study.methods())

    def main_section(self) -> Section:
        section = matrix_report.main_section(self.evaluation)
        return section._replace(title=section.title + ", by count of samples" * self.is_by_area)

    @property
    def is_told_by_counts(self) -> bool:
        """Whether the counts alone, in a link or in Binary, would give the same results."""
        return True

    @property
    def is_by_area(self) -> bool:
        return self._study is not None and self._study.options.areas is not None

    def report(self) -> Report:
        return self.study.report()

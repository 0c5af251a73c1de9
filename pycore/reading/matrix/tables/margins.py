"""Take percentages, metrics and notes off the edges of a table."""

from pycore.reading.matrix.outcome import Account
from pycore.reading.matrix.tables.cells import ZERO_MARKS, Notation, has_percent, is_number
from pycore.reading.matrix.tables.figures import Margin
from pycore.reading.matrix.tables.model import ABSENT, SAMPLE, Line, Table, is_named
from pycore.reading.matrix.tables.words import is_metric, is_note, is_size, is_total, key_of
from pycore.wording import listed

# They stand on both sides, as a class does.
_MLR_MARGINS = ("-err.-", "-n-", "-SUM-")


def without_margins(
    table: Table, notation: Notation, account: Account
) -> tuple[Table, list[Margin]]:
    margins: list[Margin] = []
    for _ in range(2):
        named = [line for line in table.columns if line.name]
        counted = [line for line in named if not (is_metric(line.name) or is_size(line.name))]
        core = table._replace(columns=counted or table.columns)
        found = _margins(core, {key_of(line.name) for line in named}, notation)
        extras = [
            row
            for row in table.rows
            if account.chose("ignore", row.name)
            or (row in found and not account.chose("keep", row.name))
        ]
        margins += [Margin(row.name, core.reader()(row)[:SAMPLE]) for row in extras]
        table = table.without(extras).flip()
    if names := list(dict.fromkeys(margin.name for margin in margins if margin.name)):
        account.tell(
            f"{listed(names)} left out",
            f"Left out of the table, as not being counts of a class: {listed(names)}.",
        )
    return table, margins


def _margins(table: Table, across: set[str], notation: Notation) -> set[Line]:
    """The rows that hold something other than a class's counts. `across` names the columns."""
    read, named = table._replace(columns=table.columns[:SAMPLE]).reader(), is_named(table.rows)
    classes = [row for row in table.rows if key_of(row.name) in across] or table.rows[:2]
    whole = all(notation.are_counts(read(r)) for r in classes[:SAMPLE] if not is_metric(r.name))

    def is_margin(row: Line) -> bool:
        name = row.name
        if key_of(name) in across and not is_metric(name):
            return name in _MLR_MARGINS
        cells = read(row)
        holds_rates = whole and not notation.are_counts(cells)
        if key_of(name) in across:
            # ArcGIS gives kappa a row and a column of zeros, and puts it where they cross.
            return holds_rates or (name.lower() == "kappa" and not any(notation.values.of(cells)))
        # Without names on both sides, a row can only go if there is one too many.
        if is_total(name) or not ((named and across) or len(table.rows) > len(table.columns)):
            return False
        is_wordy = not any(map(is_number, cells)) and not (name and ZERO_MARKS.issuperset(cells))
        if not named:
            is_outer = row in (table.rows[0], table.rows[-1])
            return (is_outer and is_wordy) or (holds_rates and has_percent(cells))
        # A name and one number under the table, such as "n = 100".
        is_short = is_note(name) or (ABSENT in cells and not table.flipped and not is_number(name))
        is_footnote = is_short and row.position > classes[-1].position
        return (
            is_metric(name)
            or (is_size(name) and len(table.rows) > 2)
            or holds_rates
            or is_wordy
            or (is_footnote and sum(map(is_number, cells)) == 1)
        )

    return set(filter(is_margin, table.rows))

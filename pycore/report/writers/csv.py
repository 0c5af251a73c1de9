"""CSV at full precision, which Excel opens as it is."""

import csv
from functools import cache
from io import BytesIO, TextIOWrapper

from pycore.exact import Number, exact_text
from pycore.export_layout import csv_text
from pycore.report.model import Amount, Report
from pycore.report.writers.sheets import Entry, sheets, with_progress
from pycore.work import Work


def writing(report: Report) -> Work[bytes]:
    content = BytesIO()
    # Without the byte order mark, Excel reads the file in the computer's legacy encoding.
    file = TextIOWrapper(content, "utf-8-sig", newline="")
    writer = csv.writer(file)
    guarded = cache(csv_text)

    def field(entry: Entry) -> str:
        if isinstance(entry, str):
            return guarded(entry)
        return _digits(entry.number if isinstance(entry, Amount) else entry)

    all_sheets = sheets(report)
    for position in range(len(all_sheets)):
        for line, share in with_progress(all_sheets, position):
            writer.writerow([e if type(e) is int else field(e) for e in line.entries])
            yield share
        writer.writerow([])
    file.flush()
    return content.getvalue()


def _digits(number: Number) -> str:
    return repr(number) if isinstance(number, float) else exact_text(number)

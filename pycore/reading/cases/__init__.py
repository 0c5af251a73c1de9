"""Reads one row per case: delimited text, JSON, pasted lists and the cells of a sheet.

The first rows give a `Table`; a `Plan` settles which of its columns to use; a `Tally` counts
the rows as they stream by; `conclude` applies the rules for classes and makes the matrix.
"""

from pycore.reading.cases.detect import looks_like_cases, rows_look_like_cases
from pycore.reading.cases.rows import read_rows
from pycore.reading.cases.stream import case_stream

__all__ = ["case_stream", "looks_like_cases", "read_rows", "rows_look_like_cases"]

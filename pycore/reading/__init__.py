"""Read a matrix, or one row per case, from whatever a tool wrote.

`formats` takes text apart into cells, `tables` finds the matrix among them, and `cases` counts
per-case data. Each is imported when an input needs it.
"""

from pycore.reading.files import read, read_file
from pycore.reading.model import ChoiceNeededError, Choices, Reading
from pycore.reading.reader import Reader, read_text

__all__ = ["ChoiceNeededError", "Choices", "Reader", "Reading", "read", "read_file", "read_text"]

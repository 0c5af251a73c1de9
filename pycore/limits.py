"""The stated limits. Input past one is refused quickly, with a message that names it."""

CLASSES = 5_000
EDITABLE_CLASSES = 30
MODELS = 50
GROUPS = 1_000
LABEL_CHARACTERS = 200

COUNT = 10**18
NUMBER_CHARACTERS = 40
EXPONENT = 30

CASE_FILE_BYTES = 2 * 10**9
LINE_BYTES = 10**6
DOCUMENT_BYTES = 200 * 10**6
NESTING = 20
# As many as a spreadsheet holds.
SHEET_ROWS = 2**20

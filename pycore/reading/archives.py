"""Look into a zip file before anything is unpacked, and before openpyxl is loaded."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from pycore import limits
from pycore.errors import InputError
from pycore.reading.signatures import SAVE, wrong_kind

_KINDS = (
    ("xl/workbook.bin", "a binary Excel workbook (.xlsb)", SAVE),
    ("content.xml", "an OpenDocument file (.ods or .odt)", SAVE),
    ("word/document.xml", "a Word document", "Copy the table out of it and paste that."),
    ("ppt/presentation.xml", "a PowerPoint file", "Copy the table out of it and paste that."),
    ("Index/Document.iwa", "an Apple Numbers or Pages file", SAVE),
)


def check_is_workbook(data: bytes) -> None:
    try:
        with ZipFile(BytesIO(data)) as archive:
            members = archive.infolist()
    except (BadZipFile, NotImplementedError, ValueError):
        raise InputError(
            "The workbook or zip file is damaged or cut short. Save or download it again."
        ) from None
    names = {member.filename for member in members}
    for name, kind, fix in _KINDS:
        if name in names:
            raise wrong_kind(kind, fix)
    is_plain = all(member.compress_type in (ZIP_STORED, ZIP_DEFLATED) for member in members)
    if "[Content_Types].xml" not in names or not is_plain:
        raise wrong_kind("a zip archive", "Unpack it, and give the file inside.")
    # No member is ever unpacked past the size that it states.
    if sum(member.file_size for member in members) > limits.DOCUMENT_BYTES:
        raise InputError(
            f"The workbook unpacks to more than the limit of {limits.DOCUMENT_BYTES // 10**6} MB. "
            "Save the sheet as CSV."
        )

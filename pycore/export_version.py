"""The version that the JSON, CSV and xlsx exports carry."""

from pycore.errors import InputError, quoted

FORMAT_VERSION = 1


def check_version(version: object) -> None:
    if str(version) != str(FORMAT_VERSION):
        raise InputError(
            f"This export has format version {quoted(version)}, and this calculator reads "
            f"version {FORMAT_VERSION}. Open it in a newer one."
        )

"""The one exception that bad input raises."""


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and the fix.

    `field` names the form field or option at fault, where there is one.
    """

    def __init__(self, message: str, *, field: str = "") -> None:
        super().__init__(message)
        self.field = field


def quoted(text: object, *, longest: int = 40) -> str:
    """A user's text, in quotes and short enough for a message."""
    shown = str(text)
    return f"“{shown[:longest]}…”" if len(shown) > longest else f"“{shown}”"

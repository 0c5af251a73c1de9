"""Find the modules that the first results need, by producing those results."""

import sys
from importlib import import_module


def main(imported_by_the_page: list[str]) -> list[str]:
    for name in imported_by_the_page:
        import_module(name)
    blank = import_module("markupsafe").Markup()
    document = import_module("web.app.document")
    document.render_document(head=blank, scripts=blank, offline_link=None, notices=blank)
    return sorted(sys.modules)

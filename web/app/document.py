"""The whole document, with each calculator's default results already in it."""

from markupsafe import Markup

from web.app.rendering import render, templates
from web.app.workspace import Workspace


def render_document(
    *, head: Markup, scripts: Markup, offline_link: str | None, notices: Markup
) -> str:
    calculators = Workspace().calculators.values()
    return (
        templates()
        .get_template("document.html")
        .render(
            calculators=[(one, Markup(render(one))) for one in calculators],
            head=head,
            scripts=scripts,
            offline_link=offline_link,
            notices=notices,
        )
    )

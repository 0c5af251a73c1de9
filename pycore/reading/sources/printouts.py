"""Tables as consoles print them, rewritten with tabs between their cells."""

import re
from collections.abc import Sequence
from itertools import islice

BARS = "|│┃┆┇┊┋║╎"
_SQL_TYPE = r"varchar\S*|boolean|double|float|u?int\d+|(?:decimal|enum)\([^│]*|date|timestamp"
_R_TYPES = r"(?: *+<(?:chr|char|dbl|num|fctr?|int|lgc?l|ord|date|dttm|list)>)++ *+"
_MOST_COLUMNS = 40
# Stata numbers its rows outside the frame.
_LEFT_EDGE = rf" *+(?:\d++\. )?[{BARS}]"
# A line that is only drawn. One with a lone dash in each cell is a row of zeros.
_RULE = r"(?=[^\w\n]*?(?:[-=_~]{2}|:-|-:|\|-\||[─━═╌┄]))[-=+:|_~ \t\u2500-\u257f]*+"
# Bold text, a cell in italics or code, and an escaped sign.
_MARKDOWN = (
    r"\*\*([^*\t\n]++)\*\*|(?<![^\t\n]) *+(__|[*_`])([^*\t\n]{1,250})\2 *+(?![^\t\n])"
    r"|\\([!-/:-@\[-`{-~])"
)


def is_framed(top: str) -> bool:
    """Markdown, and what Spark, Polars, Stata and SQL consoles print."""
    barred = len(re.findall(rf"(?m)^{_LEFT_EDGE}.*[{BARS}] *+$", top))
    has_rule = "|" in top and re.search(r"(?m)^ *+:?-{2,}+:? ?[+|][-+|: ]*+$", top)
    return barred > 1 or bool(has_rule)


def is_rule(line: str) -> bool:
    return bool(re.fullmatch(_RULE, line))


def unframed(text: str) -> str:
    text = re.sub(rf"(?m)^{_RULE}$", "", without_types(text))
    inside = re.sub(rf"(?m)^{_LEFT_EDGE} *+(.*)[{BARS}] *+$", r"\1", text)
    cells = tabs_for_bars(inside)
    # Stata draws no bars inside its frame.
    return cells if "\t" in cells else aligned(cells)


def without_types(text: str) -> str:
    """Polars and DuckDB print the type of each column under its name. Rules take their place."""
    if "│" not in text:
        return text
    text = re.sub(rf"(?m)^│(?: *+(?:{_SQL_TYPE}) *+│)++(?=\n├)", "--", text)
    return re.sub(r"│ --- .*+\n│.*+\n(?=╞)", "--\n--\n", text)


def tabs_for_bars(text: str) -> str:
    """The cells keep their spaces, and lose Markdown's marks."""
    text = re.sub(rf"[{BARS}](?<!\\.)", "\t", text).replace("<br>", " ")
    return re.sub(_MARKDOWN, r"\1\3\4", text) if re.search(r"[*_`\\]", text) else text


def aligned(text: str, gutters: Sequence[int] = ()) -> str:
    """Printed columns, whose cells may hold single spaces. One in a gutter ends a cell too."""
    for place in reversed(gutters):
        text = re.sub(rf"(?m)^(.{{{place}}}) ", r"\1  ", text)
    return re.sub(r" {2,}+", "\t", _stripped(text))


def gutters_in(top: str) -> list[int]:
    """Where a blank runs down a table, and a title ends with all its cells or starts with them."""
    paragraphs = re.sub(rf"(?m)^(?:#.*|{_R_TYPES})\n", "", top).split("\n\n")
    header, *rows = max(paragraphs, key=lambda text: text.count("\n")).strip("\n").split("\n")

    def is_edge(inside: int, outside: int) -> bool:
        sides = ((row[inside : inside + 1], row[outside : outside + 1]) for row in rows)
        return all(within.strip() and not beside.strip() for within, beside in sides)

    # Row numbers have no title.
    numbers = [number.end() for row in rows if (number := re.match(r" *+\d++:?(?= )", row))]
    is_numbered = len(numbers) == len(rows) > 0 and header[: max(numbers)].isspace()
    gutters = [max(numbers)] if is_numbered else []
    words = [word.span() for word in islice(re.finditer(r"\S++", header), _MOST_COLUMNS)]
    is_flush_left = header[:1] != " " and all(is_edge(at, at - 1) for at, _ in words[1:])
    for start, end in words:
        if not is_flush_left and is_edge(end - 1, end):
            gutters.append(end)
        elif start and is_edge(start, start - 1):
            gutters.append(start - 1)
    return sorted(gutters)


def spaced(text: str) -> str:
    text = _stripped(text)
    if '"' in text:
        return re.sub(r'("[^"\n]*+")| ++', lambda found: found[1] or "\t", text)
    return re.sub(r" ++", "\t", text) if "  " in text else text.replace(" ", "\t")


def _stripped(text: str) -> str:
    text = "\n".join([line.strip(" ") for line in text.split("\n")])
    if "<" in text:
        text = re.sub(rf"(?m)^{_R_TYPES}$", "", text)
    # So data.table marks the rows that it left out.
    return re.sub(r"(?m)^(?:--- *+)++$", "...", text) if "---" in text else text

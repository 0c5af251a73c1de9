"""Tables as consoles print them, rewritten with tabs between their cells."""

import re

BARS = "|│┃┆┇┊┋║╎"
_SQL_TYPE = r"varchar\S*|boolean|double|float|u?int\d+|(?:decimal|enum)\([^│]*|date|timestamp"
# Stata numbers its rows outside the frame.
_LEFT_EDGE = rf" *+(?:\d++\. )?[{BARS}]"
# Bold text, a cell in italics or code, and an escaped sign.
_MARKDOWN = r"\*\*([^*\t]++)\*\*|(?<![^\t])(__|[*_`])([^\t]{1,250})\2(?![^\t])|\\([!-/:-@\[-`{-~])"


def is_framed(top: str) -> bool:
    """Markdown, and what Spark, Polars, Stata and SQL consoles print."""
    barred = len(re.findall(rf"(?m)^{_LEFT_EDGE}.*[{BARS}] *+$", top))
    has_rule = "|" in top and re.search(r"(?m)^ *+:?-{2,}+:? ?[+|][-+|: ]*+$", top)
    return barred > 1 or bool(has_rule)


def is_rule(line: str) -> bool:
    """Whether a line is only drawn. One with a lone dash in each cell is a row of zeros."""
    drawn = re.fullmatch(r"[-=+:|_~\s\u2500-\u257f]*+", line)
    return bool(drawn and re.search(r"[-=_~]{2}|:-|-:|\|-\||[─━═╌┄]", line))


def unframed(text: str, rule: str = "\n") -> str:
    """`rule` takes the place of each line that is only drawn."""
    # Polars and DuckDB print the type of each column under its name.
    if "│" in text:
        text = re.sub(rf"(?m)^│(?: *+(?:{_SQL_TYPE}) *+│)++(?=\n├)", "--", text)
        text = re.sub(r"│ --- .*+\n│.*+\n(?=╞)", "--\n--\n", text)
    lines = text.split("\n")
    return "".join(rule if is_rule(line) else _unframed_line(line) + "\n" for line in lines)[:-1]


def aligned(text: str) -> str:
    """Printed columns, whose cells may hold single spaces."""
    return re.sub(r" {2,}+", "\t", _stripped(text))


def spaced(text: str) -> str:
    text = _stripped(text)
    if '"' in text:
        return re.sub(r'("[^"\n]*+")| ++', lambda found: found[1] or "\t", text)
    return re.sub(r" ++", "\t", text) if "  " in text else text.replace(" ", "\t")


def _stripped(text: str) -> str:
    return "\n".join([line.strip(" ") for line in text.split("\n")])


def _unframed_line(line: str) -> str:
    inside = re.fullmatch(rf"{_LEFT_EDGE}(.*)[{BARS}] *+", line)
    cells = re.split(rf" *+(?<!\\)[{BARS}] *+", (inside[1] if inside else line).strip(" "))
    # Stata draws no bars inside its frame.
    joined = aligned(cells[0]) if inside and not cells[1:] else "\t".join(cells)
    return re.sub(_MARKDOWN, r"\1\3\4", joined.replace("<br>", " "))

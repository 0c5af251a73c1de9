"""Cells that hold several labels: a;b, a|b, ['a', 'b'] and [1, 0, 1]; or a 0/1 column for each.

Every form is rewritten as one: the labels between line breaks, which no tidy text has.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import partial
from itertools import chain, compress, repeat
from operator import mul

from pycore.data.cells import is_empty, is_filled, is_fractional, tidy, value_of
from pycore.data.counting.families import members
from pycore.data.counting.long_form import title_of
from pycore.data.counting.records import Records
from pycore.data.doubts import Labels
from pycore.data.questions import Answer, QuestionError
from pycore.data.roles import Roles
from pycore.errors import InputError, quoted
from pycore.wording import listed

_LIST = re.compile(r"\[(.*)\]|c?\((.*)\)|\{(.*)\}|(?:frozen)?set\((?:\{(.*)\})?\)")
_ITEM = r"""'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"|(?:np\.\w+\()?([^,'"()]+)"""
_PLAINLY_LIST = re.compile(r"""\[(?:\]$|['"].*\]$)|c\(".*\)$""")
# As Python and JSON write lists of simple names.
_PLAIN_ITEMS = r"""(['"])[\w-]+\1(?:, \1[\w-]+\1)*"""
_SURE_SEPARATORS = ";|"
# These are as often part of a name.
_OTHER_SEPARATORS = ",+/& "
_FLAGS = {"0": False, "no": False, "1": True, "yes": True}

_ONE_CLASS = Answer("Each case has one class", {"multilabel": "no"})
_SETS = Answer("Each case has a set of labels", {"multilabel": "yes"})


def may_be_sets(texts: Collection[str]) -> bool:
    marks = _SURE_SEPARATORS + ",[("
    return 2 * sum(any(mark in text for mark in marks) for text in texts) > len(texts)


def labels_in(cell: str) -> list[str]:
    return cell.split("\n")[1:-1]


def all_labels(cells: Iterable[str]) -> set[str]:
    return set(chain.from_iterable(map(labels_in, cells)))


def _cell(labels: Iterable[str]) -> str:
    return "\n".join(["", *labels, ""])


def read_sets(records: Records, names: Sequence[str], said: str | None) -> bool:
    """Whether the cells are sets. If not, each record is left with one class.

    `said` is yes, no, or None where the user has not said.
    """
    filled = [text for name in names for text in records.texts[name] if is_filled(text)]
    if filled and (all(map(_LIST.fullmatch, filled)) or any(map(_PLAINLY_LIST.match, filled))):
        return _read_lists(records, names, max(filled, key=len), said)
    if said == "no":
        return False
    marks = (mark for mark in _SURE_SEPARATORS + _OTHER_SEPARATORS if _joins(mark, filled, said))
    if separator := next(marks, ";" if said else ""):
        if records.columns.keys() == set(names):
            # A row of empty sets looks blank, and is a case.
            records.add_empty(getattr(records.source, "empty_rows", 0))
        filled.clear()
        records.rewrite(names, lambda text: _cell(_split(text, separator)))
    return bool(separator)


def _joins(separator: str, texts: Collection[str], said: str | None) -> bool:
    """Whether a mark stands between labels. It shows that it does where they also come alone."""
    joined = [text for text in texts if separator in text.strip(separator)]
    if not joined or (said and separator in _SURE_SEPARATORS + ","):
        return bool(joined)
    alone = {value_of(text) for text in texts if separator not in text}
    shown = (text for text in joined if alone.issuperset(map(value_of, _split(text, separator))))
    if separator in _SURE_SEPARATORS:
        if any(shown):
            return True
        answers = [_ONE_CLASS, _SETS]
    elif 2 * sum(map(bool, shown)) < len(joined):
        return False
    elif said:
        return True
    else:
        answers = [_SETS, _ONE_CLASS]
    raise QuestionError(
        f"Is {quoted(min(joined))} a set of labels, or the name of one class?",
        field="multilabel",
        answers=answers,
    )


def _split(text: str, separator: str) -> Iterable[str]:
    return () if is_empty(text) else filter(None, map(str.strip, text.split(separator)))


def _items(text: str) -> Iterable[str]:
    if not (match := _LIST.fullmatch(text)):
        return _split(text, ";")
    inside = "".join(match.groups(""))
    if re.fullmatch(_PLAIN_ITEMS, inside):
        return inside[1:-1].split(f"{inside[0]}, {inside[0]}")
    # NumPy prints no commas.
    if not re.search("[,'\"]", inside):
        return inside.split() if re.fullmatch(r"[-\d. ]*", inside) else [inside]
    found = (
        tidy(re.sub(r"\\(['\"\\])", r"\1", "".join(item))) for item in re.findall(_ITEM, inside)
    )
    return [item for item in found if item]


def _read_lists(records: Records, names: Sequence[str], longest: str, said: str | None) -> bool:
    has_single_truth = not any(map(_LIST.fullmatch, records.texts[names[0]]))
    records.rewrite(names, lambda text: _cell(_items(text)) if is_filled(text) else "")
    cells = [cell for name in names for cell in records.texts[name] if cell]
    lengths = set(map(_length, cells))
    are_flags = len(lengths) == 1 and min(lengths) > 1
    are_flags = are_flags and {"0", "1"}.issuperset(map(value_of, all_labels(cells)))
    is_one_hot = are_flags and all(_length(_flagged(cell)) == 1 for cell in cells)
    if said is None and lengths != {1} and _are_aligned(records, names):
        what = "The 1 marks the case's one class" if is_one_hot else "Each item is a case"
        single = Answer(what, {"multilabel": "no"})
        has_repeats = any(len(set(labels_in(cell))) < _length(cell) for cell in cells)
        raise QuestionError(
            f"Is a list such as {quoted(longest)} one case's set of labels, or a "
            "batch or sequence of cases with one class each?",
            field="multilabel",
            answers=[single, _SETS] if has_repeats and not are_flags else [_SETS, single],
        )
    if said is None and has_single_truth:
        raise QuestionError(
            f"{quoted(names[0])} holds one class for each case, but a list such as "
            f"{quoted(longest)} stands beside it. For ranked guesses or "
            "probabilities, give the top class. Or does each case have a set of labels?",
            field="multilabel",
            answers=[] if any(map(is_fractional, all_labels(cells))) else [_SETS],
        )
    if is_one_hot or (are_flags and said == "yes"):
        records.rewrite(names, _flagged)
    are_sets = said == "yes" or (said is None and lengths != {1})
    if not are_sets:
        _unpack(records, names)
    return are_sets


def _length(cell: str) -> int:
    """It is -1 for a missing value."""
    return cell.count("\n") - 1


def _flagged(cell: str) -> str:
    """The places of a list's ones, as labels."""
    flags = enumerate(labels_in(cell))
    return cell and _cell(str(place) for place, flag in flags if value_of(flag) == "1")


def _are_aligned(records: Records, names: Sequence[str]) -> bool:
    """Whether the lists of each row are equally long, as those of a batch are."""
    rows = zip(*(records.mapped(name, _length) for name in names), strict=True)
    return all(len(set(row) - {-1}) <= 1 for row in rows)


def _unpack(records: Records, names: Sequence[str]) -> None:
    """Make a record of each item."""
    records.drop(names, is_empty, "empty label")
    if not _are_aligned(records, names):
        raise InputError(
            f"The lists in {quoted(names[0])} are not as long as those beside them, "
            "so their items cannot be paired.",
            field="multilabel",
        )
    lengths = records.mapped(names[0], _length)
    items = {name: list(chain.from_iterable(records.mapped(name, labels_in))) for name in names}
    if set(lengths) != {1}:
        if records.scores:
            raise InputError("A list of cases cannot share one score.", field="scores")
        records.notes.append("Each item of a list was counted as a row.")
        records.select(lambda column: chain.from_iterable(map(repeat, column, lengths)))
    for name, cells in items.items():
        records.put_cells(name, cells)


def read_flags(records: Records, roles: Roles, *, ask: bool) -> Roles:
    """Gather each family of 0/1 columns in its first: as sets, or as the class that has the 1."""
    labels, exclude = members(roles.actual), Labels(roles.exclude)
    families = list(filter(None, [roles.actual, *(model.predicted for model in roles.models)]))
    for names in families:
        if len(names) == 1 and not roles.multilabel:
            continue
        titles = list(map(title_of, names))
        own = members(titles, labels)
        sides = Labels(labels), Labels(own)
        odd = [n for n in (*labels, *own) if n not in exclude and not all(n in s for s in sides)]
        if odd and roles.multilabel:
            raise QuestionError(
                f"{listed(titles)} do not match {listed(roles.actual)} in {listed(odd)}. "
                "Give each label a column on both sides.",
                field="models",
            )
        flags = [bytes(records.mapped(name, partial(_flag, name))) for name in names]
        cells = [_cell(compress(own, row)) for row in zip(*flags, strict=True)]
        if roles.multilabel:
            # A gap in any of its columns leaves the set unknown.
            cells = list(map(mul, cells, records.lacking(names, lambda text: not is_filled(text))))
        else:
            cells = list(map(_only_label, cells))
        records.put_cells(names[0], cells)
        for name in names[1:]:
            del records.texts[name], records.codes[name]
    gathered = records.distinct(names[0] for names in families)
    if ask and roles.multilabel and all(_length(cell) in (-1, 1) for cell in gathered):
        raise QuestionError(
            f"Each case has a 1 in just one of {listed(roles.actual)}. "
            "Does a case have one class, or a set of labels?",
            field="multilabel",
            answers=[_ONE_CLASS, _SETS],
        )
    models = [model._replace(predicted=model.predicted[:1]) for model in roles.models]
    return roles._replace(actual=roles.actual[:1], models=models)


def _flag(name: str, text: str) -> bool:
    if is_filled(text) and value_of(text) not in _FLAGS:
        raise QuestionError(
            f"Column {quoted(title_of(name))} holds {quoted(text)}, where 0 or 1 is needed.",
            field="actual",
        )
    return _FLAGS.get(value_of(text), False)


def _only_label(cell: str) -> str:
    if _length(cell) > 1:
        raise QuestionError(
            f"A case has {listed(labels_in(cell))} at once, so it has no single class.",
            field="multilabel",
            answers=[_SETS],
        )
    return cell.strip()

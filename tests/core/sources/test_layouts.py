import contextlib
import csv
import io
import json
from collections import Counter
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pycore import InputError
from pycore.reading import text as text_module
from pycore.reading.sources import blocks, delimited, long_json, records
from tests.core.sources.helpers import cells, counts, read

PETS = {("cat", "cat"): 2, ("cat", "dog"): 1, ("dog", "dog"): 1}
BODY = "cat,cat\ncat,dog\ndog,dog\ncat,cat\n"
ACTUAL, PREDICTED = ["cat", "cat", "dog", "cat"], ["cat", "dog", "dog", "cat"]
PAIRS = list(zip(ACTUAL, PREDICTED, strict=True))
RECORDS = [{"y_pred": predicted, "y_true": actual} for actual, predicted in PAIRS]

LAYOUTS = [
    BODY,
    "My results\n\n" + BODY,
    "# made up\nExported,2024\n\nactual,predicted\n" + BODY + "Total,4\nSource: lab,2024\n",
    BODY.replace("\n", ",checked\n"),
    "sep=;\n" + BODY.replace(",", ";"),
    "y_true y_pred\n" + BODY.replace(",", " "),
    "actual,predicted\n" + BODY + "actual,predicted\n,\n\n",
    "| actual | predicted |\n|---|---|\n" + "".join(f"| {a} | {p} |\n" for a, p in PAIRS),
    "  y_true y_pred\n" + "".join(f"{n}    {a}    {p}\n" for n, (a, p) in enumerate(PAIRS)),
    "truth,estimate\n" + "".join(f"r{n},{a},{p}\n" for n, (a, p) in enumerate(PAIRS)),
    "text\tlabel\tpred\n" + "".join(f'"open quote\t{a}\t{p}\n' for a, p in PAIRS),
    "Prediction,Reference,Freq\ncat,cat,2\ndog,cat,1\ncat,dog,0\ndog,dog,1\n",
    f"y_pred = {PREDICTED}\ny_true = np.array({ACTUAL}, dtype='<U3')",
    'truth <- factor(c("cat", "cat", "dog", "cat"))\npred <- c("cat", "dog",\n "dog", "cat")',
    f">>> y_pred\narray({PREDICTED})\n>>> y_test\narray({ACTUAL})",
    f"Predictions\n{PREDICTED}\nGround truth\n{ACTUAL}",
    f"y_pred {PREDICTED}\ny_true {ACTUAL}",
    f"from a import b, c\ny_pred = {PREDICTED}\ny_true = {ACTUAL}\nlabels = ['cat', 'dog']",
    f"{{'y_pred': array({PREDICTED}), 'y_true': array({ACTUAL})}}",
    "\n".join(map(str, RECORDS)),
    "actual,predicted\n" + BODY + "\nThree of the four were right.\n",
    "['cat' 'cat' 'dog' 'cat']\n['cat' 'dog' 'dog' 'cat']",
    "cat cat dog cat\ncat dog dog cat",
    "Predicted: cat, dog, dog, cat\nActual: cat, cat, dog, cat",
    "actual,cat,cat,dog,cat\npredicted,cat,dog,dog,cat",
    json.dumps(RECORDS, indent=2),
    json.dumps(PAIRS),
    json.dumps({"model": "m", "results": RECORDS}),
    json.dumps({"labels": ["cat", "dog"], "y_pred": PREDICTED, "y_true": ACTUAL}),
    json.dumps({"actual": dict(enumerate(ACTUAL)), "predicted": dict(enumerate(PREDICTED))}),
    json.dumps({"columns": ["actual", "predicted"], "data": PAIRS}),
    json.dumps(dict(enumerate(RECORDS))),
    "\n".join(json.dumps({"gold": a, "output": {"label": p}}) for a, p in PAIRS),
]


@pytest.mark.parametrize("text", LAYOUTS)
def test_layout(text):
    assert cells(read(text)) == PETS


@pytest.mark.parametrize(
    "text",
    [
        "0,1\n1,1\n0,0\n1,1",
        "0 1 1 0\n1 1 1 0",
        "[0, 1, 1, 0]\n[1, 1, 1, 0]",
        "y_true = [np.int64(0), np.int64(1), 1, 0]\ny_pred = array([1., 1., 1., 0.])",
        "y_true = [0, 1, 1, 0]\ny_score = [0.7, 0.5, 0.9, 0.2]",
        ",actual,0,1\n0,0,0.3,0.7\n1,1,0.4,0.6\n2,1,0.1,0.9\n3,0,0.8,0.2",
        "0,0.7\n1,0.5\n1,0.9\n0,0.2",
        "id,y_true,y_pred\n1,0,1\n2,1,1\n3,1,1\n4,0,0\nTotal,2,3",
    ],
)
def test_numbers_that_are_classes(text):
    assert counts(read(text)) == [[1, 1], [0, 2]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("actual,predicted\n" + BODY + "cat,big,dog\n" + BODY, "has 3 cells"),
        ("y_true = [0, 1, 1]\ny_pred = [0, 1]", "differ in length"),
        ("y_true = [0, 1, 1] * 9\ny_pred = [0, 1, 0] * 9", "sum or a product"),
        ("y_true = [1] * 30 + [0] * 20\ny_pred = [1] * 25 + [0] * 25", "sum or a product"),
        (json.dumps([*RECORDS, RECORDS[0] | {"split": "test"}]), "differ in “split”"),
        (json.dumps(RECORDS)[:-1], "ends before"),
        (json.dumps(RECORDS)[:-9], "Record 4 is not valid JSON"),
        ("actual,predicted\n" + BODY + "...,...\n" + BODY, "shortened"),
        ("actual,predicted\n" + "x" * 1_100_000, "1 MB"),
        ('[{"actual":' + "[" * 50_000, "nested deeper"),
        ("actual,predicted\n", "no cases"),
        (",actual,predicted\ncount,50,50\nunique,3,3\ntop,a,c\nfreq,19,21", "describe"),
    ],
    ids=lambda text: text[:30],
)
def test_refusal(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_numpy_strings_may_hold_brackets():
    mild, other = "np.str_('UC (mild)')", "np.str_('IBS')"
    found = cells(read(f"y_true = [{mild}, {mild}, {other}]\ny_pred = [{mild}, {other}, {other}]"))
    assert found == {("UC (mild)", "UC (mild)"): 1, ("UC (mild)", "IBS"): 1, ("IBS", "IBS"): 1}


@pytest.mark.parametrize("name", ["prediction_error", "pred_ok"])
def test_a_verdict_is_not_the_prediction(name):
    with pytest.raises(InputError, match="predictions"):
        read(f"label,{name}\n0,1\n1,0\n1,1\n0,0\n")


def test_first_rows_without_a_header_are_never_passed_over():
    reading = read("dog,\n,cat\nant,bee\nant,bee\n" + BODY)
    assert reading.data.origin.understood.startswith("8 rows: 6 used, 2 left out")


LABELS = st.sampled_from(["cat", "dog", "thé"] * 4 + ["", " cat", "a, b c"])
TEXTS = st.sampled_from(["plain"] * 12 + ["", 'say "hi"', "two\nlines", "a;b,c"])
ROWS = st.lists(
    st.tuples(TEXTS, LABELS, LABELS, st.integers(0, 99), st.sampled_from([4] * 12 + [0])),
    max_size=60,
)


@settings(max_examples=120)
@given(
    ROWS,
    st.sampled_from(",;\t|"),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.integers(1, 90),
    st.integers(1, 200),
    st.booleans(),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.permutations(range(4)),
)
def test_every_path_counts_what_was_written(
    drawn, delimiter, end, block, chunk, weighted, quoting, order
):
    header = ["text", "actual", "predicted", "sample_weight" if weighted else "age"]
    opening = [["plain", label, label, "1"] for label in ("cat", "dog")] * 20
    rows = opening + [[text, a, p, str(n)] if n % 9 else [""] * 4 for text, a, p, n, _ in drawn]
    lengths = [4] * 41 + [length for *_, length in drawn] + [4] * 81
    written = [
        [row[place] for place in order][:length]
        for row, length in zip([header, *rows, header, *opening * 2], lengths, strict=True)
    ]
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, quoting=quoting).writerows(written)
    records = [dict(zip(written[0], row, strict=False)) for row in written[1:] if any(row)]
    needed = header[1 : 3 + weighted]
    usable = [r for r in records if all(r.get(name) not in (None, "", name) for name in needed)]
    expected = Counter()
    for record in usable:
        pair = record["actual"].strip(), record["predicted"].strip()
        expected[pair] += int(record.get("sample_weight", 1))
    text = file.getvalue().replace("\r\n", end) + f"Total{delimiter}9{delimiter}9{end}"
    said = {"multilabel": "no", "weight": "sample_weight" * weighted, "keep": ["thé", "a, b c"]}
    small_blocks = patch.object(delimited, "BLOCK", block)
    few_waiting = patch.object(blocks, "_MOST_WAITING", 3)
    with small_blocks, few_waiting, patch.object(text_module, "PIECE_BYTES", 1_500 + chunk):
        reading = read(text, **said)
    assert cells(reading) == +expected
    assert reading.data.origin.skipped == len(records) - len(usable) + 1
    assert reading.data.origin == read(text, **said).data.origin


@given(
    st.lists(st.tuples(st.text('}{"\n,é'), LABELS, LABELS)), st.integers(1, 99), st.integers(0, 3)
)
def test_records_may_be_cut_anywhere(drawn, block, shape):
    rows = [("", *pair) for pair in PAIRS] + drawn
    lines = [json.dumps({"text": {"body": t}, "label": a, "pred": p}) for t, a, p in rows]
    columns = dict(zip(["text", "label", "pred"], zip(*rows, strict=True), strict=True))
    array = f"[{','.join(lines)}]"
    text = ["\n".join(lines), array, f'{{"rows": {array}}}', json.dumps(columns, indent=1)][shape]
    with (
        patch.object(records, "BLOCK", block),
        patch.multiple(long_json, BLOCK=block, _MOST_HELD=3),
    ):
        reading = read(text, multilabel="no")
    assert cells(reading) == Counter((a.strip(), p.strip()) for _, a, p in rows if a and p)


PIECES = [*",;\t\n\r\"'[]{}():= |-01", "0.5", "1e999", "NA", "cat", "n", "y_score", "prob_1", "\0"]


@settings(max_examples=300)
@given(
    st.sampled_from([*LAYOUTS, "", "y_true,y_score,sample_weight\n0,0.2,1\n1,0.8,2\n"]),
    st.lists(st.tuples(st.integers(0, 150), st.integers(0, 9), st.sampled_from(PIECES))),
)
def test_damaged_text_is_read_or_refused(text, edits):
    for place, removed, piece in edits:
        text = text[:place] + piece + text[place + removed :]
    with contextlib.suppress(InputError):
        assert read(text).data.origin.understood

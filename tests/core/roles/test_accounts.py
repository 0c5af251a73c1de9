"""Every row is accounted for, and the same counts give the same result in any form."""

import random
import tracemalloc
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pycore.data.counting import tracing
from pycore.data.source import BytesFile
from pycore.matrix import CountedMatrix
from pycore.reading import read_text
from pycore.reading import reading as reading_file
from pycore.work import finish
from tests.core.roles.helpers import cases, cells, reading

LABELS = st.sampled_from(["0", "1", "1.0", "", "NA", "-100"])
ROWS = st.tuples(
    st.sampled_from(["test", "train"]), LABELS, LABELS, st.sampled_from(["2", "0.5", ""])
)


@given(st.lists(ROWS, max_size=30))
def test_used_and_left_out_rows_are_the_rows_written(rows):
    rows = [("test", "0", "0", "1"), ("test", "1", "1", "1"), *rows]
    text = "split,y_true,y_pred,sample_weight " + " ".join(map(",".join, rows))
    found = reading(text, where={"split": ["test"]}, exclude=["-100"], weight="sample_weight")
    used = [
        place
        for place, (split, *labels, weight) in enumerate(rows)
        if split == "test" and weight and set(labels) <= {"0", "1", "1.0"}
    ]
    assert (found.data.design.cases, found.data.origin.skipped) == (
        len(used),
        len(rows) - len(used),
    )
    assert found.data.origin.understood.startswith(f"{len(rows)} rows: ")
    assert CountedMatrix(found.data).total == sum(float(rows[place][3]) for place in used)
    traced = finish(tracing(found.source, found.roles))
    assert list(traced.rows[0]) == used
    assert list(traced.cases.actual) == [int(rows[place][1][0]) for place in used]


@given(st.lists(st.integers(0, 40), min_size=9, max_size=9), st.randoms(use_true_random=False))
def test_matrix_long_form_and_cases_agree(counts, shuffler):
    names = ["ash", "elm", "oak"]
    pairs = [(actual, predicted) for actual in names for predicted in names]
    table = {pair: count + (pair[0] == pair[1]) for pair, count in zip(pairs, counts, strict=True)}
    square = [",".join([a, *(str(table[a, p]) for p in names)]) for a in names]
    long = [f"{a},{p},{count}" for (a, p), count in table.items()]
    singly = list(map(",".join, Counter(table).elements()))
    shuffler.shuffle(singly)
    wanted = read_text("\n".join([",".join(["", *names]), *square])).data
    for lines in (["actual,predicted,n", *long], ["actual,predicted", *singly]):
        assert CountedMatrix(read_text("\n".join(lines)).data) == wanted


def test_counts_do_not_depend_on_the_size_of_the_file():
    block = [f"c{a},c{p},{a * p % 7}" for a in range(12) for p in range(12)]
    small, large = (cases("y,pred,g " + " ".join(block * times), by=["g"]) for times in (2, 2000))
    assert cells(large) == {pair: 1000 * count for pair, count in cells(small).items()}
    assert large.design.records < 10_000


def test_each_model_in_long_form_is_traced_to_its_own_rows():
    found = reading("id,model,y,pred 1,a,1,1 2,a,0,0 3,a,0,1 2,b,0,1 1,b,1,0")
    traced = finish(tracing(found.source, found.roles))
    assert list(map(list, traced.rows)) == [[0, 1], [4, 3]]


def distinct_sets():
    pick = random.Random(1).sample
    labels = [f"t{number}" for number in range(30)]
    sets = (";".join(pick(labels, 5)) for _ in range(60_000))
    return ["y_true,y_pred", *(f"{label},{label}" for label in labels), *(f"{s},t1" for s in sets)]


def long_form():
    rows = (f"{case},{model},{case % 2},1" for case in range(50_000) for model in ("rf", "nn"))
    return ["id,model,y_true,y_pred", *rows]


@pytest.mark.parametrize(("lines", "times"), [(distinct_sets, 14), (long_form, 10)])
def test_memory_for_many_distinct_cells_is_a_small_multiple_of_their_size(lines, times):
    content = "\n".join(lines()).encode()
    cases("id,model,y,pred 1,a,0,1 1,b,0,0")  # The imports are not to be counted.
    tracemalloc.start()
    try:
        finish(reading_file(BytesFile(content)))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < times * len(content)

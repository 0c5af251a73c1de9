import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pycore import InputError, links
from tests.core.page.using import Drawn, enter, press
from web.app.rendering import render
from web.app.workspace import Workspace

STORED = json.loads((Path(__file__).parents[2] / "data/stored/links-1.json").read_text("utf-8"))


def followed(fragment):
    workspace = Workspace()
    workspace.follow(fragment)
    return workspace.open(fragment.partition("?")[0])


def link_of(calculator):
    calculator.refresh()
    return calculator.workspace.fragment(calculator)


@pytest.mark.parametrize("stored", STORED, ids=lambda stored: stored["link"][:30])
def test_links_of_version_1_open(stored):
    drawn = Drawn(followed(stored["link"]))
    assert all(text in drawn.text for text in stored["shows"])


@pytest.mark.parametrize(
    ("name", "example"),
    [(one.id, example) for one in Workspace().calculators.values() for example in one.examples]
    + [("multiclass", "100 classes")],
)
def test_every_example_survives_its_link(name, example):
    original = press(Workspace().open(name), "example", example)
    opened = followed(link_of(original))
    assert link_of(opened) == link_of(original)
    if name != "predictions":
        assert opened.report().data() == original.report().data()


@pytest.mark.parametrize(
    ("name", "field", "text"),
    [("planning", "sensitivity", "0.9"), ("multiclass", "cell-0-0", "1.000")],
)
def test_a_link_does_not_answer_what_the_page_was_asking(name, field, text):
    opened = followed(link_of(enter(Workspace().open(name), **{field: text})))
    opened.refresh()
    assert text in opened.problems[field]


@pytest.mark.parametrize(
    ("text", "count"), [("1.000", 1), ("%2B25.000", 25), ("%201.000", 1), ("1%2C000", 1000)]
)
def test_a_count_that_reads_two_ways_has_one_meaning_in_a_link(text, count):
    opened = followed(f"binary?tp={text}&fp=1&fn=1&tn=1&weighted=yes&v=1")
    opened.refresh()
    assert opened.outcome.matrix.diagonal[0] == count


def test_a_link_keeps_order_weights_and_positive_class_but_no_rows():
    rows = "id,actual,predicted,sample_weight\npatient7,b,b,2\npatient8,a,b,1\npatient9,a,a,1"
    original = enter(Workspace().open("predictions"), cases=rows, positive="b")
    link = link_of(original)
    opened = followed(link)
    opened.refresh()
    assert "patient" not in link
    assert (opened.outcome.matrix.positive, opened.outcome.matrix.weighted) == ("b", True)
    assert opened.outcome.matrix == original.outcome.matrix


@given(st.dictionaries(st.from_regex(r"[a-u]+", fullmatch=True), st.lists(st.text(), min_size=1)))
def test_any_text_survives_a_link(values):
    assert links.decode(links.encode(links.Link("binary", values))).values == values


@pytest.mark.parametrize("stored", STORED, ids=lambda stored: stored["link"][:30])
def test_a_link_cut_anywhere_is_refused(stored):
    link = stored["link"]
    for end in range(link.index("?") + 1, len(link)):
        with pytest.raises(InputError, match="damaged"):
            followed(link[:end])


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("binary?tp=1&v=2", "newer version"),
        ("binary?tp=1&tp=2&v=1", "twice"),
        ("binary?tp=%ff&v=1", "cannot be read"),
        ("binary?scale=huge&v=1", "setting"),
        ("binary?colour=red&v=1", "does not have"),
        ("multiclass?labels=a,b&counts=1,2,3&v=1", "do not fill"),
        ("multiclass?too_large=yes&v=1", "too large"),
        pytest.param("multiclass?counts=" + "1," * 1_000_000 + "&v=1", "limit", id="huge"),
    ],
)
def test_a_bad_link_names_its_cause(link, cause):
    with pytest.raises(InputError, match=cause):
        followed(link)


@given(st.sampled_from(STORED), st.data())
def test_a_garbled_link_opens_or_is_refused_with_nothing_changed(stored, data):
    link = stored["link"]
    start = data.draw(st.integers(link.index("?") + 1, len(link)))
    garble = data.draw(st.text("&=,%-.e019az<", max_size=4))
    garbled = link[:start] + garble + link[start + data.draw(st.integers(0, 6)) :]
    workspace = Workspace()
    calculator = workspace.open(link.partition("?")[0])
    before = render(calculator)
    try:
        workspace.follow(garbled)
    except InputError:
        assert render(calculator) == before
    else:
        assert Drawn(calculator).values or calculator.problems or not calculator.outcome

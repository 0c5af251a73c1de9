"""The worked examples, typed into both builds in Firefox."""

import pytest

from tests.browser.firefox import launch_firefox
from tests.browser.worked_examples import WORKED_EXAMPLES

# Opens the way to a field. A menu is set at once; any other field is left ready to be typed over.
REACH = """(selector, text) => {
  const field = document.querySelector(selector);
  for (let box = field; (box = box.parentElement.closest("details")); ) box.open = true;
  if (field.localName === "select") {
    field.value = text;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    return false;
  }
  field.focus();
  field.select();
  return true;
}"""


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    with launch_firefox(tmp_path_factory.mktemp("profile")) as tab:
        yield tab


@pytest.fixture(scope="module", params=["site", "offline"])
def ready_tab(request, tab, urls):
    tab.open(urls[request.param])
    assert tab.text("html[data-ready] title")
    return tab


@pytest.mark.parametrize("example", WORKED_EXAMPLES, ids=lambda example: example.name)
def test_worked_example(ready_tab, example):
    tab, section = ready_tab, f"#{example.section}"
    tab.errors.clear()
    tab.call("(fragment) => { location.hash = fragment }", section)
    assert tab.text(f'html[data-calculator="{example.section}"] title')
    for name, text in example.fields.items():
        field = f'{section} [name="{name}"]'
        assert tab.text(field) is not None
        if tab.call(REACH, field, text):
            tab.type(text)
    for selector, text in example.shown.items():
        assert tab.text(f"{section} {selector}", expected=text) == text, selector
    assert tab.errors == []


def test_a_short_step_is_on_one_line(ready_tab):
    ready_tab.call("() => { location.hash = 'measurement' }")
    ready_tab.text('html[data-calculator="measurement"] title')
    ready_tab.call("() => document.querySelector('#measurement .cards button').click()")
    ready_tab.text("#measurement .math")
    assert ready_tab.call("() => document.querySelector('#measurement .math').offsetHeight") < 70

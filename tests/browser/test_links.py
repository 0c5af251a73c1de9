import re

from playwright.sync_api import expect

from tests.browser.harness import wait_until_ready
from tests.browser.using import calculator, download, field, fill, metric, paste, press


def test_a_copied_link_opens_the_same_result(app, open_app):
    grid = calculator(app, "multiclass")
    fill(grid, matrix="8 2\n1 9", labels='"a,b&c=#%", שלום', decimals="3")
    press(grid, "Copy link")
    link = app.evaluate("navigator.clipboard.readText()")
    expect(app).to_have_url(link)
    opened = open_app(link.partition("#")[2]).locator("#multiclass")
    expect(metric(opened, "recall", label="a,b&c=#%")).to_have_text("80.000%")
    expect(field(opened, "name-1")).to_have_value("שלום")


def test_reload_and_back_lose_nothing_and_typing_adds_no_history(open_app):
    page = open_app()
    entries = page.evaluate("history.length")
    field(page.locator("#binary"), "tp").press_sequentially("123", delay=200)
    typed = field(page.locator("#binary"), "tp").input_value()
    assert page.evaluate("history.length") == entries
    rows = "actual,predicted\nsecret,secret\nother,secret\nother,other"
    cases = calculator(page, "predictions", example=None)
    fill(cases, cases=rows)
    expect(page).to_have_url(re.compile("counts=1,1,0,1"))
    grid = calculator(page, "multiclass", example=None)
    fill(grid, matrix="1 2\n3")
    expect(page).to_have_url(re.compile("#multiclass"))
    page.wait_for_function("history.state?.includes('1 2')")
    page.reload()
    wait_until_ready(page)
    expect(field(grid, "matrix")).to_have_value("1 2\n3")
    page.go_back()
    expect(field(cases, "cases")).to_have_value(rows)
    expect(metric(cases, "total")).to_have_text("3")
    page.go_back()
    expect(field(page.locator("#binary"), "tp")).to_have_value(typed)
    expect(page.locator("#binary")).to_be_visible()


def test_a_link_that_was_cut_short_says_so(site_app):
    binary = calculator(site_app, "binary")
    site_app.evaluate("location.hash = 'binary?tp=1&fp=2&fn=3&tn=4'")
    expect(binary.locator(".banner")).to_contain_text("damaged")
    expect(field(binary, "tp")).to_have_value("45")


def test_a_matrix_too_large_for_a_link_offers_json(site_app):
    grid = calculator(site_app, "multiclass")
    paste(field(grid, "matrix"), "\n".join([" ".join(["7"] * 130)] * 130))
    expect(metric(grid, "total")).to_have_text("118,300")
    press(grid, "Copy link")
    expect(grid.locator(".banner")).to_contain_text("too large")
    assert b'"format_version"' in download(grid, "Download JSON")
    press(grid, "Dismiss")


def test_back_keeps_scores_and_reload_keeps_the_last_settings(open_app):
    page = open_app()
    fill(page.locator("#binary"), decimals="6")
    expect(page).to_have_url(re.compile("decimals=6"))
    cases = calculator(page, "predictions", example="Scores")
    expect(page).to_have_url(re.compile("counts=119"))
    calculator(page, "planning")
    fill(calculator(page, "predictions", example=None), threshold="0.3")
    expect(page).to_have_url(re.compile("counts=(?!119)"))
    page.go_back()
    page.go_back()
    expect(cases).to_be_visible()
    expect(metric(cases, "roc_auc")).to_have_text("0.9086")
    planning = calculator(page, "planning")
    expect(page).to_have_url(re.compile("#planning$"))
    page.reload()
    wait_until_ready(page)
    expect(field(planning, "decimals")).to_have_value("auto")


def test_back_from_another_link_brings_the_pasted_rows(open_app):
    page = open_app("predictions")
    cases, rows = page.locator("#predictions"), "actual,predicted\na,a\nb,a\nb,b"
    fill(cases, cases=rows)
    expect(page).to_have_url(re.compile("counts=1,0,1,1"))
    page.evaluate("location.hash = 'predictions?labels=x,y&counts=1,2,3,4&v=1'")
    expect(metric(cases, "total")).to_have_text("10")
    page.wait_for_function("history.state")
    page.go_back()
    expect(field(cases, "cases")).to_have_value(rows)

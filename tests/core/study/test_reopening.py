"""A JSON export opens as what was saved. The version 1 samples were written by release 1.0.0."""

import json
import re
from pathlib import Path

import pytest

from pycore import InputError, Study
from pycore.cli import main

DATA = Path(__file__).parents[2] / "data"
STUDIES = json.loads((DATA / "studies" / "studies.json").read_bytes())


@pytest.fixture
def run(capsys):
    def output(*words, status=0):
        assert main(list(map(str, words))) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return output


def key_results(text):
    """Each one's name and value."""
    table = text.split("Key results\n")[1].split("\n\n")[1]
    return [re.split(r"  +", line)[:2] for line in table.splitlines()[2:]]


def stored(name):
    path = DATA / "stored" / f"{name}-version-1.json"
    return path, json.loads(path.read_bytes())


def test_version_1_gives_back_its_settings_scores_and_rows_left_out(run):
    path, saved = stored("scores")
    data = json.loads(run("report", path, "--format", "json"))
    assert data["settings"].items() >= saved["settings"].items()
    assert (data["skipped"], data["scores"]) == (1, saved["scores"])
    assert data["at_prevalence"]["ppv"] == saved["at_prevalence"]["ppv"]
    assert data["per_class"]["expected_cost"] == saved["per_class"]["expected_cost"]
    text = run("report", path)
    for part in ("90% interval", "0.8889", "A score of 0.3 or more", "needs the file of cases"):
        assert part in text


def test_version_1_gives_back_the_areas_of_a_map():
    path, _ = stored("map")
    assert Study(path).to_dict()["areas"] == [18_000, 13_500, 288_000, 580_500]


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("comparison", ["test_a", "75.05%", "0.9392", "−11.18%", "Only “test_b”"]),
        ("planning", ["1,255"]),
        ("measurement", ["an error of 2.00%"]),
    ],
)
def test_version_1_of_the_other_calculators_opens(name, shown, run):
    text = run("report", stored(name)[0])
    assert [part for part in shown if part not in text] == []


@pytest.mark.parametrize("study", STUDIES, ids=lambda study: study["name"])
def test_any_study_opens_as_it_was_saved(study, run, tmp_path, monkeypatch):
    monkeypatch.chdir(DATA / "studies")
    run(*study["command"].split(), "--confidence", "90%", "-o", path := tmp_path / "saved.json")
    saved, again = (
        json.loads(path.read_bytes()),
        json.loads(run("report", path, "--format", "json")),
    )
    assert set(again.pop("notes")) >= set(saved.pop("notes"))
    assert again == saved
    text = run("report", path, "--brief")
    assert "needs the file of cases" in text
    original = run(*study["command"].split(), "--brief")
    assert text.count("No interval") <= original.count("No interval")
    first, reopened = map(key_results, (original, text))
    # A comparison's difference and test follow in a table of their own.
    assert reopened == first[: 2 if "models" in saved else None]


def test_a_recovery_opens_again(run, tmp_path):
    run(
        "recover",
        "total=569",
        "accuracy=0.928",
        "recall=87.7%",
        "f1=0.901",
        "-o",
        tmp_path / "a.json",
    )
    assert "TP 186, FP 15, FN 26" in run("report", tmp_path / "a.json")


def test_a_clustered_study_never_gets_the_intervals_of_independent_cases(tmp_path):
    study = Study(DATA / "studies" / "lesions.csv", actual="truth", predicted="test_a")
    study.save(path := tmp_path / "saved.json")
    assert Study(path)["recall"].interval[:2] == study["recall"].interval[:2]
    other = Study(path, confidence=0.9)
    assert other["recall"].interval is None
    assert "needs the file of cases" in other.notes()[-1]


def section(text, title):
    return text.split(f"\n{title}\n=")[1].split("\n\n\n")[0]


@pytest.mark.parametrize("classic", [(), ("--classic-intervals",)])
@pytest.mark.parametrize("design", [("--cluster", "patient"), ("--weight", "w", "--cluster", "")])
def test_the_main_tables_of_a_design_open_with_their_intervals(design, classic, run, tmp_path):
    rows = [f"{n // 3},{n % 2},{int((n % 2 == 1) != (n % 7 < 2))},{1 + n % 5}" for n in range(60)]
    (file := tmp_path / "rows.csv").write_text("\n".join(["patient,actual,predicted,w", *rows]))
    command = "report", file, *design, *classic, "--prevalence", "10%"
    run(*command, "-o", path := tmp_path / "saved.json")
    first, reopened = run(*command), run("report", path)
    assert "No interval" not in reopened
    for title in ("Main results", "At another prevalence", "All metrics of “1”"):
        intervals = [re.findall(r"\S+ to \S+\d%?", section(t, title)) for t in (first, reopened)]
        assert intervals[0]
        assert intervals[1] == intervals[0]


def test_saved_results_go_when_the_counts_are_edited(tmp_path):
    _, saved = stored("scores")
    saved["counts"][0][0] += 1
    (path := tmp_path / "edited.json").write_text(json.dumps(saved))
    assert "scores" not in Study(path).to_dict()


def test_changing_a_saved_comparison_needs_the_file(run):
    path, _ = stored("comparison")
    assert "--confidence needs the file" in run("report", path, "--confidence", "0.9", status=2)


@pytest.mark.parametrize("key", ["settings", "scores", "at_prevalence", "per_class"])
@pytest.mark.parametrize("junk", [3, "text", {"roc_auc": "high", "prevalence": [], "tp": 1}])
def test_a_damaged_export_is_refused(key, junk, tmp_path):
    _, saved = stored("scores")
    (path := tmp_path / "damaged.json").write_text(json.dumps(saved | {key: junk}))
    with pytest.raises(InputError):
        Study(path).to_dict()


def test_a_reopened_design_follows_a_new_prevalence(tmp_path):
    rows = {"y_true": [1, 1, 1, 0, 0, 0, 1, 0] * 5, "y_pred": [1, 0, 1, 0, 1, 0, 1, 0] * 5}
    rows["clinic"] = [row // 4 for row in range(40)]
    Study(rows, cluster="clinic", prevalence=0.1).save(path := tmp_path / "saved.json")
    data = Study(path, prevalence=0.3).to_dict()
    assert re.findall(r"prevalence of (\d+%)", data["methods"]) == ["30%"]
    found = data["at_prevalence"]
    # Sensitivity and specificity are both 3/4.
    assert found["ppv"] == pytest.approx(0.75 * 0.3 / (0.75 * 0.3 + 0.25 * 0.7))
    afresh = Study(rows, cluster="clinic", prevalence=0.3).to_dict()["at_prevalence"]
    assert found["ppv_interval"] == pytest.approx(afresh["ppv_interval"])

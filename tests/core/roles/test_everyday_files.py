"""Files as people's tools write them: the ordinary need no question, and the odd get one."""

import pickle
import shlex

import pytest

from pycore import InputError
from pycore.cli import main
from pycore.reading import read_text
from tests.core.roles.helpers import cases, cells, matrix, question

PAIRS = [(1, 1), (0, 0), (1, 0), (0, 0), (1, 1), (0, 1), (1, 1), (0, 0)] * 5
COUNTS = [("a", "a", 45), ("a", "b", 15), ("b", "a", 5), ("b", "b", 35)]


def rows(header, pattern, actual="01", predicted=None):
    """Forty cases, thirty of them right. The flag has nothing to do with either class."""
    lines = (
        pattern.format(a=actual[a], p=(predicted or actual)[p], row=n, flag=n // 8 % 2, age=n % 7)
        for n, (a, p) in enumerate(PAIRS)
    )
    return " ".join([header, *lines])


NUMBERS = rows("y,pred", "{a},{p}")
ANSWERS = rows("y,pred", "{a},{p}", ["no", "yes"])
WORDS = rows("y,pred", "{a},{p}", ["cat", "dog"])


@pytest.mark.parametrize(
    "header",
    [
        "Survived,Predicted",
        "landcover,classification",
        "diagnosis,ai_diagnosis",
        "human_label,llm_label",
        "human_label,gpt4_label",
        "correct_answer,model_answer",
        "label,Scored~Labels",
        "label,forest",
        "human,model",
    ],
)
def test_two_columns_of_codes_among_features(header):
    found = cases(rows(f"id,age,step,{header}", "{row},{age}5,{row},{a},{p}"))
    assert cells(found) == {("0", "0"): 15, ("0", "1"): 5, ("1", "0"): 5, ("1", "1"): 15}


@pytest.mark.parametrize(
    ("text", "likeliest"),
    [
        (rows("age,smoker,prediction", "{age}5,{flag},{p}"), {"actual": "smoker"}),
        (rows("age,sex,prediction", "{age}5,{p},{p}"), {"actual": "sex"}),
        (rows("Class,Survived,prediction", "{flag},{a},{p}"), {"actual": "Survived"}),
        (rows("label,test_taken,rf", "{a},{flag},{p}"), {"models": ["rf"]}),
        (rows("y,prob_1", "{a},0.{p}", "12", "29"), {"positive": "2"}),
        (
            rows("part,y,pred", "{p},{a},1", "01", ["train_set", "test_set"]),
            {"where": {"part": ["test_set"]}},
        ),
        (rows("Model~Type,y,pred", "m{flag},{a},{p}"), {"where": {"Model Type": ["m0"]}}),
        (rows("y,pred,sample_weight", "{a},{p},") + " 1,1,2", {"weight": ""}),
        (NUMBERS + " 1,none none,0", {"exclude": ["none"]}),
        (NUMBERS + " 1,9 9,0", {"exclude": ["9"]}),
        (NUMBERS + " 1,1" * 400 + " 1,0.73", {"exclude": ["0.73"]}),
        (NUMBERS + " 1,-1 -1,0", {"exclude": ["-1"]}),
        (NUMBERS + " 2,2 1,-1 -1,0", {"exclude": ["-1"]}),
        (WORDS + " cat,do", {"keep": ["do"]}),
        (rows("label,score", "{a},{flag}"), {"models": [], "scores": ["score"]}),
        (rows("true_label,label,score", "{a},{a},0.9{age}"), {"models": ["label"]}),
        (rows("is_gold,default,prob", "{flag},{a},0.{p}5"), {"actual": "is_gold"}),
        (NUMBERS + " 20,18", {"exclude": ["18"]}),
        (ANSWERS + " yes,k.A.", {"exclude": ["k.A."]}),
        (WORDS + " -100,cat dog,-100", {"exclude": ["-100"]}),
        (WORDS + " cat,abstain", {"exclude": ["abstain"]}),
        (rows("disease,marker", "{a},{p}{age}", "01", "93"), {"positive": "1"}),
        (ANSWERS + " no,non-diagnostic non-diagnostic,no", {"exclude": ["non-diagnostic"]}),
        (WORDS + " cat,<null>", {"exclude": ["<null>"]}),
        (WORDS + " cat,0.75", {"exclude": ["0.75"]}),
        (WORDS + " fox,wolf", {"exclude": ["wolf"]}),
        (WORDS + " dog,Answer:~dog", {"keep": ["Answer: dog"]}),
        (rows("y,pred", "{a},{p}", ["normal", "odd"], ["benign", "odd"]), {"keep": ["benign"]}),
        ("y,pred 2085,2010 1815,1799 2235,2301 1400,1510 2500,2500", {"keep": ["1400"]}),
        ("y,pred a/b,b/a a,a b,b", {"multilabel": "yes"}),
    ],
    ids=lambda value: str(value)[:20] + str(value)[-20:],
)
def test_what_stands_out_raises_a_question(text, likeliest):
    first = question(text).answers[0].choices
    assert first == likeliest


@pytest.mark.parametrize(
    "header", ["sex", "accuracy", "success", "correctly_classified", "flag", "group"]
)
def test_a_feature_or_a_verdict_is_no_prediction(header):
    assert question(rows(f"label,{header}", "{a},{flag}")).field == "models"


def test_a_lone_column_that_follows_the_truth_is_the_prediction():
    assert matrix(rows("label,bert", "{a},{p}")) == matrix(rows("label,prediction", "{a},{p}"))


@pytest.mark.parametrize(
    "text",
    [NUMBERS + " 2,1", ANSWERS + " maybe,yes", ANSWERS + " ask,ask", WORDS + " dog,hot~dog"],
    ids=lambda text: text[-9:],
)
def test_a_rare_class_is_a_class(text):
    assert matrix(text).size == 3


@pytest.mark.parametrize("name", ["id", "score", "label_count", "patient_id", "correct", "fold"])
def test_counts_may_have_the_name_of_any_column(name):
    text = f"actual,predicted,{name} " + " ".join(f"{a},{p},{n}" for a, p, n in COUNTS)
    assert matrix(text, **question(text).answers[0].choices).total == 100


@pytest.mark.parametrize("name", ["index", "fold", "patient_id"])
def test_counts_may_come_before_the_classes(name):
    text = f"{name},actual,predicted " + " ".join(f"{n},{a},{p}" for a, p, n in COUNTS)
    assert matrix(text, **question(text).answers[0].choices).total == 100


@pytest.mark.parametrize(
    "text",
    [
        "y,pred,smoker a,a,1 b,a,0 c,c,1",
        rows("y,pred,count_of_rooms", "{a},{p},{age}"),
        rows("y,pred,age,notes", "{a},{p},{age}5,"),
        rows("y,prob,word_count", "{a},0.{p}{row}1,{age}"),
        rows("prompt,y,pred", "text~{row},{a},{p}") + " text~0,1,1",
    ],
    ids=lambda text: text.split()[0],
)
def test_a_feature_is_no_count_and_no_run(text):
    assert cases(text).design.cases == len(text.split()) - 1


def test_a_table_of_counts_may_have_ids():
    text = "id,y,pred,k 517,a,a,61 88,b,a,47 902,c,c,35"
    assert matrix(text, **question(text).answers[0].choices).total == 143


def test_counts_under_an_odd_name_may_be_broken_down():
    lines = (f"{site},{a},{p},{n}" for site in "xy" for a, p, n in COUNTS)
    assert question("site,y,pred,f0_ " + " ".join(lines)).answers[0].choices == {"weight": "f0_"}


def test_totals_that_add_up_may_have_any_name():
    text = "y,pred,n a,a,8 a,b,2 a,Kaikki,10 b,a,1 b,b,9 b,Kaikki,10 Kaikki,a,9 Kaikki,b,11"
    assert matrix(text + " Kaikki,Kaikki,20").total == 20


def test_rows_may_be_chosen_by_their_actual_class():
    found = cases(rows("site,y_true,y_pred", "s{flag},{a},{p}"), where={"y_true": ["1"]})
    assert cells(found) == {("1", "0"): 5, ("1", "1"): 15}


def test_several_models_are_listed_together():
    found = cases(rows("y,pred_a,pred_b,pred_c", "{a},{p},{a},{flag}"))
    assert found.origin.understood.endswith("predicted from “pred_a”, “pred_b” and “pred_c”")


@pytest.mark.parametrize("caption", ["Run A", "Best run"])
def test_a_caption_names_no_classes(caption):
    assert read_text(f"{caption}\n50 13\n4 40\n").data.labels == ("Class 1", "Class 2")


def test_tallies_at_the_edge_are_no_classes():
    assert read_text(",a,b,TP,FN\na,50,13,50,13\nb,4,40,40,4\n").data.total == 107


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("actual,predicted,n\na,a,1.2k\na,b,15\nb,a,5\nb,b,3.4k", "1.2k|3.4k"),
        (",a,b\na,1.0,0.4\nb,0.4,1.0", "correlations"),
        ("epoch,loss,accuracy\n1,0.9,0.5\n2,0.5,0.7\n3,0.3,0.9", "No matrix|square"),
    ],
)
def test_other_numbers_are_not_taken_for_counts(text, words):
    with pytest.raises(InputError, match=words):
        read_text(text)


def test_numbered_scores_that_are_named_one_by_one_are_models():
    text = rows("y,prob_m0,prob_m1,prob_m2", "{a},0.{p}5,0.{a}7,0.9{age}")
    assert len(cases(text, scores=["prob_m0", "prob_m1", "prob_m2"]).models) == 3
    assert cases(text, scores=["prob_m"]).labels == ("0", "1", "2")
    assert question(text, task="report").answers[0].choices["task"] == "compare"


def test_too_few_scores_are_not_given_to_the_first_model():
    text = rows("y,a,b,score_b", "{a},{p},{a},0.{a}5")
    assert question(text, models=["a", "b"], scores=["score_b"]).field == "scores"
    first, second = cases(text, models=["a", "b"], scores=["", "score_b"]).models
    assert (first.scores, second.scores.names) == (None, ["score_b"])


def test_a_text_has_no_sheets():
    with pytest.raises(InputError, match="no sheet “test”"):
        cases(NUMBERS, sheet="test")


@pytest.mark.parametrize(
    "text",
    [
        "id,label,prediction,score\n1,1,1,0.9\n2,0,0,0.2",
        "id,confidence,actual,predicted,site\n1,0.9,11,11,Oslo\n2,0.6,21,41,Oslo",
    ],
)
def test_two_rows_are_enough(text):
    assert read_text(text).data.design.cases == 2


def test_a_corner_that_says_map_gives_the_direction():
    found = read_text("Map,a,b\na,45,5\nb,15,35")
    assert (found.rows, found.rows_known) == ("predicted", True)


def test_rows_of_empty_sets_count_all_through_a_large_file():
    found = read_text("y_true,y_pred\n" + "a;b,a\n,\n,\nb,b\na,\n" * 20_000).data
    assert (found.design.cases, found.design.tally(found.actual)[0]) == (100_000, 40_000)


@pytest.mark.parametrize("name", ["m0", "model_0", "fold0"])
def test_the_number_of_a_model_is_no_class(name):
    assert cases(rows(f"truth,{name}", "{a},0.{p}5"), scores=[name]).positive == "1"


@pytest.mark.parametrize(
    "text", ["truth,m0,c a;c,a;b,c0 a,a,c0 c,b;c,c0", "label,label a,a b,a b,b"]
)
def test_a_usual_title_shows_the_header(text):
    said = {"actual": "truth", "models": ["m0"]} if "m0" in text else {"task": "agree"}
    assert cases(text, **said).design.cases == 3


def test_a_question_can_be_sent_to_another_process():
    asked = question(WORDS + " cat,NA")
    copy = pickle.loads(pickle.dumps(asked))
    assert (str(copy), copy.field, copy.answers) == (str(asked), asked.field, asked.answers)


def test_the_printed_flag_leaves_out_a_double_dash(tmp_path, capsys):
    path = tmp_path / "cases.csv"
    path.write_text(WORDS.replace(" ", "\n") + "\ncat,--\n")
    assert main(["report", str(path)]) == 2
    flag = capsys.readouterr().err.split("Use ")[1].split(", or")[0]
    assert main(["report", str(path), *shlex.split(flag)]) == 0
    assert "40 used" in capsys.readouterr().out


def test_a_truth_that_is_named_is_not_passed_over_for_two_features():
    text = rows("target,test_group,smoker,prob", "{a},{flag},{flag},0.{p}5", ["no", "yes"], "28")
    assert "actual from “target”" in cases(text).origin.understood


def test_a_comparison_takes_no_copy_of_the_truth_unasked():
    assert question(rows("y_true,label_id,y_pred", "{a},{a},{p}"), task="compare").field == "models"


def test_raters_are_not_taken_for_models_in_long_form():
    text = "id,model,r1,r2 1,u,a,a 2,u,b,a 1,v,a,b 2,v,b,b"
    assert question(text, task="agree").answers[0].choices == {"where": {"model": ["u"]}}

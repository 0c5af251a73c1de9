"""Files that have one sensible reading, and so need no question."""

from math import isnan

import pytest

from pycore import InputError
from pycore.data.cases import UNRATED
from tests.core.roles.helpers import cases, cells, matrix, notes, reading

FLAGS = " 1,0,1 0,1,0 1,0,1 0,0,1 1,1,0 0,0,0"


@pytest.mark.parametrize(
    ("rows", "actual", "models"),
    [
        ("label,real_estate,prediction" + FLAGS, "label", {"prediction": []}),
        ("y,ref_allele,y_pred" + FLAGS, "y", {"y_pred": []}),
        ("true_positive,y_true,y_pred" + FLAGS, "y_true", {"y_pred": []}),
        ("y_true,y_pred,pred_correct" + FLAGS, "y_true", {"y_pred": []}),
        ("y_true,y_pred,test_group" + FLAGS, "y_true", {"y_pred": []}),
        ("y_test,y_pred_lr,y_pred_rf" + FLAGS, "y_test", {"y_pred_lr": [], "y_pred_rf": []}),
        ("x,y,label,pred 0.5,1.5,a,a 0.2,2.5,b,a 0.1,0.7,a,a", "label", {"pred": []}),
        ("kind,city,prediction a,x,a b,y,a b,y,b a,x,a", "kind", {"prediction": []}),
        ("true_kind,pred_kind,size a,a,1 b,a,2 b,b,1 a,a,1", "true_kind", {"pred_kind": []}),
        ("true_score,predicted_score 1,1 2,3 3,3 2,2", "true_score", {"predicted_score": []}),
        ("y_true,sex,y_prob 1,1,.9 0,1,.2 0,0,.3 1,0,.6 1,0,.7", "y_true", {"y_prob": ["y_prob"]}),
        ("y,pred,credit_score 1,1,500 0,0,600 1,1,700 0,0,400", "y", {"pred": []}),
        ("y,pred,pred_time 1,1,2.5 0,0,1.5 1,1,0.5 0,0,0.7", "y", {"pred": []}),
        ("churn,senior,churn_pred" + FLAGS, "churn", {"churn_pred": []}),
        ("y,logit,proba 1,2.2,.9 0,-2.2,.1 1,0,.5", "y", {"proba": ["proba"]}),
        (
            "y,rf_pred,rf_prob,prob_nn 1,1,.9,.8 0,0,.1,.6",
            "y",
            {"rf_pred": ["rf_prob"], "prob_nn": ["prob_nn"]},
        ),
        (
            '{"y":0,"probs":[0.7,0.2,0.1]} {"y":1,"probs":[0.5,0.4,0.1]}',
            "y",
            {"probs": ["probs_0", "probs_1", "probs_2"]},
        ),
        ("y,p0,p1,p2 0,.8,.1,.1 1,.1,.8,.1 1,.1,.1,.8", "y", {"p": ["p0", "p1", "p2"]}),
        (
            "y,rf_prob_a,rf_prob_b,nn_prob_a,nn_prob_b a,.8,.2,.1,.9 b,.2,.8,.3,.7",
            "y",
            {"rf_prob": ["rf_prob_a", "rf_prob_b"], "nn_prob": ["nn_prob_a", "nn_prob_b"]},
        ),
    ],
)
def test_roles_come_from_whole_names(rows, actual, models):
    roles = reading(rows).roles
    assert (roles.actual, {m.name: list(m.scores) for m in roles.models}) == ([actual], models)


@pytest.mark.parametrize(
    ("rows", "labels", "note"),
    [
        ("0,0.0 1,1.0", ("0", "1"), "one class"),
        ("True,1 False,0", ("False", "True"), "one class"),
        ("Cat,cat Dog,dog", ("Cat", "Dog"), "one class"),
        ("log_in,Log~in bug,bug! bug,bug", ("bug", "log_in"), "one class"),
        ("A,a a,a", ("A", "a"), "separate classes"),
        ("1.1,1.1 1.10,1.10", ("1.1", "1.10"), "separate classes"),
        ("é,e\u0301 b,b b,", ("b", "é"), "empty label"),
        ("0,0 1,1 NA,1 1,1", ("0", "1"), "4 rows: 3 used, 1 left out"),
        ("Y,Y N,N None,N", ("N", "Y"), "missing label"),
        ("0,0 0,0", ("0", "1"), "“1” was added"),
        ("male,female male,male None,male", ("female", "male", "None"), ""),
        ("-1,-1 0,1 1,0", ("-1", "0", "1"), ""),
        (
            "sea,sea lion,lion sea~lion,lion red~fox,sea big~cat,sea",
            ("big cat", "lion", "red fox", "sea", "sea lion"),
            "",
        ),
    ],
)
def test_spellings(rows, labels, note):
    found = cases("actual,predicted " + rows)
    assert (found.labels, found.multilabel) == (labels, False)
    assert note in notes(found)


@pytest.mark.parametrize(
    ("rows", "said", "total", "weighted"),
    [
        ("actual,predicted,Freq a,a,5 b,a,2", {}, 7, False),
        ("actual,predicted,count(*) a,a,5 b,a,2", {}, 7, False),
        ("actual,predicted,n a,a,5 b,b,2 a,Sum,5 b,Sum,2 Sum,a,5 Sum,b,2 Sum,Sum,7", {}, 7, False),
        ("actual,predicted,n a,a,5 a,All,6 a,b,1 b,b,2 b,All,2", {}, 8, False),
        ("actual,predicted None,None Partial,None Total,Total", {}, 3, False),
        ("actual,predicted,n a,a,5 b,a,2 a,a,1", {"weight": "N"}, 8, False),
        ("actual,predicted,n a,a,5 b,a,2 a,a,1", {"weight": ""}, 3, False),
        ("k,actual,predicted,n 1,a,a,5 1,b,a,2 2,a,a,1", {"by": ["k"]}, 8, False),
        ("actual,predicted,Freq a,a,0.75 b,a,0.25", {}, 1, True),
        ("actual,predicted,weight a,a,70 b,a,80 a,a,75", {}, 3, False),
        ("actual,predicted,weight a,a,70 b,a,80", {"weight": "weight"}, 150, True),
        ("actual;predicted;sample_weight a;a;1,250 b;a;0,75 b;b;", {}, 2, True),
        ("actual,predicted,n,sample_weight a,a,3,0.5 b,a,1,2.5", {}, 4, True),
        ("actual,predicted,sample_weight a,a,3 b,a,4", {"weight": ""}, 2, False),
    ],
)
def test_counts_and_weights(rows, said, total, weighted):
    found = matrix(rows, **said)
    assert (found.total, found.weighted) == (total, weighted)


def test_unused_columns_are_named():
    said = notes(cases("actual,predicted,weight,site a,a,70,x b,a,80,x a,a,75,x"))
    assert "“weight” was not used" in said
    assert "not used: “site”" in said


def test_excluded_cases_are_counted_by_actual_class():
    found = cases("y,pred pos,pos neg,unsure Pos,unsure neg,neg unsure,neg", exclude=["Unsure"])
    assert found.origin.excluded == {"unsure": {"neg": 1, "pos": 1, "unsure": 1}}
    assert (found.labels, found.origin.skipped) == (("neg", "pos"), 3)


def test_where_takes_any_spelling_and_names_what_there_is():
    rows = "epoch,y,pred 1,a,b 2.0,a,a 2,b,b 3,b,a"
    assert cells(cases(rows, where={"Epoch": ["2"]})) == {("a", "a"): 1, ("b", "b"): 1}
    with pytest.raises(InputError, match=r"No row has “4” in “epoch”\. It holds “1”"):
        cases(rows, where={"epoch": ["4"]})


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ("0,0,0.9 1,1,0.95 1,0,0.6 0,1,0.7", "confidence"),
        ("0,0,0.9 1,1,0.1 1,0,0.6 0,1,0.2", "no higher"),
        ("a,a,0.1 b,b,0.9 b,a,0.2 a,b,0.7", "positive class"),
        ("0,0,0.1 1,1,0.9 1,0,0.2 0,1,high", "not numbers"),
    ],
)
def test_unfit_guessed_score_is_left_out(rows, reason):
    found = reading("y_true,y_pred,score " + rows)
    assert set(cells(found.data).values()) == {1}
    assert (found.data.model.scores, found.roles.models[0].scores) == (None, [])
    assert reason in notes(found.data)


@pytest.mark.parametrize(
    ("rows", "threshold"),
    [
        ("y,score 0,0.2 1,0.7", 0.5),
        ("y;score 0;20% 1;70,5%", 0.5),
        ("y,score 0,12 1,30", None),
        ("y,decision_function 0,0.2 1,0.7", None),
        ("y,logit 0,0.2 1,0.7", 0),
        ("truth,.pred_yes,.pred_no yes,0.8,0.2 no,0.4,0.6", 0.5),
    ],
)
def test_only_a_probability_is_cut(rows, threshold):
    model = cases(rows).model
    assert (model.threshold, model.scores.per_class) == (threshold, False)


def test_a_missing_score_costs_a_row_only_where_it_is_needed():
    rows = "y_true;y_pred;y_score 0;0;0,1 0;0;0,3 1;1;0,8 1;1;"
    both, alone = cases(rows), cases(rows, models=[])
    *known, last = both.model.scores.columns[0]
    assert (known, isnan(last), both.origin.skipped) == ([0.1, 0.3, 0.8], True, 0)
    assert (alone.design.cases, alone.origin.skipped) == (3, 1)


def test_a_chosen_score_needs_no_other_choice():
    found = cases("y,other,marker 0,1,12 1,0,30 1,1,25", scores=["marker"])
    assert (found.model.name, found.model.predicted) == ("marker", None)


def test_largest_score_wins_and_ties_go_to_the_first_class():
    found = cases("actual,p_c,p_b,p_a a,0.1,0.2,0.7 b,0.4,0.4,0.2 b,0.8,0.1,0.1")
    assert cells(found) == {("a", "a"): 1, ("b", "b"): 1, ("b", "c"): 1}
    assert "tied in 1 row" in notes(found)


def test_models_in_columns_and_in_long_form_agree():
    wide = "y,pred_a,pred_b,score_a,score_b 1,1,0,0.9,0.2 0,0,0,0.1,0.3 0,1,,0.7, 1,1,1,.8,.6"
    long = (
        "id,model,y,pred,score 1,a,1,1,0.9 2,a,0,0,0.1 3,a,0,1,0.7 4,a,1,1,.8 "
        "4,b,1,1,.6 2,b,0,0,0.3 1,b,1,0,0.2"
    )
    for found, second in ((cases(wide), "pred_b"), (cases(long), "b")):
        assert [list(model.predicted) for model in found.models] == [[1, 0, 1], [0, 0, 1]]
        assert list(found.models[1].scores.columns[0]) == [0.2, 0.3, 0.6]
        assert (found.origin.unanswered, found.origin.skipped) == ({second: 1}, 1)
    swapped = cases(wide, models=["pred_b", "pred_a"])
    assert [model.scores.names for model in swapped.models] == [["score_b"], ["score_a"]]


def test_compare_guesses_models_under_their_own_names():
    found = cases("fold,truth,bayes,forest 1,a,a,b 1,b,b,b 2,a,b,a", task="compare")
    assert [model.name for model in found.models] == ["bayes", "forest"]


def test_raters_may_miss_items():
    found = cases("item,r1,r2,r3 a,1,1, b,2,NA,3 c,,, d,3,2,2 e,1,2,1", task="agree")
    assert sorted(found.raters["r3"]) == [UNRATED, 0, 1, 2]
    assert (list(found.raters), found.origin.skipped) == (["r1", "r2", "r3"], 1)


def test_groups_may_be_crossed_and_keep_cases_with_no_value():
    found = cases("sex,site,y,pred f,10,a,a f,9,a,b m,,b,b f,9,b,b", by=["sex", "site"])
    assert found.groups.levels == ["f × 9", "f × 10", "m × (missing)"]
    assert found.design.tally(found.groups.codes) == {0: 2, 1: 1, 2: 1}


def test_patients_who_repeat_are_clusters_wherever_they_do():
    once = " ".join(f"p{n},{n % 2},1" for n in range(3000))
    assert not cases(f"patient_id,y,pred {once}").design.clusters
    found = cases(f"patient_id,y,pred {once} p7,0,0")
    assert (found.design.sampled, "taken as a cluster" in notes(found)) == ([3000], True)
    assert not cases(f"patient_id,y,pred {once} p7,0,0", cluster="").design.clusters


def test_a_patient_who_repeats_only_in_a_row_that_is_left_out_is_no_cluster():
    assert not cases("patient_id,y,pred a,1,1 b,0,0 c,1,0 a,,1").design.clusters


def test_counts_within_strata_are_called_counts():
    found = cases("s,k,y,pred,n a,90,0,0,5 a,90,1,0,2 b,60,1,1,4", stratum="s", stratum_size="k")
    assert (found.design.cases, "counts from “n”" in found.origin.understood) == (11, True)


def test_clusters_lie_within_strata():
    rows = "s,size,psu,y,pred a,10,1,0,0 a,10,1,1,1 a,10,2,1,0 b,6,1,0,0"
    design = cases(rows, stratum="s", stratum_size="size", cluster="psu").design
    assert (design.sampled, design.stratum_sizes) == ([2, 1], [10, 6])


@pytest.mark.parametrize(
    "rows",
    [
        "y_true,y_pred a;b,a , b,b;a",
        "y_true,y_pred b~|~a,a ,| b,a|b",
        """y_true,y_pred "['a',~'b']",['a'] [],[] ['b'],"['b','a']\"""",
        """y_true,y_pred "{'a',~'b'}",{'a'} set(),set() {'b'},"{'b','a'}\"""",
        '{"y":["a","b"],"pred":["a"]} {"y":[],"pred":[]} {"y":["b"],"pred":["b","a"]}',
        "true_a,true_b,pred_b,pred_a 1,1,0,1 0,0,0,0 0,1,1,1",
        "a,b,prob_a,prob_b 1,1,.9,.2 0,0,.1,.4 0,1,.5,.8",
    ],
)
def test_sets_of_labels(rows):
    found = cases(rows)
    pairs = found.design.tally(zip(found.actual, found.predictions(found.model), strict=True))
    assert (found.labels, pairs) == (("a", "b"), {(3, 1): 1, (0, 0): 1, (2, 3): 1})


@pytest.mark.parametrize(
    ("rows", "said", "words"),
    [
        ("k,r1,r2 a,0,0 b,1,0", {"task": "agree", "model_column": "k"}, "each rater a column"),
        ("true_a,true_b,pred_a,pred_b 1,1,0,1 0,1,0,1", {"by": ["true_b"]}, "give a copy"),
        ("y_a,y_b,m_a,m_c 1,1,0,1 0,1,0,1", {"actual": "y", "models": ["m"]}, "both sides"),
        ("actual,predicted a,0 b,1", {}, "no class is in both"),
        ("actual,predicted a,a b,b", {"actual": "truth"}, "no column “truth”"),
        ("actual,predicted a,a b,b", {"actual": "actual", "models": ["actual"]}, "twice"),
        ("actual,predicted a,a b,b", {"order": ["a"]}, "leaves out “b”"),
        ("actual,predicted a,a b,b", {"task": "compare"}, "two or more models"),
        ("actual,score 0,0.1 1,inf", {"scores": ["score"]}, "“inf” is not a number"),
        ("y,p1,p2,p3 0,.8,.1,.1 1,.1,.8,.1 2,.1,.1,.8", {}, "scores of “0”"),
        ("actual,predicted,sample_weight a,a,-1 b,b,1", {}, "negative"),
        ("actual,predicted,sample_weight a,a,1e999999999 b,b,1", {}, "exponent"),
        ("actual,predicted,sample_weight a,a,0 b,b,0", {}, "zero"),
        ("actual,predicted,n a,a,1.200 b,b,3.400", {}, "two ways"),
        ("actual,predicted,n a,a,8 ,b,2 b,a,1 ,b,9", {}, "merged cells"),
        ("id,model,y,pred 1,a,0,0 1,a,0,1 1,b,0,0", {}, "two rows"),
        ("id,model,y,pred 1,a,0,0 2,a,0,1 1,b,1,0", {}, "differ in “y”"),
        ("s,k,y,pred a,5,0,0 a,6,1,1", {"stratum": "s", "stratum_size": "k"}, "several sizes"),
        ("g,y,pred " + " ".join(f"{n},0,1" for n in range(1001)), {"by": ["g"]}, "1,001 groups"),
        (
            "id,y_pred " + " ".join(f"{n},{n % 2}" for n in range(100)),
            {"actual": "id"},
            "Column “id”",
        ),
        ("id,y_pred " + " ".join(f"{n},{n % 2}" for n in range(20_000)), {"actual": "id"}, "limit"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_refusals_name_the_cause(rows, said, words):
    with pytest.raises(InputError, match=words):
        cases(rows, **said)

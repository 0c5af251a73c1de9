"""Runs over the same cases are not pooled, whatever their column is called. Features are."""

import random

import pytest

from tests.core.roles.helpers import cases, question

# Within the sample, across its end, and beyond it.
SIZES = [40, 290, 700]


def truths(size, seed=1):
    return random.Random(seed).choices("01", k=size)


def text(header, rows):
    return " ".join([header, *(",".join(map(str, row)) for row in rows)])


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("values", [["rf", "svm", "knn"], [0.2, 0.7]], ids=str)
def test_the_same_sequence_of_classes_shows_runs(size, values):
    rows = [(value, y, y) for value in values for y in truths(size)]
    table = text("stage,y_true,y_pred", rows)
    assert cases(table, **question(table).answers[0].choices).design.cases == size
    assert cases(table, ignore=["stage"]).design.cases == size * len(values)


@pytest.mark.parametrize("size", SIZES)
def test_runs_may_alternate(size):
    rows = [(trial, y, y) for y in truths(size) for trial in (1, 2)]
    assert question(text("trial,y_true,y_pred", rows)).field == "where"


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(("name", "pattern"), [("id", "{}"), ("file", "img{}.png")])
def test_ids_show_runs_whose_classes_are_sorted(size, name, pattern):
    own = list(enumerate(sorted(truths(size))))
    # The second run lacks its last case.
    rows = [(run, pattern.format(n), y, y) for run in "ab" for n, y in own][:-1]
    assert question(text(f"name,{name},y_true,y_pred", rows)).field == "where"


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(
    "classes",
    [
        truths,
        lambda size, seed: ["0"] * (size // 2) + ["1"] * (size // 2),
        lambda size, seed: ["0", "1"] * (size // 2),
        lambda size, seed: ["0"] * (size - 1) + ["1"],
    ],
    ids=["random", "sorted", "in turns", "rare"],
)
def test_sites_of_equal_size_are_no_runs(size, classes):
    rows = [(site, y, y) for site in (1, 2) for y in classes(size, site)]
    assert cases(text("site,y_true,y_pred", rows)).design.cases == 2 * size


def test_the_views_of_each_patient_are_a_cluster():
    rows = [(n, view, y, y) for n, y in enumerate(truths(50)) for view in ("front", "side")]
    assert cases(text("patient_id,view,y_true,y_pred", rows)).design.sampled == [50]


@pytest.mark.parametrize("tiles", [[100] * 6, [200] * 6, [3, 1, 4, 2, 5, 1] * 8], ids=len)
@pytest.mark.parametrize("header", ["slide_id,tile_id", "slide_id,tile", "slide,tile_id"])
def test_the_parts_of_each_case_are_no_runs(header, tiles):
    slides = zip(tiles, sorted(truths(len(tiles))), strict=True)
    rows = [(n, tile, y, y) for n, (size, y) in enumerate(slides) for tile in range(size)]
    assert cases(text(f"{header},y_true,y_pred", rows)).design.cases == sum(tiles)


def test_a_feature_that_starts_with_zeros_is_not_kept():
    rows = [(max(n - 400, 0), y, y) for n, y in enumerate(truths(40_000))]
    design = cases(text("amount,y_true,y_pred", rows)).design
    assert (design.cases, design.records < 100) == (40_000, True)

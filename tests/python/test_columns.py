"""Which of a frame's columns are places, and which labels the steps."""

import warnings
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest

import gamblor

each_library = pytest.mark.parametrize("library", [pd, pl], ids=["pandas", "polars"])


@each_library
@pytest.mark.parametrize("cell", ["100", "$1,200.50", "(7%)", "-1e3"])
def test_a_first_column_of_numbers_and_text_is_never_dropped(library, cell):
    with pytest.raises(gamblor.InputError, match=r'"A".*convert it.*"step"'):
        gamblor.plan(library.DataFrame({"A": ["-", cell], "B": [1, 1]}), line=True)


@pytest.mark.parametrize(
    ("cells", "total"),
    [([Decimal("100.5"), 300], 400.5), (pd.Categorical([100, 300]), 400), (pd.Categorical([None, 300]), 301)],
)
def test_numbers_are_a_place_whatever_holds_them(cells, total):
    for columns in {"A": cells, "B": [1, 1]}, {"B": [1, 1], "A": cells}:
        assert gamblor.plan(pd.DataFrame(columns), line=True).total == total


@each_library
@pytest.mark.parametrize("labels", [["Mon", "Tue"], ["Day 1", "Day 2"], ["14.03.2024", "15.03.2024"]])
def test_text_labels_the_steps_with_a_note(library, labels):
    with pytest.warns(gamblor.Note, match='"when" is taken to label'):
        assert gamblor.plan(library.DataFrame({"when": labels, "A": [1, 2]})).total == 3


@each_library
@pytest.mark.parametrize(
    ("name", "labels"),
    [
        (name, (1, 2, 3))
        for name in ("year", "Month", "timestamp", "time_step", "Day No.", "Time (UTC)", "Unnamed: 0", "")
    ]
    + [("day", (3, 1, 2)), ("hour", (23, 0, 1)), ("step", (1, 2, 4))],
)
def test_step_numbers_are_read_as_in_a_file(tmp_path, library, name, labels):
    path = tmp_path / "rewards.csv"
    path.write_text(f"{name},A,B\n" + "{},5,0\n{},6,0\n{},-20,-20\n".format(*labels))
    with warnings.catch_warnings(action="ignore", category=gamblor.Note):
        expected = gamblor.plan(path, line=True)
    with pytest.warns(gamblor.Note, match={(3, 1, 2): "sorted", (1, 2, 4): "from 2 to 4"}.get(labels, "to label")):
        plan = gamblor.plan(library.read_csv(path), line=True)
    assert (plan.total, plan.windows) == (expected.total, expected.windows)


@pytest.mark.filterwarnings("ignore::gamblor.Note")
@each_library
def test_sorted_rows_are_answered_where_they_stood(library):
    frame = library.DataFrame({"day": [3, 1, 2], "A": [9, 0, 0], "B": [0, 2, 1]})
    np.testing.assert_array_equal(gamblor.regret(frame).to_numpy(), [[3, 0, 9], [1, 2, 0], [2, 1, 0]])


@each_library
@pytest.mark.parametrize(("name", "cells"), [("Jahr", [2020, 2021, 2022]), ("Total", [5, 1, 3]), ("hour", [5, 1, 3])])
def test_a_doubtful_place_is_noted(library, name, cells):
    columns = {name: cells, "A": [1, 0, 0]} if name == "Jahr" else {"A": [1, 0, 0], name: cells}
    with pytest.warns(gamblor.Note, match=f'"{name}" is taken for a place'):
        assert gamblor.plan(library.DataFrame(columns), line=True).total == sum(cells)

"""A frame's columns have the parts that they would have in a file."""

from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest

import gamblor

each_library = pytest.mark.parametrize("library", [pd, pl], ids=["pandas", "polars"])
quietly = pytest.mark.filterwarnings("ignore::gamblor.Note")

STEPS = "Stunde", "year", "Jahr", "Month", "timestamp", "time_step", "Day No.", "Time (UTC)", "Unnamed: 0", ""
NUMBERED = [(name, (1, 2, 3)) for name in STEPS] + [("day", (3, 1, 2)), ("hour", (23, 0, 1)), ("step", (1, 2, 4))]
FILES = [f"{name},A,B\n" + "{},5,0\n{},6,1\n{},-20,-20\n".format(*labels) for name, labels in NUMBERED] + [
    "when,A\nMon,1\nTue,2\n",
    "when,A\n15.03.2024,1\n14.03.2024,-2\n",
    'A,B\n-,1\n"$1,200.50",1\n(7),1\n',
    "day,A,B,Total,note\n1,1,2,3,x\n2,5,4,9,y\n",
    "Datum,Stunde,A\n2024-03-14,23,1\n2024-03-15,0,2\n",
    "end,start,A\n2024-03-14T01:00Z,2024-03-14T00:00Z,1\n2024-03-14T02:00Z,2024-03-14T01:00Z,2\n",
    "date,town,takings\n2024-03-15,A,1\n2024-03-14,B,2\n2024-03-14,A,1\n",
    "town,2024-03-14,2024-03-15\nA,1,5\nB,3,2\n",
    "date,Hour23,Hour24,Hour01\n2024-03-14,1,2,-3\n",
]


@quietly
@each_library
@pytest.mark.parametrize("text", FILES)
def test_a_frame_is_read_as_its_file_is(tmp_path, library, text):
    (path := tmp_path / "1.csv").write_text(text)
    expected, plan = (gamblor.plan(rewards, line=True) for rewards in (path, library.read_csv(path)))
    assert plan.to_json() == expected.to_json()
    assert len(plan.to_frame()) == len(plan.route)


@pytest.mark.parametrize(
    ("cells", "total"),
    [([Decimal("100.5"), 300], 400.5), (pd.Categorical([100, 300]), 400), (pd.Categorical([None, 300]), 301)],
)
def test_numbers_are_a_place_whatever_holds_them(cells, total):
    for columns in {"A": cells, "B": [1, 1]}, {"B": [1, 1], "A": cells}:
        assert gamblor.plan(pd.DataFrame(columns), line=True).total == total


def test_the_first_column_may_have_128_bits():
    frame = pl.DataFrame({"A": pl.Series([2**70, 1, 2], dtype=pl.Int128), "B": [0, 5, 0]})
    assert gamblor.plan(frame, line=True).total == 2**70 + 7


@each_library
def test_a_word_among_numbers_is_never_passed_over(library):
    frame = library.DataFrame({"A": ["1", "closed", "3"], "B": [1, 1, 1]})
    with pytest.raises(gamblor.InputError, match=r'row 1, column "A".*`na="closed"`'):
        gamblor.plan(frame, line=True)
    assert gamblor.plan(frame, line=True, na=["closed", 3], missing="zero").total == 3


@each_library
def test_columns_are_places_only_when_the_caller_says_so(library):
    frame = library.DataFrame({"step": [1, 2], "price": [3, 4], "solar": [9, 1]})
    with pytest.raises(gamblor.InputError, match=r'"price" and "solar".*`value=.*`complete`'):
        gamblor.plan(frame)
    assert [gamblor.plan(frame, **said).total for said in ({"value": "price"}, {"complete": True})] == [7, 13]


@quietly
@each_library
def test_places_must_have_one_unit_and_be_no_summaries(library):
    def total(names, **options):
        frame = library.DataFrame({names[0]: [300, 100], names[1]: [0.2, 0.2]})
        return gamblor.plan(frame, line=True, **options).total

    assert total(["A [€/MWh]", "B [€/kWh]"]) == 500
    with pytest.raises(gamblor.InputError, match="different units"):
        total(["A [ct/kWh]", "B [€/kWh]"])
    with pytest.raises(gamblor.InputError, match='`keep="Max"`'):
        total(["Max", "B"])
    assert [total(["Max", "B"], keep="Max"), total(["Max", "B"], exclude="Max")] == [400, 0.4]


@quietly
@each_library
def test_rows_and_columns_are_answered_where_they_stood(library):
    frame = library.DataFrame({"day": [3, 1, 2], "A": [9, 0, 0], "Total": [9, 2, 1], "B": [0, 2, 1]})
    expected = [[3, 0, np.nan, 9], [1, 2, np.nan, 0], [2, 1, np.nan, 0]]
    np.testing.assert_array_equal(gamblor.regret(frame, complete=True).to_numpy(), expected)
    assert gamblor.plan(frame, complete=True).to_frame()["place"].to_list() == ["B", "B", "A"]


def test_an_index_labels_the_rows_as_they_stand():
    for index in ["b", "a", "b"], pd.Index([3, 2, 1], name="left"), [7, 7, 5]:
        plan = gamblor.plan(pd.DataFrame({"A": [5, 0, 0], "B": [0, 0, 1]}, index), line=True)
        assert (plan.route[0], plan.to_frame().index.tolist()) == (0, list(index))


def test_an_index_of_names_beside_dates_holds_the_places():
    frame = pd.DataFrame([[1, 5, 0], [3, 2, 1]], ["A", "B"], pd.date_range("2024-03-14", periods=3))
    assert gamblor.plan(frame, line=True).to_json() == gamblor.plan(frame.T, line=True).to_json()

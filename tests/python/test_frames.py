"""Rewards as pandas, polars and xarray objects, and as files."""

import copy
import datetime as dt
import json
import pickle
import warnings
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest
import xarray as xr
from dateutil.tz import tzstr

import gamblor

HOURS = pd.date_range("2024-03-31", periods=6, freq="h", tz="Europe/Berlin", name="time", unit="us")
PRICES = pd.DataFrame({"Oslo": [9, 1, 2, 9, 9, 9], "Köln": [9, 9, 9, 1, 8, 9]}, HOURS)
JOB = {"complete": True, "minimize": True, "length": "3h", "move_cost": 1}


def as_polars(frame):
    times = pl.Series("time", frame.index.tz_convert(None).to_numpy()).dt.replace_time_zone("UTC")
    return pl.DataFrame(
        [times.dt.convert_time_zone("Europe/Berlin"), *(pl.Series(n, c.to_numpy()) for n, c in frame.items())]
    )


FORMS = {
    "pandas": lambda frame: frame,
    "a column of times": lambda frame: frame.reset_index(),
    "nullable": lambda frame: frame.convert_dtypes(),
    "mixed": lambda frame: frame.astype({"Oslo": "f4", "Köln": "u1"}),
    "decimals": lambda frame: frame.map(Decimal),
    "polars": as_polars,
    "lazy polars": lambda frame: as_polars(frame).lazy(),
    "xarray": lambda frame: xr.DataArray(frame, dims=("time", "zone")),
    "xarray with time last": lambda frame: xr.DataArray(frame, dims=("time", "zone")).T,
    "xarray on dask": lambda frame: xr.DataArray(frame, dims=("time", "zone")).chunk(2),
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_names_and_times_carry_through(form):
    plan = gamblor.plan(form(PRICES), **JOB, start="oslo", pin={HOURS[5]: "Köln"})
    assert (plan.total, plan.windows) == (5, [(1, 3)])
    assert plan.to_frame()["place"].to_list() == ["Oslo"] * 3 + ["Köln"] * 3
    window = json.loads(plan.to_json())["windows"][0]
    assert [pd.Timestamp(window[end]) for end in ("from", "until")] == [HOURS[1], HOURS[4]]
    assert window["until"].endswith("+02:00")


def test_frames_come_back_in_kind():
    regret = gamblor.regret(PRICES.to_numpy(), **JOB | {"length": 3})
    expected = pd.DataFrame(regret, HOURS, PRICES.columns)
    for name in "pandas", "a column of times", "polars", "xarray", "xarray with time last":
        assert gamblor.regret(FORMS[name](PRICES), **JOB).equals(FORMS[name](expected))
    assert gamblor.plan(PRICES, **JOB).to_frame().index.equals(HOURS)
    assert gamblor.plan(as_polars(PRICES), **JOB).to_frame()["time"].equals(as_polars(PRICES)["time"])


def test_a_series_or_a_flat_array_is_one_place():
    series = PRICES["Oslo"]
    job = {"minimize": True, "length": 2}
    forms = series, series.rename(None), pl.Series(series.to_numpy()), xr.DataArray(series), series.to_numpy()
    for rewards in forms:
        plan = gamblor.plan(rewards, **job)
        regret = gamblor.regret(rewards, **job)
        assert (plan.total, plan.windows) == (3, [(1, 2)])
        assert (type(regret), regret.shape) == (type(rewards), (6,))
    assert gamblor.plan(series.tolist(), **job).total == 3
    assert gamblor.plan(series, **job, at=HOURS[2]).total == 11
    assert gamblor.plan(series, **job, at=HOURS[2] + pd.Timedelta("59min")).total == 18


def test_missing_integers_are_closed_and_the_rest_stay_exact():
    columns = {"a": [2**60 + 1, None, 5], "b": [None, None, 1]}
    for frame in pd.DataFrame(columns, dtype="Int64"), pl.DataFrame(columns):
        plan = gamblor.plan(frame, complete=True, windows=2)
        assert (plan.total, plan.windows) == (2**60 + 6, [(0, 0), (2, 2)])


@pytest.mark.parametrize(
    "index",
    [
        pd.date_range("2024-01-01", periods=6),
        pd.period_range("2024-01-01", periods=6, freq="D"),
        pd.date_range("2024-01-01", periods=6).date,
        pd.date_range("2024-01-01", periods=6).astype(str),
        pd.date_range("2024-01-01", periods=6, tz="Asia/Tokyo").astype(str),
        pd.date_range("2024-01-01", periods=6, tz=dt.timezone(dt.timedelta(hours=5, minutes=30))),
        pd.date_range("2024-01-01", periods=6, tz="UTC").as_unit("s"),
    ],
)
@pytest.mark.parametrize("length", ["3d", dt.timedelta(days=3), np.timedelta64(72, "h"), pd.Timedelta("3D")])
def test_every_kind_of_time(index, length):
    plan = gamblor.plan(PRICES.set_axis(index), **JOB | {"length": length}, pin={index[0]: "Köln"})
    assert (plan.total, plan.route[0]) == (6, 1)


def test_times_are_sorted_and_gaps_closed_as_in_a_file():
    gapped = PRICES.drop(HOURS[2])[::-1]
    with pytest.warns(gamblor.Note):
        plan = gamblor.plan(gapped, **JOB)
    with pytest.warns(gamblor.Note):
        regret = gamblor.regret(gapped, **JOB)
    assert (plan.total, plan.windows) == (18, [(3, 5)])
    assert plan.to_frame().index.equals(HOURS)
    assert regret.index.equals(gapped.index)
    assert regret.loc[HOURS[3], "Köln"] == 0 < regret.loc[HOURS[3], "Oslo"]
    assert gamblor.plan(gapped[::-1], **JOB | {"length": 2}, gaps="join").total == 3
    with pytest.raises(gamblor.InputError, match="repeats"):
        gamblor.plan(pd.concat([PRICES, PRICES[:1]]), **JOB)


@pytest.mark.parametrize("order", [1, -1])
def test_local_times_across_a_clock_change(order):
    aware = PRICES.set_axis(pd.date_range("2024-10-27", periods=6, freq="h", tz="Europe/Berlin"))
    local = aware.tz_localize(None)[::order]
    with warnings.catch_warnings(action="ignore", category=gamblor.Note):
        plan, regret = (call(local, tz="Europe/Berlin", **JOB) for call in (gamblor.plan, gamblor.regret))
    assert (plan.total, plan.to_frame().index.tolist()) == (5, aware.index.tolist())
    np.testing.assert_array_equal(regret[::order], gamblor.regret(aware, **JOB))


def test_an_integer_is_a_label_where_labels_are_integers():
    stations = pd.DataFrame([[1, 5, 0], [1, 5, 0]], ["Mon", "Tue"], [30, 0, 1])
    plan = gamblor.plan(stations, edges=np.array([[30, 0], [0, 1]]), start=1, pin={"Tue": 0})
    assert plan.route.tolist() == [2, 1]
    assert plan.to_frame()["place"].to_dict() == {"Mon": 1, "Tue": 0}
    assert gamblor.plan(PRICES, complete=True, start=1).route[0] == 1
    with pytest.warns(gamblor.Note, match='0 is "1"'):
        assert gamblor.plan("examples/gamblor.txt", start=1).route[0] == 1


def test_a_column_that_counts_steps_is_no_place():
    assert gamblor.plan(pl.DataFrame({"day": [100, 101], "a": [1, 2]})).total == 3


@pytest.mark.parametrize(
    ("rewards", "options", "message"),
    [
        (PRICES.assign(Bonn="5 kg"), {}, 'column "Bonn"'),
        (as_polars(PRICES).with_columns(Bonn=pl.lit("5 kg")), {}, 'column "Bonn"'),
        (PRICES[:0], {}, "empty"),
        (pd.DataFrame(), {}, "empty"),
        (pl.DataFrame(), {}, "empty"),
        (PRICES.set_axis(["a", "a"], axis=1), {}, '"a"'),
        (PRICES.set_axis([pd.NaT, *HOURS[1:]]), {}, "row 0"),
        (PRICES.to_xarray(), {}, "Dataset"),
        (PRICES, {"start": "Olso"}, "Oslo"),
        (PRICES, {"length": "90m"}, "1h"),
        (PRICES, {"sheet": "a"}, "only to files"),
    ],
)
def test_wrong_frames_are_named(rewards, options, message):
    with pytest.raises(gamblor.InputError, match=message):
        gamblor.plan(rewards, complete=True, **options)


def test_a_file_is_read_as_the_command_reads_it(tmp_path, command):
    path = tmp_path / "prices.csv"
    (PRICES / 10).tz_localize(None).to_csv(path)
    reading = {"tz": "Europe/Berlin", "from_": dt.datetime(2024, 3, 31, 1), "only": ["Oslo", "K*"]}
    table = gamblor.read(path, **reading)
    assert (table.shape, table.places) == ((5, 2), ["Oslo", "Köln"])
    pd.testing.assert_frame_equal(table.to_frame(), PRICES[1:] / 10, check_names=False, check_freq=False)

    flags = ["--tz", "Europe/Berlin", "--from", "2024-03-31T01:00", "--complete", "--minimize", "--length", "2h"]
    job = {"complete": True, "minimize": True, "length": "2h"}
    for plan in gamblor.plan(table, **job), gamblor.plan(path, **reading, **job):
        assert plan.total == 0.3
        assert json.loads(plan.to_json()) == command(path, *flags)
    assert gamblor.regret(table, **job).index.equals(HOURS[1:])
    with pytest.raises(gamblor.InputError, match="give it to `read`"):
        gamblor.plan(table, tz="UTC")


def test_one_file_a_place(tmp_path):
    for name, column in PRICES.items():
        column.rename("price").to_csv(tmp_path / f"{name}.csv")
    paths = [tmp_path / "Oslo.csv", tmp_path / "Köln.csv"]
    assert gamblor.plan(gamblor.read(*paths, value="price"), **JOB).total == 5
    assert gamblor.plan(paths, value="price", **JOB).total == 5


def test_reading_speaks_in_pythons_names(tmp_path):
    path = tmp_path / "days.csv"
    with pytest.raises(FileNotFoundError, match=r"days\.csv"):
        gamblor.read(path)
    path.write_text("day,a\n01/02/2024,1\n02/02/2024,2\n02/02/2024,2\n")
    with pytest.raises(gamblor.InputError, match="`repeats"):
        gamblor.read(path, date_order="dmy")
    with pytest.raises(gamblor.InputError, match="`gaps`"):
        gamblor.read(path, gaps="fill")
    path.write_text("step,a,b\n1,1,\n2,2,3\n")
    with pytest.warns(gamblor.Note, match="closed") as notes:
        gamblor.read(path)
    assert notes[0].filename == __file__


@pytest.mark.parametrize("offset", ["+02:00", "-05:30"])
@pytest.mark.parametrize("library", [pd, pl], ids=["pandas", "polars"])
def test_text_times_keep_their_offset(tmp_path, library, offset):
    path = tmp_path / "rewards.csv"
    rows = [f"2024-06-01T{hour}:00{offset},{reward}" for hour, reward in [(17, 2), (16, 1), (18, 30), (19, 40)]]
    path.write_text("\n".join(["time,a", *rows]))
    for rewards in path, library.read_csv(path):
        assert gamblor.plan(rewards, hours="16:00..18:00").total == 3
        assert gamblor.plan(rewards, to="2024-06-01 17:00").total == 3
        assert len(gamblor.plan(rewards, pin={"2024-06-01 16:00": "a"}).to_frame()) == 4
    assert gamblor.plan(path).to_frame().index[0].isoformat() == f"2024-06-01T16:00:00{offset}"


@pytest.mark.parametrize("convert", [str, dt.datetime.fromisoformat])
def test_offsets_that_change_give_local_times(convert):
    frame = PRICES.set_axis([convert(hour.isoformat()) for hour in HOURS])
    assert gamblor.plan(frame, **JOB, to="2024-03-31 05:00", pin={"2024-03-31 01:00": "Oslo"}).total == 5
    for zone in None, "Europe/Berlin":
        assert gamblor.plan(frame, **JOB, hours="03:00..06:00", tz=zone).windows == [(2, 4)]
    with pytest.raises(gamblor.InputError, match="`tz` takes"):
        gamblor.plan(PRICES, tz=tzstr("CET-1CEST"))


def test_times_have_offsets_all_or_none():
    with pytest.raises(gamblor.InputError, match="only some"):
        gamblor.plan(PRICES[:2].set_axis(["2024-06-01T16:00", "2024-06-01T17:00+02:00"]))


@pytest.mark.parametrize("zone", [None, "Europe/Berlin", "America/Lima"])
@pytest.mark.parametrize(("every", "rows"), [("1h", 1), ("2h", 2), ("1d", 24)])
def test_regret_is_given_for_the_rows_of_each_step_and_no_others(zone, every, rows):
    index = pd.date_range("2024-06-01", periods=4 * rows, freq="h", tz=zone)
    frame = pd.DataFrame({"a": np.repeat([1, 2, 3, 4], rows), "b": 0}, index)
    regret = gamblor.regret(frame, line=True, every=every, repeats="max", from_=index[rows], to=index[3 * rows - 1])
    np.testing.assert_array_equal(regret["b"], np.repeat([np.nan, 2, 3, np.nan], rows))


def test_days_in_a_zone_are_found_again_once_sorted():
    days = PRICES.set_axis(pd.date_range("2024-03-29", periods=6, tz="Europe/Berlin"))
    job = JOB | {"length": 3}
    assert gamblor.regret(days[::-1], **job)[::-1].equals(gamblor.regret(days, **job))


def test_midnight_is_a_moment_and_a_date_a_day():
    frame = PRICES.set_axis(pd.date_range("2024-06-01", periods=6, freq="h"))
    ends = frame.index[0], frame.index.values[0], np.datetime64("2024-06-01T00"), np.datetime64("2024-06-01")
    with pytest.warns(gamblor.Note, match="`to` lies beyond"):
        assert [len(gamblor.plan(frame, line=True, to=end).route) for end in ends] == [1, 1, 1, 6]


def test_durations_serve_as_times():
    frame = PRICES.set_axis(pd.timedelta_range(0, periods=6, freq="h"))
    in_polars = pl.DataFrame({"lead": frame.index.to_numpy().astype("m8[us]"), **frame.to_dict("list")})
    for rewards in frame, in_polars, xr.DataArray(frame, dims=("lead", "zone")).T:
        with pytest.warns(gamblor.Note, match="durations"):
            assert gamblor.plan(rewards, **JOB).windows == [(1, 3)]


@pytest.mark.parametrize("calendar", ["standard", "noleap", "360_day"])
def test_a_climate_models_dates_are_times(calendar):
    days = xr.date_range("2024-02-26", periods=6, calendar=calendar, use_cftime=True)
    rewards = xr.DataArray(PRICES.T.to_numpy(), {"zone": PRICES.columns, "when": days})
    job = JOB | {"length": "3d"}
    plan = gamblor.plan(rewards, **job)
    assert (plan.total, plan.windows, len(plan.route)) == (5, [(1, 3)], 6)
    assert [step["time"] for step in json.loads(plan.to_json())["route"]] == days.strftime("%Y-%m-%d").tolist()
    assert gamblor.plan(rewards, **job, from_=days[3]).total == 18
    assert gamblor.regret(rewards, **job).indexes["when"].equals(days)
    with pytest.warns(gamblor.Note, match="absent"):
        assert gamblor.plan(rewards.drop_isel(when=2), **job).windows == [(3, 5)]


def test_advice_can_be_followed_with_a_frame():
    holed = PRICES.where(PRICES != 2)[::-1]
    with pytest.warns(gamblor.Note, match="missing"):
        gamblor.plan(holed, **JOB)
    assert gamblor.plan(holed, **JOB, missing="zero").total == 3
    with pytest.raises(gamblor.InputError, match="if a column names the places, give `place`"):
        gamblor.plan(pd.concat([PRICES, PRICES]), **JOB)


def test_a_table_is_copied_but_not_pickled():
    table = gamblor.read("examples/gamblor.txt")
    assert copy.copy(table).shape == copy.deepcopy(table).shape == (30, 9)
    with pytest.raises(TypeError, match="send its path"):
        pickle.dumps(table)

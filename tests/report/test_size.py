"""Large tables give small pages that say how they were thinned."""

import numpy as np
from screen import drawing, rows, slide, text

TEN_MEGABYTES = 10_000_000


def test_a_thinned_cell_has_the_mean_reward_and_the_least_regret(visit, report, tmp_path):
    rewards = np.random.default_rng(1).integers(-99, 100, (300, 40, 25), dtype=np.int32)
    np.save(tmp_path / "grid.npy", rewards)
    made = report("plan", tmp_path / "grid.npy", "--regret", tmp_path / "regret.npy")
    page = visit(made)
    assert "300,000 cells, so each cell of the chart stands for 1 step at 25 places" in text(page, "thinned")

    page.focus("#map")
    for key in ["End", *["ArrowUp"] * 39, "ArrowDown"]:
        page.keyboard.press(key)
    places, step, reward, regret = text(page, "readout").splitlines()[:4]
    assert (places, step) == ("26 to 50", "step 300")
    assert reward == f"mean reward {rewards[-1, 1].mean():g}"
    assert regret == f"least regret {np.load(tmp_path / 'regret.npy')[-1, 25:50].min():g}"

    before = drawing(page, "picture")
    last = made.plan["route"][-1]
    assert f"at place {last['place']}, " in slide(page, 299)
    assert drawing(page, "picture") != before


def test_a_short_window_survives_thinning(visit, report, tmp_path):
    rewards = np.full((50_000, 2), -1, dtype=np.int32)
    rewards[30_003, 1] = 7
    np.save(tmp_path / "long.npy", rewards)
    page = visit(report("plan", tmp_path / "long.npy", "--start", 1))
    assert "7 steps at 1 place" in text(page, "thinned")
    assert text(page, "whereabouts") == (
        "On steps 30003 to 30009: at place 2 on step 30004, playing on 1 of these 7 steps; total after them 7"
    )
    assert [row["From"] for row in rows(page, "stays") if row["Earned"] == "7"] == ["30004"]


def test_a_thinned_column_has_the_mean_weight_of_its_steps(visit, report, tmp_path):
    rewards = np.full((40_002, 1), -1, dtype=np.int32)
    rewards[1] = 7
    np.save(tmp_path / "long.npy", rewards)
    page = visit(report("plan", tmp_path / "long.npy", "--profile", 3))
    page.focus("#map")
    assert text(page, "readout").splitlines()[-2:] == [
        "playing on 1 of these 2 steps; total after them 21",
        "mean weight 1.5",
    ]


def test_the_largest_page_can_be_mailed(visit, report, tmp_path):
    """A thinned page has fewer cells and shorter figures than this one, which is only just drawn whole."""
    np.save(tmp_path / "doubles.npy", np.random.default_rng(2).uniform(-1e-7, 2e-7, (40_000, 6)))
    made = report("plan", tmp_path / "doubles.npy")
    assert made.path.stat().st_size < TEN_MEGABYTES

    page = visit(made)
    assert text(page, "thinned") == ""
    page.click("#stays-all")
    assert text(page, "stays-more").startswith("The first 2000 of ")

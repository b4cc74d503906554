"""Tracking files in each vendor's format, with a simulated league's events, through a full build."""

import shutil

import numpy as np
import pytest

from cleansheet.simulation import write_league
from support.harness import build_lake, fetch_row, fetch_rows, fetch_scalar
from support.tracking_files import WRITERS, simulate_tracking, write_tracab

SIMULATION_OPTIONS = {
    "Tracab": {},
    "Sportec": {"home_end": -1, "offsets_s": (95.0, 2.0)},
    "SkillCorner": {"frame_rate": 10, "length_m": 110.0},
    "PFF": {"frame_rate": 29.97, "y_sign": -1},
    "Hawk-Eye": {"frame_rate": 50, "home_end": -1},
}


@pytest.fixture(scope="module")
def tracked_lake(tmp_path_factory, sample):
    """The lake, and each vendor's simulation. Two more feeds are invalid: one has a wrong date, one wrong heights."""
    input_directory = tmp_path_factory.mktemp("tracking") / "input"
    match_ids = write_league(input_directory, clubs=4, rounds=2).match_ids
    simulations = {}
    for match_id, (vendor, options) in zip(match_ids, SIMULATION_OPTIONS.items(), strict=False):
        simulations[vendor] = simulate_tracking(input_directory, match_id, **options)
        WRITERS[vendor](input_directory / vendor, simulations[vendor])
    misdated, too_high = (
        simulate_tracking(input_directory, match_ids[8]),
        simulate_tracking(input_directory, match_ids[10]),
    )
    misdated.date = simulate_tracking(input_directory, match_ids[6]).date
    write_tracab(input_directory / "misdated", misdated)
    for _, _, ball, _ in too_high.frames:
        ball[2] += 0.9
    write_tracab(input_directory / "too_high", too_high)
    shutil.copytree(sample("providers") / "tracking", input_directory / "samples")
    return build_lake(input_directory, input_directory.with_name("lake")), simulations | {"too_high": too_high}


@pytest.mark.parametrize("vendor", SIMULATION_OPTIONS)
def test_flights_and_keeper_positions_match_the_ground_truth(tracked_lake, vendor):
    lake, simulations = tracked_lake
    simulation = simulations[vendor]
    shots = fetch_rows(
        lake,
        """select shot_id, flight_source, end_shooter_right_m, end_height_m, flight_speed_mps,
            keeper_depth_m, keeper_shooter_right_m
        from fct_shots where match_id = ? and is_on_target and list_contains(?, shot_id)""",
        str(simulation.match_id),
        list(simulation.ground_truth),
    )
    measured = [shot for shot in shots if shot[1] == "tracking"]
    # At 10 Hz, a close-range shot has too few frames.
    assert len(measured) >= (2 if simulation.frame_rate == 10 else max(4, 0.8 * len(shots)))
    errors_m = []
    for shot_id, _, right_m, height_m, speed_mps, *keeper in measured:
        true_flight, true_keeper = simulation.ground_truth[shot_id]
        errors_m.append(np.hypot(*(true_flight.crossing - [right_m, height_m])))
        assert speed_mps == pytest.approx(true_flight.speed_mps, rel=0.08)
        assert keeper == pytest.approx(true_keeper, abs=0.011)
    assert np.median(errors_m) < 0.2
    assert max(errors_m) < 0.7


def test_tracked_goals_and_saves_end_on_the_goal_line_and_use_the_full_model(tracked_lake):
    outcomes, depth_m, max_projection_m, models = fetch_row(
        tracked_lake[0],
        """select list(distinct outcome), max(end_depth_m), max(abs(crossing_shooter_right_m - end_shooter_right_m)),
            list(distinct psxg_model)
        from fct_shots where flight_source = 'tracking' and is_on_target and not is_penalty
            and abs(end_shooter_right_m) < 3.6""",
    )
    assert {"goal", "saved"} <= set(outcomes)
    assert (depth_m, max_projection_m, models) == (0, pytest.approx(0, abs=1e-6), ["psxg"])


def test_shot_without_a_good_fit_keeps_its_event_values(tracked_lake):
    lake, simulations = tracked_lake
    query = "select distinct flight_source from fct_shots where match_id = ?"
    assert fetch_rows(lake, query, str(simulations["too_high"].match_id)) == [("events",)]
    assert fetch_scalar(lake, "select count(*) from fct_shots where flight_fit = 'feed_disagrees'") >= 3
    query = "select min(end_depth_m), count(psxg) = count(*) from fct_shots where flight_fit != 'good' and is_save"
    depth_m, are_scored = fetch_row(lake, query)
    assert depth_m > 0
    assert are_scored


def test_only_tracked_matches_are_aligned_and_other_tracking_is_rejected(tracked_lake):
    lake, simulations = tracked_lake
    aligned_ids = fetch_rows(
        lake, "select distinct match_id::integer from fct_shots where flight_fit is not null order by 1"
    )
    assert [match_id for (match_id,) in aligned_ids] == sorted(
        simulation.match_id for simulation in simulations.values()
    )
    rejections = dict(fetch_rows(lake, "select path, reason from rpt_rejected_inputs"))
    assert sorted(path.split("/")[-2] for path, reason in rejections.items() if "no match has shots" in reason) == [
        *("hawkeye", "misdated", "pff", "pff", "skillcorner", "sportec", "tracab")
    ]
    assert "Argentina v France on 2022-12-18" in rejections["samples/pff/pff_10517.jsonl"]
    assert sum("Last Row" in reason for reason in rejections.values()) == 2
    assert len(rejections) == 9

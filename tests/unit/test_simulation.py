"""The arguments of `write_league`, and the effect of skill in the shot model."""

import math
from collections import Counter
from dataclasses import replace

import pytest

from cleansheet.simulation import Skills, write_league
from cleansheet.simulation.random_source import RandomSource
from cleansheet.simulation.shot_model import ShotContext, sample_shot
from support.harness import read_json


def test_output_is_determined_by_the_seed(tmp_path):
    def write_and_read(name, seed):
        directory = tmp_path / name
        league = write_league(directory, seed=seed, clubs=4, rounds=1)
        return league.keepers, {path.relative_to(directory): path.read_bytes() for path in directory.rglob("*.json")}

    expected = write_and_read("first", 7)
    assert write_and_read("same_seed", 7) == expected
    assert write_and_read("negated_seed", -7)[1] != expected[1]


@pytest.mark.parametrize(("club_count", "round_count"), [(2, 1), (3, 2), (5, 2)])
def test_each_pair_of_clubs_meets_once_per_round(tmp_path, club_count, round_count):
    write_league(tmp_path, clubs=club_count, rounds=round_count)
    records = read_json(tmp_path / "matches/9000001/9000001.json")
    pairs = [(record["home_team"]["home_team_id"], record["away_team"]["away_team_id"]) for record in records]
    assert len(set(pairs)) == len(pairs) == round_count * math.comb(club_count, 2)
    assert set(Counter(map(frozenset, pairs)).values()) == {round_count}
    club_dates = [(club, record["match_date"]) for record, pair in zip(records, pairs, strict=True) for club in pair]
    assert len(set(club_dates)) == len(club_dates)


@pytest.mark.parametrize(("parameter", "value"), [("clubs", 1), ("clubs", 1000), ("rounds", 0)])
def test_invalid_size_is_rejected_before_any_file_is_written(tmp_path, parameter, value):
    with pytest.raises(ValueError, match=f"{parameter} must be .*, but is {value}"):
        write_league(tmp_path, **{parameter: value})
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("skill", ["shot_stopping", "positioning"])
def test_higher_skill_concedes_fewer_goals(skill):
    # The effect is smaller than one season's noise by design, so this samples the shot model directly.
    def count_goals(skill_value):
        rng, keeper = RandomSource(1), replace(Skills(0, 0, 0, 0, 0, 0), **{skill: skill_value})
        return sum(sample_shot(rng, ShotContext((108.0, 36.0)), keeper)[1].name == "Goal" for _ in range(6000))

    assert count_goals(0.5) < 0.93 * count_goals(-0.5)

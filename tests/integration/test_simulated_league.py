"""Consistency and realism of the simulated league, using only its files and the ground truth that it returns."""

import itertools
import math
import uuid
from collections import Counter, defaultdict
from dataclasses import dataclass
from statistics import correlation, mean

import msgspec
import pytest

from cleansheet.simulation import write_league

ON_TARGET = ("Goal", "Saved", "Saved to Post")
SHOOTOUT_PERIOD = 5


@dataclass
class Match:
    record: dict
    events: list[dict]
    lineups: list[dict]

    def __post_init__(self):
        self.events_by_id = {event["id"]: event for event in self.events}

    def filter_events(self, name):
        return [event for event in self.events if event["type"]["name"] == name]

    def get_related_events(self, event, name):
        events = (self.events_by_id[related] for related in event.get("related_events", ()))
        return [related for related in events if related["type"]["name"] == name]


def read_matches(directory):
    def read_file(*parts):
        return msgspec.json.decode(directory.joinpath(*parts).read_bytes())

    return [
        Match(
            record,
            read_file("events", f"{record['match_id']}.json"),
            read_file("lineups", f"{record['match_id']}.json"),
        )
        for season in read_file("competitions.json")
        for record in read_file("matches", str(season["competition_id"]), f"{season['season_id']}.json")
    ]


def collect_events(matches, name):
    return [(match, event) for match in matches for event in match.filter_events(name)]


def is_keeper_event(event):
    return event.get("position", {}).get("id") == 1


def get_outcome(shot):
    return shot["shot"]["outcome"]["name"]


def parse_seconds(event):
    hours, minutes, seconds = event["timestamp"].split(":")
    return 3600 * int(hours) + 60 * int(minutes) + float(seconds)


@pytest.fixture(scope="module")
def league_directory(tmp_path_factory):
    return tmp_path_factory.mktemp("league")


@pytest.fixture(scope="module")
def league(league_directory):
    return write_league(league_directory)


@pytest.fixture(scope="module")
def matches(league_directory, league):
    return read_matches(league_directory)


def test_ids_and_names_are_identifiably_simulated(league, matches):
    assert league.match_ids == tuple(match.record["match_id"] for match in matches) == tuple(range(9000001, 9000140))
    assert all(match.record["competition"]["competition_name"].startswith("Simulated") for match in matches)
    players = {
        (player["player_id"], player["player_name"])
        for match in matches
        for team in match.lineups
        for player in team["lineup"]
    }
    assert min(players)[0] == 9000001
    assert len({name for _, name in players}) == len(players)
    assert any(not name.isascii() for _, name in players)


def test_score_equals_shot_goals_plus_own_goals(matches):
    for match in matches:
        scoring = [
            shot
            for shot in match.filter_events("Shot")
            if get_outcome(shot) == "Goal" and shot["period"] != SHOOTOUT_PERIOD
        ]
        goals = Counter(event["team"]["id"] for event in scoring + match.filter_events("Own Goal For"))
        for venue in ("home", "away"):
            assert goals[match.record[f"{venue}_team"][f"{venue}_team_id"]] == match.record[f"{venue}_score"]


def test_events_are_in_order_and_have_distinct_uuids(matches):
    for match in matches:
        order = [(event["period"], event["timestamp"], event["possession"]) for event in match.events]
        assert order == sorted(order)
        assert [event["index"] for event in match.events] == list(range(1, len(order) + 1))
        assert {event["timestamp"] for event in match.filter_events("Half Start")} == {"00:00:00.000"}
    ids = [event["id"] for match in matches for event in match.events]
    assert len(set(ids)) == len(ids)
    assert str(uuid.UUID(ids[-1])) == ids[-1]


def test_only_active_players_have_events_and_keeper_match_counts_agree(league, matches):
    appearances = Counter()
    for match in matches:
        active_players, in_goal, kept_goal = set(), {}, set()
        for event in match.events:
            team, player = event["team"]["id"], event.get("player", {}).get("id")
            assert player is None or player in active_players
            if "goalkeeper" in event:
                assert player == in_goal[team]
            if "tactics" in event:
                lineup = [entry["player"]["id"] for entry in event["tactics"]["lineup"]]
                in_goal[team] = lineup[0]
                active_players.update(lineup if event["type"]["name"] == "Starting XI" else ())
            elif "substitution" in event:
                replacement = event["substitution"]["replacement"]["id"]
                active_players ^= {player, replacement}
                in_goal[team] = replacement if is_keeper_event(event) else in_goal[team]
            elif event.get("foul_committed", {}).get("card", {}).get("name") == "Red Card":
                active_players.remove(player)
            kept_goal.update(in_goal.values())
        appearances.update(kept_goal)
    assert appearances == {keeper.id: keeper.matches for keeper in league.keepers}
    assert sum(keeper.matches <= 3 and not keeper.is_outfielder for keeper in league.keepers) >= 3


@pytest.mark.parametrize("seed", range(5))
def test_small_league_contains_every_incident(tmp_path, seed):
    league = write_league(tmp_path, seed=seed, clubs=4, rounds=1)
    matches = read_matches(tmp_path)
    assert any(is_keeper_event(event) for _, event in collect_events(matches, "Substitution"))
    assert any(
        match.get_related_events(event, "Own Goal For") for match, event in collect_events(matches, "Own Goal Against")
    )

    outfielders = {keeper.id for keeper in league.keepers if keeper.is_outfielder}
    replacements = set()
    for match, shift in collect_events(matches, "Tactical Shift"):
        foul = [event for event in match.filter_events("Foul Committed") if event["index"] < shift["index"]][-1]
        assert is_keeper_event(foul) and foul["foul_committed"]["card"]["name"] == "Red Card"
        is_substitute = "substitution" in match.events[shift["index"] - 2]
        replacements.add((is_substitute, shift["tactics"]["lineup"][0]["player"]["id"] in outfielders))
    assert replacements == {(True, False), (False, True)}

    final = matches[-1]
    assert {event["period"] for event in final.events} == {1, 2, 3, 4, SHOOTOUT_PERIOD}
    assert final.record["home_score"] == final.record["away_score"]
    kicks = [shot for shot in final.filter_events("Shot") if shot["period"] == SHOOTOUT_PERIOD]
    scored = Counter(kick["team"]["id"] for kick in kicks if get_outcome(kick) == "Goal")
    assert len({scored[team["team_id"]] for team in final.lineups}) == 2


def test_each_shot_agrees_with_its_keeper_event_freeze_frame_and_key_pass(matches):
    keeper_actions = defaultdict(set)
    for match, event in collect_events(matches, "Shot"):
        shot = event["shot"]
        (keeper_event,) = match.get_related_events(event, "Goal Keeper")
        (keeper,) = (player for player in shot["freeze_frame"] if is_keeper_event(player))
        keeper_actions[get_outcome(event)].add(keeper_event["goalkeeper"]["type"]["id"])
        assert keeper["player"] == keeper_event["player"] and keeper_event["team"] != event["team"]
        assert math.dist(keeper_event["location"], (120 - keeper["location"][0], 80 - keeper["location"][1])) < 0.01
        if get_outcome(event) in ON_TARGET:
            x, y, z = shot["end_location"]
            assert x == (120 if get_outcome(event) == "Goal" else keeper["location"][0])
            assert z < 2.67 and (get_outcome(event) != "Goal" or 36 < y < 44)
        if "key_pass_id" in shot:
            assist = match.events_by_id[shot["key_pass_id"]]["pass"]
            assert (assist["assisted_shot_id"], assist["recipient"]) == (event["id"], event["player"])
    no_action = {name: {32} for name in ("Blocked", "Off T", "Post", "Wayward")}
    assert keeper_actions == no_action | {
        "Goal": {26, 28},
        "Saved": {29, 33},
        "Saved Off Target": {113},
        "Saved to Post": {114},
    }


def test_shot_and_goal_rates_are_realistic(matches):
    shots = [shot for _, shot in collect_events(matches, "Shot") if shot["shot"]["type"]["name"] != "Penalty"]
    on_target = [shot for shot in shots if get_outcome(shot) in ON_TARGET]
    goals = sum(get_outcome(shot) == "Goal" for shot in on_target)
    assert 22 < len(shots) / len(matches) < 28
    assert 0.30 < len(on_target) / len(shots) < 0.39
    assert 0.26 < goals / len(on_target) < 0.34
    assert sum(shot["shot"]["statsbomb_xg"] for shot in shots) == pytest.approx(goals, rel=0.15)


def test_some_parries_are_followed_by_a_rebound_shot(matches):
    rebound_count = sum(
        "shot" in next_event
        and next_event["possession"] == save["possession"]
        and parse_seconds(next_event) - parse_seconds(save) < 5
        for match in matches
        for save, next_event in itertools.pairwise(match.events)
        if save.get("goalkeeper", {}).get("outcome", {}).get("name") == "In Play Danger"
    )
    assert 0.2 < rebound_count / len(matches) < 1


def test_pass_counts_and_keeper_completion_rates_are_realistic(matches):
    for match in matches:
        assert (
            sum(
                "assisted_shot_id" not in event["pass"] and not is_keeper_event(event)
                for event in match.filter_events("Pass")
            )
            >= 200
        )
    passes = [(match, event) for match, event in collect_events(matches, "Pass") if is_keeper_event(event)]
    assert 22 < len(passes) / (2 * len(matches)) < 29
    assert all(len(match.get_related_events(event, "Ball Receipt*")) == 1 for match, event in passes)
    assert mean("outcome" not in event["pass"] for _, event in passes if event["pass"]["length"] <= 40) > 0.9
    assert 0.3 < mean("outcome" not in event["pass"] for _, event in passes if event["pass"]["length"] > 40) < 0.5


def test_keepers_stop_crosses_and_sweep_at_realistic_rates(matches):
    stopped = defaultdict(list)
    for match, event in collect_events(matches, "Pass"):
        if event["pass"].get("cross") or event["pass"].get("type", {}).get("name") == "Corner":
            stopped[event["pass"]["end_location"][0] > 114].append(bool(match.get_related_events(event, "Goal Keeper")))
    assert 0.05 < mean(stopped[True] + stopped[False]) < 0.1
    assert mean(stopped[True]) > 2 * mean(stopped[False])

    actions = (
        event for name in ("Goal Keeper", "Clearance", "Ball Recovery") for _, event in collect_events(matches, name)
    )
    outside_box_count = sum(
        x > 18 or abs(y - 40) > 22 for x, y in (event["location"] for event in actions if is_keeper_event(event))
    )
    assert 0.7 < outside_box_count / (2 * len(matches)) < 1.6


def test_true_passing_skill_correlates_with_completion_rate(league, matches):
    completed = defaultdict(list)
    for _, event in collect_events(matches, "Pass"):
        if is_keeper_event(event) and event["pass"]["length"] > 40:
            completed[event["player"]["id"]].append("outcome" not in event["pass"])
    regulars = [keeper for keeper in league.keepers if keeper.matches > 10]
    assert (
        correlation([keeper.skills.passing for keeper in regulars], [mean(completed[keeper.id]) for keeper in regulars])
        > 0.4
    )

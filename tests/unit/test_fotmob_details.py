"""FotMob's match details: the forms of the file, the score, and who was in goal."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cleansheet.errors import UnreadableFileError
from cleansheet.ingest.providers.shot_tables import fotmob_details
from support.fotmob_files import encode_json, make_content, make_goal, make_red_card, make_shot, make_substitution


def parse_document(document):
    return fotmob_details.parse_file("x.json", encode_json(document))


def list_away_changes(events, shots=()):
    rows = parse_document(make_content([make_shot(1, 5), *shots], events)).tables["goalkeepers"].to_pylist()
    return [(row["kind"], row["goalkeeper_id"], row["minute"]) for row in rows if row["team_id"] == "2"][1:]


@pytest.mark.parametrize(
    ("events", "expected_changes"),
    [
        ([make_substitution(60, 207, 205)], []),
        ([make_substitution(60, 201, 200)], [("substitution", "201", 60)]),
        ([make_red_card(30, 201)], []),
        ([make_red_card(30, 200)], [("departure", "200", 30)]),
        (
            [make_red_card(30, 200), make_substitution(32, 201, 205)],
            [("departure", "200", 30), ("substitution", "201", 32)],
        ),
        ([make_substitution(60, 207, 200), make_substitution(60, 201, 205)], [("substitution", "201", 60)]),
        ([make_substitution(88, 201, 205)], []),
        ([make_substitution(88, 207, 200)], [("departure", "200", 88)]),
        (
            [{"type": "Half", "time": 45, "halfStrShort": "HT"}, make_substitution(45, 201, 200)],
            [("substitution", "201", 46)],
        ),
    ],
)
def test_changes_of_keeper(events, expected_changes):
    assert list_away_changes(events) == expected_changes


def test_keeper_id_names_an_outfield_player_in_goal():
    changes = list_away_changes([make_red_card(80, 200)], [make_shot(1, 85, keeperId=205)])
    assert changes == [("departure", "200", 80), ("action", "205", 85)]


def test_keeper_id_of_the_shooting_team_is_ignored():
    assert parse_document(make_content([make_shot(1, 5, keeperId=100)])).tables["shots"]["goalkeeper_id"].null_count


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("keys", [(), ("content",), ("content", "pageProps", "props")])
def test_every_form_of_the_file_gives_the_same_rows(keys, encoding):
    document = content = make_content([make_shot(1, 5), make_shot(2, 50)])
    for key in keys:
        document = {key: document}
    saved = json.dumps(document, indent=2, sort_keys=True).encode(encoding)
    assert fotmob_details.can_read(saved)
    assert fotmob_details.parse_file("x.json", saved) == parse_document(content)


@given(st.lists(st.tuples(st.sampled_from([1, 2]), st.booleans()), min_size=1, max_size=8))
def test_match_is_complete_only_with_every_goal(goals):
    shots = [make_shot(team_id, 10, "Goal", isOwnGoal=is_own_goal) for team_id, is_own_goal in goals]
    home_score = sum((team_id == 1) != is_own_goal for team_id, is_own_goal in goals)
    events = [make_goal(10, home_score, len(goals) - home_score)]
    kick = make_shot(1, 120, "Goal", period="PenaltyShootout")
    assert not parse_document(make_content([*shots, shots[0], kick], events)).rejected_rows
    result = parse_document(make_content([*shots[1:], kick], events))
    assert not any(result.tables["shots"]["is_complete"].to_pylist())
    assert f"its score is {home_score}-{len(goals) - home_score}" in result.rejected_rows[0]


@pytest.mark.parametrize(
    ("content", "expected_reason"),
    [
        (encode_json(make_content([])), "holds no shots"),
        (encode_json(make_content([make_shot(3, 5)])), "team 3 has a shot"),
        (encode_json(make_content([make_shot(1, 5)]) | {"lineup": None}), "names no home and away team"),
        (encode_json(make_content([make_shot(1, 5, x=300)])), "invalid value"),
        (encode_json(make_content([make_shot(1, 5)]))[:-40], "truncated"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unusable_file_is_rejected(content, expected_reason):
    with pytest.raises(UnreadableFileError, match=expected_reason):
        fotmob_details.parse_file("x.json", content)

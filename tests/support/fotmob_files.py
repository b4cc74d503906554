"""Build FotMob match details between team 1 (keepers 100 and 101) and team 2 (keepers 200 and 201)."""

import itertools
import json

_SHOT_IDS = itertools.count(1)


def make_shot(team_id, minute, event_type="AttemptSaved", **fields):
    period = "FirstHalf" if minute <= 45 else "SecondHalf" if minute <= 90 else "SecondHalfExtra"
    return {
        **{"id": next(_SHOT_IDS), "eventType": event_type, "teamId": team_id, "playerId": 100 * team_id + 9},
        **{"x": 92.0, "y": 30.0, "goalCrossedY": 36.0, "goalCrossedZ": 0.5, "expectedGoals": 0.1},
        **{"min": minute, "period": period, "isBlocked": False, "isOnTarget": True, "isOwnGoal": False},
        **{"shotType": "RightFoot", "situation": "RegularPlay", **fields},
    }


def make_substitution(minute, incoming_id, outgoing_id):
    return {"type": "Substitution", "time": minute, "swap": [{"id": str(incoming_id)}, {"id": str(outgoing_id)}]}


def make_red_card(minute, player_id):
    return {"type": "Card", "card": "Red", "time": minute, "player": {"id": player_id}}


def make_goal(minute, *new_score):
    return {"type": "Goal", "time": minute, "newScore": new_score}


def make_content(shots, events=(), *, match_id=1, date="2024-09-14", league_id=7, round_name="4", last_whistle=90):
    """Return the `content` of a reply. In each team, players 5 and 6 start outfield and player 7 is on the bench."""
    tournament = {"id": league_id, "parentLeagueId": league_id, "leagueName": f"League {league_id}"}
    return {
        "matchFacts": {
            "matchId": match_id,
            "events": {"ongoing": False, "events": [*events, {"type": "Half", "time": last_whistle}]},
            "infoBox": {
                "Match Date": {"utcTime": f"{date}T14:00:00.000Z"},
                "Tournament": tournament | {"round": round_name},
            },
        },
        "shotmap": {"shots": shots},
        "lineup": {"homeTeam": _make_team(1, "Alder Town"), "awayTeam": _make_team(2, "Birch Rovers")},
    }


def encode_json(document):
    return json.dumps(document).encode()


def _make_team(team_id, name):
    def make_player(number, usual_position, **fields):
        player_id = 100 * team_id + number
        return {"id": player_id, "name": f"Player {player_id}", "usualPlayingPositionId": usual_position, **fields}

    keeper = make_player(0, 0, positionId=11, age=27, marketValue=1_500_000, countryName="Wales")
    starters = [keeper, make_player(5, 1, positionId=32), make_player(6, 2, positionId=64)]
    return {"id": team_id, "name": name, "starters": starters, "subs": [make_player(1, 0), make_player(7, 3)]}

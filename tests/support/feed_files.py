"""Builders of synthetic events and files in Opta's and Wyscout's formats."""

from itertools import count
from typing import NamedTuple
from xml.sax.saxutils import quoteattr

HOME, AWAY = 1, 2
TEAM_NAMES = {HOME: "Aldermoor", AWAY: "Brückfeld"}


class OptaEvent(NamedTuple):
    """An event in any of Opta's formats. A qualifier whose value is None is a flag."""

    type_id: int
    minute: int
    team_id: int
    player_id: int | None = None
    qualifiers: dict | None = None
    x: float = 88.5
    y: float = 50
    period: int | None = None
    outcome: int | None = None

    @property
    def period_id(self):
        return self.period or 1 + (self.minute >= 45)

    @property
    def qualifier_items(self):
        return (self.qualifiers or {}).items()


def make_lineup(team_id, keeper_id):
    return OptaEvent(34, 0, team_id, qualifiers={30: f"{keeper_id + 1}, {keeper_id}", 131: "2, 1"}, period=16)


def make_period_end(minute=93, period=2):
    return [OptaEvent(30, minute, team_id, period=period) for team_id in TEAM_NAMES]


def _format_attributes(**values):
    return " ".join(f"{name}={quoteattr(str(value))}" for name, value in values.items() if value is not None)


def _format_f24_event(number, event):
    ids = _format_attributes(id=number, event_id=number, type_id=event.type_id, period_id=event.period_id)
    details = _format_attributes(
        min=event.minute, sec=0, team_id=event.team_id, player_id=event.player_id, x=event.x, y=event.y
    )
    details += " " + _format_attributes(outcome=event.outcome)
    qualifiers = (f"<Q {_format_attributes(qualifier_id=code, value=value)}/>" for code, value in event.qualifier_items)
    return f"<Event {ids} {details}>{''.join(qualifiers)}</Event>"


def render_f24(events, **game_attributes):
    elements = "".join(_format_f24_event(number, event) for number, event in enumerate(events, 1))
    game = f"<Game {_format_attributes(**game_attributes)}>{elements}</Game>"
    return f'<?xml version="1.0" encoding="UTF-8"?><Games>{game}</Games>'


def render_f7(match_id, keeper_ids, score, date="20240302"):
    sides = "".join(
        f'<TeamData Score="{goals}" Side="{side}" TeamRef="t{team_id}"><PlayerLineUp>'
        f'<MatchPlayer PlayerRef="p{keeper_id}" Position="Goalkeeper" Status="Start"/></PlayerLineUp></TeamData>'
        for team_id, side, keeper_id, goals in zip(TEAM_NAMES, ("Home", "Away"), keeper_ids, score, strict=True)
    )
    teams = "".join(
        f'<Team uID="t{team_id}"><Name>{name}</Name><Player uID="p{keeper_id}">'
        f"<PersonName><First>No.</First><Last>{keeper_id}</Last></PersonName></Player></Team>"
        for (team_id, name), keeper_id in zip(TEAM_NAMES.items(), keeper_ids, strict=True)
    )
    return (
        f'<SoccerFeed><SoccerDocument uID="f{match_id}"><MatchData><MatchInfo><Date>{date}T150000+0000</Date>'
        f"</MatchInfo>{sides}</MatchData>{teams}</SoccerDocument></SoccerFeed>"
    )


def make_whoscored_match(events, score, date):
    sides = {
        side: {"teamId": team_id, "name": f"{name} FC", "scores": {"fulltime": goals}, "players": []}
        for side, (team_id, name), goals in zip(("home", "away"), TEAM_NAMES.items(), score, strict=True)
    }
    records = [
        {
            "id": float(number),
            "eventId": number,
            "type": {"value": event.type_id},
            "period": {"value": event.period_id},
            "minute": event.minute,
            "teamId": event.team_id,
            "playerId": event.player_id,
            "x": event.x,
            "y": event.y,
            "qualifiers": [{"type": {"value": code}, "value": value} for code, value in event.qualifier_items],
        }
        for number, event in enumerate(events, 1)
    ]
    return {"playerIdNameDictionary": {}, "startDate": f"{date}T00:00:00", **sides, "events": records}


def make_statsperform_match(events):
    records = [
        {
            "id": number,
            "typeId": event.type_id,
            "periodId": event.period_id,
            "timeMin": event.minute,
            "timeSec": 0,
            "contestantId": str(event.team_id),
            "x": event.x,
            "y": event.y,
            "qualifier": [{"qualifierId": code, "value": value} for code, value in event.qualifier_items],
        }
        for number, event in enumerate(events, 1)
    ]
    sides = [{"id": str(team_id), "position": side} for team_id, side in zip(TEAM_NAMES, ("home", "away"), strict=True)]
    return {"matchInfo": {"id": "m", "date": "2024-03-02Z", "contestant": sides}, "liveData": {"event": records}}


_event_ids = count(1)


def make_wyscout_v2_event(match_id, period, minute, team_id, player_id, subtype, *tags, x=90, y=50):
    """Return a v2 event at `minute` from the start of `period`. Its type is `subtype // 10`."""
    return {
        "id": next(_event_ids),
        "matchId": match_id,
        "matchPeriod": period,
        "eventSec": minute * 60,
        "teamId": team_id,
        "playerId": player_id,
        "eventId": subtype // 10,
        "subEventId": subtype,
        "positions": [{"x": x, "y": y}, {"x": 0, "y": 0}],
        "tags": [{"id": tag} for tag in tags],
    }


def make_wyscout_v3_event(match_id, period, timestamp, team_id, player_id, primary_type, **shot):
    return {
        "id": next(_event_ids),
        "matchId": match_id,
        "matchPeriod": period,
        "matchTimestamp": timestamp,
        "type": {"primary": primary_type, "secondary": []},
        "team": {"id": team_id},
        "player": {"id": player_id},
        "location": {"x": 90, "y": 50},
        "shot": shot or None,
    }


def make_wyscout_keeper(player_id):
    return {"wyId": player_id, "firstName": "Ren\\u00e9", "lastName": str(player_id), "role": {"code2": "GK"}}

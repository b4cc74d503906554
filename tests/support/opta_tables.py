"""Flatten a WhoScored match centre as each kind of scraper does."""

import pandas as pd


def flatten_like_soccerdata(match_id, centre):
    """Return soccerdata's table, which has names for codes and no event ids."""
    home, away = centre["home"], centre["away"]
    team_names = {side["teamId"]: side["name"] for side in (home, away)}
    return pd.DataFrame(
        {
            "league": "ESP-La Liga",
            "season": "2526",
            "game": f"{centre['startDate'][:10]} {home['name']}-{away['name']}",
            "game_id": match_id,
            "period": event["period"]["displayName"],
            "minute": event["minute"],
            "second": event.get("second"),
            "expanded_minute": event["expandedMinute"],
            "type": event["type"]["displayName"],
            "outcome_type": event["outcomeType"]["displayName"],
            "team_id": event["teamId"],
            "team": team_names[event["teamId"]],
            "player_id": event.get("playerId"),
            "x": event["x"],
            "y": event["y"],
            "qualifiers": event["qualifiers"],
        }
        for event in centre["events"]
    )


def flatten_with_qualifier_names(match_id, centre):
    """Return a table whose qualifiers have no numeric ids."""
    frame = flatten_like_soccerdata(match_id, centre)
    qualifiers = [
        [{qualifier["type"]["displayName"]: qualifier.get("value", True)} for qualifier in cell]
        for cell in frame["qualifiers"]
    ]
    return frame.assign(qualifiers=qualifiers)


def flatten_like_socceraction(match_id, centre):
    """Return socceraction's table, which has numeric codes and no names."""
    return pd.DataFrame(
        {
            "game_id": match_id,
            "event_id": event["id"],
            "period_id": event["period"]["value"],
            "team_id": event["teamId"],
            "player_id": event.get("playerId"),
            "type_id": event["type"]["value"],
            "timestamp": centre["startDate"],
            "minute": event["minute"],
            "second": event.get("second"),
            "outcome": bool(event["outcomeType"]["value"]),
            "start_x": event["x"],
            "start_y": event["y"],
            "qualifiers": {item["type"]["value"]: item.get("value", True) for item in event["qualifiers"]},
            "touch": event["isTouch"],
        }
        for event in centre["events"]
    )

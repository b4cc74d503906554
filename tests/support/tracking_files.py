"""Simulate the tracking of a simulated match, and write it in each vendor's format."""

import json
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from support.ball_physics import RADIUS_M, sample_track, simulate_flights
from support.harness import read_json, write_json

YARD_M = 0.9144
SPORTEC_HALVES = {1: ("firstHalf", 10_000), 2: ("secondHalf", 100_000)}
# Shirts 1 and 2 are the home keeper and a defender, and 3 and 4 the away side's.
SHIRT_NUMBERS = (1, 2, 3, 4)
# The defending players' distances from the goal line in `simulate_single_shot`.
KEEPER_DEPTH_M, DEFENDER_DEPTH_M = 2, 14


@dataclass
class SimulatedTracking:
    """A frame is (period, number, ball, players), in metres from the centre spot.

    `ground_truth` maps each shot's event id to its simulated flight and the keeper's position.
    """

    match_id: int
    date: str
    frame_rate: int
    length_m: float
    frames: list
    ground_truth: dict


def simulate_tracking(
    input_directory, match_id, *, frame_rate=25, offsets_s=(7.3, 31.9), home_end=1, length_m=102.0, y_sign=1
):
    """Simulate each shot of the two halves, within 1 s and 1 m of its event, and 40 decoy kicks that have no event."""
    rng = np.random.default_rng(match_id)
    (match_record,) = (
        match
        for file in input_directory.glob("matches/*/*.json")
        for match in read_json(file)
        if match["match_id"] == match_id
    )
    events = [
        event
        for event in read_json(input_directory / "events" / f"{match_id}.json")
        if "shot" in event and event["period"] < 3
    ]
    plans = [_plan_shot(rng, event, match_record, offsets_s) for event in events]
    plans += [_plan_decoy(rng) for _ in range(40)]
    shots = simulate_flights(rng, *(np.array([plan[name] for plan in plans]) for name in ("start", "aim", "speed")))
    frames, ground_truth, used_times = [], {}, []
    for plan, shot in zip(plans, shots, strict=True):
        if shot is None or any(
            plan["period"] == period and abs(plan["strike_s"] - strike_s) < 6 for period, strike_s in used_times
        ):
            continue
        used_times.append((plan["period"], plan["strike_s"]))
        ground_truth[plan["id"]] = (shot, plan["keeper"])
        track = sample_track(
            rng, shot, frame_rate, plan["keeper"], is_saved=plan["is_saved"], strike_s=plan["strike_s"]
        )
        home_attacks = home_end * (1 if plan["period"] == 1 else -1)
        end = home_attacks if plan["is_home"] else -home_attacks
        goal, scale = np.array([end * length_m / 2, 0, 0]), np.array([-end, -end * y_sign, 1])
        for seconds, ball in zip(track.seconds, track.ball, strict=True):
            # At the time of the strike, the defender is nearer the goal than the keeper.
            defender = [0.2, 0.5] if abs(seconds - plan["strike_s"]) < 0.1 else [14, 5]
            near = [goal[:2] + scale[:2] * position for position in (plan["keeper"], defender)]
            far = [np.array([-end * (length_m / 2 - depth), 0]) for depth in (9, 45)]
            players = far + near if plan["is_home"] else near + far
            frames.append((plan["period"], round(seconds * frame_rate), goal + scale * ball, players))
    frames.sort(key=lambda frame: frame[:2])
    return SimulatedTracking(match_id, match_record["match_date"], frame_rate, length_m, frames, ground_truth)


def simulate_single_shot(frame_rate=25, period=1, start_s=1):
    """Simulate a ball that is stationary 18 m from the goal line for 0.4 s, and then flies into the goal."""
    elapsed = np.maximum(np.arange(round(1.3 * frame_rate)) / frame_rate - 0.4, 0)
    positions = np.column_stack([32 + 22 * elapsed, 2 * elapsed, 0.11 + 5 * elapsed - 4.9 * elapsed**2])
    players = [np.array([x, 0.0]) for x in (50 - KEEPER_DEPTH_M, 50 - DEFENDER_DEPTH_M, -40, 0)]
    frames = [(period, start_s * frame_rate + index, ball, players) for index, ball in enumerate(positions)]
    return SimulatedTracking(5001, "2024-08-17", frame_rate, 100.0, frames, {})


def _plan_shot(rng, event, match_record, offsets_s):
    def to_metres(location):
        return np.array([120 - location[0], location[1] - 40]) * YARD_M

    shot, (hours, minutes, seconds) = event["shot"], map(float, event["timestamp"].split(":"))
    start, end = to_metres(event["location"]), to_metres(shot["end_location"])
    right = start[1] + (end[1] - start[1]) * start[0] / max(start[0] - end[0], 0.1)
    keepers = [player for player in shot["freeze_frame"] if player["position"]["id"] == 1 and not player["teammate"]]
    return {
        "id": event["id"],
        "period": event["period"],
        "strike_s": 3600 * hours + 60 * minutes + seconds + offsets_s[event["period"] - 1] + rng.uniform(-1, 1),
        "is_home": event["team"]["id"] == match_record["home_team"]["home_team_id"],
        "start": [*(start + rng.uniform([0, -1], 1)), 2 if shot["body_part"]["name"] == "Head" else RADIUS_M],
        "aim": [right, max([*shot["end_location"], 1][2] * YARD_M, 0.6)],
        "speed": max(np.linalg.norm(start - end) / max(event["duration"], 0.05) * 1.15, 10 + start[0] / 2),
        "keeper": to_metres(keepers[0]["location"]) + np.array([0.3, -0.2]) if keepers else np.array([1.0, 0]),
        "is_saved": shot["outcome"]["name"].startswith("Saved"),
    }


def _plan_decoy(rng):
    return {
        "id": None,
        "period": int(rng.integers(1, 3)),
        "strike_s": rng.uniform(60, 2700),
        "is_home": rng.random() < 0.5,
        "start": [rng.uniform(8, 30), rng.uniform(-15, 15), RADIUS_M],
        "aim": [rng.uniform(-12, 12), 1],
        "speed": 20,
        "keeper": np.array([2.0, 0]),
        "is_saved": True,
    }


def write_tracab(directory, tracking):
    first_frame = {1: 1_000_000, 2: 1_200_000}
    periods = "".join(
        f'<period iId="{period}" iStartFrame="{frame}" iEndFrame="{frame + 99_000}"/>'
        for period, frame in first_frame.items()
    )
    _write_text(
        directory / "metadata.xml",
        f'<TracabMetaData><match iId="{tracking.match_id + 7}" dtDate="{tracking.date} 15:00:00" '
        f'iFrameRateFps="{tracking.frame_rate}" fPitchXSizeMeters="{tracking.length_m}" fPitchYSizeMeters="66">'
        f"{periods}</match></TracabMetaData>",
    )
    lines = []
    for period, number, ball, players in tracking.frames:
        people = (
            f"{int(shirt < 3)},{shirt},{shirt},{100 * x:.0f},{100 * y:.0f},0.00;"
            for shirt, (x, y) in _pair_with_numbers(players)
        )
        centimetres = ",".join(f"{100 * value:.0f}" for value in ball)
        lines.append(f"{first_frame[period] + number}:{''.join(people)}:{centimetres},1.0,H,Alive;:\n")
    _write_text(directory / "frames.dat", "".join(lines))


def write_sportec(directory, tracking):
    match_id = f"DFL-MAT-{tracking.match_id}"
    teams = "".join(
        f'<Team TeamId="{role}" TeamName="{role}" Role="{role}" LineUp="4-4-2"><Players>'
        + "".join(
            f'<Player PersonId="P{shirt}" ShirtNumber="{shirt}" FirstName="A" LastName="B" Shortname="B" '
            f'Starting="true" PlayingPosition="{"TW" if shirt % 2 else "IVL"}"/>'
            for shirt in shirt_numbers
        )
        + "</Players><TrainerStaff/></Team>"
        for role, shirt_numbers in (("home", SHIRT_NUMBERS[:2]), ("guest", SHIRT_NUMBERS[2:]))
    )
    _write_text(
        directory / "information.xml",
        f'<PutDataRequest><MatchInformation><General MatchId="{match_id}" MatchDay="1" Result="0:0" '
        f'KickoffTime="{tracking.date}T15:00:00+02:00"/><Environment PitchX="{tracking.length_m}" PitchY="66"/>'
        f'<Teams>{teams}</Teams><OtherGameInformation TotalTimeFirstHalf="3000000" TotalTimeSecondHalf="3000000"/>'
        "</MatchInformation></PutDataRequest>",
    )
    lines = []
    for period, (section, first_frame) in SPORTEC_HALVES.items():
        frames = [frame for frame in tracking.frames if frame[0] == period]
        for shirt in (*SHIRT_NUMBERS, 0):
            team = ("BALL", "home", "home", "guest", "guest")[shirt]
            lines.append(f'<FrameSet GameSection="{section}" MatchId="{match_id}" TeamId="{team}" PersonId="P{shirt}">')
            for _, number, ball, players in frames:
                position = zip("XYZ", players[shirt - 1] if shirt else ball, strict=False)
                values = " ".join(f'{axis}="{value:.2f}"' for axis, value in position)
                lines.append(f'<Frame N="{first_frame + number}" {values} BallStatus="1"/>')
            lines.append("</FrameSet>")
    _write_text(
        directory / "positions.xml", "\n".join(["<PutDataRequest><Positions>", *lines, "</Positions></PutDataRequest>"])
    )


def write_skillcorner(directory, tracking):
    person = {"first_name": "A", "last_name": "B", "start_time": "00:00:00"}
    players = [
        person
        | {
            "id": shirt,
            "trackable_object": shirt,
            "team_id": 1 + (shirt > 2),
            "number": shirt,
            "player_role": {"id": 2 - shirt % 2 * 2},
        }
        for shirt in SHIRT_NUMBERS
    ]
    metadata = {
        "id": tracking.match_id,
        "home_team_score": 0,
        "away_team_score": 0,
        "date_time": f"{tracking.date}T15:00:00Z",
    }
    teams = {"home_team": {"id": 1, "name": "H"}, "away_team": {"id": 2, "name": "A"}, "players": players}
    other_fields = {
        "referees": [],
        "ball": {"trackable_object": 55},
        "pitch_length": tracking.length_m,
        "pitch_width": 66,
    }
    write_json(directory / "match.json", metadata | teams | other_fields)
    records = (
        {
            "frame": period * 100_000 + number,
            "timestamp": f"00:{45 * (period - 1)}:{number / tracking.frame_rate:.2f}",
            "period": period,
            "ball_data": _to_point(ball) | {"is_detected": True},
            "possession": {"group": None},
            "player_data": [
                _to_point(position) | {"player_id": shirt} for shirt, position in _pair_with_numbers(players)
            ],
        }
        for period, number, ball, players in tracking.frames
    )
    _write_text(directory / "tracking.jsonl", "\n".join(map(json.dumps, records)))


def write_pff(directory, tracking):
    home, away = {"id": "1", "name": "H"}, {"id": "2", "name": "A"}
    metadata = {
        "id": str(tracking.match_id),
        "date": f"{tracking.date}T15:00:00",
        "week": 1,
        "fps": tracking.frame_rate,
    }
    stadium = {"id": "9", "pitches": [{"id": "8", "length": tracking.length_m, "width": 66}]}
    teams = {"stadium": stadium, "homeTeam": home, "awayTeam": away, "homeTeamStartLeft": True}
    write_json(directory / "metadata.json", [teams | metadata])
    roster = [
        {"player": {"id": str(shirt), "nickname": "B"}, "shirtNumber": str(shirt), "started": True}
        | {"positionGroupType": "GK" if shirt % 2 else "CB", "team": home if shirt < 3 else away}
        for shirt in SHIRT_NUMBERS
    ]
    write_json(directory / "roster.json", roster)
    records = (
        {
            "gameRefId": float(tracking.match_id),
            "frameNum": period * 100_000 + number,
            "period": period,
            "periodElapsedTime": number / tracking.frame_rate,
            "homePlayersSmoothed": [
                _to_point(position) | {"jerseyNum": str(shirt)}
                for shirt, position in _pair_with_numbers(players)
                if shirt < 3
            ],
            "awayPlayersSmoothed": [
                _to_point(position) | {"jerseyNum": str(shirt)}
                for shirt, position in _pair_with_numbers(players)
                if shirt > 2
            ],
            "ballsSmoothed": {"visibility": "VISIBLE"} | _to_point(ball),
        }
        for period, number, ball, players in tracking.frames
    )
    _write_text(directory / "frames.jsonl", "\n".join(map(json.dumps, records)))


def write_hawk_eye(directory, tracking):
    metadata = {"MatchId": str(tracking.match_id), "KickOffTime": {}, "Stadium": {"PitchLength": tracking.length_m}}
    write_json(directory / "metadata.json", metadata)
    teams = [{"id": {"heId": name}, "name": name, "home": name == "H"} for name in "HA"]
    people = [
        {"id": {"heId": str(shirt)}, "teamId": {"heId": "HA"[shirt > 2]}, "jerseyNumber": shirt}
        | {"personId": {"heId": str(shirt)}, "role": {"name": "Goalkeeper" if shirt % 2 else "Outfielder"}}
        for shirt in SHIRT_NUMBERS
    ]
    details = {"match": {"id": {"heId": f"he-{tracking.match_id}", "fifaId": str(tracking.match_id)}}, "teams": teams}
    times = dict.fromkeys(("startTimeUTC", "endTimeUTC"), f"{tracking.date}T15:00:00.000Z")
    zero_motion = {"speed": {"mps": 0}, "distance": {"metres": 0}}
    for (period, minute), frames in groupby(
        tracking.frames, lambda frame: (frame[0], frame[1] // (60 * tracking.frame_rate))
    ):
        samples_by_frame = [
            (zero_motion | {"time": number / tracking.frame_rate - 60 * minute}, *other_fields)
            for _, number, *other_fields in frames
        ]
        ball = [sample | {"pos": list(ball)} for sample, ball, _ in samples_by_frame]
        paths = [
            [sample | {"pos": list(players[shirt - 1])} for sample, _, players in samples_by_frame]
            for shirt in SHIRT_NUMBERS
        ]
        centroids = [person | {"centroid": path} for person, path in zip(people, paths, strict=True)]
        clock = {
            "sequences": {"match-minute": 45 * (period - 1) + minute + 1, "segment": period},
            "segments": [times | {"segment": segment} for segment in (1, 2)],
        }
        for name, samples in (("ball", {"ball": ball}), ("centroids", {"people": centroids})):
            content = {"details": details | {"players": people}, "samples": samples} | clock
            write_json(directory / f"{period}_{minute}.samples.{name}", content)


WRITERS = {
    "Tracab": write_tracab,
    "Sportec": write_sportec,
    "SkillCorner": write_skillcorner,
    "PFF": write_pff,
    "Hawk-Eye": write_hawk_eye,
}


def _pair_with_numbers(players):
    return zip(SHIRT_NUMBERS, players, strict=True)


def _to_point(position):
    return {axis: round(value, 3) for axis, value in zip("xyz", position, strict=False)}


def _write_text(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8")

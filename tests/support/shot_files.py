"""Shot table fixtures."""

import pandas as pd

from support.harness import read_json

GOAL_MOUTH_COLUMNS = {"outcome": "saved", "goal_mouth_shooter_right_m": 2.0, "goal_mouth_height_m": 0.5}
SHOT = GOAL_MOUTH_COLUMNS | {"start_depth_m": 10.5, "start_shooter_right_m": -6.8}

SHEET = """\
date,competition,shooting_team,defending_team,goalkeeper,minute,outcome,play_type,body_part,\
start_depth_m,start_shooter_right_m,goal_mouth_shooter_right_m,goal_mouth_height_m
2025-03-01,U18,Rovers,Academy,Sam Ng,12,saved,open_play,right_foot,14,-3,1.5,0.4
2025-03-01,U18,Rovers,Academy,sam ng,45+2,goal,penalty,left_foot,11,0,-3,0.4
2025-03-01,U18,Rovers,Academy,Sam Ng,60,own_goal,,,,,,
2025-03-01,U18,Rovers,Academy,Jo Reyes,80,goal,cross,head,6,2,-2.5,
2025-03-01,U18,Rovers,Academy,Jo Reyes,85,off_target,,,20,2,5,1
2025-03-08,U18,City,Academy,Sam Ng,10,saved,,,,,,
2025-03-08,U18,City,Academy,Sam Ng,20,gaol,,,,,,
2025-03-15,U18,=United,Academy,Sam Ng,10,saved,,,18,4,,
2025-03-15,U18,=United,Academy,Sam Ng,30,saved,,,9,-1,0.5,1
2025-03-15,U18,=United,Academy,,50,saved,,,9,-1,0.5,1
"""

SHOT_MAP = """\
id,match_id,eventType,teamId,playerId,x,y,min,period,isBlocked,isOnTarget,isOwnGoal,isSavedOffLine,\
goalCrossedY,goalCrossedZ,expectedGoals,expectedGoalsOnTarget,shotType,situation,keeperId
1,7,AttemptSaved,10,100,95,37,8,FirstHalf,False,True,False,False,32,0.5,0.1,0.2,LeftFoot,RegularPlay,21.0
1,7,AttemptSaved,10,100,95,37,8,FirstHalf,False,True,False,False,32,0.5,0.1,0.2,LeftFoot,RegularPlay,21.0
1,7,Goal,10,101,99,34,20,FirstHalf,False,True,False,False,37,2,0.3,0.8,Header,FromCorner,21.0
3,7,AttemptSaved,10,100,85,30,30,FirstHalf,True,True,False,False,34,1.22,0.03,0,RightFoot,RegularPlay,
4,7,AttemptSaved,10,100,99,30,31,FirstHalf,False,True,False,True,34,1.22,0.3,0,RightFoot,RegularPlay,
5,7,Goal,20,200,5,33,50,SecondHalf,False,True,True,False,32,1,,,Header,RegularPlay,21.0
6,7,AttemptSaved,20,201,90,34,60,SecondHalf,False,True,False,False,34,1,0.1,0.1,RightFoot,FastBreak,11.0
7,7,Goal,20,201,94,34,70,SecondHalf,False,True,False,False,31,0.2,0.79,0.9,RightFoot,Penalty,
"""

_NESTED_FIELDS = (
    *("shot", "pass", "goalkeeper", "substitution", "foul_committed", "bad_behaviour", "player_off", "carry"),
    *("duel", "clearance", "interception", "block", "dribble", "ball_receipt", "ball_recovery", "foul_won"),
)
_FIELDS_WITH_IDS = ("possession_team", "player", "team", "pass_recipient", "substitution_replacement")


def flatten_events(*event_files):
    """Return raw events in the format of statsbombpy's `sb.events`: flattened one level, with names for codes."""
    rows = []
    for file in event_files:
        for event in read_json(file):
            row = {name: value for name, value in event.items() if name not in _NESTED_FIELDS}
            row |= {
                f"{group}_{name}": value for group in _NESTED_FIELDS for name, value in event.get(group, {}).items()
            }
            codes = {name: value for name, value in row.items() if isinstance(value, dict) and "name" in value}
            row |= {name: code["name"] for name, code in codes.items()}
            row |= {f"{name}_id": codes[name]["id"] for name in _FIELDS_WITH_IDS if name in codes}
            rows.append(row | {"match_id": int(file.stem)})
    return pd.DataFrame(rows).sort_values("type", kind="stable").sort_index(axis=1)

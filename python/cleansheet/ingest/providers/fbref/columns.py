"""Find the header of an FBref keeper table, and give its columns one set of names."""

import re
from contextlib import suppress
from typing import NamedTuple

from cleansheet.tabular import Table, has_columns, read_table
from cleansheet.tabular.headers import normalize_column_name
from cleansheet.tabular.readers import MissingHeaderError


class Stat(NamedTuple):
    """A column's names: FBref's heading, the groups above it, and others such as its `data-stat`, space-separated."""

    heading: str
    groups: str
    aliases: str


# Tools flatten the two header rows by joining the heading and its group, in either order.
STATS = {
    "matches": Stat("MP", "Playing_Time Playing", "gk_games games_gk MatchesPlayed"),
    "starts": Stat("Starts", "Playing_Time Playing", "gk_games_starts games_starts_gk"),
    "minutes": Stat("Min", "Playing_Time Playing", "gk_minutes minutes_gk minutes Mins"),
    "nineties": Stat("90s", "Playing_Time Playing", "minutes_90s Mins_Per_90 Mins_Per_90_Playing X90s"),
    "goals_against": Stat("GA", "Performance Goals", "gk_goals_against goals_against_gk GoalsAgainst GoalsAllowed"),
    "shots_on_target": Stat("SoTA", "Performance", "gk_shots_on_target_against shots_on_target_against"),
    "saves": Stat("Saves", "Performance", "gk_saves"),
    "wins": Stat("W", "Performance", "gk_wins wins_gk wins"),
    "draws": Stat("D", "Performance", "gk_ties draws_gk draws"),
    "losses": Stat("L", "Performance", "gk_losses losses_gk losses"),
    "clean_sheets": Stat("CS", "Performance", "gk_clean_sheets clean_sheets CleanSheet"),
    "penalties_faced": Stat("PKatt", "Penalty_Kicks Penalty", "gk_pens_att pens_att_gk"),
    "penalties_conceded": Stat("PKA", "Penalty_Kicks Penalty Goals", "gk_pens_allowed pens_allowed PKAllowed"),
    "penalties_saved": Stat("PKsv", "Penalty_Kicks Penalty", "gk_pens_saved pens_saved PKSaved"),
    "penalties_missed": Stat("PKm", "Penalty_Kicks Penalty", "gk_pens_missed pens_missed_gk PKMissed"),
    "free_kick_goals": Stat("FK", "Goals", "gk_free_kick_goals_against free_kick_goals_against_gk FKAllowed"),
    "corner_goals": Stat("CK", "Goals", "gk_corner_kick_goals_against corner_kick_goals_against_gk CornersAllowed"),
    "own_goals": Stat("OG", "Goals", "gk_own_goals_against own_goals_against_gk own_goals_against OwnGoalsAllowed"),
    "psxg": Stat("PSxG", "Expected", "gk_psxg psxg_gk PostShotxG"),
    "psxg_per_shot": Stat(
        "PSxG/SoT",
        "Expected",
        "gk_psnpxg_per_shot_on_target_against psnpxg_per_shot_on_target_against PSxG_per_SoT PSxG_per_SoT_Expected "
        "PostShotxGPerShotOnTarget",
    ),
    "psxg_net": Stat(
        "PSxG+/-", "Expected", "gk_psxg_net psxg_net_gk PSxG+_per__minus__Expected PostShotxG-GoalsAllowed"
    ),
    "passes": Stat("Att (GK)", "Passes", "gk_passes passes_gk Att_Passes Passes_Att"),
    "throws": Stat("Thr", "Passes", "gk_passes_throws passes_throws_gk ThrowsAtt"),
    "pass_launch_percentage": Stat(
        "Launch%", "Passes", "gk_pct_passes_launched pct_passes_launched_gk Launch_percent_Passes"
    ),
    "pass_length_yd": Stat("AvgLen", "Passes", "gk_passes_length_avg passes_length_avg_gk AvgLenPass"),
    "goal_kicks": Stat("Att", "Goal_Kicks Goal", "gk_goal_kicks goal_kicks"),
    "goal_kick_launch_percentage": Stat(
        "Launch%", "Goal_Kicks Goal", "gk_pct_goal_kicks_launched pct_goal_kicks_launched"
    ),
    "goal_kick_length_yd": Stat(
        "AvgLen", "Goal_Kicks Goal", "gk_goal_kick_length_avg goal_kick_length_avg AvgLenGoalKick"
    ),
    "crosses_faced": Stat("Opp", "Crosses", "gk_crosses crosses_gk CrossesFaced"),
    "crosses_stopped": Stat("Stp", "Crosses", "gk_crosses_stopped crosses_stopped_gk CrossesStopped"),
    "actions_outside_box": Stat(
        "#OPA", "Sweeper", "gk_def_actions_outside_pen_area def_actions_outside_pen_area_gk DefActionsOutsidePenArea"
    ),
    "action_distance_yd": Stat(
        "AvgDist", "Sweeper", "gk_avg_distance_def_actions avg_distance_def_actions_gk AvgDistDefAct"
    ),
}
PLAYER = ("player", "player_name", "name", "goalkeeper", "keeper")
# These headings occur in several groups. Each is identified by the nearest preceding column that is not.
_REPEATED_HEADINGS = {
    ("throws", "launchpercent"): "pass_launch_percentage",
    ("pass_launch_percentage", "avglen"): "pass_length_yd",
    ("pass_length_yd", "att"): "goal_kicks",
    ("goal_kicks", "launchpercent"): "goal_kick_launch_percentage",
    ("goal_kick_launch_percentage", "avglen"): "goal_kick_length_yd",
    ("cmppercent", "att"): "passes",
}
# soccerdata has the names of the text columns in the row of groups, or in a third row.
_GROUP_HEADER = (("nation", "pos", "born", "player"), ("Performance", "Expected"))


def _list_names(name: str) -> tuple[str, ...]:
    heading, groups, aliases = STATS[name]
    joined = (f"{first}_{second}" for group in groups.split() for first, second in ((heading, group), (group, heading)))
    return (heading, *joined, *aliases.split())


def _make_key(name: str) -> str:
    """Return `normalize_column_name` of `name`, keeping apart CS and CS%, and PSxG and PSxG+/-."""
    name = re.sub(r"^Unnamed: \d+_level_0|\.\d$|\.{3}\d+$", "", name.strip())
    return normalize_column_name(name.replace("%", "percent").replace("+", "plus"))


_STAT_HEADER = (_list_names("goals_against"), _list_names("shots_on_target") + _list_names("psxg"))
_NAMES_BY_KEY = {
    key: name
    for name in STATS
    for key in map(_make_key, _list_names(name))
    if key not in ("att", "launchpercent", "avglen")
}
_FLAT_PLAYER = (*PLAYER, *(f"Unnamed: {index}_level_0_Player" for index in range(3)))


def has_keeper_header(prefix: bytes) -> bool:
    """Return whether `prefix` has the header of a standard or an advanced keeper table."""
    return has_columns(prefix, (_FLAT_PLAYER, *_STAT_HEADER)) or (
        has_columns(prefix, _GROUP_HEADER) and has_columns(prefix, _STAT_HEADER)
    )


def read_keeper_table(content: bytes) -> tuple[Table, dict[str, str]]:
    """Return the rows, and the name in that table of each of `STATS` that it has. Every column name is distinct."""
    with suppress(MissingHeaderError):
        table = read_table(content, (_FLAT_PLAYER, *_STAT_HEADER))
        return _rename_columns(table, table.cells.column_names, 0)
    table = read_table(content, _GROUP_HEADER)
    top_rows = [[column[index].as_py() or "" for column in table.cells.columns] for index in range(min(len(table), 2))]
    header_rows = top_rows if "player" in map(_make_key, top_rows[-1]) else top_rows[:1]
    names = [
        next((name for name in candidates if _make_key(name) and not name.startswith("Unnamed")), "")
        for candidates in zip(*header_rows, table.cells.column_names, strict=True)
    ]
    return _rename_columns(table, names, len(header_rows))


def _rename_columns(table: Table, names: list[str], header_row_count: int) -> tuple[Table, dict[str, str]]:
    """Apply `names`, and drop the first `header_row_count` rows and each column that repeats an earlier one."""
    stat_columns: dict[str, str] = {}
    indices: dict[str, int] = {}
    previous = ""
    for index, name in enumerate(names):
        key = _make_key(name)
        stat = _NAMES_BY_KEY.get(key) or _REPEATED_HEADINGS.get((previous, key))
        previous = stat or key
        if stat is None:
            indices.setdefault(key, index)
        elif stat not in stat_columns:
            # The original name is for messages, if it cannot be confused with another.
            is_distinct = key in _NAMES_BY_KEY and stat != "psxg_net"
            stat_columns[stat] = name.strip() if is_distinct else stat
            indices[stat_columns[stat]] = index
    cells = table.cells.select(list(indices.values())).rename_columns(list(indices))
    renamed = Table(cells.slice(header_row_count), table.row_numbers[header_row_count:])
    renamed.reject(table.is_rejected[header_row_count:], lambda row: table.get_rejection_reason(row + header_row_count))
    return renamed, stat_columns

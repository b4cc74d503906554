"""The accepted values and aliases of the plain shot table, and its template."""

from cleansheet.tabular.templates import TemplateColumn


def build_alias_map(**aliases: str) -> dict[str, str]:
    """Map each keyword, and then each of its space-separated aliases, to that keyword."""
    return {alias: choice for choice, names in aliases.items() for alias in (choice, *names.split())}


# Column names, each followed by its aliases.
OUTCOME = ("outcome", "shot_result")
SHOOTING_TEAM = ("shooting_team", "shooting_team_name", "attacking_team", "shooter_team")
DEFENDING_TEAM = ("defending_team", "defending_team_name", "goalkeeper_team", "keeper_team", "gk_team")
GOALKEEPER = ("goalkeeper", "goalkeeper_name", "keeper", "keeper_name", "goalie", "gk", "gk_name")
SHOOTER = ("shooter", "shooter_name", "taker", "shot_by")
MATCH_ID = ("match_id", "game_id", "match_number", "match_no")
PERIOD = ("period", "half")
MINUTE = ("minute", "min", "mins", "match_minute")
HALF_MINUTES = ("half_minutes", "half_length")
PLAY_TYPE = ("play_type", "shot_type", "situation", "type_of_play", "play")
BODY_PART = ("body_part", "shot_body_part", "body", "foot")
COMMENT_COLUMNS = ("note", "notes", "comment", "comments")
TEAM_SCORES = (("shooting_team_score", "shooting_team_goals"), ("defending_team_score", "defending_team_goals"))
HOME_AND_AWAY_SCORES = (("home_score", "home_goals"), ("away_score", "away_goals"))
SCORELINE = ("final_score", "full_time_score", "score", "scoreline", "match_result")

OUTCOMES = build_alias_map(
    goal="scored conceded goal_conceded goal_scored goal_against",
    saved=(
        "save caught catch held parried parry punched punch punched_away stopped gathered smothered shot_saved "
        "keeper_save saved_by_keeper tipped tipped_over tipped_wide tipped_over_the_bar pushed_wide pushed_over"
    ),
    saved_to_post="saved_onto_post saved_onto_bar tipped_onto_post tipped_onto_bar",
    saved_off_target="",
    post=(
        "woodwork bar crossbar hit_post hit_the_post hit_bar hit_the_bar hit_crossbar hit_the_crossbar hit_woodwork "
        "hit_the_woodwork off_the_post off_the_bar"
    ),
    blocked="block blocked_shot shot_blocked blocked_by_defender cleared_off_line cleared_off_the_line",
    off_target=(
        "off_t off wide over high miss missed missed_target missed_the_target wayward over_bar over_the_bar went_wide "
        "went_over wide_left wide_right too_high shot_off_target"
    ),
    own_goal="og",
)
# These mean `saved` only in a table that also has one of the more specific outcomes.
ON_TARGET_OUTCOMES = dict.fromkeys(("on_target", "shot_on_target", "sot"), "saved")
# A valid cell that does not determine the value, such as `foot` or `set_piece`, maps to UNSPECIFIED.
UNSPECIFIED = "unknown"
_COUNTER_ATTACKS = "counter counter_attack fast_break break breakaway transition"
PLAYS = build_alias_map(
    open_play=f"open regular_play from_play rebound throw_in long_shot 1v1 one_on_one {_COUNTER_ATTACKS}",
    through_ball="through",
    cross="from_cross cut_back",
    corner="corner_kick from_corner",
    free_kick="direct_free_kick fk",
    penalty="pen pk penalty_kick spot_kick",
) | dict.fromkeys(("set_piece", "set_play", "indirect_free_kick"), UNSPECIFIED)
PHASES = build_alias_map(open_play="", counter_attack=_COUNTER_ATTACKS, corner="", free_kick="")
BODY_PARTS = build_alias_map(
    right_foot="right r rf r_foot right_footed right_leg",
    left_foot="left l lf l_foot left_footed left_leg",
    head="header headed h",
    other="chest knee thigh shoulder body",
) | dict.fromkeys(("foot", "feet", "kick"), UNSPECIFIED)
GENDERS = build_alias_map(male="m men mens man boys", female="f w women womens woman girls ladies")
TECHNIQUES = build_alias_map(
    normal="", volley="", half_volley="", lob="chip", backheel="", diving_header="", overhead_kick=""
)
ASSIST_HEIGHTS = build_alias_map(none="", ground="", low="", high="")
ZONES = build_alias_map(
    **{
        f"{height}_{side}": f"{height}_center" if side == "centre" else ""
        for height in ("low", "middle", "high")
        for side in ("left", "centre", "right")
    }
)
PERIODS = {spelling: str(period) for period in range(1, 6) for spelling in (str(period), f"{period}.0")}
PERIODS |= build_alias_map(
    **{
        "1": "1st first first_half 1st_half h1 1h",
        "2": "2nd second second_half 2nd_half h2 2h",
        "3": "et1 extra_time_1 extra_time_first_half",
        "4": "et2 extra_time_2 extra_time_second_half",
        "5": "shootout penalty_shootout penalties pens pso",
    }
)


def list_choices(aliases: dict[str, str]) -> list[str]:
    """Return the distinct canonical values of `aliases`, in order."""
    return [choice for choice in dict.fromkeys(aliases.values()) if choice != UNSPECIFIED]


TEMPLATE = (
    TemplateColumn("date", "The day of the match, as YYYY-MM-DD. Required on each match's first row."),
    TemplateColumn("competition", "Optional, such as U18 League."),
    TemplateColumn("season", "Optional, such as 2025/26."),
    TemplateColumn(
        "shooting_team", "The team that shot. For an own goal, the team that gained it. Required on every row."
    ),
    TemplateColumn("defending_team", "The keeper's team. Required on every row."),
    TemplateColumn("goalkeeper", "Who was in goal for this shot. Spell the name the same way each time."),
    TemplateColumn("shooter", "Optional."),
    TemplateColumn("period", "Optional. 3 and 4 are extra time, and 5 is the shoot-out.", list_choices(PERIODS)),
    TemplateColumn("minute", "Optional, such as 67."),
    TemplateColumn(
        "outcome", "Required on every row. A stop by an outfield player is blocked.", list_choices(OUTCOMES)
    ),
    TemplateColumn(
        "play_type", "What led to the shot. Mark every penalty. free_kick is a direct one.", list_choices(PLAYS)
    ),
    TemplateColumn("body_part", "Optional.", list_choices(BODY_PARTS)),
    TemplateColumn("start_depth_m", "Metres from the goal line to where the ball was struck. The penalty spot is 11."),
    TemplateColumn(
        "start_shooter_right_m", "Metres to the SHOOTER's right of the goal's centre. The left is negative."
    ),
    TemplateColumn(
        "goal_mouth_shooter_right_m", "Where it was going in: -3.66 is the SHOOTER's left post, 3.66 the right."
    ),
    TemplateColumn("goal_mouth_height_m", "How high it was going in: 0 is the ground, and 2.44 the bar."),
)

"""The columns, accepted values and aliases of a penalty table, and its template."""

from cleansheet.ingest.providers.shot_tables.vocabulary import build_alias_map, list_choices
from cleansheet.tabular.templates import TemplateColumn

SIDES = build_alias_map(
    left="l lt left_side left_corner dived_left went_left",
    centre="c center central middle mid m down_the_middle straight stay stayed stood still none no_dive",
    right="r rt right_side right_corner dived_right went_right",
)
HEIGHTS = build_alias_map(
    low="bottom ground lower along_the_ground", middle="mid medium m mid_height half_height", high="top upper roof"
)
FEET = build_alias_map(left="l lf left_foot left_footed", right="r rf right_foot right_footed")
VENUES = build_alias_map(home="h", away="a")
# "missed" is ambiguous: it can mean off target, or any failed kick.
OUTCOMES = build_alias_map(
    goal="scored score converted in g 1 1.0 yes y true",
    saved="save saved_to_post caught held parried stopped blocked keeper_saved",
    post="woodwork bar crossbar hit_post hit_the_post hit_bar hit_the_bar hit_crossbar hit_woodwork",
    off_target="off_t wide over over_the_bar missed_target missed_the_target out",
    not_scored="no_goal failed 0 0.0 no n false",
    missed="miss",
)

TAKER_COLUMNS = ("taker", "taker_name", "penalty_taker", "kicker", "shooter", "player")
# Names for the kick's side and for the dive. Each states a view only with a suffix from `list_view_columns`.
KICK_SIDE_NAMES = ("side", "direction", "kick_side", "kick_direction")
DIVE_NAMES = (
    *("dive", "dived", "dive_side", "dive_direction"),
    *(
        f"{keeper}_{word}"
        for keeper in ("keeper", "goalkeeper", "gk", "goalie")
        for word in ("dive", "dived", "dives", "dove", "went", "side", "direction", "dive_side", "dive_direction")
    ),
)
KICK_SIDE_COLUMNS = ("side_keeper_view", "side_shooter_view")
# Columns that are not in the template, but that third-party tables may have.
EXTRA_COLUMNS = ("match", "is_goal", "is_on_target", "home_goals", "away_goals", "venue", "gender", "age_group")
_VIEWER_NAMES = {"keeper": ("keeper", "goalkeeper", "gk"), "shooter": ("shooter", "taker", "kicker")}


def list_view_columns(names: tuple[str, ...], *views: str) -> tuple[str, ...]:
    """Return each of `names` with each suffix that states one of `views`, such as `dive_keepers_view`."""
    viewers = [viewer + suffix for view in views for viewer in _VIEWER_NAMES[view] for suffix in ("", "s")]
    return tuple(f"{name}_{viewer}_view" for name in names for viewer in viewers)


TEMPLATE = (
    TemplateColumn("date", "The day, as YYYY-MM-DD. It is how a kick that is also in event data is counted once."),
    TemplateColumn("competition", "Optional."),
    TemplateColumn("season", "Optional, such as 2025/26."),
    TemplateColumn("team", "The taker's team."),
    TemplateColumn("opponent", "The keeper's team."),
    TemplateColumn(
        "taker", "The full name, spelled the same way each time. Spell two people with one name differently."
    ),
    TemplateColumn("foot", "The foot that struck the ball.", list_choices(FEET)),
    TemplateColumn("goalkeeper", "Optional."),
    TemplateColumn("side_shooter_view", "The third that it went to, seen from BEHIND THE TAKER.", list_choices(SIDES)),
    TemplateColumn(
        "side_keeper_view", "Or the same, seen from THE GOAL. Fill only one of the two.", list_choices(SIDES)
    ),
    TemplateColumn("height", "Optional. Thirds of the goal's height.", list_choices(HEIGHTS)),
    TemplateColumn(
        "dive_shooter_view", "Optional. Where the keeper went, seen from BEHIND THE TAKER.", list_choices(SIDES)
    ),
    TemplateColumn(
        "dive_keeper_view", "Or the same, seen from THE GOAL. Fill only one of the two.", list_choices(SIDES)
    ),
    TemplateColumn(
        "outcome", "not_scored is for a failed kick of which you know no more.", list_choices(OUTCOMES)[:-1]
    ),
    TemplateColumn("is_shootout", "Optional.", ["yes", "no"]),
    TemplateColumn("kick_number", "Optional. In a shoot-out, its position among both teams' kicks, from 1."),
    TemplateColumn("minute", "Optional, such as 67."),
    TemplateColumn("taker_lead", "Optional. The taker's team's lead before a kick in play: -1 is a goal behind."),
)

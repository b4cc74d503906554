"""Generate the sentences that summarize a keeper's metrics and the limits of the data.

`totals` is a keeper's row for one match, or the roll-up of several.
"""

import pandas as pd

from cleansheet.charts.tables import Row
from cleansheet.common.football_labels import format_shots_on_target
from cleansheet.common.formatting import (
    format_count,
    format_interval,
    format_ordinal,
    format_probability,
    format_signed,
    join_words,
)
from cleansheet.modelling.skill import MIN_SHOTS_TO_RANK
from cleansheet.queries.keeper import KeeperRecord, have_same_baseline

PSXG_NOTE = (
    "PSxG is the chance that an average keeper concedes a shot on target. Goals prevented is PSxG faced minus goals "
    "conceded; penalties in play count, own goals and shoot-outs do not."
)
SKILL_NOTE = "Skill is goals prevented per 100 shots on target, against the league where known, allowing for luck."
# The probabilities at which a season's 95% interval roughly reaches zero. They are asymmetric because conceding the
# same number of goals counts as doing as well.
_MIN_USUAL_PROBABILITY, _MAX_USUAL_PROBABILITY = 0.035, 0.98
_FULL_MODELS = ("psxg", "psxg_penalty")
_MISSING_INPUTS_BY_MODEL = {
    **dict.fromkeys(("psxg_basic", "psxg_with_provider_xg"), "pace or defenders"),
    "psxg_2d": "height",
    **dict.fromkeys(("psxg_zone", "psxg_penalty_zone"), "exact placement or height"),
    **dict.fromkeys(("psxg_unplaced", "psxg_penalty_rate"), "placement"),
    "psxg_rate": "location",
}
# Each column is null if the data does not cover its topic.
_TOPICS_BY_COLUMN = {
    "held_percentage": "handling",
    "crosses_faced": "crosses",
    "actions_outside_box": "sweeping",
    "passes": "passing",
}


def describe_record(totals: Row) -> str:
    """Return a sentence on the shots faced, and the goals conceded against expectation."""
    name, shot_count = totals["goalkeeper_known_as"], totals["shots_on_target"]
    if shot_count is None:
        return f"The data does not cover the shots that {name} faced."
    if not shot_count:
        return f"{name} faced no shot on target."
    sentence = (
        f"{name} faced {format_shots_on_target(shot_count)} and conceded {totals['goals_conceded'] or 'none'}, "
        f"where an average keeper concedes {totals['psxg_faced']:,.1f}"
    )
    if "goals_prevented_low" in totals:
        interval = format_interval(totals["goals_prevented_low"], totals["goals_prevented_high"])
        sentence += f": {format_signed(totals['goals_prevented'])} goals prevented (95% range {interval})"
        league_value = totals["goals_prevented_vs_league"]
        if league_value is not None and format_signed(league_value) != format_signed(totals["goals_prevented"]):
            sentence += f", or {format_signed(league_value)} against the league"
    return sentence + "."


def describe_skill(totals: Row) -> str:
    """Return a sentence on whether the record is evidence of skill. It claims no more than the intervals support."""
    if not totals["shots_on_target"]:
        return "So nothing can be said of shot stopping."
    if totals["shots_on_target"] < MIN_SHOTS_TO_RANK:
        return "That is too few shots to say anything about skill."
    probability: float | None = totals["chance_league_does_as_well"]
    # A lake built by an earlier release lacks this column until it is rebuilt.
    if probability is None:
        return ""
    baseline = "The league’s" if totals["goals_prevented_vs_league"] is not None else "An"
    sentence = f"{baseline} average keeper does at least as well {format_probability(probability)} of the time"
    if totals["skill_per_shot_low"] > 0:
        return f"{sentence}, and even allowing for luck this rates as above average."
    if totals["skill_per_shot_high"] < 0:
        return f"{sentence}, and even allowing for luck this rates as below average."
    if not _MIN_USUAL_PROBABILITY < probability < _MAX_USUAL_PROBABILITY:
        return f"{sentence}, which is unusual, though true skill could still be average."
    if not 0.1 < probability < 0.95:
        return f"{sentence}, which is suggestive, but within what luck can do."
    return f"{sentence}, so these shots cannot tell skill from luck."


def describe_comparison(*keepers: KeeperRecord) -> list[str]:
    """Compare the shot stopping of two keepers.

    Parameters
    ----------
    *keepers : KeeperRecord
        Exactly two records.

    Returns
    -------
    list of str
        Each keeper's record, whether their skill intervals overlap, and any gaps in their shot data.
    """
    first, second = (keeper.totals for keeper in keepers)
    if min(first["shots_on_target"] or 0, second["shots_on_target"] or 0) < MIN_SHOTS_TO_RANK:
        conclusion = "That is too few shots to compare their skill."
    elif not have_same_baseline(*keepers):
        conclusion = (
            "Skill is measured against each league’s own average, so it says who is better only within one competition."
        )
    else:
        worse, better = sorted((first, second), key=lambda totals: totals["skill_per_shot"])
        conclusion = (
            "Their ranges for skill do not overlap, which is good evidence of a real gap."
            if better["skill_per_shot_low"] > worse["skill_per_shot_high"]
            else "Their ranges for skill overlap, so these shots do not settle who is better."
        )
    caveats = [
        f"For {keeper.totals['goalkeeper_known_as']}, {'; '.join(clauses)}."
        for keeper in keepers
        if (clauses := _list_shot_data_gaps(keeper))
    ]
    return [describe_record(first), describe_record(second), conclusion, *dict.fromkeys(caveats)]


def describe_data_gaps(keeper: KeeperRecord) -> str:
    """Return sentences on what the data lacks, or "" if it is complete."""
    totals, clauses = keeper.totals, _list_shot_data_gaps(keeper)
    if 0 < (timed_match_count := keeper.matches["minutes_played"].count()) < totals["matches"]:
        clauses.append(f"minutes are known for {timed_match_count:,} of the matches")
    # With no saves, a null `held_percentage` does not mean that the data lacks handling.
    if missing := [
        topic
        for column, topic in _TOPICS_BY_COLUMN.items()
        if totals[column] is None and (totals["saves"] or topic != "handling")
    ]:
        clauses.append(f"the data says nothing of {join_words(missing, 'or')}")
    if 0 < totals["matches_with_passes"] < totals["matches"]:
        covered = [
            topic for column, topic in _TOPICS_BY_COLUMN.items() if totals[column] is not None and topic != "handling"
        ]
        clauses.append(f"the data covers {join_words(covered)} in {totals['matches_with_passes']:,} of the matches")
    return " ".join(filter(None, [to_sentence("; ".join(clauses)), keeper.undated_note]))


def describe_fallback_models(shots: pd.DataFrame) -> str:
    """Return a clause on the shots whose PSxG comes from a model with fewer inputs, or "" if there are none."""
    models = shots["psxg_model"].dropna()
    fallbacks = models[~models.isin(_FULL_MODELS)]
    if fallbacks.empty:
        return ""
    scope = "" if len(fallbacks) == len(models) else f" for {len(fallbacks):,} of the shots"
    missing_inputs = {_MISSING_INPUTS_BY_MODEL.get(model) for model in fallbacks}
    cause = f"no {missing_inputs.pop()}" if len(missing_inputs) == 1 and None not in missing_inputs else "less detail"
    return f"PSxG is rougher than usual{scope}, with {cause} to go on"


def describe_style(totals: Row) -> str:
    """Return a sentence on long passes and crosses, or "" if the data lacks either."""
    if None in (totals["launch_percentage"], totals["expected_cross_attempts"]) or not totals["crosses_faced"]:
        return ""
    return (
        f"In style, {totals['launch_percentage']:.0f}% of passes went long (goal kicks apart), and the keeper came for "
        f"{totals['cross_attempts']:,} of {format_count(totals['crosses_faced'], 'cross', 'crosses')}, "
        f"against {totals['expected_cross_attempts']:,.1f} for an average one."
    )


def format_skill_per_100(totals: Row) -> list[float | None]:
    """Return the skill estimate and its lower and upper bounds, scaled to 100 shots."""
    values = [totals[f"skill_per_shot{suffix}"] for suffix in ("", "_low", "_high")]
    return [None if value is None else 100 * value for value in values]


def format_rank_range(totals: Row) -> str:
    """Return the interval of the skill rank, such as "2nd to 14th"."""
    return f"{format_ordinal(totals['skill_rank_best'])} to {format_ordinal(totals['skill_rank_worst'])}"


def to_sentence(clause: str) -> str:
    """Capitalize `clause` and add a full stop. An empty clause stays empty."""
    return f"{clause[0].upper()}{clause[1:]}." if clause else ""


def _list_shot_data_gaps(keeper: KeeperRecord) -> list[str]:
    totals, clauses = keeper.totals, [describe_fallback_models(keeper.shots)]
    if keeper.unreliable_match_count:
        matches = format_count(keeper.unreliable_match_count, "match", "matches")
        clauses.insert(0, f"beware: the events of {matches} stop early or disagree with the score")
    if totals["matches_with_shots"] and totals["matches_with_shots"] < totals["matches"]:
        clauses.append(
            f"shots are known for only {totals['matches_with_shots']:,} of the {totals['matches']:,} matches"
        )
    if totals["team_matches_unattributed"]:
        matches = format_count(totals["team_matches_unattributed"], "match", "matches")
        clauses.append(f"the data does not say who was in goal in {matches} of the team's season, left out here")
    return list(filter(None, clauses))

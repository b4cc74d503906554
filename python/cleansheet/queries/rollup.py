"""Aggregate selected matches with the macros and the skill estimate that build the season mart."""

from duckdb import DuckDBPyConnection

from cleansheet.common import sql
from cleansheet.queries.selection import Selection, build_counted_shots_query, build_selection_query

_NAME_ALIASES = "team_names as team_name, competition_names as competition_name, season_names as season_name"


def roll_up_rankings(marts: DuckDBPyConnection, selection: Selection) -> str:
    """Return a subquery with totals, skill and rank for each selected keeper, team and baseline.

    Keepers are ranked among all keepers of their competition in the selected dates, whatever the team filter.
    """
    baseline_key = sql.render_macro("make_baseline_key", "is_fair_sample")
    marts.execute(
        f"""create or replace temp table ranked_matches as
        with selected as (select *, {baseline_key} as baseline_key from ({build_selection_query(marts, selection)})),
        peers as (
            from (select *, {baseline_key} as baseline_key from (
                {build_selection_query(marts, selection, include_peers=True)}
            ))
            semi join selected using (baseline_key)
            anti join selected using (goalkeeper_key, team_key, baseline_key)
        )
        select *, min(goalkeeper_season_key) over (partition by goalkeeper_key, team_key, baseline_key) as row_key,
            array_to_string(list_sort(list(distinct season_key) over (partition by baseline_key)), ',') as peer_key
        from (select *, true as is_selected from selected union all select *, false from peers)"""
    )
    return _roll_up(marts, "ranked_matches", "row_key", "peer_key", ["is_fair_sample", "peer_key"], "is_selected")


def roll_up_keepers(marts: DuckDBPyConnection, matches: str) -> str:
    """Return a subquery with unranked totals and skill for each keeper in the table `matches`."""
    return _roll_up(marts, matches, "goalkeeper_key", "null::varchar", [], "true")


def _roll_up(
    marts: DuckDBPyConnection, matches: str, key: str, peer_group: str, extra_keys: list[str], condition: str
) -> str:
    """Estimate skill for each `key` in `matches`, and return a subquery for the rows that satisfy `condition`."""
    from cleansheet.modelling.skill import estimate_skill

    shots = build_counted_shots_query(matches)
    leagues = f"(from fct_goalkeeper_stats semi join {matches} using (season_key))"
    samples, league_samples = (
        marts.sql(sql.render_macro("select_skill_samples", *arguments)).to_arrow_table()
        for arguments in (
            (matches, shots, key, peer_group),
            (leagues, shots, "goalkeeper_season_key", "season_key", True),
        )
    )
    ((prior_std_dev,),) = marts.execute("select max(prior_skill_spread) from dim_competitions").fetchall()
    marts.register("selected_skill", estimate_skill(samples, prior_std_dev, league_samples))
    totals = sql.render_macro("select_goalkeeper_totals", f"(from {matches} where {condition})", [key, *extra_keys])
    marts.execute(f"create or replace temp table selected_totals as {totals}")
    return f"(select *, {_NAME_ALIASES} from selected_totals left join selected_skill on {key} = sample_key)"

"""The real Opta, Stats Perform, WhoScored and Wyscout samples, in one lake with StatsBomb's World Cup."""

import shutil

import numpy as np
import pytest

from cleansheet.ingest.providers import opta
from support.harness import build_lake, fetch_row, fetch_rows, fetch_scalar, read_json

# The two providers spell keepers differently, so they are paired by match, team and who started.
PAIRED_KEEPERS_CTE = """
    with keepers as (
        select stats.*, matches.fixture_key, replace(stats.team_name, 'Korea Republic', 'South Korea') as team
        from fct_goalkeeper_stats as stats inner join dim_matches as matches using (match_key)
    ),
    paired as (
        select statsbomb_row, wyscout_row from (from keepers where provider = 'statsbomb') as statsbomb_row
        inner join (from keepers where provider = 'wyscout') as wyscout_row using (fixture_key, team, is_starter)
    )"""
KEEPER_MAPPING = "person,provider,goalkeeper_id\nCourtois,wyscout,3429\nCourtois,statsbomb,3509\n"


@pytest.fixture(scope="module")
def lake(sample, tmp_path_factory):
    input_directory, statsbomb_directory = tmp_path_factory.mktemp("providers"), sample("statsbomb-whole")
    for provider in ("opta", "wyscout"):
        shutil.copytree(sample("providers") / provider, input_directory / provider)
    match_list = shutil.copy(statsbomb_directory / "matches" / "43" / "3.json", input_directory / "world-cup.json")
    for match in read_json(match_list):
        if (events := statsbomb_directory / "events" / f"{match['match_id']}.json").exists():
            shutil.copy(events, input_directory)
    (input_directory / "keepers.csv").write_text(KEEPER_MAPPING, encoding="utf-8")
    return build_lake(input_directory, tmp_path_factory.mktemp("providers-lake"), "--model-source", "shipped")


def test_every_sample_is_loaded_or_has_a_rejection_reason(lake):
    counts = dict(fetch_rows(lake, "select provider, count(*) from dim_matches group by all"))
    assert counts == {"statsbomb": 63, "wyscout": 65, "opta": 2, "statsperform": 2, "whoscored": 1}
    duplicate_reason, orphan_reason = (
        reason for (reason,) in fetch_rows(lake, "select reason from rpt_rejected_inputs order by path")
    )
    assert "is also in opta/kloppy/statsperform_event_ma3" in duplicate_reason
    assert "no event file has match bsu6pjne1eqz2hs8r3685vbhl" in orphan_reason


def test_shot_counts_match_the_files(lake):
    shots = dict(fetch_rows(lake, "select match_id, count(*) from fct_shots group by all"))
    match_ids = ("1009316", "71pif9hi2vwzp6q0xzilyxst0", "bl2020-21-0000000066", "1005916", "5154199")
    assert [shots[match_id] for match_id in match_ids] == [28, 33, 34, 26, 32]
    world_cup = "from fct_shots where provider = 'wyscout' and match_id != '5154199'"
    assert fetch_row(lake, f"select count(*), count_if(is_shootout) {world_cup}") == (1573, 39)


def test_goals_reconcile_in_every_complete_match(lake):
    query = "select source_path, is_reconciled from dim_matches where is_reconciled is not null"
    assert [is_reconciled for _, is_reconciled in fetch_rows(lake, query)] == [True] * (63 + 5)
    # This sample was reduced to its goals and one save.
    assert not fetch_scalar(lake, "select covers_shots from dim_matches where source_path = 'opta/kloppy/opta_f24.xml'")
    # Wyscout's World Cup files list no score, so compare with StatsBomb's.
    scores = fetch_rows(
        lake,
        f"{PAIRED_KEEPERS_CTE} select statsbomb_row.team_goals_against, wyscout_row.team_goals_against from paired",
    )
    assert len(scores) == 127
    assert all(statsbomb_goals == wyscout_goals for statsbomb_goals, wyscout_goals in scores)


def test_goals_conceded_differ_between_providers_only_by_own_goals(lake):
    differences = """statsbomb_row.goals_conceded - wyscout_row.goals_conceded,
        wyscout_row.own_goals_conceded - statsbomb_row.own_goals_conceded"""
    assert all(
        goals == own_goals
        for goals, own_goals in fetch_rows(lake, f"{PAIRED_KEEPERS_CTE} select {differences} from paired")
    )


def test_goals_prevented_agree_between_providers(lake):
    totals = """sum(statsbomb_row.goals_prevented), sum(wyscout_row.goals_prevented)
        from paired group by statsbomb_row.goalkeeper_id"""
    statsbomb_totals, wyscout_totals = np.array(fetch_rows(lake, f"{PAIRED_KEEPERS_CTE} select {totals}")).T
    assert np.corrcoef(statsbomb_totals, wyscout_totals)[0, 1] > 0.8
    assert np.abs(statsbomb_totals - wyscout_totals).mean() < 0.7


def test_goals_prevented_are_unbiased_for_each_provider(lake):
    z_score_query = "sum(goals_prevented) / sqrt(sum(psxg * (1 - psxg))) from fct_shots where not is_shootout"
    z_scores = fetch_rows(lake, f"select {z_score_query} group by provider = 'wyscout', provider = 'statsbomb'")
    assert len(z_scores) == 3
    assert all(abs(z_score) < 2 for (z_score,) in z_scores)
    condition = "model = 'psxg_zone' and split = 'shipped' and subgroup = 'wyscout'"
    assert fetch_scalar(lake, f"select auc from fct_model_metrics where {condition}") > 0.8


def test_each_world_cup_match_is_loaded_twice_and_counted_once(lake):
    assert fetch_rows(lake, "select provider, count(*) from dim_matches where is_repeat group by all") == [
        ("wyscout", 63)
    ]
    folds = "count(distinct fold) as folds from fct_shots inner join dim_matches using (match_key) group by fixture_key"
    assert fetch_scalar(lake, f"select max(folds) from (select {folds})") == 1
    training_shots = (
        "fct_shots inner join dim_matches using (match_key) where is_on_target and not is_penalty and not is_repeat"
    )
    training_shots += " and covers_shots"
    evaluated = "select shots from fct_model_metrics where model = 'psxg_unplaced' and subgroup = 'all' and split = ?"
    assert fetch_scalar(lake, evaluated, "shipped") == fetch_scalar(lake, f"select count(*) from {training_shots}")
    # Each provider has its own fit, and the Opta samples have too few shots for one.
    training_shots += " and fct_shots.provider in ('statsbomb', 'wyscout')"
    assert fetch_scalar(lake, evaluated, "out_of_fold") == fetch_scalar(lake, f"select count(*) from {training_shots}")


def test_mapped_career_uses_the_more_detailed_provider(lake):
    career = "providers, matches, shots_on_target, goals_conceded from fct_goalkeeper_careers"
    assert fetch_rows(lake, f"select {career} where goalkeeper_name like '%Courtois'") == [("statsbomb", 7, 31, 6)]


def test_passes_are_counted_and_metrics_that_wyscout_lacks_are_null(lake):
    coverage_checks = "count(passes) = count(*), count(crosses_stopped) > 0, count(errors_leading_to_goal) > 0"
    query = f"select {coverage_checks} from fct_goalkeeper_stats where provider = ?"
    assert fetch_row(lake, query, "statsperform") == (True, True, True)
    assert fetch_row(lake, query, "wyscout") == (True, False, False)
    hamburg = "from fct_goalkeeper_stats where match_id = '71pif9hi2vwzp6q0xzilyxst0'"
    assert fetch_row(lake, f"select sum(passes), sum(goal_kicks), sum(throws), sum(crosses_punched) {hamburg}") == (
        77,
        19,
        7,
        2,
    )


@pytest.mark.parametrize("feed", ["ma1", "ma3"])
def test_statsperform_xml_and_json_give_the_same_result(sample, feed):
    files = [sample("providers") / f"opta/kloppy/statsperform_event_{feed}.{suffix}" for suffix in ("json", "xml")]
    json_result, xml_result = (opta.parse_file(file.name, file.read_bytes()) for file in files)
    assert json_result == xml_result
    assert len(json_result.tables["players"]) > 22

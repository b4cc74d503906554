{% macro select_counted_shots(shots, matches) -%}
    select
        shots.*,
        shots.psxg + shots.psxg * (1 - shots.psxg) * {{ divide_or_null(
            'matches.goals_prevented_vs_league - matches.goals_prevented', 'matches.psxg_variance'
        ) }} as league_psxg
    from {{ shots }} as shots
    inner join {{ matches }} as matches on shots.goalkeeper_match_key = matches.goalkeeper_match_key
    where matches.shots_on_target is not null and shots.is_on_target and not shots.is_shootout
{%- endmacro %}


{% macro make_baseline_key(is_fair_sample='goals_prevented_vs_league is not null') -%}
    (regexp_replace(season_key, '[^:]*$', '') || case when {{ is_fair_sample }} then 'league' else 'model' end)
{%- endmacro %}


{% macro select_skill_samples(matches, shots, sample_key, peer_group='null::varchar', is_full_season=false) -%}
    select
        {{ sample_key }} as sample_key,
        max({{ peer_group }}) || coalesce(':' || max(gender), '') as peer_group,
        case when count(goals_prevented_vs_league) = count(*) then list_sort(list(distinct season_key)) end
            as fair_season_keys,
        {{ is_full_season }} and fair_season_keys is not null as is_fair_sample,
        sum(shots_on_target)::integer as shots_on_target,
        sum(goals_conceded)::integer as goals_conceded,
        round(sum(goals_prevented), 8) as goals_prevented,
        round(sum(coalesce(goals_prevented_vs_league, goals_prevented)), 8) as goals_above_average,
        round(sum(psxg_variance), 8) as psxg_variance,
        list_sort(flatten(list(shot_lists.psxg))) as psxg,
        list_sort(flatten(list(shot_lists.baseline_psxg))) as baseline_psxg
    from {{ matches }} as matches
    left join (
        select
            goalkeeper_match_key,
            list(psxg) as psxg,
            list(coalesce(league_psxg, psxg)) as baseline_psxg
        from {{ shots }}
        group by goalkeeper_match_key
    ) as shot_lists on matches.goalkeeper_match_key = shot_lists.goalkeeper_match_key
    where matches.goals_prevented is not null
    group by 1
    having sum(matches.shots_on_target) > 0
{%- endmacro %}

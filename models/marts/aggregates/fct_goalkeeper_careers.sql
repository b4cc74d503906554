{% set rank_columns = ('skill_rank', 'skill_rank_best', 'skill_rank_worst', 'ranked_keepers') %}

with career_matches as (
    select * from {{ ref('cleansheet', 'fct_goalkeeper_stats') }}
    where counts_in_career
    union all by name
    select * from {{ select_reported_totals('career') }}
),

sources as (
    select
        career_key,
        string_agg(distinct provider, ', ' order by provider) as providers
    from career_matches
    group by career_key
),

-- Leagues differ in strength, so rank a career only on its matches in the competition where it has the most shots.
main_competitions as (
    select
        career_key,
        {{ make_baseline_key() }} as baseline_key,
        max(competition_name) as competition_name
    from career_matches
    group by career_key, baseline_key
    qualify
        row_number() over (
            partition by career_key
            order by
                sum(coalesce(shots_on_target, skill_shots_on_target))
                filter (where goals_prevented is not null) desc nulls last,
                max(match_date) desc nulls last,
                baseline_key asc
        ) = 1
),

careers as (
    select
        totals.*,
        sources.providers,
        main_competitions.competition_name,
        skill.* exclude (sample_key, peer_group, {{ rank_columns | join(', ') }}),
        {% for column in rank_columns %}
            ranks.{{ column }},
        {% endfor %}
        ranks.peer_group,
        ranks.skill_per_shot as ranked_skill_per_shot
    from {{ ref('cleansheet', 'int_keeper_careers') }} as totals
    inner join sources on totals.goalkeeper_key = sources.career_key
    inner join main_competitions on totals.goalkeeper_key = main_competitions.career_key
    left join {{ ref('cleansheet', 'int_skill_estimates') }} as skill
        on 'career:' || totals.goalkeeper_key = skill.sample_key
    left join {{ ref('cleansheet', 'int_skill_estimates') }} as ranks
        on 'part:' || totals.goalkeeper_key || ':' || main_competitions.baseline_key = ranks.sample_key
)

select {{ select_contract_columns() }} from careers
order by goalkeeper_key

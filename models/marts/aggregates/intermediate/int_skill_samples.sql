{% set matches = ref('cleansheet', 'fct_goalkeeper_stats') %}
{% set shots = ref('cleansheet', 'int_counted_shots') %}

with
{% for level, condition in (('season', 'true'), ('career', 'counts_in_career')) %}
    {{ level }}_matches as (
        select * from {{ matches }}
        where {{ condition }}
        union all by name
        select * replace (skill_shots_on_target as shots_on_target) from {{ select_reported_totals(level) }}
    ){{ ',' if not loop.last }}
{% endfor %}

{{ select_skill_samples(
    'season_matches', shots, "'season:' || goalkeeper_season_key", 'season_key', is_full_season=true
) }}
union all
{{ select_skill_samples('career_matches', shots, "'career:' || career_key") }}
union all
-- A career may have several baselines, so only its parts are ranked.
{{ select_skill_samples(
    'career_matches', shots, "'part:' || career_key || ':' || " ~ make_baseline_key(), make_baseline_key()
) }}

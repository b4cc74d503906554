{% macro is_possibly_latest_kick(person_key, role) -%}
    {% set latest_start -%}
        max(if({{ role }}_key is null, null, earliest_day)) over (partition by {{ person_key }})
    {%- endset -%}
    ({{ latest_start }} is null or latest_day >= {{ latest_start }})
{%- endmacro %}


{% macro get_latest_team_name(role) -%}
    case
        when count(distinct {{ role }}_key) filter (where is_possibly_latest) = 1
            then min({{ role }}_name) filter (where is_possibly_latest)
    end
{%- endmacro %}


{% macro select_penalty_takers(kicks, profiles) -%}
with records as (
    select
        taker_key,
        min(taker_name) as taker_name,
        min(taker_known_as) as taker_known_as,
        {{ get_latest_team_name('team') }} as latest_team_name,
        string_agg(distinct provider, ', ' order by provider) as providers,
        max(match_date) as last_kick_date,
        count(*) as kicks,
        count(is_goal) as kicks_with_outcome,
        {{ count_where('is_goal') }} as goals,
        count(side_keeper_view) as kicks_with_side,
        count(height) as kicks_with_height,
        {{ count_where("side_keeper_view = 'left'") }} as kicks_keeper_left,
        {{ count_where("side_keeper_view = 'centre'") }} as kicks_centre,
        {{ count_where("side_keeper_view = 'right'") }} as kicks_keeper_right
    from (select *, {{ is_possibly_latest_kick('taker_key', 'team') }} as is_possibly_latest from {{ kicks }})
    group by taker_key
)

select
    profiles.*,
    records.* exclude (taker_key),
    case when records.taker_key is null then 'any' when records.taker_name is null then 'unnamed' else 'named' end
        as kind
from {{ profiles }} as profiles
left join records on profiles.taker_key = records.taker_key
{%- endmacro %}


{% macro select_penalty_keepers(kicks) -%}
with judged as (
    select
        *,
        {{ is_possibly_latest_kick('goalkeeper_key', 'opponent') }} as is_possibly_latest,
        case when tells_saves_from_misses and (is_goal or is_save) then is_save end as is_judged_save
    from {{ kicks }}
),

-- The other keepers' rate for the same source and is_shootout, with a prior worth 50 kicks.
expected as (
    select
        *,
        {% for flag, prior_rate in (('is_goal', 0.76), ('is_judged_save', 0.2)) %}
            case
                when {{ flag }} is not null
                    then
                        (
                            sum({{ flag }}::integer) over all_keepers - sum({{ flag }}::integer) over this_keeper
                            + 50 * {{ prior_rate }}
                        )
                        / (count({{ flag }}) over all_keepers - count({{ flag }}) over this_keeper + 50)
            end as chance_{{ flag }},
        {% endfor %}
        side_keeper_view = dive_keeper_view as is_dive_to_ball
    from judged
    window
        all_keepers as (partition by source, is_shootout),
        this_keeper as (partition by source, is_shootout, goalkeeper_key)
),

totals as (
    select
        goalkeeper_key,
        min(goalkeeper_name) as goalkeeper_name,
        min(goalkeeper_known_as) as goalkeeper_known_as,
        {{ get_latest_team_name('opponent') }} as latest_team_name,
        string_agg(distinct provider, ', ' order by provider) as providers,
        bool_or(is_simulated) as is_simulated,
        count(*) as kicks_faced,
        case when count(is_shootout) = count(*) then sum(is_shootout::integer) end as shootout_kicks_faced,
        count(is_goal) as kicks_with_outcome,
        sum(is_goal::integer) as goals_conceded,
        sum(chance_is_goal) as expected_goals,
        count(is_judged_save) as kicks_on_target,
        sum(is_judged_save::integer) as saves,
        sum(chance_is_judged_save) as expected_saves,
        count(psxg) as kicks_with_psxg,
        sum(psxg - is_goal::integer) as goals_prevented,
        count(dive_keeper_view) as dives,
        sum((dive_keeper_view = 'left')::integer) as dives_keeper_left,
        sum((dive_keeper_view = 'centre')::integer) as dives_centre,
        sum((dive_keeper_view = 'right')::integer) as dives_keeper_right,
        sum(is_dive_to_ball::integer) as dives_to_ball,
        sum((dive_keeper_view = foot)::integer) as dives_to_natural_side
    from expected
    where goalkeeper_key is not null
    group by goalkeeper_key
)

-- The Wilson interval is valid for few kicks, unlike the normal approximation.
select
    *,
    expected_goals - goals_conceded as goals_below_expected,
    saves - expected_saves as saves_above_expected,
    {% for end, side in (('low', -1), ('high', 1)) %}
        expected_goals
        - kicks_with_outcome * {{ compute_wilson_bound('goals_conceded', 'kicks_with_outcome', -side) }}
            as goals_below_expected_{{ end }},
        kicks_on_target * {{ compute_wilson_bound('saves', 'kicks_on_target', side) }} - expected_saves
            as saves_above_expected_{{ end }},
        {{ compute_wilson_bound('dives_keeper_left', 'dives', side) }} as share_dives_keeper_left_{{ end }},
    {% endfor %}
    dives_keeper_left / dives as share_dives_keeper_left
from totals
{%- endmacro %}

with records as (
    select
        kicks.* exclude (taker_key, goalkeeper_key, team_key, opponent_key, gender),
        links.* exclude (penalty_key),
        scores.psxg,
        (kicks.penalty_key != links.counted_key, kicks.source_rank, kicks.penalty_key) as priority,
        -- A record with the opposite side from the preferred record may have left and right swapped.
        nullif({{ mirror_side('kicks.side_keeper_view') }}, 'centre')
        = arg_min(kicks.side_keeper_view, priority) over (partition by links.counted_key) as has_conflicting_side
    from {{ ref('cleansheet', 'int_penalties') }} as kicks
    inner join {{ ref('cleansheet', 'ml_penalty_links') }} as links on kicks.penalty_key = links.penalty_key
    left join {{ ref('cleansheet', 'ml_shot_scores') }} as scores on kicks.shot_key = scores.shot_key
),

-- `arg_min` ignores nulls, so a lower-priority record fills the null columns of the preferred one.
merged as (
    select
        counted_key as penalty_key,
        {% for column in (
            'provider', 'source', 'source_order', 'shot_key', 'match_key', 'match_id', 'match_date', 'competition_name',
            'season_name', 'team_name', 'opponent_name', 'taker_key', 'goalkeeper_key', 'foot', 'side_keeper_view',
            'keeper_right_m', 'height_m', 'outcome', 'is_goal', 'tells_saves_from_misses', 'psxg', 'is_shootout',
            'kick_number', 'match_minute', 'taker_lead', 'team_key', 'opponent_key', 'gender', 'age_group',
        ) %}
            arg_min({{ column }}, priority) as {{ column }},
        {% endfor %}
        arg_min(height, priority) filter (where has_conflicting_side is not true) as height,
        arg_min(dive_keeper_view, priority) filter (where has_conflicting_side is not true) as dive_keeper_view,
        arg_min(earliest_day, priority) as season_earliest_day,
        arg_min(latest_day, priority) as season_latest_day,
        string_agg(source, '; ' order by priority) as sources,
        coalesce(bool_or(has_conflicting_side), false) as is_side_disputed
    from records
    group by counted_key
),

{% for role in ('taker', 'goalkeeper') %}
    {{ role }}s as (
        select
            {{ role }}_key,
            {% set name_priority = '(source_rank, -length(' ~ role ~ '_name), ' ~ role ~ '_name)' %}
            coalesce(arg_min({{ role }}_name, {{ name_priority }}), {{ role }}_key) as {{ role }}_name,
            arg_min(coalesce({{ role }}_known_as, {{ role }}_name), {{ name_priority }}) as nickname
        from records
        where {{ role }}_key is not null
        group by {{ role }}_key
    ),
{% endfor %}

described as (
    select
        merged.* exclude (taker_key),
        merged.provider = 'simulated' as is_simulated,
        coalesce(
            merged.taker_key,
            concat_ws(':', 'unnamed', merged.provider, coalesce(merged.team_key, ''), merged.foot)
        ) as taker_key,
        takers.taker_name,
        coalesce(takers.nickname, takers.taker_name) as taker_known_as,
        case
            when merged.taker_key is null then merged.foot
            else mode(merged.foot order by merged.foot desc) over (partition by merged.taker_key)
        end as taker_usual_foot,
        goalkeepers.goalkeeper_name,
        coalesce(goalkeepers.nickname, goalkeepers.goalkeeper_name) as goalkeeper_known_as,
        {{ mirror_side('merged.side_keeper_view') }} as side_shooter_view,
        {{ mirror_side('merged.dive_keeper_view') }} as dive_shooter_view,
        nullif(merged.outcome, 'not_scored') in ('saved', 'saved_to_post') as is_save,
        coalesce(merged.match_date, merged.season_earliest_day) as earliest_day,
        coalesce(merged.match_date, merged.season_latest_day) as latest_day,
        -- A provider's source_order restarts in each match.
        row_number() over (
            order by earliest_day nulls first, merged.source, merged.match_key, merged.source_order, merged.penalty_key
        ) as time_order
    from merged
    left join takers on merged.taker_key = takers.taker_key
    left join goalkeepers on merged.goalkeeper_key = goalkeepers.goalkeeper_key
)

select * from described
order by time_order

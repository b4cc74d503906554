{{ config(materialized='view') }}

select
    keepers.goalkeeper_match_key,
    {{ count_where('deliveries.is_cross') }} as crosses_faced,
    {% for response in ('claimed', 'punched', 'missed') %}
        {{ count_where("crosses.keeper_response = '" ~ response ~ "'") }} as crosses_{{ response }},
    {% endfor %}
    {{ count_where('crosses.is_stopped') }} as crosses_stopped,
    {{ count_where('crosses.is_attempted') }} as cross_attempts,
    {{ sum_or_zero('crosses.expected_attempt') }} as expected_cross_attempts,
    {{ sum_or_zero('crosses.is_attempted::integer - crosses.expected_attempt') }} as cross_attempts_over_expected,
    {{ count_where('deliveries.is_in_behind') }} as balls_in_behind
from {{ ref('cleansheet', 'int_keeper_matches') }} as keepers
left join {{ ref('cleansheet', 'int_deliveries') }} as deliveries
    on keepers.goalkeeper_match_key = deliveries.goalkeeper_match_key
left join {{ ref('cleansheet', 'fct_crosses') }} as crosses on deliveries.delivery_key = crosses.cross_key
-- A cross has no keeper id, so attributing it requires a line-up.
where keepers.covers_passes and keepers.covers_keeper_events and keepers.minutes_played is not null
group by keepers.goalkeeper_match_key

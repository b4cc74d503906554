{% set conditions = {
    'provider_psxg': 'and is_on_target',
    'psxg_positioned': 'and match_key in ' ~ select_positioned_matches(ref('cleansheet', 'fct_shots'))
} %}

with predictions as (
    {% for column in ('psxg', 'psxg_positioned', 'psxg_reference', 'xs', 'xg', 'provider_xg', 'provider_psxg') %}
        select
            provider,
            is_simulated,
            '{{ column }}' as model,
            {{ column }} as probability,
            {{ 'is_save' if column == 'xs' else 'is_goal' }} as did_happen
        from {{ ref('cleansheet', 'fct_shots') }}
        where {{ column }} is not null and not is_shootout {{ conditions.get(column, '') }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

bins as (
    select
        provider,
        is_simulated,
        model,
        least(floor(probability * 10), 9) / 10 as bin_low,
        least(floor(probability * 10) + 1, 10) / 10 as bin_high,
        count(*) as shots,
        avg(probability) as predicted_rate,
        avg(did_happen::integer) as observed_rate,
        {{ compute_wilson_bound(count_where('did_happen'), 'count(*)', -1) }} as observed_rate_low,
        {{ compute_wilson_bound(count_where('did_happen'), 'count(*)', 1) }} as observed_rate_high
    from predictions
    group by all
)

select {{ select_contract_columns() }} from bins
order by provider, model, bin_low

with choices as (
    select
        choices.*,
        max(fits.training_rows) as training_rows,
        max(fits.place) as terms
    from {{ ref('cleansheet', 'ml_model_selection') }} as choices
    inner join {{ ref('cleansheet', 'ml_fits') }} as fits
        on choices.model = fits.model and choices.model_hash = fits.model_hash
    group by all
),

models as (
    select
        model,
        question,
        if(count(distinct choices.source) = 1, min(choices.source), 'mixed') as source,
        if(
            count(distinct choices.reason) = 1,
            min(choices.reason),
            string_agg('for ' || provider || ', ' || choices.reason, '; ' order by provider)
        ) as reason,
        {% for column in ('model_hash', 'terms', 'training_rows') %}
            first({{ column }} order by scored_rows desc, provider asc) as {{ column }},
        {% endfor %}
        {{ is_simulated_lake() }} as is_simulated
    from choices
    group by model, question
)

select {{ select_contract_columns() }} from models
order by model

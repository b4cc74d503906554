with terms as (
    select
        fits.* replace (coalesce(fits.provider, 'any') as provider),
        {{ is_simulated_lake() }} as is_simulated
    from {{ ref('cleansheet', 'ml_fits') }} as fits
    semi join {{ ref('cleansheet', 'ml_model_selection') }} as choices
        on
            fits.model = choices.model
            and fits.source = choices.source
            and coalesce(fits.provider = choices.provider, true)
    where fits.held_out_fold is null
)

select {{ select_contract_columns() }} from terms
order by model, provider, place

-- Adjust each shot for its league where is_fair_sample, so that a league's level does not count as skill.
with shots as (
    select
        provider,
        is_simulated,
        goalkeeper_key,
        coalesce(league_psxg, psxg) - is_goal::integer as prevented,
        row_number() over (partition by goalkeeper_key order by match_date, shot_key) as shot_number
    from {{ ref('cleansheet', 'int_counted_shots') }}
),

halves as (
    select
        shots.provider,
        shots.is_simulated,
        sizes.shots,
        shots.goalkeeper_key,
        avg(shots.prevented) filter (where shots.shot_number % 2 = 1) as odd_half,
        avg(shots.prevented) filter (where shots.shot_number % 2 = 0) as even_half
    from shots
    inner join unnest([16, 30, 60, 120, 240, 480]) as sizes (shots) on shots.shot_number <= sizes.shots
    group by all
    having count(*) = sizes.shots
),

correlated as (
    select
        provider,
        is_simulated,
        shots,
        {{ select_split_half_columns() }}
    from halves
    group by all
    having {{ has_enough_split_halves() }}
)

select {{ select_contract_columns() }} from correlated
order by provider, shots

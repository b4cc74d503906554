table_name: fct_goalkeeper_seasons
schema: main
uuid: eb342414-9815-56bf-a5f1-67e5a13fe438
database_uuid: 9d77e901-7357-5557-a4d4-434781b4d747
columns:
- {column_name: provider, verbose_name: Source, type: VARCHAR}
- {column_name: season_key, verbose_name: Season key, type: VARCHAR}
- {column_name: competition_name, verbose_name: Competition, type: VARCHAR}
- {column_name: season_name, verbose_name: Season, type: VARCHAR}
- {column_name: goalkeeper_name, verbose_name: Keeper, type: VARCHAR}
- {column_name: team_name, verbose_name: Team, type: VARCHAR}
- {column_name: skill_rank, verbose_name: Rank, type: INTEGER}
- {column_name: skill_rank_best, verbose_name: Best rank, type: INTEGER}
- {column_name: skill_rank_worst, verbose_name: Worst rank, type: INTEGER}
- {column_name: matches, verbose_name: Matches, type: INTEGER}
- {column_name: shots_on_target, verbose_name: Shots on target, type: INTEGER}
- {column_name: goals_conceded, verbose_name: Goals, type: INTEGER}
- {column_name: psxg_faced, verbose_name: PSxG, type: DOUBLE}
- {column_name: goals_prevented, verbose_name: Goals prevented, type: DOUBLE}
- {column_name: goals_prevented_low, verbose_name: 95% low, type: DOUBLE}
- {column_name: goals_prevented_high, verbose_name: 95% high, type: DOUBLE}
- {column_name: chance_league_does_as_well, verbose_name: Chance the league's average keeper does as well, type: DOUBLE}
metrics:
- {metric_name: total_psxg, verbose_name: PSxG faced, expression: sum(psxg_faced)}
- {metric_name: total_goals, verbose_name: Goals conceded, expression: sum(goals_conceded)}
- {metric_name: total_shots, verbose_name: Shots on target, expression: sum(shots_on_target)}
version: 1.0.0

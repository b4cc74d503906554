version: 2

macros:
  - name: subtract_league_level
    description: A window expression for goals prevented against the average keeper of the league's season.
    arguments:
      - {name: totals, type: string, description: The alias of the rows with goals_prevented and psxg_variance.}
      - {name: season_key, type: column, description: The key of the league's season.}
  - name: estimate_psxg_variance
    description: Approximate the sum of psxg * (1 - psxg) over shots of which only the totals are known.
    arguments:
      - {name: psxg, type: column, description: The sum of their PSxG.}
      - {name: shots, type: column, description: Their number.}

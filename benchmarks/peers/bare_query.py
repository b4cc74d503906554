"""Peer for `cleansheet keepers`: open the DuckDB file and print the result of one query.

Usage: python bare_query.py cleansheet.duckdb
"""

import sys

import duckdb

QUERY = "select goalkeeper_name, team_name, goals_prevented from fct_goalkeeper_seasons order by skill_per_shot desc"

if __name__ == "__main__":
    print(*duckdb.connect(sys.argv[1], read_only=True).execute(QUERY).fetchall(), sep="\n")

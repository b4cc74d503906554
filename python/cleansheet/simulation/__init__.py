"""Simulate a league in StatsBomb's open-data format, whose keepers have known true skills.

`league` writes the files. `match` simulates one fixture as a state machine over `ball.Phase`, whose transitions are
implemented in `open_play`, `distribution`, `crossing`, `sweeping` and `shooting`.
"""

from cleansheet.simulation.league import Keeper, League, write_league
from cleansheet.simulation.squads import Skills

__all__ = ["Keeper", "League", "Skills", "write_league"]

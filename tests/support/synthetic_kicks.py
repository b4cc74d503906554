"""Build the penalty records that `cleansheet.modelling.penalties` reads."""

import datetime

import numpy as np
import pyarrow as pa

from cleansheet.modelling.penalties.dirichlet import SIDES

FIRST_DAY = datetime.date(2018, 7, 3)
_NULL_FIELDS = dict.fromkeys(
    [
        *("match_id", "team_name", "opponent_name", "is_shootout", "goalkeeper_key", "goalkeeper_name"),
        *("kick_number", "match_minute", "height", "dive_keeper_view", "fixture_key", "shot_key", "keeper_right_m"),
        *("gender", "team_category", "competition_name", "team_key", "opponent_key"),
    ]
)


def make_kick(taker="Ann Alder", side="left", day=None, source="manual.csv", **overrides):
    """Return a scored right-footed kick. A `source` that ends in .csv is a manual table, and any other a provider."""
    is_manual = source.endswith(".csv")
    provider = "penalty_table" if is_manual else source
    return (
        _NULL_FIELDS
        | dict.fromkeys(("match_date", "earliest_day", "latest_day"), day)
        | {"source": source, "provider": provider, "is_manual": is_manual, "source_rank": 3 if is_manual else 1}
        | {"taker_name": taker, "taker_key": f"{provider}:{taker}", "taker_usual_foot": "right"}
        | {"side_keeper_view": side, "outcome": "goal", "is_goal": True, "is_save": False}
        | {"tells_saves_from_misses": True}
        | overrides
    )


def generate_undated_kicks(kick_count, source, seed):
    """Return one team's undated kicks, with a random taker, opponent, keeper and minute."""
    rng = np.random.default_rng(seed)
    return [
        make_kick(
            f"Taker{taker} Ash{taker}",
            SIDES[side],
            source=source,
            team_name="Ashby Town",
            team_key="penalty_table:ashby-town",
            opponent_name=f"Opp{opponent}",
            goalkeeper_name=f"Kp{keeper}",
            goalkeeper_key=f"kp{keeper}",
            match_minute=minute + 1,
        )
        for taker, opponent, keeper, minute, side in rng.integers([30, 40, 40, 90, 3], size=(kick_count, 5)).tolist()
    ]


def build_kick_table(kicks):
    """Return `kicks` as an Arrow table, keyed and ordered by their index."""
    return pa.Table.from_pylist(
        [
            kick | {"penalty_key": str(index), "source_order": index, "time_order": index}
            for index, kick in enumerate(kicks)
        ]
    )


def simulate_takers(taker_count, kicks_per_taker, concentration):
    """Return each taker's true side probabilities, and one kick per taker per day."""
    rng = np.random.default_rng(0)
    true_probabilities = rng.dirichlet(concentration * np.array([0.35, 0.15, 0.5]), taker_count)
    return true_probabilities, [
        make_kick(str(taker), rng.choice(SIDES, p=probabilities).item(), FIRST_DAY + datetime.timedelta(day_offset))
        for day_offset in range(kicks_per_taker)
        for taker, probabilities in enumerate(true_probabilities)
    ]

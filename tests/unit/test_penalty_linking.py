"""Record linkage of penalty kicks and takers across sources."""

from collections import Counter
from datetime import date, timedelta

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cleansheet.modelling.penalties import blocking, linking
from cleansheet.modelling.penalties.dirichlet import SIDES
from cleansheet.modelling.penalties.linking import link_kicks
from cleansheet.modelling.penalties.similarity import compute_similarity
from support.synthetic_kicks import FIRST_DAY, build_kick_table, generate_undated_kicks, make_kick

FULL_NAME = "Ann Berta Alder"
PROVIDER_KICK = make_kick(
    FULL_NAME, day=FIRST_DAY, source="first", team_name="Elm", opponent_name="South Oak", match_minute=57
)


def count_kicks_by_taker(*kicks):
    """Return the sorted numbers of distinct kicks of the distinct takers."""
    links = link_kicks(build_kick_table(kicks)).to_pylist()
    return sorted(Counter(link["taker_key"] for link in links if link["penalty_key"] == link["counted_key"]).values())


@pytest.mark.parametrize(
    ("second_kick", "expected_counts"),
    [
        (make_kick("A. Alder", day=FIRST_DAY, source="second"), [1]),
        (make_kick("alder", "right", FIRST_DAY), [1]),
        (make_kick(FULL_NAME, day=FIRST_DAY + timedelta(1), team_name="Elm FC"), [1]),
        (
            make_kick(FULL_NAME, "centre", source="second", team_name="Elm", opponent_name="Oak Town", match_minute=58),
            [1],
        ),
        (make_kick("A. Alder", source="second", team_name="Elm", opponent_name="South Oak", match_minute=57), [1]),
        (make_kick(FULL_NAME, opponent_name="South Oak"), [1]),
        (make_kick(FULL_NAME, day=FIRST_DAY + timedelta(7)), [2]),
        (make_kick(FULL_NAME, day=date.max), [2]),
        (make_kick(FULL_NAME), [2]),
        (make_kick(FULL_NAME, match_minute=12), [2]),
        (make_kick(FULL_NAME, match_minute=57, earliest_day=date(2020, 7, 1), latest_day=date.max), [2]),
        (make_kick(FULL_NAME, taker_usual_foot="left"), [1, 1]),
        (make_kick("Alder", day=FIRST_DAY, team_name="Yew"), [1, 1]),
        (make_kick("Zoe Alder", day=FIRST_DAY, team_name="Elm"), [1, 1]),
        (make_kick(FULL_NAME, day=FIRST_DAY, source="first", taker_key="first:namesake"), [1, 1]),
    ],
)
def test_kicks_and_takers_are_linked_only_with_enough_evidence(second_kick, expected_counts):
    assert count_kicks_by_taker(PROVIDER_KICK, second_kick) == expected_counts


def test_equal_minute_links_kicks_of_the_same_fixture():
    kicks = [make_kick(name, source=name, fixture_key="first:7", match_minute=57) for name in ("Pepe", "Kepler Lima")]
    assert count_kicks_by_taker(*kicks) == [1]


def test_two_kicks_in_the_same_match_stay_distinct():
    kicks = [
        make_kick(day=FIRST_DAY, source=source, match_minute=minute)
        for source in ("a", "b", "c.csv")
        for minute in (9, 70)
    ]
    assert count_kicks_by_taker(*kicks) == [2]
    in_play_kick = make_kick(day=FIRST_DAY, source="a", is_shootout=False)
    assert count_kicks_by_taker(in_play_kick, make_kick(day=FIRST_DAY, is_shootout=True)) == [2]


@given(st.lists(st.tuples(st.sampled_from(["Ann", "Bea Birch"]), st.sampled_from(SIDES)), min_size=1, max_size=12))
def test_duplicate_table_does_not_change_kick_counts(rows):
    kicks = [make_kick(taker, side, source=source) for source in ("a.csv", "b.csv") for taker, side in rows]
    assert count_kicks_by_taker(*kicks) == sorted(Counter(taker for taker, _ in rows).values())


@pytest.mark.parametrize(("old_source", "new_source"), [("a.csv", "b.csv"), ("b.csv", "a.csv")])
def test_two_versions_of_a_table_count_each_kick_once(old_source, new_source):
    old_version = [make_kick("Ann", side, source=old_source) for side in SIDES * 2]
    new_version = [make_kick("Ann", side, source=new_source) for side in SIDES * 3]
    assert count_kicks_by_taker(*old_version, *new_version) == [9]


def test_tables_with_different_opponents_are_not_duplicates():
    assert count_kicks_by_taker(*(make_kick(source=f"{name}.csv", opponent_name=name) for name in ("Oak", "Yew"))) == [
        2
    ]


@pytest.mark.parametrize("days", [(None, None), (FIRST_DAY, FIRST_DAY + timedelta(1))])
def test_training_sessions_with_the_same_keeper_stay_distinct(days):
    rng, keeper = np.random.default_rng(0), {"goalkeeper_name": "Kim Keep", "goalkeeper_key": "kim"}
    kicks = [
        make_kick("Ann Alder", side, day, f"{index}.csv", team_name="Elm", **keeper)
        for index, day in enumerate(days)
        for side in rng.choice(SIDES, 20).tolist()
    ]
    assert count_kicks_by_taker(*kicks) == [40]


def test_comparisons_of_undated_kicks_grow_linearly(monkeypatch):
    comparisons = []

    def record_comparison(*kicks, **options):
        comparisons.append(kicks)
        return compute_similarity(*kicks, **options)

    monkeypatch.setattr(linking, "compute_similarity", record_comparison)
    link_kicks(build_kick_table(generate_undated_kicks(2000, "a.csv", 0) + generate_undated_kicks(2000, "b.csv", 1)))
    assert len(comparisons) < 2000


def test_subdivided_blocks_give_the_same_links_as_complete_blocks(monkeypatch):
    original = generate_undated_kicks(120, "a.csv", 0)
    omitted_fields = ["match_minute", "opponent_name", "goalkeeper_name", "taker_name"]
    copies = [kick | {"source": "b.csv", omitted_fields[index % 4]: None} for index, kick in enumerate(original[::-1])]
    table = build_kick_table(original + copies)
    links = link_kicks(table)
    assert len(links["counted_key"].unique()) == 120
    monkeypatch.setattr(blocking, "_MAX_BLOCK_SIZE", 1000)
    assert links == link_kicks(table)


def test_reordered_copy_of_a_long_training_session_counts_once():
    kicks = [make_kick("Ann", side, FIRST_DAY, "a.csv") for side in sorted(SIDES * 40)]
    assert count_kicks_by_taker(*kicks, *(kick | {"source": "b.csv"} for kick in kicks[::-1])) == [120]


def make_united_kick(taker, source, team_id, **overrides):
    return make_kick(taker, source=source, team_name="United", team_key=f"{source}:{team_id}", **overrides)


@pytest.mark.parametrize(
    ("second_kick", "is_same_team"),
    [
        (make_united_kick("Bea Birch", "first", "1"), True),
        (make_united_kick("Ann Alder", "first", "2"), False),
        (make_united_kick("Bea Birch", "second", "1"), False),
        (make_united_kick("Ann Alder", "second", "1"), True),
        (make_united_kick("Bea Birch", "second", "1", competition_name="FA Cup"), False),
        (make_united_kick("Bea Birch", "second", "1", competition_name="FA Cup", gender="female"), True),
        (make_united_kick("Ann Alder", "t.csv", "united"), True),
        (make_united_kick("Ann Alder", "t.csv", "united", team_category="male"), False),
        (make_united_kick("Ann Alder", "t.csv", "united", competition_name="Under-18 League"), False),
    ],
)
def test_teams_are_merged_only_with_evidence_beyond_the_name(second_kick, is_same_team):
    first_kick = make_united_kick("Ann Alder", "first", "1", gender="female", competition_name="FA Cup")
    links = link_kicks(build_kick_table([first_kick, second_kick]))
    assert (len(links["team_key"].unique()) == 1) == is_same_team


@pytest.mark.parametrize(("second_name", "expected_counts"), [("Nguyễn Văn Hưng", [1, 1]), ("Nguyen Van Hung", [2])])
def test_vietnamese_accents_distinguish_takers(second_name, expected_counts):
    first_kick = make_kick("Nguyễn Văn Hùng", day=FIRST_DAY, source="first")
    second_kick = make_kick(second_name, day=FIRST_DAY + timedelta(7), source="second")
    assert count_kicks_by_taker(first_kick, second_kick) == expected_counts

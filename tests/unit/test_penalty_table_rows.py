"""Validation of the header and rows of a manually entered penalty table."""

import random
from pathlib import Path

import pytest

from cleansheet.errors import UnreadableFileError
from cleansheet.ingest.providers import penalty_tables

CASES = Path(__file__).parents[1] / "cases" / "penalties"


def parse_rows(header, *rows):
    """Return the kicks and the messages of a table."""
    result = penalty_tables.parse_file("manual.csv", "\n".join([header, *rows, ""]).encode())
    return result.tables["kicks"].to_pylist(), result.rejected_rows


def test_side_column_without_a_view_is_rejected():
    content = b"taker,side,x\nAnn,left,left\n"
    assert penalty_tables.can_read(content)
    with pytest.raises(UnreadableFileError, match="whose left"):
        penalty_tables.parse_file("manual.csv", content)


@pytest.mark.parametrize("column", ["keeper_dived", "Dive", "GK dive direction"])
@pytest.mark.parametrize(("dive", "expected_view"), [("left", "dive_shooter_view"), ("right", "dive_keeper_view")])
def test_saves_give_the_view_of_a_dive_column(column, dive, expected_view):
    rows = [f"Taker {index},left,saved,{dive}" for index in range(3)]
    kicks, messages = parse_rows(f"taker,side_shooter_view,outcome,{column}", *rows, "Ann,left,goal,right")
    assert [kick[expected_view] for kick in kicks] == [dive] * 3 + ["right"]
    assert not messages


def test_dive_in_an_unknown_view_is_null_and_its_column_is_named():
    kicks, (message,) = parse_rows(*(CASES / "pens_dive_renamed.csv").read_text().splitlines())
    assert (kicks[0]["dive_keeper_view"], kicks[0]["dive_shooter_view"], kicks[0]["outcome"]) == (None, None, "goal")
    assert "keeper_dived does not say whose left" in message


def test_everyday_words_and_headings_are_read():
    (kick,), messages = parse_rows(
        "Penalty taker,Side (taker's view),Keeper dived (keeper's view),Result,Foot,Gender,Age group,Weather",
        "Ann,Down the middle,Stood,Hit the bar,Left-footed,Girls,U15,wet",
    )
    columns = ("side_shooter_view", "dive_keeper_view", "outcome", "foot", "team_category")
    assert [kick[name] for name in columns] == ["centre", "centre", "post", "left", "female U15"]
    assert messages == ("the column Weather is not read",)


def test_invalid_optional_cell_costs_only_that_cell():
    (kick,), messages = parse_rows("taker,side_keeper_view,foot,minute,date", "Ann,left,both,late,soon")
    assert (kick["side_keeper_view"], kick["foot"], kick["minute"], kick["match_date"]) == ("left", None, None, None)
    assert len(messages) == 3


def test_names_in_other_scripts_stay_distinct():
    kicks, _ = parse_rows("taker,side_keeper_view", *(f"{name},left" for name in ("राम", "रीमा", "สมชาย", "李明")))
    assert len({kick["taker_id"] for kick in kicks}) == 4


@pytest.mark.parametrize(
    ("rows", "pasted_slice"),
    [
        (["2025-05-01,Ann,left", "2025-05-08,Ann,left", "2025-05-15,Bea,right"], slice(1, 3)),
        ([",Ann,left", ",Bea,left", ",Cat,right"], slice(None)),
        ([f",Taker {index},left" for index in range(30)], slice(10, 18)),
    ],
)
def test_rows_pasted_twice_count_once(rows, pasted_slice):
    kicks, messages = parse_rows("date,taker,side_keeper_view", *rows, *rows[pasted_slice])
    assert (len(kicks), len(messages)) == (len(rows), len(rows[pasted_slice]))


@pytest.mark.parametrize("seed", range(5))
def test_equal_training_kicks_are_kept_unless_the_table_is_pasted_twice(seed):
    rng = random.Random(seed)
    rows = [f"2025-05-01,Taker {index % 4},{rng.choice(['left', 'right'])}" for index in range(200)]
    assert len(parse_rows("date,taker,side_keeper_view", *rows)[0]) == 200
    assert len(parse_rows("date,taker,side_keeper_view", *rows, *rows, "2025-05-02,Ann,left")[0]) == 201


def test_invalid_rows_are_reported_and_valid_rows_are_kept():
    result = penalty_tables.parse_file(
        "manual.csv",
        b"Our penalties\n\nDate;Taker;Side (keeper view);side_shooter_view;Outcome;Minute\n"
        b"31.03.2025;Ann;L;Right;Saved;9\n31.03.2025;Ann;L;Right;Saved;9\n;Ann;left;left;goal;\n;Ann;up;;goal;\n"
        b";Ann;;;;\n;Ann;;Center;MISSED;\n;Ann;r;;2:1;\n",
    )
    assert result.tables["kicks"]["outcome"].to_pylist() == ["saved", "goal", "goal", "off_target", None]
    expected_prefixes = (
        "row 5: it repeats",
        "row 8: it has neither",
        "row 6: side_keeper_view and",
        "row 7: Side",
        "row 10: Outcome",
    )
    for message, prefix in zip(result.rejected_rows, expected_prefixes, strict=True):
        assert message.startswith(prefix)

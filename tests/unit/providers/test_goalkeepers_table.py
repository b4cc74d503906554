"""Detection and parsing of the table of who kept goal."""

import pytest

from cleansheet.ingest.providers import goalkeepers


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("team,goalkeeper,from,to", True),
        ("Team;Keeper", True),
        ("provider,goalkeeper_id,name", True),
        ("goalkeeper,birth_date", True),
        ("team,goalkeeper,date,result", False),
        ("name,team", False),
    ],
)
def test_header_is_detected(header, expected):
    assert goalkeepers.can_read(f"{header}\n".encode()) is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2500000", 2.5e6),
        ("2,500,000", 2.5e6),
        ("2.500.000 €", 2.5e6),
        ("£2.5M", 2.5e6),
        ("800k", 8e5),
        ("1,250m", None),
    ],
)
def test_market_value_is_parsed_unless_ambiguous(text, expected):
    result = goalkeepers.parse_file("", f"goalkeeper;market_value\nAnn;{text}\n".encode())
    assert result.tables["entries"]["market_value"].to_pylist() == [expected]
    assert bool(result.rejected_rows) == (expected is None)


@pytest.mark.parametrize(
    ("dates", "expected_reason"),
    [("2025-06-01,2025-05-01", "from_date is after until_date"), ("soon,", "from_date is 'soon'")],
)
def test_invalid_range_rejects_its_row(dates, expected_reason):
    result = goalkeepers.parse_file("", f"team,goalkeeper,from_date,until_date\nTown,Ann,{dates}\n".encode())
    assert len(result.tables["entries"]) == 0
    assert result.rejected_rows[0].startswith(f"row 2: {expected_reason}")

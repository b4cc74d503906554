"""A lake that a released version wrote opens in this version, and builds again with the same counts.

`format_1.tar.xz` holds `data/` and `lake/` as commit 7641e95 wrote them, without dbt's parse cache. The data is two
simulated matches and two typed sheets. `reserves.csv` was corrupted after it was loaded, so its rows exist only in the
lake. Never regenerate an archive: add one for each new format version.
"""

import shutil
from pathlib import Path

import pytest

from support.harness import build_lake, fetch_rows, fetch_scalar, run_program

ARCHIVES = sorted(Path(__file__).with_name("stored_lakes").glob("*.tar.xz"))
COUNT_QUERIES = (
    "select provider, count(*), sum(is_stale::int) from dim_matches group by all order by all",
    "select provider, outcome, count(*) from fct_shots group by all order by all",
    """select goalkeeper_name, count(*), sum(shots_on_target), sum(saves), sum(goals_conceded)
    from fct_goalkeeper_stats group by all order by all""",
    "select count(*) from fct_goalkeeper_passes",
    "select count(*) from fct_own_goals",
)


@pytest.mark.parametrize("archive", ARCHIVES, ids=lambda archive: archive.name)
def test_released_lake_is_readable_and_rebuilds_with_the_same_counts(archive, tmp_path):
    shutil.unpack_archive(archive, tmp_path)
    home = tmp_path / "lake"
    (stored_release,) = (home / "releases").iterdir()
    expected_counts = [fetch_rows(home, query) for query in COUNT_QUERIES]
    assert expected_counts[0] == [("spreadsheet", 4, 1), ("statsbomb", 2, 0)]
    assert "Lee Park" in run_program("cleansheet", "keepers", "--home", home).stdout
    run_program("cleansheet", "report", "Sam Ng", "--home", home, "--out", tmp_path / "report.html")
    team = fetch_scalar(home, "select mode(team_name) from fct_penalties")
    run_program("cleansheet", "penalties", team, "--home", home, "--out", tmp_path / "penalties.html")

    build_lake(tmp_path / "data", home)

    assert [fetch_rows(home, query) for query in COUNT_QUERIES] == expected_counts
    assert len(list((home / "releases").iterdir())) == 2
    assert (stored_release / "fct_shots.parquet").exists()
    assert list(home.glob("cleansheet-edited-*")) == []

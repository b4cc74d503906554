"""Test the app in a real browser."""

import io
import shutil
from urllib.parse import quote

import duckdb
import pandas as pd
import pytest
from pypdf import PdfReader

import cleansheet
from support.browser import download_file, open_browser_page, select_option, serve_app, visit_page, wait_until_idle
from support.harness import FORMULA_NAME, LONG_NAME, MARKUP_NAME, fetch_row, fetch_rows, fetch_scalar

LEAGUE_CONDITION = "competition_name = 'Simulated League'"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("served")


@pytest.fixture(scope="module")
def app(home):
    """Yield a browser page and the base URL of the app. On teardown, assert that no request left the app."""
    with open_browser_page() as page, serve_app(home) as base_url:
        request_urls = []
        page.on("request", lambda request: request_urls.append(request.url))
        yield page, base_url
    assert [url for url in request_urls if not url.startswith((base_url, f"blob:{base_url}"))] == []


@pytest.fixture
def publish(home):
    """Return a function that replaces the served database with another lake's by an atomic rename, as a build does."""

    def replace_database(lake):
        shutil.copy(lake / "cleansheet.duckdb", home / "staged.duckdb").replace(home / "cleansheet.duckdb")

    return replace_database


def download_csv(page, button_name):
    return pd.read_csv(io.BytesIO(download_file(page, button_name)))


def test_app_starts_without_a_lake_and_shows_each_build_without_locking_it(
    app, home, publish, simulated_lake, odd_names_lake
):
    page, base_url = app
    (home / "cleansheet.duckdb").unlink(missing_ok=True)
    assert "Run `cleansheet build`" in visit_page(page, base_url)
    for lake in (odd_names_lake, simulated_lake):
        publish(lake)
        keeper_count, shot_count = fetch_row(
            lake,
            f"""select count(*), sum(shots_on_target) from fct_goalkeeper_seasons
            where {LEAGUE_CONDITION} and shots_on_target > 0""",
        )
        visit_page(page, base_url)
        assert page.get_by_alt_text(f"{keeper_count} keepers, {shot_count:,} shots on target").count() == 1
        duckdb.connect(home / "cleansheet.duckdb", read_only=False).close()


def test_league_filters_apply_to_the_url_and_the_csv_download(app, publish, simulated_lake):
    page, base_url = app
    publish(simulated_lake)
    team = fetch_scalar(simulated_lake, "select min(team_name) from dim_teams")
    visit_page(page, f"{base_url}/?since=2024-10-01&minutes=180")
    select_option(page, "Team", team)
    wait_until_idle(page, f"{team}, from 1 Oct 2024")
    assert "SIMULATED DATA" in visit_page(page, page.url, f"{team}, from 1 Oct 2024")
    expected = fetch_rows(
        simulated_lake,
        f"""select goalkeeper_name, sum(shots_on_target) from fct_goalkeeper_stats
        where {LEAGUE_CONDITION} and team_name = ? and match_date >= '2024-10-01'
        group by 1 having sum(minutes_played) >= 180""",
        team,
    )
    actual = download_csv(page, "Download keepers")
    assert dict(zip(actual["goalkeeper_name"], actual["shots_on_target"], strict=True)) == dict(expected) != {}
    assert "No keeper played" in visit_page(page, f"{base_url}/?since=2099-01-01&minutes=many&until=soon")


@pytest.mark.parametrize(
    ("page_name", "expected_by_tab"),
    [
        ("Keeper", {"Goals and saves": "Was it saveable?", "Peers": "Who plays like", "By situation": "Situation"}),
        ("Compare", {}),
        ("Match", {"Keepers": "The keepers", "Shots": "Every shot on target", "Table": "Download shots"}),
        ("Models", {"Accuracy": "Brier", "Learning curves": "--studies", "Models in use": "psxg_reference"}),
        ("Data", {}),
    ],
)
def test_each_page_and_tab_renders(app, publish, simulated_lake, page_name, expected_by_tab):
    page, base_url = app
    publish(simulated_lake)
    assert "SIMULATED DATA" in visit_page(page, f"{base_url}/{page_name.lower()}")
    for tab, expected in expected_by_tab.items():
        page.get_by_role("radio", name=tab, exact=True).click()
        assert expected in wait_until_idle(page, expected)


def test_names_are_escaped_in_html_pdf_and_csv(app, publish, odd_names_lake):
    page, base_url = app
    publish(odd_names_lake)
    visit_page(page, f"{base_url}/keeper")
    for name in (FORMULA_NAME, LONG_NAME, MARKUP_NAME):
        select_option(page, "Keeper", name)
        wait_until_idle(page, f"{name} faced")
        assert page.locator("h1").inner_text() == name
    assert MARKUP_NAME in PdfReader(io.BytesIO(download_file(page, "Report as PDF"))).pages[0].extract_text()
    visit_page(page, base_url)
    assert {MARKUP_NAME, f"'{FORMULA_NAME}"} <= set(download_csv(page, "Download keepers")["goalkeeper_name"])
    assert f"{MARKUP_NAME}, was not found" in visit_page(page, f"{base_url}/keeper?keeper={quote(MARKUP_NAME)}")


def test_shot_page_shows_the_psxg_of_the_score_function(app, publish, simulated_lake):
    page, base_url = app
    publish(simulated_lake)
    shot = {"outcome": "saved", "play_type": "open_play", "body_part": "head", "start_depth_m": 6}
    shot |= {"start_shooter_right_m": 1, "goal_mouth_shooter_right_m": -3, "goal_mouth_height_m": 2}
    psxg = cleansheet.score(pd.DataFrame([shot]))["psxg"][0]
    page_text = visit_page(page, f"{base_url}/shot?body_part=head&depth=6&right=1&aim=-3&height=2")
    assert f"Against an average keeper {psxg:.0%}" in " ".join(page_text.split())

"""Import the dashboard into a real Apache Superset, and read it in a browser. Too slow for the default test run:

SUPERSET=/path/to/venv/bin/superset pytest tests/e2e/check_superset.py

SUPERSET_SCREENSHOT names a .png file to keep.
"""

import os
import secrets
import shutil
import subprocess

import duckdb
import pytest
import requests
from playwright.sync_api import expect
from requests.adapters import HTTPAdapter, Retry

from support.browser import open_browser_page
from support.harness import fetch_row, find_free_port, run_program

PASSWORD = secrets.token_hex()


@pytest.fixture
def lake(simulated_lake, tmp_path):
    (tmp_path / "my lake").mkdir()
    shutil.copy(simulated_lake / "cleansheet.duckdb", tmp_path / "my lake")
    return tmp_path / "my lake"


@pytest.fixture
def superset(lake, tmp_path):
    program, port, bundle = os.environ["SUPERSET"], find_free_port(), tmp_path / "dashboard.zip"
    environment = os.environ | {
        "SUPERSET_HOME": str(tmp_path),
        "SUPERSET_SECRET_KEY": secrets.token_hex(),
        "FLASK_APP": "superset.app:create_app()",
    }
    run_program("cleansheet", "export", "superset", "--out", bundle, "--home", lake)
    user_options = ["--firstname", "a", "--lastname", "a", "--email", "admin@example.com"]
    for step in (
        ["db", "upgrade"],
        ["fab", "create-admin", "--username", "admin", "--password", PASSWORD, *user_options],
        ["init"],
        ["import-dashboards", "--path", bundle, "--username", "admin"],
    ):
        subprocess.run([program, *step], env=environment, check=True)
    with subprocess.Popen([program, "run", "--host", "127.0.0.1", "--port", str(port)], env=environment) as server:
        try:
            with requests.Session() as session:
                session.mount("http://", HTTPAdapter(max_retries=Retry(120, backoff_factor=1, backoff_max=1)))
                session.get(f"http://127.0.0.1:{port}/health").raise_for_status()
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


def test_dashboard_shows_the_current_build_and_then_the_next(superset, lake):
    expect.set_options(timeout=120_000)
    top_keeper, prevented = fetch_row(
        lake, "select goalkeeper_name, goals_prevented from fct_goalkeeper_seasons where skill_rank = 1"
    )
    with open_browser_page() as page:
        page.set_viewport_size({"width": 1600, "height": 1350})
        status_codes = []
        page.on("response", lambda response: "/chart/data" in response.url and status_codes.append(response.status))
        page.goto(f"{superset}/login/")
        page.fill("#username", "admin")
        page.fill("#password", PASSWORD)
        page.keyboard.press("Enter")
        page.wait_for_url("**/welcome/")
        page.goto(f"{superset}/superset/dashboard/cleansheet/")
        top_row = page.locator('[data-test-chart-name^="Keepers by skill"] tbody tr').first
        expect(top_row).to_contain_text(top_keeper)
        expect(top_row).to_contain_text(f"{prevented:+.1f}")
        expect(page.locator(".dashboard-chart canvas")).to_have_count(2)
        page.wait_for_load_state("networkidle")
        page.wait_for_timeout(2000)  # Wait for the chart animations.
        page.screenshot(path=os.environ.get("SUPERSET_SCREENSHOT"))
        assert len(status_codes) >= page.locator(".dashboard-chart").count() == 5
        assert set(status_codes) == {200}

        # A build replaces the database by renaming a new file over it.
        temp_path = shutil.copy(lake / "cleansheet.duckdb", lake / "next.duckdb")
        with duckdb.connect(temp_path) as marts:
            marts.execute("update fct_goalkeeper_seasons set goalkeeper_name = 'Subašić' where skill_rank = 1")
        temp_path.replace(lake / "cleansheet.duckdb")
        page.reload()
        expect(top_row).to_contain_text("Subašić")

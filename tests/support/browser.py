"""Serve the app through the CLI, and drive it with headless Chromium."""

import contextlib
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from support.harness import find_free_port, skip_unless_ci

TIMEOUT_S = 90
_CHROMIUM_FLAGS = ("--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update")


@contextlib.contextmanager
def serve_app(home):
    """Run `cleansheet app` on the lake in `home`, and yield its base URL."""
    port = find_free_port()
    command = [Path(sys.executable).with_name("cleansheet"), "app", "--home", home, "--port", str(port), "--no-browser"]
    with subprocess.Popen(command) as server:
        try:
            deadline = time.monotonic() + TIMEOUT_S
            while not _is_listening(port):
                assert server.poll() is None and time.monotonic() < deadline, f"The app did not listen on port {port}."
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


@contextlib.contextmanager
def open_browser_page():
    """Launch headless Chromium, and yield a new page."""
    executable = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not executable:
        skip_unless_ci("Chromium is not on the PATH")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=executable, args=_CHROMIUM_FLAGS) as browser,
    ):
        page = browser.new_page(viewport={"width": 1280, "height": 1700})
        page.set_default_timeout(TIMEOUT_S * 1000)
        yield page


def wait_until_idle(page, expected=""):
    """Wait until the page is rendered and contains `expected`, assert that it shows no exception, and return its text.

    `expected` may be in the visible text or in an image's alt text.
    """
    page.wait_for_function(
        """expected => document.querySelector('[data-testid=stException]') || (
            document.querySelector('[data-test-script-state=notRunning]')
            && document.querySelector('.report footer, .message')
            && !document.querySelector('[data-stale=true], [data-testid=stSkeleton]')
            && [...document.images].every(image => image.complete)
            && [document.body.innerText, ...[...document.images].map(image => image.alt)].join().includes(expected))""",
        arg=expected,
    )
    assert not page.get_by_test_id("stException").count(), page.inner_text("body")
    return page.inner_text("body")


def visit_page(page, url, expected=""):
    """Open `url`, and return the result of `wait_until_idle`."""
    page.goto(url)
    return wait_until_idle(page, expected)


def select_option(page, label, option):
    """Select the first option that contains `option` in the select combobox called `label`."""
    combobox = page.get_by_role("combobox", name=label, exact=True)
    combobox.click()
    combobox.fill(option)
    page.get_by_role("option", name=option).first.click()


def download_file(page, button_name):
    """Click the button called `button_name`, and return the downloaded bytes."""
    with page.expect_download() as download:
        page.get_by_role("button", name=button_name).click()
    return download.value.path().read_bytes()


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0

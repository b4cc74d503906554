"""Test `cleansheet app` without starting a server."""

import sys

from click.testing import CliRunner

from cleansheet.cli import main


def test_missing_streamlit_is_reported_with_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "streamlit", None)
    result = CliRunner().invoke(main, ["app"])
    assert result.exit_code == 1
    assert 'pip install -e ".[app]"' in result.output

"""Start Streamlit on the loopback interface, with telemetry disabled."""

import gc
import importlib
import os
from pathlib import Path

from streamlit.web import cli

from cleansheet.charts import theme
from cleansheet.lake.paths import LakePaths

_STREAMLIT_FLAGS = (
    "--server.address=127.0.0.1",
    # Reject other Host headers, to prevent DNS rebinding.
    "--server.allowedHosts=127.0.0.1",
    "--server.allowedHosts=localhost",
    "--browser.gatherUsageStats=false",
    "--server.showEmailPrompt=false",
    "--server.fileWatcherType=none",
    "--runner.magicEnabled=false",
    "--client.toolbarMode=minimal",
    "--client.showErrorLinks=false",
    # Streamlit's export does not escape spreadsheet formulas, so tables use `views.show_csv_download`.
    "--client.disableDataExport=true",
    "--theme.base=light",
    f"--theme.primaryColor={theme.BLUE}",
    f"--theme.textColor={theme.FOREGROUND}",
)
_SLOW_IMPORTS = ("mplsoccer", "cleansheet.reports.keeper", "cleansheet.reports.files")


def serve(home: Path | None, port: int | None, *, opens_browser: bool) -> None:
    """Run the app until the process is interrupted.

    Parameters
    ----------
    home : Path or None
        The lake's directory. If None, use CLEANSHEET_HOME, or else ./lake.
    port : int or None
        The port on 127.0.0.1. If None, use the first free port from 8501.
    opens_browser : bool
        Whether to open the app in the default browser.
    """
    os.environ["CLEANSHEET_HOME"] = str(LakePaths.resolve(home).root)
    for module in _SLOW_IMPORTS:
        importlib.import_module(module)
    # Streamlit collects garbage after every page view. Exclude the libraries' objects from those collections.
    gc.freeze()
    server_flags = [f"--server.headless={not opens_browser}", *([f"--server.port={port}"] if port else [])]
    cli.main(["run", str(Path(__file__).with_name("main.py")), *_STREAMLIT_FLAGS, *server_flags], prog_name="streamlit")

"""Package the bundled Superset dashboard with a connection to one lake."""

import json
import zipfile
from pathlib import Path

from cleansheet.common.outputs import write_output
from cleansheet.errors import CleansheetError
from cleansheet.lake.connection import connect
from cleansheet.lake.paths import LakePaths

_BUNDLE_DIRECTORY = Path(__file__).with_name("superset_bundle")
_DATABASE_PLACEHOLDER = "lake/cleansheet.duckdb"


def write_dashboard(home: Path | None, path: Path) -> None:
    """Write the dashboard for the lake at `home` to the .zip file `path`.

    Raises
    ------
    CleansheetError
        If the lake cannot be opened, or if `path` has another suffix or cannot be written.
    """
    if path.suffix.lower() != ".zip":
        raise CleansheetError(f"The file name {path} must end with .zip.")
    connect(home).close()
    # The placeholder is inside a double-quoted YAML string, which uses JSON's escapes.
    database_path = json.dumps(LakePaths.resolve(home).database.as_posix(), ensure_ascii=False)[1:-1]
    with write_output(path) as temp_path, zipfile.ZipFile(temp_path, "w") as archive:
        for file in sorted(_BUNDLE_DIRECTORY.rglob("*.yaml")):
            text = file.read_text(encoding="utf-8").replace(_DATABASE_PLACEHOLDER, database_path)
            archive.writestr(f"cleansheet/{file.relative_to(_BUNDLE_DIRECTORY).as_posix()}", text)

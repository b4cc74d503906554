"""Locate the dbt project, which is inside an installed package or at the root of a checkout, and hash source code."""

from functools import cache
from pathlib import Path

import xxhash

PACKAGE = Path(__file__).resolve().parents[1]
ROOT = PACKAGE / "dbt_project" if (PACKAGE / "dbt_project").is_dir() else PACKAGE.parents[1]
MACROS = ROOT / "macros"
SEEDS = ROOT / "seeds"


def compute_source_digest(*paths: Path) -> str:
    """Return a hash of the source files in `paths`, which are files or directories."""
    digest = xxhash.xxh3_64()
    for path in paths:
        for file in [path] if path.is_file() else sorted(path.rglob("*")):
            if file.suffix in (".py", ".sql", ".yml", ".csv"):
                digest.update(file.read_bytes())
    return digest.hexdigest()


@cache
def compute_code_digest() -> str:
    """Return a hash of the Python package, which is the same in a checkout and a wheel.

    It is cached, because an upgrade does not change the code that a running process has imported.
    """
    return compute_source_digest(*(path for path in sorted(PACKAGE.iterdir()) if path != ROOT))

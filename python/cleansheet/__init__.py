"""Open goalkeeper analytics. `connect()` opens the marts, `score()` scores a table of shots."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cleansheet.lake.connection import connect
    from cleansheet.scoring import score

__all__ = ["connect", "score"]

_MODULES = {"connect": "cleansheet.lake.connection", "score": "cleansheet.scoring"}


def __getattr__(name: str) -> Any:
    """Import a public function on first use, so that the CLI and worker processes start quickly."""
    if name not in _MODULES:
        raise AttributeError(f"module 'cleansheet' has no attribute '{name}'")
    return getattr(importlib.import_module(_MODULES[name]), name)

"""Check for optional extras. cleansheet is not on PyPI, so no message suggests installing it by its bare name."""

from importlib.util import find_spec

from cleansheet.errors import CleansheetError


def format_install_hint(extra: str) -> str:
    """Return the end of a sentence that says how to install `extra`. Windows' prompt accepts only double quotes."""
    return (
        f'needs the extra `{extra}`. In a checkout, run: pip install -e ".[{extra}]". '
        f'If you installed from git: pip install "cleansheet[{extra}] @ git+URL", with the same URL'
    )


def require_extra(extra: str, feature: str, *modules: str) -> None:
    """Raise `CleansheetError`, saying that `feature` needs `extra`, if any of `modules` is not installed."""
    if not all(map(find_spec, modules)):
        raise CleansheetError(f"{feature} {format_install_hint(extra)}.")

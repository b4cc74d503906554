"""The manual's examples run in the tutorial's directory, and its commands, options and links exist."""

import contextlib
import os
import re
import shlex
from pathlib import Path

import click
import matplotlib.pyplot as plt
import pandas as pd
import pytest
from click.testing import CliRunner

from cleansheet.cli import main
from support.harness import ROOT, fetch_rows, run_program
from support.manual import PAGES, iter_examples
from support.open_data_server import serve_open_data

TUTORIAL = ROOT / "docs" / "tutorial.md"
# Examples that need video, a server or a slow build, or that overwrite the seeds. Their own test files run them.
SKIPPED_PATTERNS = [r"^gait ", r"s3://|--scheduler", r"^export postgres ", r"^grant ", r"^app\b", r"^seeds "]
SKIPPED_PATTERNS += [r"^build .*--studies", r"^build .*--model-source"]
# An example that names this invented keeper is of the simulated league.
SIMULATED_KEEPER = "Basalt"
# The first took no penalty at the tutorial's World Cup, so the second is substituted.
TAKER_SUBSTITUTION = ("Saka", "Dier")
# Files that the pages expect the reader to have.
TABLES = {
    "shots.csv": {"outcome": ["goal"], "start_depth_m": [12], "start_shooter_right_m": [2]},
    "theirs.xlsx": {"Schütze": ["Ana Roth"], "Tor": [1], "Ecke": [-1], "Saison": ["2023/24"]},
}


def resolve_command(words):
    """Return the command that `words` name, and the remaining words."""
    command = main
    while isinstance(command, click.Group) and words and words[0] in command.commands:
        command, words = command.commands[words[0]], words[1:]
    return command, words


def is_runnable(example):
    """Return whether to run `example`. Inline code that is a bare name or has a placeholder is only a mention."""
    if any(re.search(pattern, example.code) for pattern in SKIPPED_PATTERNS):
        return False
    if example.is_inline:
        command, rest = resolve_command(shlex.split(example.code))
        return not re.search(r"\b[A-Z_]{3,}\b|\|", example.code) and (rest or command.name in ("keepers", "accuracy"))
    return example.language in ("command", "python", "sql")


def run_examples(page, simulated_lake=None):
    examples = list(iter_examples(page))
    for example in examples:
        if example.language == "toml":
            Path("theirs.toml").write_text(example.code, encoding="utf-8")
    # Those in sentences go first, so that one build reads every file that the page adds.
    for example in sorted(filter(is_runnable, examples), key=lambda example: not example.is_inline):
        is_simulated = SIMULATED_KEEPER in example.block
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("CLEANSHEET_HOME", str(simulated_lake) if is_simulated else "lake")
            if example.language == "python":
                exec(example.code, {})
                plt.close("all")
            elif example.language == "sql":
                fetch_rows(None, example.code)
            elif not (is_simulated and example.code == "build"):  # That is how the shared lake was made.
                run_command(shlex.split(example.code.replace(*TAKER_SUBSTITUTION)))


def run_command(words):
    assert "://" not in " ".join(words), "an example that names a server belongs in SKIPPED_PATTERNS"
    if words[0] in ("build", "load"):
        run_program("cleansheet", *words, cwd=".")
    else:
        result = CliRunner().invoke(main, words, catch_exceptions=False)
        assert result.exit_code == 0, (words, result.output)


@pytest.fixture(scope="module")
def tutorial_directory(sample, tmp_path_factory):
    tutorial_directory = tmp_path_factory.mktemp("reader")
    with (
        serve_open_data(sample("statsbomb-whole")) as url,
        pytest.MonkeyPatch.context() as patch,
        contextlib.chdir(tutorial_directory),
    ):
        for name in [name for name in os.environ if name.startswith("CLEANSHEET_") and name != "CLEANSHEET_SAMPLES"]:
            patch.delenv(name)
        patch.setenv("CLEANSHEET_OPEN_DATA_URL", url)
        run_examples(TUTORIAL)
        pd.DataFrame(TABLES["shots.csv"]).to_csv("shots.csv", index=False)
        pd.DataFrame(TABLES["theirs.xlsx"]).to_excel("theirs.xlsx", index=False)
        yield tutorial_directory


def test_tutorial_runs_from_top_to_bottom(tutorial_directory):
    assert {file.name for file in tutorial_directory.glob("*.*")} >= {
        "courtois.pdf",
        "quarter-final.html",
        "england.pdf",
    }


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if page != TUTORIAL and any(map(is_runnable, iter_examples(page)))],
    ids=lambda page: page.name,
)
def test_examples_run(tutorial_directory, simulated_lake, page):
    run_examples(page, simulated_lake)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_options_and_links_exist(page):
    for example in (example for example in iter_examples(page) if example.language == "command"):
        command, words = resolve_command(shlex.split(re.sub(r"\\?\|\w+", "", example.code)))
        assert command is not main or words[0] in ("COMMAND", "--help", "--version"), example.code
        assert not isinstance(command, click.Group) or example.is_inline or "--help" in words, example.code
        options = {"--help", *(name for option in command.params for name in (*option.opts, *option.secondary_opts))}
        assert {word for word in words if word.startswith("--")} <= options
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_page_of_tables_lists_every_mart(simulated_lake):
    listed = set(re.findall(r"`((?:fct|dim|rpt)_\w+)`", (ROOT / "docs/tables.md").read_text(encoding="utf-8")))
    assert {name for (name,) in fetch_rows(simulated_lake, "show tables")} == {
        name for name in listed if "_study_" not in name
    }

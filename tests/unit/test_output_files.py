"""No command replaces a file that cleansheet did not write, unless it is given --overwrite."""

import click
import openpyxl
import pytest
from click.testing import CliRunner

from cleansheet.cli import main
from cleansheet.common import outputs

SHOTS = "outcome,start_depth_m,start_shooter_right_m\ngoal,11,0\n"


def iter_commands(group):
    for command in group.commands.values():
        yield from iter_commands(command) if isinstance(command, click.Group) else [command]


def invoke(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def test_every_command_with_an_output_file_has_the_overwrite_option():
    options = {command.name: {option.opts[0]: option for option in command.params} for command in iter_commands(main)}
    names = [name for name, by_flag in options.items() if "--out" in by_flag and by_flag["--out"].type.file_okay]
    assert {"score", "report", "excel", "predict"} <= set(names)
    assert [name for name in [*names, "train"] if "--overwrite" not in options[name]] == []


@pytest.mark.parametrize("command", [("score", "shots.csv"), ("template", "shots")])
def test_own_workbook_is_replaced_until_the_user_edits_it(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "shots.csv").write_text(SHOTS)
    output = tmp_path / "out.xlsx"
    assert invoke(*command, "--out", output).exit_code == 0
    (tmp_path / "shots.csv").write_text(SHOTS + "saved,20,1\n")
    assert invoke(*command, "--out", output).exit_code == 0

    workbook = openpyxl.load_workbook(output)
    workbook.active["A9"] = "saved"
    workbook.save(output)
    edited_content = output.read_bytes()
    result = invoke(*command, "--out", output)
    assert (result.exit_code, "--overwrite" in result.output, output.read_bytes()) == (1, True, edited_content)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out.xlsx", "shots.csv"]

    assert invoke(*command, "--out", output, "--overwrite").exit_code == 0
    assert output.read_bytes() != edited_content
    assert not outputs.IS_OVERWRITE_ALLOWED.get()


def test_unwritable_state_directory_does_not_fail_the_command(tmp_path, monkeypatch):
    (tmp_path / "state").touch()
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    assert [invoke("template", "shots", "--out", tmp_path / "shots.csv").exit_code for _ in range(2)] == [0, 0]

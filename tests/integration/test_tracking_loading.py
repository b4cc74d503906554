"""Loading and reloading of groups of tracking files."""

import json
import shutil
import sys

import pyarrow.parquet as pq
import pytest

from cleansheet.ingest.loading import load_files
from cleansheet.lake.paths import LakePaths
from cleansheet.simulation import write_league
from support.harness import read_json, require_command, run_program, write_json
from support.tracking_files import WRITERS, simulate_single_shot, simulate_tracking


@pytest.fixture(scope="module")
def league(tmp_path_factory):
    input_directory = tmp_path_factory.mktemp("league")
    match_id = write_league(input_directory, clubs=2, rounds=1).match_ids[0]
    return input_directory, simulate_tracking(input_directory, match_id)


class Workspace:
    """A copy of the league's input directory, and an empty lake to load it into."""

    def __init__(self, root, league):
        league_directory, self.tracking = league
        self.input_directory, self.lake = shutil.copytree(league_directory, root / "input"), LakePaths(root / "lake")
        self.lake.parquet_directory.mkdir(parents=True)
        self.tracking_directory = self.input_directory / "tracking"

    def write_tracking(self, vendor):
        WRITERS[vendor](self.tracking_directory, self.tracking)

    def load(self):
        """Load the input, and return the parsed tracks and the rejection reasons by file name."""
        result = load_files(self.lake, self.input_directory)
        self.files_read = result.files_read
        parquet_files = sorted(self.lake.parquet_directory.glob("tracking_tracks/*.parquet"))
        tracks = [
            row
            for parquet_file in parquet_files
            for row in pq.read_table(parquet_file).drop_columns("file_id").to_pylist()
        ]
        return tracks, {path.removeprefix("tracking/"): reason for path, reason, _ in result.state.list_rejections()}


@pytest.fixture
def workspace(tmp_path, league):
    return Workspace(tmp_path, league)


def replace_text(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def test_change_to_only_the_metadata_triggers_a_reload(workspace):
    workspace.write_tracking("Tracab")
    before, _ = workspace.load()
    assert workspace.load() == (before, {})
    assert workspace.files_read == 0
    replace_text(workspace.tracking_directory / "metadata.xml", '"102.0"', '"104.0"')
    after, _ = workspace.load()
    assert after[0]["depth_m"][0] == pytest.approx(before[0]["depth_m"][0] + 1)


def test_group_is_loaded_only_while_all_its_files_exist(workspace, tmp_path):
    workspace.write_tracking("PFF")
    tracks, _ = workspace.load()
    roster = shutil.move(workspace.tracking_directory / "roster.json", tmp_path)
    incomplete_tracks, rejections = workspace.load()
    assert incomplete_tracks == []
    assert "no PFF roster file" in rejections["frames.jsonl"]
    shutil.move(roster, workspace.input_directory / "any name")
    assert workspace.load() == (tracks, {})


@pytest.mark.parametrize(
    ("vendor", "name"),
    [
        ("Tracab", "frames.dat"),
        ("Sportec", "positions.xml"),
        ("SkillCorner", "tracking.jsonl"),
        ("PFF", "frames.jsonl"),
    ],
)
def test_windows_encoding_gives_the_same_tracks_and_truncation_is_rejected(workspace, vendor, name):
    workspace.write_tracking(vendor)
    tracks, _ = workspace.load()
    for file in workspace.tracking_directory.iterdir():
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n\r\n") + b"\r\n")
    assert workspace.load() == (tracks, {})
    (workspace.tracking_directory / name).write_bytes((workspace.tracking_directory / name).read_bytes()[:-30])
    retained_tracks, rejections = workspace.load()
    assert retained_tracks == tracks
    assert "corrupt or truncated" in rejections[name]


def test_skillcorner_array_equals_json_lines_and_undetected_ball_is_dropped(workspace):
    workspace.write_tracking("SkillCorner")
    tracks, _ = workspace.load()
    file = workspace.tracking_directory / "tracking.jsonl"
    file.write_text(json.dumps([json.loads(line) for line in file.read_text().splitlines()], indent=1))
    assert workspace.load() == (tracks, {})
    replace_text(file, '"is_detected": true', '"is_detected": false')
    assert "none of its frames has the ball" in workspace.load()[1]["tracking.jsonl"]


def test_tracab_json_equals_dat(workspace):
    workspace.write_tracking("Tracab")
    tracks, _ = workspace.load()
    frames = []
    for line in (workspace.tracking_directory / "frames.dat").read_text().splitlines():
        number, people, ball, _ = line.split(":")
        names = ("Team", "Target", "JerseyNumber", "X", "Y", "Speed")
        players = [dict(zip(names, json.loads(f"[{person}]"), strict=True)) for person in people.split(";")[:-1]]
        state = {"Speed": 1, "BallOwningTeam": "H", "BallStatus": "Alive"}
        position = dict(zip("XYZ", map(int, ball.split(",")[:3]), strict=True)) | state
        frames.append({"FrameCount": int(number), "PlayerPositions": players, "BallPosition": [position]})
    write_json(workspace.tracking_directory / "frames.dat", {"FrameData": frames})
    metadata = {
        "GameID": workspace.tracking.match_id + 7,
        "Kickoff": f"{workspace.tracking.date} 15:00:00",
        "FrameRate": 25,
    }
    metadata |= {"PitchLongSide": 10200, "PitchShortSide": 6600}
    for phase, first in enumerate((1_000_000, 1_200_000, 0, 0), 1):
        metadata |= {f"Phase{phase}StartFrame": first, f"Phase{phase}EndFrame": first and first + 99_000}
    for side, shirts in (("Home", (1, 2)), ("Away", (3, 4))):
        players = [
            {"PlayerID": shirt, "JerseyNo": shirt, "FirstName": "", "LastName": "", "StartFrameCount": 0}
            for shirt in shirts
        ]
        metadata[f"{side}Team"] = {"TeamID": side, "ShortName": side.lower(), "Players": players}
    write_json(workspace.tracking_directory / "metadata.xml", metadata)
    assert workspace.load() == (tracks, {})


def test_implausible_pitch_length_is_rejected(workspace):
    workspace.write_tracking("SkillCorner")
    metadata_file = workspace.tracking_directory / "match.json"
    write_json(metadata_file, read_json(metadata_file) | {"pitch_length": 10200})
    expected_reason = "the pitch length in its metadata is 10200 m, outside 45 to 130 m"
    assert workspace.load() == ([], {"tracking.jsonl": expected_reason})


def test_files_are_rejected_without_kloppy_and_loaded_once_it_is_installed(workspace, monkeypatch):
    workspace.write_tracking("Sportec")
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "kloppy", None)
        tracks, rejections = workspace.load()
    assert tracks == []
    assert len(rejections) == 2
    assert all('pip install -e ".[tracking]"' in reason for reason in rejections.values())
    tracks, rejections = workspace.load()
    assert (len(tracks), rejections) == (4, {})


def test_oversized_files_are_rejected_within_cpu_and_memory_limits(tmp_path):
    input_directory = tmp_path / "input"
    for name, vendor in {"huge": "Tracab", "many": "Tracab", "wide": "Tracab", "deep": "SkillCorner"}.items():
        WRITERS[vendor](input_directory / name, simulate_single_shot())
    WRITERS["Hawk-Eye"](input_directory / "minute", simulate_single_shot())
    sizes_gb = {"huge/frames.dat": 50, "wide/frames.dat": 0.5, "minute/1_0.samples.centroids": 3}
    for name, size_gb in sizes_gb.items():
        with (input_directory / name).open("ab") as sparse:
            sparse.truncate(int(size_gb * 1024**3))
    (input_directory / "many/frames.dat").write_text("1000001::0,0,0,1,H,Alive;:\n" * 1_000_001)
    with (input_directory / "deep/tracking.jsonl").open("a") as stream:
        stream.write("\n" + "[" * 500_000)
    (input_directory / "kicks.csv").write_text("taker,side_keeper_view\nAnn,left\n")
    command_prefix = require_command("prlimit", f"--data={1024**3}", "--cpu=10")
    output = run_program(
        "cleansheet", "load", input_directory, "--home", tmp_path / "lake", under=command_prefix
    ).stdout
    for rejection in (
        "huge/frames.dat: it is over 8,192 MB",
        "1_0.samples.centroids: it is over 500 MB",
        "many/frames.dat: it has over 1,000,000 frames",
        "wide/frames.dat: it has a line of over 1 MB",
        "deep/tracking.jsonl: this file or match.json is corrupt",
    ):
        assert rejection in output

"""The four gait commands, on real clips and on synthetic run-ups."""

import csv
import shutil

import numpy as np
import pytest

from cleansheet.errors import CleansheetError
from cleansheet.gait import batch
from support.gait import GRASS, make_synthetic_kicks, read_result_rows, run_gait, write_video
from support.harness import get_samples_directory


@pytest.fixture
def synthetic_clips(tmp_path, monkeypatch):
    """A directory for each side, with empty files for which a mocked `extract_clip` returns synthetic run-ups."""
    extractions = {}
    for kick in make_synthetic_kicks(tmp_path, 30, frame_count=64):
        file = tmp_path / "clips" / kick.clip.side / f"{kick.clip.path.stem}.mp4"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch()
        extractions[file] = kick.extraction
    original = batch.extract_clip
    monkeypatch.setattr(
        batch, "extract_clip", lambda clip, *arguments: extractions.get(clip) or original(clip, *arguments)
    )
    return tmp_path / "clips"


@pytest.fixture(scope="module")
def real_extraction(tmp_path_factory):
    """Extract a rear view, a side view after a cut with the referee lowest in the frame, and two unusable clips."""
    directory = tmp_path_factory.mktemp("real")
    clips = directory / "clips"
    clips.mkdir()
    shutil.copyfile(get_samples_directory() / "penalty-clips/center/center_20.mp4", clips / "behind.mp4")
    shutil.copyfile(get_samples_directory() / "penalty-clips/left/left_27.mp4", clips / "=side.mp4")
    write_video(clips / "lawn.mp4", [np.full((180, 320, 3), GRASS, np.uint8)] * 21)
    (clips / "broken.mp4").write_bytes(b"broken")
    return clips, directory / "lake", run_gait("extract", clips, "--home", directory / "lake")


def read_clip_rows(home):
    return {row["clip"]: row for row in read_result_rows(home, "clips")}


def test_extract_finds_taker_and_contact_in_real_clips(real_extraction):
    _, home, output = real_extraction
    assert "Clips: 4. Usable: 2. Skipped: 2." in output
    assert "broken.mp4: the file is corrupt" in output
    assert "lawn.mp4: no taker was found" in output
    behind, side = (read_clip_rows(home)[name] for name in ("behind.mp4", "=side.mp4"))
    # The contact frames are model-labelled from the images. Both takers are right-footed.
    assert [behind["contact_frame"], side["contact_frame"]] == pytest.approx([25, 62], abs=2)
    assert min(behind["confidence"], side["confidence"]) > 0.3
    assert min(behind["approach_angle_deg"], side["approach_angle_deg"]) > 0
    assert (behind["first_frame"], behind["last_frame"], side["first_frame"]) == (0, 53, 44)
    assert len(list((home / "gait/sheets").glob("*.png"))) == 3


def test_remote_extraction_matches_local_without_shared_files(real_extraction, cluster, tmp_path):
    clips, local_home, _ = real_extraction
    clip_subset = shutil.copytree(clips, tmp_path / "clips", ignore=shutil.ignore_patterns("=side.mp4"))
    shutil.copyfile(clip_subset / "lawn.mp4", clip_subset / "lawn again.mp4")
    options = ["--home", tmp_path / "lake", "--scheduler", cluster.address]
    assert "Usable: 1. Skipped: 3. From the cache: 1." in run_gait("extract", clip_subset, *options)
    for name in ("behind.mp4", "broken.mp4", "lawn.mp4"):
        remote_row, local_row = (read_clip_rows(home)[name] for home in (tmp_path / "lake", local_home))
        columns = local_row.keys() - {"path", "contact_sheet", "cpu_seconds"}
        assert {key: remote_row[key] for key in columns} == {key: local_row[key] for key in columns}
    assert len(list((tmp_path / "lake/gait/sheets").glob("*.png"))) == 3
    assert "From the cache: 3." in run_gait("extract", clip_subset, "--home", tmp_path / "lake")


def test_cache_is_keyed_by_content_and_correction(real_extraction, tmp_path):
    clips, home, _ = real_extraction
    shutil.copytree(home, tmp_path / "lake")
    home, before = tmp_path / "lake", read_clip_rows(home)["=side.mp4"]
    clip = shutil.copyfile(clips / "=side.mp4", tmp_path / "renamed.mp4")
    assert "From the cache: 1." in run_gait("extract", clip, "--home", home)

    other_person = 1 if before["person"] != 1 else 2
    (home / "gait/corrections.csv").write_text(f"clip,person,contact_frame\nrenamed,{other_person},70\n")
    assert "From the cache: 0." in run_gait("extract", clip, "--home", home)
    after = read_clip_rows(home)["renamed.mp4"]
    assert (after["person"], after["contact_frame"], after["is_corrected"]) == (other_person, 70, True)
    assert after["taker_height_px"] != before["taker_height_px"]


def test_trained_model_predicts_new_clips_and_reports_its_verdict(synthetic_clips, real_extraction, tmp_path):
    clips, home, _ = real_extraction
    output_file, options = tmp_path / "sides.csv", ["--model", tmp_path / "model.safetensors", "--home", home]
    assert "Better than guessing." in run_gait(
        "train", synthetic_clips, "--backbone", "posture", "--repeats", 1, *options
    )

    assert "trained on 30 of these clips" in run_gait("predict", synthetic_clips, "--out", output_file, *options)
    assert all(
        row["clip"].startswith(row["side_keeper_view"]) for row in csv.DictReader(output_file.read_text().splitlines())
    )

    assert "When this model was trained: Better" in run_gait("predict", clips, "--out", output_file, *options)
    header, *rows = csv.reader(output_file.read_text().splitlines())
    assert header == ["clip", "side_keeper_view", "p_keeper_left", "p_center", "p_keeper_right"]
    assert [row[0] for row in rows] == ["./=side.mp4", "behind.mp4", "broken.mp4", "lawn.mp4"]
    assert [sum(float(cell or 0) for cell in row[2:]) for row in rows] == pytest.approx([1, 1, 0, 0])
    assert len(read_result_rows(home, "predictions")) == 34


def test_benchmark_publishes_every_method_with_confusion_matrix(synthetic_clips, tmp_path, monkeypatch):
    monkeypatch.setattr("cleansheet.gait.learning.classifier._MAX_EPOCHS", 3)
    monkeypatch.setattr("cleansheet.gait.learning.jobs._CONTROL_BACKBONES", ())
    monkeypatch.setattr("cleansheet.gait.learning.jobs._PAPER_CONTROL_BACKBONES", ())
    home = tmp_path / "lake"
    (home / "gait/checkpoints").mkdir(parents=True)
    (home / "gait/checkpoints/half.pt").write_bytes(b"PK")
    output = run_gait("benchmark", synthetic_clips, "--backbone", "posture", "--repeats", 1, "--home", home)
    assert "half.pt cannot be used" in output
    results, confusion = read_result_rows(home, "results"), read_result_rows(home, "confusion")
    paper = [(row["method"], row["clips"], row["repeats"]) for row in results if row["protocol"] == "paper"]
    assert paper == [("commonest side", 6, 5), ("posture, lstm", 6, 5)]
    assert {row["cut"] for row in results if row["role"] == "control"} == {"whole", "contact", "before-contact"}
    assert len({row["result_id"] for row in results}) == len(results) == len(confusion) / 9
    for result in results:
        cells = [cell for cell in confusion if cell["result_id"] == result["result_id"]]
        correct_count = sum(
            cell["clips"] for cell in cells if cell["true_side_keeper_view"] == cell["predicted_side_keeper_view"]
        )
        assert correct_count / result["clips"] == pytest.approx(result["accuracy"])
    assert len(list((home / "gait/confusion").glob("benchmark-*.png"))) == 4


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("extract absent", "absent does not exist"),
        ("extract clips", "None of the clips can be used"),
        ("train clips/left", "has a side"),
        ("train clips", "Training needs at least 6"),
        ("train clips --backbone gaitnet", "'gaitnet' is not a backbone"),
        ("train clips --backbone absent.pt", r"absent\.pt cannot be used"),
        ("predict clips --out sides.csv", "There is no model"),
        ("predict clips --out clips/left/a.mp4", "must name a .csv"),
        ("predict clips --out clips/labels.csv", "that no gait command reads"),
        ("predict clips --out sides.csv --model clips/left/a.mp4", r"a\.mp4 is corrupt or is not a model"),
    ],
)
def test_invalid_arguments_are_reported(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "clips/left").mkdir(parents=True)
    (tmp_path / "clips/left/a.mp4").write_text("not a video")
    with pytest.raises(CleansheetError, match=message):
        run_gait(*arguments.split(), "--home", "lake")

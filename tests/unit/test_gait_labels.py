"""Label files, correction files and result tables. None of these tests needs the gait extra."""

import numpy as np
import pyarrow.parquet as pq
import pytest

from cleansheet.errors import CleansheetError
from cleansheet.gait.corrections import read_corrections
from cleansheet.gait.labels import list_clips
from cleansheet.gait.paths import GaitPaths, hash_values
from cleansheet.gait.run_up import RunUp
from cleansheet.gait.tables import SCHEMAS, write_rows
from cleansheet.gait.video.settings import METHOD_VERSION, Correction, Settings
from cleansheet.lake.paths import LakePaths


@pytest.fixture
def clip_directory(tmp_path):
    for name in ("Left/a.mp4", "centre/b.MOV", "R/2024/c.mkv", "unsorted/d.mp4", "Left/._a.mp4", "Left/notes.txt"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    return tmp_path


def get_sides(clips):
    return {clip.name: clip.side for clip in clips}


def test_sides_are_inferred_from_directory_names(clip_directory):
    expected = {"Left/a.mp4": "left", "centre/b.MOV": "center", "R/2024/c.mkv": "right", "unsorted/d.mp4": None}
    assert get_sides(list_clips(clip_directory)) == expected


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("clip,side,taker\nunsorted/d.mp4,center,Müller\n", "utf-8"),
        ("File;Direction;Player\r\nunsorted\\d.mp4; Centre ;Müller\r\n;;\r\n", "utf-8-sig"),
        ("VIDEO\tSide (keeper view)\tTaker\nD.MP4\tC\tMüller\n", "utf-16"),
        ("sep=;\nclip;label;taker\nd;middle;Müller\n", "cp1252"),
    ],
)
def test_label_file_formats_and_encodings_are_read(clip_directory, text, encoding):
    (clip_directory / "kicks.csv").write_bytes(text.encode(encoding))
    (clip,) = list_clips(clip_directory / "kicks.csv")
    assert (clip.path, clip.side, clip.taker) == (clip_directory / "unsorted/d.mp4", "center", "Müller")


def test_labels_csv_is_merged_with_directory_labels(clip_directory):
    (clip_directory / "labels.csv").write_text("clip,side_shooter_view,match,keeper_dive\nd,left,final,L\na,,final,\n")
    clips = {clip.path.stem: clip for clip in list_clips(clip_directory)}
    assert (clips["d"].side, clips["d"].keeper_dive) == ("right", "left")
    assert (clips["a"].side, clips["a"].match, clips["b"].match) == ("left", "final", None)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("clip,side\na,up\n", "row 2: side_keeper_view is 'up'"),
        ("clip,foot\na,center\n", "must be left or right"),
        ("clip,side\na,left\na,right\n", "already listed"),
        ("clip,side,side_shooter_view\na,left,left\n", "disagree"),
        ("what,side\na,left\n", "columns clip"),
        ("", "columns clip"),
    ],
)
def test_invalid_label_file_is_named_in_error(clip_directory, text, message):
    (clip_directory / "kicks.csv").write_text(text)
    with pytest.raises(CleansheetError, match=rf"kicks\.csv.*{message}"):
        list_clips(clip_directory / "kicks.csv")


def test_dive_accepts_either_view_and_full_side_name_outranks_initial(clip_directory):
    (clip_directory / "Left/C").mkdir()
    (clip_directory / "Left/C/e.mp4").touch()
    (clip_directory / "labels.csv").write_text("clip,dive_keeper_view,dive_shooter_view\nd,left,\ne,,left\n")
    clips = {clip.path.stem: clip for clip in list_clips(clip_directory)}
    assert (clips["d"].keeper_dive, clips["e"].keeper_dive, clips["e"].side) == ("left", "right", "left")


def test_corrections_are_matched_to_clips(clip_directory):
    file, clips = clip_directory / "corrections.csv", list_clips(clip_directory)
    assert read_corrections(file, clips) == ({}, [])
    file.write_text(file.read_text() + "a,3,\ncentre/b.MOV,,40\nd.mp4,Skip,\ntypo,1,\n")
    corrections, unmatched = read_corrections(file, clips)
    assert list(corrections.values()) == [Correction(3), Correction(None, 40), Correction(leave_out=True)]
    assert unmatched == ["typo"]
    assert list(read_corrections(file, list_clips(clip_directory / "centre/b.MOV"))[0].values()) == [
        Correction(None, 40)
    ]
    file.write_text("clip,person\na,the tall one\n")
    with pytest.raises(CleansheetError, match=r"corrections\.csv, row 2: person"):
        read_corrections(file, clips)


def test_contact_sheet_name_is_sanitized(tmp_path):
    paths = GaitPaths.from_lake(LakePaths.resolve(tmp_path))
    assert paths.get_contact_sheet_file("..\\..\\$(x): ü*.mp4", "abcdef99") == paths.contact_sheets / "x-ü-abcdef.png"


def test_cache_keys_are_stable():
    """Cache file names hash the repr of `Settings`, so an accidental rename would invalidate every cached clip."""
    assert hash_values(METHOD_VERSION, Settings()) == "7be7a751f4297a3f"
    assert hash_values(METHOD_VERSION, Settings(correction=Correction(2, 70))) == "83426e896884bfa9"


def test_run_up_file_keeps_its_stored_keys(tmp_path):
    file = tmp_path / "run_up.npz"
    RunUp(seconds=0, masks=1, images=2, path=3, goalward=4).save(file)
    with np.load(file) as arrays:
        assert dict(arrays) == {"seconds": 0, "masks": 1, "pictures": 2, "path": 3, "goalward": 4}
    assert RunUp.load(file) == RunUp(seconds=0, masks=1, images=2, path=3, goalward=4)


def test_write_rows_upserts_and_keeps_schemas(tmp_path):
    write_rows(tmp_path, clips=[{"path": "a", "frames": 1}, {"path": "b", "frames": 2}])
    write_rows(tmp_path, clips=[{"path": "a", "frames": 3}])
    tables = {name: pq.read_table(tmp_path / f"{name}.parquet") for name in SCHEMAS}
    assert {name: table.schema for name, table in tables.items()} == SCHEMAS
    assert tables["clips"].select(["path", "frames"]).to_pydict() == {"path": ["b", "a"], "frames": [2, 3]}

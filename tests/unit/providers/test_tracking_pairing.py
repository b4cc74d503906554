"""Pairing of a frames file with its metadata."""

import pytest

from cleansheet.ingest.providers.base import FileGroupMember
from cleansheet.ingest.providers.tracking.pairing import pair_files

FRAMES = FileGroupMember("tracking", "Tracab frames")
FRAMES_WITH_ID = FileGroupMember("tracking", "Tracab frames", ("7",))


def make_metadata(match_id, content=""):
    return FileGroupMember("tracking", "Tracab metadata", (match_id,), prefix_digest=match_id + content)


@pytest.mark.parametrize(
    ("members", "expected"),
    [
        ({"a/f.dat": FRAMES, "a/m.xml": make_metadata("1"), "b/m.xml": make_metadata("2")}, "a/m.xml"),
        ({"a/f.dat": FRAMES, "b/m.xml": make_metadata("2")}, None),
        ({"a/f.dat": FRAMES, "a/g.dat": FRAMES, "a/m.xml": make_metadata("1")}, None),
        ({"a/f.dat": FRAMES, "a/m.xml": make_metadata("1"), "a/n.xml": make_metadata("2")}, None),
        (
            {"a/f.dat": FRAMES, "a/g.dat": FRAMES, "a/f_meta.xml": make_metadata("1"), "a/g.xml": make_metadata("2")},
            "a/f_meta.xml",
        ),
        ({"a/5001.dat": FRAMES, "b/m.xml": make_metadata("5001"), "b/n.xml": make_metadata("5002")}, "b/m.xml"),
        (
            {"5001/f.dat": FRAMES, "5001/m.xml": make_metadata("5008"), "4994/m.xml": make_metadata("5001")},
            "5001/m.xml",
        ),
        ({"a/5001.dat": FRAMES, "a/5002.xml": make_metadata("5002")}, None),
        ({"a/f.dat": FRAMES_WITH_ID, "a/m.xml": make_metadata("8")}, None),
        ({"a/f.dat": FRAMES_WITH_ID, "b/m.xml": make_metadata("7"), "c/m.xml": make_metadata("7")}, "b/m.xml"),
        ({"a/f.dat": FRAMES_WITH_ID, "b/m.xml": make_metadata("7"), "c/m.xml": make_metadata("7", "edited")}, None),
    ],
)
def test_frames_are_paired_only_with_unambiguous_metadata(members, expected):
    related_paths, reasons = pair_files(members)
    frames_path = next(iter(members))
    assert related_paths.get(frames_path) == ([expected] if expected else None)
    assert (frames_path in reasons) == (expected is None)

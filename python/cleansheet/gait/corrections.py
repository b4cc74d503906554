"""Read the user's corrections, which override the detected taker or contact frame."""

from collections.abc import Sequence
from pathlib import Path

from cleansheet.gait.labels import Clip, list_name_variants
from cleansheet.gait.paths import atomic_write_bytes
from cleansheet.gait.rows import Row, read_rows
from cleansheet.gait.video.settings import Correction

_COLUMNS = {"clip": ("file",), "person": ("taker",), "contact_frame": ("contact", "frame")}


def read_corrections(file: Path, clips: Sequence[Clip]) -> tuple[dict[Clip, Correction], list[str]]:
    """Return each clip's correction, and the names in `file` that match none of `clips`.

    If `file` does not exist, create it with only a header row.
    """
    if not file.exists():
        atomic_write_bytes(file, f"{','.join(_COLUMNS)}\n".encode())
    corrections: dict[Clip, Correction] = {}
    unmatched_names = []
    for row in read_rows(file, _COLUMNS):
        leave_out = row.cells["person"].casefold() == "skip"
        correction = Correction(
            None if leave_out else _parse_integer(row, "person"), _parse_integer(row, "contact_frame"), leave_out
        )
        if not row.cells["clip"]:
            raise row.make_error("the clip column is empty")
        clip_name = list_name_variants(row.cells["clip"])[0]
        matching_clips = [clip for clip in clips if clip_name in list_name_variants(clip.name)]
        if len(matching_clips) > 1:
            raise row.make_error(f"more than one clip is named '{row.cells['clip']}', so include its directory")
        # A clip that is passed as a single file has no directory in its name, so also match on its path.
        matching_clips = matching_clips or [
            clip for clip in clips if f"/{clip.path.as_posix().casefold()}".endswith(f"/{clip_name}")
        ]
        corrections |= dict.fromkeys(matching_clips, correction)
        if not matching_clips:
            unmatched_names.append(row.cells["clip"])
    return corrections, unmatched_names


def _parse_integer(row: Row, column: str) -> int | None:
    text = row.cells[column].removesuffix(".0")
    if text and not (text.isdecimal() and len(text) < 7):
        raise row.make_error(f"{column} is '{text}', and must be an integer from the contact sheet")
    return int(text) if text else None

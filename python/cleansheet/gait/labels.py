"""List the clips passed to a command, with their labels."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from cleansheet.common.names import normalize_name
from cleansheet.errors import CleansheetError
from cleansheet.gait.choices import SIDES
from cleansheet.gait.rows import Row, read_rows

VIDEO_SUFFIXES = frozenset(
    {".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi", ".mpg", ".mpeg", ".ts", ".mts", ".flv", ".wmv", ".ogv", ".mxf"}
)
_SIDE_ALIASES = (
    {side: side for side in SIDES} | {side[0]: side for side in SIDES} | {"centre": "center", "middle": "center"}
)
_MISSING_VALUES = frozenset({"", "unknown"})
_COLUMNS = {
    "clip": ("file", "filename", "file name", "video", "path", "name"),
    "side_keeper_view": ("side", "direction", "label"),
    "side_shooter_view": ("side kicker view", "side taker view"),
    "keeper_dive": ("dive keeper view", "keeper dive keeper view", "dive"),
    "dive_shooter_view": ("keeper dive shooter view",),
    "foot": ("kicking foot",),
    "match": ("match id", "game"),
    "taker": ("taker name", "player", "kicker"),
}


@dataclass(frozen=True)
class Clip:
    """A video and its labels.

    `name` is the path relative to the input directory. `side` and `keeper_dive` are in the keeper's view.
    """

    path: Path
    name: str
    side: str | None = None
    keeper_dive: str | None = None
    foot: str | None = None
    match: str | None = None
    taker: str | None = None


def list_clips(source: Path, label_file: Path | None = None) -> list[Clip]:
    """List the clips in `source`, with their labels.

    Parameters
    ----------
    source
        A video, a directory to search recursively, or a label file.
    label_file
        Labels for the videos in `source`. A directory's labels.csv is the default.

    Returns
    -------
    list of Clip
        The clips, sorted by name.

    Raises
    ------
    CleansheetError
        If `source` does not exist or has no clips, or the label file is invalid.
    """
    source = source.expanduser().absolute()
    if not source.exists():
        raise CleansheetError(f"{source} does not exist.")
    if source.is_dir():
        directory, videos = source, _find_videos(source)
        label_file = label_file or next((file for file in source.iterdir() if file.name.lower() == "labels.csv"), None)
    elif source.suffix.lower() in VIDEO_SUFFIXES:
        directory, videos = source.parent, [source]
    else:
        directory, videos, label_file = source.parent, [], source
    clips = {
        video: Clip(video, _get_clip_name(video, directory), _infer_side_from_path(video, directory))
        for video in videos
    }
    if label_file:
        labelled_clips = _read_labels(label_file, directory, videos or _find_videos(directory))
        clips |= {path: clip for path, clip in labelled_clips.items() if path in clips or source not in videos}
    if not clips:
        raise CleansheetError(
            f"There are no clips in {source}. Supported extensions: {', '.join(sorted(VIDEO_SUFFIXES))}."
        )
    return sorted(clips.values(), key=lambda clip: clip.name)


def list_name_variants(name: str) -> list[str]:
    """Return `name` case-folded, with and without its directory and extension, most specific first."""
    path = PurePosixPath(name.replace("\\", "/").casefold())
    return [str(path), str(path.parent / path.stem), path.name, path.stem]


def _find_videos(directory: Path) -> list[Path]:
    videos = (path for path in directory.rglob("*") if path.suffix.lower() in VIDEO_SUFFIXES and not path.is_dir())
    return sorted(
        path for path in videos if not any(part.startswith(".") for part in path.relative_to(directory).parts)
    )


def _get_clip_name(video: Path, directory: Path) -> str:
    name = (video.relative_to(directory) if video.is_relative_to(directory) else video).as_posix()
    return name.encode(errors="replace").decode()


def _infer_side_from_path(video: Path, directory: Path) -> str | None:
    parents = video.relative_to(directory).parts[:-1] if video.is_relative_to(directory) else ()
    # Prefer the innermost directory, but a full name over an initial: left/C may mean Group C.
    names = sorted(map(normalize_name, parents[::-1]), key=lambda name: len(name) == 1)
    return next(filter(None, map(_SIDE_ALIASES.get, names)), None)


def _read_labels(file: Path, directory: Path, videos: list[Path]) -> dict[Path, Clip]:
    videos_by_name: defaultdict[str, set[Path]] = defaultdict(set)
    for video in videos:
        for variant in list_name_variants(_get_clip_name(video, directory)):
            videos_by_name[variant].add(video)
    clips: dict[Path, Clip] = {}
    for row in read_rows(file, _COLUMNS):
        clip_name = row.cells["clip"].replace("\\", "/")
        if not clip_name:
            raise row.make_error("the clip column is empty")
        path, candidates = directory / clip_name, videos_by_name[list_name_variants(clip_name)[0]]
        if path not in candidates and len(candidates) > 1:
            raise row.make_error(f"more than one video is named '{clip_name}', so include its directory")
        path = path if path in candidates else next(iter(candidates), path)
        clip = _parse_clip(row, path, directory)
        if clips.setdefault(path, clip) != clip:
            raise row.make_error(f"'{clip_name}' is already listed, with different labels")
    return clips


def _parse_clip(row: Row, path: Path, directory: Path) -> Clip:
    return Clip(
        path,
        _get_clip_name(path, directory),
        _parse_keeper_view(row, "side_keeper_view", "side_shooter_view") or _infer_side_from_path(path, directory),
        _parse_keeper_view(row, "keeper_dive", "dive_shooter_view"),
        _parse_side(row, "foot", allowed=("left", "right")),
        row.cells["match"] or None,
        row.cells["taker"] or None,
    )


def _parse_keeper_view(row: Row, keeper_column: str, shooter_column: str) -> str | None:
    """Return the side in the keeper's view from either column. If both are set, they must agree."""
    side, shooter_side = _parse_side(row, keeper_column), _parse_side(row, shooter_column)
    converted_side = shooter_side and SIDES[2 - SIDES.index(shooter_side)]
    if side and converted_side and side != converted_side:
        raise row.make_error(f"{keeper_column} and {shooter_column} disagree: the shooter's left is the keeper's right")
    return side or converted_side


def _parse_side(row: Row, column: str, allowed: tuple[str, ...] = SIDES) -> str | None:
    name = normalize_name(row.cells[column])
    if name in _MISSING_VALUES:
        return None
    if _SIDE_ALIASES.get(name) not in allowed:
        raise row.make_error(f"{column} is '{row.cells[column]}', and must be {' or '.join(allowed)}")
    return _SIDE_ALIASES[name]

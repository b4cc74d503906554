"""The data set of labelled kicks, and its train/test splits."""

import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.cluster.hierarchy import DisjointSet
from sklearn.model_selection import StratifiedGroupKFold

from cleansheet.common.csv_output import write_csv
from cleansheet.common.files import atomic_write
from cleansheet.common.names import normalize_name
from cleansheet.errors import CleansheetError
from cleansheet.gait.arrays import IntArray
from cleansheet.gait.batch import ExtractedClip
from cleansheet.gait.choices import SIDES
from cleansheet.gait.rows import read_rows

type Split = tuple[IntArray, IntArray]

MIN_KICKS = 6
_FOLD_COUNT = 5
_MIN_GROUPS = 3
_TEST_SHARE = 0.2


@dataclass(frozen=True)
class KickDataset:
    """Parallel arrays with one entry for each kick. `sides` and `dives` index SIDES, and an unknown dive is −1."""

    ids: list[str]
    run_up_files: list[Path]
    sides: IntArray
    groups: IntArray
    dives: IntArray
    feet: list[str | None]
    frame_counts: IntArray
    grouped_by: tuple[str, ...]

    @classmethod
    def from_clips(cls, extracted: Sequence[ExtractedClip]) -> KickDataset:
        """Build the data set from the usable, labelled clips. Raise CleansheetError if there are too few."""
        usable = _deduplicate([item for item in extracted if item.clip.side and not item.problem])
        ids = [str(item.extraction.digest) for item in usable]
        sides = np.array([SIDES.index(str(item.clip.side)) for item in usable])
        if len(ids) < MIN_KICKS or len(set(sides)) < 2:
            raise CleansheetError(
                f"Training needs at least {MIN_KICKS} distinct usable clips, labelled with at least two sides. "
                f"Clips found: {len(ids)}. Sides found: {len(set(sides))}."
            )
        grouped_by, groups = _select_grouping(usable)
        return cls(
            ids,
            [file for item in usable if (file := item.extraction.run_up_file)],
            sides,
            groups,
            np.array([SIDES.index(item.clip.keeper_dive) if item.clip.keeper_dive else -1 for item in usable]),
            [item.clip.foot or _infer_foot(item.extraction.summary.approach_angle_deg) for item in usable],
            np.array([item.extraction.summary.silhouettes for item in usable]),
            grouped_by,
        )


def iter_folds(sides: IntArray, groups: IntArray, seed: int) -> Iterator[Split]:
    """Yield each fold's training and test indices, stratified by side. Groups stay intact unless there is only one."""
    groups = groups if len(set(groups)) > 1 else np.arange(len(sides))
    fold_count = min(_FOLD_COUNT, len(set(groups)))
    strata = sides if np.bincount(sides).max() >= fold_count else np.zeros_like(sides)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class")
        splits = list(StratifiedGroupKFold(fold_count, shuffle=True, random_state=seed).split(sides, strata, groups))
    yield from ((train, test) for train, test in splits if len(train) and len(test))


def update_stored_split(file: Path, kicks: KickDataset, eligible: IntArray) -> Split:
    """Add new `eligible` clips to the paper's stratified 80/20 split in `file`, and return the split.

    A clip never moves between the training and test sets.
    """
    rows = read_rows(file, {"clip_id": (), "set": ()}) if file.exists() else []
    set_by_id = {row.cells["clip_id"]: row.cells["set"] for row in rows}
    for side in range(len(SIDES)):
        # Sorting by content hash is equivalent to a shuffle, and is the same on every machine.
        ids = sorted({kicks.ids[index] for index in eligible if kicks.sides[index] == side})
        missing_test_count = round(_TEST_SHARE * len(ids)) - sum(set_by_id.get(clip_id) == "test" for clip_id in ids)
        new_ids = [clip_id for clip_id in ids if clip_id not in set_by_id]
        set_by_id |= {clip_id: "test" if rank < missing_test_count else "train" for rank, clip_id in enumerate(new_ids)}
    with atomic_write(file) as temp_path, temp_path.open("w", newline="", encoding="utf-8") as stream:
        write_csv(stream, ("clip_id", "set"), set_by_id.items())
    is_test = np.array([set_by_id[kicks.ids[index]] == "test" for index in eligible], bool)
    return eligible[~is_test], eligible[is_test]


def _deduplicate(usable: Sequence[ExtractedClip]) -> list[ExtractedClip]:
    """Keep the first copy of each video, because duplicates are not independent observations."""
    first_by_digest: dict[str | None, ExtractedClip] = {}
    for item in usable:
        first = first_by_digest.setdefault(item.extraction.digest, item)
        if first.clip.side != item.clip.side:
            raise CleansheetError(f"{first.clip.name} and {item.clip.name} are the same video, with different sides.")
    return list(first_by_digest.values())


def _select_grouping(usable: Sequence[ExtractedClip]) -> tuple[tuple[str, ...], IntArray]:
    """Return the label names and group IDs of the coarsest grouping with at least `_MIN_GROUPS` groups.

    Over a season, takers connect all matches into one group. Grouping by one label is then better than by neither.
    """
    groupings = [
        (labels, _compute_groups(usable, labels)) for labels in ((), ("match",), ("taker",), ("match", "taker"))
    ]
    valid_groupings = (grouping for grouping in groupings if len(set(grouping[1])) >= _MIN_GROUPS)
    return min(valid_groupings, key=lambda grouping: len(set(grouping[1])))


def _compute_groups(usable: Sequence[ExtractedClip], labels: Sequence[str]) -> IntArray:
    """Return each kick's group ID: its connected component under shared values of any of `labels`."""
    components = DisjointSet(range(len(usable)))
    first_index_by_label: dict[tuple[str, str], int] = {}
    for index, item in enumerate(usable):
        for label in labels:
            if name := getattr(item.clip, label):
                components.merge(index, first_index_by_label.setdefault((label, normalize_name(name)), index))
    return np.unique([components[index] for index in range(len(usable))], return_inverse=True)[1]


def _infer_foot(angle: float | None) -> str | None:
    """Infer the kicking foot from the approach angle: a right-footed taker approaches from the left."""
    return None if angle is None else "right" if angle > 0 else "left"

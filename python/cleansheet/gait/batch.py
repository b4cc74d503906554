"""Extract a batch of clips, publish their contact sheets, and record each result in the clips table."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import msgspec
from tqdm import tqdm

from cleansheet.common.files import atomic_write
from cleansheet.gait.labels import Clip
from cleansheet.gait.paths import GaitPaths
from cleansheet.gait.remote import extract_remotely
from cleansheet.gait.tables import Record, write_rows
from cleansheet.gait.video.extraction import extract_clip
from cleansheet.gait.video.settings import Correction, Extraction, Settings
from cleansheet.ingest.executors import open_executor


@dataclass(frozen=True)
class ExtractedClip:
    """A clip and the result of its extraction."""

    clip: Clip
    extraction: Extraction

    @property
    def problem(self) -> str | None:
        return self.extraction.summary.problem

    @property
    def common_columns(self) -> Record:
        """Return the columns that the clips and predictions tables share."""
        path = str(self.clip.path).encode(errors="replace").decode()
        return {"path": path, "clip": self.clip.name, "clip_id": self.extraction.digest, "problem": self.problem}


def extract_clips(
    clips: Sequence[Clip],
    corrections: Mapping[Clip, Correction],
    paths: GaitPaths,
    scheduler: str | None = None,
) -> list[ExtractedClip]:
    """Extract `clips` through the cache, and return the results in the same order.

    Parameters
    ----------
    clips
        The clips to extract.
    corrections
        The user's overrides, by clip.
    paths
        Where the cache, contact sheets and result tables are stored.
    scheduler
        Address of a Dask scheduler. By default, extraction runs in this process.

    Returns
    -------
    list of ExtractedClip
        One item for each clip. An unusable clip has a `problem` and raises no error.
    """
    jobs = [(clip.path, Settings(correction=corrections.get(clip, Correction()))) for clip in clips]
    with open_executor(scheduler) as executor:
        # The networks already use every core, so a single local worker is fastest.
        extractions = (
            executor.map(extract_clip, ((*job, paths.cache) for job in jobs), worker_count=1)
            if executor.is_local
            else extract_remotely(jobs, paths.cache, executor)
        )
        return _record_extractions(clips, extractions, corrections, paths)


def _record_extractions(
    clips: Sequence[Clip], extractions: Iterable[Extraction], corrections: Mapping[Clip, Correction], paths: GaitPaths
) -> list[ExtractedClip]:
    extracted_clips, rows = [], []
    for clip, extraction in zip(clips, tqdm(extractions, "Clips", len(clips), leave=False, unit="clip"), strict=True):
        extracted_clips.append(ExtractedClip(clip, extraction))
        rows.append({**_to_record(extracted_clips[-1]), "is_corrected": clip in corrections})
        if extraction.contact_sheet_file and extraction.digest:
            sheet_file = paths.get_contact_sheet_file(clip.name, extraction.digest)
            with atomic_write(sheet_file) as temp_path:
                extraction.contact_sheet_file.copy(temp_path)
            rows[-1]["contact_sheet"] = str(sheet_file)
    write_rows(paths.results, clips=rows)
    return extracted_clips


def _to_record(extracted: ExtractedClip) -> Record:
    clip = extracted.clip
    return {
        **extracted.common_columns,
        **msgspec.structs.asdict(extracted.extraction.summary),
        "side_keeper_view": clip.side,
        "keeper_dive_keeper_view": clip.keeper_dive,
        "foot": clip.foot,
        "match": clip.match,
        "taker": clip.taker,
    }

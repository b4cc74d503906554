"""Compute and cache the embeddings of extracted run-ups."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from tqdm import tqdm

from cleansheet.common.files import atomic_write
from cleansheet.gait.arrays import FloatArray
from cleansheet.gait.backbones.registry import Backbone
from cleansheet.gait.choices import Cut
from cleansheet.gait.paths import hash_values
from cleansheet.gait.run_up import RunUp


def embed_run_ups(run_up_files: Sequence[Path], backbone: Backbone, cut: Cut, *, mirrored: bool = False) -> FloatArray:
    """Return the embeddings of `run_up_files` as an array of shape (clips, parts, features)."""
    embeddings = []
    for run_up_file in tqdm(run_up_files, f"Embedding with {backbone.name}", leave=False, unit="clip", delay=1):
        cache_file = run_up_file.with_suffix(f".{hash_values(backbone.identity, cut.value, mirrored)}.npy")
        if not cache_file.exists():
            run_up = RunUp.load(run_up_file).truncate(cut)
            embedding = backbone.embed(run_up.mirror() if mirrored else run_up)
            with atomic_write(cache_file) as temp_path, temp_path.open("wb") as stream:
                np.save(stream, embedding.astype(np.float32))
        embeddings.append(np.load(cache_file))
    return np.array(embeddings)

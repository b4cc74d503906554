"""The common interface of all backbones, and their lookup by name or checkpoint path."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import numpy as np
import torch
from torch import nn

from cleansheet.common.files import compute_file_digest
from cleansheet.errors import CleansheetError
from cleansheet.gait import runtime
from cleansheet.gait.arrays import FloatArray
from cleansheet.gait.backbones import dinov2, posture
from cleansheet.gait.backbones.alignment import align_silhouette
from cleansheet.gait.backbones.blocks import GaitNetwork
from cleansheet.gait.backbones.checkpoints import ARCHITECTURES, CHECKPOINT_SUFFIXES, load_checkpoint
from cleansheet.gait.run_up import RunUp

FEATURES_VERSION = 1
"""Increment when any backbone's output changes, to invalidate cached embeddings and saved models."""

_DATA_SET_PATTERNS = {"casia.?b": "CASIA-B", "ou.?mvlp": "OUMVLP", "grew": "GREW"}


@dataclass(frozen=True)
class Backbone:
    """A feature extractor.

    `source` is the name or path that reloads it. `identity` changes whenever its output could change.
    """

    name: str
    source: str
    identity: str
    embed: Callable[[RunUp], FloatArray]

    @property
    def is_control(self) -> bool:
        return self.source.startswith("random-")


def load_backbone(source: str) -> Backbone:
    """Load the built-in backbone or checkpoint file that `source` names, or raise CleansheetError."""
    if (name := source.lower()) in _BUILT_IN_BACKBONES:
        return Backbone(name, name, f"{name}-{FEATURES_VERSION}", _BUILT_IN_BACKBONES[name])
    path = Path(source).expanduser().absolute()
    if path.suffix.lower() not in CHECKPOINT_SUFFIXES:
        raise CleansheetError(
            f"'{source}' is not a backbone. Pass a checkpoint file or one of {', '.join(_BUILT_IN_BACKBONES)}."
        )
    network = load_checkpoint(path).to(runtime.get_device())
    # A checkpoint does not record its training set, but the directory names of OpenGait's download do.
    data_sets = [
        name
        for part in path.parts[::-1][:5]
        for pattern, name in _DATA_SET_PATTERNS.items()
        if re.search(pattern, part.lower())
    ]
    name = " ".join([type(network).__name__, *data_sets[:1], f"({path.name})"])
    return Backbone(
        name, str(path), f"{compute_file_digest(path)}-{FEATURES_VERSION}", partial(embed_silhouettes, network)
    )


@torch.inference_mode()
def embed_silhouettes(network: GaitNetwork, run_up: RunUp) -> FloatArray:
    aligned = [align_silhouette(mask.astype(np.uint8) * 255, network.frame_size) for mask in run_up.masks]
    frames = [frame for frame in aligned if frame is not None] or [np.zeros((network.frame_size,) * 2, np.uint8)]
    return network.embed(torch.from_numpy(np.array(frames)).to(runtime.get_device())).cpu().numpy()


@cache
def _build_random_network(network_class: Callable[[], GaitNetwork]) -> GaitNetwork:
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        network = network_class()
        for layer in network.modules():
            if isinstance(layer, nn.Conv1d | nn.Conv2d | nn.Conv3d):
                nn.init.kaiming_normal_(layer.weight)
    return network.eval().to(runtime.get_device())


def _embed_with_random_weights(network_class: Callable[[], GaitNetwork], run_up: RunUp) -> FloatArray:
    return embed_silhouettes(_build_random_network(network_class), run_up)


_BUILT_IN_BACKBONES: dict[str, Callable[[RunUp], FloatArray]] = {
    "dinov2": partial(dinov2.embed, pretrained=True),
    "posture": posture.embed_posture,
    "run-up": posture.embed_path,
    "random-dinov2": partial(dinov2.embed, pretrained=False),
    **{
        f"random-{network_class.__name__.lower()}": partial(_embed_with_random_weights, network_class)
        for network_class in ARCHITECTURES
    },
}

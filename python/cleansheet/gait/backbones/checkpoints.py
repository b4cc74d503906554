"""Load an OpenGait checkpoint into the matching network, without executing any code from the file."""

import re
import zipfile
from collections.abc import Mapping
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor

from cleansheet.errors import CleansheetError
from cleansheet.gait.backbones.blocks import GaitNetwork
from cleansheet.gait.backbones.gaitbase import GaitBase
from cleansheet.gait.backbones.gaitgl import GaitGL
from cleansheet.gait.backbones.gaitpart import GaitPart
from cleansheet.gait.backbones.gaitset import GaitSet
from cleansheet.gait.backbones.gln import GLN

ARCHITECTURES = (GaitSet, GaitPart, GaitGL, GLN, GaitBase)
CHECKPOINT_SUFFIXES = (".pt", ".pth", ".safetensors")
_SHARED_KEY_MAPPING = {r"^module\.": "", r"\.forward_block": "", r"\.conv(3d)?(?=\.weight$)": "", r"^Head\.": "head."}


def find_checkpoints(directory: Path) -> list[Path]:
    return sorted(
        path for path in directory.rglob("*") if path.suffix.lower() in CHECKPOINT_SUFFIXES and path.is_file()
    )


def load_checkpoint(path: Path) -> GaitNetwork:
    """Return the network stored at `path`. Raise CleansheetError if it is unreadable or unsupported."""
    try:
        return _build_network(_read_weights(path))
    except ValueError as error:
        raise CleansheetError(f"The checkpoint {path} cannot be used: {error}.") from error


def _build_network(weights: Mapping[str, Tensor]) -> GaitNetwork:
    """Build the network that the keys and shapes of `weights` identify. Training-only layers are ignored."""
    weights = _rename_keys(weights, _SHARED_KEY_MAPPING)
    network = _detect_architecture(weights)
    weights = _rename_keys(weights, network.key_mapping)
    for key, expected in network.state_dict().items():
        if key.endswith("num_batches_tracked"):
            weights[key] = expected
        elif key not in weights or weights[key].shape != expected.shape:
            raise ValueError(f"this {type(network).__name__} variant is not supported (key {key})")
        elif not weights[key].isfinite().all():
            raise ValueError(f"the weights are not finite (key {key})")
    # A deeper variant would load without error but compute a different embedding.
    known_prefixes = {key.split(".")[0] for key in network.state_dict()} | {"Backbone"}
    unexpected = network.load_state_dict(weights, strict=False).unexpected_keys
    if extra_keys := [key for key in unexpected if key.split(".")[0] in known_prefixes]:
        raise ValueError(f"this {type(network).__name__} variant is not supported (key {extra_keys[0]})")
    return network.eval()


def _read_weights(path: Path) -> dict[str, Tensor]:
    try:
        if path.suffix.lower() == ".safetensors":
            return dict(load_file(path))
        # Memory-map the file, because most of it can be a classifier layer that is never read.
        checkpoint = torch.load(path, map_location="cpu", weights_only=True, mmap=zipfile.is_zipfile(path))
    except OSError as error:
        raise ValueError(f"the file cannot be read ({error.strerror or 'no such file'})") from error
    except Exception as error:  # A corrupt pickle can raise almost any exception type.
        raise ValueError("the file is corrupt or contains pickled code, which is never executed") from error
    weights = checkpoint.get("model", checkpoint) if isinstance(checkpoint, dict) else None
    if not isinstance(weights, dict):
        raise ValueError("the file contains no weights")
    return {str(key): value for key, value in weights.items() if isinstance(value, Tensor)}


def _rename_keys(weights: Mapping[str, Tensor], key_mapping: Mapping[str, str]) -> dict[str, Tensor]:
    for pattern, replacement in key_mapping.items():
        weights = {re.sub(pattern, replacement, key): value for key, value in weights.items()}
    return dict(weights)


def _detect_architecture(weights: Mapping[str, Tensor]) -> GaitNetwork:
    if (first_kernel := weights.get("set_block1.0.weight")) is not None:
        return GaitSet(width=64 if first_kernel.shape[:1] == (64,) else 32)
    if "sil_stage_0.0.weight" in weights:
        return GLN()
    if "LTA.0.weight" in weights:
        return GaitGL(is_deep="conv3d.2.weight" in weights, has_batch_norm="Bn.bias" in weights)
    if any(key.startswith("TFA.") for key in weights):
        return GaitPart()
    if "FCs.fc_bin" in weights:
        return GaitBase()
    raise ValueError("the architecture is not GaitSet, GaitPart, GaitGL, GLN or GaitBase")

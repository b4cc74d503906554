"""The gait networks match the reference embeddings, and loading a checkpoint executes no code."""

import json
import zlib
from functools import cache
from pathlib import Path

import numpy as np
import pytest
import torch
from safetensors.torch import save_file

from cleansheet.errors import CleansheetError
from cleansheet.gait.backbones.alignment import align_silhouette
from cleansheet.gait.backbones.checkpoints import load_checkpoint
from cleansheet.gait.backbones.registry import load_backbone
from support import gait
from support.harness import get_samples_directory

CASES = [
    *(f"gaitset_{data}" for data in ("casiab", "oumvlp", "grew")),
    *(f"gaitpart_{data}" for data in ("oumvlp", "grew")),
    *(f"gaitgl_{data}" for data in ("casiab", "oumvlp", "grew", "grew_bnneck")),
    *(f"gln_phase{phase}_casiab" for phase in (1, 2)),
    *(f"gaitbase_{data}" for data in ("casiab", "oumvlp")),
]


def load_reference(name):
    file = get_samples_directory() / "gait-reference" / name
    return json.loads(file.read_text()) if file.suffix == ".json" else np.load(file)


@cache
def generate_weights(key, shape):
    """Generate the synthetic weights from which the reference embeddings were computed."""
    if key.endswith("num_batches_tracked"):
        return torch.tensor(0)
    z = np.random.RandomState(zlib.crc32(key.encode())).standard_normal(shape)
    if key.endswith("running_var"):
        values = np.exp(0.25 * z)
    elif key.endswith(("running_mean", "bias")):
        values = 0.1 * z
    elif key == "HPP.p":
        values = 6.5 + 0.5 * z
    elif key.endswith("fc_bin"):
        values = z / np.sqrt(shape[1])
    else:
        values = 1 + 0.1 * z if len(shape) == 1 else z * np.sqrt(2 / np.prod(shape[1:]))
    return torch.tensor(values, dtype=torch.float32)


def build_state_dict(case):
    """Return the state dict of `case`. Training-only keys are included with shape (1, 1)."""
    entries = load_reference(f"{case}.json")["state_dict"]
    return {
        entry["key"]: generate_weights(entry["key"], tuple(entry["shape"]) if entry["used"] else (1, 1))
        for entry in entries
    }


def save_checkpoint(weights, file):
    optimiser = torch.optim.SGD([torch.nn.Parameter(torch.ones(1))], lr=0.1)
    scheduler = torch.optim.lr_scheduler.MultiStepLR(optimiser, [10])
    file.parent.mkdir(parents=True, exist_ok=True)
    state = {"optimizer": optimiser.state_dict(), "scheduler": scheduler.state_dict(), "iteration": 10}
    torch.save({"model": weights, **state}, file)
    return file


@pytest.mark.parametrize("case", CASES)
def test_embedding_matches_reference(case, tmp_path):
    metadata, expected = load_reference(f"{case}.json"), load_reference(f"{case}.npz")
    network = load_checkpoint(save_checkpoint(build_state_dict(case), tmp_path / "checkpoint.pt"))
    silhouettes = torch.from_numpy(load_reference("input.npz")[metadata["input"]["array"]])
    assert type(network).__name__ == metadata["backbone"]
    for name in metadata["embedding"]["arrays"]:
        with torch.inference_mode():
            embedding = network.embed(silhouettes[: int(name[-1])] if name[-1].isdigit() else silhouettes)
        np.testing.assert_allclose(embedding, expected[name], rtol=1e-3, atol=1e-3)


@pytest.mark.parametrize("size", [64, 128])
def test_alignment_matches_reference(size):
    cases = load_reference("align.npz")
    names = [name.removeprefix("raw_") for name in cases if name.startswith("raw_")]
    assert len(names) > 2
    for name in names:
        aligned = align_silhouette(cases[f"raw_{name}"], size)
        if name in ("speck", "empty"):
            assert aligned is None
        else:
            np.testing.assert_allclose(aligned.astype(int), cases[f"aligned{size}_{name}"], atol=1, err_msg=name)


def test_checkpoint_is_named_from_its_path_and_embeds_multiple_batches(tmp_path):
    weights = build_state_dict("gaitset_casiab")
    backbone = load_backbone(str(save_checkpoint(weights, tmp_path / "CASIA-B/GaitSet/checkpoints/GaitSet-40000.pt")))
    save_file(weights, tmp_path / "same.safetensors")
    run_up = gait.make_synthetic_run_up(np.random.default_rng(0), 5, frame_count=40)
    assert (backbone.name, backbone.is_control) == ("GaitSet CASIA-B (GaitSet-40000.pt)", False)
    assert backbone.embed(run_up).shape == (62, 256)
    np.testing.assert_array_equal(
        backbone.embed(run_up), load_backbone(str(tmp_path / "same.safetensors")).embed(run_up)
    )


def test_pickled_code_is_rejected_and_not_executed(tmp_path):
    class Touch:
        def __reduce__(self):
            return Path.touch, (tmp_path / "ran",)

    with pytest.raises(CleansheetError, match=r"code\.pt.*never executed"):
        load_checkpoint(save_checkpoint({"layer": Touch()}, tmp_path / "code.pt"))
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"FCs.fc_bin": torch.ones(8, 512, 256)}, "not supported"),
        ({"Backbone.forward_block.layer1.1.conv1.weight": torch.ones(64, 64, 3, 3)}, "not supported"),
        ({"Backbone.forward_block.bn1.bias": torch.full((64,), torch.nan)}, "not finite"),
        ({"FCs.fc_bin": "text"}, "not GaitSet"),
    ],
)
def test_unsupported_network_is_rejected(change, reason, tmp_path):
    with pytest.raises(CleansheetError, match=reason):
        load_checkpoint(save_checkpoint(build_state_dict("gaitbase_casiab") | change, tmp_path / "other.pt"))


@pytest.mark.parametrize(("name", "part_count"), [("gaitset", 62), ("gaitpart", 16), ("gaitgl", 64), ("gaitbase", 16)])
def test_random_backbone_is_a_control(name, part_count):
    backbone = load_backbone(f"random-{name}")
    embedding = backbone.embed(gait.make_synthetic_run_up(np.random.default_rng(0), 5, frame_count=2))
    assert backbone.is_control
    assert len(embedding) == part_count
    assert embedding.std() > 0

"""Layers shared by the gait networks, which embed one sequence at a time and are used only for inference."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import ClassVar

import torch
from torch import Tensor, nn

PYRAMID_STRIP_COUNTS = (16, 8, 4, 2, 1)
_BATCH_SIZE = 32


class GaitNetwork(nn.Module):
    """Base class. `forward` maps (frames, 1, height, width) values in [0, 1] to (parts, features)."""

    frame_size: ClassVar[int] = 64
    key_mapping: ClassVar[dict[str, str]] = {}
    """Regular expression substitutions that map a checkpoint's keys to this network's parameter names."""

    def embed(self, aligned: Tensor) -> Tensor:
        """Embed square silhouettes of `frame_size` pixels with values in [0, 255]."""
        margin = self.frame_size // 64 * 10
        embedding: Tensor = self(aligned[:, None, :, margin:-margin].float() / 255)
        return embedding


class PartLinear(nn.Module):
    """A linear layer with a separate weight matrix for each part."""

    def __init__(self, part_count: int, in_channels: int, out_channels: int) -> None:
        super().__init__()
        self.fc_bin = nn.Parameter(torch.randn(part_count, in_channels, out_channels) / in_channels**0.5)

    def forward(self, parts: Tensor) -> Tensor:
        return torch.einsum("pi,pio->po", parts, self.fc_bin)


def make_conv(in_channels: int, out_channels: int, kernel_size: int = 3, stride: int = 1) -> nn.Conv2d:
    return nn.Conv2d(in_channels, out_channels, kernel_size, stride, padding=kernel_size // 2, bias=False)


def make_conv_pair(in_channels: int, out_channels: int) -> nn.Sequential:
    """Create two convolutions with activations. A single-channel input layer has a 5 × 5 kernel."""
    return nn.Sequential(
        make_conv(in_channels, out_channels, 5 if in_channels == 1 else 3),
        nn.LeakyReLU(),
        make_conv(out_channels, out_channels),
        nn.LeakyReLU(),
    )


def make_conv_pairs(channels: Sequence[int]) -> nn.ModuleList:
    return nn.ModuleList(make_conv_pair(*pair) for pair in pairwise(channels))


def pool_by_two(feature_maps: Tensor) -> Tensor:
    return nn.functional.max_pool2d(feature_maps, 2)


def apply_per_slice(layer: nn.Module, feature_maps: Tensor, slice_count: int) -> Tensor:
    """Apply `layer` to each horizontal slice independently, so that its receptive field stays in the slice."""
    return torch.cat([layer(map_slice) for map_slice in feature_maps.chunk(slice_count, dim=-2)], dim=-2)


def pool_strips(feature_maps: Tensor, strip_counts: Sequence[int]) -> Tensor:
    """Pool (..., channels, height, width) to (..., strips, channels) as each strip's mean plus maximum."""
    strips = [feature_maps.reshape(*feature_maps.shape[:-2], count, -1) for count in strip_counts]
    return torch.cat([strip.mean(-1) + strip.amax(-1) for strip in strips], dim=-1).transpose(-1, -2)


def split_frames(frames: Tensor) -> Sequence[Tensor]:
    """Split `frames` into batches, because a long clip's feature maps do not fit in memory at once."""
    return torch.split(frames, _BATCH_SIZE)


def pool_over_frames(stages: Sequence[Callable[[Tensor], Tensor]], frames: Tensor) -> list[Tensor]:
    """Apply `stages` in sequence, and return each stage's maximum over the frames as a batch of size 1."""
    maxima: list[list[Tensor]] = [[] for _ in stages]
    for feature_maps in split_frames(frames):
        for stage, stage_maxima in zip(stages, maxima, strict=True):
            feature_maps = stage(feature_maps)
            stage_maxima.append(feature_maps.amax(0))
    return [torch.stack(stage_maxima).amax(0, keepdim=True) for stage_maxima in maxima]

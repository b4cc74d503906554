"""GaitGL (Lin et al., ICCV 2021): 3D convolutions over the whole body and over its slices."""

from typing import ClassVar

import torch
from torch import Tensor, nn

from cleansheet.gait.backbones.blocks import GaitNetwork, PartLinear, apply_per_slice

_PART_COUNT = 64
_TEMPORAL_STRIDE = 3


class GaitGL(GaitNetwork):
    """GaitGL. `is_deep` selects the OUMVLP and GREW variant. The BNNeck variant has `has_batch_norm=False`."""

    key_mapping: ClassVar = {
        r"^conv3d": "stem",
        r"^LTA": "temporal_aggregation",
        r"^(GLConv\w\d)\.(?=\D)": r"\1.0.",
        **{f"^GLConv{name}": f"stages.{stage}" for stage, name in enumerate(["A0", "A1", "B2"])},
        "global_conv3d": "global_branch.0",
        "local_conv3d": "local_branch.0",
        r"^HPP\.p": "power",
        r"^Head0": "head",
        r"^Bn\.": "norm.",
    }

    def __init__(self, *, is_deep: bool = False, has_batch_norm: bool = True) -> None:
        super().__init__()
        depth, slice_count, channels = (2, 2, (32, 64, 128, 256)) if is_deep else (1, 8, (32, 64, 128, 128))
        self.stem = _make_conv3d(1, 32) + _make_conv3d(32, 32) if is_deep else _make_conv3d(1, 32)
        kernel = (_TEMPORAL_STRIDE, 1, 1)
        self.temporal_aggregation = nn.Sequential(nn.Conv3d(32, 32, kernel, stride=kernel, bias=False), nn.LeakyReLU())
        self.stages = nn.ModuleList(nn.Sequential() for _ in range(3))
        for stage_index, stage in enumerate(self.stages):
            for layer_index in range(depth):
                is_last = (stage_index, layer_index) == (2, depth - 1)
                layer = _GlobalLocalConv(
                    channels[stage_index + layer_index], channels[stage_index + 1], slice_count, is_concatenated=is_last
                )
                stage.add_module(str(layer_index), layer)
        self.stages[0].add_module("pool", nn.MaxPool3d((1, 2, 2)))
        self.power = nn.Parameter(torch.tensor([6.5]))
        self.head = PartLinear(_PART_COUNT, channels[-1], channels[-1])
        self.norm = nn.BatchNorm1d(channels[-1]) if has_batch_norm else nn.Identity()

    def forward(self, frames: Tensor) -> Tensor:
        frames = frames.repeat(-(-_TEMPORAL_STRIDE // len(frames)), 1, 1, 1)
        feature_maps = self.temporal_aggregation(self.stem(frames.transpose(0, 1)[None]))
        for stage in self.stages:
            feature_maps = stage(feature_maps)
        rows = feature_maps[0].amax(1).clamp(min=1e-6).pow(self.power).mean(-1).pow(1 / self.power)
        return self.norm.forward(self.head(rows.T))


class _GlobalLocalConv(nn.Module):
    def __init__(self, in_channels: int, out_channels: int, slice_count: int, *, is_concatenated: bool) -> None:
        super().__init__()
        self.global_branch = _make_conv3d(in_channels, out_channels)
        self.local_branch = _make_conv3d(in_channels, out_channels)
        self.slice_count, self.is_concatenated = slice_count, is_concatenated

    def forward(self, feature_maps: Tensor) -> Tensor:
        global_features: Tensor = self.global_branch(feature_maps)
        local_features = apply_per_slice(self.local_branch, feature_maps, self.slice_count)
        return (
            torch.cat([global_features, local_features], dim=-2)
            if self.is_concatenated
            else global_features + local_features
        )


def _make_conv3d(in_channels: int, out_channels: int) -> nn.Sequential:
    return nn.Sequential(nn.Conv3d(in_channels, out_channels, 3, padding=1, bias=False), nn.LeakyReLU())

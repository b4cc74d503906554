"""GaitPart (Fan et al., CVPR 2020): short-range motion features for each horizontal strip of the body."""

from typing import ClassVar

import torch
from torch import Tensor, nn
from torch.nn import functional

from cleansheet.gait.backbones import blocks

_CHANNELS = (1, 32, 64, 128, 256)
_PART_COUNT = 16
_SLICE_COUNT = 8
_STAGE_LAYER_INDICES = (0, 5, 10, 14)


class GaitPart(blocks.GaitNetwork):
    key_mapping: ClassVar = {
        **{
            rf"^Backbone\.feature\.{key + offset}\.": f"stages.{stage}.{offset}."
            for stage, key in enumerate(_STAGE_LAYER_INDICES)
            for offset in (0, 2)
        },
        r"^TFA\.pooling_func\.conv1d3x1": "short_gates",
        r"^TFA\.pooling_func\.conv1d3x3": "long_gates",
    }

    def __init__(self) -> None:
        super().__init__()
        self.stages = blocks.make_conv_pairs(_CHANNELS)
        self.short_gates = nn.ModuleList(_make_gate(last_kernel=1) for _ in range(_PART_COUNT))
        self.long_gates = nn.ModuleList(_make_gate(last_kernel=3) for _ in range(_PART_COUNT))
        self.head = blocks.PartLinear(_PART_COUNT, _CHANNELS[-1], 256)

    def forward(self, frames: Tensor) -> Tensor:
        series = torch.cat([self._embed_strips(batch) for batch in blocks.split_frames(frames)]).permute(1, 2, 0)
        motion = _compute_gated_motion(series, self.short_gates, 3) + _compute_gated_motion(series, self.long_gates, 5)
        return self.head.forward(motion.amax(-1))

    def _embed_strips(self, feature_maps: Tensor) -> Tensor:
        for stage in self.stages[:2]:
            feature_maps = blocks.pool_by_two(stage(feature_maps))
        return blocks.pool_strips(
            blocks.apply_per_slice(nn.Sequential(*self.stages[2:]), feature_maps, _SLICE_COUNT), [_PART_COUNT]
        )


def _make_gate(last_kernel: int) -> nn.Sequential:
    channels = _CHANNELS[-1]
    return nn.Sequential(
        nn.Conv1d(channels, channels // 4, 3, padding="same", bias=False),
        nn.LeakyReLU(),
        nn.Conv1d(channels // 4, channels, last_kernel, padding="same", bias=False),
        nn.Sigmoid(),
    )


def _compute_gated_motion(series: Tensor, gates: nn.ModuleList, window: int) -> Tensor:
    """Pool `series`, of shape (parts, channels, frames), over `window` frames, and apply each part's gate."""
    pooled = sum(pool(series, window, 1, window // 2) for pool in (functional.avg_pool1d, functional.max_pool1d))
    return pooled * torch.stack([gate(part) for gate, part in zip(gates, series, strict=True)])

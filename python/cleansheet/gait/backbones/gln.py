"""GLN (Hou et al., ECCV 2020): set features at three scales, merged from coarse to fine.

The second training phase adds only training-time layers, so both phases use the same network.
"""

from typing import ClassVar

import torch
from torch import Tensor, nn

from cleansheet.gait.backbones import blocks

_CHANNELS = (32, 64, 128)
_MERGED_CHANNELS = 256


class GLN(blocks.GaitNetwork):
    frame_size = 128
    key_mapping: ClassVar = {
        r"^sil_stage_": "frame_stages.",
        **{f"^set_stage_{level + 1}": f"set_stages.{level}" for level in range(2)},
        **{f"^{kind}_layer{level + 1}": f"{kind}.{level}" for kind in ("lateral", "smooth") for level in range(3)},
    }

    def __init__(self) -> None:
        super().__init__()
        self.frame_stages = blocks.make_conv_pairs([1, *_CHANNELS])
        self.set_stages = blocks.make_conv_pairs(_CHANNELS)
        self.lateral = nn.ModuleList(blocks.make_conv(2 * channels, _MERGED_CHANNELS, 1) for channels in _CHANNELS)
        self.smooth = nn.ModuleList(blocks.make_conv(_MERGED_CHANNELS, _MERGED_CHANNELS) for _ in _CHANNELS)
        self.head = blocks.PartLinear(3 * sum(blocks.PYRAMID_STRIP_COUNTS), _MERGED_CHANNELS, 256)

    def forward(self, frames: Tensor) -> Tensor:
        first_stage, *later_stages = self.frame_stages
        maxima = blocks.pool_over_frames(
            [first_stage, *(nn.Sequential(nn.MaxPool2d(2), stage) for stage in later_stages)], frames
        )
        set_features = maxima[:1]
        for stage, maximum in zip(self.set_stages, maxima[1:], strict=True):
            set_features.append(stage(blocks.pool_by_two(set_features[-1])) + maximum)
        levels = [
            layer(torch.cat(pair, dim=1)) for layer, *pair in zip(self.lateral, maxima, set_features, strict=True)
        ]
        for level in (1, 0):
            levels[level] = levels[level] + nn.functional.interpolate(levels[level + 1], scale_factor=2)
        smoothed = [layer(level)[0] for layer, level in zip(self.smooth, levels, strict=True)]
        return self.head.forward(
            torch.cat([blocks.pool_strips(level, blocks.PYRAMID_STRIP_COUNTS) for level in smoothed])
        )

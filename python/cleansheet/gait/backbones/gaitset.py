"""GaitSet (Chao et al., AAAI 2019): gait as an unordered set of frames."""

from typing import ClassVar

import torch
from torch import Tensor, nn

from cleansheet.gait.backbones.blocks import (
    PYRAMID_STRIP_COUNTS,
    GaitNetwork,
    PartLinear,
    make_conv_pairs,
    pool_over_frames,
    pool_strips,
)


class GaitSet(GaitNetwork):
    key_mapping: ClassVar = {
        **{f"^set_block{stage + 1}": f"frame_stages.{stage}" for stage in range(3)},
        **{f"^gl_block{stage + 2}": f"set_stages.{stage}" for stage in range(2)},
    }

    def __init__(self, width: int = 32) -> None:
        super().__init__()
        channels = [width, 2 * width, 4 * width]
        self.frame_stages = make_conv_pairs([1, *channels])
        self.set_stages = make_conv_pairs(channels)
        for stage in (self.frame_stages[0], self.frame_stages[1], self.set_stages[0]):
            stage.add_module("pool", nn.MaxPool2d(2))
        self.head = PartLinear(2 * sum(PYRAMID_STRIP_COUNTS), channels[-1], 256)

    def forward(self, frames: Tensor) -> Tensor:
        merged, *later_maxima = pool_over_frames(list(self.frame_stages), frames)
        for stage, maximum in zip(self.set_stages, later_maxima, strict=True):
            merged = stage(merged) + maximum
        return self.head.forward(pool_strips(torch.cat([later_maxima[-1], merged]), PYRAMID_STRIP_COUNTS).flatten(0, 1))

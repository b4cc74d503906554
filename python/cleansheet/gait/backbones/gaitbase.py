"""GaitBase (Fan et al., CVPR 2023): a small ResNet on each frame, then the maximum over frames."""

from typing import ClassVar

from torch import Tensor, nn

from cleansheet.gait.backbones.blocks import GaitNetwork, PartLinear, make_conv, pool_over_frames, pool_strips

_PART_COUNT = 16


class GaitBase(GaitNetwork):
    key_mapping: ClassVar = {
        r"^Backbone\.conv1": "body.0",
        r"^Backbone\.bn1": "body.1",
        **{rf"^Backbone\.layer{block + 1}\.0": f"body.{block + 3}" for block in range(4)},
        "^FCs": "head",
    }

    def __init__(self) -> None:
        super().__init__()
        residuals = [
            _ResidualBlock(64, 64, 1),
            _ResidualBlock(64, 128, 2),
            _ResidualBlock(128, 256, 2),
            _ResidualBlock(256, 512, 1),
        ]
        self.body = nn.Sequential(make_conv(1, 64), nn.BatchNorm2d(64), nn.ReLU(), *residuals)
        self.head = PartLinear(_PART_COUNT, 512, 256)

    def forward(self, frames: Tensor) -> Tensor:
        (maximum,) = pool_over_frames([self.body], frames)
        return self.head.forward(pool_strips(maximum[0], [_PART_COUNT]))


class _ResidualBlock(nn.Module):
    def __init__(self, in_channels: int, out_channels: int, stride: int) -> None:
        super().__init__()
        self.conv1, self.bn1 = make_conv(in_channels, out_channels, stride=stride), nn.BatchNorm2d(out_channels)
        self.conv2, self.bn2 = make_conv(out_channels, out_channels), nn.BatchNorm2d(out_channels)
        projection = (
            [make_conv(in_channels, out_channels, 1, stride), nn.BatchNorm2d(out_channels)]
            if in_channels != out_channels
            else []
        )
        self.downsample = nn.Sequential(*projection)

    def forward(self, feature_maps: Tensor) -> Tensor:
        residual = self.bn2(self.conv2(self.bn1(self.conv1(feature_maps)).relu()))
        return nn.functional.relu(residual + self.downsample(feature_maps))

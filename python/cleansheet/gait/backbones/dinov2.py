"""DINOv2 patch features of the segmented taker, pooled in horizontal strips. The weights are freely licensed."""

from functools import cache
from typing import Any

import cv2
import numpy as np
import torch

from cleansheet.gait import runtime
from cleansheet.gait.arrays import FloatArray, Image
from cleansheet.gait.run_up import RunUp
from cleansheet.gait.video import boxes

MODEL_NAME = "facebook/dinov2-small"
_STRIP_COUNT = 8
_INPUT_SIZE = 14 * _STRIP_COUNT
_UNIFORM_FRAME_COUNT = 12
_LAST_STRIDE_OFFSETS = np.array([-0.15, -0.1, -0.05, 0])


@torch.inference_mode()
def embed(run_up: RunUp, *, pretrained: bool) -> FloatArray:
    """Return each strip's mean and left-minus-right features, averaged over `run_up` and over its last stride."""
    uniform_frames = np.linspace(0, len(run_up.seconds) - 1, _UNIFORM_FRAME_COUNT).round().astype(int)
    frames = [*uniform_frames, *run_up.find_frames_before_end(_LAST_STRIDE_OFFSETS)]
    images = [_crop_to_body(run_up.images[frame], run_up.masks[frame]) for frame in frames]
    tokens = _load_model(pretrained)(runtime.to_network_input(images)).last_hidden_state[:, 1:].float()
    left, right = (half.mean(2) for half in tokens.unflatten(1, (_STRIP_COUNT, _STRIP_COUNT)).chunk(2, dim=2))
    strips = torch.cat([left + right, left - right], dim=-1)
    return (
        torch.cat([strips[:_UNIFORM_FRAME_COUNT].mean(0), strips[_UNIFORM_FRAME_COUNT:].mean(0)], dim=-1).cpu().numpy()
    )


def _crop_to_body(image: Image, mask: Image) -> Image:
    """Crop from head to feet on a mid-grey background, which contrasts with both dark and white kits."""
    rows, columns = np.nonzero(mask)
    centre = np.array([columns.mean() + 0.5, (rows[0] + rows[-1] + 1) / 2])
    padded = cv2.copyMakeBorder(np.where(mask[..., None], image, 128), 1, 1, 1, 1, cv2.BORDER_CONSTANT, value=[128] * 3)
    return boxes.crop_and_resize(padded, boxes.make_square(centre + 1, 1.05 * (rows[-1] + 1 - rows[0])), _INPUT_SIZE)


@cache
def _load_model(pretrained: bool) -> Any:
    from transformers import Dinov2Config, Dinov2Model

    model: Any
    with runtime.wrap_model_loading(MODEL_NAME), torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        if pretrained:
            model = Dinov2Model.from_pretrained(MODEL_NAME, use_safetensors=True)
        else:
            model = Dinov2Model(Dinov2Config.from_pretrained(MODEL_NAME))
    return model.eval().to(runtime.get_device(), runtime.get_inference_dtype())

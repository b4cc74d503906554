"""Segment the person in a small crop with SAM 2."""

from functools import cache
from typing import Any

import numpy as np
import torch

from cleansheet.gait import runtime
from cleansheet.gait.arrays import FloatArray, Image

_BATCH_SIZE = 16


@torch.inference_mode()
def segment(crops: Image, prompts: FloatArray, model_name: str) -> FloatArray:
    """Return per-pixel logits, positive on the person, for square RGB `crops` with one box prompt each."""
    size = crops.shape[1]
    model = _load_model(model_name, size)
    logits = []
    for start in range(0, len(crops), _BATCH_SIZE):
        batch = slice(start, start + _BATCH_SIZE)
        output = model(
            pixel_values=runtime.to_network_input(crops[batch]),
            input_boxes=torch.tensor(prompts[batch, None], dtype=torch.float32, device=runtime.get_device()),
            multimask_output=False,
        )
        coarse_logits = output.pred_masks[:, 0].float()
        logits.append(torch.nn.functional.interpolate(coarse_logits, size, mode="bicubic")[:, 0].cpu().numpy())
    return np.concatenate(logits)


@cache
def _load_model(model_name: str, size: int) -> Any:
    """Load SAM 2 for `size`-pixel inputs instead of 1024: a taker covers far fewer, and cost scales with area."""
    from transformers import Sam2Config, Sam2Model

    with runtime.wrap_model_loading(model_name):
        config: Any = Sam2Config.from_pretrained(model_name)
        config.prompt_encoder_config.image_size = size
        config.vision_config.backbone_feature_sizes = [[size // stride] * 2 for stride in (4, 8, 16)]
        model: Any = Sam2Model.from_pretrained(
            model_name, config=config, dtype=runtime.get_inference_dtype(), use_safetensors=True
        )
    return model.to(runtime.get_device())

"""Detect people and balls in an image with DETR."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
import torch

from cleansheet.errors import CleansheetError
from cleansheet.gait import runtime
from cleansheet.gait.arrays import FloatArray, Image
from cleansheet.gait.video import boxes

_MIN_PERSON_SCORE = 0.4
_MIN_BALL_SCORE = 0.1
_NMS_IOU_THRESHOLD = 0.55


class DetectorOutput(NamedTuple):
    """Rows of (left, top, right, bottom, score), in descending order of score."""

    people: FloatArray
    balls: FloatArray


@torch.inference_mode()
def detect(image: Image, model_name: str) -> DetectorOutput:
    model = _load_optimized_detector(model_name)
    with torch.autocast(
        runtime.get_device().type, runtime.get_inference_dtype(), enabled=runtime.get_inference_dtype() != torch.float32
    ):
        output = model(pixel_values=runtime.to_network_input([image]).float())
    scores = output.logits[0].float().softmax(-1).cpu().numpy()
    centre, size = np.split(output.pred_boxes[0].float().cpu().numpy() * np.tile(image.shape[1::-1], 2), 2, axis=1)
    candidates = np.hstack([centre - size / 2, centre + size / 2])
    label_ids = model.config.label2id
    return DetectorOutput(
        _apply_non_max_suppression(candidates, scores[:, label_ids["person"]], _MIN_PERSON_SCORE),
        _apply_non_max_suppression(candidates, scores[:, label_ids["sports ball"]], _MIN_BALL_SCORE),
    )


def load_detector(model_name: str) -> Any:
    """Load DETR with transformers' own ResNet. The published configuration requires timm and torchvision."""
    from transformers import DetrConfig, DetrForObjectDetection, ResNetConfig

    with runtime.wrap_model_loading(model_name):
        config = DetrConfig.from_pretrained(model_name)
        config.backbone_config = ResNetConfig(out_features=["stage4"])
        model, loading_info = DetrForObjectDetection.from_pretrained(
            model_name,
            config=config,
            key_mapping=_build_resnet_key_mapping(),
            use_safetensors=True,
            output_loading_info=True,
        )
    if loading_info["missing_keys"]:
        raise CleansheetError(f"{model_name} is not a DETR model on ResNet-50.")
    return model.to(runtime.get_device())


@cache
def _load_optimized_detector(model_name: str) -> Any:
    model = load_detector(model_name)
    # Autocast would otherwise convert these weights again for every image.
    for layer in model.model.modules():
        if isinstance(layer, torch.nn.Conv2d | torch.nn.Linear):
            layer.to(runtime.get_inference_dtype())
    # Boxes need more precision than bfloat16 has, because a ball is under 1% of the image width.
    head = model.bbox_predictor
    original_forward = head.forward

    def run_in_float32(hidden: torch.Tensor) -> Any:
        with torch.autocast(hidden.device.type, enabled=False):
            return original_forward(hidden.float())

    head.forward = run_in_float32
    return model.to(memory_format=torch.channels_last)


def _build_resnet_key_mapping() -> dict[str, str]:
    timm_prefix = r"conv_encoder\.model\."
    mapping = {}
    for timm_name, transformers_name, position in (("conv", "convolution", 0), ("bn", "normalization", 1)):
        mapping[f"{timm_prefix}{timm_name}1"] = f"model.embedder.embedder.{transformers_name}"
        for stage in range(4):
            source, target = rf"{timm_prefix}layer{stage + 1}\.(\d+)\.", rf"model.encoder.stages.{stage}.layers.\1."
            mapping[rf"{source}downsample\.{position}"] = f"{target}shortcut.{transformers_name}"
            mapping |= {
                f"{source}{timm_name}{step + 1}": f"{target}layer.{step}.{transformers_name}" for step in range(3)
            }
    return mapping


def _apply_non_max_suppression(candidates: FloatArray, scores: FloatArray, min_score: float) -> FloatArray:
    kept_indices: list[int] = []
    for index in np.argsort(-scores)[: (scores >= min_score).sum()]:
        if (boxes.compute_iou(candidates[kept_indices], candidates[index]) < _NMS_IOU_THRESHOLD).all():
            kept_indices.append(index)
    return np.column_stack([candidates[kept_indices], scores[kept_indices]])

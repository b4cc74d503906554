"""Device and precision selection, and helpers for loading pretrained models."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
import torch
from numpy.typing import NDArray

from cleansheet.errors import CleansheetError

_IMAGENET_MEAN = (0.485, 0.456, 0.406)
_IMAGENET_STD = (0.229, 0.224, 0.225)


def get_device() -> torch.device:
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def get_inference_dtype() -> torch.dtype:
    """Return bfloat16 if the hardware supports it, otherwise float32.

    Native bfloat16 more than halves inference time. Emulated bfloat16 is slower than float32.
    """
    if get_device().type == "cuda":
        has_bfloat16 = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        has_bfloat16 = get_device().type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.bfloat16 if has_bfloat16 else torch.float32


def to_network_input(images: Sequence[NDArray[np.uint8]] | NDArray[np.uint8]) -> torch.Tensor:
    """Convert RGB images of equal size to an NCHW tensor with ImageNet normalization."""
    pixels = torch.from_numpy(np.array(images)).to(get_device()) / 255
    pixels = (pixels - pixels.new_tensor(_IMAGENET_MEAN)) / pixels.new_tensor(_IMAGENET_STD)
    return pixels.permute(0, 3, 1, 2).to(get_inference_dtype())


@contextmanager
def limit_to_single_thread() -> Iterator[None]:
    """Run torch on one thread, for workloads of many tiny operations.

    Threads synchronize after each operation, which is very slow if any core is busy.
    """
    thread_count = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(thread_count)


@contextmanager
def wrap_model_loading(model_name: str) -> Iterator[None]:
    """Silence transformers' logging while a model loads, and raise CleansheetError if the download fails."""
    from transformers.utils import logging

    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    except (OSError, ValueError) as error:
        raise CleansheetError(
            f"The model {model_name} cannot be loaded. First use requires huggingface.co or a copy in HF_HOME. "
            f"{str(error).splitlines()[0]}"
        ) from error
    finally:
        logging.set_verbosity(verbosity)

"""Save and load a trained model as a safetensors file, with a JSON model card in its metadata."""

from pathlib import Path

import msgspec
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save

from cleansheet.errors import CleansheetError
from cleansheet.gait.choices import Cut, Head
from cleansheet.gait.learning.classifier import Classifier
from cleansheet.gait.paths import atomic_write_bytes

_CARD_KEY = "cleansheet_gait_1"


class ModelCard(msgspec.Struct, frozen=True):
    """A model's configuration and cross-validation verdict. Field names are keys in saved model files."""

    backbone_source: str
    backbone_identity: str
    cut: Cut
    head: Head
    clip_ids: list[str]
    beats_guessing: bool
    verdict: str


def save_model(file: Path, model: Classifier, card: ModelCard) -> None:
    weights = {name: tensor.clone() for name, tensor in model.state_dict().items()}
    atomic_write_bytes(file, save(weights, {_CARD_KEY: msgspec.json.encode(card).decode()}))


def load_model(file: Path) -> tuple[Classifier, ModelCard]:
    if not file.is_file():
        raise CleansheetError(f"There is no model at {file}. Create one with: cleansheet gait train CLIPS")
    try:
        with safe_open(file, "pt") as reader:
            card = msgspec.json.decode(reader.metadata()[_CARD_KEY], type=ModelCard)
        weights = load_file(file)
        model = Classifier(card.head, *weights["mean"].shape)
        model.load_state_dict(weights)
    except (SafetensorError, msgspec.DecodeError, KeyError, TypeError, RuntimeError) as error:
        raise CleansheetError(f"{file} is corrupt or is not a model from `cleansheet gait train`.") from error
    return model, card

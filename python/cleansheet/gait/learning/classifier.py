"""The classifier heads and their training."""

import copy
from dataclasses import dataclass

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from torch import Tensor, nn
from torch.nn import functional

from cleansheet.gait.arrays import FloatArray, IntArray
from cleansheet.gait.choices import SIDES, Head
from cleansheet.gait.learning.dataset import iter_folds
from cleansheet.gait.runtime import limit_to_single_thread

_BATCH_SIZE = 32
_MAX_EPOCHS = 200
_EARLY_STOPPING_EPOCHS = 15
_L2_STRENGTHS = (1000, 1 / 0.3, 1, 1 / 3, 0.1, 0.01)


@dataclass(frozen=True)
class Examples:
    """Labelled embeddings of shape (kicks, parts, features), optionally with those of the mirrored clips."""

    embeddings: FloatArray
    sides: IntArray
    groups: IntArray
    mirrored_embeddings: FloatArray | None = None

    def __getitem__(self, indices: IntArray) -> Examples:
        mirrored_embeddings = None if self.mirrored_embeddings is None else self.mirrored_embeddings[indices]
        return Examples(self.embeddings[indices], self.sides[indices], self.groups[indices], mirrored_embeddings)

    def append_mirrored(self) -> Examples:
        """Append the mirrored embeddings, each with the opposite side and the group of its original kick."""
        if self.mirrored_embeddings is None:
            return self
        sides = np.concatenate([self.sides, len(SIDES) - 1 - self.sides])
        return Examples(np.concatenate([self.embeddings, self.mirrored_embeddings]), sides, np.tile(self.groups, 2))


class PartLSTM(nn.Module):
    """The paper's head: an LSTM over the parts, from head to foot."""

    def __init__(self, feature_count: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(feature_count, 32, batch_first=True)
        self.top = nn.Sequential(nn.Dropout(0.5), nn.Linear(32, 16), nn.ReLU(), nn.Linear(16, len(SIDES)))

    def forward(self, parts: Tensor) -> Tensor:
        logits: Tensor = self.top(self.lstm(parts)[0][:, -1])
        return logits


class Classifier(nn.Module):
    """The training set's standardization followed by a head. It is small, so it always runs on the CPU.

    Buffer and layer names, including those of `PartLSTM`, are keys in saved model files.
    """

    mean: Tensor
    deviation: Tensor

    def __init__(self, head: Head, part_count: int, feature_count: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(part_count, feature_count))
        self.register_buffer("deviation", torch.ones(part_count, feature_count))
        self.head = PartLSTM(feature_count) if head is Head.LSTM else nn.Linear(part_count * feature_count, len(SIDES))

    def normalize(self, embeddings: FloatArray) -> Tensor:
        """Standardize `embeddings` and scale each part to unit length."""
        standardized = (torch.tensor(embeddings, dtype=torch.float32) - self.mean) / self.deviation
        parts = functional.normalize(standardized, dim=-1)
        return parts if isinstance(self.head, PartLSTM) else parts.flatten(1)

    @torch.no_grad()
    def predict_probabilities(self, embeddings: FloatArray) -> FloatArray:
        return np.asarray(self.eval().head(self.normalize(embeddings)).double().softmax(-1).numpy())


def fit(examples: Examples, head: Head, seed: int) -> Classifier:
    """Fit a classifier. Scaling, early stopping and regularization strength all use only `examples`."""
    augmented = examples.append_mirrored()
    with torch.random.fork_rng(devices=[]), limit_to_single_thread():
        torch.manual_seed(seed)
        model = Classifier(head, *examples.embeddings.shape[1:])
        deviation = augmented.embeddings.std(axis=0)
        model.mean[:] = torch.tensor(augmented.embeddings.mean(axis=0))
        model.deviation[:] = torch.tensor(np.where(deviation > 1e-6, deviation, 1))
        if isinstance(model.head, nn.Linear):
            _fit_linear(model.head, model.normalize(augmented.embeddings).numpy(), augmented, examples.sides, seed)
        else:
            training, validation = next(iter_folds(examples.sides, examples.groups, seed))
            _fit_lstm(model, examples[training].append_mirrored(), examples[validation])
    return model.eval()


def estimate_side_rates(sides: IntArray) -> FloatArray:
    """Return each side's frequency with add-one smoothing, so that no side has probability 0."""
    return np.asarray((np.bincount(sides, minlength=len(SIDES)) + 1) / (len(sides) + len(SIDES)))


def _fit_lstm(model: Classifier, training: Examples, validation: Examples) -> None:
    inputs, sides = model.normalize(training.embeddings), torch.tensor(training.sides)
    validation_inputs, validation_sides = model.normalize(validation.embeddings), torch.tensor(validation.sides)
    loss_function = nn.CrossEntropyLoss(weight=1 / torch.bincount(sides, minlength=len(SIDES)).clamp(min=1))
    optimiser = torch.optim.Adam(model.head.parameters(), fused=True)
    best_loss, best_epoch, best_weights = np.inf, 0, model.head.state_dict()
    for epoch in range(_MAX_EPOCHS):
        model.train()
        for batch in torch.split(torch.randperm(len(sides)), _BATCH_SIZE):
            optimiser.zero_grad()
            loss_function(model.head(inputs[batch]), sides[batch]).backward()
            optimiser.step()
        with torch.no_grad():
            validation_loss = float(loss_function(model.eval().head(validation_inputs), validation_sides))
        if validation_loss < best_loss:
            best_loss, best_epoch, best_weights = validation_loss, epoch, copy.deepcopy(model.head.state_dict())
        elif epoch - best_epoch >= _EARLY_STOPPING_EPOCHS:
            break
    model.head.load_state_dict(best_weights)


def _fit_linear(
    layer: nn.Linear, inputs: FloatArray, examples: Examples, unmirrored_sides: IntArray, seed: int
) -> None:
    """Fit `layer` by logistic regression, with the L2 strength selected by grouped cross-validation.

    If the inputs have no signal, the result predicts each side's base rate.
    """
    # There are far fewer kicks than features, and the solution lies in the span of the inputs.
    basis = np.linalg.qr(inputs.T)[0]
    scale = 1 / max(float(np.linalg.norm(inputs, axis=1).mean()), 1e-6)
    projected, sides = scale * inputs @ basis, examples.sides
    losses = np.zeros((len(_L2_STRENGTHS), len(sides)))
    for train, test in iter_folds(sides, examples.groups, seed):
        for strength_index, l2_strength in enumerate(_L2_STRENGTHS):
            weights, biases = _fit_logistic(projected[train], sides[train], l2_strength)
            logits = torch.tensor(projected[test] @ weights.T + biases)
            losses[strength_index, test] = functional.cross_entropy(
                logits, torch.tensor(sides[test]), reduction="none"
            ).numpy()
    # One-standard-error rule: take the strongest regularization that is close to the noisy minimum.
    excess = losses - losses[losses.mean(axis=1).argmin()]
    is_near_best = excess.mean(axis=1) <= excess.std(axis=1) / np.sqrt(len(unmirrored_sides))
    weights, biases = _fit_logistic(projected, sides, _L2_STRENGTHS[int(is_near_best.argmax())])
    # Mirroring equalizes the left and right class priors, so restore those of the real kicks.
    biases = biases + np.log(estimate_side_rates(unmirrored_sides) / estimate_side_rates(sides))
    layer.load_state_dict({"weight": torch.tensor(scale * weights @ basis.T), "bias": torch.tensor(biases)})


def _fit_logistic(inputs: FloatArray, sides: IntArray, l2_strength: float) -> tuple[FloatArray, FloatArray]:
    """Return weights and biases. A zero (mean) example is added to each side, so all three classes exist."""
    padded = np.vstack([inputs, np.zeros((len(SIDES), inputs.shape[1]))])
    fitted = LogisticRegression(alpha=l2_strength, max_iter=500).fit(padded, [*sides, *range(len(SIDES))])
    return fitted.coef_, fitted.intercept_

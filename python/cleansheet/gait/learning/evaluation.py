"""Evaluate methods on held-out kicks, by the paper's protocol or by repeated cross-validation."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
from tqdm import tqdm

from cleansheet.gait.arrays import FloatArray, IntArray
from cleansheet.gait.backbones.embedding import embed_run_ups
from cleansheet.gait.backbones.registry import Backbone
from cleansheet.gait.choices import SIDES, Cut, Head
from cleansheet.gait.learning.classifier import Examples, estimate_side_rates, fit
from cleansheet.gait.learning.dataset import MIN_KICKS, KickDataset, Split, iter_folds, update_stored_split
from cleansheet.gait.learning.metrics import HeldOutPredictions
from cleansheet.gait.paths import hash_values
from cleansheet.gait.tables import Record

PAPER_MIN_FRAMES = 64
_PAPER_REPEATS = 5

type Predictor = Callable[[IntArray, IntArray, int], FloatArray]
"""Maps training indices, test indices and a seed to the test kicks' probabilities."""


@dataclass(frozen=True)
class Method:
    """A backbone, cut and head to evaluate. `shuffled` permutes the training labels, as a control."""

    backbone: Backbone
    cut: Cut
    head: Head = Head.LSTM
    mirrored: bool = False
    shuffled: bool = False

    @property
    def description(self) -> Record:
        modifiers = ["mirrored"] * self.mirrored + ["shuffled labels"] * self.shuffled
        return {
            "role": "control" if self.shuffled or self.backbone.is_control else "model",
            "method": ", ".join([self.backbone.name, self.head.value, *modifiers]),
            "backbone": self.backbone.name,
            "head": self.head.value,
            "cut": self.cut.value,
            "is_mirrored": self.mirrored,
        }

    def build_examples(self, kicks: KickDataset) -> Examples:
        embed = partial(embed_run_ups, kicks.run_up_files, self.backbone, self.cut)
        return Examples(embed(), kicks.sides, kicks.groups, embed(mirrored=True) if self.mirrored else None)


@dataclass(frozen=True)
class EvaluationProtocol:
    """Train/test splits for each repeat. Within a repeat, each evaluated kick is in exactly one test set."""

    name: str
    repeats: list[list[Split]]
    majority_class: int


@dataclass(frozen=True)
class Result:
    """A row of the results table and its confusion matrix."""

    row: Record
    confusion: FloatArray


def build_cross_validation(kicks: KickDataset, repeats: int) -> EvaluationProtocol:
    splits = [list(iter_folds(kicks.sides, kicks.groups, seed)) for seed in range(repeats)]
    # Take the majority class over all kicks. A per-fold majority is a weaker baseline and would favour the models.
    return EvaluationProtocol("cross-validation", splits, int(np.bincount(kicks.sides).argmax()))


def build_paper_protocol(kicks: KickDataset, split_file: Path) -> EvaluationProtocol | None:
    """Return the paper's protocol, or None if too few clips have `PAPER_MIN_FRAMES` silhouettes."""
    eligible = np.flatnonzero(kicks.frame_counts >= PAPER_MIN_FRAMES)
    train, test = update_stored_split(split_file, kicks, eligible)
    if len(eligible) < MIN_KICKS or len(test) < 2 or len(train) < 2:
        return None
    return EvaluationProtocol(
        "paper", [[(train, test)]] * _PAPER_REPEATS, int(np.bincount(kicks.sides[train]).argmax())
    )


def evaluate(kicks: KickDataset, methods: Sequence[Method], protocol: EvaluationProtocol, command: str) -> list[Result]:
    """Return a result for each baseline, followed by one for each of `methods`."""
    evaluations = [
        ({"role": "baseline", "method": name}, predictions) for name, predictions in _iter_baselines(kicks, protocol)
    ]
    for method in tqdm(methods, f"Evaluating ({protocol.name})", leave=False, unit="method"):
        predictor = partial(_fit_and_predict, method, method.build_examples(kicks))
        evaluations.append((dict(method.description), _predict_held_out(kicks, protocol, predictor)))
    model_count = sum(description["role"] == "model" for description, _ in evaluations)
    results = []
    for index, (description, predictions) in enumerate(evaluations):
        row: dict[str, object] = {"command": command, "protocol": protocol.name, **description}
        row |= {"result_id": hash_values(index, row), **predictions.compute_metrics(model_count)}
        results.append(Result(row, predictions.compute_confusion_matrix()))
    return results


def build_confusion_rows(results: Sequence[Result]) -> list[Record]:
    return [
        {
            "result_id": result.row["result_id"],
            "command": result.row["command"],
            "true_side_keeper_view": true_side,
            "predicted_side_keeper_view": predicted_side,
            "clips": clip_count,
            "share": clip_count / counts.sum() if counts.any() else None,
        }
        for result in results
        for true_side, counts in zip(SIDES, result.confusion, strict=True)
        for predicted_side, clip_count in zip(SIDES, counts, strict=True)
    ]


def _fit_and_predict(method: Method, examples: Examples, train: IntArray, test: IntArray, seed: int) -> FloatArray:
    training = examples[train]
    if method.shuffled:
        training = replace(training, sides=np.random.default_rng(seed).permutation(training.sides))
    return fit(training, method.head, seed).predict_probabilities(examples.embeddings[test])


def _predict_held_out(
    kicks: KickDataset, protocol: EvaluationProtocol, predictor: Predictor, subset: IntArray | None = None
) -> HeldOutPredictions:
    probabilities = np.zeros((len(protocol.repeats), len(kicks.sides), len(SIDES)))
    for repeat, splits in enumerate(protocol.repeats):
        for fold, (train, test) in enumerate(splits):
            probabilities[repeat, test] = predictor(train, test, repeat * len(splits) + fold)
    test_indices = _get_test_indices(protocol) if subset is None else subset
    return HeldOutPredictions(
        kicks.sides[test_indices], kicks.groups[test_indices], probabilities[:, test_indices], protocol.majority_class
    )


def _get_test_indices(protocol: EvaluationProtocol) -> IntArray:
    return np.sort(np.concatenate([test for _, test in protocol.repeats[0]]))


def _iter_baselines(kicks: KickDataset, protocol: EvaluationProtocol) -> Iterator[tuple[str, HeldOutPredictions]]:
    predict = partial(_predict_held_out, kicks, protocol)
    feet = np.array([str(foot) for foot in kicks.feet])

    def predict_by_foot(train: IntArray, test: IntArray, _seed: int) -> FloatArray:
        same_foot_indices = [train[feet[train] == foot] for foot in feet[test]]
        return np.array(
            [estimate_side_rates(kicks.sides[indices if len(indices) else train]) for indices in same_foot_indices]
        )

    base_rates = estimate_side_rates(
        kicks.sides[np.unique(np.concatenate([train for train, _ in protocol.repeats[0]]))]
    )
    yield "commonest side", predict(lambda *_: base_rates)
    if any(kicks.feet):
        yield "kicking foot", predict(predict_by_foot)
    if len(dive_indices := np.intersect1d(_get_test_indices(protocol), np.flatnonzero(kicks.dives >= 0))):
        yield "keeper's dive", predict(lambda _train, test, _seed: np.eye(len(SIDES))[kicks.dives[test]], dive_indices)

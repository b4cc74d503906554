"""Train, benchmark and predict on extracted clips."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from cleansheet.common.files import compute_file_digest
from cleansheet.errors import CleansheetError
from cleansheet.gait.backbones.embedding import embed_run_ups
from cleansheet.gait.backbones.registry import Backbone, load_backbone
from cleansheet.gait.batch import ExtractedClip
from cleansheet.gait.choices import SIDES, Cut, Head
from cleansheet.gait.learning import evaluation
from cleansheet.gait.learning.classifier import Classifier, fit
from cleansheet.gait.learning.dataset import KickDataset
from cleansheet.gait.learning.evaluation import Method, Result
from cleansheet.gait.learning.model_file import ModelCard, load_model, save_model
from cleansheet.gait.learning.reporting import draw_confusion_matrices, format_verdict
from cleansheet.gait.paths import GaitPaths
from cleansheet.gait.tables import Record, write_rows

PROBABILITY_COLUMNS = ("p_keeper_left", "p_center", "p_keeper_right")
_PAPER_CONTROL_BACKBONES = ("random-gaitset",)
_CONTROL_BACKBONES = ("random-dinov2",)


@dataclass(frozen=True)
class TrainedModel:
    """A saved classifier together with its backbone."""

    model_id: str
    classifier: Classifier
    card: ModelCard
    backbone: Backbone

    @classmethod
    def load(cls, file: Path, backbone_source: str | None = None) -> TrainedModel:
        """Load `file`. `backbone_source` overrides the stored backbone path, but must have the same identity."""
        classifier, card = load_model(file)
        backbone = load_backbone(backbone_source or card.backbone_source)
        if backbone.identity != card.backbone_identity:
            raise CleansheetError(
                f"{file} was trained with a different backbone from the current {backbone.source}. Train it again."
            )
        return cls(compute_file_digest(file)[:16], classifier, card, backbone)


def train(kicks: KickDataset, method: Method, repeats: int, model_file: Path, paths: GaitPaths) -> list[Result]:
    """Cross-validate `method`, fit it on all `kicks`, and save it to `model_file` with the verdict."""
    results = evaluation.evaluate(kicks, [method], evaluation.build_cross_validation(kicks, repeats), "train")
    backbone, beats_guessing = method.backbone, results[-1].row["beats_guessing"]
    card = ModelCard(
        backbone.source, backbone.identity, method.cut, method.head, kicks.ids, beats_guessing, format_verdict(results)
    )
    save_model(model_file, fit(method.build_examples(kicks), method.head, seed=0), card)
    _publish("train", results, paths)
    return results


def benchmark(
    kicks: KickDataset, backbones: Sequence[Backbone], repeats: int, paths: GaitPaths
) -> tuple[list[Result], list[Result]]:
    """Evaluate `backbones`, and return the results of the paper's protocol and of cross-validation.

    The first list is empty if too few clips are long enough for the paper's protocol.
    """
    paper_results = []
    if protocol := evaluation.build_paper_protocol(kicks, paths.split):
        methods = [
            Method(backbone, Cut.WHOLE)
            for backbone in (*backbones, *_load_missing_backbones(_PAPER_CONTROL_BACKBONES, backbones))
        ]
        paper_results = evaluation.evaluate(kicks, methods, protocol, "benchmark")
    methods = [method for cut in Cut for method in _list_cross_validation_methods(backbones, cut)]
    cross_validation_results = evaluation.evaluate(
        kicks, methods, evaluation.build_cross_validation(kicks, repeats), "benchmark"
    )
    _publish("benchmark", paper_results + cross_validation_results, paths)
    return paper_results, cross_validation_results


def predict(extracted: Sequence[ExtractedClip], model: TrainedModel, paths: GaitPaths) -> list[Record]:
    """Record and return a prediction row for each clip. An unusable clip has a `problem` and no side."""
    card = model.card
    usable = [item for item in extracted if not item.problem]
    files = [file for item in usable if (file := item.extraction.run_up_file)]
    probabilities = (
        model.classifier.predict_probabilities(embed_run_ups(files, model.backbone, card.cut)) if files else ()
    )
    predictions = {
        item.clip: {
            "side_keeper_view": SIDES[row.argmax()],
            **dict(zip(PROBABILITY_COLUMNS, row.tolist(), strict=True)),
        }
        for item, row in zip(usable, probabilities, strict=True)
    }
    rows: list[Record] = [
        {
            **item.common_columns,
            **predictions.get(item.clip, {}),
            "model_id": model.model_id,
            "backbone": model.backbone.name,
            "cut": card.cut.value,
            "was_trained_on": item.extraction.digest in card.clip_ids,
            "model_beats_guessing": card.beats_guessing,
        }
        for item in extracted
    ]
    write_rows(paths.results, predictions=rows)
    return rows


def _list_cross_validation_methods(backbones: Sequence[Backbone], cut: Cut) -> list[Method]:
    methods = [
        Method(backbone, cut, head, mirrored) for backbone in backbones for head in Head for mirrored in (False, True)
    ]
    if cut is not Cut.WHOLE:
        methods += [
            Method(path_backbone, cut, Head.LINEAR) for path_backbone in _load_missing_backbones(["run-up"], backbones)
        ]
    methods += [Method(control, cut) for control in _load_missing_backbones(_CONTROL_BACKBONES, backbones)]
    return [*methods, Method(backbones[0], cut, shuffled=True)]


def _load_missing_backbones(names: Sequence[str], backbones: Sequence[Backbone]) -> list[Backbone]:
    """Load each of `names` that is not already in `backbones`."""
    return [load_backbone(name) for name in names if all(name != backbone.source for backbone in backbones)]


def _publish(command: str, results: Sequence[Result], paths: GaitPaths) -> None:
    """Write the result tables, and replace the confusion matrix images of `command`."""
    write_rows(
        paths.results, results=[result.row for result in results], confusion=evaluation.build_confusion_rows(results)
    )
    for stale_file in paths.confusion_matrices.glob(f"{command}-*.png"):
        stale_file.unlink()
    methods = [result for result in results if result.row["role"] != "baseline"]
    for (protocol, cut), group in groupby(methods, lambda result: (result.row["protocol"], result.row["cut"])):
        baselines = [
            result for result in results if (result.row["role"], result.row["protocol"]) == ("baseline", protocol)
        ]
        draw_confusion_matrices([*baselines, *group], paths.confusion_matrices / f"{command}-{protocol}-{cut}.png")

"""`cleansheet gait`: predict the direction of a penalty from video of the run-up."""

import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cleansheet.cli.options import home_option, overwrite_option, scheduler_option
from cleansheet.common.csv_output import FORMULA_PREFIXES, write_csv
from cleansheet.common.extras import require_extra
from cleansheet.common.formatting import replace_unprintable
from cleansheet.common.outputs import check_output, record_output, write_output
from cleansheet.errors import CleansheetError
from cleansheet.gait.choices import Cut, Head
from cleansheet.lake.paths import LakePaths

if TYPE_CHECKING:
    from cleansheet.gait.batch import ExtractedClip
    from cleansheet.gait.labels import Clip
    from cleansheet.gait.learning.dataset import KickDataset
    from cleansheet.gait.learning.evaluation import Result
    from cleansheet.gait.paths import GaitPaths

_EXTRA_MODULES = ("av", "cv2", "safetensors", "torch", "transformers")
_FILE_TYPE = click.Path(dir_okay=False, path_type=Path)

_clips_argument = click.argument("clips", type=click.Path(path_type=Path))
_labels_option = click.option("--labels", type=_FILE_TYPE, help="A label file for the videos in CLIPS.")
_model_option = click.option("--model", type=_FILE_TYPE, help="The model file. Default: HOME/gait/model.safetensors.")
_repeats_option = click.option(
    "--repeats", type=click.IntRange(1, 100), default=5, show_default=True, help="Repeats of 5-fold cross-validation."
)


@click.group()
def gait() -> None:
    """Predict a penalty's direction from video of the run-up.

    CLIPS is a video, a directory of videos or a label file. For training, sort the videos into directories named
    left, center and right, in the keeper's view, or pass a CSV file with the columns clip and side. Each clip must
    show one kick and last at most 30 s.
    """


@gait.command()
@_clips_argument
@_labels_option
@home_option
@scheduler_option
def extract(clips: Path, labels: Path | None, home: Path | None, scheduler: str | None) -> None:
    """Find each clip's taker and contact frame, and draw a contact sheet.

    Clips are cached by content, so an interrupted run resumes. To override a result, add a row to
    HOME/gait/corrections.csv and run any gait command again.
    """
    paths = _resolve_paths(home)
    _require_usable_clip(_extract(_list_clips(clips, labels), paths, scheduler))
    click.echo(
        f"Check the contact sheets in {paths.contact_sheets}\nCorrect a taker or contact frame in {paths.corrections}"
    )


@gait.command()
@_clips_argument
@_labels_option
@click.option("--backbone", default="dinov2", show_default=True, help="dinov2, posture, run-up or a checkpoint file.")
@click.option(
    "--cut",
    type=click.Choice([cut.value for cut in Cut]),
    default=Cut.CONTACT.value,
    show_default=True,
    help="Where each clip ends. before-contact ends 0.2 s before contact, and whole includes the follow-through.",
)
@click.option(
    "--head",
    type=click.Choice([head.value for head in Head]),
    default=Head.LINEAR.value,
    show_default=True,
    help="lstm is the paper's classifier. linear predicts each side's base rate if it finds no signal.",
)
@click.option("--mirror/--no-mirror", default=True, show_default=True, help="Also train on mirrored clips.")
@_repeats_option
@_model_option
@overwrite_option
@home_option
def train(
    clips: Path,
    labels: Path | None,
    backbone: str,
    cut: str,
    head: str,
    mirror: bool,
    repeats: int,
    model: Path | None,
    home: Path | None,
) -> None:
    """Fit a model on labelled clips, and report whether it beats guessing."""
    paths = _resolve_paths(home)
    input_clips = _list_labelled_clips(clips, labels)
    if model and model.suffix != ".safetensors":
        raise CleansheetError(f"--model must name a .safetensors file, not {model}.")
    if model:
        check_output(model)

    from cleansheet.gait.backbones.registry import load_backbone
    from cleansheet.gait.learning import jobs
    from cleansheet.gait.learning.evaluation import Method

    method = Method(load_backbone(backbone), Cut(cut), Head(head), mirror)
    kicks = _build_dataset(input_clips, paths)
    _print_results(
        _format_cross_validation_title(kicks, repeats), jobs.train(kicks, method, repeats, model or paths.model, paths)
    )
    record_output(model or paths.model)
    click.echo(f"\nSaved the model as {model or paths.model}")


@gait.command()
@_clips_argument
@click.option("--out", type=_FILE_TYPE, required=True, help="The CSV file to write, with one row for each clip.")
@_model_option
@click.option("--backbone", help="The new path of the model's checkpoint, if it has moved.")
@overwrite_option
@home_option
def predict(clips: Path, out: Path, model: Path | None, backbone: str | None, home: Path | None) -> None:
    """Predict each clip's probability of going to the keeper's left, the centre and the keeper's right."""
    paths = _resolve_paths(home)
    input_clips = _list_clips(clips, None)
    input_files = (clips, clips / "labels.csv", paths.corrections, paths.split)
    if out.suffix.lower() != ".csv" or out.resolve() in [file.resolve() for file in input_files]:
        raise CleansheetError(f"--out must name a .csv file that no gait command reads, not {out}.")
    check_output(out)

    from cleansheet.gait.learning import jobs

    trained_model = jobs.TrainedModel.load(model or paths.model, backbone)
    extracted = _extract(input_clips, paths)
    rows = jobs.predict(extracted, trained_model, paths)
    columns = ["side_keeper_view", *jobs.PROBABILITY_COLUMNS]
    # Escape a name that starts like a formula with ./ instead of an apostrophe, so that it is still a valid path.
    records = (["./" * row["clip"].startswith(FORMULA_PREFIXES) + row["clip"], *map(row.get, columns)] for row in rows)
    with write_output(out) as temp_path, temp_path.open("w", newline="", encoding="utf-8") as stream:
        write_csv(stream, ["clip", *columns], records)
    click.echo(f"Wrote {out}")
    _require_usable_clip(extracted)
    _print_paragraph(f"When this model was trained: {trained_model.card.verdict}")
    if training_clip_count := sum(row["was_trained_on"] for row in rows):
        _print_paragraph(
            f"It was trained on {training_clip_count} of these clips, so those predictions are not held out."
        )


@gait.command()
@_clips_argument
@_labels_option
@click.option(
    "--checkpoints",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A directory of OpenGait checkpoints, searched recursively. Default: HOME/gait/checkpoints.",
)
@click.option("--backbone", multiple=True, help="A backbone to evaluate instead of dinov2 and posture. Repeatable.")
@_repeats_option
@home_option
def benchmark(
    clips: Path, labels: Path | None, checkpoints: Path | None, backbone: Sequence[str], repeats: int, home: Path | None
) -> None:
    """Run the paper's protocol, then cross-validate three cuts against baselines and controls."""
    paths = _resolve_paths(home)
    input_clips = _list_labelled_clips(clips, labels)

    from cleansheet.gait.backbones.checkpoints import find_checkpoints
    from cleansheet.gait.backbones.registry import load_backbone
    from cleansheet.gait.learning import jobs

    backbones = [load_backbone(source) for source in dict.fromkeys(backbone or ["dinov2", "posture"])]
    checkpoint_files = find_checkpoints(checkpoints or paths.checkpoints)
    if not checkpoint_files:
        click.echo(f"No OpenGait checkpoints are in {checkpoints or paths.checkpoints}")
    for file in checkpoint_files:
        try:
            backbones.append(load_backbone(str(file)))
        except CleansheetError as error:
            click.echo(error, err=True)
    kicks = _build_dataset(input_clips, paths)
    paper_results, cross_validation_results = jobs.benchmark(kicks, backbones, repeats, paths)
    if paper_results:
        _print_results(
            "The paper's protocol: whole clips of 64 frames or more, one stored 80/20 split, five repeats.",
            paper_results,
        )
    else:
        click.echo("\nToo few clips have the 64 silhouettes that the paper's protocol needs.")
    _print_results(_format_cross_validation_title(kicks, repeats), cross_validation_results)
    click.echo(f"\nTables are in {paths.results}\nConfusion matrices are in {paths.confusion_matrices}")


def _resolve_paths(home: Path | None) -> GaitPaths:
    require_extra("gait", "`cleansheet gait`", *_EXTRA_MODULES)
    from cleansheet.gait.paths import GaitPaths

    return GaitPaths.from_lake(LakePaths.resolve(home))


def _list_clips(source: Path, labels: Path | None) -> list[Clip]:
    from cleansheet.gait.labels import list_clips

    return list_clips(source, labels)


def _list_labelled_clips(source: Path, labels: Path | None) -> list[Clip]:
    clips = _list_clips(source, labels)
    labelled = [clip for clip in clips if clip.side]
    if not labelled:
        raise CleansheetError(
            f"No clip in {source} has a side. Sort the videos into directories named left, center and right, "
            "or pass a label file with the columns clip and side."
        )
    for clip in clips:
        if not clip.side:
            click.echo(f"  {replace_unprintable(clip.name)}: skipped, because it has no side label", err=True)
    return labelled


def _extract(clips: Sequence[Clip], paths: GaitPaths, scheduler: str | None = None) -> list[ExtractedClip]:
    from cleansheet.gait.corrections import read_corrections

    corrections, unmatched_names = read_corrections(paths.corrections, clips)
    if unmatched_names:
        click.echo(f"Corrections that match none of these clips: {', '.join(unmatched_names)}", err=True)

    from cleansheet.gait.batch import extract_clips
    from cleansheet.gait.video.settings import MIN_CONFIDENT_SCORE

    extracted = extract_clips(clips, corrections, paths, scheduler)
    failed_count = sum(bool(item.problem) for item in extracted)
    cached_count = sum(item.extraction.was_cached for item in extracted)
    click.echo(
        f"Clips: {len(clips)}. Usable: {len(clips) - failed_count}. Skipped: {failed_count}. "
        f"From the cache: {cached_count}."
    )
    for item in extracted:
        if item.problem:
            click.echo(f"  {replace_unprintable(item.clip.name)}: {item.problem}")
        elif item.clip not in corrections and (item.extraction.summary.confidence or 0) < MIN_CONFIDENT_SCORE:
            click.echo(f"  {replace_unprintable(item.clip.name)}: used with low confidence, so check its contact sheet")
    return extracted


def _require_usable_clip(extracted: Sequence[ExtractedClip]) -> None:
    if all(item.problem for item in extracted):
        raise CleansheetError("None of the clips can be used.")


def _build_dataset(clips: Sequence[Clip], paths: GaitPaths) -> KickDataset:
    from cleansheet.gait.learning.dataset import KickDataset

    return KickDataset.from_clips(_extract(clips, paths))


def _format_cross_validation_title(kicks: KickDataset, repeats: int) -> str:
    if group_labels := " or a ".join(kicks.grouped_by):
        return f"Cross-validation, repeats: {repeats}. Kicks that share a {group_labels} stay in the same fold."
    return (
        f"Cross-validation, repeats: {repeats}. The labels do not divide the kicks into three or more groups by match "
        "or taker, so related kicks may fall on both sides of a split."
    )


def _print_results(title: str, results: Sequence[Result]) -> None:
    from cleansheet.gait.learning.reporting import format_table, format_verdict

    _print_paragraph(f"{title} Brackets show 95% intervals.")
    click.echo(f"\n{format_table(results)}")
    _print_paragraph(format_verdict(results))


def _print_paragraph(text: str) -> None:
    click.echo(f"\n{textwrap.fill(text, 110)}")

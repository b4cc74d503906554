"""The models learn a synthetic cue, and learn nothing from data that has no valid signal."""

from dataclasses import replace

import numpy as np
import pytest

from cleansheet.errors import CleansheetError
from cleansheet.gait.backbones.registry import load_backbone
from cleansheet.gait.choices import Cut, Head
from cleansheet.gait.learning.classifier import Examples, fit
from cleansheet.gait.learning.dataset import KickDataset, update_stored_split
from cleansheet.gait.learning.evaluation import Method, build_cross_validation, evaluate
from cleansheet.gait.learning.metrics import HeldOutPredictions
from cleansheet.gait.learning.reporting import format_verdict
from cleansheet.gait.run_up import compute_approach_angle
from support import gait

POSTURE = load_backbone("posture")


@pytest.fixture(scope="module")
def cued_clips(tmp_path_factory):
    return gait.make_synthetic_kicks(tmp_path_factory.mktemp("cued"), 75)


def evaluate_methods(extracted, *methods):
    kicks = KickDataset.from_clips(extracted)
    return evaluate(kicks, methods, build_cross_validation(kicks, 1), "train")


def evaluate_method(extracted, method):
    return evaluate_methods(extracted, method)[-1].row


@pytest.mark.parametrize(
    ("backbone", "head", "mirrored"),
    [("dinov2", Head.LINEAR, False), ("random-gaitset", Head.LSTM, False), ("posture", Head.LSTM, True)],
)
def test_cue_is_learnt_unless_labels_are_shuffled(cued_clips, backbone, head, mirrored):
    method = Method(load_backbone(backbone), Cut.BEFORE_CONTACT, head, mirrored)
    *_, learnt, shuffled = (
        result.row for result in evaluate_methods(cued_clips, method, replace(method, shuffled=True))
    )
    assert learnt["accuracy"] >= 0.9
    assert learnt["beats_guessing"]
    assert shuffled["role"] == "control"
    assert shuffled["accuracy"] < 0.5
    assert not shuffled["beats_guessing"]


def test_follow_through_cue_is_visible_only_in_whole_cut(tmp_path):
    kicks = gait.make_synthetic_kicks(tmp_path, 60, cue_start_seconds=0)
    results = evaluate_methods(kicks, *(Method(POSTURE, cut, Head.LINEAR) for cut in Cut))
    untruncated, contact, early = (result.row for result in results[-3:])
    assert untruncated["accuracy"] >= 0.9
    assert max(contact["accuracy"], early["accuracy"]) < 0.5
    assert format_verdict(results).startswith("Better than guessing only with the follow-through")


def test_cuts_end_at_documented_times():
    run_up = gait.make_synthetic_run_up(np.random.default_rng(0), 0, frame_count=31)
    run_up = replace(run_up, seconds=np.arange(-20, 11) / 25)
    assert [run_up.truncate(cut).seconds[-1] for cut in Cut] == [0.4, -0.08, -0.2]


def test_grouping_by_match_prevents_leakage(tmp_path):
    kicks = gait.make_synthetic_kicks(tmp_path, 90, cue=0, match_size=5)
    unlabelled = [replace(kick, clip=replace(kick.clip, match=None)) for kick in kicks]
    method = Method(POSTURE, Cut.CONTACT, Head.LINEAR)
    assert evaluate_method(unlabelled, method)["accuracy"] > 0.9
    assert format_verdict(evaluate_methods(kicks, method)).startswith("No better than guessing")


def test_shared_taker_merges_match_groups(cued_clips):
    labelled = [
        replace(kick, clip=replace(kick.clip, match=f"m{index // 5}", taker={0: "Modrić", 7: "modric"}.get(index)))
        for index, kick in enumerate(cued_clips)
    ]
    kicks = KickDataset.from_clips(labelled)
    assert len(set(kicks.groups[:10])) == 1
    for train, test in build_cross_validation(kicks, 1).repeats[0]:
        assert not set(kicks.groups[train]) & set(kicks.groups[test])


def test_grouping_falls_back_to_one_label_if_takers_connect_all_matches(cued_clips):
    season = [
        replace(kick, clip=replace(kick.clip, match=f"m{index // 5}", taker=f"t{index % 7}"))
        for index, kick in enumerate(cued_clips)
    ]
    kicks = KickDataset.from_clips(season)
    assert (kicks.grouped_by, len(set(kicks.groups))) == (("taker",), 7)


def test_duplicate_clip_counts_once_and_must_have_same_side(cued_clips):
    assert len(KickDataset.from_clips(cued_clips * 2).ids) == len(cued_clips)
    with pytest.raises(CleansheetError, match="same video, with different sides"):
        KickDataset.from_clips([*cued_clips, replace(cued_clips[0], clip=cued_clips[1].clip)])


def test_two_correct_predictions_do_not_beat_guessing():
    metrics = HeldOutPredictions(np.array([0, 1]), np.arange(2), np.eye(3)[None, :2], majority_class=2).compute_metrics(
        1
    )
    assert (metrics["accuracy"], metrics["accuracy_low"], metrics["beats_guessing"]) == (1, 0, False)


def test_mirroring_supplies_side_missing_from_training_set(cued_clips):
    examples = Method(POSTURE, Cut.CONTACT, mirrored=True).build_examples(KickDataset.from_clips(cued_clips))
    model = fit(examples[np.flatnonzero(examples.sides != 2)], Head.LSTM, seed=0)
    assert (model.predict_probabilities(examples.embeddings[examples.sides == 2]).argmax(axis=1) == 2).mean() > 0.9


def test_linear_head_predicts_base_rates_without_signal():
    rng = np.random.default_rng(0)
    sides = np.repeat([0, 1, 2], [30, 10, 60])
    model = fit(Examples(rng.normal(size=(100, 8, 50)), sides, np.arange(100)), Head.LINEAR, seed=0)
    assert np.abs(model.predict_probabilities(rng.normal(size=(20, 8, 50))) - [0.3, 0.1, 0.6]).max() < 0.08


def test_parts_are_standardized_then_scaled_to_unit_length():
    embeddings = np.random.default_rng(0).normal(5, 3, (30, 4, 6))
    model = fit(Examples(embeddings, np.arange(30) % 3, np.arange(30)), Head.LSTM, seed=0)
    standardized = (embeddings[:2] + 1 - embeddings.mean(axis=0)) / embeddings.std(axis=0)
    expected = standardized / np.linalg.norm(standardized, axis=-1, keepdims=True)
    np.testing.assert_allclose(model.normalize(embeddings[:2] + 1), expected, atol=1e-5)
    shapes = [tuple(weight.shape) for name, weight in model.head.named_parameters() if "weight" in name]
    assert shapes == [(4 * 32, 6), (4 * 32, 32), (16, 32), (3, 16)]


def test_stored_split_is_stratified_and_stable_when_clips_are_added(cued_clips, tmp_path):
    kicks, file = KickDataset.from_clips(cued_clips), tmp_path / "split.csv"
    first_train, first_test = update_stored_split(file, kicks, np.arange(45))
    train, test = update_stored_split(file, kicks, np.arange(75))
    assert list(np.bincount(kicks.sides[test])) == [5, 5, 5]
    assert set(first_test) <= set(test)
    assert set(first_train) <= set(train)


def test_baselines_use_labelled_foot_and_dive(cued_clips):
    def add_labels(index, clip):
        dive = None if index >= 30 else clip.side if index < 12 else "left"
        return replace(clip, foot="left" if clip.side == "left" else "right", keeper_dive=dive)

    extracted = [replace(kick, clip=add_labels(index, kick.clip)) for index, kick in enumerate(cued_clips)]
    majority_class, foot, keeper = (result.row for result in evaluate_methods(extracted))
    assert (majority_class["accuracy"], majority_class["lead"]) == (pytest.approx(1 / 3), 0)
    assert foot["accuracy"] == pytest.approx(2 / 3, abs=0.05)
    assert (keeper["clips"], keeper["accuracy"], keeper["log_loss"]) == (30, pytest.approx(18 / 30), None)


def test_intervals_have_nominal_coverage_with_clustered_data():
    rng, groups, covered_count = np.random.default_rng(0), np.arange(120) // 8, 0
    for _ in range(100):
        is_correct = rng.random(120) < rng.uniform(0.2, 0.8, 15)[groups]
        metrics = HeldOutPredictions(
            np.zeros(120, int), groups, np.eye(3)[None, np.where(is_correct, 0, 1)], 0
        ).compute_metrics(1)
        covered_count += metrics["accuracy_low"] <= 0.5 <= metrics["accuracy_high"]
    assert covered_count >= 90


def test_approach_from_left_has_positive_angle_from_any_camera():
    run_up = gait.make_synthetic_run_up(np.random.default_rng(0), 0)
    behind = replace(run_up, path=np.outer(run_up.seconds, [1, -1 / 3]), goalward=np.array([0, -2.0]))
    from_the_side = replace(run_up, path=np.outer(run_up.seconds, [1, 1 / 3]), goalward=np.array([6.0, 0]))
    assert [compute_approach_angle(view) for view in (behind, from_the_side, behind.mirror())] == pytest.approx(
        [45, 45, -45]
    )

"""Compute metrics for held-out predictions, relative to the majority-class baseline."""

from dataclasses import dataclass

import numpy as np
from scipy import stats
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support

from cleansheet.gait.arrays import FloatArray, IntArray
from cleansheet.gait.choices import SIDES

_CLASSES = list(range(len(SIDES)))
_ALPHA = 0.05


@dataclass(frozen=True)
class HeldOutPredictions:
    """Predictions on test kicks. `probabilities` has shape (repeats, kicks, sides)."""

    sides: IntArray
    groups: IntArray
    probabilities: FloatArray
    majority_class: int

    @property
    def predicted(self) -> IntArray:
        return np.asarray(self.probabilities.argmax(axis=-1))

    def compute_confusion_matrix(self) -> FloatArray:
        """Return clip counts by true side (rows) and predicted side (columns), averaged over the repeats."""
        counts = [confusion_matrix(self.sides, predicted_sides, labels=_CLASSES) for predicted_sides in self.predicted]
        return np.asarray(np.mean(counts, axis=0))

    def compute_metrics(self, model_count: int) -> dict[str, float | bool | None]:
        """Return the metric columns of the results table. `model_count` sets the multiple-comparison correction.

        Repeats reuse the same kicks, so they are averaged first and do not narrow the intervals.
        """
        correct_rate = (self.predicted == self.sides).mean(axis=0)
        lead = correct_rate - (self.sides == self.majority_class)
        precision, _, f1 = np.mean(
            [self._compute_weighted_metrics(predicted_sides) for predicted_sides in self.predicted], axis=0
        )
        true_side_probabilities = self.probabilities[:, np.arange(len(self.sides)), self.sides]
        accuracy_margin, lead_margin = (
            _compute_margin_of_error(values, self.groups, _ALPHA) for values in (correct_rate, lead)
        )
        # A constant majority-class prediction has a lead of exactly 0.
        lead_margin *= bool((self.predicted != self.majority_class).any())
        return {
            "clips": len(self.sides),
            "groups": len(set(self.groups)),
            "repeats": len(self.probabilities),
            "accuracy": float(correct_rate.mean()),
            "accuracy_low": max(0, float(correct_rate.mean() - accuracy_margin)),
            "accuracy_high": min(1, float(correct_rate.mean() + accuracy_margin)),
            "balanced_accuracy": float(np.mean([correct_rate[self.sides == side].mean() for side in set(self.sides)])),
            "precision_weighted": float(precision),
            "f1_weighted": float(f1),
            "log_loss": None
            if np.isin(true_side_probabilities, (0, 1)).all()
            else float(-np.log(true_side_probabilities.clip(1e-12)).mean()),
            "lead": float(lead.mean()),
            "lead_low": max(-1, float(lead.mean() - lead_margin)),
            "lead_high": min(1, float(lead.mean() + lead_margin)),
            # Bonferroni correction: among many uninformative models, one will look good by chance.
            "beats_guessing": bool(
                lead.mean() > _compute_margin_of_error(lead, self.groups, _ALPHA / max(model_count, 1))
            ),
        }

    def _compute_weighted_metrics(self, predicted_sides: IntArray) -> FloatArray:
        return np.array(
            precision_recall_fscore_support(self.sides, predicted_sides, average="weighted", zero_division=0)[:3]
        )


def _compute_margin_of_error(values: FloatArray, groups: IntArray, alpha: float) -> float:
    """Return the half-width of a t interval for the mean of `values`, clustered by `groups`.

    The standard error is never smaller than the unclustered one.
    """
    group_count = len(set(groups))
    if group_count < 2:
        return np.inf
    group_residuals = np.bincount(groups, values - values.mean())
    clustered_error = np.sqrt(group_count / (group_count - 1) * np.square(group_residuals).sum()) / len(values)
    margin = stats.t.ppf(1 - alpha / 2, group_count - 1) * max(
        clustered_error, values.std(ddof=1) / np.sqrt(len(values))
    )
    # Rule of three: a small sample with zero variance still has a wide interval.
    return float(max(margin, -np.log(alpha) / len(values)))

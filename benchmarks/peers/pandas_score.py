"""Peer for `cleansheet score`: apply only the reference model, with pandas and scikit-learn.

Usage: python pandas_score.py SHOTS.csv psxg_model.json OUT.csv
"""

import json
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression


def main(shots_file: Path, model_file: Path, output_file: Path) -> None:
    parameters = json.loads(model_file.read_bytes())
    model = LogisticRegression()
    model.classes_ = np.array([0, 1])
    model.coef_, model.intercept_ = np.array([parameters["coefficients"]]), np.array(parameters["intercept"])
    shots = pd.read_csv(shots_file)
    dx, dy = shots["start_depth_m"] / 0.9144, shots["start_shooter_right_m"] / 0.9144
    features = np.column_stack([
        np.minimum(shots["goal_mouth_shooter_right_m"].abs() / 7.3152, 0.5),
        shots["goal_mouth_height_m"] / 7.3152,
        np.hypot(dx, dy) * 0.9144,
        np.abs(np.arctan2(8 * dx, dx**2 + dy**2 - 16)),
    ])  # fmt: skip
    shots["psxg"] = model.predict_proba((features - parameters["scaler_mean"]) / parameters["scaler_scale"])[:, 1]
    shots.to_csv(output_file, index=False)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

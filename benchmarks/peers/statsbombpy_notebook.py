"""Peer for `cleansheet build`: a typical notebook that uses statsbombpy, pandas and scikit-learn.

Usage: python statsbombpy_notebook.py DATA_DIR

It flattens local files with statsbombpy's own helpers (no network), fits the four-feature
PSxG model and prints goals prevented by defending side. It does far less than a full build.
"""

import json
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from statsbombpy import entities, helpers


def read_shots(path: Path) -> pd.DataFrame:
    events = entities.events(json.loads(path.read_bytes()), int(path.stem))
    by_type = helpers.filter_and_group_events(events, {}, "dataframe", True)
    frame = pd.concat([pd.DataFrame(rows) for rows in by_type.values()], ignore_index=True, sort=True)
    return frame[frame["type"] == "Shot"].dropna(axis=1, how="all")


def main(input_directory: Path) -> None:
    shots = pd.concat(map(read_shots, sorted(input_directory.glob("events/*.json"))), ignore_index=True)
    shots = shots[shots["shot_outcome"].isin(["Goal", "Saved", "Post", "Saved to Post"])]
    x, y = np.array([point[:2] for point in shots["location"]]).T
    end_x, end_y, end_z = np.array(list(shots["shot_end_location"])).T
    dx, dy = 120 - x, 40 - y
    projection_scale = np.divide(dx, end_x - x, out=np.ones_like(dx), where=end_x - x > 0.1)
    features = np.column_stack([
        np.minimum(np.abs(y + (end_y - y) * projection_scale - 40) / 8, 0.5),
        end_z * projection_scale / 8,
        np.hypot(dx, dy) * 0.9144,
        np.abs(np.arctan2(8 * dx, dx**2 + dy**2 - 16)),
    ])  # fmt: skip
    is_goal = shots["shot_outcome"] == "Goal"
    model = make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000))
    folds = GroupKFold(5).split(features, groups=shots["match_id"])
    psxg = cross_val_predict(model, features, is_goal, cv=folds, method="predict_proba")[:, 1]
    print((psxg - is_goal).groupby([shots["match_id"], shots["team"]]).sum().nlargest(5))


if __name__ == "__main__":
    main(Path(sys.argv[1]))

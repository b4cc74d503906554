"""Schemas and reader for the gait commands' result tables. models/marts/facts/gait describes the columns."""

import pyarrow as pa
import pyarrow.parquet as pq

from cleansheet.errors import LakeError
from cleansheet.lake.paths import LakePaths

_STRING, _INTEGER, _FLOAT, _BOOLEAN = pa.string(), pa.int32(), pa.float64(), pa.bool_()


def _make_columns(data_type: pa.DataType, names: str) -> dict[str, pa.DataType]:
    return dict.fromkeys(names.split(), data_type)


SCHEMAS = {
    "clips": pa.schema(
        _make_columns(
            _STRING, "path clip clip_id problem side_keeper_view keeper_dive_keeper_view foot match taker contact_sheet"
        )
        | _make_columns(_INTEGER, "frames shots person contact_frame first_frame last_frame silhouettes")
        | _make_columns(_FLOAT, "fps confidence taker_height_px approach_angle_deg cpu_seconds")
        | _make_columns(_BOOLEAN, "is_corrected")
    ),
    "results": pa.schema(
        _make_columns(_STRING, "result_id command protocol role method backbone head cut")
        | _make_columns(_INTEGER, "clips groups repeats")
        | _make_columns(_FLOAT, "accuracy accuracy_low accuracy_high balanced_accuracy precision_weighted f1_weighted")
        | _make_columns(_FLOAT, "log_loss lead lead_low lead_high")
        | _make_columns(_BOOLEAN, "is_mirrored beats_guessing")
    ),
    "confusion": pa.schema(
        _make_columns(_STRING, "result_id command true_side_keeper_view predicted_side_keeper_view")
        | _make_columns(_FLOAT, "clips share")
    ),
    "predictions": pa.schema(
        _make_columns(_STRING, "path clip clip_id problem model_id backbone cut side_keeper_view")
        | _make_columns(_FLOAT, "p_keeper_left p_center p_keeper_right")
        | _make_columns(_BOOLEAN, "was_trained_on model_beats_guessing")
    ),
}


def read_gait_table(lake: LakePaths, name: str) -> pa.Table:
    """Read one gait result table.

    Parameters
    ----------
    lake
        The lake to read from.
    name
        A key of `SCHEMAS`.

    Returns
    -------
    pyarrow.Table
        The table, which is empty if no gait command has run.

    Raises
    ------
    LakeError
        If the Parquet file is corrupt or lacks a column.
    """
    file = lake.gait_results / f"{name}.parquet"
    if not file.exists():
        return SCHEMAS[name].empty_table()
    try:
        with file.open("rb") as stream:
            return pq.ParquetFile(stream).read(SCHEMAS[name].names)
    except (pa.ArrowException, KeyError) as error:
        raise LakeError(f"{file} is damaged. Delete it, and run the gait command again.") from error

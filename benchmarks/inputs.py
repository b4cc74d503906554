"""Generate large inputs from the sample data, and create the peers' virtual environment."""

import itertools
import json
import math
import shutil
import subprocess
import sys
import venv
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

# duckstatsbomb fails on DuckDB 2.
_PEER_REQUIREMENTS = (
    "duckstatsbomb==0.4.0",
    "duckdb<2",
    "statsbombpy>=1.16,<2",
    "scikit-learn>=1.10,<2",
    "pysimdjson>=7,<8",
)
_ID_STRIDE = 10**7


@dataclass(frozen=True)
class Inputs:
    """Benchmark inputs. Each is created in `work_directory` on first use, and reused by later runs."""

    samples_directory: Path
    work_directory: Path

    def unpack_sample(self, name: str) -> Path:
        """Unpack the archive `name`.tar.xz, and return its directory."""
        if not (self.work_directory / name).exists():
            shutil.unpack_archive(self.samples_directory / f"{name}.tar.xz", self.work_directory / name)
        # Only some archives have a top directory.
        directory = self.work_directory / name
        return directory / name if (directory / name).is_dir() else directory

    def replicate_matches(self, sample_name: str, match_count: int) -> Path:
        """Return a directory of `match_count` matches, made by hard-linking a StatsBomb sample under new ids.

        Each replica of the sample has its own season ids.
        """
        source, target = self.unpack_sample(sample_name), self.work_directory / f"{sample_name}-{match_count}"
        if target.exists():
            return target
        match_ids = sorted(int(file.stem) for file in (source / "events").iterdir())
        id_offsets = range(0, math.ceil(match_count / len(match_ids)) * _ID_STRIDE, _ID_STRIDE)
        for kind in ("events", "lineups", "matches"):
            (target / kind).mkdir(parents=True)
        for offset, match_id in itertools.islice(itertools.product(id_offsets, match_ids), match_count):
            for kind in ("events", "lineups"):
                if (source_file := source / kind / f"{match_id}.json").exists():
                    (target / kind / f"{match_id + offset}.json").hardlink_to(source_file)
        for replica_index, offset in enumerate(id_offsets):
            records = [
                record for file in (source / "matches").rglob("*.json") for record in json.loads(file.read_bytes())
            ]
            for record in records:
                record["match_id"] += offset
                record["season"]["season_id"] += offset
            (target / "matches" / f"{replica_index}.json").write_text(json.dumps(records))
        return target

    def generate_shots_csv(self, shot_count: int) -> Path:
        """Return a CSV file of `shot_count` random shots on target."""
        file = self.work_directory / f"shots-{shot_count}.csv"
        if not file.exists():
            rng = np.random.default_rng(0)
            shots = {
                "outcome": rng.choice(["goal", "saved"], shot_count, p=[0.3, 0.7]),
                "body_part": rng.choice(["left_foot", "right_foot", "head"], shot_count),
                "start_depth_m": rng.uniform(3, 30, shot_count),
                "start_shooter_right_m": rng.uniform(-20, 20, shot_count),
                "goal_mouth_shooter_right_m": rng.uniform(-3.6, 3.6, shot_count),
                "goal_mouth_height_m": rng.uniform(0, 2.4, shot_count),
            }
            pd.DataFrame(shots).round(2).to_csv(file, index=False)
        return file

    def generate_match_tables(self, file_count: int, match_count: int = 2000) -> Path:
        """Return a directory of `file_count` plain tables, which together hold `match_count` matches of 20 shots."""
        directory = self.work_directory / f"tables-{match_count}-in-{file_count}"
        if not directory.exists():
            shots = pd.read_csv(self.generate_shots_csv(20 * match_count))
            match_indices, is_home = shots.index // 20, shots.index % 2 == 0
            shots = shots.assign(
                date=pd.Timestamp("2015-01-01") + pd.to_timedelta(match_indices, "D"),
                shooting_team=np.where(is_home, "Alder Town", "Birch Rovers"),
                defending_team=np.where(is_home, "Birch Rovers", "Alder Town"),
                goalkeeper=np.where(is_home, "Jo Reyes", "Sam Ng"),
            )
            directory.mkdir()
            for file_index, rows in shots.groupby(match_indices % file_count):
                rows.to_csv(directory / f"{file_index}.csv", index=False)
        return directory

    def install_peers(self) -> Path:
        """Install the peers in their own virtual environment, and return its interpreter."""
        python = self.work_directory / "peers" / Path(sys.executable).relative_to(sys.prefix)
        if not python.exists():
            venv.create(self.work_directory / "peers", with_pip=True)
        subprocess.run([python, "-m", "pip", "install", "-q", *_PEER_REQUIREMENTS], check=True, capture_output=True)
        return python

    def remove_directory(self, name: str) -> None:
        """Remove the subdirectory `name` of `work_directory`, if it exists."""
        shutil.rmtree(self.work_directory / name, ignore_errors=True)

"""Peer for `cleansheet load` of FotMob's match details: flatten only their shots, with json and pandas.

Usage: python pandas_fotmob.py DIRECTORY OUT.parquet
"""

import json
import sys
from pathlib import Path

import pandas as pd


def main(input_directory: Path, output_file: Path) -> None:
    shots = []
    for file in sorted(input_directory.rglob("*.json")):
        content = json.loads(file.read_bytes())
        shots += [shot | {"matchId": content["matchFacts"]["matchId"]} for shot in content["shotmap"]["shots"]]
    pd.json_normalize(shots).to_parquet(output_file)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

"""Lower bound for `cleansheet load`: parse every event file with simdjson on all cores, and discard the result.

Usage: python simdjson_parse.py DATA_DIR
"""

import sys
from multiprocessing import Pool
from pathlib import Path

import simdjson

PARSER = simdjson.Parser()


def count_events(path: Path) -> int:
    return len(PARSER.parse(path.read_bytes()))


if __name__ == "__main__":
    with Pool() as pool:
        print(sum(pool.map(count_events, Path(sys.argv[1]).glob("events/*.json"))))

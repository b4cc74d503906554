"""Benchmark each interface against a peer implementation. Run `python -m benchmarks --help` in a checkout."""

"""The command line of the drink benchmarks."""

import argparse
from pathlib import Path


def run_parts(parts, description, tasters):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; all by default")
    parser.add_argument("--tasters", type=int, default=tasters)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--cache", type=Path, help="a folder that keeps the peers' runs")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"no such part: {', '.join(unknown)}")
    if options.cache:
        options.cache.mkdir(parents=True, exist_ok=True)
    for name in options.parts or parts:
        parts[name](options)

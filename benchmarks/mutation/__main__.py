"""Puts faults into the verdict code, one at a time, and counts those that a test catches."""

import argparse
import os
import random
import sys
from collections import Counter
from pathlib import Path

import pytest
import yaml

from benchmarks.mutation.hunt import CAUGHT, Hunt
from benchmarks.mutation.mutants import functions_in, mutants_of

TARGET = 0.9


def files_of(pattern):
    return sorted(Path().glob(pattern)) or sys.exit(f"No file matches {pattern}.")


def main():
    targets = yaml.safe_load(Path(__file__).with_name("targets.yaml").read_bytes())
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("modules", nargs="*", default=targets["modules"], help="files or globs")
    parser.add_argument("--tests", nargs="+", default=["tests"])
    parser.add_argument("--sample", type=int, default=200, help="0 for all mutants")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--patience", type=float, default=60, help="CPU seconds for one mutant")
    args = parser.parse_args()

    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    files = dict.fromkeys(file for pattern in args.modules for file in files_of(pattern))
    every = [mutant for file in files for one in functions_in(file) for mutant in mutants_of(one)]
    count = min(args.sample or len(every), len(every))
    print(f"{count} of {len(every)} mutants, seed {args.seed}.", flush=True)
    sample = [every[i] for i in sorted(random.Random(args.seed).sample(range(len(every)), count))]
    hunt = Hunt(sample, targets["slow_tests"], targets["nearest_tests"], args.patience)
    options = ["-qq", "--tb=no", "--capture=sys", "-p", "no:cacheprovider"]
    if failure := pytest.main([*options, *args.tests], plugins=[hunt]):
        sys.exit(failure)

    tried = Counter(mutant.kind for mutant in sample)
    caught = Counter(mutant.kind for mutant, fate in hunt.fates.items() if fate in CAUGHT)
    for kind in sorted(tried):
        print(f"{kind}: {caught[kind]} of {tried[kind]}")
    print(", ".join(f"{fate}: {n}" for fate, n in Counter(hunt.fates.values()).most_common()))
    print(f"Caught {caught.total()} of {count}: {caught.total() / count:.1%}.")
    sys.exit(caught.total() < TARGET * count)


if __name__ == "__main__":
    main()

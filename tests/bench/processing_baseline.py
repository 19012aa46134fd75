"""Runs the NumPy baseline, and prints JSON.

processing_baseline.py BASELINE.py LINE.DZT                             writes the line; milliseconds of CPU time
processing_baseline.py BASELINE.py LINE.DZT FILTERS.npy MIGRATED.npy    how well those correlate with the baseline's
"""

import json
import runpy
import sys
import time
from unittest.mock import patch

import numpy as np


def print_times(baseline_path: str, line_path: str) -> None:
    with patch("time.perf_counter", time.process_time), patch("sys.argv", [baseline_path, "20000", line_path]):
        runpy.run_path(baseline_path, run_name="__main__")


def print_agreement(baseline_path: str, line_path: str, filters_path: str, migrated_path: str) -> None:
    chain = runpy.run_path(baseline_path)
    filters = chain["agc"](chain["bandpass"](chain["background"](chain["dewow"](chain["read"](line_path)))))
    pairs = {"filters": (filters, filters_path), "migrated": (chain["stolt"](filters), migrated_path)}
    print(json.dumps({name: np.corrcoef(a.ravel(), np.load(path).ravel())[0, 1] for name, (a, path) in pairs.items()}))


if len(sys.argv) == 3:
    print_times(*sys.argv[1:])
else:
    print_agreement(*sys.argv[1:])

"""Prints how well two processed lines correlate with the NumPy baseline's, as JSON.

processing_agreement.py BASELINE.py LINE.DZT FILTERS.npy MIGRATED.npy
"""

import json
import runpy
import sys

import numpy as np

baseline_path, line_path, filters_path, migrated_path = sys.argv[1:]
chain = runpy.run_path(baseline_path)
filters = chain["agc"](chain["bandpass"](chain["background"](chain["dewow"](chain["read"](line_path)))))
pairs = {"filters": (filters, filters_path), "migrated": (chain["stolt"](filters), migrated_path)}
print(json.dumps({name: np.corrcoef(a.ravel(), np.load(path).ravel())[0, 1] for name, (a, path) in pairs.items()}))

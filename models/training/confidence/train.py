"""Fits the weights in src/detect/confidence.cpp, and prints them. See docs/methods.md."""

import argparse
import csv
import subprocess
from collections import defaultdict
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

ROOT = Path(__file__).resolve().parents[3]
Array = NDArray[np.float64]
Row = dict[str, float]
Rows = dict[str, list[Row]]
Bounds = tuple[float | None, float | None]

# A weight may only have the sign that its clue means, or it would learn the simulator's habits.
AGAINST = {"levelness", "too_narrow", "too_wide", "shallowness", "cut_off", "faintness", "overshadowed"}
# The fast model has no waves that bounce between targets, so this weight cannot be learned from it.
FIXED = {"bounce": -5.0}
RIDGE = 0.3


def read_rows(path: Path) -> Rows:
    """The numbers of a table, by the file that they are about."""
    rows: Rows = defaultdict(list)
    with path.open() as table:
        for row in csv.DictReader(table):
            rows[row.pop("file")].append({name: float(value) for name, value in row.items()})
    return rows


def real_ones(candidates: list[Row], truth: list[Row]) -> list[bool]:
    """Pairs are taken nearest first, one to one. A root's far side may come some periods after its top."""
    pairs = []
    for index, candidate in enumerate(candidates):
        for other, target in enumerate(truth):
            wavelengths = (candidate["trace"] - target["trace"]) / target["traces_per_wavelength"]
            periods = (candidate["sample"] - target["sample"]) / target["samples_per_period"]
            if abs(wavelengths) < 0.5 and abs(periods) < 2.5:
                pairs.append((np.hypot(wavelengths / 0.15, periods / 2), index, other))
    matched: dict[int, int] = {}
    for _, index, other in sorted(pairs):
        if index not in matched and other not in matched.values():
            matched[index] = other
    return [index in matched for index in range(len(candidates))]


def logistic_weights(inputs: Array, real: Array, bounds: list[Bounds]) -> Array:
    """The first input is the constant, whose weight is not held back."""

    def loss(weights: Array) -> tuple[float, Array]:
        odds = inputs @ weights
        held = np.concatenate([[0], weights[1:]])
        cost = np.sum(np.logaddexp(0, odds) - real * odds) + RIDGE * held @ held
        return float(cost), inputs.T @ (expit(odds) - real) + 2 * RIDGE * held

    return np.asarray(minimize(loss, np.zeros(inputs.shape[1]), jac=True, bounds=bounds).x)


def print_calibration(chances: Array, real: Array) -> None:
    for low in np.arange(0, 1, 0.2):
        band = (chances >= low) & (chances < low + 0.2)
        print(f"  {low:.1f} to {low + 0.2:.1f}: {real[band].mean():.0%} of {band.sum()} are real")


def clue_bounds(name: str) -> Bounds:
    if name in FIXED:
        return FIXED[name], FIXED[name]
    return (None, 0) if name in AGAINST or name == "constant" else (0, None)


def fit_clues(folder: Path) -> None:
    clues, truth = read_rows(folder / "clues.csv"), read_rows(folder / "truth.csv")
    rows = [row for candidates in clues.values() for row in candidates]
    real = np.array([is_real for file in clues for is_real in real_ones(clues[file], truth[file])], dtype=float)
    names = list(rows[0])[2:]
    inputs = np.array([[row[name] for name in names] for row in rows])
    weights = logistic_weights(inputs, real, [clue_bounds(name) for name in names])
    print(f"{len(rows)} candidates, {real.sum():.0f} real, of {sum(map(len, truth.values()))} targets")
    print("clue_weights{" + ", ".join(f"{weight:.2f}" for weight in weights) + "}")
    print_calibration(expit(inputs @ weights), real)


def make_examples(folder: Path, *arguments: object) -> None:
    if not (folder / "clues.csv").exists():
        subprocess.run([ROOT / "build/native/bin/confidence_examples", folder, *map(str, arguments)], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, default=ROOT / "build/confidence", help="keeps the examples")
    parser.add_argument("--scenes", type=int, default=700)
    arguments = parser.parse_args()
    make_examples(arguments.work / "clues", arguments.scenes, 1)
    fit_clues(arguments.work / "clues")


if __name__ == "__main__":
    main()

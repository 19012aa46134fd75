"""Fits the weights in src/detect/confidence.cpp, and prints them; or checks those built in. See docs/methods.md."""

import argparse
import csv
import subprocess
from collections import defaultdict
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit, logit

ROOT = Path(__file__).resolve().parents[3]
Array = NDArray[np.float64]
Row = dict[str, float]
Rows = dict[str, list[Row]]
Bounds = tuple[float | None, float | None]

# A weight may only have the sign that its clue means, or it would learn the simulator's habits.
AGAINST = {"levelness", "too_narrow", "too_wide", "shallowness", "cut_off", "faintness", "overshadowed"}
# The fast model has no waves that bounce between targets, so this weight cannot be learned from it.
FIXED = {"bounce": -5.0}
CLUE_SCENES = 600
BLEND_SCENES = 150
CHECK_SCENES = 300
RIDGE = 0.3
# As in confidence.cpp.
SUREST_ODDS = 5.0


def read_rows(path: Path) -> Rows:
    """The numbers of a table, by the file that they are about."""
    rows: Rows = defaultdict(list)
    with path.open() as table:
        for row in csv.DictReader(table):
            rows[row.pop("file")].append({name: float(value) for name, value in row.items()})
    return rows


def pairs_of(candidates: list[Row], truth: list[Row]) -> dict[int, int]:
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
    return matched


def real_ones(candidates: Rows, truth: Rows) -> Array:
    """1 for each candidate that is a true target, file after file."""
    matched = {file: pairs_of(rows, truth[file]) for file, rows in candidates.items()}
    return np.array([index in matched[file] for file, rows in candidates.items() for index in range(len(rows))], float)


def logistic_weights(inputs: Array, real: Array, bounds: list[Bounds]) -> Array:
    """The first input is the constant, whose weight is not held back."""

    def loss(weights: Array) -> tuple[float, Array]:
        odds = inputs @ weights
        held = np.concatenate([[0], weights[1:]])
        cost = np.sum(np.logaddexp(0, odds) - real * odds) + RIDGE * held @ held
        return float(cost), inputs.T @ (expit(odds) - real) + 2 * RIDGE * held

    return np.asarray(minimize(loss, np.zeros(inputs.shape[1]), jac=True, bounds=bounds).x)


def print_weights(name: str, weights: Array) -> None:
    print(name + "{" + ", ".join(f"{weight:.2f}" for weight in weights) + "}")


def print_calibration(chances: Array, real: Array) -> None:
    for low in np.arange(0, 1, 0.2):
        band, reported = (chances >= low) & (chances < low + 0.2), chances >= low
        print(f"  {low:.1f} to {low + 0.2:.1f}: {real[band].mean():.0%} of {band.sum()} are real", end="; ")
        print(f"from here up, {real[reported].sum():.0f} found and {(1 - real[reported]).sum():.0f} false")


def clue_bounds(name: str) -> Bounds:
    if name in FIXED:
        return FIXED[name], FIXED[name]
    return (None, 0) if name in AGAINST or name == "constant" else (0, None)


def fit_clues(folder: Path) -> Array:
    clues, truth = read_rows(folder / "clues.csv"), read_rows(folder / "truth.csv")
    rows = [row for candidates in clues.values() for row in candidates]
    real = real_ones(clues, truth)
    names = list(rows[0])[2:]
    inputs = np.array([[row[name] for name in names] for row in rows])
    weights = logistic_weights(inputs, real, [clue_bounds(name) for name in names])
    print(f"{len(rows)} candidates, {real.sum():.0f} real, of {sum(map(len, truth.values()))} targets")
    print_weights("clue_weights", weights)
    print_calibration(expit(inputs @ weights), real)
    return weights


def built_candidates(folder: Path, method: str) -> Rows:
    """From the built command line. Each folder of lines is named after its antenna separation."""
    rows: Rows = defaultdict(list)
    for lines in sorted(path for path in folder.iterdir() if path.is_dir()):
        command = [str(ROOT / "run"), "cli", "detect", str(lines), "--antenna-separation", lines.name]
        command += ["--method", method, "--no-refine", "--min-confidence", "0.01", "--threads", "1"]
        table = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
        for row in csv.DictReader(table.splitlines()):
            name = f"{lines.name}/{Path(row['file']).name}"
            rows[name].append({key: float(row[key]) for key in ("trace", "sample", "confidence")})
    return rows


def blended(by_clues: list[Row], by_network: list[Row], clue_weights: Array) -> list[Row]:
    """Each candidate of either side, with the log-odds that both give it."""
    # About those of the scenes.
    grid = {"traces_per_wavelength": 7.0, "samples_per_period": 20.0}
    same = pairs_of(by_clues, [row | grid for row in by_network])
    network_odds = logit([row["confidence"] for row in by_network])
    rows = [
        row
        | {"clues": float(clue_weights @ list(row.values())[2:])}
        | {"network": network_odds[same[index]] if index in same else -SUREST_ODDS}
        for index, row in enumerate(by_clues)
    ]
    alone = [index for index in range(len(by_network)) if index not in same.values()]
    return rows + [by_network[index] | {"clues": -SUREST_ODDS, "network": network_odds[index]} for index in alone]


def fit_blend(folder: Path, clue_weights: Array) -> None:
    clues, truth = read_rows(folder / "clues.csv"), read_rows(folder / "truth.csv")
    network = built_candidates(folder, "segment")
    by_file = {file: blended(clues[file], network[file], clue_weights) for file in sorted({*clues, *network})}
    real = real_ones(by_file, truth)
    inputs = np.array([[1, row["clues"], row["network"]] for rows in by_file.values() for row in rows])
    inputs = np.column_stack([inputs, inputs[:, 1:].max(axis=1)]).clip(-SUREST_ODDS, SUREST_ODDS)
    weights = logistic_weights(inputs, real, [(None, None)] + [(0, None)] * 3)
    print_weights("blend_weights", weights)
    print_calibration(expit(inputs @ weights), real)


def check_built(folder: Path) -> None:
    candidates = built_candidates(folder, "auto")
    chances = np.array([row["confidence"] for rows in candidates.values() for row in rows])
    print_calibration(chances, real_ones(candidates, read_rows(folder / "truth.csv")))


def make_examples(folder: Path, *arguments: object) -> None:
    if not (folder / "clues.csv").exists():
        subprocess.run([ROOT / "build/native/bin/confidence_examples", folder, *map(str, arguments)], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, default=ROOT / "build/confidence", help="keeps the examples")
    parser.add_argument("--check", action="store_true", help="score the built program on scenes that no fit has seen")
    options = parser.parse_args()
    work = options.work
    if options.check:
        make_examples(work / "check", CHECK_SCENES, 3, "lines")
        check_built(work / "check")
        return
    make_examples(work / "clues", CLUE_SCENES, 1)
    clue_weights = fit_clues(work / "clues")
    make_examples(work / "blend", BLEND_SCENES, 2, "lines")
    fit_blend(work / "blend", clue_weights)


if __name__ == "__main__":
    main()

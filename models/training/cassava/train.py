"""Compares the cassava models, prints the model card's figures and writes models/cassava*.

Usage: ./run train cassava [DATA], where DATA holds plants.csv and the scans.
"""

import argparse
import json
import subprocess
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
import validation
from linear import (
    INPUT_LIMIT,
    Family,
    LinearModel,
    Scaling,
    descriptor_families,
    fit_linear,
    label_families,
    select_families,
)
from network import export_network, fit_network, predict_network
from plants import ROOT_OFFSET, Array, Indices, Plants, load_plants
from scipy.stats import spearmanr
from sklearn.ensemble import GradientBoostingRegressor

ROOT = Path(__file__).resolve().parents[3]
MODEL_FILE = ROOT / "models/cassava.json"
REPEATS = 10
NETWORK_REPEATS = 2
# The share of the training scans that do not count as unfamiliar.
FAMILIAR_SHARE = 0.99


def mean_learner(plants: Plants, training: Indices, left_out: Indices) -> Array:
    return np.full(len(left_out), plants.mean_volume(training))


def genotype_learner(plants: Plants, training: Indices, left_out: Indices) -> Array:
    genotypes = plants.genotype_indicators.argmax(axis=1)
    relatives = (training[genotypes[training] == genotypes[plant]] for plant in left_out)
    return np.array([plants.mean_volume(known if len(known) else training) for known in relatives])


def linear_learner(plants: Plants, families: list[Family], inputs: Array) -> validation.Learner:
    return lambda training, left_out: fit_linear(plants, training, families).predict(
        inputs[left_out], plants.labels[left_out]
    )


def selecting_learner(plants: Plants, training: Indices, left_out: Indices) -> Array:
    families = select_families(plants, training, descriptor_families(plants)) + label_families(plants)
    return linear_learner(plants, families, plants.inputs)(training, left_out)


def boosted_learner(plants: Plants, training: Indices, left_out: Indices) -> Array:
    design = np.hstack([np.nan_to_num(plants.inputs), plants.labels])
    trees = GradientBoostingRegressor(
        n_estimators=150, learning_rate=0.02, max_depth=2, min_samples_leaf=10, max_features=0.15, subsample=0.6
    ).set_params(random_state=0)
    return trees.fit(design[training], plants.volumes[training]).predict(design[left_out])


def network_estimates(plants: Plants, view: str) -> Array:
    """Also writes the network, trained on all plants."""

    def learner(training: Indices, left_out: Indices) -> Array:
        return predict_network(fit_network(plants, training, view), plants, left_out, view)

    export_network(fit_network(plants, plants.everyone, view), plants, view, ROOT / f"models/cassava-{view}.onnx")
    return validation.left_out_estimates(plants, learner, NETWORK_REPEATS)


def compare(plants: Plants, keep_networks: bool) -> dict[str, Array]:
    """Each model's estimates for the plants left out, after printing its row of the model card."""
    radar, labels = descriptor_families(plants), label_families(plants)
    learners: dict[str, validation.Learner] = {
        "mean": partial(mean_learner, plants),
        "genotype means": partial(genotype_learner, plants),
        "metadata": linear_learner(plants, labels, plants.inputs),
        "radar": linear_learner(plants, radar, plants.inputs),
        "descriptors": linear_learner(plants, radar + labels, plants.inputs),
        "selected families": partial(selecting_learner, plants),
        "boosted": partial(boosted_learner, plants),
    }
    for name, inputs in plants.reduced_inputs.items():
        learners[f"descriptors {name}"] = linear_learner(plants, radar + labels, inputs)
    estimates = {name: validation.left_out_estimates(plants, learner, REPEATS) for name, learner in learners.items()}
    if not keep_networks:
        estimates |= {view: network_estimates(plants, view) for view in ("paper", "crops")}
    estimates["descriptors + boosted"] = (estimates["descriptors"] + estimates["boosted"]) / 2

    print("model | RMSE | ratio to the mean | its 90% range over scans | rows in range")
    for name, each in estimates.items():
        baseline = estimates["mean"][: len(each)]
        errors = validation.errors(plants, each)
        ratios = errors / validation.errors(plants, baseline)
        low, high = validation.ratio_interval(plants, each, baseline)
        held = validation.coverage(plants, each, learners[name] if name in ("radar", "descriptors") else None)
        print(
            f"{name} | {errors.mean():.3f} ± {errors.std(ddof=1):.3f} | {ratios.mean():.3f} ± {ratios.std(ddof=1):.3f}"
            f" | {low:.2f} to {high:.2f} | {held:.1%}"
        )
    return estimates


def print_checks(plants: Plants, estimates: dict[str, Array]) -> None:
    def within_scan(values: Array) -> Array:
        return values - (np.bincount(plants.scans, values) / np.bincount(plants.scans))[plants.scans]

    def by_genotype(values: Array) -> Array:
        return values @ plants.genotype_indicators / plants.genotype_indicators.sum(axis=0)

    radar = estimates["radar"].mean(axis=0)
    print(f"{len(plants.volumes)} plants in {plants.rows.sum():.0f} rows, {plants.scans.max() + 1} distinct scans")
    print(f"radar within a scan: r = {np.corrcoef(within_scan(radar), within_scan(plants.volumes))[0, 1]:.2f}")
    print(f"radar ranking of genotypes: Spearman {spearmanr(by_genotype(radar), by_genotype(plants.volumes))[0]:.2f}")
    print(f"suggested first slice, median error: {np.median(np.abs(plants.suggested_start_errors)):.0f}")


def rounded(values: Array | float) -> Any:
    return np.vectorize(lambda value: float(f"{value:.6g}"))(values).tolist()


def accuracy(plants: Plants, estimates: Array) -> dict[str, float]:
    low, high = rounded(validation.range_offsets(plants, estimates))
    return {"error": rounded(validation.errors(plants, estimates).mean()), "low": low, "high": high}


def weights_of(model: LinearModel) -> dict[str, Any]:
    return {name: rounded(getattr(model, name)) for name in ("intercept", "variance", "weights")}


def familiar_distance(plants: Plants, scaling: Scaling) -> float:
    """A scan's distance is the root mean square of its row descriptors' standard scores."""
    _, firsts = np.unique(plants.scans, return_index=True)
    scores = scaling.scores(plants.inputs[firsts])[:, : len(plants.descriptors)]
    return float(np.quantile(np.sqrt((scores**2).mean(axis=1)), FAMILIAR_SHARE))


def write_model(plants: Plants, estimates: dict[str, Array]) -> None:
    """The keys are the fields of cassava::Trained."""
    radar = fit_linear(plants, plants.everyone, descriptor_families(plants))
    labelled = fit_linear(plants, plants.everyone, descriptor_families(plants) + label_families(plants))
    parts = validation.error_parts(plants, estimates["radar"])
    model = {
        "vocabulary": {"genotypes": plants.genotypes, "stages": plants.stages},
        "root_offset": ROOT_OFFSET,
        "input_limit": INPUT_LIMIT,
        "input_means": rounded(radar.scaling.means),
        "input_spreads": rounded(radar.scaling.spreads),
        "familiar_distance": rounded(familiar_distance(plants, radar.scaling)),
        "labelled_weights": weights_of(labelled),
        "radar_weights": weights_of(radar),
        "radar_error_parts": {name: rounded(variance) for name, variance in parts.items()},
    }
    earlier = json.loads(MODEL_FILE.read_text())
    for name in ("mean", "metadata", "radar", "descriptors", "paper", "crops"):
        model[name] = accuracy(plants, estimates[name]) if name in estimates else earlier[name]
    MODEL_FILE.write_text(json.dumps(model))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default=ROOT / "../shared/data/cassava")
    parser.add_argument("--keep-networks", action="store_true", help="keep the shipped networks and their errors")
    arguments = parser.parse_args()
    torch.set_num_threads(1)

    folder = ROOT / "build/training/cassava"
    subprocess.run([ROOT / "build/native/bin/cassava_training_data", arguments.data, folder], check=True)
    plants = load_plants(folder)
    estimates = compare(plants, arguments.keep_networks)
    print_checks(plants, estimates)
    write_model(plants, estimates)


if __name__ == "__main__":
    main()

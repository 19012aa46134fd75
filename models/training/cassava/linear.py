"""Bayesian ridge regression on the root scale, with a penalty for each family of descriptors.

Plants of one scan share an offset, so that seven neighbours do not count as seven independent cases. The variance of
each family, of that offset and of the noise is found by maximising the evidence (MacKay 1992) on the training plants.
"""

from dataclasses import dataclass

import numpy as np
from plants import ROOT_OFFSET, Array, Indices, Plants, to_root_scale

# Inputs count for no more than this many standard deviations.
INPUT_LIMIT = 3.0
SMALLEST_SPREAD = 1e-4
EVIDENCE_STEPS = 8
# These follow each plant's slice range, so their mean over a row depends on which plants a table happens to list.
SHAPE_FAMILIES = ["Log Hu moment", "Contour"]
# Where the search starts, and what it is drawn back to, as shares of the variance of the volumes.
ROW_SHARE, PLANT_SHARE, GENOTYPE_SHARE, STAGE_SHARE, SCAN_SHARE, NOISE_SHARE = 0.6, 0.1, 0.1, 0.05, 0.1, 0.55
SELECTED_SHARE, LEAST_EVIDENCE_GAIN = 0.15, 1.0


@dataclass(frozen=True)
class Scaling:
    means: Array
    spreads: Array

    @staticmethod
    def of(inputs: Array) -> "Scaling":
        return Scaling(np.nanmean(inputs, axis=0), np.maximum(np.nanstd(inputs, axis=0), SMALLEST_SPREAD))

    def scores(self, inputs: Array) -> Array:
        return np.nan_to_num((inputs - self.means) / self.spreads)

    def apply(self, inputs: Array) -> Array:
        return np.clip(self.scores(inputs), -INPUT_LIMIT, INPUT_LIMIT)


@dataclass(frozen=True)
class LinearModel:
    scaling: Scaling
    intercept: float
    # For the scaled inputs, then the labels.
    weights: Array
    # Of the errors on the root scale; squaring a mean would lose it.
    variance: float

    def predict(self, inputs: Array, labels: Array) -> Array:
        root = self.intercept + np.hstack([self.scaling.apply(inputs), labels]) @ self.weights
        return np.maximum(np.maximum(root, 0) ** 2 + self.variance - ROOT_OFFSET, 0)


@dataclass(frozen=True)
class Family:
    columns: Indices
    # Of one weight, before the data are seen.
    variance: float


def descriptor_families(plants: Plants) -> list[Family]:
    """One for each kind of descriptor of the row, and one for all of the plant's differences from its row."""
    names = np.array([name.split(",")[0] for name in plants.descriptors])
    kinds = np.setdiff1d(names, SHAPE_FAMILIES)
    of_row = [np.flatnonzero(names == kind) for kind in kinds]
    of_plant = Family(len(names) + np.arange(len(names)), PLANT_SHARE / len(names))
    return [*(Family(columns, ROW_SHARE / len(kinds) / len(columns)) for columns in of_row), of_plant]


def label_families(plants: Plants) -> list[Family]:
    columns = plants.inputs.shape[1] + np.arange(plants.labels.shape[1])
    genotypes, stages = np.split(columns, [len(plants.genotypes)])
    return [Family(genotypes, GENOTYPE_SHARE), Family(stages, STAGE_SHARE)]


def maximise_evidence(kernels: Array, targets: Array) -> tuple[Array, Array]:
    """The factor of each kernel, and the targets times the inverse of their covariance.

    Each factor has a prior at 1 that weighs as much as one observation. The constant 1 frees the intercept.
    """
    factors = np.ones(len(kernels))
    flat = kernels.reshape(len(kernels), -1)
    for _ in range(EVIDENCE_STEPS):
        inverse = np.linalg.inv(np.tensordot(factors, kernels, 1) + 1)
        solved = inverse @ targets
        explained = flat @ np.outer(solved, solved).ravel() + 1 / factors**2
        factors *= np.sqrt(explained / (flat @ inverse.ravel() + 1 / factors))
    return factors, np.linalg.solve(np.tensordot(factors, kernels, 1) + 1, targets)


def select_families(plants: Plants, training: Indices, candidates: list[Family]) -> list[Family]:
    """The alternative to shrinking them all: adds the family that raises the evidence most, while it is worth it."""
    design = Scaling.of(plants.inputs[training]).apply(plants.inputs[training])
    roots = to_root_scale(plants.volumes[training])
    targets = (roots - roots.mean()) / roots.std()
    scans = plants.scans[training]
    covariance = 1 + SCAN_SHARE * (scans[:, None] == scans) + NOISE_SHARE * np.eye(len(training))
    left = [Family(family.columns, SELECTED_SHARE / len(family.columns)) for family in candidates]

    def kernel(family: Family) -> Array:
        return family.variance * design[:, family.columns] @ design[:, family.columns].T

    def log_evidence(trial: Array) -> float:
        return float(-(targets @ np.linalg.solve(trial, targets) + np.linalg.slogdet(trial)[1]) / 2)

    chosen: list[Family] = []
    while left:
        gains = np.array([log_evidence(covariance + kernel(family)) for family in left]) - log_evidence(covariance)
        if gains.max() < LEAST_EVIDENCE_GAIN:
            break
        chosen.append(left.pop(gains.argmax()))
        covariance += kernel(chosen[-1])
    return chosen


def fit_linear(plants: Plants, training: Indices, families: list[Family]) -> LinearModel:
    scaling = Scaling.of(plants.inputs[training])
    design = np.hstack([scaling.apply(plants.inputs[training]), plants.labels[training]])
    roots = to_root_scale(plants.volumes[training])
    scans = plants.scans[training]

    kernels = [family.variance * design[:, family.columns] @ design[:, family.columns].T for family in families]
    kernels += [SCAN_SHARE * (scans[:, None] == scans), NOISE_SHARE * np.eye(len(training))]
    factors, solved = maximise_evidence(np.array(kernels), (roots - roots.mean()) / roots.std())

    weights = np.zeros(design.shape[1])
    for family, factor in zip(families, factors, strict=False):
        weights[family.columns] = roots.std() * factor * family.variance * design[:, family.columns].T @ solved
    variance = roots.var() * (factors[-2] * SCAN_SHARE + factors[-1] * NOISE_SHARE)
    return LinearModel(scaling, roots.mean() + roots.std() * solved.sum(), weights, variance)

"""Repeated cross-validation in which a scan's plants are left out together."""

from collections.abc import Callable, Iterator

import numpy as np
from plants import Array, Indices, Plants, to_root_scale

FOLDS = 5
RANGE_QUANTILES = (0.05, 0.95)

# Trains on the first plants, and estimates the second.
Learner = Callable[[Indices, Indices], Array]


def splits(plants: Plants, chosen: Indices, repeat: int) -> Iterator[tuple[Indices, Indices]]:
    _, scans = np.unique(plants.scans[chosen], return_inverse=True)
    folds = (np.random.default_rng(repeat).permutation(scans.max() + 1) % FOLDS)[scans]
    for fold in range(FOLDS):
        yield chosen[folds != fold], chosen[folds == fold]


def left_out_estimates(plants: Plants, learner: Learner, repeats: int, chosen: Indices | None = None) -> Array:
    """Indexed [repeat, plant]."""
    estimates = np.full((repeats, len(plants.volumes)), np.nan)
    for repeat in range(repeats):
        for training, left_out in splits(plants, plants.everyone if chosen is None else chosen, repeat):
            estimates[repeat, left_out] = learner(training, left_out)
    return estimates


def errors(plants: Plants, estimates: Array) -> Array:
    """The root-mean-square error of each repeat."""
    return np.sqrt(np.average((estimates - plants.volumes) ** 2, axis=1, weights=plants.rows))


def ratio_interval(plants: Plants, estimates: Array, baseline: Array) -> Array:
    """The 90% range of the ratio of two errors when the scans are drawn again with replacement."""
    scans = plants.scans.max() + 1
    draws = np.random.default_rng(0).multinomial(scans, np.full(scans, 1 / scans), size=2000)
    weights = draws[:, plants.scans] * plants.rows
    model, base = (weights @ ((each - plants.volumes) ** 2).mean(axis=0) for each in (estimates, baseline))
    return np.quantile(np.sqrt(model / base), RANGE_QUANTILES)


def root_residuals(plants: Plants, estimates: Array) -> Array:
    return to_root_scale(plants.volumes) - to_root_scale(estimates)


def range_offsets(plants: Plants, estimates: Array) -> Array:
    """What to add to an estimate, on the root scale, for the two ends of its range."""
    return np.nanquantile(root_residuals(plants, estimates), RANGE_QUANTILES)


def coverage(plants: Plants, estimates: Array, learner: Learner | None = None) -> float:
    """The share of left-out rows within their range.

    With a learner, each fold's ranges come from another cross-validation within its training scans. Without, for
    models too slow for that, they come from the errors in the other folds.
    """
    held = np.zeros(estimates.shape)
    residuals = root_residuals(plants, estimates)
    for repeat in range(len(estimates)):
        for training, left_out in splits(plants, plants.everyone, repeat):
            known = left_out_estimates(plants, learner, 1, training)[0] if learner else estimates[repeat].copy()
            known[left_out] = np.nan
            low, high = range_offsets(plants, known)
            held[repeat, left_out] = (low <= residuals[repeat, left_out]) & (residuals[repeat, left_out] <= high)
    return float(np.average(held.mean(axis=0), weights=plants.rows))


def error_parts(plants: Plants, estimates: Array) -> dict[str, float]:
    """The variance of the errors, split into what a genotype shares, what a scan shares and each plant's own."""
    residuals = estimates - plants.volumes
    products = residuals.T @ residuals / len(residuals)
    same_scan = plants.scans[:, None] == plants.scans
    same_genotype = plants.genotype_indicators @ plants.genotype_indicators.T > 0
    genotype = max(products[same_genotype & ~same_scan].mean(), 0)
    scan = max(products[same_scan & ~np.eye(len(products), dtype=bool)].mean() - genotype, 0)
    return {"genotype": genotype, "scan": scan, "plant": products.diagonal().mean() - genotype - scan}

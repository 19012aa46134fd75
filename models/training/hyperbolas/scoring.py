"""Scores a network on simulated scenes that it was not trained on, and calibrates its confidence there."""

from collections.abc import Callable

import numpy as np
import torch
from examples import Example, Role, make_batch
from network import CELL
from torch.nn import functional

# In columns and rows: two thirds of a wavelength along the line, and of a period in time.
TOLERANCE = (4.0, 4.0)
LEAST_LOGIT = -4.0

Heat = Callable[[torch.Tensor, torch.Tensor], torch.Tensor]


@torch.no_grad()
def matched_peaks(heat_of: Heat, scenes: list[Example], channels: list[int]) -> tuple[np.ndarray, np.ndarray, int]:
    """The logit of every peak, whether it found a target, and how many targets there were."""
    logits, hits, targets = [], [], 0
    for scene in scenes:
        columns, rows = scene.planes.shape[1:]
        batch = make_batch([scene], (max(112, -(-columns // 8) * 8), max(72, -(-rows // 8) * 8)), channels)
        heat = heat_of(batch.planes, batch.picture)[:, : columns // CELL, : rows // CELL]
        is_peak = (heat == functional.max_pool2d(heat, 3, 1, 1)) & (heat > LEAST_LOGIT)
        heights, places = heat[is_peak].numpy(), is_peak[0].nonzero().numpy() * CELL + (CELL - 1) / 2
        apexes = np.stack([scene.labels["column"], scene.labels["row"]], 1)
        wanted = (scene.labels["role"] == Role.EXACT) & (apexes[:, 0] >= 0) & (apexes[:, 0] < columns)
        free = np.ones(len(apexes), bool)
        targets += int(wanted.sum())
        for index in np.argsort(-heights):
            near = np.flatnonzero(free & (np.abs(apexes - places[index]) <= TOLERANCE).all(1))[:1]
            free[near] = False
            if wanted[near].all():
                logits.append(heights[index])
                hits.append(len(near) > 0)
    return np.array(logits), np.array(hits), targets


def average_precision(logits: np.ndarray, hits: np.ndarray, targets: int) -> float:
    ranked = hits[np.argsort(-logits)]
    precision = np.cumsum(ranked) / np.arange(1, len(ranked) + 1)
    return float((np.maximum.accumulate(precision[::-1])[::-1] * ranked).sum() / targets)


def calibration(logits: np.ndarray, hits: np.ndarray) -> tuple[float, float]:
    """Platt's scaling: the scale and shift of the logit after which it is the log odds that a peak is a target."""
    inputs = np.stack([logits, np.ones_like(logits)], 1).astype(float)
    weights = np.zeros(2)
    for _ in range(25):
        chance = 1 / (1 + np.exp(-inputs @ weights))
        weights += np.linalg.solve((inputs.T * chance * (1 - chance)) @ inputs, inputs.T @ (hits - chance))
    return float(weights[0]), float(weights[1])

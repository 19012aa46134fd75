"""Reads the examples that make_examples wrote, and cuts batches from them."""

from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

import numpy as np
import torch
from network import CELL

# The order of detect::network::Plane, and then the mask.
RECORDED, PROCESSED, AGC, NCC, SOBEL, MASK = range(6)
PLANE_COUNT = 6
STEPS_PER_UNIT = 32
LABEL = np.dtype(
    [
        (name, "<f4")
        for name in ["role", "column", "row", "left", "top", "right", "bottom", "metal", "curvature", "slope"]
    ],
)
APEX_SPREAD = 2.0
# The apex of a wide box is less certain, so its peak is this share of the box's width.
SPREAD_PER_WIDTH = 0.11


class Role(IntEnum):
    """What a label knows; see example.hpp."""

    EXACT = 0
    BOXED = 1
    SOMEWHERE = 2
    IGNORED = 3


@dataclass
class Example:
    picture: bool
    labels: np.ndarray
    planes: np.ndarray  # [plane, column, row]


@dataclass
class Batch:
    planes: torch.Tensor
    picture: torch.Tensor
    heat: torch.Tensor
    heat_weight: torch.Tensor
    mask: torch.Tensor
    mask_weight: torch.Tensor
    cells: torch.Tensor  # [crop, column, row] of each cell near an apex
    cell_weight: torch.Tensor
    cell_labels: dict[str, torch.Tensor]
    somewhere: list[tuple[int, slice, slice]]


def read_examples(path: Path) -> list[Example]:
    data = np.memmap(path, dtype=np.int8, mode="r").view(np.ndarray)
    examples, offset = [], 0
    while offset < len(data):
        picture, columns, rows, count = data[offset : offset + 16].view("<i4").tolist()
        planes_at = offset + 16 + count * LABEL.itemsize
        labels = data[offset + 16 : planes_at].view(LABEL)
        offset = planes_at + PLANE_COUNT * columns * rows
        examples.append(Example(bool(picture), labels, data[planes_at:offset].reshape(PLANE_COUNT, columns, rows)))
    return examples


def cut(example: Example, size: tuple[int, int], random: np.random.Generator, top_share: float = 0.6) -> Example:
    """A random crop, perhaps mirrored and of opposite polarity. The ends and the top of a line come up often."""
    spare_columns, spare_rows = (max(0, have - want) for have, want in zip(example.planes.shape[1:], size, strict=True))
    left = min(max(int(random.integers(-24, spare_columns + 25)), 0), spare_columns)
    top = 0 if random.random() < top_share else int(random.integers(0, spare_rows + 1))
    planes = example.planes[:, left : left + size[0], top : top + size[1]].copy()
    labels = example.labels.copy()
    for name in ("column", "left", "right"):
        labels[name] -= left
    for name in ("row", "top", "bottom"):
        labels[name] -= top
    if random.random() < 0.5:
        last = planes.shape[1] - 1
        planes = planes[:, ::-1]
        labels["column"] = last - labels["column"]
        labels["left"], labels["right"] = last - labels["right"], last - labels["left"]
    if random.random() < 0.5:
        planes[:SOBEL] *= -1
    return Example(example.picture, clip_labels(labels, *planes.shape[1:]), planes)


def stacked_tops(examples: list[Example], size: tuple[int, int], random: np.random.Generator) -> Example:
    """The tops of pictures, one below another. That is where a wall's boxes are, so one crop then teaches more."""
    rows = size[1] // len(examples)
    planes, labels = np.zeros((PLANE_COUNT, *size), np.int8), []
    for index, example in enumerate(examples):
        crop = cut(example, (size[0], rows), random, top_share=1)
        planes[:, : crop.planes.shape[1], index * rows : index * rows + crop.planes.shape[2]] = crop.planes
        for name in ("row", "top", "bottom"):
            crop.labels[name] += index * rows
        labels.append(crop.labels)
    return Example(True, np.concatenate(labels), planes)


def clip_labels(labels: np.ndarray, columns: int, rows: int) -> np.ndarray:
    """Labels what is left of each hyperbola as one at the end of a line would be."""
    width = labels["right"] - labels["left"]
    labels["left"] = labels["left"].clip(-0.5, columns - 0.5)
    labels["right"] = labels["right"].clip(-0.5, columns - 0.5)
    share = (labels["right"] - labels["left"]) / width
    boxed = labels["role"] == Role.BOXED
    labels["column"][boxed] = ((labels["left"] + labels["right"]) / 2)[boxed]
    outside = (labels["column"] < -1) | (labels["column"] > columns) | (labels["row"] < 0) | (labels["row"] > rows - 2)
    labels["role"][outside | ((labels["role"] != Role.EXACT) & (share < 0.6))] = Role.IGNORED
    return labels[(share > 0.2) & (labels["bottom"] > 0) & (labels["top"] < rows)]


def cells_between(low: float, high: float) -> slice:
    return slice(max(0, int(low / CELL)), max(0, int(high / CELL) + 1))


def apex_peaks(labels: np.ndarray, cells: tuple[int, int]) -> np.ndarray:
    """[label, column, row]: a bell about each apex, 1 in the nearest cell."""

    def bell(count: int, centre: np.ndarray, spread: np.ndarray) -> np.ndarray:
        distance = np.arange(count, dtype=np.float32) * CELL + (CELL - 1) / 2 - centre[:, None]
        values = np.exp(-0.5 * np.minimum((distance / spread[:, None]) ** 2, 40))
        return values / values.max(axis=1, keepdims=True)

    least = np.full(len(labels), APEX_SPREAD, np.float32)
    by_width = (labels["right"] - labels["left"]) * np.where(labels["role"] == Role.BOXED, 1, 0.6) * SPREAD_PER_WIDTH
    along = bell(cells[0], labels["column"], np.maximum(least, by_width.astype(np.float32)))
    return along[:, :, None] * bell(cells[1], labels["row"], least)[:, None, :]


def make_batch(crops: list[Example], size: tuple[int, int], channels: list[int]) -> Batch:
    """`channels` names the plane of each input channel; -1 leaves it empty."""
    cells = (size[0] // CELL, size[1] // CELL)
    planes = np.zeros((len(crops), PLANE_COUNT + 1, *size), np.int8)
    heat = np.zeros((len(crops), *cells), np.float32)
    heat_weight = np.ones_like(heat)
    near, weights, owners = [np.zeros((0, 3), int)], [np.zeros(0)], [np.zeros(0, LABEL)]
    somewhere = []
    for index, crop in enumerate(crops):
        planes[index, :PLANE_COUNT, : crop.planes.shape[1], : crop.planes.shape[2]] = crop.planes
        for label in crop.labels[crop.labels["role"] >= Role.SOMEWHERE]:
            area = (index, cells_between(label["left"], label["right"]), cells_between(label["top"], label["bottom"]))
            heat_weight[area] = 0
            if label["role"] == Role.SOMEWHERE:
                somewhere.append((*area[:2], cells_between(label["top"], (label["top"] + label["bottom"]) / 2)))
        located = crop.labels[crop.labels["role"] <= Role.BOXED]
        if len(located):
            peaks = apex_peaks(located, cells)
            heat[index] = peaks.max(axis=0)
            columns, rows = np.nonzero(heat[index] > 0.3)
            heat_weight[index, columns, rows] = 1
            owner, weight = peaks[:, columns, rows].argmax(axis=0), heat[index, columns, rows] ** 2
            near.append(np.stack([np.full_like(columns, index), columns, rows], axis=1))
            weights.append(weight / np.bincount(owner, weight)[owner])
            owners.append(located[owner])
    labels = np.concatenate(owners)
    # The mask plane holds 1 + the mask where it is known, and 0 elsewhere.
    mask = torch.nn.functional.avg_pool2d(torch.from_numpy(planes[:, MASK]).float() / STEPS_PER_UNIT, CELL)
    inputs = torch.from_numpy(planes[:, channels]).contiguous(memory_format=torch.channels_last)
    return Batch(
        planes=inputs.float() / STEPS_PER_UNIT,
        picture=torch.tensor([float(crop.picture) for crop in crops]),
        heat=torch.from_numpy(heat),
        heat_weight=torch.from_numpy(heat_weight),
        mask=(mask - 1).clamp(0, 1),
        mask_weight=(mask >= 1).float(),
        cells=torch.from_numpy(np.concatenate(near)),
        cell_weight=torch.from_numpy(np.concatenate(weights)).float(),
        cell_labels={name: torch.from_numpy(labels[name].copy()) for name in LABEL.names or ()},
        somewhere=somewhere,
    )

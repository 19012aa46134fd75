"""The harvested plants, as cassava_training_data describes them."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Indices = NDArray[np.int64]

# Volumes are skewed and reach 0; their errors are about even on the scale sqrt(volume + ROOT_OFFSET).
ROOT_OFFSET = 0.25


def to_root_scale(volumes: Array) -> Array:
    return np.sqrt(np.maximum(volumes, 0) + ROOT_OFFSET)


@dataclass(frozen=True)
class Plants:
    """Arrays have one entry for each plant."""

    folder: Path
    descriptors: list[str]
    genotypes: list[str]
    stages: list[str]
    # Copies of a scan under two names share a number.
    scans: Indices
    # How many rows of the table show the plant. Errors are counted by row.
    rows: Array
    volumes: Array
    # The row's descriptors, then the plant's differences from them.
    inputs: Array
    # The same when something is missing, by what is left.
    reduced_inputs: dict[str, Array]
    # Indicators of genotype, then of stage.
    labels: Array
    # What the network is given besides pictures.
    measures: Array
    suggested_start_errors: Array

    @property
    def everyone(self) -> Indices:
        return np.arange(len(self.volumes))

    @property
    def genotype_indicators(self) -> Array:
        return self.labels[:, : len(self.genotypes)]

    @property
    def stage_indicators(self) -> Array:
        return self.labels[:, len(self.genotypes) :]

    def mean_volume(self, chosen: Indices) -> float:
        return float(np.average(self.volumes[chosen], weights=self.rows[chosen]))


def load_plants(folder: Path) -> Plants:
    written = json.loads((folder / "plants.json").read_text())

    def column(name: str) -> Array:
        return np.array([plant[name] for plant in written["plants"]], dtype=np.float64)

    numbers: dict[int, int] = {}
    return Plants(
        folder=folder,
        descriptors=written["descriptors"],
        genotypes=written["genotypes"],
        stages=written["stages"],
        scans=np.array([numbers.setdefault(plant["scan"], len(numbers)) for plant in written["plants"]]),
        rows=column("rows"),
        volumes=column("volume"),
        inputs=column("inputs"),
        reduced_inputs={name: column(f"inputs_{name}") for name in ("without_table", "from_left", "from_right")},
        labels=column("labels"),
        measures=column("measures"),
        suggested_start_errors=np.array(written["suggested_start_errors"]),
    )

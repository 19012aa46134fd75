"""The training loops."""

import time
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import torch
from examples import AGC, Batch, Example, cut, make_batch, stacked_tops
from losses import losses
from network import HyperbolaNetwork, WindowNetwork
from optimiser import Optimiser
from torch.nn import functional

Sets = dict[str, list[Example]]

# A crop's columns and rows. Every seventh batch is tall, for deep records.
USUAL_SIZE, TALL_SIZE = (112, 72), (112, 128)
TALL_COUNTS = {"scenes": 6, "walls": 3, "bars": 2, "utilities": 1, "empty": 1}
TALL_EVERY = 7
PEAK_RATE = 5e-3
WARM_UP_STEPS = 60
REPORT_EVERY = 250


@dataclass(frozen=True)
class Stage:
    steps: int
    # The rate falls evenly to nothing over the last so many steps.
    cooling_steps: int
    # How many crops of a batch each set gives.
    counts: dict[str, int]
    # Crops that hold the tops of two walls.
    double_walls: int = 0
    # Multiplies parts of the loss.
    emphasis: dict[str, float] = field(default_factory=dict)

    def rate_at(self, step: int) -> float:
        return PEAK_RATE * min((step + 1) / WARM_UP_STEPS, 1, (self.steps - step) / self.cooling_steps)


# Simulated scenes teach what a hyperbola is. How people box real ones takes longer to learn, and gets more time later.
FIRST = Stage(1500, 1, {"scenes": 11, "walls": 6, "bars": 1, "utilities": 1, "empty": 1})
SECOND = Stage(
    steps=3250,
    cooling_steps=2250,
    counts={"scenes": 10, "walls": 2, "bars": 1, "utilities": 1, "empty": 1},
    double_walls=5,
    emphasis={"box": 2.5, "kind": 1.5, "mask": 0.5},
)
COMPARISON = replace(FIRST, steps=500, cooling_steps=350)
WINDOW = replace(FIRST, steps=800, cooling_steps=600)


def draw_batch(sets: Sets, stage: Stage, step: int, channels: list[int], random: np.random.Generator) -> Batch:
    def some(name: str, count: int) -> list[Example]:
        return [sets[name][index] for index in random.integers(len(sets[name]), size=count)]

    tall = step % TALL_EVERY == TALL_EVERY - 1
    size, counts = (TALL_SIZE, TALL_COUNTS) if tall else (USUAL_SIZE, stage.counts)
    crops = [
        cut(max(some(name, 5 if tall else 1), key=lambda example: example.planes.shape[2]), size, random)
        for name, count in counts.items()
        for _ in range(count)
    ]
    if not tall:
        crops += [stacked_tops(some("walls", 2), size, random) for _ in range(stage.double_walls)]
    return make_batch(crops, size, channels)


def train_stage(
    model: HyperbolaNetwork, sets: Sets, stage: Stage, channels: list[int], seed: int, checkpoint: Path
) -> None:
    random = np.random.default_rng(seed)
    optimiser = Optimiser(model)
    totals: Counter[str] = Counter()
    for step in range(stage.steps):
        batch = draw_batch(sets, stage, step, channels, random)
        parts = losses(model(batch.planes, batch.picture), batch)
        model.zero_grad()
        torch.stack([value * stage.emphasis.get(name, 1) for name, value in parts.items()]).sum().backward()
        optimiser.step(stage.rate_at(step))
        totals.update({name: value.item() for name, value in parts.items()})
        if (step + 1) % REPORT_EVERY == 0:
            means = ", ".join(f"{name} {total / REPORT_EVERY:.3f}" for name, total in totals.items())
            print(f"step {step + 1}, {time.process_time():.0f} s: {means}", flush=True)
            totals.clear()
            torch.save(model.state_dict(), checkpoint)


def train_hyperbolas(
    sets: Sets, stages: list[Stage], channels: list[int], seed: int, checkpoint: Path
) -> HyperbolaNetwork:
    torch.manual_seed(seed)
    model = HyperbolaNetwork().to(memory_format=torch.channels_last)
    for index, stage in enumerate(stages):
        train_stage(model, sets, stage, channels, seed + index, checkpoint)
    return model.eval()


def train_window(sets: Sets, seed: int) -> WindowNetwork:
    """Every window of a crop is a sample. Those at an apex count more, or they would be lost among the rest."""
    apex_weight = torch.tensor(8.0)
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    model = WindowNetwork()
    adam = torch.optim.Adam(model.parameters())
    for step in range(WINDOW.steps):
        batch = draw_batch(sets, WINDOW, step, [AGC], random)
        apex = (batch.heat > 0.7).float()
        weight = batch.heat_weight * (apex + (batch.heat < 0.15))
        logits = model.logits(batch.planes)[:, 0]
        adam.zero_grad()
        functional.binary_cross_entropy_with_logits(logits, apex, weight, pos_weight=apex_weight).backward()
        adam.param_groups[0]["lr"] = 2 * WINDOW.rate_at(step)
        adam.step()
    return model.eval()

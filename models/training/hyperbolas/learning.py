"""The training loops."""

import time
from collections import Counter
from collections.abc import Callable

import numpy as np
import torch
from torch.nn import functional

from examples import AGC, Batch, Example, cut, make_batch
from losses import losses
from network import HyperbolaNetwork, WindowNetwork
from optimiser import Optimiser

Sets = dict[str, list[Example]]

# A crop's columns and rows, and how many crops each set gives. Every seventh batch is tall, for deep records.
USUAL_BATCH = ((112, 72), {"scenes": 11, "walls": 6, "bars": 1, "utilities": 1, "empty": 1})
TALL_BATCH = ((112, 128), {"scenes": 6, "walls": 3, "bars": 2, "utilities": 1, "empty": 1})
TALL_EVERY = 7
PEAK_RATE = 5e-3
WARM_UP_STEPS = 60
# The rate falls evenly to nothing over this share of the steps.
COOLING_SHARE = 0.7
REPORT_EVERY = 500


def draw_batch(sets: Sets, step: int, channels: list[int], random: np.random.Generator) -> Batch:
    tall = step % TALL_EVERY == TALL_EVERY - 1
    size, counts = TALL_BATCH if tall else USUAL_BATCH
    crops = []
    for name, count in counts.items():
        for _ in range(count):
            choices = [sets[name][index] for index in random.integers(len(sets[name]), size=5 if tall else 1)]
            crops.append(cut(max(choices, key=lambda example: example.planes.shape[2]), size, random))
    return make_batch(crops, size, channels)


def rate_at(step: int, steps: int) -> float:
    return PEAK_RATE * min((step + 1) / WARM_UP_STEPS, 1, (steps - step) / (COOLING_SHARE * steps))


def train_hyperbolas(
    sets: Sets, channels: list[int], steps: int, seed: int, checkpoint: Callable[[HyperbolaNetwork], None]
) -> HyperbolaNetwork:
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    model = HyperbolaNetwork().to(memory_format=torch.channels_last)
    optimiser = Optimiser(model)
    totals: Counter[str] = Counter()
    for step in range(steps):
        batch = draw_batch(sets, step, channels, random)
        parts = losses(model(batch.planes, batch.picture), batch)
        model.zero_grad()
        torch.stack(list(parts.values())).sum().backward()
        optimiser.step(rate_at(step, steps))
        totals.update({name: value.item() for name, value in parts.items()})
        if (step + 1) % REPORT_EVERY == 0:
            means = ", ".join(f"{name} {total / REPORT_EVERY:.3f}" for name, total in totals.items())
            print(f"step {step + 1}, {time.process_time():.0f} s: {means}", flush=True)
            totals.clear()
            checkpoint(model)
    return model.eval()


def train_window(sets: Sets, steps: int, seed: int) -> WindowNetwork:
    """Every window of a crop is a sample. Those at an apex count more, or they would be lost among the rest."""
    apex_weight = torch.tensor(8.0)
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    model = WindowNetwork()
    adam = torch.optim.Adam(model.parameters())
    for step in range(steps):
        batch = draw_batch(sets, step, [AGC], random)
        apex = (batch.heat > 0.7).float()
        weight = batch.heat_weight * (apex + (batch.heat < 0.15))
        logits = model.logits(batch.planes)[:, 0]
        adam.zero_grad()
        functional.binary_cross_entropy_with_logits(logits, apex, weight, pos_weight=apex_weight).backward()
        adam.param_groups[0]["lr"] = 2 * rate_at(step, steps)
        adam.step()
    return model.eval()

"""The two-sided CNN-LSTM.

The paper gives the widths: convolutions of 16 and 32 channels, an LSTM of 64, and two linear layers on both sides'
states with the descriptors and metadata. It gives no kernel sizes or strides; these keep training to minutes.
"""

from pathlib import Path

import numpy as np
import torch
from plants import Array, Indices, Plants
from torch import Tensor, nn

PICTURES = (2, 21, 128, 128)
EPOCHS = 10
BATCH = 8


class CnnLstm(nn.Module):
    def __init__(self, measures: Array, mean_volume: float) -> None:
        super().__init__()
        self.measure_means = nn.Buffer(torch.tensor(measures.mean(axis=0), dtype=torch.float32))
        # No spread below that of an even indicator, so that a rare label does not become a huge input.
        self.measure_spreads = nn.Buffer(torch.tensor(np.maximum(measures.std(axis=0), 0.5), dtype=torch.float32))
        self.mean_volume = mean_volume
        self.convolutions = nn.Sequential(
            nn.Conv2d(1, 16, kernel_size=5, stride=4, padding=2),
            nn.ReLU(inplace=True),
            nn.Conv2d(16, 32, kernel_size=3, stride=2, padding=1),
            nn.ReLU(inplace=True),
        )
        self.depth = nn.LSTM(32, 64, batch_first=True)
        self.head = nn.Sequential(nn.Linear(2 * 64 + measures.shape[1], 64), nn.ReLU(), nn.Dropout(), nn.Linear(64, 1))

    def forward(self, pictures: Tensor, measures: Tensor) -> Tensor:
        """Pictures are grey levels, of which 128 is no echo and about 16 a usual one."""
        sides, slices, rows, columns = PICTURES
        features = self.convolutions((pictures.reshape(-1, 1, rows, columns) - 128) / 16).mean(dim=(2, 3))
        _, (states, _) = self.depth(features.reshape(-1, slices, 32))
        scaled = ((measures - self.measure_means) / self.measure_spreads).clamp(-3, 3)
        return self.mean_volume + self.head(torch.cat([states.reshape(-1, sides * 64), scaled], dim=1))[:, 0]


def inputs_of(plants: Plants, view: str, chosen: Indices) -> tuple[Tensor, Tensor]:
    pictures = np.memmap(plants.folder / f"{view}.u8", dtype=np.uint8, mode="r").reshape(-1, *PICTURES)
    return torch.from_numpy(pictures[chosen]).float(), torch.from_numpy(plants.measures[chosen]).float()


def batches(chosen: Indices) -> list[Indices]:
    return np.array_split(chosen, -(-len(chosen) // BATCH))


def fit_network(plants: Plants, training: Indices, view: str) -> CnnLstm:
    torch.manual_seed(0)
    order = np.random.default_rng(0)
    network = CnnLstm(plants.measures[training], plants.mean_volume(training))
    network.convolutions.to(memory_format=torch.channels_last)  # Quicker on a CPU.
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 2e-3, total_steps=EPOCHS * len(batches(training)))
    for _ in range(EPOCHS):
        for batch in batches(order.permutation(training)):
            errors = network(*inputs_of(plants, view, batch)) - torch.from_numpy(plants.volumes[batch])
            optimiser.zero_grad()
            errors.square().mean().sqrt().backward()
            optimiser.step()
            schedule.step()
    return network.eval()


@torch.no_grad()
def predict_network(network: CnnLstm, plants: Plants, chosen: Indices, view: str) -> Array:
    volumes = [network(*inputs_of(plants, view, batch)).numpy() for batch in batches(chosen)]
    return np.maximum(np.concatenate(volumes), 0).astype(np.float64)


def export_network(network: CnnLstm, plants: Plants, view: str, path: Path) -> None:
    example = inputs_of(plants, view, plants.everyone[:1])
    torch.onnx.export(
        network, example, path, input_names=["pictures", "measures"], output_names=["volume"], dynamo=False
    )

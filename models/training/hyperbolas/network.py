"""The two networks. Tensors are [batch, channel, column, row], the order in which radargrams are stored."""

import torch
from torch import nn
from torch.nn import functional

# Columns and rows of the input to one cell of the output.
CELL = 2
# The order of detect::network::Map.
HEAT, MASK, METAL, APEX_COLUMN, APEX_ROW, LEFT, TOP, RIGHT, BOTTOM, CURVATURE, SLOPE = range(11)
MAP_COUNT = 11
INPUT_CHANNELS = 4
WINDOW = (20, 15)
# What an output of 0 stands for, so that training starts near the answers.
TYPICAL_SIZES = (10.0, 4.5, 10.0, 6.0, 0.15, 1.5)


def convolution(
    inputs: int, outputs: int, size: int = 3, stride: int = 1, dilation: tuple[int, int] = (1, 1)
) -> nn.Sequential:
    padding = (dilation[0] * (size // 2), dilation[1] * (size // 2))
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, padding, dilation, bias=False), nn.BatchNorm2d(outputs)
    )


class Residual(nn.Module):
    def __init__(self, channels: int, dilation: tuple[int, int] = (1, 1)) -> None:
        super().__init__()
        self.first = convolution(channels, channels)
        self.second = convolution(channels, channels, dilation=dilation)
        nn.init.constant_(self.second[1].weight, 0.3)

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        return (self.second(self.first(features).relu_()) + features).relu_()


class HyperbolaNetwork(nn.Module):
    """A small U: most of the work is at a quarter and an eighth of the input's size, where it is cheap.

    An output depends on the input up to 80 columns away; detect/network/tiles.cpp overlaps tiles by that much.
    """

    def __init__(self) -> None:
        super().__init__()
        stem, fine, coarse, head = 32, 48, 80, 64
        self.stem = convolution(INPUT_CHANNELS, stem, size=5, stride=2)
        self.to_fine = convolution(stem, fine, stride=2)
        self.fine = Residual(fine)
        self.to_coarse = convolution(fine, coarse, stride=2)
        # People box only the plain hyperbolas of a picture, whereas in a recording the faint ones count too.
        self.picture_shift = nn.Parameter(torch.randn(1, coarse, 1, 1) * 0.3)
        self.coarse = nn.Sequential(Residual(coarse, (2, 1)), Residual(coarse, (2, 2)))
        self.from_coarse = convolution(coarse, fine, size=1)
        self.merge = convolution(fine, head)
        self.mix = convolution(head, head, size=1)
        self.head = nn.Conv2d(head, MAP_COUNT * 4, 1)
        with torch.no_grad():
            self.head.weight *= 0.2
            assert self.head.bias is not None
            self.head.bias.zero_()
            self.head.bias.view(MAP_COUNT, 4)[[HEAT, MASK]] = -3.5

    def forward(self, planes: torch.Tensor, picture: torch.Tensor) -> torch.Tensor:
        fine = self.fine(self.to_fine(self.stem(planes).relu_()).relu_())
        coarse = self.coarse((self.to_coarse(fine) + picture.view(-1, 1, 1, 1) * self.picture_shift).relu_())
        merged = self.merge(fine + functional.interpolate(self.from_coarse(coarse), scale_factor=2.0)).relu_()
        return functional.pixel_shuffle(self.head(self.mix(merged).relu_()), 2)


def sizes(raw: torch.Tensor) -> torch.Tensor:
    """The box's four distances, the curvature and the slope, from the maps LEFT to SLOPE on axis 1."""
    return raw.clamp(-4, 4).exp() * torch.tensor(TYPICAL_SIZES).view(1, -1, *[1] * (raw.dim() - 2))


class Decoded(nn.Module):
    """What is exported: probabilities, and lengths in columns and rows."""

    def __init__(self, network: nn.Module, heat_scale: float, heat_shift: float) -> None:
        super().__init__()
        self.network, self.heat_scale, self.heat_shift = network, heat_scale, heat_shift

    def forward(self, planes: torch.Tensor, picture: torch.Tensor) -> torch.Tensor:
        raw = self.network(planes, picture)
        heat = raw[:, :MASK] * self.heat_scale + self.heat_shift
        shares = torch.cat([heat, raw[:, MASK:APEX_COLUMN]], 1).sigmoid()
        return torch.cat([shares, raw[:, APEX_COLUMN:LEFT] * CELL, sizes(raw[:, LEFT:])], 1)


class WindowNetwork(nn.Module):
    """The 300-25-1 perceptron, written as a convolution so that one pass slides it over a whole tile."""

    def __init__(self) -> None:
        super().__init__()
        self.hidden = nn.Conv2d(1, 25, WINDOW, CELL, padding=(9, 5))
        self.output = nn.Conv2d(25, 1, 1)

    def logits(self, planes: torch.Tensor) -> torch.Tensor:
        # Three more rows at the bottom put the apex a third of the way down the window.
        return self.output(self.hidden(functional.pad(planes, (0, 3))).tanh())

    def forward(self, planes: torch.Tensor) -> torch.Tensor:
        return self.logits(planes).sigmoid()

    @torch.no_grad()
    def rescale(self, scale: float, shift: float) -> None:
        assert self.output.bias is not None
        self.output.weight *= scale
        self.output.bias.mul_(scale).add_(shift)

"""Muon (Jordan et al. 2024) for the convolutions, which learns in far fewer steps than Adam does."""

import torch

MOMENTUM = 0.9
NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)
# Gives an update the size that Adam's has, so that one learning rate serves both.
ADAM_SIZE = 0.2
WEIGHT_DECAY = 0.1


def orthogonalised(matrix: torch.Tensor) -> torch.Tensor:
    """Brings every singular value of a wide matrix near to 1."""
    linear, cubic, quintic = NEWTON_SCHULZ
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=cubic, alpha=quintic), matrix, beta=linear)
    return matrix


class Optimiser:
    """Muon for the convolutions that a batch norm follows, and Adam for the rest."""

    def __init__(self, model: torch.nn.Module) -> None:
        inner = {name: value for name, value in model.named_parameters() if name.endswith(".0.weight")}
        self.kernels = [(value, torch.zeros_like(value)) for value in inner.values()]
        rest = [value for name, value in model.named_parameters() if name not in inner]
        self.adam = torch.optim.Adam(rest, betas=(0.9, 0.99), fused=True)

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for kernel, momentum in self.kernels:
            assert kernel.grad is not None
            momentum.lerp_(kernel.grad, 1 - MOMENTUM)
            update = orthogonalised(kernel.grad.lerp(momentum, MOMENTUM).reshape(len(kernel), -1))
            kernel.mul_(1 - rate * WEIGHT_DECAY)
            kernel.add_(update.view(kernel.shape), alpha=-rate * ADAM_SIZE * max(update.shape) ** 0.5)
        self.adam.param_groups[0]["lr"] = rate
        self.adam.step()

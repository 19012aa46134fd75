"""How far a batch's outputs are from its labels."""

import network
import torch
from examples import Batch, Role
from torch.nn import functional

# Labels near an apex count this much, beside the heat map's 1.
BOX_WEIGHT = {Role.EXACT: 0.4, Role.BOXED: 2.0}
KIND_WEIGHT = {Role.EXACT: 0.15, Role.BOXED: 0.6}
APEX_WEIGHT, SHAPE_WEIGHT, MASK_WEIGHT, SOMEWHERE_WEIGHT = 0.3, 0.4, 0.02, 0.3


def heat_loss(logits: torch.Tensor, batch: Batch) -> torch.Tensor:
    """Quality focal loss (Li et al. 2020): cells that are already right count for little."""
    entropy = functional.binary_cross_entropy_with_logits(logits, batch.heat, reduction="none")
    return (entropy * (logits.sigmoid() - batch.heat).square() * batch.heat_weight).sum()


def box_loss(found: torch.Tensor, wanted: torch.Tensor) -> torch.Tensor:
    """One minus the generalised overlap of boxes given as distances from one point to their four sides."""

    def area(sides: torch.Tensor) -> torch.Tensor:
        return (sides[:, 0] + sides[:, 2]).clamp(min=0) * (sides[:, 1] + sides[:, 3]).clamp(min=0)

    shared, hull = area(torch.minimum(found, wanted)), area(torch.maximum(found, wanted))
    union = area(found) + area(wanted) - shared
    return 1 - shared / union + (hull - union) / hull


def apex_losses(maps: torch.Tensor, batch: Batch) -> dict[str, torch.Tensor]:
    crop, column, row = batch.cells.T
    raw, label = maps[crop, :, column, row], batch.cell_labels
    x, y = (index * network.CELL + (network.CELL - 1) / 2 for index in (column, row))
    exact = label["role"] == Role.EXACT

    def weights(by_role: dict[Role, float]) -> torch.Tensor:
        return batch.cell_weight * torch.where(exact, by_role[Role.EXACT], by_role[Role.BOXED])

    sizes = network.sizes(raw[:, network.LEFT :])
    sides = torch.stack([x - label["left"], y - label["top"], label["right"] - x, label["bottom"] - y], 1)
    offset = torch.stack([label["column"] - x, label["row"] - y], 1) / network.CELL
    shape = torch.stack([label["curvature"], label["slope"]], 1).clamp(min=1e-3)
    apex = functional.smooth_l1_loss(raw[:, network.APEX_COLUMN : network.LEFT], offset, reduction="none", beta=0.3)
    kind = functional.binary_cross_entropy_with_logits(raw[:, network.METAL], label["metal"], reduction="none")
    return {
        "box": (box_loss(sizes[:, :4], sides) * weights(BOX_WEIGHT)).sum(),
        "kind": (kind * weights(KIND_WEIGHT)).sum(),
        "apex": APEX_WEIGHT * (apex.sum(1) * weights({Role.EXACT: 1, Role.BOXED: 0.2})).sum(),
        "shape": SHAPE_WEIGHT * ((sizes[:, 4:] / shape).log().abs().sum(1) * batch.cell_weight * exact).sum(),
    }


def losses(maps: torch.Tensor, batch: Batch) -> dict[str, torch.Tensor]:
    """Each part of the loss, per crop."""
    heat = maps[:, network.HEAT]
    mask = functional.binary_cross_entropy_with_logits(
        maps[:, network.MASK], batch.mask, batch.mask_weight, reduction="sum"
    )
    parts = {"heat": heat_loss(heat, batch), "mask": MASK_WEIGHT * mask, **apex_losses(maps, batch)}
    # A loose box says only that an apex lies somewhere in its upper half.
    best = [heat[area].max() for area in batch.somewhere if heat[area].numel()]
    if best:
        parts["somewhere"] = SOMEWHERE_WEIGHT * functional.softplus(-torch.stack(best)).sum()
    return {name: value / len(maps) for name, value in parts.items()}

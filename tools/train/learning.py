"""The losses, and one pass of gradient descent."""

import itertools
from collections.abc import Iterable

import torch
import torch.nn.functional as F
from batches import Batch
from network import DEVICE, Network, Opinion, tensor
from torch import Tensor

LOSS_WEIGHTS = torch.tensor([1, 0.2, 0.02], device=DEVICE)  # value, policy, draw
# Each batch has positions of one length, so a step takes several.
BATCHES_A_STEP, POSITIONS_A_STEP = 8, 2048
# A pattern's own part learns slowly, and fades unless the games keep confirming it.
OWN_PART_RATE, OWN_PART_DECAY, GENERAL_DECAY = 0.3, 1.7, 0.01


def losses(opinion: Opinion, batch: Batch) -> Tensor:
    """The sums over the batch of the value's, the policy's and the draw's loss."""
    weight, points = tensor(batch.positions["weight"]), tensor(batch.positions["points"])
    value = F.binary_cross_entropy_with_logits(opinion.logit, points, weight, reduction="sum")
    value = value - F.binary_cross_entropy(points, points, weight, reduction="sum")
    best = tensor(batch.positions["best"], "i8").flatten()
    policy = F.cross_entropy(opinion.policy.flatten(0, 1), best, ignore_index=-1, reduction="sum")
    # A side that expects a share p of the points can draw at most 2p of its games.
    most_draws = 2 * (-opinion.logit.detach().abs()).sigmoid()
    draws = (opinion.draw_share * most_draws).clamp(1e-4, 1 - 1e-4)
    is_drawn = tensor(batch.positions["is_drawn"])
    return torch.stack(
        [value, policy, F.binary_cross_entropy(draws, is_drawn, weight, reduction="sum")]
    )


class Tally:
    """The mean losses of a position."""

    def __init__(self) -> None:
        self.positions = 0.0
        self.sums = torch.zeros(len(LOSS_WEIGHTS), device=DEVICE)

    def add(self, batch: Batch, sums: Tensor) -> None:
        self.positions += float(batch.positions["weight"].sum())
        self.sums += sums.detach()

    def __str__(self) -> str:
        value, policy, draw = (self.sums / max(self.positions, 1)).tolist()
        means = f"value {value:.5f}, policy {policy:.4f}, draw {draw:.4f}"
        return f"{self.positions:.0f} positions, {means}"


def new_optimiser(network: Network) -> torch.optim.Optimizer:
    general = [each for each in network.parameters() if each is not network.own_parts]
    groups = [
        {"params": [network.own_parts], "share": OWN_PART_RATE, "weight_decay": OWN_PART_DECAY},
        {"params": general, "share": 1, "weight_decay": GENERAL_DECAY},
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.998), eps=2e-6, fused=True)


def learning_rate(highest: float, progress: float) -> float:
    """Rises quickly, then falls in a straight line to nothing at the end of the run."""
    return highest * min(0.05 + 50 * progress, 1 - progress)


def learn(
    network: Network,
    optimiser: torch.optim.Optimizer,
    batches: Iterable[Batch],
    highest_rate: float,
    span: tuple[float, float],
) -> Tally:
    """One pass, which takes the run's progress across `span`."""
    tally = Tally()
    for step in itertools.batched(batches, BATCHES_A_STEP):
        # The table is composed once for the step's batches.
        table = network.table()
        rows = table.detach().requires_grad_()
        for batch in step:
            sums = losses(network(rows, batch), batch)
            torch.autograd.backward(sums @ LOSS_WEIGHTS / POSITIONS_A_STEP)
            tally.add(batch, sums)
        torch.autograd.backward(table, rows.grad)
        rate = learning_rate(highest_rate, span[0] + (span[1] - span[0]) * step[0].progress)
        for group in optimiser.param_groups:
            group["lr"] = rate * group["share"]
        optimiser.step()
        optimiser.zero_grad()
    return tally


@torch.no_grad()
def measure(network: Network, batches: Iterable[Batch]) -> Tally:
    tally = Tally()
    for batch in batches:
        tally.add(batch, losses(network(network.table(), batch), batch))
    return tally


@torch.no_grad()
def compare_with_engine(network: Network, batches: Iterable[Batch]) -> str:
    """The largest differences from the engine's integers, on batches that have its opinions."""
    most_logit = 3000 / 200  # the engine's limit
    worst = torch.zeros(3, device=DEVICE)
    for batch in batches:
        opinion = network(network.table(), batch, exact=True)
        engine = {name: tensor(batch.positions[name]) for name in batch.positions.dtype.names or ()}
        best = engine["best"].long()
        log_policy = opinion.policy.log_softmax(2).gather(2, best.clamp(min=0)[..., None])[..., 0]
        gaps = [
            opinion.logit.clamp(-most_logit, most_logit) - engine["engine_logit"],
            (log_policy - engine["engine_log_policy"]).where(best >= 0, 0),
            opinion.draw_share - engine["engine_draw_share"],
        ]
        worst = worst.maximum((torch.stack(gaps) * engine["weight"]).abs().amax((1, 2)))
    return "largest differences: value {:.4f}, policy {:.4f}, draw {:.4f}".format(*worst.tolist())

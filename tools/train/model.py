"""What the trainer asks of a model, and the operations that the models share."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
import torch.nn.functional as F
from numpy.typing import NDArray
from torch import Tensor, nn

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")

Records = NDArray[Any]
Reader = Callable[[np.dtype[Any], tuple[int, ...]], Records]  # of the next records from `samples`


@dataclass(frozen=True)
class Batch:
    positions: Records
    inputs: Records  # what the model looks up in its table
    size: float  # the positions that count


class Model(nn.Module, ABC):
    """An evaluation in floating point. Its first layer is a table, of which inputs pick rows."""

    loss_weights: dict[str, float]  # by the loss's name
    batches_a_step: int
    positions_a_step: int
    rate: float  # the highest learning rate, by default

    @abstractmethod
    def read_batch(self, read: Reader, count: int, width: int) -> Batch: ...

    @abstractmethod
    def table(self) -> Tensor: ...

    @abstractmethod
    def losses(self, table: Tensor, batch: Batch) -> Tensor:
        """The sum over the batch of each loss."""

    @abstractmethod
    def differences(self, batch: Batch) -> Tensor:
        """For each loss, the furthest that its output is from the built engine's."""

    @abstractmethod
    def optimisers(self) -> list[torch.optim.Optimizer]:
        """Each group's `share` is its part of the learning rate."""

    @abstractmethod
    def encode(self) -> bytes:
        """The engine's file."""

    @abstractmethod
    def decode(self, data: bytes) -> None:
        """Raises ValueError if it is not this model's file."""


def tensor(array: Records, kind: str = "f4") -> Tensor:
    return torch.from_numpy(array.astype(kind)).to(DEVICE)


class _SumRows(torch.autograd.Function):
    """`embedding_bag`, whose gradient is another one: on a CPU, far faster than PyTorch's own."""

    @staticmethod
    def forward(ctx: Any, table: Tensor, bags: Records) -> Tensor:
        ctx.bags, ctx.rows = bags, len(table)
        return F.embedding_bag(tensor(bags, "i4"), table.detach(), mode="sum")

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, None]:
        members = ctx.bags.ravel()
        bags = np.argsort(members, kind="stable").astype("i4") // ctx.bags.shape[1]
        counts = np.bincount(members, minlength=ctx.rows)
        starts = tensor(counts.cumsum() - counts, "i4")
        return F.embedding_bag(tensor(bags, "i4"), gradient.contiguous(), starts, mode="sum"), None


def sum_rows(table: Tensor, bags: Records) -> Tensor:
    """Adds up the table's rows along the last axis of `bags`, which sort fastest in 16 bits."""
    sums: Tensor = _SumRows.apply(table, bags.reshape(-1, bags.shape[-1]))  # type: ignore[no-untyped-call]
    return sums.view(*bags.shape[:-1], -1)


def fixed(values: Tensor, one: float) -> Records:
    return (values * one).round().cpu().numpy()


def uniform(reach: float, *shape: int) -> nn.Parameter:
    return nn.Parameter((2 * torch.rand(shape) - 1) * reach)


def excess_entropy(logit: Tensor, points: Tensor, weight: Tensor | None = None) -> Tensor:
    """The sum of the cross-entropy, less the least that it could be."""
    loss = F.binary_cross_entropy_with_logits(logit, points, weight, reduction="sum")
    return loss - F.binary_cross_entropy(points, points, weight, reduction="sum")

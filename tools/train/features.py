"""The evaluations that take a list of features, as tools/samples/features.c gives them."""

import itertools
from abc import abstractmethod

import numpy as np
import torch
import torch.nn.functional as F
from model import Batch, Model, Reader, excess_entropy, fixed, sum_rows, tensor, uniform
from torch import Tensor, nn

MAX_ACTIVE = 116
SAMPLE = np.dtype(
    [
        ("target", "<f4"),
        ("guess", "<f4"),
        ("engine", "<f4"),
        ("rows", "<u2", MAX_ACTIVE),
        ("amounts", "i1", MAX_ACTIVE),
    ]
)


class FeatureModel(Model):
    """Its output is a logit of the points or, given `most_margin`, a margin."""

    loss_weights = {"value": 1.0}
    batches_a_step, positions_a_step = 1, 512
    decay: float  # of the first layer
    first: nn.Parameter

    def __init__(self, rows: int, phases: int, unit_score: int, most_margin: int) -> None:
        super().__init__()
        self.rows, self.phases = rows, phases
        self.unit_score, self.most_margin = unit_score, most_margin
        self.initialise()

    @abstractmethod
    def initialise(self) -> None: ...

    def first_layer(self) -> Tensor:
        return self.first

    def table(self) -> Tensor:
        return F.pad(self.first_layer(), (0, 0, 1, 0))  # row 0 pads the lists

    def read_batch(self, read: Reader, count: int, width: int) -> Batch:
        samples = read(SAMPLE, (count,))
        return Batch(samples, np.ascontiguousarray(samples["rows"][:, :width]), count)

    def losses(self, table: Tensor, batch: Batch) -> Tensor:
        output, target = self(table, batch), tensor(batch.positions["target"])
        if self.most_margin:
            return F.mse_loss(output, target, reduction="sum")[None]
        return excess_entropy(output, (1 + target.clamp(-1, 1)) / 2)[None]

    def differences(self, batch: Batch) -> Tensor:
        most = self.most_margin or 9  # beyond which an engine may cut its score
        output: Tensor = self(self.table(), batch).clamp(-most, most)
        return (output - tensor(batch.positions["engine"]).clamp(-most, most)).abs().max()[None]

    def optimisers(self) -> list[torch.optim.Optimizer]:
        groups = [
            {"params": [each], "share": 1, "weight_decay": self.decay * (each is self.first)}
            for each in self.parameters()
        ]
        # A gradient well below `eps` is noise, as for an input that is seen once.
        return [torch.optim.AdamW(groups, betas=(0.9, 0.998), eps=4e-5, fused=True)]


class Sliding(FeatureModel):
    """The twin of engine/games/sliding/network.h. Untrained, it about repeats the guess."""

    UNITS, ONE, MAX_WEIGHT, MAX_WORTH = 64, 256, 280, 16
    rate, decay = 0.003, 0.4

    def initialise(self) -> None:
        self.first = uniform(0.03, self.rows, self.UNITS)
        self.first.data += 0.004
        self.first.data[:, 0] = 0
        self.worths = nn.Parameter(torch.tensor([1, 0.2] + [-0.2, 0.2] * (self.UNITS // 2 - 1)))

    def first_layer(self) -> Tensor:
        return self.first.clamp(-self.MAX_WEIGHT / self.ONE, self.MAX_WEIGHT / self.ONE)

    def forward(self, table: Tensor, batch: Batch) -> Tensor:
        sums = sum_rows(table, batch.inputs)
        units = sums[:, 1:].clamp(0, 1 - 1 / self.ONE).square()
        guess = tensor(batch.positions["guess"])
        return sums[:, 0] + guess * self.worths[0] + units @ self.worths[1:]

    def encode(self) -> bytes:
        worths = self.worths.clamp(-self.MAX_WORTH, self.MAX_WORTH)
        return fixed(torch.vstack([worths, self.first_layer()]), self.ONE).astype("<i2").tobytes()

    def decode(self, data: bytes) -> None:
        rows = tensor(np.frombuffer(data, "<i2").reshape(self.rows + 1, self.UNITS)) / self.ONE
        self.worths.copy_(rows[0])
        self.first.copy_(rows[1:])


class Senet(FeatureModel):
    """The twin of engine/games/senet/evaluation.h."""

    UNITS, ONE, LEAK = 32, 1024, 8
    rate, decay = 0.004, 0.02

    def initialise(self) -> None:
        self.first = uniform(0.1, self.rows, self.UNITS)
        self.outputs = nn.Parameter(torch.tensor([-0.4, 0.4] * (self.UNITS // 2)))

    def forward(self, table: Tensor, batch: Batch) -> Tensor:
        return F.leaky_relu(sum_rows(table, batch.inputs), 1 / self.LEAK) @ self.outputs

    def encode(self) -> bytes:
        return fixed(torch.vstack([self.first, self.outputs]), self.ONE).astype("<i2").tobytes()

    def decode(self, data: bytes) -> None:
        rows = tensor(np.frombuffer(data, "<i2").reshape(self.rows + 1, self.UNITS)) / self.ONE
        self.first.copy_(rows[:-1])
        self.outputs.copy_(rows[-1])


class Linear(FeatureModel):
    """A weighted sum for each phase of a game. Its file is the initialiser of a C array.

    It learns each phase's difference from the one before, so that a feature that is rare in a phase
    keeps the weight that it has in the next.
    """

    rate, decay = 0.03, 0.0

    def initialise(self) -> None:
        self.first = uniform(0, self.phases, self.rows // self.phases)

    def first_layer(self) -> Tensor:
        return self.first.cumsum(0).view(-1, 1)

    def forward(self, table: Tensor, batch: Batch) -> Tensor:
        weights = table.view(-1).index_select(0, tensor(batch.inputs.ravel(), "i8"))
        amounts = tensor(batch.positions["amounts"][:, : batch.inputs.shape[1]])
        return (weights.view_as(amounts) * amounts).sum(1)

    def encode(self) -> bytes:
        lines = itertools.batched(fixed(self.first_layer(), self.unit_score).ravel(), 16)
        return "".join(
            "".join(f"{int(each):5}," for each in line) + "\n" for line in lines
        ).encode()

    def decode(self, data: bytes) -> None:
        numbers = np.array([int(word) for word in data.replace(b",", b" ").split()])
        weights = tensor(numbers.reshape(self.first.shape)) / self.unit_score
        self.first.copy_(weights.diff(dim=0, prepend=torch.zeros_like(weights[:1])))


MODELS: dict[str, type[FeatureModel]] = {"sliding": Sliding, "senet": Senet, "linear": Linear}

"""Go's network, the twin of engine/games/go/network/, on the batches of tools/samples/go.c."""

from dataclasses import dataclass

import numpy as np
import torch
import torch.nn.functional as F
from model import DEVICE, Batch, Model, Reader, Records, excess_entropy, fixed, sum_rows, tensor
from torch import Tensor, nn

CHANNELS, BLOCKS, POOLS, SLOTS = 48, 6, 3, 16
ONE, WEIGHT_ONE, MOST_ACTIVATION = 256, 8192, 8191 / 256
POINT_LEAD = 0.1  # of a point's own correction to the lead
SOFTNESS = 3  # a second policy learns at this temperature, which teaches the trunk about rare moves

POSITION = np.dtype(
    [
        (name, "<f4")
        for name in ("known_lead", "lead", "win_rate", "pass", "engine_lead", "engine_steepness")
    ]
)
POINT = np.dtype(
    [
        ("rows", "<u2", SLOTS),
        ("group", "<u2"),
        ("policy", "u1"),
        ("ownership", "u1"),
        ("engine_policy", "<f4"),
        ("engine_ownership", "<f4"),
    ]
)

# The parameters that the engine keeps as they are.
FLOATS = {
    "group_pools": (POOLS, CHANNELS, CHANNELS),
    "board_pools": (POOLS, CHANNELS, CHANNELS),
    "point_head": (CHANNELS, 4),  # policy, ownership, lead, soft policy
    "hidden": (CHANNELS, CHANNELS),
    "hidden_bias": (CHANNELS,),
    "board_head": (CHANNELS, 4),  # pass, the log of a point's worth in logits, lead, soft pass
}

# The file has each 3x3 kernel g as G g G', for Winograd's F(2x2, 3x3).
WINOGRAD = torch.tensor([[1, 0, 0], [0.5, 0.5, 0.5], [0.5, -0.5, 0.5], [0, 0, 1]], device=DEVICE)

# Without the instructions, bfloat16 is far slower than float32.
HAS_BFLOAT16 = DEVICE.type == "cuda" or torch.ops.mkldnn._is_mkldnn_bf16_supported()


@dataclass(frozen=True)
class Opinion:
    policies: Tensor  # logits: plain and soft, by position, by point and then the pass
    ownership: Tensor  # its inverse tanh
    lead: Tensor
    steepness: Tensor  # of the win rate, in logits a point


def activate(sums: Tensor) -> Tensor:
    return F.hardtanh(sums, 0, MOST_ACTIVATION)


def win_loss(opinion: Opinion, positions: Records, size: int) -> Tensor:
    """Over a range of komis: a label's own is nearly fair, and would teach that all games are."""
    lead, logit = tensor(positions["lead"]), tensor(positions["win_rate"]).logit(1e-4)
    steepness = ((logit * lead + 0.1) / (lead * lead + 0.25)).clamp(0.05, 4)
    shifts = torch.linspace(-size, size, 15, device=DEVICE)[:, None]
    logits = opinion.steepness * (opinion.lead.detach() + shifts)
    return excess_entropy(logits, (steepness * (lead + shifts)).sigmoid()) / len(shifts)


class Go(Model):
    loss_weights = {"policy": 1.0, "soft": 2.0, "ownership": 12.0, "lead": 0.02, "win": 0.3}
    batches_a_step, positions_a_step = 4, 64
    rate = 0.006

    def __init__(self, first_pattern: int, rows: int) -> None:
        super().__init__()
        self.inputs = nn.Parameter(0.15 * torch.randn(first_pattern, CHANNELS))
        self.patterns = nn.Parameter(torch.zeros(rows - first_pattern, CHANNELS))
        # A block starts near the identity, so that the trunk needs no normalisation.
        self.kernels = nn.ParameterList(
            torch.randn(CHANNELS, 9 * CHANNELS) * (0.02 if layer % 2 else 0.06)
            for layer in range(2 * BLOCKS)
        )
        self.biases = nn.Parameter(torch.zeros(2 * BLOCKS, CHANNELS))
        self.floats = nn.ParameterDict(
            {name: 0.02 * torch.randn(shape) for name, shape in FLOATS.items()}
        )
        self.file = np.dtype(
            [
                ("kernels", "<i2", (2 * BLOCKS, 4, 4, CHANNELS // 2, CHANNELS, 2)),
                ("biases", "<i4", (2 * BLOCKS, CHANNELS)),
                *((name, "<f4", shape) for name, shape in FLOATS.items()),
                ("rows", "<i2", (rows, CHANNELS)),
            ]
        )

    def table(self) -> Tensor:
        """Rounded as the engine's is: on an open board, the points' errors would all add up."""
        rows = torch.cat([self.inputs, self.patterns])
        return rows + ((rows * ONE).round() / ONE - rows).detach()

    def read_batch(self, read: Reader, count: int, width: int) -> Batch:
        return Batch(read(POSITION, (count,)), read(POINT, (count, width, width)), count)

    def convolve(self, layer: int, sums: Tensor) -> Tensor:
        kernel = self.kernels[layer].view(CHANNELS, 3, 3, CHANNELS).permute(0, 3, 1, 2)
        planes = activate(sums).permute(0, 3, 1, 2)
        return F.conv2d(planes, kernel, self.biases[layer], padding=1).permute(0, 2, 3, 1)

    def pool(self, index: int, trunk: Tensor, members: Tensor) -> Tensor:
        """What each point learns of its whole group, and of the whole board."""
        points = activate(trunk).flatten(1, 2)
        sizes = members.sum(2, keepdim=True).clamp(min=1)
        groups = (members @ points * sizes.rsqrt()) @ self.floats["group_pools"][index]
        board = points.mean(1, keepdim=True) @ self.floats["board_pools"][index]
        return torch.baddbmm(board, members.mT, groups).view_as(trunk)

    def run_trunk(self, trunk: Tensor, groups: Tensor) -> Tensor:
        # Few shapes, since each has its own compiled kernel.
        numbers = torch.arange(1, int(groups.max()) // 16 * 16 + 17, device=DEVICE)
        members = (groups[:, None] == numbers[:, None]).to(trunk.dtype)
        for block in range(BLOCKS):
            trunk = trunk + self.convolve(2 * block + 1, self.convolve(2 * block, trunk))
            if block % 2 == 0:
                trunk = trunk + self.pool(block // 2, trunk, members)
        return activate(trunk).flatten(1, 2)

    def forward(self, table: Tensor, batch: Batch) -> Opinion:
        trunk = sum_rows(table, np.ascontiguousarray(batch.inputs["rows"]))
        groups = tensor(batch.inputs["group"], "i4").flatten(1)
        is_rough = HAS_BFLOAT16 and torch.is_grad_enabled()
        with torch.autocast(DEVICE.type, torch.bfloat16, is_rough):
            points = self.run_trunk(trunk.bfloat16() if is_rough else trunk, groups).float()
        local = points @ self.floats["point_head"]
        hidden = F.relu(points.mean(1) @ self.floats["hidden"] + self.floats["hidden_bias"])
        whole = hidden @ self.floats["board_head"]
        area = (local[..., 1].tanh() + POINT_LEAD * local[..., 2]).sum(1) + whole[:, 2]
        lead = area + tensor(batch.positions["known_lead"])
        policies = torch.cat([local, whole[:, None]], 1).permute(2, 0, 1)[::3]
        return Opinion(policies, local[..., 1], lead, (whole[:, 1] - 1).exp())

    def losses(self, table: Tensor, batch: Batch) -> Tensor:
        opinion, points, positions = self(table, batch), batch.inputs, batch.positions
        surprise = torch.cat(
            [tensor(points["policy"]).flatten(1), tensor(positions["pass"])[:, None]], 1
        )
        targets = torch.stack([surprise / -16, surprise / (-16 * SOFTNESS)]).log_softmax(2)
        divergences = targets.exp() * (targets - opinion.policies.log_softmax(2))
        owned = (tensor(points["ownership"]).flatten(1) - 1) / 254
        return torch.stack(
            [
                *divergences.sum((1, 2)),
                excess_entropy(2 * opinion.ownership, owned) / owned.shape[1],
                F.smooth_l1_loss(opinion.lead, tensor(positions["lead"]), reduction="sum", beta=3),
                win_loss(opinion, positions, points.shape[1]),
            ]
        )

    def differences(self, batch: Batch) -> Tensor:
        opinion, points, positions = self(self.table(), batch), batch.inputs, batch.positions
        logits = opinion.policies[0]
        gaps = [
            logits[:, :-1] - logits[:, -1:] - tensor(points["engine_policy"]).flatten(1),
            torch.zeros(1, device=DEVICE),  # the engine has no use for the soft policy
            opinion.ownership.tanh() - tensor(points["engine_ownership"]).flatten(1),
            opinion.lead - tensor(positions["engine_lead"]),
            opinion.steepness - tensor(positions["engine_steepness"]),
        ]
        return torch.stack([gap.abs().max() for gap in gaps])

    def optimisers(self) -> list[torch.optim.Optimizer]:
        groups = [
            {"params": [self.inputs], "share": 1, "weight_decay": 0.01},
            {"params": [self.patterns], "share": 0.3, "weight_decay": 0.05},
            {"params": [self.biases, *self.floats.values()], "share": 0.2, "weight_decay": 0.02},
        ]
        return [
            torch.optim.AdamW(groups, betas=(0.9, 0.995), eps=1e-6, fused=True),
            torch.optim.Muon([{"params": self.kernels, "share": 1}], weight_decay=0.025),
        ]

    def encode(self) -> bytes:
        file = np.zeros((), self.file)
        kernels = torch.stack(list(self.kernels)).view(-1, CHANNELS, 3, 3, CHANNELS // 2, 2)
        turned = torch.einsum("ay,bx,loyxip->labiop", WINOGRAD, WINOGRAD, kernels)
        file["kernels"] = fixed(turned, WEIGHT_ONE).clip(-32767, 32767)
        file["biases"] = fixed(self.biases, ONE * WEIGHT_ONE)
        for name, values in self.floats.items():
            file[name] = values.cpu().numpy()
        file["rows"] = fixed(self.table(), ONE).clip(-2047, 2047)  # so that a sum cannot overflow
        return file.tobytes()

    def decode(self, data: bytes) -> None:
        (file,) = np.frombuffer(data, self.file)
        inverse = torch.linalg.pinv(WINOGRAD)
        turned = tensor(file["kernels"]) / WEIGHT_ONE
        kernels = torch.einsum("ya,xb,labiop->loyxip", inverse, inverse, turned)
        for kernel, values in zip(self.kernels, kernels, strict=True):
            kernel.copy_(values.flatten(1))
        self.biases.copy_(tensor(file["biases"]) / (ONE * WEIGHT_ONE))
        for name, values in self.floats.items():
            values.copy_(tensor(file[name]))
        rows = tensor(file["rows"]) / ONE
        self.inputs.copy_(rows[: len(self.inputs)])
        self.patterns.copy_(rows[len(self.inputs) :])

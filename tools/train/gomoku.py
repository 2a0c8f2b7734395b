"""Gomoku's network: the twin of engine/games/gomoku/network/network.h."""

from dataclasses import dataclass

import numpy as np
import torch
import torch.nn.functional as F
from model import Batch, Model, Reader, Records, excess_entropy, fixed, sum_rows, tensor, uniform
from torch import Tensor, nn

PATTERNS, RUN_POSITIONS = 7381, 8
WIDTH, HIDDEN, VIEWS, THREATS = 32, 32, 5, 14
FEATURE_ONE, ROW_ONE, QUERY_ONE = 64, 1024, 32
FEATURE_MAX, QUERY_MAX = 127 / FEATURE_ONE, 127 / QUERY_ONE
SUM_FLOOR = 0.25
# Offsets from a recent move are told apart up to this distance, and up to symmetry.
RECENT_DISTANCE = 5
RECENT_KINDS = (RECENT_DISTANCE + 1) ** 2 + 1
# A pattern's own part learns slowly, and fades unless the games keep confirming it.
OWN_PART_RATE, OWN_PART_DECAY, GENERAL_DECAY = 0.3, 1.7, 0.01

# The records of tools/samples/gomoku.c. A batch is indexed first by run.
POSITION = np.dtype(
    [
        ("weight", "<f4"),
        ("points", "<f4"),
        ("is_drawn", "<f4"),
        ("engine_logit", "<f4"),
        ("engine_draw_share", "<f4"),
        ("engine_log_policy", "<f4"),
        ("best", "<i2"),
        ("mover", "u1"),
        ("view", "u1"),
        ("recent", "i1", (2, 2)),
    ]
)
SQUARE = np.dtype(
    [("rows", "<u2", (2, 5)), ("present", "u1"), ("candidate", "u1"), ("row", "i1"), ("col", "i1")]
)

# weights.bin, which is the struct Network.
POLICY_ONE, RECENT_REACH, SQUARE_STRIDE = 256, 704, 32
ROW_MAX = 6  # five rows of this still add up within 16 bits
# Half of what the engine shifts away, so that the shift rounds to the nearest.
ROW_ROUNDING = ROW_ONE // FEATURE_ONE // 2

HEAD = {
    "first": (2 * WIDTH, HIDDEN),
    "first_bias": (VIEWS, HIDDEN),
    "second": (HIDDEN, HIDDEN),
    "second_bias": (HIDDEN,),
    "value": (HIDDEN,),
    "query": (HIDDEN, 2 * WIDTH),
    "query_bias": (2 * WIDTH,),
    "draw": (HIDDEN,),
}
FILE = np.dtype(
    [
        ("rows", "<i2", (PATTERNS + VIEWS * THREATS**2, WIDTH)),
        *((name, "<f4", shape) for name, shape in HEAD.items()),
        ("recent", "<i2", (2, 2 * RECENT_REACH)),
    ]
)


def recent_kinds(down: Records, across: Records) -> Records:
    most, least = np.maximum(abs(down), abs(across)), np.minimum(abs(down), abs(across))
    return np.where(most > RECENT_DISTANCE, RECENT_KINDS - 1, most * (RECENT_DISTANCE + 1) + least)


# Every offset's kind, in a square with no offset at its middle.
_SPAN = 96
_OFFSETS = np.arange(_SPAN) - _SPAN // 2
_KINDS = tensor(recent_kinds(_OFFSETS[:, None], _OFFSETS).ravel(), "i8")
# The kind of each offset in the engine's array of squares.
_STEPS = abs(np.arange(2 * RECENT_REACH) - RECENT_REACH) + RECENT_DISTANCE
_FILE_KINDS = recent_kinds(_STEPS // SQUARE_STRIDE, _STEPS % SQUARE_STRIDE - RECENT_DISTANCE)


def by_position(bits: Records) -> Records:
    """Spreads a mask of a run's positions, by run and entry, to run, position and entry."""
    return np.asarray(bits[:, None] & (1 << np.arange(RUN_POSITIONS, dtype="u1"))[:, None] > 0)


def rounded(values: Tensor, one: int) -> Tensor:
    """As the engine holds them."""
    return (values * one + 0.5).floor() / one


@dataclass(frozen=True)
class Opinion:
    """By run and position."""

    logit: Tensor  # of the mover's points
    draw_share: Tensor  # of the most that a draw's chance can be, given those points
    policy: Tensor  # logits, by the run's squares


class Gomoku(Model):
    loss_weights = {"value": 1, "policy": 0.2, "draw": 0.02}
    # Each batch has positions of one length, so a step takes several.
    batches_a_step, positions_a_step = 8, 2048
    rate = 0.004
    start: Tensor

    def __init__(self, shared_parts: bytes) -> None:
        super().__init__()
        self.parts = parts = np.frombuffer(shared_parts, "<u2").reshape(PATTERNS, -1)
        # The rows of the network that training began from, to which the parts are added.
        self.register_buffer("start", torch.zeros(PATTERNS + VIEWS * THREATS**2, WIDTH))
        self.own_parts = uniform(0, PATTERNS, WIDTH)
        self.shared_parts = uniform(0.04, int(parts.max()) + 1, WIDTH)
        self.view_threats = uniform(0, VIEWS, THREATS**2, WIDTH)
        self.common_threats = uniform(0.1, THREATS**2, WIDTH)
        self.first = uniform(0.1, 2 * WIDTH, HIDDEN)
        self.first_bias = nn.Parameter(torch.ones(VIEWS, HIDDEN))
        self.second = uniform(0.25, HIDDEN, HIDDEN)
        self.second_bias = uniform(0, HIDDEN)
        self.value = uniform(0.2, HIDDEN)
        self.query = uniform(0.05, HIDDEN, 2 * WIDTH)
        self.query_bias = uniform(0.3, 2 * WIDTH)
        self.draw = uniform(0, HIDDEN)
        self.recent = uniform(0, 2, RECENT_KINDS)

    def table(self) -> Tensor:
        """The pattern rows, and then the threat rows."""
        patterns = self.own_parts + sum_rows(self.shared_parts, self.parts)
        threats = (self.view_threats + self.common_threats).flatten(0, 1)
        return self.start + torch.cat([patterns, threats])

    def forward(self, table: Tensor, batch: Batch, exact: bool = False) -> Opinion:
        """With `exact` it rounds wherever the engine does, which is too slow to train with."""
        white_moves = tensor(batch.positions["mover"], "?")[..., None]

        def swapped_for_white(pairs: Tensor) -> Tensor:
            return torch.where(white_moves, pairs.roll(pairs.shape[-1] // 2, -1), pairs)

        features = sum_rows(table, np.ascontiguousarray(batch.inputs["rows"])).flatten(2)
        features = F.hardtanh(rounded(features, FEATURE_ONE) if exact else features, 0, FEATURE_MAX)
        sums = swapped_for_white(tensor(by_position(batch.inputs["present"])) @ features)
        bias = F.embedding(tensor(batch.positions["view"], "i8"), self.first_bias)
        hidden = ((sums + SUM_FLOOR).sqrt() @ self.first + bias).relu()
        query = (hidden @ self.query + self.query_bias).clamp(-QUERY_MAX, QUERY_MAX)
        query = swapped_for_white(rounded(query, QUERY_ONE) if exact else query)
        policy = query @ features.mT + self._recent_biases(batch)
        return Opinion(
            logit=(hidden @ self.second + self.second_bias).relu() @ self.value,
            draw_share=(hidden @ self.draw).sigmoid(),
            policy=policy.masked_fill(tensor(~by_position(batch.inputs["candidate"]), "?"), -1e4),
        )

    def _recent_biases(self, batch: Batch) -> Tensor:
        def index(rows: Records, cols: Records) -> Records:
            return np.asarray(rows.astype("i8") * _SPAN + cols)

        squares = index(batch.inputs["row"], batch.inputs["col"]) + _SPAN // 2 * (_SPAN + 1)
        moves = index(batch.positions["recent"][..., 0], batch.positions["recent"][..., 1])
        last, before = (
            self.recent[age]
            .gather(0, _KINDS)
            .gather(0, tensor((squares[:, None] - moves[..., age, None]).ravel(), "i8"))
            for age in range(2)
        )
        return (last + before).view(*moves.shape[:2], -1)

    def read_batch(self, read: Reader, count: int, width: int) -> Batch:
        positions = read(POSITION, (count, RUN_POSITIONS))
        return Batch(positions, read(SQUARE, (count, width)), float(positions["weight"].sum()))

    def losses(self, table: Tensor, batch: Batch) -> Tensor:
        opinion = self.forward(table, batch)
        weight = tensor(batch.positions["weight"])
        value = excess_entropy(opinion.logit, tensor(batch.positions["points"]), weight)
        best = tensor(batch.positions["best"], "i8").flatten()
        policy = F.cross_entropy(
            opinion.policy.flatten(0, 1), best, ignore_index=-1, reduction="sum"
        )
        # A side that expects a share p of the points can draw at most 2p of its games.
        most_draws = 2 * (-opinion.logit.detach().abs()).sigmoid()
        draws = (opinion.draw_share * most_draws).clamp(1e-4, 1 - 1e-4)
        is_drawn = tensor(batch.positions["is_drawn"])
        return torch.stack(
            [value, policy, F.binary_cross_entropy(draws, is_drawn, weight, reduction="sum")]
        )

    def differences(self, batch: Batch) -> Tensor:
        most_logit = 3000 / 200  # the engine's limit
        opinion = self.forward(self.table(), batch, exact=True)
        engine = {name: tensor(batch.positions[name]) for name in batch.positions.dtype.names or ()}
        best = engine["best"].long()
        log_policy = opinion.policy.log_softmax(2).gather(2, best.clamp(min=0)[..., None])[..., 0]
        gaps = [
            opinion.logit.clamp(-most_logit, most_logit) - engine["engine_logit"],
            (log_policy - engine["engine_log_policy"]).where(best >= 0, 0),
            opinion.draw_share - engine["engine_draw_share"],
        ]
        return (torch.stack(gaps) * engine["weight"]).abs().amax((1, 2))

    def optimisers(self) -> list[torch.optim.Optimizer]:
        general = [each for each in self.parameters() if each is not self.own_parts]
        groups = [
            {"params": [self.own_parts], "share": OWN_PART_RATE, "weight_decay": OWN_PART_DECAY},
            {"params": general, "share": 1, "weight_decay": GENERAL_DECAY},
        ]
        return [torch.optim.AdamW(groups, betas=(0.9, 0.998), eps=2e-6, fused=True)]

    def encode(self) -> bytes:
        file = np.zeros((), FILE)
        file["rows"] = fixed(self.table().clamp(-ROW_MAX, ROW_MAX), ROW_ONE)
        file["rows"][PATTERNS:] += ROW_ROUNDING
        for name in HEAD:
            file[name] = self.get_parameter(name).cpu().numpy()
        file["recent"] = fixed(self.recent, POLICY_ONE)[:, _FILE_KINDS]
        return file.tobytes()

    def decode(self, data: bytes) -> None:
        (file,) = np.frombuffer(data, FILE).copy()
        for parameter in self.parameters():
            parameter.zero_()
        file["rows"][PATTERNS:] -= ROW_ROUNDING
        self.start.copy_(tensor(file["rows"]) / ROW_ONE)
        for name in HEAD:
            self.get_parameter(name).copy_(tensor(file[name]))
        self.recent[:, tensor(_FILE_KINDS, "i8")] = tensor(file["recent"]) / POLICY_ONE

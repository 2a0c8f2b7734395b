"""Gomoku's network: the twin of engine/games/gomoku/network/network.h."""

from typing import NamedTuple

import numpy as np
import torch
import torch.nn.functional as F
from model import (
    DEVICE,
    Batch,
    Model,
    Reader,
    Records,
    excess_entropy,
    fixed,
    sum_rows,
    tensor,
    uniform,
)
from torch import Tensor, nn

PATTERNS, RULES, VIEWS, THREATS, RUN_POSITIONS = 7381, 5, 5, 14, 8
CHANNELS, WIDTH, INPUTS, FIRST, SECOND = 16, 32, 64, 64, 32
FEATURE_MAX, SUM_FLOOR = 2, 0.25
# Offsets from a recent move are told apart up to this distance, and up to symmetry.
RECENT_DISTANCE = 5
RECENT_KINDS = (RECENT_DISTANCE + 1) ** 2 + 1
# A pattern's own part learns slowly, and fades unless the games keep confirming it.
OWN_PART_RATE, OWN_PART_DECAY, GENERAL_DECAY = 0.15, 1, 0.003
MATRIX_RATE, MATRIX_DECAY = 0.2, 0.1
# The head learns far faster from inputs whose mean is 0. A loss on their variance moves the centre
# to their mean, and keeps them within the engine's range.
CENTRE_RATE, VARIANCE_WEIGHT = 5, 2e-4

# The records of tools/samples/gomoku.c. A batch is indexed first by run.
POSITION = np.dtype(
    [
        ("weight", "<f4"),
        ("points", "<f4"),
        ("is_drawn", "<f4"),
        ("engine_logit", "<f4"),
        ("engine_spread", "<f4"),
        ("engine_draw_share", "<f4"),
        ("engine_log_policy", "<f4"),
        ("best", "<i2"),
        ("mover", "u1"),
        ("view", "u1"),
        ("recent", "i1", (2, 2)),
    ]
)
SQUARE = np.dtype(
    [
        ("rows", "<u2", 5),
        ("lines", "u1", 4),
        ("stretch", "u1", 2),
        ("candidate", "u1"),
        ("row", "i1"),
        ("col", "i1"),
    ],
    align=True,
)

# weights.bin, which is the struct Network.
FEATURE_ONE, GATE_ONE, LINE_ONE, SUM_ONE, UNIT_ONE, WEIGHT_ONE = 1024, 8192, 256, 64, 256, 4096
LINE_SUM_ONE, POLICY_ONE, RECENT_REACH, SQUARE_STRIDE = LINE_ONE**2 // 2, 256, 704, 32
# Five rows, the gated features of a line's 22 squares, and a weight each fit 16 bits.
ROW_MAX, GATE_MAX, WEIGHT_MAX = 6, 2.875, 7.875
LAYERS = {"first": (INPUTS, FIRST), "second": (FIRST, SECOND), "query": (FIRST, INPUTS)}
FILE = np.dtype(
    [
        ("patterns", "<i2", (PATTERNS, 2, WIDTH)),
        ("threats", "<i2", (RULES * THREATS**2, WIDTH)),
        ("empty_line", "<i2", WIDTH),
        ("centre", "<i2", INPUTS),
        ("first", "<i2", (INPUTS // 2, FIRST, 2)),
        ("first_bias", "<i4", (VIEWS, FIRST)),
        ("second", "<i2", (FIRST // 2, SECOND, 2)),
        ("second_bias", "<i4", SECOND),
        ("query", "<i2", (FIRST // 2, INPUTS, 2)),
        ("query_bias", "<i4", INPUTS),
        ("outputs", "<i2", (3, SECOND)),
        ("recent", "<i2", (2, 2 * RECENT_REACH)),
    ]
)


def recent_kinds(down: Records, across: Records) -> Records:
    most, least = np.maximum(abs(down), abs(across)), np.minimum(abs(down), abs(across))
    return np.where(most > RECENT_DISTANCE, RECENT_KINDS - 1, most * (RECENT_DISTANCE + 1) + least)


# Every offset's kind, in a square with no offset at its middle.
_SPAN = 96
_OFFSETS = np.arange(_SPAN) - _SPAN // 2
_KINDS = tensor(recent_kinds(_OFFSETS[:, None], _OFFSETS).ravel(), "i4")
# The kind of each offset in the engine's array of squares.
_STEPS = abs(np.arange(2 * RECENT_REACH) - RECENT_REACH) + RECENT_DISTANCE
_FILE_KINDS = recent_kinds(_STEPS // SQUARE_STRIDE, _STEPS % SQUARE_STRIDE - RECENT_DISTANCE)


def rounded(values: Tensor, one: int) -> Tensor:
    """As the engine holds them."""
    return (values * one + 0.5).floor() / one


class Squares(NamedTuple):
    """By run and entry."""

    rows: Tensor  # of the table: four patterns, and the threats
    lines: Tensor  # four, counted through the whole batch
    stretch: Tensor  # the first position that has the entry, and the first that no longer does
    candidate: Tensor  # a bit for each position
    place: Tensor


class Turns(NamedTuple):
    """By run and position."""

    white_moves: Tensor
    view: Tensor
    recent: Tensor  # the places of the last two moves
    best: Tensor  # its entry


class Opinion(NamedTuple):
    """By run and position."""

    logit: Tensor  # of the mover's points
    spread: Tensor  # the logarithm of the logit's mean error
    draw_share: Tensor  # of the most that a draw's chance can be, given those points
    log_policy: Tensor  # of the best move
    inputs: Tensor  # of the head, by channel


class Gomoku(Model):
    loss_weights = {
        "value": 1,
        "policy": 0.2,
        "spread": 0.01,
        "draw": 0.02,
        "variance": VARIANCE_WEIGHT,
    }
    # Each batch has positions of one length, so a step takes several.
    batches_a_step, positions_a_step = 8, 2048
    rate = 0.01
    start: Tensor

    def __init__(self, description: bytes) -> None:
        super().__init__()
        parts, swapped, views = np.split(
            np.frombuffer(description, "<u2"), [3 * PATTERNS, 4 * PATTERNS]
        )
        self.parts = parts.reshape(PATTERNS, -1)
        self.swapped = tensor(swapped, "i8")  # each pattern with its colours swapped
        self.views = tensor(views.reshape(RULES, 2), "i8")
        # The table of the network that training began from, to which the parts are added.
        self.register_buffer("start", torch.zeros(2 * PATTERNS + RULES * THREATS**2, WIDTH))
        # A pattern's parts are one side's features, and then its gates.
        self.own_parts = uniform(0, PATTERNS, 2 * CHANNELS)
        self.shared_parts = uniform(0.04, int(parts.max()) + 1, 2 * CHANNELS)
        self.shared_parts.data[:, CHANNELS:] += 0.1
        self.view_threats = uniform(0, VIEWS, THREATS, THREATS, CHANNELS)
        self.common_threats = uniform(0.1, THREATS, THREATS, CHANNELS)
        self.line_threshold = nn.Parameter(torch.full((CHANNELS,), 0.125))
        self.centre = nn.Parameter(torch.full((INPUTS,), 2.0))
        self.first = uniform(0.1, INPUTS, FIRST)
        self.first_bias = nn.Parameter(torch.full((VIEWS, FIRST), 0.2))
        self.second = uniform(0.18, FIRST, SECOND)
        self.second_bias = uniform(0, SECOND)
        self.query = uniform(0.02, FIRST, INPUTS)
        self.query_bias = uniform(0.05, INPUTS)
        self.outputs = uniform(0.1, 3, SECOND)
        self.recent = uniform(0, 2, RECENT_KINDS)

    def table(self) -> Tensor:
        """The patterns' features, the threats' and the gates: black's view, then white's."""
        parts = self.own_parts + sum_rows(self.shared_parts, self.parts)
        views = torch.stack([parts, parts.index_select(0, self.swapped)], 1)
        features, gates = (half.reshape(-1, WIDTH) for half in views.chunk(2, 2))
        black, white = (self.view_threats + self.common_threats)[self.views].unbind(1)
        threats = torch.cat([black, white.transpose(1, 2)], 3).view(-1, WIDTH)
        table = self.start + torch.cat([features, threats, gates])
        return torch.cat(
            [
                table[:-PATTERNS].clamp(-ROW_MAX, ROW_MAX),
                table[-PATTERNS:].clamp(-GATE_MAX, GATE_MAX),
            ]
        )

    def forward(
        self, table: Tensor, squares: Squares, turns: Turns, line_count: int, exact: bool
    ) -> Opinion:
        """With `exact` it rounds wherever the engine does."""

        def hold(values: Tensor, one: int) -> Tensor:
            return rounded(values, one) if exact else values

        def swapped_for_white(rows: Tensor) -> Tensor:
            views = torch.unflatten(rows, 2, (2, 2, CHANNELS))
            return views.flip(3).flatten(2).where(turns.white_moves[..., None], rows)

        # This also tells the compiler which sizes never change.
        assert table.shape == self.start.shape and turns.recent.shape[1:] == (RUN_POSITIONS, 2)
        assert squares.rows.shape[2] == 5 and squares.lines.shape[2] == 4
        assert squares.stretch.shape[2] == 2
        features = F.hardtanh(table[squares.rows].sum(2), 0, FEATURE_MAX)
        gates = table[squares.rows[..., :4] + (len(table) - PATTERNS)]
        lines = self._add_up_lines(
            hold(gates * features[:, :, None], LINE_ONE), squares, line_count
        )
        steps = torch.arange(RUN_POSITIONS, device=DEVICE)[:, None]
        present = (squares.stretch[:, None, :, 0] <= steps) & (
            steps < squares.stretch[:, None, :, 1]
        )
        of_squares = present.to(table.dtype) @ hold(features, SUM_ONE)
        of_lines = lines.square().sum(1)
        if exact:
            of_lines = (of_lines * LINE_SUM_ONE).floor() / LINE_SUM_ONE
        sums = swapped_for_white(torch.cat([of_squares, of_lines], 2))
        # The engine's roots are floats, correctly rounded. PyTorch's own `sqrt` of one is not.
        roots = (sums.float() + SUM_FLOOR).to(table.dtype).sqrt().float()
        inputs = hold(roots.to(table.dtype), UNIT_ONE)
        first = (inputs - self.centre.detach()) @ self.first + self.first_bias[turns.view]
        hidden = hold(first.relu(), UNIT_ONE)
        second = hold((hidden @ self.second + self.second_bias).relu(), UNIT_ONE)
        logit, spread, draw = (second @ self.outputs.T).unbind(2)
        query = swapped_for_white(hidden @ self.query + self.query_bias)
        log_policy = self._log_policy(query, features, lines, squares, turns)
        return Opinion(logit, spread, draw.sigmoid(), log_policy, inputs)

    def _add_up_lines(self, gated: Tensor, squares: Squares, count: int) -> Tensor:
        """By run, line and position. An entry is added at one position and taken off at another."""
        runs, steps = len(gated), RUN_POSITIONS + 1
        changes = gated.new_zeros(runs * count * steps, WIDTH)
        for end, sign in enumerate([1, -1]):
            places = squares.lines * steps + squares.stretch[..., end, None]
            changes = changes.index_put((places,), sign * gated, accumulate=True)
        sums = [-self.line_threshold.abs().repeat(2)]
        for change in changes.view(runs, count, steps, WIDTH).unbind(2)[:RUN_POSITIONS]:
            sums.append(sums[-1] + change)  # a compiler fuses this, and not `cumsum`
        return torch.stack(sums[1:], 2).relu()

    def _log_policy(
        self, query: Tensor, features: Tensor, lines: Tensor, squares: Squares, turns: Turns
    ) -> Tensor:
        for_squares, for_lines = query.chunk(2, 2)
        line_logits = (lines * for_lines[:, None]).sum(3).flatten(0, 1)
        logits = features @ for_squares.mT + line_logits[squares.lines].sum(2)
        for age in range(2):
            offsets = squares.place[..., None] - turns.recent[:, None, :, age]
            logits = logits + self.recent[age][_KINDS][offsets + _SPAN // 2 * (_SPAN + 1)]
        bits = squares.candidate[..., None] >> torch.arange(RUN_POSITIONS, device=DEVICE)
        log_policy = logits.where(bits & 1 > 0, -1e4).log_softmax(1)
        return log_policy.gather(1, turns.best.clamp(min=0)[:, None])[:, 0] * (turns.best >= 0)

    def _opinion(self, table: Tensor, batch: Batch, exact: bool = False) -> Opinion:
        def place(rows: Records, cols: Records) -> Tensor:
            return tensor(rows.astype("i4") * _SPAN + cols, "i4")

        entries, positions = batch.inputs, batch.positions
        line_count = int(entries["lines"].max()) + 1
        squares = Squares(
            rows=tensor(entries["rows"], "i4"),
            lines=tensor(
                entries["lines"] + np.arange(len(entries))[:, None, None] * line_count, "i4"
            ),
            stretch=tensor(entries["stretch"], "i4"),
            candidate=tensor(entries["candidate"], "i4"),
            place=place(entries["row"], entries["col"]),
        )
        turns = Turns(
            white_moves=tensor(positions["mover"], "?"),
            view=tensor(positions["view"], "i4"),
            recent=place(positions["recent"][..., 0], positions["recent"][..., 1]),
            best=tensor(positions["best"], "i8"),
        )
        opinion: Opinion = self(table, squares, turns, line_count, exact)
        return opinion

    def read_batch(self, read: Reader, count: int, width: int) -> Batch:
        positions = read(POSITION, (count, RUN_POSITIONS))
        return Batch(positions, read(SQUARE, (count, width)), float(positions["weight"].sum()))

    def losses(self, table: Tensor, batch: Batch) -> Tensor:
        opinion = self._opinion(table, batch)
        weight, points = tensor(batch.positions["weight"]), tensor(batch.positions["points"])
        value = excess_entropy(opinion.logit, points, weight)
        expected = opinion.logit.detach().sigmoid()
        # The error in points over their slope is one in logits, taken to be Laplace-distributed.
        error = (points - expected).abs() / (expected * (1 - expected) + 0.01)
        log_scale = opinion.spread.clamp(min=-3.5)
        spread = (log_scale + (error + 0.05) / log_scale.exp()) * weight
        # A side that expects a share p of the points can draw at most 2p of its games.
        draws = (opinion.draw_share * 2 * expected.minimum(1 - expected)).clamp(1e-4, 1 - 1e-4)
        is_drawn = tensor(batch.positions["is_drawn"])
        draw = F.binary_cross_entropy(draws, is_drawn, weight, reduction="sum")
        variance = (opinion.inputs - self.centre).square().mean(2) * weight
        return torch.stack([value, -opinion.log_policy.sum(), spread.sum(), draw, variance.sum()])

    def differences(self, batch: Batch) -> Tensor:
        most_logit = 3000 / 200  # the engine's limit
        self.double()  # a float lacks the bits of the engine's sums, and would round units wrongly
        opinion = self._opinion(self.table(), batch, exact=True)
        engine = {name: tensor(batch.positions[name]) for name in batch.positions.dtype.names or ()}
        gaps = [
            opinion.logit.clamp(-most_logit, most_logit) - engine["engine_logit"],
            (opinion.log_policy - engine["engine_log_policy"]).where(engine["best"] >= 0, 0),
            opinion.spread - engine["engine_spread"],
            opinion.draw_share - engine["engine_draw_share"],
            (opinion.inputs.amax(2) - 32767 / UNIT_ONE).relu(),  # the engine clips them there
        ]
        return (torch.stack(gaps) * engine["weight"]).abs().amax((1, 2))

    def optimisers(self) -> list[torch.optim.Optimizer]:
        apart = {"own_parts", "centre", *LAYERS}
        general = [each for name, each in self.named_parameters() if name not in apart]
        groups = [
            {"params": [self.own_parts], "share": OWN_PART_RATE, "weight_decay": OWN_PART_DECAY},
            {"params": general, "share": 1, "weight_decay": GENERAL_DECAY},
        ]
        matrices = {"params": [self.get_parameter(name) for name in LAYERS], "share": MATRIX_RATE}
        centre = {"params": [self.centre], "share": CENTRE_RATE * INPUTS / VARIANCE_WEIGHT}
        return [
            torch.optim.SGD([centre]),
            torch.optim.AdamW(groups, betas=(0.9, 0.998), eps=2e-6, fused=True),
            torch.optim.Muon([matrices], weight_decay=MATRIX_DECAY, adjust_lr_fn="match_rms_adamw"),
        ]

    def encode(self) -> bytes:
        def weights(name: str) -> Records:
            return fixed(self.get_parameter(name).clamp(-WEIGHT_MAX, WEIGHT_MAX), WEIGHT_ONE)

        file, table = np.zeros((), FILE), self.table()
        rows = fixed(table[:-PATTERNS], FEATURE_ONE)
        file["patterns"][:, 0], file["threats"] = rows[:PATTERNS], rows[PATTERNS:]
        file["patterns"][:, 1] = fixed(table[-PATTERNS:], GATE_ONE)
        file["empty_line"] = fixed(-self.line_threshold.abs().repeat(2), LINE_ONE)
        file["centre"] = fixed(self.centre, UNIT_ONE)
        for name, (_, outputs) in LAYERS.items():
            file[name] = weights(name).reshape(-1, 2, outputs).swapaxes(1, 2)
            file[f"{name}_bias"] = fixed(self.get_parameter(f"{name}_bias"), UNIT_ONE * WEIGHT_ONE)
        file["outputs"] = weights("outputs")
        file["recent"] = fixed(self.recent, POLICY_ONE)[:, _FILE_KINDS]
        return file.tobytes()

    def decode(self, data: bytes) -> None:
        (file,) = np.frombuffer(data, FILE).copy()
        for parameter in self.parameters():
            parameter.zero_()
        features = tensor(np.concatenate([file["patterns"][:, 0], file["threats"]])) / FEATURE_ONE
        self.start.copy_(torch.cat([features, tensor(file["patterns"][:, 1]) / GATE_ONE]))
        self.line_threshold.copy_(tensor(file["empty_line"][:CHANNELS]) / -LINE_ONE)
        self.centre.copy_(tensor(file["centre"]) / UNIT_ONE)
        for name, shape in LAYERS.items():
            matrix, bias = file[name].swapaxes(1, 2).reshape(shape), file[f"{name}_bias"]
            self.get_parameter(name).copy_(tensor(matrix) / WEIGHT_ONE)
            self.get_parameter(f"{name}_bias").copy_(tensor(bias) / (UNIT_ONE * WEIGHT_ONE))
        self.outputs.copy_(tensor(file["outputs"]) / WEIGHT_ONE)
        self.recent[:, tensor(_FILE_KINDS, "i8")] = tensor(file["recent"]) / POLICY_ONE

"""Trains a game's weights on the self-play games on standard input. See docs/training.md."""

import argparse
import io
import itertools
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch
from features import MODELS
from go import Go
from gomoku import Gomoku
from model import DEVICE, Batch, Model, Records
from torch import Tensor

HELD_OUT_EVERY, MOST_HELD_OUT = 50, 3000
HEAD = np.dtype([("count", "<i4"), ("width", "<i4"), ("progress", "<f4")])

Pass = Iterable[tuple[Batch, float]]  # each batch with the progress through the games, 0 to 1


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("train", description=__doc__)
    add = parser.add_argument
    add("weights", type=Path, help="written after each epoch")
    add("--checkpoint", type=Path, help="saved after each epoch, and resumed from if it exists")
    add(
        "--epochs",
        type=int,
        default=10,
        help="passes over the games; 0 writes untrained weights (10)",
    )
    add("--rate", type=float, help="the highest learning rate (the model's own)")
    add("--from", type=Path, dest="start", help="weights to start from, instead of random ones")
    add("--compile", action="store_true", help="for a long run of gomoku; needs a C++ compiler")
    add("--threads", type=int, default=1, help="on a CPU (1)")
    add(
        "--compare", action="store_true", help="only compare WEIGHTS with the built engine's output"
    )
    built = Path(__file__).parents[2] / "build/tools/samples"
    add(
        "--samples",
        type=lambda name: Path(name).resolve(),
        default=built,
        help="the program (build/tools/samples)",
    )
    return parser.parse_args()


def split_games(folder: Path) -> tuple[Path, Path]:
    """Holds out the last games, to measure the loss on."""
    games = sys.stdin.buffer.readlines()
    kept = len(games) - min(len(games) // HELD_OUT_EVERY, MOST_HELD_OUT)
    (folder / "taught").write_bytes(b"".join(games[:kept]))
    (folder / "held out").write_bytes(b"".join(games[kept:]))
    return folder / "taught", folder / "held out"


def new_model(samples: Path, games: Path) -> Model:
    """The one for the first game."""
    with games.open("rb") as source:
        told = subprocess.run([samples, "--model"], input=source.readline(), stdout=subprocess.PIPE)
    if told.returncode:
        raise SystemExit(1)  # it has said why
    line, _, table = told.stdout.partition(b"\n")
    name, *arguments = line.decode().split()
    if name == "gomoku":
        return Gomoku(table)
    return (Go if name == "go" else MODELS[name])(*map(int, arguments))


def read_pass(
    model: Model, samples: Path, games: Path, *flags: str
) -> Iterator[tuple[Batch, float]]:
    with (
        games.open("rb") as source,
        subprocess.Popen(
            [samples, *flags], stdin=source, stdout=subprocess.PIPE, pipesize=1 << 20
        ) as process,
    ):
        stream = process.stdout
        assert stream is not None

        def read(kind: np.dtype[Any], shape: tuple[int, ...]) -> Records:
            return np.frombuffer(stream.read(kind.itemsize * int(np.prod(shape))), kind).reshape(
                shape
            )

        while head := stream.read(HEAD.itemsize):
            count, width, progress = np.frombuffer(head, HEAD)[0].item()
            yield model.read_batch(read, count, width), progress
    if process.returncode:
        raise SystemExit(1)


def describe(model: Model, figures: Tensor) -> str:
    pairs = zip(model.loss_weights, figures.tolist(), strict=True)
    return ", ".join(f"{name} {figure:.5f}" for name, figure in pairs)


class Tally:
    """The mean losses of a position."""

    def __init__(self, model: Model) -> None:
        self.model, self.positions = model, 0.0
        self.sums = torch.zeros(len(model.loss_weights), device=DEVICE)

    def add(self, table: Tensor, batch: Batch) -> Tensor:
        sums = self.model.losses(table, batch)
        self.positions += batch.size
        self.sums += sums.detach()
        return sums

    def __str__(self) -> str:
        means = describe(self.model, self.sums / max(self.positions, 1))
        return f"{self.positions:.0f} positions, {means}"


def learning_rate(highest: float, progress: float) -> float:
    """Rises quickly, then falls in a straight line to nothing at the end of the run."""
    return highest * min(0.05 + 50 * progress, 1 - progress)


def learn(
    model: Model,
    optimisers: list[torch.optim.Optimizer],
    batches: Pass,
    highest_rate: float,
    span: tuple[float, float],
) -> Tally:
    """One pass, which takes the run's progress across `span`."""
    tally = Tally(model)
    loss_weights = torch.tensor(list(model.loss_weights.values()), device=DEVICE)
    for step in itertools.batched(batches, model.batches_a_step):
        # The table is composed once for the step's batches.
        table = model.table()
        rows = table.detach().requires_grad_()
        for batch, _ in step:
            torch.autograd.backward(tally.add(rows, batch) @ loss_weights / model.positions_a_step)
        torch.autograd.backward(table, rows.grad)
        rate = learning_rate(highest_rate, span[0] + (span[1] - span[0]) * step[0][1])
        for optimiser in optimisers:
            for group in optimiser.param_groups:
                group["lr"] = rate * group["share"]
            optimiser.step()
            optimiser.zero_grad()
    return tally


@torch.no_grad()
def measure(model: Model, batches: Pass) -> Tally:
    tally, table = Tally(model), model.table()
    for batch, _ in batches:
        tally.add(table, batch)
    return tally


@torch.no_grad()
def compare_with_engine(model: Model, batches: Pass) -> str:
    worst = torch.zeros(len(model.loss_weights), device=DEVICE)
    for batch, _ in batches:
        worst = worst.maximum(model.differences(batch))
    return f"largest differences: {describe(model, worst)}"


@torch.no_grad()
def load_weights(model: Model, path: Path) -> None:
    try:
        model.decode(path.read_bytes())
    except ValueError:
        raise SystemExit(f"train: {path} is not the weights of this model") from None


def resume(model: Model, optimisers: list[torch.optim.Optimizer], checkpoint: Path) -> int:
    """Returns how many epochs are done."""
    data = io.BytesIO(checkpoint.read_bytes())
    try:
        saved = torch.load(data, map_location=DEVICE)
        model.load_state_dict(saved["network"])
        for optimiser, state in zip(optimisers, saved["optimisers"], strict=True):
            optimiser.load_state_dict(state)
        return int(saved["epochs"])
    except Exception:  # unpickling a damaged file can raise anything
        raise SystemExit(f"train: {checkpoint} is not a checkpoint of this model") from None


def draft_of(path: Path) -> Path:
    """Where a file is written first, so that a killed run leaves the last one whole."""
    return path.with_name(path.name + ".part")


@torch.no_grad()
def save_weights(model: Model, path: Path) -> None:
    draft_of(path).write_bytes(model.encode())
    draft_of(path).replace(path)


def train(options: argparse.Namespace, model: Model, taught: Path, held_out: Path) -> None:
    optimisers, done, checkpoint = model.optimisers(), 0, options.checkpoint
    rate = model.rate if options.rate is None else options.rate
    if checkpoint and checkpoint.exists():
        done = resume(model, optimisers, checkpoint)
    elif options.start:
        load_weights(model, options.start)
    if options.epochs == 0:
        save_weights(model, options.weights)
    for epoch in range(done + 1, options.epochs + 1):
        span = (epoch - 1) / options.epochs, epoch / options.epochs
        batches = read_pass(model, options.samples, taught, f"--seed={epoch}")
        report = f"trained: {learn(model, optimisers, batches, rate, span)}"
        if held_out.stat().st_size:
            report += f"; held out: {measure(model, read_pass(model, options.samples, held_out))}"
        save_weights(model, options.weights)
        if checkpoint:
            states = [optimiser.state_dict() for optimiser in optimisers]
            saved = {"network": model.state_dict(), "optimisers": states, "epochs": epoch}
            torch.save(saved, draft_of(checkpoint))
            draft_of(checkpoint).replace(checkpoint)
        print(f"epoch {epoch}  {report}", flush=True)


def main() -> None:
    options = read_options()
    torch.manual_seed(0)
    torch.set_num_threads(options.threads)
    torch.set_flush_denormal(True)
    with tempfile.TemporaryDirectory() as folder:
        taught, held_out = split_games(Path(folder))
        model = new_model(options.samples, taught).to(DEVICE)
        if options.compile:
            model.compile(dynamic=True, options={"assert_indirect_indexing": False})
        if options.compare:
            load_weights(model, options.weights)
            print(
                compare_with_engine(
                    model, read_pass(model, options.samples, taught, "--ask-engine")
                )
            )
        else:
            train(options, model, taught, held_out)


try:
    main()
except OSError as error:
    sys.exit(f"train: {error}")

"""Trains gomoku's network on the self-play games on standard input. See docs/training.md."""

import argparse
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import torch
import weights
from batches import Batch, read_batches, read_parts
from learning import compare_with_engine, learn, measure, new_optimiser
from network import DEVICE, Network

HELD_OUT_EVERY, MOST_HELD_OUT = 50, 3000


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("train", description=__doc__)
    add = parser.add_argument
    add("weights", type=Path, help="written after each epoch")
    add("--checkpoint", type=Path, help="saved after each epoch, and resumed from if it exists")
    add("--epochs", type=int, default=10, help="passes over the games (10)")
    add("--rate", type=float, default=0.004, help="the highest learning rate (0.004)")
    add("--from", type=Path, dest="start", help="weights to start from, instead of random ones")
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


def draft_of(path: Path) -> Path:
    """Where a file is written first, so that a killed run leaves the last one whole."""
    return path.with_name(path.name + ".part")


def train(options: argparse.Namespace, network: Network, taught: Path, held_out: Path) -> None:
    def batches(games: Path, seed: int) -> Iterator[Batch]:
        return read_batches(options.samples, games, seed)

    optimiser, done, checkpoint = new_optimiser(network), 0, options.checkpoint
    if checkpoint and checkpoint.exists():
        saved = torch.load(checkpoint, map_location=DEVICE)
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["epochs"]
    elif options.start:
        weights.load(network, options.start)
    for epoch in range(done + 1, options.epochs + 1):
        span = (epoch - 1) / options.epochs, epoch / options.epochs
        report = f"trained: {learn(network, optimiser, batches(taught, epoch), options.rate, span)}"
        if held_out.stat().st_size:
            report += f"; held out: {measure(network, batches(held_out, 0))}"
        draft_of(options.weights).write_bytes(weights.encode(network))
        draft_of(options.weights).replace(options.weights)
        if checkpoint:
            state = {"network": network.state_dict(), "optimiser": optimiser.state_dict()}
            torch.save(state | {"epochs": epoch}, draft_of(checkpoint))
            draft_of(checkpoint).replace(checkpoint)
        print(f"epoch {epoch}  {report}", flush=True)


def main() -> None:
    options = read_options()
    torch.manual_seed(0)
    torch.set_num_threads(options.threads)
    torch.set_flush_denormal(True)
    network = Network(read_parts(options.samples)).to(DEVICE)
    with tempfile.TemporaryDirectory() as folder:
        taught, held_out = split_games(Path(folder))
        if options.compare:
            weights.load(network, options.weights)
            print(compare_with_engine(network, read_batches(options.samples, taught, 0, True)))
        else:
            train(options, network, taught, held_out)


try:
    main()
except OSError as error:
    sys.exit(f"train: {error}")

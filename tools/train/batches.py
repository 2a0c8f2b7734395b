"""Batches of positions from the program `samples`. tools/samples/run.h defines the records."""

import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

Records = NDArray[Any]

PATTERNS, RUN_POSITIONS = 7381, 8

HEAD = np.dtype([("runs", "<i4"), ("squares", "<i4"), ("progress", "<f4")])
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


@dataclass(frozen=True)
class Batch:
    """Runs of positions from one game each. Every array is indexed first by run."""

    positions: Records
    squares: Records
    progress: float  # through the games, from 0 to 1


def _read(stream: IO[bytes], kind: np.dtype[Any], *shape: int) -> Records:
    return np.frombuffer(stream.read(kind.itemsize * int(np.prod(shape))), kind).reshape(shape)


def read_parts(samples: Path) -> Records:
    """By pattern, the parts that it shares with others."""
    parts = subprocess.run([samples, "--parts"], stdout=subprocess.PIPE, check=True).stdout
    return np.frombuffer(parts, "<u2").reshape(PATTERNS, -1)


def read_batches(
    samples: Path, games: Path, seed: int, ask_engine: bool = False
) -> Iterator[Batch]:
    """One pass over the games, in an order that the seed decides."""
    command = [str(samples), str(seed), *(["--ask-engine"] if ask_engine else [])]
    with (
        games.open("rb") as source,
        subprocess.Popen(
            command, stdin=source, stdout=subprocess.PIPE, pipesize=1 << 20
        ) as process,
    ):
        stream = process.stdout
        assert stream is not None
        while head := stream.read(HEAD.itemsize):
            runs, squares, progress = np.frombuffer(head, HEAD)[0].item()
            yield Batch(
                _read(stream, POSITION, runs, RUN_POSITIONS),
                _read(stream, SQUARE, runs, squares),
                progress,
            )
    if process.returncode:
        raise SystemExit(1)  # it has said why


def by_position(bits: Records) -> NDArray[np.bool_]:
    """Spreads a mask of a run's positions, by run and entry, to run, position and entry."""
    return np.asarray(bits[:, None] & (1 << np.arange(RUN_POSITIONS, dtype="u1"))[:, None] > 0)

"""Has a KataGo network label Go positions for tools/train. See docs/training.md.

Standard input has 19x19 games, one to a line, as SGF moves. Some positions of each are labelled,
and the teacher plays the other sizes itself. Each line of the output is a position:

    go RULE SIZE MOVES | KOMI WIN_RATE LEAD POLICY OWNERSHIP

The figures are black's. The last two are a byte for each point in hexadecimal, row by row from the
top: -16 times the logarithm of the move's chance, with the pass last; and 128 + 127 * the owner.
"""

import argparse
import contextlib
import re
import shlex
import subprocess
import sys
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

COLUMNS = "ABCDEFGHJKLMNOPQRST"
# Ours, KataGo's, and how often each is drawn.
RULES = {"area": "chinese", "territory": "japanese", "tromp_taylor": "tromp-taylor"}
RULE_SHARES = (0.55, 0.3, 0.15)
SMALL_SIZES = (9, 9, 9, 9, 9, 9, 13, 13, 13, *range(2, 19))
SAMPLED_EVERY = 14  # moves of a real game: neighbouring positions teach much the same


class Refused(Exception):
    """By the teacher, such as a move that its rule bars."""


@dataclass(frozen=True)
class Label:
    win_rate: float
    lead: float
    policy: NDArray[np.float64]  # NaN for an illegal move
    ownership: NDArray[np.float64]


class Teacher:
    """KataGo, with the game that it has been told."""

    def __init__(self, command: str, seed: int) -> None:
        self.process = subprocess.Popen(
            shlex.split(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self.random = np.random.default_rng(seed)
        self.rule, self.size, self.komi, self.labelled = "area", 19, 7.0, 0
        self.moves: list[str] = []

    def ask(self, command: str) -> list[str]:
        assert self.process.stdin and self.process.stdout
        print(command, file=self.process.stdin, flush=True)
        reply = ""
        while not reply.endswith("\n\n"):
            reply += (line := self.process.stdout.readline())
            if not line:
                raise SystemExit("label: the teacher has stopped")
        if not reply.startswith("="):
            raise Refused(f"{command}: {reply.strip()}")
        return reply.split()

    def start(self, size: int) -> None:
        self.rule, self.size = str(self.random.choice(list(RULES), p=RULE_SHARES)), size
        self.komi, self.moves = 7, []
        for command in f"boardsize {size}", "clear_board", f"kata-set-rules {RULES[self.rule]}":
            self.ask(command)
        self.ask("kata-set-rule whiteHandicapBonus 0")

    def play(self, move: str) -> None:
        self.ask(f"play {'bw'[len(self.moves) % 2]} {move}")
        self.moves.append(move)

    def undo(self) -> None:
        self.ask("undo")
        self.moves.pop()

    def evaluate(self, komi: float) -> Label:
        self.ask(f"komi {komi}")
        words = self.ask(f"kata-raw-nn {self.random.integers(8)}")

        def after(key: str, count: int = 1) -> NDArray[np.float64]:
            first = words.index(key) + 1
            return np.array(words[first : first + count], float)

        area = self.size**2
        return Label(
            win_rate=after("whiteLoss")[0] + after("noResult")[0] / 2,
            lead=-after("whiteLead")[0],
            policy=np.append(after("policy", area), after("policyPass")),
            ownership=-after("whiteOwnership", area),
        )

    def label(self) -> Label:
        """The komi follows the lead, since a teacher that is far ahead plays slack moves."""
        most = min(self.size**2, 150)
        wanted = self.komi + self.random.normal(0, self.size / 5)
        komi = round(2 * max(-most, min(wanted, most))) / 2
        label = self.evaluate(komi)
        self.komi = komi + 0.8 * label.lead
        surprise = -16 * np.log(np.nan_to_num(label.policy) + 1e-7)
        print(
            *("go", self.rule, self.size, *self.moves, "|", komi),
            f"{label.win_rate:.4f} {label.lead:.2f}",
            surprise.round().clip(0, 255).astype("u1").tobytes().hex(),
            (128 + 127 * label.ownership).round().astype("u1").tobytes().hex(),
        )
        self.labelled += 1
        return label

    def draw(self, label: Label, temperature: float) -> str:
        chances = np.nan_to_num((label.policy + 1e-7) ** (1 / temperature))
        index = int(self.random.choice(len(chances), p=chances / chances.sum()))
        row, column = divmod(index, self.size)
        return "pass" if row == self.size else f"{COLUMNS[column]}{self.size - row}"

    def is_over(self) -> bool:
        return self.moves[-2:] == ["pass", "pass"]


def play_on(teacher: Teacher, most_plies: int, blunder_rate: float) -> None:
    """A search reads bad moves too, so some are drawn from a much flatter policy."""
    for _ in range(most_plies):
        if teacher.is_over():
            return
        label = teacher.label()
        teacher.play(teacher.draw(label, 4 if teacher.random.random() < blunder_rate else 1))


def follow_game(teacher: Teacher, line: str) -> None:
    random = teacher.random
    teacher.start(19)
    moves = re.findall(r";([BW])\[([a-s])([a-s])\]", line)
    for ply, (side, column, row) in enumerate(moves):
        if side != "BW"[ply % 2]:
            return
        if random.integers(SAMPLED_EVERY) == 0:
            label = teacher.label()
            if random.random() < 0.5:
                teacher.play(teacher.draw(label, random.uniform(1, 3)))
                teacher.label()
                teacher.undo()
        teacher.play(f"{COLUMNS[ord(column) - ord('a')]}{19 - (ord(row) - ord('a'))}")
    # Records stop before the neutral points are filled.
    if len(moves) > 250 and random.random() < 0.3:
        play_on(teacher, 60, 0.05)


def play_opening(teacher: Teacher) -> None:
    """The teacher's own joseki, at times after a handicap."""
    teacher.start(19)
    if teacher.random.random() < 0.15:
        stars = ["D4", "Q16", "D16", "Q4", "K10", "D10", "Q10", "K4", "K16"]
        for star in stars[: teacher.random.integers(1, 9)]:
            teacher.play(star)
            teacher.play("pass")
            teacher.komi += 13
    play_on(teacher, int(teacher.random.integers(20, 110)), 0.12)


def play_small_games(teacher: Teacher) -> None:
    """Several of one size, since the teacher loads its network again for each size."""
    size = int(teacher.random.choice(SMALL_SIZES))
    for _ in range(max(1, min(400 // size**2, 12))):
        teacher.start(size)
        play_on(teacher, 2 * size**2, 0.15)


def play_scrambles(teacher: Teacher) -> None:
    """From random stones, which make far more sekis and capturing races than good play does."""
    size = int(teacher.random.integers(5, 10))
    for _ in range(8):
        teacher.start(size)
        for index in teacher.random.permutation(size**2)[: size**2 * 2 // 3]:
            with contextlib.suppress(Refused):
                teacher.play(f"{COLUMNS[index % size]}{index // size + 1}")
        for _ in range(3):  # to find the komi
            teacher.komi = round(teacher.komi + teacher.evaluate(teacher.komi).lead)
            teacher.komi = max(-(size**2), min(teacher.komi, size**2))
        play_on(teacher, size**2, 0.05)


def main() -> None:
    parser = argparse.ArgumentParser("label", description=__doc__.partition("\n")[0])
    parser.add_argument("teacher", help="a command that starts `katago gtp`")
    parser.add_argument("--positions", type=int, default=300_000, help="at least (300000)")
    parser.add_argument("--seed", type=int, default=1, help="(1)")
    options = parser.parse_args()
    teacher = Teacher(options.teacher, options.seed)
    for number, line in enumerate(sys.stdin, 1):
        if teacher.labelled >= options.positions:
            break
        try:
            follow_game(teacher, line)
            if number % 8 == 0:
                play_opening(teacher)
            if number % 25 == 0:
                play_small_games(teacher)
                play_scrambles(teacher)
        except Refused as refusal:
            print(f"label: game {number}: {refusal}", file=sys.stderr)


main()

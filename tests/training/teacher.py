"""Stands in for KataGo. It likes the top left, and no two points that touch."""

import sys

size = 19
moves: list[str] = []


def evaluate() -> str:
    likings = [
        1 / (1 + row * size + column)
        if row % 2 == column % 2 == 0
        and f"{'ABCDEFGHJKLMNOPQRST'[column]}{size - row}" not in moves
        else 0
        for row in range(size)
        for column in range(size)
    ]
    total = sum(likings) + 0.001
    policy = " ".join(str(liking / total) if liking else "NAN" for liking in likings)
    figures = f"whiteLoss 0.6 noResult 0 whiteLead -1 policyPass {0.001 / total}"
    return f"{figures} policy {policy} whiteOwnership {' -0.1' * size**2}"


for line in sys.stdin:
    name, *words = line.split()
    if name == "boardsize":
        size, moves = int(words[0]), []
    elif name == "play":
        moves.append(words[1])
    elif name == "undo":
        moves.pop()
    print("=", evaluate() if name == "kata-raw-nn" else "", end="\n\n", flush=True)

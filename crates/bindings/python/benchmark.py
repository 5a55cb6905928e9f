"""Times the package: `python benchmark.py FILE COMMAND`.

FILE holds 9×9 puzzles, one a line, and COMMAND is the `puzzles` binary. Each figure is the best of
five by the wall clock, and the contestants take turns.
"""

from __future__ import annotations

import itertools
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import gridpuzzles as gp
import numpy as np

MANY = 1_000_000
SINGLE = 20_000


def race(contestants: dict[str, Callable[[], object]], count: int) -> None:
    best = dict.fromkeys(contestants, float("inf"))
    for _, (name, run) in itertools.product(range(5), contestants.items()):
        start = time.perf_counter()
        kept = run()
        best[name] = min(best[name], time.perf_counter() - start)
        del kept
    for name, seconds in best.items():
        print(f"{name:32} {1e6 * seconds / count:8.3f} µs a puzzle")


def main(file: str, command: str) -> None:
    lines = [puzzle.to_line() for puzzle in gp.read(file)]
    lines = list(itertools.islice(itertools.cycle(lines), MANY))
    digits = "".join(lines).replace(".", "0").encode()
    boards = (np.frombuffer(digits, np.uint8) - ord("0")).reshape(MANY, 9, 9)
    wide = boards.astype(np.int64)
    with tempfile.TemporaryDirectory() as folder:
        source, answers = Path(folder, "puzzles.txt"), Path(folder, "answers.txt")
        source.write_text("\n".join(lines))
        for threads in (1, 2):
            words = [command, "solve", str(source), "-q", f"-j{threads}", "-o", str(answers)]
            print(f"threads: {threads}")
            contestants: dict[str, Callable[[], object]] = {
                "the command, file to file": partial(subprocess.run, words, check=True),
                "solve_many, uint8": partial(gp.solve_many, boards, threads),
                "solve_many, int64": partial(gp.solve_many, wide, threads),
                "solve_many, strings": partial(gp.solve_many, lines, threads),
            }
            race(contestants, MANY)
    race(
        {"parse(line).solve()": lambda: all(gp.parse(it).solve() for it in lines[:SINGLE])}, SINGLE
    )


if __name__ == "__main__":
    main(*sys.argv[1:])

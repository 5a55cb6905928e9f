"""New puzzles."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from . import _native
from ._options import BoardOptions, ReadOptions, native, pair
from ._puzzle import Puzzle, puzzle_of
from ._results import settled

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Request(BoardOptions, total=False):
    """The flags of `puzzles generate`. A range is a pair, with both ends included."""

    seed: int | None
    difficulty: str | Sequence[str]
    symmetry: str
    clues: int | tuple[int, int]
    rating: float | tuple[float, float]
    technique: str
    pattern: Puzzle
    timeout: float | None
    threads: int | None


def generate(kind: str = "sudoku", **request: Unpack[Request]) -> Puzzle:
    """A new puzzle with exactly one solution: the first that the command makes with that seed."""
    return generate_many(1, kind, **request)[0]


def generate_many(count: int, kind: str = "sudoku", **request: Unpack[Request]) -> list[Puzzle]:
    """`count` different puzzles of each `difficulty`, made on all cores."""
    if count < 0:
        raise ValueError("count cannot be negative")
    seed, grades = request.pop("seed", None), request.pop("difficulty", ())
    clues, rating = request.pop("clues", None), request.pop("rating", None)
    pattern = request.pop("pattern", None)
    run: _native._Request = {
        "seed": random.getrandbits(48) if seed is None else seed,
        "count": count,
        "grades": [grades] if isinstance(grades, str) else list(grades),
        "symmetry": request.pop("symmetry", "none"),
        "clues": None if clues is None else pair(clues),
        "rating": (rating, rating) if isinstance(rating, (int, float)) else rating,
        "technique": request.pop("technique", None),
        "pattern": None if pattern is None else pattern._board,
    }
    allowance = request.pop("timeout", None), request.pop("threads", None)
    options = cast(ReadOptions, {**request, "kind": kind})
    records = _native.generate(run, native(options), allowance) if count else []
    return [puzzle_of(settled(record)) for record in records]

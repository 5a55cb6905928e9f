"""Solve, check, explain, generate and print grid puzzles.

Sudoku and its variants, Numbrix, Hidato and magic squares, with the speed and the answers of the
`puzzles` command. Rows and columns count from 1, as in the r1c3 of every message.
"""

from . import _native
from ._errors import (
    AmbiguousError,
    MistakeError,
    MoveError,
    ParseError,
    PuzzleError,
    SearchStopped,
    UnsolvableError,
)
from ._files import dumps, loads, parse, read, save
from ._generate import generate, generate_many
from ._many import canonical_many, count_many, rate_many, solve_many
from ._puzzle import Diagnosis, Puzzle
from ._results import Check, Rating, Step

__version__ = _native.VERSION

KINDS = tuple(_native.kinds())
"""The names that `kind` takes."""

__all__ = [
    "KINDS",
    "AmbiguousError",
    "Check",
    "Diagnosis",
    "MistakeError",
    "MoveError",
    "ParseError",
    "Puzzle",
    "PuzzleError",
    "Rating",
    "SearchStopped",
    "Step",
    "UnsolvableError",
    "canonical_many",
    "count_many",
    "dumps",
    "generate",
    "generate_many",
    "loads",
    "parse",
    "rate_many",
    "read",
    "save",
    "solve_many",
]

"""A puzzle of any kind, with its verbs."""

from __future__ import annotations

import json
import math
import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from . import _native, _options
from ._errors import ParseError, PuzzleError
from ._results import Cell, Check, Rating, Step, answered, settled, steps_of, write

if TYPE_CHECKING:
    import numpy as np
    import numpy.typing as npt
    from typing_extensions import Unpack


class Puzzle:
    """A board with its rules, and a player's entries and marks if there are any.

    It never changes: a move gives a new puzzle. Two puzzles are equal if their rules, givens,
    entries and marks are. Every search takes `timeout` in seconds, and raises `SearchStopped` if
    it gives up. Those that can use several cores take `threads`, where `None` is all.
    """

    __slots__ = ("_board",)
    _board: _native.Board

    def __init__(
        self, rows: Iterable[Iterable[float | None]], kind: str = "sudoku", **keys: object
    ) -> None:
        """Makes a puzzle from nested lists or an array, in which `None`, NaN and 0 are blank.

        The k-th symbol is k. `keys` are those of a puzzle file, such as `cages`, `box` or `sum`.
        Where a magic square has `numbers` of its own, 0 is a number.
        """
        values = [[_value(cell, "numbers" in keys) for cell in row] for row in _rows(rows)]
        record = {"kind": kind, "puzzle": values, **keys}
        try:
            self._board = _native.parse(json.dumps(record, default=_plain), _options.native({}))
        except ParseError as error:
            # The place would be one in text that the caller never saw.
            raise ParseError(error.message) from None

    @staticmethod
    def empty(**options: Unpack[_options.ReadOptions]) -> Puzzle:
        """The empty board of a `kind` and `size`; by default a 9×9 Sudoku."""
        return wrap(_native.Board.empty(_options.native(options)))

    @property
    def kind(self) -> str:
        """One of `KINDS`."""
        return self._board.kind

    @property
    def title(self) -> str | None:
        """The title that its file gave it."""
        return self._board.title

    @property
    def shape(self) -> tuple[int, int]:
        """Rows and columns."""
        return self._board.shape

    @property
    def instructions(self) -> str:
        """The rules, in a sentence or two."""
        return self._board.instructions

    @property
    def notes(self) -> list[str]:
        """What had to be assumed to read it."""
        return self._board.notes

    @property
    def givens(self) -> list[list[int | None]]:
        """The rows of givens. The k-th symbol is k, and any other cell is `None`."""
        return self._board.values()

    @property
    def clues(self) -> int:
        """The number of givens."""
        return sum(cell is not None for row in self.givens for cell in row)

    @property
    def entries(self) -> list[list[int | None]]:
        """The rows of values that the player wrote."""
        return self._board.entries()

    @property
    def marks(self) -> dict[Cell, list[int]]:
        """The player's pencil marks."""
        return dict(self._board.marks())

    @property
    def is_solved(self) -> bool:
        """Whether the givens and entries fill the board and break no rule."""
        return self._board.is_solved

    def solve(self, *, timeout: float | None = None, threads: int | None = 1) -> Puzzle | None:
        """A solution. `None` is a proof that there is none, and `diagnose` says why."""
        solution = self._board.solve((timeout, threads))
        return None if solution is None else wrap(solution)

    def solutions(
        self, *, distinct: bool = False, timeout: float | None = None
    ) -> Iterator[Puzzle]:
        """Every solution; with `distinct`, up to the board's rotations and reflections."""
        return map(wrap, self._board.solutions(distinct, timeout))

    def count(
        self, limit: int | None = None, *, timeout: float | None = None, threads: int | None = 1
    ) -> int | float:
        """The number of solutions, but at most `limit`; `math.inf` for endlessly many."""
        digits = settled(self._board.count(positive(limit), (timeout, threads))).count
        return math.inf if digits is None else int(digits)

    def is_unique(self, *, timeout: float | None = None, threads: int | None = 1) -> bool:
        """Whether there is exactly one solution."""
        return self.count(2, timeout=timeout, threads=threads) == 1

    def diagnose(self, *, timeout: float | None = None, threads: int | None = 1) -> Diagnosis:
        """Whether there are no, one or several solutions, and the cells to blame."""
        record = settled(self._board.diagnose((timeout, threads)))
        solution = _native.Board.of(record)[1]
        return Diagnosis(
            record.message,
            None if solution is None else wrap(solution),
            bool(record.unique),
            tuple(record.conflicts),
            tuple(record.suspects),
            tuple(record.differences),
        )

    def true_candidates(self, *, timeout: float | None = None) -> dict[Cell, list[int]] | None:
        """The values that each cell has in some solution; `None` if there is none."""
        found = self._board.true_candidates((timeout, 1))
        return None if found is None else dict(found)

    def check(self, answer: Puzzle | None = None, *, timeout: float | None = None) -> Check:
        """Judges `answer` as an answer to this puzzle, or else this board as it stands."""
        board = None if answer is None else answer._board
        record = settled(self._board.check(board, (timeout, 1)))
        return Check(record.status, record.message, tuple(record.conflicts))

    def rate(self, *, timeout: float | None = None) -> Rating:
        """How hard it is for a person."""
        rating = answered(self._board.rate((timeout, 1))).rating
        assert rating is not None
        return Rating(*rating)

    def hint(self, *, timeout: float | None = None) -> Step | None:
        """The next step from the entries and marks; `None` once the board is solved."""
        return next(iter(steps_of(self._board.hint((timeout, 1)))), None)

    def nudge(self, *, timeout: float | None = None) -> str:
        """Only the technique of the next step, and where to look."""
        return answered(self._board.nudge((timeout, 1))).message

    def explain(self, *, timeout: float | None = None) -> list[Step]:
        """Every step to the solution."""
        return steps_of(self._board.explain((timeout, 1)))

    def find(self, technique: str, *, timeout: float | None = None) -> list[Step]:
        """Every step of one technique that could be taken now."""
        return steps_of(self._board.find(technique, (timeout, 1)))

    def candidates(self, row: int, column: int) -> list[int] | None:
        """What the rules and the marks leave for an empty cell, if that can be listed."""
        return self._board.candidates_at((row, column))

    def conflicts(self, row: int, column: int, value: int) -> list[str]:
        """The rules that `value` would break in a cell."""
        return self._board.conflicts((row, column), value)

    def set(self, row: int, column: int, value: int) -> Puzzle:
        """The puzzle with an entry, right or wrong."""
        return wrap(self._board.with_entry((row, column), value))

    def erase(self, row: int, column: int) -> Puzzle:
        """The puzzle without an entry."""
        return wrap(self._board.with_entry((row, column), None))

    def mark(self, row: int, column: int, values: Iterable[int]) -> Puzzle:
        """The puzzle with these pencil marks in a cell."""
        return wrap(self._board.with_marks((row, column), list(values)))

    def mark_all(self) -> Puzzle:
        """The puzzle with every empty cell marked with its candidates."""
        return wrap(self._board.with_all_marks())

    def apply(self, step: Step) -> Puzzle:
        """The position after a step."""
        return wrap(self._board.with_step(step.placements, step.removals))

    def minimize(self, symmetry: str = "none", *, timeout: float | None = None) -> Puzzle:
        """The puzzle with givens removed until none can be spared."""
        return puzzle_of(answered(self._board.minimize(symmetry, (timeout, 1))))

    def canonical(self, *, timeout: float | None = None) -> Puzzle:
        """One form for all puzzles that are the same in disguise."""
        return wrap(self._board.canonical((timeout, 1)))

    def shuffle(self, seed: int | None = None) -> Puzzle:
        """The same puzzle in a disguise."""
        board = self._board.shuffled(random.getrandbits(64) if seed is None else seed)
        if board is None:
            raise PuzzleError("a puzzle with these rules has no disguises")
        return wrap(board)

    def to_numpy(self) -> npt.NDArray[np.int64]:
        """The givens as an array, with 0 for a blank."""
        import numpy as np

        return np.array([[cell or 0 for cell in row] for row in self.givens], dtype=np.int64)

    def to_line(self) -> str:
        """The givens on one line."""
        return self._text("line")

    def to_toml(self) -> str:
        """A puzzle file that holds all of it."""
        return self._text("toml") + "\n"

    def to_json(self) -> str:
        """The record of `puzzles show --format json`."""
        return self._text("json")

    def to_svg(self) -> str:
        """A picture of the board."""
        return self._text("svg")

    def to_png(self) -> bytes:
        """A picture of the board."""
        return write([self._board.show()], "png")

    def to_pdf(self, *, paper: str | None = None) -> bytes:
        """A page with the board."""
        return write([self._board.show()], "pdf", paper)

    def _text(self, format: str) -> str:
        return write([self._board.show()], format).decode().rstrip("\n")

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def _identity(self) -> bytes:
        return write([self._board.anonymous().show()], "toml")

    def __str__(self) -> str:
        return self._text("board")

    def __repr__(self) -> str:
        rows, columns = self.shape
        title = "" if self.title is None else f" {self.title!r}"
        line = f": {self.to_line()}" if rows * columns <= 81 else ""
        return f"<Puzzle{title} {self.kind} {rows}×{columns}, {self.clues} givens{line}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Puzzle):
            return NotImplemented
        return self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> tuple[Callable[[str], Puzzle], tuple[str]]:
        return _unpickle, (self.to_toml(),)


@dataclass(frozen=True)
class Diagnosis:
    """What is known about a puzzle's solutions."""

    message: str
    solution: Puzzle | None = field(repr=False)
    unique: bool
    conflicts: tuple[Cell, ...]
    """Givens that clash."""
    suspects: tuple[Cell, ...]
    """Givens whose removal alone would make it solvable."""
    differences: tuple[Cell, ...]
    """Where a second solution differs."""

    def __str__(self) -> str:
        return self.message


def wrap(board: _native.Board) -> Puzzle:
    puzzle = object.__new__(Puzzle)
    puzzle._board = board
    return puzzle


def puzzle_of(record: _native.Record) -> Puzzle:
    board = _native.Board.of(record)[0]
    assert board is not None
    return wrap(board)


def positive(limit: int | None) -> int | None:
    if limit is not None and limit < 1:
        raise ValueError("limit is 1 or more, or None")
    return limit


def _unpickle(toml: str) -> Puzzle:
    return wrap(_native.parse(toml, _options.native({})))


def _rows(rows: Iterable[Iterable[float | None]]) -> list[Iterable[float | None]]:
    if isinstance(rows, (str, bytes)):
        raise TypeError("Puzzle takes rows of numbers; for text, use parse")
    listed = list(rows.to_numpy() if hasattr(rows, "columns") else rows)  # type: ignore[attr-defined]
    if not all(isinstance(row, Iterable) and not isinstance(row, str) for row in listed):
        raise TypeError("Puzzle takes rows of numbers, in two dimensions")
    return listed


def _value(cell: float | None, has_zero: bool) -> int | None:
    if cell is None or cell != cell or (cell == 0 and not has_zero):
        return None
    if isinstance(cell, str) or cell % 1 != 0:
        raise ParseError(f"{cell!r} is not a whole number")
    return int(cell)


def _plain(value: object) -> object:
    """NumPy's arrays and numbers as lists and numbers."""
    if not hasattr(value, "tolist"):
        raise TypeError(f"{value!r} cannot be the value of a key")
    return value.tolist()

"""The exceptions."""

from __future__ import annotations


class PuzzleError(Exception):
    """The base of this package's exceptions."""


class ParseError(PuzzleError, ValueError):
    """Something that is no puzzle. `line` and `column` count from 1, where there is a place."""

    def __init__(
        self,
        message: str,
        line: int | None = None,
        column: int | None = None,
        source: str | None = None,
    ) -> None:
        super().__init__(message, line, column, source)
        self.message, self.line, self.column, self.source = message, line, column, source

    def __str__(self) -> str:
        place = None if self.line is None else f"line {self.line}, column {self.column}"
        return ": ".join(part for part in (self.source, place, self.message) if part)


class SearchStopped(PuzzleError):
    """A search gave up, which proves nothing about the puzzle."""


class MoveError(PuzzleError, ValueError):
    """A move that cannot be made, such as writing over a given."""


class _CellsError(PuzzleError):
    def __init__(self, message: str, cells: tuple[tuple[int, int], ...] = ()) -> None:
        super().__init__(message, cells)
        self.message, self.cells = message, cells

    def __str__(self) -> str:
        return self.message


class UnsolvableError(_CellsError):
    """The question needs a solution, and there is none. `cells` clash or are suspected."""


class AmbiguousError(_CellsError):
    """The question needs one solution, and there are several. Two of them differ in `cells`."""


class MistakeError(_CellsError):
    """There is no hint, since the entries or marks in `cells` are wrong."""

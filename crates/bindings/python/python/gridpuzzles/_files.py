"""Puzzles from text and files, and back."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Literal, overload

from . import _native
from ._errors import ParseError
from ._options import ReadOptions, native
from ._puzzle import Puzzle, wrap
from ._results import Format, write

if TYPE_CHECKING:
    from typing_extensions import Unpack


def parse(text: str, **options: Unpack[ReadOptions]) -> Puzzle:
    """The one puzzle in `text`, in any format that the command reads."""
    return wrap(_native.parse(text, native(options)))


@overload
def read(
    path: str | os.PathLike[str], errors: Literal["raise"] = ..., **options: Unpack[ReadOptions]
) -> list[Puzzle]: ...
@overload
def read(
    path: str | os.PathLike[str], errors: Literal["keep"], **options: Unpack[ReadOptions]
) -> list[Puzzle | ParseError]: ...
def read(
    path: str | os.PathLike[str], errors: str = "raise", **options: Unpack[ReadOptions]
) -> list[Puzzle] | list[Puzzle | ParseError]:
    """Every puzzle of a file. With `errors="keep"`, a bad one is a `ParseError` in its place."""
    if errors not in ("raise", "keep"):
        raise ValueError('errors is "raise" or "keep"')
    found = _read(os.fspath(path), Path(path).read_bytes(), options)
    return found if errors == "keep" else _all_good(found)


def loads(data: str | bytes, **options: Unpack[ReadOptions]) -> list[Puzzle]:
    """Every puzzle in the text or the bytes of a file."""
    return _all_good(_read("", data.encode() if isinstance(data, str) else data, options))


def dumps(
    puzzles: Iterable[Puzzle],
    format: Format = "toml",
    *,
    solutions: bool = False,
    paper: str | None = None,
    per_page: int | None = None,
) -> bytes:
    """A file of the puzzles. With `solutions`, it is what `puzzles solve` writes."""
    boards = (puzzle._board for puzzle in puzzles)
    records = [board.diagnose((None, 1)) if solutions else board.show() for board in boards]
    return write(records, format, paper, per_page)


def save(
    puzzles: Puzzle | Iterable[Puzzle],
    path: str | os.PathLike[str],
    *,
    solutions: bool = False,
    paper: str | None = None,
    per_page: int | None = None,
) -> None:
    """Writes puzzles to a file, whose extension picks the format: `.txt` is one a line."""
    extension = Path(path).suffix[1:].lower()
    format = {"txt": "line", "sdm": "line", "jsonl": "json"}.get(extension, extension)
    puzzles = [puzzles] if isinstance(puzzles, Puzzle) else puzzles
    data = dumps(puzzles, format, solutions=solutions, paper=paper, per_page=per_page)  # type: ignore[arg-type]
    Path(path).write_bytes(data)


def _read(name: str, data: bytes, options: ReadOptions) -> list[Puzzle | ParseError]:
    return [
        wrap(board) if board else ParseError(*(fault or ("", None, None)), name or None)
        for board, fault in _native.read(name, data, native(options))
    ]


def _all_good(found: list[Puzzle | ParseError]) -> list[Puzzle]:
    puzzles = []
    for item in found:
        if isinstance(item, ParseError):
            raise item
        puzzles.append(item)
    return puzzles

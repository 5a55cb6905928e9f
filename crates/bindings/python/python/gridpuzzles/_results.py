"""What the verbs give back, and the exception for each record that is no answer."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from . import _native
from ._errors import AmbiguousError, MistakeError, PuzzleError, SearchStopped, UnsolvableError

Cell = tuple[int, int]
"""A row and a column, from 1."""

Format = Literal["board", "line", "json", "toml", "csv", "svg", "pdf", "png"]


@dataclass(frozen=True, order=True)
class Rating:
    """How hard a puzzle is for a person, and the hardest technique that it needs."""

    value: float
    grade: str = field(compare=False)
    technique: str | None = field(compare=False)


@dataclass(frozen=True)
class Check:
    """The judgement of a grid. It is true if the grid is a solution."""

    status: str
    """`valid`, `invalid` or `incomplete`."""
    message: str
    conflicts: tuple[Cell, ...]

    def __bool__(self) -> bool:
        return self.status == "valid"


@dataclass(frozen=True)
class Step:
    """One deduction. Placements and removals are (row, column, value)."""

    technique: str
    text: str
    placements: tuple[tuple[int, int, int], ...]
    removals: tuple[tuple[int, int, int], ...]
    evidence: tuple[Cell, ...] = field(repr=False)
    _picture: _native.Step | str = field(repr=False, compare=False)

    def to_svg(self) -> str:
        """The step, drawn on the position that it is made in."""
        return self._picture if isinstance(self._picture, str) else self._picture.svg()

    _repr_svg_ = to_svg

    def __str__(self) -> str:
        return self.text

    def __getstate__(self) -> dict[str, object]:
        return vars(replace(self, _picture=self.to_svg()))


def steps_of(record: _native.Record) -> list[Step]:
    """The steps of a hint's record."""
    return [
        Step(
            it.technique, it.text, tuple(it.placements), tuple(it.removals), tuple(it.evidence), it
        )
        for it in answered(record).steps
    ]


def settled(record: _native.Record) -> _native.Record:
    """The record, unless its search gave up or could not be made."""
    if record.stop is not None:
        raise SearchStopped(record.stop)
    if record.status == "error":
        raise PuzzleError(record.message)
    return record


def answered(record: _native.Record) -> _native.Record:
    """The record of a question that needs exactly one solution, if it has its answer."""
    status = settled(record).status
    if status == "unsolvable":
        raise UnsolvableError(record.message, tuple(record.conflicts or record.suspects))
    if status == "ambiguous":
        raise AmbiguousError(record.message, tuple(record.differences))
    if status == "invalid":
        raise MistakeError(record.message, tuple(record.conflicts))
    return record


def write(
    records: Sequence[_native.Record],
    format: str,
    paper: str | None = None,
    per_page: int | None = None,
) -> bytes:
    """The records in a format. What could not be written as it is gives a warning."""
    data, notes = _native.write([settled(it) for it in records], format, paper, per_page)
    for note in notes:
        if note.startswith("warning"):
            warnings.warn(note, stacklevel=3)
    return data

"""The keyword arguments that say how to read, as the command's flags do."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypedDict

from . import _native


class BoardOptions(TypedDict, total=False):
    """What a header would say beside the kind."""

    size: int | tuple[int, int]
    box: tuple[int, int]
    symbols: str
    numbers: str | Sequence[int]
    sum: int
    variant: str


class ReadOptions(BoardOptions, total=False):
    """What a header would say, and how to take marks that could mean several things."""

    kind: str
    blank: str
    blocked: str
    layout: str
    field: str


_NONE = _native.Options()


def native(options: ReadOptions) -> _native.Options:
    """The options as the extension takes them."""
    if not options:
        return _NONE
    unknown = options.keys() - ReadOptions.__annotations__.keys()
    if unknown:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    size, box, numbers = options.get("size"), options.get("box"), options.get("numbers")
    if not (numbers is None or isinstance(numbers, str)):
        numbers = list(numbers)
    return _native.Options(
        kind=options.get("kind"),
        size=None if size is None else pair(size),
        box=None if box is None else pair(box),
        symbols=options.get("symbols"),
        numbers=numbers,
        sum=options.get("sum"),
        variant=options.get("variant"),
        blank=options.get("blank"),
        blocked=options.get("blocked"),
        layout=options.get("layout"),
        field=options.get("field"),
    )


def pair(value: int | Sequence[int]) -> tuple[int, int]:
    """Two whole numbers that are not negative. One stands for itself twice."""
    first, second = value if isinstance(value, Sequence) else (value, value)
    if first < 0 or second < 0:
        raise ValueError(f"{value!r} cannot be negative")
    return first, second

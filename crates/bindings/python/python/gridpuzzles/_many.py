"""Many puzzles in one call, on all cores and with the GIL released.

`boards` is an array of shape (n, rows, columns) or (n, side²) with 0 for a blank, or a list or a
pandas column of strings. The answers come in the same form, and one bad row loses no other.
"""

from __future__ import annotations

import math
import sys
from typing import TYPE_CHECKING, Any

from . import _native
from ._errors import AmbiguousError, ParseError, PuzzleError, SearchStopped, UnsolvableError
from ._native import Question
from ._options import ReadOptions, native, pair
from ._puzzle import Puzzle, positive

if TYPE_CHECKING:
    from collections.abc import Iterable

    import numpy as np
    import numpy.typing as npt
    from typing_extensions import Unpack

    from ._native import _Allowance, _Failure


class ManyOptions(ReadOptions, total=False):
    """How to read each row, and what to answer."""

    timeout: float | None
    """Seconds for each row."""
    return_status: bool
    """Answer with a pair: the answers, and the status of each row as the command words it."""


def solve_many(
    boards: Iterable[object], threads: int | None = None, **options: Unpack[ManyOptions]
) -> Any:
    """A solution of each row.

    In a list, `None` is a proof that there is none, and a row that is bad or was given up holds
    its exception. In an array those rows are all 0 and all -1, or the type's largest number if it
    has no -1.
    """
    return _answer(boards, (Question.Solve, None), "solved", threads, options)


def count_many(
    boards: Iterable[object],
    threads: int | None = None,
    *,
    limit: int | None = None,
    **options: Unpack[ManyOptions],
) -> Any:
    """The number of solutions of each row, but at most `limit`. In an array, a failure is -1."""
    return _answer(boards, (Question.Count, positive(limit)), "counted", threads, options)


def rate_many(
    boards: Iterable[object], threads: int | None = None, **options: Unpack[ManyOptions]
) -> Any:
    """The rating of each row. In an array, one that has none is NaN."""
    return _answer(boards, (Question.Rate, None), "rated", threads, options)


def canonical_many(
    boards: Iterable[object], threads: int | None = None, **options: Unpack[ManyOptions]
) -> Any:
    """The canonical form of each row. Failures are as for `solve_many`."""
    return _answer(boards, (Question.Canonical, None), "shown", threads, options)


def _answer(
    boards: Any,
    question: tuple[Question, int | None],
    success: str,
    threads: int | None,
    options: ManyOptions,
) -> Any:
    if isinstance(boards, (str, bytes)):
        raise TypeError("boards is an array or a list of strings; for one puzzle, use parse")
    allowance = options.pop("timeout", None), threads
    wants_status = options.pop("return_status", False)
    numpy, pandas = sys.modules.get("numpy"), sys.modules.get("pandas")
    if pandas and isinstance(boards, pandas.DataFrame):
        raise TypeError("pass one column of strings, or the array of DataFrame.to_numpy()")
    is_array = numpy is not None and isinstance(boards, numpy.ndarray)
    if is_array and not (boards.ndim == 1 and boards.dtype.kind in "OUT"):
        answers, failures = _of_array(boards, question, options, allowance)
    else:
        lines = boards.tolist() if hasattr(boards, "tolist") else list(boards)
        answers, failures = _of_lines(lines, question, options, allowance, wants_status)
    results: list[Any] = [answers]
    if wants_status:
        results.append([success] * len(answers))
        for row, (status, _) in failures:
            results[1][row] = status
        if question[0] == Question.Count:
            for row in (row for row, count in enumerate(answers) if count == 0):
                results[1][row] = "unsolvable"
    if pandas and isinstance(boards, pandas.Series):
        results = [_series(pandas, it, boards) for it in results]
    elif numpy and is_array:
        results = [numpy.array(it, dtype=object) if isinstance(it, list) else it for it in results]
    return tuple(results) if wants_status else results[0]


def _series(pandas: Any, items: list[object], like: Any) -> Any:
    are_numbers = all(isinstance(item, (int, float)) for item in items)
    dtype = None if items and are_numbers else object
    return pandas.Series(items, index=like.index, name=like.name, dtype=dtype)


def _of_lines(
    lines: list[object],
    question: tuple[Question, int | None],
    options: ReadOptions,
    allowance: _Allowance,
    has_status: bool,
) -> tuple[Any, list[tuple[int, _Failure]]]:
    if lines and isinstance(lines[0], Puzzle):
        lines = [it.to_toml() if isinstance(it, Puzzle) else it for it in lines]
    answers: list[object] = [None] * len(lines)
    numbers, failures = _native.answer_lines((lines, answers), question, native(options), allowance)
    if question[0] == Question.Count:
        answers = [int(count) if math.isfinite(count) else count for count in numbers]
    elif question[0] == Question.Rate:
        answers = list(numbers)
    for row, failure in failures:
        is_proof = question[0] == Question.Solve and failure[0] == "unsolvable"
        answers[row] = None if is_proof or has_status else _exception(failure)
    return answers, failures


def _exception(failure: _Failure) -> PuzzleError:
    status, (message, line, column) = failure
    if status == "unsolvable":
        return UnsolvableError("this puzzle has no solution")
    if status == "ambiguous":
        return AmbiguousError("this puzzle has more than one solution")
    return SearchStopped(message) if status == "timeout" else ParseError(message, line, column)


def _of_array(
    boards: npt.NDArray[Any],
    question: tuple[Question, int | None],
    options: ReadOptions,
    allowance: _Allowance,
) -> tuple[Any, list[tuple[int, _Failure]]]:
    import numpy as np

    rows, columns = options["size"] = _size(boards.shape, options)
    values, bad_rows = _whole_numbers(boards.reshape(len(boards), rows * columns), options)
    has_boards = question[0] in (Question.Solve, Question.Canonical)
    answers: npt.NDArray[Any] = np.zeros(values.shape if has_boards else (0, 0), values.dtype)
    numbers, failures = _native.answer_array(
        (values, answers), question, native(options), allowance
    )
    failures += [(row, ("error", ("not whole numbers", None, None))) for row in bad_rows]
    failed = [row for row, (status, _) in failures if status != "unsolvable"]
    if not has_boards:
        result = np.array(numbers, np.float64)
        result[failed] = np.nan
        if question[0] == Question.Rate:
            return result, failures
        counts = np.where(np.isfinite(result), result, -1).astype(np.int64)
        counts[np.isinf(result)] = np.iinfo(np.int64).max
        return counts, failures
    dtype = boards.dtype
    if dtype.kind in "iu" and dtype != values.dtype and answers.size:
        room = np.iinfo(dtype)
        dtype = dtype if room.min <= answers.min() and answers.max() <= room.max else values.dtype
    answers = answers.astype(dtype, copy=False)
    answers[failed] = np.iinfo(dtype).max if dtype.kind == "u" else -1
    return answers.reshape(boards.shape), failures


def _size(shape: tuple[int, ...], options: ReadOptions) -> tuple[int, int]:
    """The rows and columns of each board in an array of this shape."""
    stated = pair(options["size"]) if "size" in options else None
    if len(shape) == 3 and stated in (None, shape[1:]):
        return shape[1], shape[2]
    if len(shape) == 2:
        rows, columns = stated or (math.isqrt(shape[1]),) * 2
        if rows * columns == shape[1] and not (stated is None and shape[0] == shape[1] <= 9):
            return rows, columns
    raise ValueError(
        f"boards has the shape {shape}, not (n, side, side) or (n, side²); "
        "for one board, pass board[None]"
    )


def _whole_numbers(
    boards: npt.NDArray[Any], options: ReadOptions
) -> tuple[npt.NDArray[np.uint8] | npt.NDArray[np.int64], list[int]]:
    """The boards in a type that the extension takes, and the rows that are no whole numbers."""
    import numpy as np

    if boards.dtype.kind not in "iuf":
        raise TypeError(f"boards holds {boards.dtype}, not whole numbers")
    if boards.dtype == np.uint8 and boards.shape[1] <= 255 and "numbers" not in options:
        return np.require(boards, np.uint8, ["C", "A"]), []
    if boards.dtype.kind != "f" and boards.dtype != np.uint64:
        return np.require(boards, np.int64, ["C", "A"]), []
    with np.errstate(invalid="ignore"):
        boards = np.where(boards == boards, boards, 0)
        values = np.ascontiguousarray(boards.astype(np.int64))
    is_bad = (values != boards).any(axis=1)
    # A board of ones is refused at once, where what the cast made might take a search.
    values[is_bad] = 1
    return values, np.flatnonzero(is_bad).tolist()

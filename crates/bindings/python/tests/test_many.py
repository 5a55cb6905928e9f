import gridpuzzles as gp
import numpy as np
import pandas as pd
import pytest
from conftest import CLASH, HARDEST, SOLUTION

PUZZLES = gp.generate_many(300, seed=2)
BOARDS = np.stack([it.to_numpy() for it in PUZZLES])
SOLUTIONS = np.stack([it.solve().to_numpy() for it in PUZZLES])


@pytest.mark.parametrize("dtype", ["u1", "i1", ">i4", "i8", "u8", "f4"])
def test_an_array_is_answered_in_its_own_form(dtype):
    for shape in [(-1, 9, 9), (-1, 81)]:
        answers = gp.solve_many(BOARDS.astype(dtype).reshape(shape))
        assert answers.dtype == dtype and np.array_equal(answers, SOLUTIONS.reshape(shape))


def test_views_empty_arrays_and_other_kinds_are_answered():
    view = np.s_[::-2, :, ::-1]
    assert np.array_equal(
        gp.solve_many(BOARDS[view].swapaxes(1, 2)), SOLUTIONS[view].swapaxes(1, 2)
    )
    assert gp.solve_many(BOARDS[:0]).shape == (0, 9, 9) and gp.solve_many([]) == []
    path = gp.solve_many(np.eye(1, 144, dtype=np.int8).reshape(1, 12, 12), kind="numbrix")
    assert sorted(path.flat) == list(range(1, 145))


def test_a_bad_row_of_an_array_loses_no_other():
    boards = BOARDS[:5].astype(float)
    boards[1, 0, :2], boards[2, 0, 0], boards[3, 0, 0] = 5, 256, 0.5
    answers, status = gp.solve_many(boards, return_status=True)
    assert list(status) == ["solved", "unsolvable", "error", "error", "solved"]
    assert np.array_equal(answers[::4], SOLUTIONS[:5:4])
    assert (answers[1] == 0).all() and (answers[2:4] == -1).all()
    assert list(gp.count_many(boards, limit=2)) == [1, 0, -1, -1, 1]
    assert list(np.isnan(gp.rate_many(boards))) == [False, True, True, True, False]


def test_a_bad_row_of_a_list_loses_no_other():
    answers = gp.solve_many([HARDEST, CLASH, "oops", None, "12../3..2/2..3/..21", "\udc80"])
    assert answers[:2] == [SOLUTION, None] and answers[4] == "1234341221434321"
    assert all(isinstance(answers[row], gp.ParseError) for row in (2, 3, 5))
    stopped = gp.count_many(["." * 256, HARDEST], timeout=0.01)
    assert isinstance(stopped[0], gp.SearchStopped) and stopped[1] == 1


def test_a_column_keeps_its_index_and_agrees_with_single_calls():
    column = pd.Series([it.to_line() for it in PUZZLES[:20]], index=range(40, 0, -2))
    ratings, forms = gp.rate_many(column), gp.canonical_many(column, threads=3)
    assert list(ratings.index) == list(column.index)
    assert list(ratings) == [it.rate().value for it in PUZZLES[:20]]
    assert list(forms) == [it.canonical().to_line() for it in PUZZLES[:20]]


@pytest.mark.parametrize(
    "boards",
    [
        np.zeros(81),
        np.zeros((9, 9)),
        np.zeros((2, 80)),
        np.zeros((2, 9, 8)),
        np.zeros((2, 0, 0)),
        np.zeros((1, 2, 9, 9)),
        np.zeros((2, 81), complex),
        HARDEST,
        pd.DataFrame({"puzzle": [HARDEST]}),
    ],
)
def test_what_holds_no_boards_is_refused(boards):
    with pytest.raises((TypeError, ValueError)):
        gp.solve_many(boards)

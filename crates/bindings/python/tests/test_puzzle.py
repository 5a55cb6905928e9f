import json
import os
import pickle
import signal
import subprocess
import sys
import threading

import gridpuzzles as gp
import numpy as np
import pytest
from conftest import CHECKOUT, CLASH, HARDEST, SOLUTION

SAMPLES = sorted((CHECKOUT / "puzzles").rglob("*.toml"))


def command(*arguments):
    binary = os.environ.get("PUZZLES_BINARY") or pytest.skip("set PUZZLES_BINARY to the command")
    return subprocess.run([binary, *map(str, arguments)], capture_output=True, text=True).stdout


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_sample_has_the_commands_answer_and_survives_pickling(path):
    records = [json.loads(line) for line in command("solve", path, "-f", "json").splitlines()]
    for puzzle, record in zip(gp.read(path), records):
        solution = puzzle.solve()
        assert (solution and solution.givens) == record.get("solution")
        copy = pickle.loads(pickle.dumps(puzzle))
        assert copy == puzzle and hash(copy) == hash(puzzle) and copy.title == puzzle.title
        assert "<svg" in puzzle._repr_svg_() and puzzle.kind in repr(puzzle)


def test_a_seed_gives_the_commands_puzzles():
    made = gp.generate_many(3, "numbrix", size=(4, 6), difficulty="easy", seed=5)
    flags = ["--size", "4x6", "--difficulty", "easy", "--seed", 5, "-n", 3]
    assert [it.to_line() for it in made] == command("generate", "numbrix", *flags).splitlines()
    assert gp.generate(clues=40, seed=1).clues == 40
    with pytest.raises(gp.PuzzleError, match="at least 17"):
        gp.generate(clues=16)


def test_lists_arrays_and_text_make_one_puzzle():
    puzzle = gp.parse(HARDEST)
    floats = np.where(puzzle.to_numpy() == 0, np.nan, puzzle.to_numpy())
    titled = gp.parse(f"[puzzle]\nkind = 'sudoku'\ntitle = 'Inkala'\ngrid = '{HARDEST}'")
    assert {gp.Puzzle(puzzle.givens), gp.Puzzle(puzzle.to_numpy()), gp.Puzzle(floats), titled} == {
        puzzle
    }
    assert puzzle != gp.parse(HARDEST, kind="xsudoku") and puzzle != puzzle.set(1, 2, 1)
    with pytest.raises(gp.ParseError):
        gp.Puzzle([[1.5] * 4] * 4)


def test_an_error_has_its_place_and_loses_no_other_puzzle(tmp_path):
    path = tmp_path / "lines.txt"
    path.write_text("\n".join([HARDEST, HARDEST.replace("36", "3Q"), HARDEST]))
    with pytest.raises(gp.ParseError) as raised:
        gp.read(path)
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.line, error.column) == (2, 13) and "lines.txt" in str(error)
    assert [type(it) for it in gp.read(path, "keep")] == [gp.Puzzle, gp.ParseError, gp.Puzzle]
    with pytest.raises(TypeError, match="knid"):
        gp.parse(HARDEST, knid="sudoku")


def test_none_is_a_proof_and_giving_up_raises():
    assert gp.parse(CLASH).solve() is None
    assert gp.parse(CLASH).diagnose().conflicts == ((1, 1), (1, 2))
    assert gp.Puzzle.empty(size=4).count() == len(set(gp.Puzzle.empty(size=4).solutions())) == 288
    with pytest.raises(gp.SearchStopped):
        gp.Puzzle.empty(size=16).count(timeout=0.01)
    with pytest.raises(gp.AmbiguousError):
        gp.Puzzle.empty().rate()


def test_a_game_is_hinted_and_its_mistakes_are_named():
    puzzle = gp.parse(HARDEST)
    with pytest.raises(gp.MoveError):
        puzzle.set(1, 1, 2)
    with pytest.raises(gp.MistakeError) as raised:
        puzzle.set(1, 2, 2).hint()
    assert raised.value.cells == ((1, 2),)
    assert puzzle.mark(1, 2, [2, 1]).marks == {(1, 2): [1, 2]}
    step = gp.generate(seed=1).hint()
    copy = pickle.loads(pickle.dumps(step))
    assert copy == step and copy._repr_svg_() == step._repr_svg_() and "<svg" in step.to_svg()
    assert puzzle.check(gp.parse(SOLUTION)) and not puzzle.check()


def test_disguises_share_a_canonical_form():
    puzzle = gp.parse(HARDEST)
    assert puzzle.shuffle(1) != puzzle and puzzle.shuffle(1).canonical() == puzzle.canonical()


def test_files_are_written_by_extension(tmp_path):
    puzzles = gp.generate_many(2, seed=1)
    for name in ["a.toml", "a.json", "a.csv", "a.txt"]:
        gp.save(puzzles, tmp_path / name)
        assert gp.read(tmp_path / name) == puzzles
    assert puzzles[0].to_pdf().startswith(b"%PDF") and puzzles[0].to_png().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "endless",
    [
        lambda: gp.Puzzle.empty(size=16).count(),
        lambda: gp.Puzzle.empty(size=16).count(threads=2),
        lambda: gp.count_many(np.zeros((4, 16, 16), np.uint8)),
        lambda: gp.generate_many(10**9),
    ],
)
def test_ctrl_c_stops_an_endless_call(endless):
    # A job that a shell has put in the background starts with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        endless()


def test_numpy_is_optional():
    script = f"""
import sys
sys.modules["numpy"] = None
import gridpuzzles
assert gridpuzzles.solve_many(["{HARDEST}"]) == ["{SOLUTION}"]"""
    subprocess.run([sys.executable, "-c", script], check=True)

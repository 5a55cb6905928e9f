//! Hints from a position.

use grid_core::{Game, Puzzle, Rules};
use puzzle_kit::{AnyPuzzle, Format, Grade, Job, Limits, MoveError, Position, Status, Verb};
use serde_json::json;

use crate::{KINDS, blanks, generated, json, output, written};

#[test]
fn records_that_are_fed_back_reach_the_solution() {
    let hint = Job::new(Verb::Hint);
    for (kind, &grade) in
        KINDS.into_iter().flat_map(|kind| Grade::ALL.iter().map(move |it| (kind, it)))
    {
        let (puzzle, solution) = generated(kind, grade);
        for format in [Format::Json, Format::Toml] {
            let (mut file, mut position) = (written(&puzzle, format), puzzle.clone());
            while !position.is_solved() {
                file = output(&hint, &file, format);
                let next: AnyPuzzle = file.parse().unwrap();
                let work = |game: &AnyPuzzle| (game.entries(), game.marks());
                assert_ne!(work(&next), work(&position), "{kind:?} {grade} stalls at {file}");
                assert_eq!(next.values(), puzzle.values());
                position = next;
            }
            let (entries, solution) = (position.entries(), solution.values());
            assert!(blanks(&puzzle).iter().all(|&at| entries[at] == solution[at]));
        }
    }
}

#[test]
fn exactly_the_mistakes_are_named() {
    for kind in KINDS {
        let (mut game, solution) = generated(kind, Grade::Medium);
        let (cells, truth) = (blanks(&game), |at| solution.values()[at].unwrap());
        let other = |at| truth(at) % 9 + 1;
        game.set(cells[0], other(cells[0])).unwrap();
        game.set(cells[1], truth(cells[1])).unwrap();
        game.set_marks(cells[2], &[other(cells[2])]).unwrap();
        game.set_marks(cells[3], &[truth(cells[3]), other(cells[3])]).unwrap();
        for verb in [Verb::Hint, Verb::Explain, Verb::Nudge, Verb::Check] {
            let record = Job::new(verb).run(game.clone());
            assert_eq!(
                (record.status(), record.conflicts()),
                (Status::Invalid, &[cells[0], cells[2]][..])
            );
        }
        let solved = Job::new(Verb::Solve).run(game).solution().unwrap();
        assert_eq!(solved.values(), solution.values());
    }
}

#[test]
fn against_tells_entries_from_givens_and_is_suggested() {
    let (puzzle, solution) = generated(KINDS[0], Grade::Easy);
    let (mut grid, at) = (puzzle.values(), blanks(&puzzle)[0]);
    grid[at] = solution.values()[at].map(|value| value % 9 + 1);
    let typed = written(&puzzle.with_values(&grid).unwrap(), Format::Line);
    assert!(json(Verb::Hint, &typed)["message"].as_str().unwrap().contains("--against"));

    let job = Job::new(Verb::Hint).with_answer_key(vec![puzzle.clone()]);
    let record: serde_json::Value = output(&job, &typed, Format::Json).parse().unwrap();
    assert_eq!(record["conflicts"], json!([[at.row(), at.column()]]));
    let given = puzzle.values().positions().find(|&at| puzzle.values()[at].is_some()).unwrap();
    grid = puzzle.values();
    grid[given] = grid[given].map(|value| value % 9 + 1);
    let changed = written(&puzzle.with_values(&grid).unwrap(), Format::Line);
    assert!(output(&job, &changed, Format::Json).contains("changes the given"));
}

#[test]
fn a_hint_is_followed_up_to_a_placement_and_its_technique_can_be_asked_for() {
    for kind in KINDS {
        let (mut game, solution) = generated(kind, Grade::Expert);
        while let Some(step) = game.hint(&Limits::new()).unwrap() {
            let record = Job::new(Verb::Hint).run(game.clone());
            assert!(!record.follow_up().last().unwrap_or(&step).placements().is_empty());

            let found = Job::new(Verb::Find(step.technique())).run(game.clone());
            assert!(!found.steps().is_empty(), "{kind:?}: {step}");
            for step in found.steps() {
                let is_true = |&(at, value): &(Position, i64)| solution.values()[at] == Some(value);
                assert!(
                    step.placements().iter().all(is_true) && !step.removals().iter().any(is_true)
                );
            }
            game.apply(&step).unwrap();
        }
        assert_eq!(Job::new(Verb::Find("guess".into())).run(game).status(), Status::Error);
    }
}

#[test]
fn a_nudge_gives_nothing_away() {
    let file =
        "kind = 'numbrix'\ngrid = '1 . . / . . 4 / . . 9'\nsolution = '1 2 3 / 6 5 4 / 7 8 9'";
    let step = file.parse::<AnyPuzzle>().unwrap().hint(&Limits::new()).unwrap().unwrap();
    let formats =
        [Format::Board, Format::Line, Format::Json, Format::Toml, Format::Csv, Format::Svg];
    for format in formats {
        let text = output(&Job::new(Verb::Nudge), file, format);
        assert!(text.contains(&step.technique()), "{text}");
        for secret in [&step.placements()[0].0.to_string(), "solution =", "entries =", "\"place\""]
        {
            assert!(!text.contains(secret), "{secret} in {text}");
        }
    }
    assert_eq!(json(Verb::Nudge, file)["entries"], json!(vec![[(); 3]; 3]));
}

#[test]
fn a_game_guards_its_givens_and_its_range() {
    let mut game = Game::new("12.. / 3..2 / 2..3 / ..21".parse::<sudoku::Sudoku>().unwrap());
    let (start, given, blank) = (game.clone(), Position::new(1, 1), Position::new(1, 3));
    assert_eq!(game.set(given, 1), Err(MoveError::Given(given)));
    assert_eq!(game.erase(given), Err(MoveError::Given(given)));
    assert!(game.set(Position::new(0, 1), 1).is_err() && game.set(blank, 0).is_err());
    assert!(game.set(blank, 5).is_err() && game.set_marks(blank, &[3, 5]).is_err());
    assert_eq!(game, start);
    assert_eq!(game.candidates_at(blank), Some(vec![3, 4]));
    assert_eq!(game.conflicts(blank, 4).unwrap(), []);
    assert_eq!(game.conflicts(blank, 1).unwrap()[0].cells(), [given, blank]);

    let (sudoku, path) = (game.puzzle(), numbrix::Numbrix::empty(2, 2).unwrap());
    assert!(!sudoku.rules().allows(sudoku.grid(), blank, &99));
    assert!(!path.rules().allows(path.grid(), given, &99));
    assert!(sudoku.is_unique() && !Puzzle::is_unique(&path));
    let mut bytes = [0; 81];
    bytes[80] = 9;
    assert_eq!(sudoku::Sudoku::from_bytes(&bytes).unwrap().to_bytes(), Some(bytes));
    assert!(sudoku::Sudoku::from_bytes(&[10; 81]).is_err() && sudoku.to_bytes().is_none());
}

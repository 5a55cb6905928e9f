//! Positions in files: the command's own keys, and other programs' saved games.

use puzzle_kit::{AnyPuzzle, Format, Grade, Job, Position, Status, Verb};
use serde_json::json;

use crate::{KINDS, blanks, generated, json, written};

const ROWS: [&str; 9] = [
    "5...9.1..",
    ".83..7.4.",
    ".7..1....",
    "...3.85..",
    "........4",
    ".3..46.27",
    "..26....9",
    ".........",
    "4..92....",
];

fn read(file: &str) -> AnyPuzzle {
    file.parse().unwrap_or_else(|error| panic!("{error} in {file}"))
}

/// The puzzle of [`ROWS`] with 2 entered at r1c2, and the marks of r1c4 down to 4 and 8.
fn assert_is_the_game(file: &str) {
    let game = read(file);
    assert_eq!(game.values(), read(&ROWS.concat()).values(), "{file}");
    assert_eq!((game.entries().filled_count(), game.entries()[Position::new(1, 2)]), (1, Some(2)));
    assert_eq!(game.marks().get(Position::new(1, 4)), Some(&[4, 8][..]), "{file}");
}

/// That game as a grid of marks, in which each cell is written by `write`.
fn marks_grid(write: impl Fn(Position, String) -> String) -> String {
    let mut game = read(&ROWS.concat());
    game.set_marks(Position::new(1, 4), &[4, 8]).unwrap();
    let cell = |(at, given): (Position, &Option<i64>)| {
        let values = game.candidates_at(at).unwrap_or_else(|| vec![given.unwrap()]);
        let text = write(at, values.iter().map(i64::to_string).collect());
        text + if at.column() == 9 { "\n" } else { "  " }
    };
    game.values().iter().map(cell).collect()
}

#[test]
fn saved_games_keep_givens_entries_and_marks_apart() {
    let (line, rows) = (ROWS.concat(), ROWS.join("\n"));
    assert_is_the_game(&format!(":0000:x:{}:214::", line.replacen("5.", "5+2", 1)));
    assert_is_the_game(&format!("{rows}\n\nI014\nI012\nE03002\n"));
    let marks = format!(",,,48,,,,,\n{}", ",,,,,,,,\n".repeat(8));
    let state = rows.replacen("5.", "52", 1);
    assert_is_the_game(&format!(
        "#DA game\n[Puzzle]\n{rows}\n[State]\n{state}\n[PencilMarks]\n{marks}"
    ));
    assert_is_the_game(&marks_grid(
        |at, text| if at == Position::new(1, 2) { "u2".into() } else { text },
    ));
}

#[test]
fn tags_in_a_pencil_mark_grid_change_nothing() {
    let plain = read(&marks_grid(|_, text| text));
    assert_eq!(plain.marks().get(Position::new(1, 4)), Some(&[4, 8][..]));
    for (before, after) in
        [("*", ""), ("", "*"), ("#", ""), ("Ab", ""), ("-", "^"), ("[", "]"), ("* ", "")]
    {
        let tag = |at: Position, text: String| match at.column() % 3 == 1 && text.len() > 1 {
            true => format!("{before}{text}{after}"),
            false => text,
        };
        let tagged = read(&marks_grid(tag));
        assert_eq!(
            (tagged.values(), tagged.marks()),
            (plain.values(), plain.marks()),
            "{before}{after}"
        );
    }
}

#[test]
fn work_and_candidates_are_written_again() {
    for kind in KINDS.into_iter().chain([("hexudoku", 16), ("sudoku", 12)]) {
        let puzzle = generated(kind, Grade::Easy).0;
        let (cells, mut record) =
            (blanks(&puzzle), json(Verb::Show, &written(&puzzle, Format::Toml)));
        record["candidates"] = json!(vec![vec![(); kind.1]; kind.1]);
        record["candidates"][cells[2].row() - 1][cells[2].column() - 1] = json!([2, 9]);
        let mut game = read(&record.to_string());
        assert_eq!(game.candidates().get(cells[2]), Some(&[2, 9][..]));
        game.set(cells[0], 1).unwrap();
        game.set_marks(cells[1], &[1, 9]).unwrap();
        for format in [Format::Toml, Format::Json, Format::Csv] {
            let parts = |it: &AnyPuzzle| (it.values(), it.entries(), it.marks(), it.candidates());
            assert_eq!(parts(&read(&written(&game, format))), parts(&game), "{kind:?} {format:?}");
        }
    }
}

#[test]
fn work_that_does_not_fit_is_refused_by_name() {
    for (keys, complaint) in [
        ("entries = '2... / .... / .... / ....'", "r1c1 is a given"),
        ("marks = '. . 35 . / . . . . / . . . . / . . . .'", "`5` is not a value"),
        ("marks = [[[], [], [], []], [[], [], [], []]]", "2 rows, 4 needed"),
        ("candidates = [[[],[],[7],[]],[[],[],[],[]],[[],[],[],[]],[[],[],[],[]]]", "`candidates`"),
    ] {
        let file = format!("grid = '12.. / 3..2 / 2..3 / ..21'\n{keys}");
        let error = file.parse::<AnyPuzzle>().unwrap_err();
        assert!(error.message().contains(complaint), "{error}");
    }
    read(&format!(r#"{{"puzzle": "{}", "marks": 17, "entries": "many"}}"#, ROWS.concat()));
}

#[test]
fn a_sudoku_written_as_a_sukaku_keeps_its_rating_and_a_struck_value_binds() {
    let (puzzle, solution) = generated(KINDS[0], Grade::Hard);
    let cell = |(at, given): (Position, &Option<i64>)| {
        let values = puzzle.candidates_at(at).unwrap_or_else(|| vec![given.unwrap()]);
        (1..=9).map(move |it| if values.contains(&it) { char::from(b'0' + it as u8) } else { '.' })
    };
    let mut line: String = puzzle.values().iter().flat_map(cell).collect();
    let rating = |puzzle| Job::new(Verb::Rate).run(puzzle).rating().cloned().unwrap();
    assert_eq!(rating(read(&line)), rating(puzzle.clone()));
    assert_eq!(written(&read(&line), Format::Line).trim_end(), line);

    let at = blanks(&puzzle)
        .into_iter()
        .find(|&at| puzzle.candidates_at(at).unwrap().len() > 1)
        .unwrap();
    let index = (at.row() * 9 + at.column() - 10) * 9 + solution.values()[at].unwrap() as usize - 1;
    line.replace_range(index..=index, ".");
    for verb in [Verb::Solve, Verb::Count, Verb::Rate, Verb::Hint] {
        assert_eq!(Job::new(verb).run(read(&line)).status(), Status::Unsolvable);
    }
}

//! `check` on long files of puzzles and solutions, against the reader that takes one at a time.

use crate::support::{SOLUTION, Scratch, changed};

/// Puzzles with answers, of which some are wrong in one cell.
fn pairs(count: usize) -> Vec<[String; 2]> {
    let mut rng = search_kit::Rng::new(5);
    let pair = |number: usize| {
        let blank = ['.', '0'][number % 2];
        let keep = |digit: char| if rng.below(81) < 45 { digit } else { blank };
        let puzzle: String = SOLUTION.chars().map(keep).collect();
        let cell = puzzle.find(blank).unwrap();
        let other = if &SOLUTION[cell..=cell] == "1" { "2" } else { "1" };
        let answer =
            if number % 20 == 3 { changed(SOLUTION, cell, other) } else { SOLUTION.into() };
        [puzzle, answer]
    };
    (0..count).map(pair).collect()
}

/// Asserts that a run gives the records of the same with `--keep-columns`, which has no fast path.
fn agrees(here: &Scratch, arguments: &str) {
    let fast = here.run(&format!("check {arguments} -f json -j 2"));
    let general = here.run(&format!("check {arguments} -f json --keep-columns"));
    for field in ["index", "kind", "status", "message", "conflicts", "clues"] {
        assert!(fast.column(field) == general.column(field), "{arguments}: {field}");
    }
    let statuses = general.column("status");
    let statuses = statuses.as_array().unwrap().iter().map(|status| status.as_str().unwrap());
    let lines = here.run(&format!("check {arguments} -f line")).stdout;
    assert!(lines.lines().eq(statuses), "{arguments}");
    assert!(lines.contains("\nvalid\n") && lines.contains("\ninvalid\n"));
}

#[test]
fn lines_and_tables_of_pairs_get_the_records_of_the_general_reader() {
    let relabelled = SOLUTION.replace('1', "x").replace('2', "1").replace('x', "2");
    let line = |(number, [puzzle, answer]): (usize, [String; 2])| match number % 23 {
        5 => format!("{puzzle},{relabelled}\n"),
        7 => format!("{puzzle},{}\n", changed(&answer, 4, ".")),
        9 => format!("{answer},{puzzle}\n"),
        11 => format!("{puzzle},{answer}\r\n"),
        13 => format!("{puzzle},{answer},2.5\n"),
        15 => format!("{puzzle},{}\n", &answer[1..]),
        17 => format!("{answer}\n"),
        19 => format!("{puzzle}\n# a comment\n"),
        21 => format!("id7 {puzzle} {answer}\n"),
        _ => format!("{puzzle},{answer}\n"),
    };
    let lines: String = pairs(600).into_iter().enumerate().map(line).collect();
    let row = |[puzzle, answer]: [String; 2]| format!("7,\"{answer}\",{puzzle},1.5\n");
    let rows: String = pairs(100).into_iter().map(row).collect();
    let here = Scratch::with(&[
        ("lines.txt", &lines),
        ("table.csv", &format!("quizzes,solutions\n{lines}")),
        ("wide.csv", &format!("id,solution,puzzle,rating\n{rows}")),
    ]);
    for file in ["lines.txt", "table.csv", "wide.csv"] {
        agrees(&here, file);
    }
    let diagonal = here.run("check wide.csv --kind xsudoku -f line").exits(1).stdout;
    assert_eq!(diagonal, "invalid\n".repeat(100));
}

#[test]
fn a_long_key_marks_answers_alike_whether_or_not_all_are_finished() {
    let (key, mut answers): (Vec<String>, Vec<String>) =
        pairs(850).into_iter().map(|[a, b]| (a, b)).unzip();
    let here = Scratch::with(&[("key.txt", &key.join("\n")), ("all.txt", &answers.join("\r\n"))]);
    agrees(&here, "all.txt --against key.txt");
    answers[849] = changed(SOLUTION, key[849].find('0').unwrap(), ".");
    here.write("all.txt", answers.join("\n"));
    let lines = here.run("check all.txt --against key.txt -f line").stdout;
    assert_eq!(lines.lines().count(), 850);
    assert!(lines.starts_with("valid\nvalid\nvalid\ninvalid\n") && lines.ends_with("incomplete\n"));
}

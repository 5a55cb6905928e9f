//! The crate as a program uses it. The command's tests cover each verb and format in depth.

use puzzle_kit::{
    AnyPuzzle, Format, Generation, Grade, Input, Job, Kind, Limits, Position, ReadOptions, Record,
    Status, Stop, Verb, WriteOptions, read,
};

/// Arto Inkala's puzzle of 2012, and its solution.
const PUZZLE: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const SOLUTION: &str =
    "812753649943682175675491283154237896369845721287169534521974368438526917796318452";

fn line(job: &Job, records: &[Record]) -> String {
    job.write(records, &Format::Line.into()).unwrap().text().trim_end().to_owned()
}

#[test]
fn a_bad_line_keeps_its_place_and_loses_no_other() {
    let text = format!("{PUZZLE}\n{}\n{PUZZLE}\n", PUZZLE.replace("36", "3Q"));
    let puzzles: Vec<_> = read(text.as_bytes(), &ReadOptions::new()).collect();
    let places: Vec<_> =
        puzzles.iter().map(|it| Some(it.as_ref().err()?.place()?.line())).collect();
    assert_eq!(places, [None, Some(2), None]);

    let report = Job::new(Verb::Solve).report(Input::bytes("a.txt", text), &WriteOptions::new());
    let report = report.unwrap();
    assert_eq!(report.text(), format!("{SOLUTION}\nerror\n{SOLUTION}\n"));
    assert!(report.notes()[0].starts_with("error: a.txt:2:13: "), "{:?}", report.notes());
    assert_eq!(report.totals().exit_code(), 2);
}

#[test]
fn parsing_wants_exactly_one_puzzle() {
    assert!("".parse::<AnyPuzzle>().is_err());
    assert!(format!("{PUZZLE}\n{PUZZLE}").parse::<AnyPuzzle>().is_err());
    assert_eq!(PUZZLE.parse::<AnyPuzzle>().unwrap().values().get_value(1, 1), Some(Some(8)));
}

#[test]
fn a_mistyped_given_and_a_wrong_answer_are_named() {
    let mistyped = SOLUTION.replacen("812", "9..", 1).replace("943682175", "..3682175");
    let record = Job::new(Verb::Solve).run(mistyped.parse().unwrap());
    assert_eq!(record.status(), Status::Unsolvable);
    assert!(record.conflicts().contains(&Position::new(1, 1)));

    let answer = PUZZLE.replacen("8.", "82", 1).parse().unwrap();
    let record = Job::new(Verb::Check).mark(&PUZZLE.parse().unwrap(), &answer);
    assert_eq!(
        (record.status(), record.conflicts()),
        (Status::Invalid, &[Position::new(1, 2)][..])
    );
}

#[test]
fn a_generation_gives_the_recipe_of_each_of_its_puzzles() {
    let generation = Generation::new(7).with_count(2).with_grade(Grade::Medium);
    let job = Job::new(Verb::Generate(generation.clone()));
    let second = sudoku::Sudoku::empty(9).unwrap().generate(&generation.recipe(2)).unwrap();
    let records: Vec<_> = job.generate().collect();
    assert_eq!(line(&job, &records[1..]), format!("{:#}", second.puzzle()));
    let streamed = job.report(Input::made("generated"), &WriteOptions::new()).unwrap();
    assert_eq!(streamed.text().trim_end(), line(&job, &records));
}

#[test]
fn every_kind_reads_back_from_its_own_file() {
    for kind in Kind::all() {
        let options = ReadOptions::new().with_kind(kind);
        let job = Job::new(Verb::Generate(Generation::new(1).with_grade(Grade::Easy)));
        let job = job.with_options(options);
        let made: Vec<_> = job.generate().collect();
        let file = job.write(&made, &Format::Toml.into()).unwrap();
        let solved = Job::new(Verb::Solve).run(file.text().parse().unwrap());
        assert_eq!(solved.puzzle().map(AnyPuzzle::kind), Some(kind));
        assert_eq!(solved.solution().unwrap().values(), made[0].solution().unwrap().values());
    }
}

#[test]
fn an_interrupt_proves_nothing() {
    let job = Job::new(Verb::Count).with_limits(Limits::new().with_interrupt(|| true));
    let record = job.run(AnyPuzzle::empty(&ReadOptions::new().with_size(16, 16)).unwrap());
    assert_eq!((record.status(), record.stop()), (Status::Timeout, Some(Stop::Cancelled)));
}

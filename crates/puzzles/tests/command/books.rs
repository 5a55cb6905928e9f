//! `book`: what a plan gives, and what is wrong with one. `tests/pictures.rs` reads the pages.

use std::collections::HashSet;

use crate::support::{HARDEST, Scratch};

const CLASS: &str = "[book]\nnames = ['Ada', 'Łucja']\nseed = 1\n\
    [[chapter]]\nkind = 'sudoku'\nsize = 6\nbox = '3x2'\ncount = 2\n\
    [[chapter]]\nkind = 'magic-square'\nsize = 3\n";

#[test]
fn each_pupil_has_puzzles_of_their_own_and_a_key_to_them() {
    let scratch = Scratch::with(&[("plan.toml", CLASS)]);
    scratch.run("book plan.toml -o class.pdf --keys keys").exits(0).says("6 puzzles");
    assert_eq!(scratch.files("keys"), ["Ada.toml", "Łucja.toml"]);
    scratch.run("check keys").exits(0).says("6 valid");
    let shown = scratch.run("show keys -f json").records();
    assert_eq!(shown.iter().map(|it| it["puzzle"].to_string()).collect::<HashSet<_>>().len(), 6);
    assert_eq!(
        (shown[0]["box"].to_string(), &shown[2]["kind"]),
        ("[3,2]".into(), &"magic-square".into())
    );

    scratch.run("book plan.toml -o again.pdf --threads 1").exits(0);
    let [first, again] =
        ["class.pdf", "again.pdf"].map(|it| std::fs::read(scratch.path(it)).unwrap());
    assert!(first == again, "one seed gives one book");
}

#[test]
fn a_book_rises_in_rating_and_has_no_puzzle_twice_in_disguise() {
    let plan = "[[chapter]]\nkind = 'sudoku'\nsize = 4\ncount = 20\n\
        [[chapter]]\nkind = 'sudoku'\ndifficulty = ['hard', 'easy']\ncount = 3\n";
    let scratch = Scratch::with(&[("plan.toml", plan)]);
    scratch.run("book plan.toml -o book.pdf --keys . --seed 2").exits(0);
    let rated = scratch.run("rate book.toml -f json").records();
    assert!(rated[20..].is_sorted_by_key(|it| it["rating"].as_f64()));
    assert_eq!([&rated[22]["grade"], &rated[23]["grade"]], ["easy", "hard"]);
    assert_eq!(scratch.run("canonical book.toml --distinct -f json").records().len(), 26);
}

#[test]
fn a_chapter_from_files_leaves_out_copies_and_improper_puzzles() {
    let turned: String = HARDEST.chars().rev().collect();
    let lines = format!("{HARDEST}\n{turned}\n{}\n", ".".repeat(81));
    let scratch =
        Scratch::with(&[("in/plan.toml", "[[chapter]]\nfrom = '.'"), ("in/book.txt", &lines)]);
    let ran = scratch.run("book in/plan.toml -o book.pdf").exits(0).says("book.pdf: 1 puzzle in");
    ran.says("left out 1 puzzle that the book has").says("which has more than one solution");
}

#[test]
fn a_class_may_share_what_a_book_may_not_repeat() {
    let chapter = "[[chapter]]\nkind = 'numbrix'\nsize = 2\n";
    let (class, book) =
        (format!("[book]\ncopies = 200\n{chapter}"), format!("{chapter}count = 200"));
    let scratch = Scratch::with(&[("class.toml", &class), ("book.toml", &book)]);
    scratch.run("book class.toml -o class.pdf").exits(0).says("some pupils share one");
    scratch.run("book book.toml -o book.pdf").exits(2).says("book.toml:1:1: found only");
    assert!(!scratch.path("book.pdf").exists());
}

#[test]
fn a_fault_in_a_plan_is_shown_in_its_place() {
    let chapter = "[[chapter]]\nkind = 'sudoku'\n";
    for (plan, message) in [
        (format!("{chapter}cuont = 2"), "3:9: `cuont` is not a key of this chapter"),
        (format!("{chapter}count = 0"), "3:9: `count`: give a whole number from 1"),
        (format!("{chapter}count = 99999"), "1:1: too much to draw"),
        (format!("{chapter}difficulty = 'tough'"), "3:14: `difficulty`: give easy, medium"),
        (format!("[book]\npaper = '6x9'\n{chapter}"), "2:9: `paper`: give a4, a5, letter"),
        (format!("[book]\nnames = ['../a']\n{chapter}"), "2:10: a name is also a file's"),
        (format!("[book]\nnames = ['Al', 'al']\n{chapter}"), "2:16: this name is here twice"),
        ("[[chapter]]\nfrom = 'nowhere'".to_owned(), "1:1: nowhere: cannot be read"),
        ("[book]".to_owned(), "1:1: a plan needs at least one [[chapter]]"),
        ("[book".to_owned(), "1:6: this is not TOML"),
    ] {
        let scratch = Scratch::with(&[("plan.toml", &plan)]);
        scratch
            .run("book plan.toml -o b.pdf --keys k")
            .exits(2)
            .says(&format!("plan.toml:{message}"));
        assert_eq!(scratch.files(""), ["plan.toml"]);
    }
}

#[test]
fn a_key_never_replaces_the_plan() {
    let scratch = Scratch::with(&[("book.toml", "[[chapter]]\nkind = 'sudoku'")]);
    scratch.run("book book.toml -o book.pdf --keys .").exits(2).says("is an input of the book");
    assert_eq!(scratch.read("book.toml"), "[[chapter]]\nkind = 'sudoku'");
}

//! What the command adds to the readers: flags, typed puzzles, notes, and memory.

use serde_json::json;

use crate::support::{HARDEST, SOLUTION, Scratch};

#[test]
fn a_puzzle_or_a_link_may_stand_for_a_path() {
    let scratch = Scratch::with(&[]);
    scratch.run(&format!("{HARDEST} -f line")).exits(0).says(SOLUTION);
    scratch.run(&format!("solve https://example.org/?p={HARDEST} -f line")).exits(0).says(SOLUTION);
    scratch.run(&format!("solve {}", &HARDEST[1..])).exits(2).says("80 cells, 81 needed");
    scratch.run("solve typo.txt").exits(2).says("cannot be read");
}

#[test]
fn flags_say_what_a_magic_square_s_header_would() {
    let scratch = Scratch::with(&[("sum.toml", "kind = 'magic-square'\nsize = 3\nsum = 15")]);
    let made =
        scratch.run("generate magic-square --variant pandiagonal --numbers 0..15 --seed 1 -f csv");
    let read = scratch.feed("show -f json", &made.exits(0).stdout).exits(0);
    assert_eq!(read.column("variant"), json!(["pandiagonal"]));
    assert_eq!(read.column("numbers"), json!([Vec::from_iter(0..16)]));
    let solved = scratch
        .feed("solve -k magic-square --numbers any --sum -3 -f line", "0 . . / 1 . . / . . .");
    assert_eq!(solved.exits(0).stdout, "0 -5 2 / 1 -1 -3 / -4 3 -2\n");
    scratch.run("solve sum.toml --sum 16").exits(2).says("the file says sum 15, but --sum says 16");
    scratch.feed("solve --sum 15", HARDEST).exits(2).says("`sum` means nothing for kind sudoku");
}

#[test]
fn an_alphabet_reads_back_from_every_format_or_is_refused() {
    let scratch = Scratch::with(&[]);
    let puzzle = json!([[1, 2, 3, 4], [null, null, 1, null], [2, 1, 4, 3], [null, 3, 2, 1]]);
    for symbols in [
        "+-×÷",
        "+-*=",
        "()<>",
        "%$&@",
        ":BCD",
        "{}~^",
        "0123",
        "1E23",
        "♠♥♦♣",
        "•○●◦",
        "×+÷−",
        "１２３４",
    ] {
        let record = json!({ "kind": "sudoku", "symbols": symbols, "puzzle": puzzle }).to_string();
        for format in ["toml", "csv", "line", "board"] {
            let written = scratch.feed(&format!("show -f {format}"), &record).exits(0).stdout;
            let flag =
                if format == "line" { format!(" --symbols={symbols}") } else { String::new() };
            let read = scratch.feed(&format!("show -f json{flag}"), &written);
            assert_eq!(read.column("puzzle"), json!([puzzle]), "{written}");
            let is_text = |field: &str| field == "-" || !field.starts_with(['=', '+', '-', '@']);
            let fields = || written.lines().flat_map(|row| row.split(','));
            assert!(
                format != "csv" || fields().all(|field| is_text(field) && field != "0123"),
                "{written}"
            );
        }
    }
    scratch.run("show --size 4 --symbols .ABC").exits(2).says("cannot be a symbol");
    let released = json!({ "kind": "sudoku", "symbols": "│abc", "puzzle": puzzle }).to_string();
    assert_eq!(scratch.feed("show -f json", &released).column("puzzle"), json!([puzzle]));
}

#[test]
fn a_note_on_a_guessed_alphabet_names_its_line() {
    let file = format!("{HARDEST}\n\n12{}\n", ".".repeat(254));
    Scratch::with(&[]).feed("show", &file).exits(0).says("line 3: more than one alphabet fits");
}

/// The parser's tree of such a file takes 85 times its size.
#[test]
#[cfg(target_os = "linux")]
fn a_collection_takes_a_few_times_its_size_in_memory() {
    use wait4::Wait4;

    let row = format!("[{}],\n", "0, ".repeat(9));
    let toml = format!("[[puzzle]]\ngrid = [\n{}]\n", row.repeat(9)).repeat(8000);
    let game = format!("<game data=\"{HARDEST}\"/>\n").repeat(80_000);
    let scratch =
        Scratch::with(&[("a.toml", &toml), ("a.xml", &format!("<opensudoku>{game}</opensudoku>"))]);
    for file in ["a.toml", "a.xml"] {
        let mut command = scratch.command(&format!("show {file} -j 1 -q -f line -o out.txt"));
        let used = command.spawn().unwrap().wait4().unwrap();
        assert!(used.status.success() && used.rusage.maxrss < 80 << 20, "{file}: {used:?}");
    }
}

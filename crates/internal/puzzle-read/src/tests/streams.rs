//! Files that arrive in pieces, and faults that must shift no later record.

use std::io::Read;

use super::*;

/// A pipe that gives a few bytes at a time.
struct Trickle(std::io::Cursor<Vec<u8>>, usize);

impl Read for Trickle {
    fn read(&mut self, room: &mut [u8]) -> std::io::Result<usize> {
        let length = room.len().min(self.1);
        self.0.read(&mut room[..length])
    }
}

/// The line of each record of a pipe that must stream, and whether it is a puzzle.
fn streamed(bytes: &[u8], step: usize) -> Vec<(usize, bool)> {
    let (pipe, options) = (Trickle(std::io::Cursor::new(bytes.to_vec()), step), options(SUDOKU));
    let Ok(Opened::Lines { format, mut chunker, .. }) = open(Box::new(pipe), None, None, &options)
    else {
        panic!("it does not stream")
    };
    let (mut buffer, mut lines) = (Buffer::default(), Vec::new());
    while !chunker.is_finished() {
        chunker.next(100, 1 << 20, &mut buffer).unwrap();
        lines.extend_from_slice(buffer.lines());
    }
    let record = |(line, number)| {
        Some((
            number,
            format.read_line(line, number, &options)?.is_ok_and(|entry| board(&entry).is_ok()),
        ))
    };
    lines_of(&lines).zip(1..).filter_map(record).collect()
}

#[test]
fn a_quoted_line_break_shifts_no_row_wherever_it_is() {
    let row = format!("a,{PUZZLE}\n");
    let grid = format!("c,\"{}\"\r\n", rows(PUZZLE, "", ".").join("\r\n"));
    let file = format!(
        "title,puzzle\n{}\"two\n\"\"lines\"\"\",{PUZZLE}\n{grid}5\" tall,{PUZZLE}\n\"stray,{PUZZLE}\n\"b\",{PUZZLE}",
        row.repeat(100)
    );
    for step in [1, 7, 1 << 16] {
        let records = streamed(file.as_bytes(), step);
        assert_eq!(records[99..], [101, 102, 104, 113, 114, 115].map(|line| (line, true)));
    }
}

#[test]
fn utf_16_streams() {
    let text = format!("\u{feff}{PUZZLE} 🙂\r\n{PUZZLE}\r\n");
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let file: Vec<u8> = text.encode_utf16().flat_map(bytes).collect();
        for step in [1, 3, 1 << 16] {
            assert_eq!(streamed(&file, step), [(1, true), (2, true)]);
        }
    }
}

#[test]
#[cfg(feature = "gzip")]
fn gzip_streams_and_a_cut_archive_is_an_error() {
    let packed = |text: &str| {
        let mut bytes = Vec::new();
        flate2::read::GzEncoder::new(text.as_bytes(), Default::default())
            .read_to_end(&mut bytes)
            .unwrap();
        bytes
    };
    assert_eq!(streamed(&packed(&format!("{PUZZLE}\n")).repeat(2), 5), [(1, true), (2, true)]);
    let file = packed(&grid(PUZZLE, " ", "."));
    assert_eq!(sudokus(&file), [PUZZLE]);
    assert!(entries(&file[..file.len() - 6], &options(SUDOKU))[0].is_err());
}

#[test]
fn with_the_layout_of_lines_a_part_reads_as_it_does_in_the_whole() {
    let options = with(SUDOKU, |options| options.layout = Some(Layout::Lines));
    let lines =
        [PUZZLE, "oops", "12", "[1, 2]", "# note", PUZZLE, "grid = 4", "1..4..1..1..4..1", PUZZLE];
    let outcomes = |lines: &[&str]| -> Vec<bool> {
        let found = entries((lines.join("\n") + "\n").as_bytes(), &options).into_iter();
        found.map(|found| found.is_ok_and(|entry| board(&entry).is_ok())).collect()
    };
    assert_eq!(outcomes(&lines).len(), 8);
    for cut in 1..lines.len() {
        assert_eq!([outcomes(&lines[..cut]), outcomes(&lines[cut..])].concat(), outcomes(&lines));
    }
}

#[test]
fn a_grid_with_a_row_too_many_or_too_few_splices_no_other() {
    let styles = [
        ("\n", "\n\n"),
        ("\n", "\n"),
        ("", "=========\n"),
        ("", "---------\n"),
        ("---+---+---\n", "\n"),
        ("\n", "# next\n"),
    ];
    for (between_bands, between_boards) in styles {
        for times in [0, 2] {
            let draw = |times: usize| {
                let mut rows: Vec<String> =
                    rows(PUZZLE, "", ".").into_iter().map(|row| row + "\n").collect();
                rows[4] = rows[4].repeat(times);
                rows.chunks(3).map(<[String]>::concat).collect::<Vec<_>>().join(between_bands)
            };
            let mut boards = vec![draw(1); 12];
            (boards[1], boards[11]) = (draw(times), draw(2 - times));
            let mut expected = [PUZZLE; 12];
            (expected[1], expected[11]) = ("…9 rows needed", "…9 rows needed");
            all_give([boards.join(between_boards)], as_sudokus, &expected);
        }
    }
}

#[test]
fn what_a_spreadsheet_has_done_to_a_puzzle_is_named() {
    let zeros = PUZZLE.replace('.', "0");
    let files = [
        "8.00000E+80".to_owned(),
        "quizzes;solutions\n8,1E+79;4,8E+80\n".to_owned(),
        r#"{"puzzle": "4.3e+78"}"#.to_owned(),
        zeros[11..].to_owned(),
        format!("id,puzzle\n1,{}\n", &zeros[11..]),
    ];
    all_give(files, as_sudokus, &["…spreadsheet"]);
}

#[test]
fn rarer_frames_sizes_and_blanks_are_read() {
    let framed = |edge: &str| -> String {
        let row = |row: String| {
            format!("{edge} {} {edge} {} {edge} {} {edge}\n", &row[..5], &row[6..11], &row[12..])
        };
        rows(PUZZLE, " ", ".").into_iter().map(row).collect()
    };
    let spaced = grid(PUZZLE, " ", "0");
    let files = [
        format!("#########################\n{}#########################\n", framed("#")),
        framed(":"),
        rows(PUZZLE, "][", " ")
            .iter()
            .map(|row| format!("[{row}]\n"))
            .collect::<String>()
            .replace("[ ]", "[.]"),
        format!("9 3 3\n{spaced}"),
        format!("9 9 21\n{spaced}"),
        format!("N = 9\n{spaced}"),
        spaced.trim_end().to_owned() + " #1\n",
        grid(PUZZLE, " ", "?"),
        grid(PUZZLE, ",", "0").replacen('\n', ",\n", 3).replacen(',', ",,", 1),
        format!(
            "{PUZZLE}\n1. Round: 1 - Mark given (Row: 1 - Column: 1 - Value: 8)\nRound: 2 - Roll back round\nPuzzle has no solution.\n"
        ),
        format!(
            "{spaced}\nTime: 6.1 milliseconds\nNumber of Givens: 21\n1 puzzle generated in 0.006 seconds.\n"
        ),
    ];
    all_give(files, as_sudokus, &[PUZZLE]);
    for blank in ["+", "#", "o", "=", "%", "@"] {
        let options = with(SUDOKU, |options| options.marks.add_blank(blank));
        let read = |file: &str| {
            boards(file, &options).iter().map(|marks| marks.replace([' ', '/'], "")).collect()
        };
        let line = PUZZLE.replace('.', blank);
        let files = [
            grid(PUZZLE, " ", blank),
            grid(PUZZLE, "", blank),
            grid(PUZZLE, ",", blank),
            format!(r#"{{"puzzle":"{line}"}}"#),
            line,
        ];
        all_give(files, read, &[PUZZLE]);
    }
    let wide = format!("3\n1\n{}", grid(&PUZZLE.replacen("8..", "4.2", 1), "\t", "-1"));
    assert!(sudokus(wide)[0].starts_with("4.2......"));
}

#[test]
fn each_puzzle_of_a_toml_collection_is_parsed_by_itself() {
    let item = format!("[[puzzle]]\ngrid = '{PUZZLE}'\n");
    let file = format!(
        "version = 1\n{item}[[puzzle]]\ngrid = oops\n{item}[meta]\nby = 'us'\n[puzzle.meta]\nid = 3\n{item}"
    );
    all_give([&file], as_sudokus, &[PUZZLE, "…5:8: this is not valid TOML", PUZZLE, PUZZLE]);
    let metas = entries(file.as_bytes(), &options(SUDOKU))
        .into_iter()
        .flatten()
        .map(|entry| entry.meta.unwrap().len());
    assert_eq!(metas.collect::<Vec<_>>(), [1, 2, 1]);
    let inline = format!(
        "puzzle = [\n  {{ grid = '{PUZZLE}' }}, # one\n  {{ size = 0 }},\n]\nversion = 1\n"
    );
    all_give([inline], as_sudokus, &[PUZZLE, "…3:12: `size` is"]);
    all_give(
        [format!("puzzle = [{{ grid = '{PUZZLE}' }}, '{PUZZLE}']\nversion = 1")],
        as_sudokus,
        &[PUZZLE, "…`puzzle` is a table"],
    );
}

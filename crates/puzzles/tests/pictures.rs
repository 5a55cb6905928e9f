//! Pictures from the command line. Where Poppler's `pdftotext` is installed, as it is in CI, it
//! reads the booklets back.

use std::path::Path;
use std::process::{Command, Output};

fn puzzles(folder: &Path, arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_puzzles"));
    let done = command.args(arguments.split(' ')).current_dir(folder).output().unwrap();
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    done
}

/// The text of each page, if there is a program to read it.
fn pages(booklet: &Path) -> Option<Vec<String>> {
    assert!(std::fs::read(booklet).unwrap().starts_with(b"%PDF-"));
    let Ok(read) = Command::new("pdftotext").arg("-raw").arg(booklet).arg("-").output() else {
        assert!(std::env::var_os("CI").is_none(), "CI must install pdftotext");
        return None;
    };
    assert!(read.status.success() && read.stderr.is_empty(), "{read:?}");
    Some(
        String::from_utf8(read.stdout)
            .unwrap()
            .split_terminator('\u{c}')
            .map(String::from)
            .collect(),
    )
}

#[test]
fn one_command_makes_a_graded_booklet_with_answers() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.pdf", "b.pdf"] {
        puzzles(
            folder.path(),
            &format!("generate sudoku --count 6 --difficulty hard --seed 1 -o {name}"),
        );
    }
    let [first, again] =
        ["a.pdf", "b.pdf"].map(|name| std::fs::read(folder.path().join(name)).unwrap());
    assert!(first == again, "one seed gives one booklet");

    let Some(pages) = pages(&folder.path().join("a.pdf")) else { return };
    let headings: Vec<_> = pages.iter().map(|page| page.lines().next().unwrap()).collect();
    assert_eq!(headings, ["Puzzles 1–4", "Puzzles 5–6", "Answers 1–6"]);
    assert_eq!(pages[0].matches("Sudoku 9×9 · hard").count(), 4);
    assert!(pages[2].matches('7').count() == 6 * 9, "each answer has nine sevens");
}

#[test]
fn a_title_stays_text_even_where_the_font_lacks_it() {
    let folder = tempfile::tempdir().unwrap();
    let title = r"(Łódź) \ <Судоку> & 数独";
    let file = format!("kind = 'sudoku'\nsize = 4\ntitle = '{title}'");
    std::fs::write(folder.path().join("board.toml"), file).unwrap();

    let svg = puzzles(folder.path(), "solve board.toml --format svg").stdout;
    assert!(
        String::from_utf8(svg).unwrap().contains(r">(Łódź) \ &lt;Судоку&gt; &amp; 数独</text>")
    );

    let said = puzzles(folder.path(), "solve board.toml -o board.pdf").stderr;
    assert!(String::from_utf8(said).unwrap().contains("the font cannot show '数', '独'"));
    let Some(pages) = pages(&folder.path().join("board.pdf")) else { return };
    assert!(pages[0].contains(title), "{}", pages[0]);
}

#[test]
fn a_book_has_its_parts_in_order_and_every_font_embedded() {
    let folder = tempfile::tempdir().unwrap();
    let chapter = |title| format!("[[chapter]]\ntitle = '{title}'\nkind = 'sudoku'\ncount = 3\n");
    let plan = format!(
        "[book]\ntitle = 'Łamigłówki'\npaper = '6x9in'\n{}{}",
        chapter("One"),
        chapter("Two")
    );
    std::fs::write(folder.path().join("plan.toml"), plan).unwrap();
    puzzles(folder.path(), "book plan.toml -o book.pdf --seed 1");

    let book = folder.path().join("book.pdf");
    let Some(pages) = pages(&book) else { return };
    let headings: Vec<_> = pages.iter().map(|page| page.lines().next().unwrap()).collect();
    assert_eq!(headings, ["Łamigłówki", "Contents", "One", "One", "Two", "Two", "Answers 1–6"]);
    assert!(pages[1].contains("Two Puzzles 4–6 5\nAnswers 7"), "{}", pages[1]);
    assert_eq!(pages[4].lines().last(), Some("5"));
    let fonts =
        String::from_utf8(Command::new("pdffonts").arg(&book).output().unwrap().stdout).unwrap();
    assert_eq!(
        (fonts.lines().count(), fonts.matches("yes yes yes").count()),
        (2 + 2, 2),
        "{fonts}"
    );
}

#[test]
fn a_png_is_the_sheet_at_twice_its_size() {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let [png, svg] =
        ["png", "svg"].map(|it| puzzles(&checkout, &format!("show --size 9 -f {it}")).stdout);
    let width = u32::from_be_bytes(png[16..20].try_into().unwrap());
    assert!(png.starts_with(b"\x89PNG"));
    assert!(String::from_utf8(svg).unwrap().contains(&format!(" width=\"{}\"", width / 2)));
}

#[test]
fn every_sample_is_drawn_without_a_warning() {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    for format in ["svg", "pdf"] {
        let done = puzzles(&checkout, &format!("solve puzzles --format {format}"));
        let said = String::from_utf8(done.stderr).unwrap();
        assert!(done.stdout.len() > 100_000 && !said.contains("warning"), "{said}");
    }
}

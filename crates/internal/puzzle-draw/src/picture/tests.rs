//! The layouts, checked on their shapes. `tests/pictures.rs` reads the finished files.

use std::borrow::Cow;

use grid_core::{Adjacency, Grid, LineSums, Look};
use proptest::prelude::*;

use super::font::{self, Weight};
use super::scene::{Scene, Shape};
use super::*;

fn item(rows: usize, columns: usize) -> Item {
    let numbers = (1..=(rows * columns) as i64).map(Some).collect();
    let solution = Grid::from_cells(rows, columns, numbers).unwrap();
    let givens = solution.map(|value| value.filter(|value| value % 2 == 1));
    let (puzzle, solution) = (plain(givens), Some(plain(solution)));
    Item {
        title: None,
        kind: "Test",
        grade: None,
        rules: "Fill it.".to_owned(),
        note: None,
        puzzle,
        solution,
        steps: Vec::new(),
    }
}

fn plain(cells: Grid<Option<i64>>) -> Diagram<'static> {
    Diagram::new(Cow::Owned(cells), Look::new())
}

fn with_sums(target: i64) -> Look {
    Look::new().with_line_sums(LineSums::new(Some(target)).with_diagonals())
}

fn titled(title: &str) -> Item {
    Item { title: Some(title.to_owned()), ..item(4, 4) }
}

fn full(rows: &[&[i64]]) -> Diagram<'static> {
    plain(Grid::from_rows(rows.iter().map(|row| row.iter().copied().map(Some))).unwrap())
}

fn sheet_of(puzzle: Diagram<'static>) -> Scene {
    sheet::arrange(&[Item { puzzle, solution: None, ..item(1, 1) }], &mut Vec::new())
}

fn texts(scene: &Scene, weight: Weight) -> Vec<&str> {
    let texts = scene.shapes.iter().filter_map(|shape| match shape {
        Shape::Text { text, style, .. } if style.weight == weight => Some(text.as_str()),
        _ => None,
    });
    texts.collect()
}

fn page_names(items: &[Item], per_page: Option<usize>) -> Vec<String> {
    let pages = booklet::arrange(items, Paper::A4, per_page, &mut Vec::new());
    pages.into_iter().map(|page| page.name).collect()
}

/// The left, top, right and bottom of a shape.
fn bounds(shape: &Shape) -> Vec<[f32; 4]> {
    match shape {
        Shape::Fill { area, .. } => {
            vec![[area.left, area.top, area.left + area.width, area.top + area.height]]
        }
        Shape::Stroke { points, .. } => points.iter().map(|&[x, y]| [x, y, x, y]).collect(),
        Shape::Text { text, at: [x, y], style } => {
            let half = font::width(text, style.weight) * style.size / 2.0;
            vec![[x - half, y - style.size * font::CAPITAL_HEIGHT, x + half, *y]]
        }
    }
}

#[test]
fn answers_follow_the_puzzles_and_keep_their_numbers() {
    let mut items = vec![item(9, 9); 6];
    items[0].solution = None;
    assert_eq!(page_names(&items, None), ["Puzzles 1–4", "Puzzles 5–6", "Answers 2–6"]);
    assert_eq!(page_names(&items, Some(5)), ["Puzzles 1–5", "Puzzle 6", "Answers 2–6"]);
}

#[test]
fn a_large_board_gets_a_page_to_itself() {
    let items = [item(4, 4), item(9, 9), item(36, 36), item(4, 4)];
    assert_eq!(page_names(&items, None)[..3], ["Puzzles 1–2", "Puzzle 3", "Puzzle 4"]);
}

#[test]
fn givens_are_bold_and_answers_only_at_the_back() {
    let pages = booklet::arrange(&[item(2, 2)], Paper::Letter, None, &mut Vec::new());
    assert_eq!(texts(&pages[0], Weight::Bold), ["Puzzle 1", "No. 1", "1", "3"]);
    assert_eq!(texts(&pages[0], Weight::Regular), ["Fill it.", "Test 2×2", "1"]);
    assert_eq!(texts(&pages[1], Weight::Regular), ["Test 2×2", "2", "4", "2"]);
}

#[test]
fn a_full_line_shows_its_own_sum() {
    let mut board = Diagram { look: with_sums(15), ..full(&[&[2, 7, 6], &[9, 5, 1], &[4, 3, 9]]) };
    board.cells.to_mut().set_value(1, 1, None).unwrap();
    let scene = sheet_of(board);
    assert!(texts(&scene, Weight::Bold).ends_with(&["9", "16", "16"]));
    assert_eq!(texts(&scene, Weight::Regular).iter().filter(|&&text| text == "15").count(), 6);
}

#[test]
fn the_path_breaks_where_numbers_do_not_touch() {
    let scene = sheet_of(Diagram {
        look: Look::new().with_path(Adjacency::Sides),
        ..full(&[&[1, 2, 3, 7, 6, 5, 4]])
    });
    let runs = scene.shapes.iter().filter_map(|shape| match shape {
        Shape::Stroke { points, .. } if points.len() > 2 => Some(points.len()),
        _ => None,
    });
    assert_eq!(runs.collect::<Vec<_>>(), [3, 4]);
}

#[test]
fn a_title_is_never_markup() {
    let picture = svg(&[titled("</text><b> & \u{0}\n数独")]).unwrap();
    let text = String::from_utf8(picture.bytes).unwrap();
    assert!(text.contains("<title>&lt;/text&gt;&lt;b&gt; &amp; \u{fffd} 数独</title>"));
    assert_eq!(picture.warnings, [r"the font cannot show '\0' in the title of puzzle 1"]);
}

#[test]
fn only_what_the_fonts_lack_gets_a_warning() {
    let warnings = |title| pdf(&[titled(title)], Paper::A4, None).unwrap().warnings;
    assert!(warnings("Dürer’s “(square)” \\ Łódź Судоку Ωμέγα").is_empty());
    assert_eq!(warnings("数独 数"), ["the font cannot show '数', '独' in the title of puzzle 1"]);
    assert_eq!(warnings("אב"), ["the font cannot show 'א', 'ב' in the title of puzzle 1"]);
    assert_eq!(
        warnings(&"long ".repeat(99)),
        ["the title of puzzle 1 is too long, and is cut short"]
    );
}

#[test]
fn symbols_that_the_fonts_lack_become_numbers() {
    let mut item = item(2, 2);
    item.puzzle.look = Look::new().with_alphabet("春夏秋冬".parse().unwrap());
    let mut warnings = Vec::new();
    let pages = booklet::arrange(&[item], Paper::A4, None, &mut warnings);
    assert!(texts(&pages[0], Weight::Bold).ends_with(&["1", "3"]));
    assert_eq!(warnings, ["the font cannot show the symbols of puzzle 1, so it has numbers"]);
}

#[test]
fn nothing_and_too_much_are_refused() {
    assert_eq!(svg(&[]).unwrap_err(), PictureError::Empty);
    let huge = Item { puzzle: plain(Grid::blank(1415, 1415)), ..item(1, 1) };
    assert_eq!(pdf(&[huge], Paper::A4, None).unwrap_err(), PictureError::TooLarge);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn everything_is_on_the_page_and_no_texts_overlap(
        boards in prop::collection::vec((1..9usize, 1..9usize, ".{0,90}", ".{0,120}", any::<bool>()), 1..5),
        per_page in prop::option::of(1..=MAX_PER_PAGE),
    ) {
        let items = boards.into_iter().map(|(rows, columns, title, rules, has_sums)| {
            let mut item = Item { title: Some(title), rules, ..item(rows, columns) };
            for board in item.solution.iter_mut().chain([&mut item.puzzle]).filter(|_| has_sums) {
                board.look = with_sums(12_345);
            }
            item
        });
        let items: Vec<_> = items.collect();
        let mut scenes = booklet::arrange(&items, Paper::Letter, per_page, &mut Vec::new());
        scenes.push(sheet::arrange(&items, &mut Vec::new()));
        for scene in &scenes {
            for [left, top, right, bottom] in scene.shapes.iter().flat_map(bounds) {
                prop_assert!(0.0 < left && left <= right && right < scene.width);
                prop_assert!(0.0 < top && top <= bottom && bottom < scene.height);
            }
            let texts = scene.shapes.iter().filter(|shape| matches!(shape, Shape::Text { .. }));
            let texts: Vec<_> = texts.flat_map(bounds).collect();
            for (index, a) in texts.iter().enumerate() {
                for b in &texts[..index] {
                    prop_assert!(a[2] <= b[0] || b[2] <= a[0] || a[3] <= b[1] || b[3] <= a[1]);
                }
            }
        }
    }
}

//! The layouts, checked on their shapes. `tests/pictures.rs` reads the finished files.

use std::borrow::Cow;

use grid_core::{Adjacency, Decoration, Grid, LineSums, Link, Look, Motif, Position, Step};
use proptest::prelude::*;

use super::metrics::{CAPITAL_HEIGHT, Metrics, Weight};
use super::role::Role;
use super::scene::Shape;
use super::*;

const A4: PageSetup = PageSetup { size: [595.28, 841.89], gutter: 0.0, per_page: None };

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
    sheet::arrange(&[Item { puzzle, solution: None, ..item(1, 1) }], &ViewerFonts, &mut Vec::new())
}

fn texts(scene: &Scene, weight: Weight) -> Vec<&str> {
    let texts = scene.shapes.iter().filter_map(|shape| match shape {
        Shape::Text { text, style, .. } if style.weight == weight => Some(text.as_str()),
        _ => None,
    });
    texts.collect()
}

/// The pages of a booklet, and its warnings.
fn booklet(items: &[Item], setup: PageSetup) -> (Vec<Scene>, Vec<String>) {
    let font = font::Typeface::new(None);
    let mut pages = pages::Pages::new(setup, &font);
    booklet::arrange(items, &mut pages);
    (pages.scenes, pages.warnings)
}

/// The points of each stroke that has this role, and whether it is dashed.
fn strokes(scene: &Scene, wanted: Role) -> Vec<(&[scene::Point], bool)> {
    let strokes = scene.shapes.iter().filter_map(|shape| match shape {
        Shape::Stroke { points, dash, role, .. } if *role == wanted => {
            Some((&points[..], dash.is_some()))
        }
        _ => None,
    });
    strokes.collect()
}

fn page_names(items: &[Item], per_page: Option<usize>) -> Vec<String> {
    let pages = booklet(items, PageSetup { per_page, ..A4 }).0;
    pages.into_iter().map(|page| page.name).collect()
}

/// The left, top, right and bottom of a shape.
fn bounds(shape: &Shape, font: &dyn Metrics) -> Vec<[f32; 4]> {
    match shape {
        Shape::Fill { area, .. } => {
            vec![[area.left, area.top, area.left + area.width, area.top + area.height]]
        }
        Shape::Stroke { points, .. } => points.iter().map(|&[x, y]| [x, y, x, y]).collect(),
        Shape::Text { text, at: [x, y], style } => {
            let width = font.width(text, style.weight) * style.size;
            let left = x - width * style.anchor.share();
            vec![[left, y - style.size * CAPITAL_HEIGHT, left + width, *y]]
        }
        &Shape::Circle { centre: [x, y], radius, .. } => {
            vec![[x - radius, y - radius, x + radius, y + radius]]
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
    let pages = booklet(&[item(2, 2)], A4).0;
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
    let warnings = |title| pdf(&[titled(title)], A4, None).unwrap().warnings;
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
    let (pages, warnings) = booklet(&[item], A4);
    assert!(texts(&pages[0], Weight::Bold).ends_with(&["1", "3"]));
    assert_eq!(warnings, ["the font cannot show the symbols of puzzle 1, so it has numbers"]);
}

#[test]
fn nothing_and_too_much_are_refused() {
    assert_eq!(svg(&[]).unwrap_err(), PictureError::Empty);
    let huge = Item { puzzle: plain(Grid::blank(1415, 1415)), ..item(1, 1) };
    assert_eq!(pdf(&[huge], A4, None).unwrap_err(), PictureError::TooLarge);
}

fn at(row: usize, column: usize) -> Position {
    Position::new(row, column)
}

fn sudoku(decorations: impl IntoIterator<Item = Decoration>) -> Diagram<'static> {
    let look = Look::new().with_alphabet("1234".parse().unwrap()).with_boxes(2, 2);
    Diagram::new(Cow::Owned(Grid::blank(4, 4)), look.with_decorations(decorations))
}

#[test]
fn a_cage_has_an_outline_for_its_rim_and_one_for_its_hole() {
    let ring = (1..=3).flat_map(|row| (1..=3).map(move |column| at(row, column)));
    let cage = Decoration::new(Motif::Cage, ring.filter(|&cell| cell != at(2, 2)));
    let scene = sheet_of(sudoku([cage.with_label(20)]));
    let [(rim, true), (hole, true)] = strokes(&scene, Role::Cage)[..] else {
        panic!("two dashed lines")
    };
    assert_eq!((rim.len(), hole.len()), (5, 5));
    assert!(rim[0] != rim[4] && hole[0] == hole[4], "only the rim has a gap, for its sum");
    assert!(texts(&scene, Weight::Regular).contains(&"20"));
}

#[test]
fn every_motif_is_drawn_and_no_two_alike() {
    use Motif::*;
    let motifs = [
        Region,
        Shading,
        Cage,
        Thermometer,
        Arrow,
        Whisper,
        Renban,
        Palindrome,
        RegionSum,
        Line,
        Odd,
        Even,
        WhiteDot,
        BlackDot,
        X,
        V,
        GreaterThan,
        Sandwich,
    ];
    let pair = |motif| Decoration::new(motif, [at(1, 1), at(1, 2)]).with_label(5);
    let diagonal = Decoration::new(LittleKiller, [at(1, 2), at(2, 1)]).with_label(5);
    let boards = motifs
        .map(|motif| sudoku([pair(motif)]))
        .into_iter()
        .chain([sudoku([diagonal]), sudoku([])]);
    let pictures: std::collections::HashSet<_> =
        boards.map(|board| bare_board(&board).svg).collect();
    assert_eq!(pictures.len(), motifs.len() + 2);
}

#[test]
fn a_bare_board_says_where_its_cells_are() {
    let mut board = sudoku([Decoration::new(Motif::Sandwich, [at(1, 1), at(2, 1)]).with_label(5)]);
    let before = bare_board(&board);
    board.entries = Some(Grid::blank(4, 4));
    board.entries.as_mut().unwrap().set_value(1, 3, Some(4)).unwrap();
    board.candidates = vec![vec![1, 2]; 16];
    let BareBoard { svg, origin, size, cell_side, .. } = bare_board(&board);
    assert_eq!((origin, size), (before.origin, before.size));
    assert!(origin[1] > origin[0], "the clue takes a margin at the top");
    let entry = svg.lines().find(|line| line.contains("class=\"entry\"")).unwrap();
    assert!(entry.starts_with(&format!("<text x=\"{}\"", origin[0] + 2.5 * cell_side)), "{entry}");
    assert_eq!(svg.matches("class=\"candidate\"").count(), 2 * 15);
}

#[test]
fn a_long_chain_has_all_its_arrows_and_goes_on_over_the_page() {
    let mut step = Step::new("chain".to_owned(), "Suppose.").removing([(at(4, 4), 1)]);
    for number in 0..100 {
        let link = if number % 4 == 0 { Link::strong } else { Link::weak };
        step = step.then_linking(link([(at(1, 1), 1)], [(at(1, 4), 1)], format!("Link {number}.")));
    }
    let board = Diagram { candidates: vec![vec![1, 2]; 16], step: Some(step), ..sudoku([]) };
    let pages = booklet(&[Item { steps: vec![board], solution: None, ..item(4, 4) }], A4).0;
    let arcs = strokes(&pages[0], Role::Link).into_iter().filter(|arc| arc.0.len() > 3);
    assert_eq!(arcs.map(|arc| arc.1).collect::<Vec<_>>(), [false, true, true, true].repeat(25));
    let lines = pages.iter().flat_map(|page| texts(page, Weight::Regular));
    assert_eq!(lines.filter(|line| line.starts_with("Link")).count(), 100);
    let ends =
        pages.iter().flat_map(|page| &page.shapes).flat_map(|shape| bounds(shape, &ViewerFonts));
    assert!(ends.map(|bounds| bounds[3]).all(|bottom| bottom < A4.size[1] - 20.0));
}

#[test]
fn boards_on_a_mixed_page_share_their_size_and_their_lines() {
    let mut items = [item(9, 9), titled(&"long ".repeat(12)), item(3, 3), item(6, 6)];
    items[2].puzzle.look = with_sums(15);
    let page = &booklet(&items, A4).0[0];
    // A board without boxes has four borders: top, bottom, left and right.
    let borders = strokes(page, Role::Border);
    let rounded = |length: f32| (length * 10.0).round();
    let lefts: Vec<_> =
        borders.chunks(4).map(|board| [0, 1].map(|end| board[2].0[end][1])).collect();
    assert!(
        lefts
            .iter()
            .all(|[top, bottom]| rounded(bottom - top) == rounded(lefts[0][1] - lefts[0][0]))
    );
    assert_eq!([lefts[0][0], lefts[2][0]], [lefts[1][0], lefts[3][0]]);
    let height = |start: &str| {
        page.shapes.iter().find_map(|shape| match shape {
            Shape::Text { text, at, .. } if text.starts_with(start) => Some(at[1]),
            _ => None,
        })
    };
    assert_eq!(height("No. 1").unwrap(), height("2. long").unwrap());
}

#[test]
fn the_gutter_is_at_the_spine() {
    let setup = PageSetup { gutter: 30.0, per_page: Some(1), ..A4 };
    let pages = booklet(&[item(9, 9), item(9, 9)], setup).0;
    let left = |page: usize| strokes(&pages[page], Role::Border)[0].0[0][0];
    assert_eq!((left(0) - left(1)).round(), 30.0);
}

#[test]
fn a_font_is_read_or_refused_and_only_its_subset_is_embedded() {
    assert_eq!(Font::new(&b"not a font"[..]).unwrap_err(), FontError::Unreadable);
    let font = Font::new(dejavu::serif::regular()).unwrap();
    let bytes = pdf(&[titled("Łódź")], A4, Some(&font)).unwrap().bytes;
    assert!(String::from_utf8_lossy(&bytes).contains("+DejaVuSerif"));
    assert!(bytes.len() < 30_000, "{}", bytes.len());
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
        let font = font::Typeface::new(None);
        let mut scenes = booklet(&items, PageSetup { size: [612.0, 792.0], gutter: 18.0, per_page }).0;
        scenes.push(sheet::arrange(&items, &font, &mut Vec::new()));
        let bounds = |shape| bounds(shape, &font);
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

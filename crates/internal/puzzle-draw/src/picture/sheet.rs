//! Cards in rows on one sheet that is as large as they need: the layout of an SVG and a PNG.

use super::card::{self, Caption, Card, View};
use super::figure::Figure;
use super::item::Item;
use super::metrics::Metrics;
use super::scene::{Area, Scene};
use super::walk::{self, Flow};

pub(super) const CELL_SIDE: f32 = 40.0;
const TITLE_SIZE: f32 = 18.0;
const GAP: f32 = 24.0;

/// The room that a candidate takes in its cell.
const CANDIDATE_SIDE: f32 = 18.0;

/// A card is at least this wide, so that a small board's words have room.
const MIN_WIDTH: f32 = 280.0;

/// The width of a step's words beside its board, and their size.
const STEP_WORDS_WIDTH: f32 = 400.0;
const STEP_TEXT_SIZE: f32 = 15.0;

/// Boards up to this many cells wide have titles of the usual size; wider ones are seen from
/// further away, and their titles grow with them.
const USUAL_COLUMNS: f32 = 16.0;

/// How many puzzles stand in a row when there are no solutions to put beside them.
const PUZZLES_IN_A_ROW: usize = 3;

pub(super) fn arrange(items: &[Item], font: &dyn Metrics, warnings: &mut Vec<String>) -> Scene {
    let name = match items {
        [item] => item.shown_title().unwrap_or_else(|| item.description()),
        _ => format!("{} puzzles", items.len()),
    };
    let mut scene = Scene { name, height: GAP, ..Scene::default() };
    let has_solutions = items.iter().any(|item| item.solution.is_some());
    let mut row = Vec::new();
    for (item, number) in items.iter().zip(1..) {
        let title = match (item.shown_title(), items.len()) {
            (title, 1) => title.unwrap_or_else(|| "Puzzle".to_owned()),
            (Some(title), _) => format!("{number}. {title}"),
            (None, _) => format!("Puzzle {number}"),
        };
        let below = item.note.clone().unwrap_or_else(|| item.shown_rules(font));
        let puzzle = card(item, View::Puzzle, &title, &below, font);
        warnings.extend(puzzle.warnings(number));
        if !item.steps.is_empty() {
            add_row(&mut scene, &std::mem::take(&mut row));
            add_steps(&mut scene, item, &title, font);
            continue;
        }
        row.push(puzzle);
        if item.solution.is_some() {
            row.push(card(item, View::Solution, "Solution", "", font));
        }
        if has_solutions || row.len() == PUZZLES_IN_A_ROW || number == items.len() {
            add_row(&mut scene, &std::mem::take(&mut row));
        }
    }
    scene
}

/// The side of a board's cells, which grows with what they hold.
fn cell_side(figure: &Figure<'_>) -> f32 {
    let for_candidates = figure.candidates_across() as f32 * CANDIDATE_SIDE;
    CELL_SIDE.max(for_candidates) * figure.cage_allowance()
}

/// The words are centred on the cells, so the wider of the margins counts on both sides.
fn card_width(figure: &Figure<'_>) -> f32 {
    let [left, _, right, _] = figure.margins();
    ((figure.size()[0] + 2.0 * left.max(right)) * cell_side(figure)).max(MIN_WIDTH)
}

fn card<'a>(
    item: &'a Item,
    view: View,
    title: &str,
    below: &str,
    font: &'a dyn Metrics,
) -> Card<'a> {
    let figure = item.figure(view, font);
    let size = TITLE_SIZE * (figure.extent()[0] / USUAL_COLUMNS).max(1.0);
    Card::new(
        item,
        view,
        &Caption { title, below, size, width: card_width(&figure), depth: f32::INFINITY },
        font,
    )
}

/// Draws `cards` side by side under what is there, and makes the sheet large enough.
fn add_row(scene: &mut Scene, cards: &[Card<'_>]) {
    let [above, below] = card::common_margins(cards);
    let margin = |card: &Card<'_>| card.figure.margins()[1] * cell_side(&card.figure);
    let top = scene.height;
    let board_top = top + above + cards.iter().map(margin).fold(0.0, f32::max);
    let mut left = GAP;
    for card @ Card { figure, .. } in cards {
        let ([columns, rows], side, room) = (figure.size(), cell_side(figure), card_width(figure));
        let bottom = board_top + (rows + figure.margins()[3]) * side;
        card.draw(scene, [top, bottom], [left + (room - columns * side) / 2.0, board_top], side);
        left += room + GAP;
        scene.height = scene.height.max(bottom + below + GAP);
    }
    scene.width = scene.width.max(left);
}

/// Draws an item's steps under what is there, each with its words beside it.
fn add_steps(scene: &mut Scene, item: &Item, title: &str, font: &dyn Metrics) {
    let figures = item.steps.iter().map(|board| Figure::new(board, board, font));
    let widest = figures.map(|figure| figure.extent()[0] * cell_side(&figure)).fold(0.0, f32::max);
    let width = widest + GAP + STEP_WORDS_WIDTH;
    let room = Area { left: GAP, top: scene.height, width, height: f32::INFINITY };
    let setting = walk::Setting { font, text_size: STEP_TEXT_SIZE, cell_side };
    let mut flow = Endless { scene, room };
    let bottom = walk::draw(item, title, &setting, &mut flow);
    (scene.width, scene.height) = (scene.width.max(width + 2.0 * GAP), bottom + GAP);
}

/// One page that never ends.
struct Endless<'a> {
    scene: &'a mut Scene,
    room: Area,
}

impl Flow for Endless<'_> {
    fn scene(&mut self) -> &mut Scene {
        self.scene
    }

    fn room(&self) -> Area {
        self.room
    }

    fn turn_page(&mut self, _: String) {}
}

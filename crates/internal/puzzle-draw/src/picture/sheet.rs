//! Cards in rows on one sheet that is as large as they need: the layout of an SVG.

use super::Item;
use super::card::{self, Caption, Card};
use super::figure::{Figure, View};
use super::scene::{Area, Scene};

const CELL_SIDE: f32 = 40.0;
const TITLE_SIZE: f32 = 18.0;
const GAP: f32 = 24.0;

/// A card is at least this wide, so that a small board's words have room.
const LEAST_WIDTH: f32 = 280.0;

/// Boards up to this many cells wide have titles of the usual size; wider ones are seen from
/// further away, and their titles grow with them.
const USUAL_COLUMNS: f32 = 16.0;

/// How many puzzles stand in a row when there are no solutions to put beside them.
const PUZZLES_IN_A_ROW: usize = 3;

pub(super) fn arrange(items: &[Item], warnings: &mut Vec<String>) -> Scene {
    let name = match items {
        [item] => card::title(item).unwrap_or_else(|| card::description(item)),
        _ => format!("{} puzzles", items.len()),
    };
    let mut scene = Scene { name, height: GAP, ..Scene::default() };
    let has_solutions = items.iter().any(|item| item.solution.is_some());
    let mut row = Vec::new();
    for (item, number) in items.iter().zip(1..) {
        let title = match (card::title(item), items.len()) {
            (title, 1) => title.unwrap_or_else(|| "Puzzle".to_owned()),
            (Some(title), _) => format!("{number}. {title}"),
            (None, _) => format!("Puzzle {number}"),
        };
        let below = item.note.as_deref().unwrap_or(&item.rules);
        let puzzle = card(item, View::Puzzle, &title, below);
        warnings.extend(card::unshown_warning(item, number, |_| true));
        warnings.extend(puzzle.is_cut_short.then(|| card::cut_short_warning(number)));
        row.push(puzzle);
        if item.solution.is_some() {
            row.push(card(item, View::Solution, "Solution", ""));
        }
        if has_solutions || row.len() == PUZZLES_IN_A_ROW || number == items.len() {
            add_row(&mut scene, &std::mem::take(&mut row));
        }
    }
    scene
}

fn card_width(figure: &Figure<'_>) -> f32 {
    (figure.extent()[0] * CELL_SIDE).max(LEAST_WIDTH)
}

fn card<'a>(item: &'a Item, view: View, title: &str, below: &str) -> Card<'a> {
    let mut figure = Figure::new(item, view);
    if !item.puzzle.symbols().iter().flatten().all(|&symbol| card::is_printable(symbol)) {
        figure = figure.in_numbers();
    }
    let size = TITLE_SIZE * (figure.extent()[0] / USUAL_COLUMNS).max(1.0);
    Card::new(item, figure, &Caption { title, below, size, width: card_width(&figure) })
}

/// Draws `cards` side by side under what is there, and makes the sheet large enough.
fn add_row(scene: &mut Scene, cards: &[Card<'_>]) {
    let [above, below] = card::common_margins(cards);
    let top = scene.height + above;
    let mut left = GAP;
    for card in cards {
        let [width, height] = card.figure.extent().map(|cells| cells * CELL_SIDE);
        let room = card_width(&card.figure);
        card.draw(scene, Area { left: left + (room - width) / 2.0, top, width, height });
        left += room + GAP;
        scene.height = scene.height.max(top + height + below + GAP);
    }
    scene.width = scene.width.max(left);
}

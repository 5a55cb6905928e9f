//! A booklet: the numbered puzzles, or the walks through them, and the answers at the back.

use super::card::View;
use super::figure::Figure;
use super::item::Item;
use super::pages::Pages;
use super::section::{Entry, Section};
use super::text::unshown_warning;
use super::walk::{self, Flow, Setting};

// The lengths of a walk, in points.
const TEXT_SIZE: f32 = 10.0;
/// The side of a board that has no candidates, unless its cells would be smaller than the least.
const BOARD_SIDE: f32 = 156.0;
const MIN_CELL: f32 = 13.0;
const MAX_CELL: f32 = 32.0;
/// The room that a candidate takes in its cell.
const CANDIDATE_SIDE: f32 = 11.0;

pub(super) fn arrange(items: &[Item], pages: &mut Pages<'_>) {
    let entries: Vec<Entry<'_>> = items.iter().zip(1..).collect();
    let is_plain = |entry: &Entry<'_>| entry.0.steps.is_empty();
    for run in entries.chunk_by(|one, next| is_plain(one) && is_plain(next)) {
        match run {
            [entry] if !is_plain(entry) => add_walk(*entry, items.len(), pages),
            _ => Section::new(View::Puzzle).add(run, pages),
        }
    }
    let answers: Vec<_> = entries.into_iter().filter(is_plain).collect();
    Section::new(View::Solution).add(&answers, pages);
    pages.number_from(0);
}

fn add_walk((item, number): Entry<'_>, item_count: usize, pages: &mut Pages<'_>) {
    let title = match (item.shown_title(), item_count) {
        (Some(title), 1) => title,
        (Some(title), _) => format!("{number}. {title}"),
        (None, 1) if item.steps.len() == 1 => "A hint".to_owned(),
        (None, 1) => "Step by step".to_owned(),
        (None, _) => format!("Puzzle {number}"),
    };
    let place = format!("the title of puzzle {number}");
    pages.warnings.extend(unshown_warning(&title, &place, pages.font));
    pages.turn_page(title.clone());
    walk::draw(item, &title, &Setting { font: pages.font, text_size: TEXT_SIZE, cell_side }, pages);
}

fn cell_side(figure: &Figure<'_>) -> f32 {
    let plain = (BOARD_SIDE / figure.longest_side()).clamp(MIN_CELL, MAX_CELL);
    let side = plain.max(figure.candidates_across() as f32 * CANDIDATE_SIDE);
    side * figure.cage_allowance()
}

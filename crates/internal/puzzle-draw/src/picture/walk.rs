//! The steps of a hint or an explanation, one under another, each with its board and its words.

use grid_core::capitalised;

use super::card::{MAX_RULE_LINES, View};
use super::figure::{self, Figure};
use super::item::Item;
use super::metrics::Metrics;
use super::role::Role;
use super::scene::{Anchor, Area, Scene, Style};
use super::text::{LEADING, MAX_TITLE_LINES, Words, printable};

// Lengths, as parts of the size of the text.
const TITLE_SIZE: f32 = 1.6;
const HEADING_SIZE: f32 = 1.2;
const KEY_SIZE: f32 = 0.9;
const GAP: f32 = 1.6;
/// The space after each line of a step, which may itself be broken in several.
const PARAGRAPH_GAP: f32 = 0.35;
/// Words go under their board if they would be narrower than this beside it.
const MIN_WORDS_WIDTH: f32 = 15.0;

/// A board takes at most this part of a page's height, which leaves room for a title and words.
const MAX_BOARD_HEIGHT: f32 = 0.75;

/// Pages to draw on, one after another.
pub(super) trait Flow {
    /// The current page.
    fn scene(&mut self) -> &mut Scene;

    /// The part of the current page that may be drawn on.
    fn room(&self) -> Area;

    /// Goes on to a new page with this name.
    fn turn_page(&mut self, name: String);
}

/// How large things are drawn.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub(super) font: &'a dyn Metrics,
    pub(super) text_size: f32,
    /// The side that a board's cells have where there is room.
    pub(super) cell_side: fn(&Figure<'_>) -> f32,
}

/// Draws the item's title, its steps and then its solution. Returns where they end on the last page.
pub(super) fn draw(item: &Item, title: &str, setting: &Setting<'_>, flow: &mut dyn Flow) -> f32 {
    let mut walk = Walk { setting, top: flow.room().top, flow };
    walk.opening(item, title);
    for (board, number) in item.steps.iter().zip(1..) {
        let Some(step) = &board.step else { continue };
        let heading = match item.steps.len() {
            1 => capitalised(&step.technique()),
            _ => format!("Step {number}: {}", step.technique()),
        };
        walk.board(Figure::new(board, board, setting.font), &heading, step.lines());
    }
    if item.solution.is_some() {
        walk.board(item.figure(View::Solution, setting.font), "Solution", [].into_iter());
    }
    walk.top
}

struct Walk<'a> {
    setting: &'a Setting<'a>,
    flow: &'a mut dyn Flow,
    /// Where the free part of the current page starts.
    top: f32,
}

impl Walk<'_> {
    /// The title, the rules, and the key to the signs.
    fn opening(&mut self, item: &Item, title: &str) {
        let (Setting { font, text_size: size, .. }, room) = (*self.setting, self.flow.room());
        let small = Style::regular(size, Role::SmallPrint).anchored(Anchor::Start);
        let mut words = Words::new(font, room.width);
        let style = Style::bold(TITLE_SIZE * size, Role::Title).anchored(Anchor::Start);
        words.add(title, style, MAX_TITLE_LINES);
        words.add(
            &format!("{}. {}", item.description(), item.shown_rules(font)),
            small,
            MAX_RULE_LINES,
        );
        words.draw(self.flow.scene(), [room.left, self.top]);
        self.top += words.height();

        let (size, mut left) = (KEY_SIZE * size, f32::INFINITY);
        for (entry, meaning) in figure::key(&item.steps) {
            let width = (entry.width() + 0.5 + font.width(meaning, small.weight)) * size;
            if left + width > room.left + room.width {
                (left, self.top) = (room.left, self.top + GAP * size);
            }
            let middle = self.top - size / 2.0;
            entry.draw(self.flow.scene(), [left + entry.width() * size / 2.0, middle], size);
            let at = [left + (entry.width() + 0.5) * size, middle];
            self.flow.scene().text(meaning, at, Style { size, ..small });
            left += width + GAP * size;
        }
    }

    /// A board with its words beside it, or under it where the page is too narrow.
    fn board<'l>(
        &mut self,
        figure: Figure<'_>,
        heading: &str,
        lines: impl Iterator<Item = &'l str>,
    ) {
        let (Setting { font, text_size: size, cell_side }, room) =
            (*self.setting, self.flow.room());
        let figure = figure.with_small_sums();
        let ([across, down], gap) = (figure.extent(), GAP * size);
        let side =
            cell_side(&figure).min(room.width / across).min(MAX_BOARD_HEIGHT * room.height / down);
        let is_beside = room.width - across * side - gap >= MIN_WORDS_WIDTH * size;
        let indent = if is_beside { across * side + gap } else { 0.0 };

        let paragraph = |text: &str, style: Style| {
            let mut words = Words::new(font, room.width - indent);
            words.add(&printable(text), style.anchored(Anchor::Start), usize::MAX);
            words
        };
        let mut paragraphs =
            vec![paragraph(heading, Style::bold(HEADING_SIZE * size, Role::Title))];
        paragraphs.extend(lines.map(|line| paragraph(line, Style::regular(size, Role::Title))));
        let words: f32 = paragraphs.iter().map(|words| words.height() + PARAGRAPH_GAP * size).sum();
        let [left, top, ..] = figure.margins().map(|cells| cells * side);
        let words_start = if is_beside { top } else { down * side + gap / 2.0 };

        // Words that no page could hold start wherever their board fits.
        let height = (down * side).max(words_start + words);
        let needed =
            if height > MAX_BOARD_HEIGHT * room.height { down * side + 2.0 * gap } else { height };
        self.top += gap;
        self.make_room(needed, heading);
        let origin = [self.flow.room().left + left, self.top + top];
        figure.draw(self.flow.scene(), origin, side);
        let mut board_end = self.top + down * side;
        self.top += words_start;
        for paragraph in paragraphs {
            for (text, style) in paragraph.lines {
                if self.make_room(style.size * LEADING, "") {
                    board_end = 0.0;
                }
                let at = [self.flow.room().left + indent, self.top + style.size * LEADING / 2.0];
                self.flow.scene().text(text, at, style);
                self.top += style.size * LEADING;
            }
            self.top += PARAGRAPH_GAP * size;
        }
        self.top = self.top.max(board_end);
    }

    /// Turns the page unless this much height is free, and says whether it did.
    fn make_room(&mut self, height: f32, name: &str) -> bool {
        let room = self.flow.room();
        let is_full = self.top + height > room.top + room.height;
        if is_full {
            self.flow.turn_page(name.to_owned());
            self.top = self.flow.room().top;
        }
        is_full
    }
}

//! Cards on pages: the numbered puzzles, and then their answers, smaller, at the back.

use super::card::{self, Caption, Card, Words};
use super::figure::{Figure, View};
use super::font::{self, Weight};
use super::scene::{Area, BLACK, GREY, Scene, Style};
use super::{Item, MAX_PER_PAGE, Paper};

// Lengths, in points.
const MARGIN: f32 = 40.0;
const GAP: f32 = 22.0;
const HEADING_SIZE: f32 = 18.0;
const TITLE_SIZE: f32 = 12.0;
/// A small board alone on a page grows no further than this.
const LARGEST_CELL: f32 = 54.0;
/// Labels below this size earn a warning.
const SMALLEST_LEGIBLE: f32 = 3.0;

/// The narrowest card that has titles of the usual size.
const USUAL_CARD_WIDTH: f32 = 200.0;

/// A board may shrink to this part of its size for the sake of fewer columns, and wider titles.
const NEARLY: f32 = 0.9;

/// A puzzle, with its number in the booklet.
type Entry<'a> = (&'a Item, usize);

/// What is the same for all the pages of the puzzles, or of the answers.
struct Section {
    view: View,
    paper: Paper,
    per_page: Option<usize>,
}

pub(super) fn arrange(
    items: &[Item],
    paper: Paper,
    per_page: Option<usize>,
    warnings: &mut Vec<String>,
) -> Vec<Scene> {
    let puzzles: Vec<Entry<'_>> = items.iter().zip(1..).collect();
    let mut answers = puzzles.clone();
    answers.retain(|(item, _)| item.solution.is_some());
    let mut pages = Vec::new();
    for (view, entries) in [(View::Puzzle, puzzles), (View::Solution, answers)] {
        let section = Section { view, paper, per_page };
        let mut rest = entries.as_slice();
        let mut slots_before = None;
        while !rest.is_empty() {
            let (count, slots) = section.next_page(rest);
            let (on_page, later) = rest.split_at(count);
            // A few boards spread over their page, unless it should look like the one before.
            let follows_its_like = slots_before.replace(slots) == Some(slots);
            let slots = if follows_its_like || per_page.is_some() { slots } else { count };
            pages.push(section.page(on_page, slots, pages.len() + 1, warnings));
            rest = later;
        }
    }
    pages
}

impl Section {
    /// How many boards of this size share a page.
    fn capacity(&self, item: &Item) -> usize {
        let grid = &item.puzzle.cells;
        let (puzzles, answers) = match grid.row_count().max(grid.column_count()) {
            ..=6 => (6, 12),
            7..=10 => (4, 12),
            11..=16 => (2, 6),
            17..=25 => (1, 2),
            _ => (1, 1),
        };
        let asked = self.per_page.map(|asked| asked.clamp(1, MAX_PER_PAGE));
        match self.view {
            View::Puzzle => asked.unwrap_or(puzzles),
            View::Solution => asked.unwrap_or(0).max(answers),
        }
    }

    /// How many of `entries` go on the next page, and how many slots it is divided into.
    fn next_page(&self, entries: &[Entry<'_>]) -> (usize, usize) {
        let (mut count, mut slots) = (0, usize::MAX);
        for (item, _) in entries {
            let with_this = slots.min(self.capacity(item));
            if count >= with_this {
                break;
            }
            (count, slots) = (count + 1, with_this);
        }
        (count, slots)
    }

    fn page(
        &self,
        entries: &[Entry<'_>],
        slots: usize,
        page_number: usize,
        warnings: &mut Vec<String>,
    ) -> Scene {
        let (width, height) = match self.paper {
            Paper::A4 => (595.28, 841.89),
            Paper::Letter => (612.0, 792.0),
        };
        let mut scene = Scene { name: self.page_name(entries), width, height, shapes: Vec::new() };

        // Rules that hold for the whole page are given once, under its heading.
        let rules = rules(entries[0].0);
        let shares_rules = entries.iter().all(|(item, _)| self::rules(item) == rules);
        let text_width = width - 2.0 * MARGIN;
        let mut heading = Words::default();
        let style = Style { size: HEADING_SIZE, weight: Weight::Bold, colour: BLACK };
        heading.add(&scene.name, style, text_width);
        if self.view == View::Puzzle && shares_rules {
            heading.add(
                &card::printable(&rules),
                card::small_print(HEADING_SIZE * 0.8),
                text_width,
            );
        }
        heading.draw(&mut scene, [width / 2.0, MARGIN]);

        let top = MARGIN + heading.height() + GAP;
        let body =
            Area { left: MARGIN, top, width: text_width, height: height - MARGIN - GAP - top };
        let slots = divide(body, slots);
        let card = |&entry| self.card(entry, slots[0].width, shares_rules, warnings);
        let cards: Vec<_> = entries.iter().map(card).collect();
        let margins = card::common_margins(&cards);
        for ((card, slot), (_, number)) in cards.iter().zip(slots).zip(entries) {
            let (area, cell_side) = fit(&card.figure, slot, margins);
            card.draw(&mut scene, area);
            if card.figure.label_size() * cell_side < SMALLEST_LEGIBLE {
                let what = if self.view == View::Puzzle { "puzzle" } else { "answer" };
                warnings.push(format!("{what} {number} is too small to read on paper"));
            }
        }

        let style = Style { size: 9.0, weight: Weight::Regular, colour: GREY };
        scene.text(page_number.to_string(), [width / 2.0, height - MARGIN + 4.0], style);
        scene
    }

    /// `Puzzles 5–8`, or `Answer 3`.
    fn page_name(&self, entries: &[Entry<'_>]) -> String {
        let word = if self.view == View::Puzzle { "Puzzle" } else { "Answer" };
        match entries {
            [(_, first), .., (_, last)] => format!("{word}s {first}–{last}"),
            _ => format!("{word} {}", entries[0].1),
        }
    }

    fn card<'a>(
        &self,
        (item, number): Entry<'a>,
        width: f32,
        rules_are_given: bool,
        warnings: &mut Vec<String>,
    ) -> Card<'a> {
        let title = match card::title(item) {
            Some(title) => format!("{number}. {title}"),
            None => format!("No. {number}"),
        };
        let below = match (self.view, &item.note) {
            (View::Puzzle, Some(note)) => note.clone(),
            (View::Puzzle, None) if !rules_are_given => rules(item),
            _ => String::new(),
        };
        let figure = Figure::new(item, self.view);
        let figure = if shows_symbols(item) { figure } else { figure.in_numbers() };
        let size = TITLE_SIZE * (width / USUAL_CARD_WIDTH).min(1.0);
        let card = Card::new(item, figure, &Caption { title: &title, below: &below, size, width });
        if self.view == View::Puzzle {
            warnings.extend(card::unshown_warning(item, number, font::shows));
            warnings.extend(card.is_cut_short.then(|| card::cut_short_warning(number)));
            warnings.extend((!shows_symbols(item)).then(|| {
                format!("the font cannot show the symbols of puzzle {number}, so it has numbers")
            }));
        }
        card
    }
}

fn shows_symbols(item: &Item) -> bool {
    item.puzzle.symbols().iter().flatten().all(|&symbol| font::shows(symbol))
}

/// The item's rules, which must not name symbols that the board is drawn without.
fn rules(item: &Item) -> String {
    match item.puzzle.symbols() {
        Some(symbols) if !shows_symbols(item) => {
            format!("The numbers 1 to {} stand for this puzzle's symbols.", symbols.len())
        }
        _ => item.rules.clone(),
    }
}

/// Cuts `body` into at least `count` equal slots, the widest that allow nearly the largest squares.
fn divide(body: Area, count: usize) -> Vec<Area> {
    let size = |columns: usize| {
        let share = |length: f32, parts: usize| (length + GAP) / parts as f32 - GAP;
        (share(body.width, columns), share(body.height, count.div_ceil(columns)))
    };
    let square = |columns: usize| {
        let (width, height) = size(columns);
        width.min(height - 2.5 * TITLE_SIZE)
    };
    let largest = (1..=count).map(square).fold(0.0, f32::max);
    let columns = (1..=count).find(|&columns| square(columns) >= NEARLY * largest).unwrap_or(1);
    let (width, height) = size(columns);
    let slot = |index: usize| Area {
        left: body.left + (index % columns) as f32 * (width + GAP),
        top: body.top + (index / columns) as f32 * (height + GAP),
        width,
        height,
    };
    (0..count).map(slot).collect()
}

/// Where a board lies in its slot, clear of the margins for its words, and the side of its cells.
fn fit(figure: &Figure<'_>, slot: Area, [above, below]: [f32; 2]) -> (Area, f32) {
    let [across, down] = figure.extent();
    let room = slot.height - above - below;
    let side = (slot.width / across).min(room / down).min(LARGEST_CELL);
    let (width, height) = (across * side, down * side);
    // A board that has height to spare looks best above the middle.
    let top = slot.top + above + (room - height) / 4.0;
    (Area { left: slot.left + (slot.width - width) / 2.0, top, width, height }, side)
}

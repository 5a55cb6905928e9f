//! A run of cards on pages: some numbered puzzles, or their answers, which are smaller.

use super::card::{self, Caption, Card, MAX_RULE_LINES, View};
use super::figure::Figure;
use super::item::Item;
use super::pages::Pages;
use super::role::Role;
use super::scene::{Anchor, Area, Style};
use super::text::{MAX_TITLE_LINES, Words, small_print};
use super::walk::Flow;

// Lengths, in points.
const GAP: f32 = 22.0;
const HEADING_SIZE: f32 = 18.0;
const TITLE_SIZE: f32 = 12.0;
const NAME_SIZE: f32 = 11.0;
/// The height of the line for a name and a date, with room to write above it.
const NAME_LINE: f32 = 32.0;
/// A small board alone on a page grows no further than this.
const MAX_CELL: f32 = 54.0;
/// Labels below this size earn a warning.
const MIN_LEGIBLE: f32 = 3.0;

/// The narrowest card that has titles of the usual size.
const USUAL_CARD_WIDTH: f32 = 200.0;

/// A board may shrink to this part of its size for the sake of fewer columns, and wider titles.
const NEARLY: f32 = 0.9;

/// The rules under a board take at most this part of its slot's height.
const MAX_RULE_DEPTH: f32 = 0.45;

/// A page whose room is narrower than this holds fewer boards than A4 or Letter does.
const FULL_WIDTH: f32 = 440.0;

/// The part of a worksheet's top line that is for the name; the rest is for the date.
const NAME_SHARE: f32 = 0.62;

/// A puzzle, with its number.
pub(super) type Entry<'a> = (&'a Item, usize);

/// What is the same for all the pages of a run.
#[derive(Clone, Copy)]
pub(super) struct Section<'a> {
    pub(super) view: View,
    /// Over each page; by default the numbers of its puzzles.
    pub(super) heading: Option<&'a str>,
    /// The name on the line for name and date, if the pages have that line. It may be empty.
    pub(super) pupil: Option<&'a str>,
    /// Whether a few boards may grow to fill their page.
    pub(super) may_spread: bool,
}

impl Section<'_> {
    pub(super) fn new(view: View) -> Self {
        Self { view, heading: None, pupil: None, may_spread: true }
    }

    /// Adds the pages of `entries`. Those that have no solution have no place among answers.
    pub(super) fn add(&self, entries: &[Entry<'_>], pages: &mut Pages<'_>) {
        let is_drawn =
            |(item, _): &&Entry<'_>| self.view == View::Puzzle || item.solution.is_some();
        let entries: Vec<_> = entries.iter().filter(is_drawn).copied().collect();
        let (mut rest, mut slots_before) = (entries.as_slice(), None);
        while !rest.is_empty() {
            let (count, slots) = self.next_page(rest, pages);
            let (on_page, later) = rest.split_at(count);
            // A few boards spread over their page, unless it should look like the one before.
            let follows_its_like = slots_before.replace(slots) == Some(slots);
            let keeps_slots =
                follows_its_like || !self.may_spread || pages.setup.per_page.is_some();
            self.page(on_page, if keeps_slots { slots } else { count }, pages);
            rest = later;
        }
    }

    /// How many boards of this size share a page.
    fn capacity(&self, item: &Item, pages: &Pages<'_>) -> usize {
        let (rows, columns) = item.puzzle.size();
        let [full, small] = match rows.max(columns) {
            ..=6 => [(6, 12), (4, 12)],
            // A cage's sum is small print.
            7..=10 if item.puzzle.has_cages() => [(2, 6), (1, 4)],
            7..=10 => [(4, 12), (2, 6)],
            11..=16 => [(2, 6), (1, 2)],
            17..=25 => [(1, 2), (1, 1)],
            _ => [(1, 1); 2],
        };
        let (puzzles, answers) = if pages.room().width < FULL_WIDTH { small } else { full };
        let asked = pages.setup.per_page.map(|asked| asked.max(1));
        match self.view {
            View::Puzzle => asked.unwrap_or(puzzles),
            View::Solution => asked.unwrap_or(0).max(answers),
        }
    }

    /// How many of `entries` go on the next page, and how many slots it is divided into.
    fn next_page(&self, entries: &[Entry<'_>], pages: &Pages<'_>) -> (usize, usize) {
        let (mut count, mut slots) = (0, usize::MAX);
        for (item, _) in entries {
            let with_this = slots.min(self.capacity(item, pages));
            if count >= with_this {
                break;
            }
            (count, slots) = (count + 1, with_this);
        }
        (count, slots)
    }

    fn page(&self, entries: &[Entry<'_>], slots: usize, pages: &mut Pages<'_>) {
        let (font, numbers) = (pages.font, self.numbers(entries));
        pages
            .turn_page(self.heading.map_or(numbers.clone(), |title| format!("{title}: {numbers}")));
        let room = pages.room();

        // Rules that hold for the whole page are given once, under its heading.
        let rules = entries[0].0.shown_rules(font);
        let shares_rules = entries.iter().all(|(item, _)| item.shown_rules(font) == rules);
        let mut heading = Words::new(font, room.width);
        let style = Style::bold(HEADING_SIZE, Role::Title);
        heading.add(self.heading.unwrap_or(&numbers), style, MAX_TITLE_LINES);
        let shares_rules = shares_rules && {
            let rules = if self.view == View::Puzzle { rules.as_str() } else { "" };
            heading.add(rules, small_print(HEADING_SIZE * 0.8), MAX_RULE_LINES)
        };
        heading.draw(pages.scene(), [room.centre()[0], room.top]);
        let mut taken = heading.height();
        if let Some(pupil) = self.pupil {
            taken += NAME_LINE;
            name_line(pupil, room.top + taken, pages);
        }

        let body = Area { top: room.top + taken + GAP, height: room.height - taken - GAP, ..room };
        let slots = divide(body, slots);
        let card = |&entry| self.card(entry, slots[0], shares_rules, pages);
        let cards: Vec<_> = entries.iter().map(card).collect();
        let sides = draw_cards(&cards, &slots, pages);
        for ((card, side), &(_, number)) in cards.iter().zip(sides).zip(entries) {
            if self.view == View::Puzzle {
                pages.warnings.extend(card.warnings(number));
            }
            if card.figure.label_size() * side < MIN_LEGIBLE {
                let what = if self.view == View::Puzzle { "puzzle" } else { "answer" };
                pages.warnings.push(format!("{what} {number} is too small to read on paper"));
            }
        }
    }

    /// `Puzzles 5–8`, or `Answer 3`.
    pub(super) fn numbers(&self, entries: &[Entry<'_>]) -> String {
        let word = if self.view == View::Puzzle { "Puzzle" } else { "Answer" };
        match entries {
            [(_, first), .., (_, last)] => format!("{word}s {first}–{last}"),
            [(_, only)] => format!("{word} {only}"),
            [] => String::new(),
        }
    }

    fn card<'a, 'f: 'a>(
        &self,
        (item, number): Entry<'a>,
        Area { width, height, .. }: Area,
        rules_are_given: bool,
        pages: &Pages<'f>,
    ) -> Card<'a> {
        let title = match item.shown_title() {
            Some(title) => format!("{number}. {title}"),
            None => format!("No. {number}"),
        };
        let below = match (self.view, &item.note) {
            (View::Puzzle, Some(note)) => note.clone(),
            (View::Puzzle, None) if !rules_are_given => item.shown_rules(pages.font),
            _ => String::new(),
        };
        let size = TITLE_SIZE * (width / USUAL_CARD_WIDTH).min(1.0);
        let caption =
            Caption { title: &title, below: &below, size, width, depth: MAX_RULE_DEPTH * height };
        let mut card = Card::new(item, self.view, &caption, pages.font);
        card.figure = card.figure.with_small_sums();
        card
    }
}

/// `Name ________  Date ____`, with its rules at this height.
fn name_line(pupil: &str, height: f32, pages: &mut Pages<'_>) {
    let (room, font) = (pages.room(), pages.font);
    let label = Style::regular(NAME_SIZE, Role::SmallPrint).anchored(Anchor::Start);
    let [left, middle, right] = [0.0, NAME_SHARE, 1.0].map(|share| room.left + share * room.width);
    for (word, entry, start, end) in
        [("Name", pupil, left, middle - GAP), ("Date", "", middle, right)]
    {
        pages.scene().text(word, [start, height - NAME_SIZE / 2.0], label);
        let start = start + (font.width(word, label.weight) + 0.5) * NAME_SIZE;
        pages.scene().stroke([[start, height], [end, height]], 0.5, Role::GridLine);
        let mut words = Words::new(font, end - start - NAME_SIZE);
        words.add(entry, Style::bold(NAME_SIZE, Role::Title).anchored(Anchor::Start), 1);
        words.draw(pages.scene(), [start + NAME_SIZE / 2.0, height - words.height() - 1.0]);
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
        width: width.max(1.0),
        height,
    };
    (0..count).map(slot).collect()
}

/// Draws each card in its slot, and returns the sides of their cells. The longest side of every
/// board has the same length, and the titles, the boards and the words below start level.
fn draw_cards(cards: &[Card<'_>], slots: &[Area], pages: &mut Pages<'_>) -> Vec<f32> {
    // The largest of a measure among the boards, as a part of that length.
    let largest = |cells: &dyn Fn(&Figure<'_>) -> f32| {
        let shares = cards.iter().map(|card| cells(&card.figure) / card.figure.longest_side());
        shares.fold(0.0, f32::max)
    };
    let across =
        largest(&|figure| figure.size()[0] + 2.0 * figure.margins()[0].max(figure.margins()[2]));
    let up = largest(&|figure| figure.margins()[1]);
    let down = largest(&|figure| figure.size()[1] + figure.margins()[3]);
    let most_cells = cards.iter().map(|card| card.figure.longest_side()).fold(0.0, f32::max);

    let [above, below] = card::common_margins(cards);
    let height = slots[0].height - above - below;
    let length =
        (slots[0].width / across).min(height / (up + down)).min(MAX_CELL * most_cells).max(0.0);
    // A board that has height to spare looks best above the middle.
    let drop = (height - (up + down) * length).max(0.0) / 4.0;
    let draw = |(card, slot): (&Card<'_>, &Area)| {
        let (side, top) = (length / card.figure.longest_side(), slot.top + drop);
        let origin =
            [slot.centre()[0] - card.figure.size()[0] * side / 2.0, top + above + up * length];
        card.draw(pages.scene(), [top, origin[1] + down * length], origin, side);
        side
    };
    cards.iter().zip(slots).map(draw).collect()
}

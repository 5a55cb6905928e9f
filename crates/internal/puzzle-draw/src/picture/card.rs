//! A board with its words: the title and kind above it, and a note or the rules below.

use super::Item;
use super::figure::Figure;
use super::font::{self, Weight};
use super::scene::{Area, BLACK, GREY, Point, Scene, Style};

/// The distance between lines, as a part of the font size.
const LEADING: f32 = 1.3;

/// The small print's size, as a part of the title's.
const SMALL_PRINT: f32 = 0.75;

/// The most lines that a title or a sentence takes before it is cut short.
const MAX_LINES: usize = 3;

/// Lines of centred text.
#[derive(Default)]
pub(super) struct Words {
    lines: Vec<(String, Style)>,
}

impl Words {
    /// Adds `text`, broken into lines of at most `width`, and says whether all of it fitted.
    pub(super) fn add(&mut self, text: &str, style: Style, width: f32) -> bool {
        let room = width / style.size;
        let mut rest = text;
        for _ in 1..MAX_LINES {
            if rest.is_empty() {
                break;
            }
            let (line, after) = break_line(rest, style.weight, room);
            self.lines.push((line.to_owned(), style));
            rest = after;
        }
        let fits = break_line(rest, style.weight, room).1.is_empty();
        if !fits {
            let (line, _) = break_line(rest, style.weight, room - font::width("…", style.weight));
            self.lines.push((format!("{line}…"), style));
        } else if !rest.is_empty() {
            self.lines.push((rest.to_owned(), style));
        }
        fits
    }

    pub(super) fn height(&self) -> f32 {
        self.lines.iter().map(|(_, style)| style.size * LEADING).sum()
    }

    /// Draws the lines downwards from the middle of their top edge.
    pub(super) fn draw(&self, scene: &mut Scene, [middle, mut top]: Point) {
        for (text, style) in &self.lines {
            scene.text(text, [middle, top + style.size * LEADING / 2.0], *style);
            top += style.size * LEADING;
        }
    }
}

/// Splits off as much as fits in `room` (in font sizes), at a space if there is one.
fn break_line(text: &str, weight: Weight, room: f32) -> (&str, &str) {
    let mut characters = text.char_indices().skip(1);
    let too_wide = |&(at, character): &(usize, char)| {
        font::width(&text[..at + character.len_utf8()], weight) > room
    };
    match characters.find(too_wide) {
        None => (text, ""),
        Some((at, character)) => {
            let space = if character == ' ' { Some(at) } else { text[..at].rfind(' ') };
            let (line, rest) = text.split_at(space.unwrap_or(at));
            (line, rest.trim_start())
        }
    }
}

/// `text` on one line, with `�` for what is no character at all, and no longer than any card holds.
pub(super) fn printable(text: &str) -> String {
    const MAX_CHARACTERS: usize = 2_000;
    let shown = |character| if is_printable(character) { character } else { '\u{fffd}' };
    let text: String = text.trim_start().chars().take(MAX_CHARACTERS).map(shown).collect();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// False for the codes that stand for no character, most of which XML forbids.
pub(super) fn is_printable(character: char) -> bool {
    character.is_whitespace()
        || !(character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}'))
}

/// The style of the small print that goes with titles of this size.
pub(super) fn small_print(title_size: f32) -> Style {
    Style { size: title_size * SMALL_PRINT, weight: Weight::Regular, colour: GREY }
}

pub(super) struct Card<'a> {
    pub(super) figure: Figure<'a>,
    above: Words,
    below: Words,
    /// The space between the words and the board.
    gap: f32,
    /// Whether the title was too long to show whole.
    pub(super) is_cut_short: bool,
}

/// What a card says, beside its item's kind, size and grade.
pub(super) struct Caption<'a> {
    pub(super) title: &'a str,
    pub(super) below: &'a str,
    /// The title's font size.
    pub(super) size: f32,
    /// How wide the words may run.
    pub(super) width: f32,
}

impl<'a> Card<'a> {
    pub(super) fn new(item: &Item, figure: Figure<'a>, caption: &Caption<'_>) -> Self {
        let Caption { size, width, .. } = *caption;
        let (mut above, mut below) = (Words::default(), Words::default());
        let title_style = Style { size, weight: Weight::Bold, colour: BLACK };
        let is_cut_short = !above.add(caption.title, title_style, width);
        above.add(&description(item), small_print(size), width);
        below.add(&printable(caption.below), small_print(size), width);
        Self { figure, above, below, gap: size / 2.0, is_cut_short }
    }

    /// The height that the words take above the board and below it.
    pub(super) fn margins(&self) -> [f32; 2] {
        [&self.above, &self.below].map(|words| words.height() + self.gap)
    }

    /// Draws the board to fill `area`, with the words outside it.
    pub(super) fn draw(&self, scene: &mut Scene, area: Area) {
        let [middle, _] = area.centre();
        self.above.draw(scene, [middle, area.top - self.margins()[0]]);
        self.figure.draw(scene, [area.left, area.top], area.width / self.figure.extent()[0]);
        self.below.draw(scene, [middle, area.top + area.height + self.gap]);
    }
}

/// The largest margins among cards that stand side by side, so that their boards line up.
pub(super) fn common_margins(cards: &[Card<'_>]) -> [f32; 2] {
    [0, 1].map(|side| cards.iter().map(|card| card.margins()[side]).fold(0.0, f32::max))
}

/// `Sudoku 9×9 · hard`.
pub(super) fn description(item: &Item) -> String {
    let grid = &item.puzzle.cells;
    let mut board = format!("{} {}×{}", item.kind, grid.row_count(), grid.column_count());
    if let Some(initial) = board.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    match &item.grade {
        Some(grade) => format!("{board} · {}", printable(grade)),
        None => board,
    }
}

/// The item's title, if it has one with anything in it.
pub(super) fn title(item: &Item) -> Option<String> {
    item.title.as_deref().map(printable).filter(|title| !title.is_empty())
}

/// The warning for a title that has characters which are not `shown`.
pub(super) fn unshown_warning(
    item: &Item,
    number: usize,
    shown: impl Fn(char) -> bool,
) -> Option<String> {
    const MAX_NAMED: usize = 5;
    let mut missing = Vec::new();
    for character in item.title.as_deref()?.chars() {
        let is_shown = character.is_whitespace() || is_printable(character) && shown(character);
        if !is_shown && !missing.contains(&character) && missing.len() <= MAX_NAMED {
            missing.push(character);
        }
    }
    let named: Vec<_> = missing.iter().take(MAX_NAMED).map(|one| format!("{one:?}")).collect();
    let more = if missing.len() > MAX_NAMED { " and others" } else { "" };
    (!missing.is_empty()).then(|| {
        format!("the font cannot show {}{more} in the title of puzzle {number}", named.join(", "))
    })
}

pub(super) fn cut_short_warning(number: usize) -> String {
    format!("the title of puzzle {number} is too long, and is cut short")
}

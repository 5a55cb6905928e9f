//! A board with its words: the title and kind above it, and a note or the rules below.

use super::figure::Figure;
use super::item::Item;
use super::metrics::Metrics;
use super::role::Role;
use super::scene::{Point, Scene, Style};
use super::text::{LEADING, MAX_TITLE_LINES, Words, printable, small_print, unshown_warning};

/// The most lines that the rules take under a page's heading. A mixture of variants needs many.
pub(super) const MAX_RULE_LINES: usize = 16;

/// Which of a board's two faces is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum View {
    Puzzle,
    Solution,
}

impl Item {
    pub(super) fn figure<'a>(&'a self, view: View, font: &'a dyn Metrics) -> Figure<'a> {
        let solution = self.solution.as_ref().filter(|_| view == View::Solution);
        Figure::new(solution.unwrap_or(&self.puzzle), &self.puzzle, font)
    }

    /// Its rules, which must not name symbols that the board is drawn without.
    pub(super) fn shown_rules(&self, font: &dyn Metrics) -> String {
        match self.puzzle.symbols() {
            Some(symbols) if self.figure(View::Puzzle, font).lacks_symbols() => {
                format!("The numbers 1 to {} stand for this puzzle's symbols.", symbols.len())
            }
            _ => printable(&self.rules),
        }
    }
}

/// What a card says, beside its item's kind, size and grade.
pub(super) struct Caption<'a> {
    pub(super) title: &'a str,
    pub(super) below: &'a str,
    /// The title's font size.
    pub(super) size: f32,
    /// How wide the words may run.
    pub(super) width: f32,
    /// How far down the words below may run.
    pub(super) depth: f32,
}

pub(super) struct Card<'a> {
    pub(super) figure: Figure<'a>,
    item: &'a Item,
    font: &'a dyn Metrics,
    above: Words<'a>,
    below: Words<'a>,
    /// The space between the words and the board.
    gap: f32,
    /// Whether the title, and the words below, were short enough to show whole.
    fits: [bool; 2],
}

impl<'a> Card<'a> {
    pub(super) fn new(
        item: &'a Item,
        view: View,
        caption: &Caption<'_>,
        font: &'a dyn Metrics,
    ) -> Self {
        let Caption { size, width, depth, .. } = *caption;
        let max_lines = ((depth / LEADING / small_print(size).size) as usize).max(1);
        let (mut above, mut below) = (Words::new(font, width), Words::new(font, width));
        let fits = [
            above.add(caption.title, Style::bold(size, Role::Title), MAX_TITLE_LINES),
            below.add(&printable(caption.below), small_print(size), max_lines),
        ];
        above.add(&item.description(), small_print(size), MAX_TITLE_LINES);
        Self { figure: item.figure(view, font), item, font, above, below, gap: size / 2.0, fits }
    }

    /// What could not be shown of the puzzle with this number.
    pub(super) fn warnings(&self, number: usize) -> impl Iterator<Item = String> + use<> {
        let title = format!("the title of puzzle {number}");
        let warnings = [
            self.item.title.as_ref().and_then(|text| unshown_warning(text, &title, self.font)),
            (!self.fits[0]).then(|| format!("{title} is too long, and is cut short")),
            (!self.fits[1]).then(|| format!("the rules of puzzle {number} are cut short")),
            self.figure.lacks_symbols().then(|| {
                format!("the font cannot show the symbols of puzzle {number}, so it has numbers")
            }),
        ];
        warnings.into_iter().flatten()
    }

    /// Draws the title from `top` down, and the board with the top left of its first cell at
    /// `origin`. The words below start at `bottom`.
    pub(super) fn draw(
        &self,
        scene: &mut Scene,
        [top, bottom]: [f32; 2],
        origin: Point,
        side: f32,
    ) {
        let middle = origin[0] + self.figure.size()[0] * side / 2.0;
        self.above.draw(scene, [middle, top]);
        self.figure.draw(scene, origin, side);
        self.below.draw(scene, [middle, bottom + self.gap]);
    }
}

/// The most height that words take above and below cards that stand side by side, and line up.
pub(super) fn common_margins(cards: &[Card<'_>]) -> [f32; 2] {
    let margins =
        |card: &Card<'_>| [&card.above, &card.below].map(|words| words.height() + card.gap);
    [0, 1].map(|side| cards.iter().map(|card| margins(card)[side]).fold(0.0, f32::max))
}

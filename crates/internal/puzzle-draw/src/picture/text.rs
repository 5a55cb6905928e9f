//! Text broken into lines.

use super::metrics::Metrics;
use super::role::Role;
use super::scene::{Point, Scene, Style};

/// The distance between lines, as a part of the font size.
pub(super) const LEADING: f32 = 1.3;

/// The small print's size, as a part of the title's.
const SMALL_PRINT: f32 = 0.75;

/// The most lines that a title takes before it is cut short.
pub(super) const MAX_TITLE_LINES: usize = 3;

/// Lines of text, one under another.
pub(super) struct Words<'a> {
    font: &'a dyn Metrics,
    width: f32,
    pub(super) lines: Vec<(String, Style)>,
}

impl<'a> Words<'a> {
    /// No lines yet. They will be at most `width` long.
    pub(super) fn new(font: &'a dyn Metrics, width: f32) -> Self {
        Self { font, width, lines: Vec::new() }
    }

    /// Adds `text` in at most `max_lines` lines, and says whether all of it fitted.
    pub(super) fn add(&mut self, text: &str, style: Style, max_lines: usize) -> bool {
        let room = self.width / style.size;
        let mut rest = text;
        for lines_left in (0..max_lines).rev() {
            if rest.is_empty() {
                break;
            }
            let (line, after) = self.break_line(rest, style, room);
            if lines_left == 0 && !after.is_empty() {
                let (line, _) =
                    self.break_line(rest, style, room - self.font.width("…", style.weight));
                self.lines.push((format!("{line}…"), style));
                return false;
            }
            self.lines.push((line.to_owned(), style));
            rest = after;
        }
        true
    }

    pub(super) fn height(&self) -> f32 {
        self.lines.iter().map(|(_, style)| style.size * LEADING).sum()
    }

    /// Draws the lines downwards from `top`, each with its anchor at `x`.
    pub(super) fn draw(&self, scene: &mut Scene, [x, mut top]: Point) {
        for (text, style) in &self.lines {
            scene.text(text, [x, top + style.size * LEADING / 2.0], *style);
            top += style.size * LEADING;
        }
    }

    /// Splits off as much as fits in `room` (in font sizes), at a space if there is one.
    fn break_line<'t>(&self, text: &'t str, style: Style, room: f32) -> (&'t str, &'t str) {
        let mut width = 0.0;
        let too_wide = |&(at, character): &(usize, char)| {
            width += self.font.advance(character, style.weight);
            at > 0 && width > room
        };
        match text.char_indices().find(too_wide) {
            None => (text, ""),
            Some((at, character)) => {
                let space = if character == ' ' { Some(at) } else { text[..at].rfind(' ') };
                let (line, rest) = text.split_at(space.unwrap_or(at));
                (line, rest.trim_start())
            }
        }
    }
}

/// `text` on one line, with `�` for what is no character at all, and no longer than any page holds.
pub(super) fn printable(text: &str) -> String {
    const MAX_CHARACTERS: usize = 20_000;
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
    Style::regular(title_size * SMALL_PRINT, Role::SmallPrint)
}

/// The warning for the characters of `text` that the font lacks. `place` says where it stands.
pub(super) fn unshown_warning(text: &str, place: &str, font: &dyn Metrics) -> Option<String> {
    const MAX_NAMED: usize = 5;
    let mut missing = Vec::new();
    for character in text.chars() {
        let is_shown =
            character.is_whitespace() || is_printable(character) && font.shows(character);
        if !is_shown && !missing.contains(&character) && missing.len() <= MAX_NAMED {
            missing.push(character);
        }
    }
    let named: Vec<_> = missing.iter().take(MAX_NAMED).map(|one| format!("{one:?}")).collect();
    let more = if missing.len() > MAX_NAMED { " and others" } else { "" };
    (!missing.is_empty())
        .then(|| format!("the font cannot show {}{more} in {place}", named.join(", ")))
}

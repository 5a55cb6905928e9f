//! How wide text is, which is all that a layout needs to know of a font.

/// The height of capitals and digits, as a part of the font size.
pub(super) const CAPITAL_HEIGHT: f32 = 0.71;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Weight {
    Regular,
    Bold,
}

pub(super) trait Metrics {
    /// The width of a character, as a part of the font size.
    fn advance(&self, character: char, weight: Weight) -> f32;

    /// Whether the character can be shown.
    fn shows(&self, character: char) -> bool;

    /// The width of `text`, as a part of the font size.
    fn width(&self, text: &str, weight: Weight) -> f32 {
        text.chars().map(|character| self.advance(character, weight)).sum()
    }
}

/// The fonts of an SVG's viewer: Helvetica or one with its widths, and others for other scripts.
/// No font file is needed, so every build gives the same SVG.
pub(super) struct ViewerFonts;

/// The characters of Windows-1252 from 128 to 159, with a space in each gap.
const WINDOWS_EXTRAS: &str = "€ ‚ƒ„…†‡ˆ‰Š‹Œ Ž  ‘’“”•–—˜™š›œ žŸ";

/// A generous width for a letter of another alphabet. Symbols and ideographs get a whole square.
const OTHER_LETTER: f32 = 0.7;

impl Metrics for ViewerFonts {
    fn advance(&self, character: char, weight: Weight) -> f32 {
        let widths = match weight {
            Weight::Regular => &REGULAR_WIDTHS,
            Weight::Bold => &BOLD_WIDTHS,
        };
        let code = match character {
            ' '..='~' | '\u{a0}'..='ÿ' => Some(character as usize),
            _ => WINDOWS_EXTRAS.chars().position(|extra| extra == character).map(|at| 128 + at),
        };
        match code {
            Some(code) => f32::from(widths[code - usize::from(b' ')]) / 1000.0,
            None if character < '\u{2000}' => OTHER_LETTER,
            None => 1.0,
        }
    }

    fn shows(&self, _: char) -> bool {
        true
    }
}

/// Helvetica's standard widths, in thousandths of the font size, for the codes from 32 up.
const REGULAR_WIDTHS: [u16; 224] = [
    278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556,
    556, 556, 556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722, 722, 667,
    611, 778, 722, 278, 500, 667, 556, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667,
    667, 611, 278, 278, 278, 469, 556, 333, 556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500,
    222, 833, 556, 556, 556, 556, 333, 500, 278, 556, 500, 722, 500, 500, 500, 334, 260, 334, 584,
    0, 556, 0, 222, 556, 333, 1000, 556, 556, 333, 1000, 667, 333, 1000, 0, 611, 0, 0, 222, 222,
    333, 333, 350, 556, 1000, 333, 1000, 500, 333, 944, 0, 500, 667, 278, 333, 556, 556, 556, 556,
    260, 556, 333, 737, 370, 556, 584, 333, 737, 333, 400, 584, 333, 333, 333, 556, 537, 278, 333,
    333, 365, 556, 834, 834, 834, 611, 667, 667, 667, 667, 667, 667, 1000, 722, 667, 667, 667, 667,
    278, 278, 278, 278, 722, 722, 778, 778, 778, 778, 778, 584, 778, 722, 722, 722, 722, 667, 667,
    611, 556, 556, 556, 556, 556, 556, 889, 500, 556, 556, 556, 556, 278, 278, 278, 278, 556, 556,
    556, 556, 556, 556, 556, 584, 611, 556, 556, 556, 556, 500, 556, 500,
];

/// The same for Helvetica Bold.
const BOLD_WIDTHS: [u16; 224] = [
    278, 333, 474, 556, 556, 889, 722, 238, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556,
    556, 556, 556, 556, 556, 556, 556, 333, 333, 584, 584, 584, 611, 975, 722, 722, 722, 722, 667,
    611, 778, 722, 278, 556, 722, 611, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667,
    667, 611, 333, 278, 333, 584, 556, 333, 556, 611, 556, 611, 556, 333, 611, 611, 278, 278, 556,
    278, 889, 611, 611, 611, 611, 389, 556, 333, 611, 556, 778, 556, 556, 500, 389, 280, 389, 584,
    0, 556, 0, 278, 556, 500, 1000, 556, 556, 333, 1000, 667, 333, 1000, 0, 611, 0, 0, 278, 278,
    500, 500, 350, 556, 1000, 333, 1000, 556, 333, 944, 0, 500, 667, 278, 333, 556, 556, 556, 556,
    280, 556, 333, 737, 370, 556, 584, 333, 737, 333, 400, 584, 333, 333, 333, 611, 556, 278, 333,
    333, 365, 556, 834, 834, 834, 611, 722, 722, 722, 722, 722, 722, 1000, 722, 667, 667, 667, 667,
    278, 278, 278, 278, 722, 722, 778, 778, 778, 778, 778, 584, 778, 722, 722, 722, 722, 667, 667,
    611, 556, 556, 556, 556, 556, 556, 889, 556, 556, 556, 556, 556, 278, 278, 278, 278, 611, 611,
    611, 611, 611, 611, 611, 584, 611, 611, 611, 611, 611, 556, 611, 556,
];

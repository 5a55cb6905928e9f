//! What the fonts can show, and how wide it is.
//!
//! Text is set in Helvetica, which every PDF reader has but which covers Western European
//! languages only. Any other text is set in DejaVu Sans, which the booklet then carries with it.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId};
use yore::code_pages::CP1252;

/// The height of capitals and digits in both fonts, as a part of the font size.
pub(super) const CAPITAL_HEIGHT: f32 = 0.71;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Weight {
    Regular,
    Bold,
}

/// The font for text that Helvetica cannot show.
pub(super) static FALLBACK: LazyLock<Face<'static>> = LazyLock::new(|| {
    Face::parse(dejavu::sans::regular(), 0).expect("the built-in font is well formed")
});

/// `text` in Helvetica's encoding, Windows-1252, if all of it is there.
pub(super) fn helvetica_codes(text: &str) -> Option<Vec<u8>> {
    let code = |character: char| CP1252.encode_char(character).filter(|_| !character.is_control());
    text.chars().map(code).collect()
}

/// The fallback font's glyph for a character. Scripts that run from right to left have none,
/// since setting their letters one by one would spell nonsense.
pub(super) fn glyph(character: char) -> Option<GlyphId> {
    let right_to_left = matches!(
        character,
        '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}'
    );
    FALLBACK.glyph_index(character).filter(|_| !right_to_left)
}

/// Whether a booklet can show the character.
pub(super) fn shows(character: char) -> bool {
    glyph(character).is_some()
}

/// The width of one of the fallback font's glyphs, as a part of the font size. A missing one gets
/// a whole square, which is what Chinese and Japanese take where an SVG viewer has them.
pub(super) fn glyph_width(glyph: Option<GlyphId>) -> f32 {
    let advance = glyph.and_then(|glyph| FALLBACK.glyph_hor_advance(glyph));
    advance.map_or(1.0, |advance| f32::from(advance) / f32::from(FALLBACK.units_per_em()))
}

/// The width of `text`, as a part of the font size.
pub(super) fn width(text: &str, weight: Weight) -> f32 {
    let widths = match weight {
        Weight::Regular => &REGULAR_WIDTHS,
        Weight::Bold => &BOLD_WIDTHS,
    };
    match helvetica_codes(text) {
        Some(codes) => {
            codes.iter().map(|code| f32::from(widths[usize::from(code - b' ')]) / 1000.0).sum()
        }
        None => text.chars().map(|character| glyph_width(glyph(character))).sum(),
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

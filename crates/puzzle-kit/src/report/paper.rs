//! What a picture is printed on, and in.

use std::str::FromStr;

#[cfg(any(feature = "pdf", feature = "png"))]
use puzzle_draw::picture;

const POINTS_IN_AN_INCH: f32 = 72.0;
const POINTS_IN_A_MILLIMETRE: f32 = POINTS_IN_AN_INCH / 25.4;

/// The shortest side on which a board is still legible, and the longest that a PDF may have.
const SIDE_INCHES: std::ops::RangeInclusive<f32> = 3.0..=200.0;

/// The size of a page. Parses from `a4`, `a5`, `letter`, or a size such as `6x9in` or `170x240mm`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paper([f32; 2]);

/// Text that names no paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PaperError {
    /// It is neither a name nor a size.
    #[error("give a4, a5, letter, or a width and a height such as 6x9in or 170x240mm")]
    Unknown,
    /// A side is too short or too long.
    #[error("each side of the paper must be from 3 to 200 in (76.2 to 5080 mm)")]
    OutOfRange,
}

impl Paper {
    /// 210 × 297 mm, the default.
    pub const A4: Self = Self([595.28, 841.89]);
    /// 148 × 210 mm.
    pub const A5: Self = Self([419.53, 595.28]);
    /// 8½ × 11 in.
    pub const LETTER: Self = Self([612.0, 792.0]);

    /// The width and height in points, of which an inch has 72.
    #[cfg_attr(not(any(test, feature = "pdf")), expect(dead_code))]
    pub(crate) fn points(self) -> [f32; 2] {
        self.0
    }
}

impl Default for Paper {
    fn default() -> Self {
        Self::A4
    }
}

impl FromStr for Paper {
    type Err = PaperError;

    fn from_str(text: &str) -> Result<Self, PaperError> {
        let size = match text.trim().to_lowercase().as_str() {
            "a4" => return Ok(Self::A4),
            "a5" => return Ok(Self::A5),
            "letter" => return Ok(Self::LETTER),
            size => points_of_size(size).ok_or(PaperError::Unknown)?,
        };
        let inches = size.map(|side| (side / POINTS_IN_AN_INCH * 1e3).round() / 1e3);
        let fits = inches.iter().all(|side| SIDE_INCHES.contains(side));
        fits.then_some(Self(size)).ok_or(PaperError::OutOfRange)
    }
}

/// `6x9in`, or `6in x 9in`.
fn points_of_size(size: &str) -> Option<[f32; 2]> {
    let (width, height) = size.split_once(['x', '×'])?;
    let unit = split_unit(height)?.1;
    let bare = || Some(width.trim().parse::<f32>().ok()? * unit);
    Some([points_of_length(width).or_else(bare)?, points_of_length(height)?])
}

/// `0.25in`, `6mm` or `1cm`.
pub(crate) fn points_of_length(length: &str) -> Option<f32> {
    let (number, unit) = split_unit(length)?;
    Some(number.trim().parse::<f32>().ok()? * unit)
}

/// The number of a length, and the points in its unit.
fn split_unit(length: &str) -> Option<(&str, f32)> {
    let units = [
        ("in", POINTS_IN_AN_INCH),
        ("mm", POINTS_IN_A_MILLIMETRE),
        ("cm", 10.0 * POINTS_IN_A_MILLIMETRE),
    ];
    units.into_iter().find_map(|(name, unit)| Some((length.trim().strip_suffix(name)?, unit)))
}

/// A font for a PDF or a PNG. Text is set in it wherever it has the characters.
#[cfg(any(feature = "pdf", feature = "png"))]
#[derive(Clone, Debug)]
pub struct Font(pub(crate) picture::Font);

/// Why a file is of no use as a font.
#[cfg(any(feature = "pdf", feature = "png"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct FontError(picture::FontError);

#[cfg(any(feature = "pdf", feature = "png"))]
impl Font {
    /// The TrueType or OpenType font in these bytes; of a collection, the first.
    pub fn new(bytes: Vec<u8>) -> Result<Self, FontError> {
        picture::Font::new(bytes).map(Self).map_err(FontError)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_paper_is_a_name_or_a_size_with_its_unit() {
        let points = |text: &str| text.parse().map(|paper: Paper| paper.points().map(f32::round));
        assert_eq!(points("Letter"), points("8.5x11in"));
        assert_eq!(points("A5"), points("148 × 210 mm"));
        assert_eq!(points("6in x 22.86cm"), Ok([432.0, 648.0]));
        assert_eq!(points("76.2x5080mm"), Ok([216.0, 14400.0]));
        assert_eq!([points("6x9"), points("b5"), points("xin")], [Err(PaperError::Unknown); 3]);
        for size in ["6x9mm", "-6x9in", "nanx9in", "6x1e9in"] {
            assert_eq!(points(size), Err(PaperError::OutOfRange));
        }
    }
}

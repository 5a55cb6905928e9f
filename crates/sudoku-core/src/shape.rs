//! The shape of a box, which fixes the size of a board.

use std::fmt;

/// The height and width of a Sudoku's boxes. Their product is the board's side, 4 to 64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias("block", "region"))]
pub struct BoxShape {
    height: u8,
    width: u8,
}

/// Why a Sudoku cannot have that size.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// The side is above [`BoxShape::MAX_SIDE`].
    #[error("a Sudoku's side is at most {max}, and this one's is {0}", max = BoxShape::MAX_SIDE)]
    TooLarge(usize),
    /// The side is prime or below 4.
    #[error("a Sudoku cannot have side {0}: it does not divide into boxes")]
    NoBoxes(usize),
    /// A box of this height and width is no more than a line.
    #[error("a box is at least 2×2, and this one is {0}×{1}")]
    ThinBox(usize, usize),
}

impl BoxShape {
    /// The largest side of a board.
    pub const MAX_SIDE: usize = 64;

    /// The 3×3 boxes of a 9×9 board.
    pub const NINE: Self = Self { height: 3, width: 3 };

    /// Boxes of this height and width.
    pub fn new(height: usize, width: usize) -> Result<Self, ShapeError> {
        match height.saturating_mul(width) {
            side if side > Self::MAX_SIDE => Err(ShapeError::TooLarge(side)),
            _ if height < 2 || width < 2 => Err(ShapeError::ThinBox(height, width)),
            _ => Ok(Self { height: height as u8, width: width as u8 }),
        }
    }

    /// The usual boxes for this side: the squarest that are no higher than wide.
    pub fn for_side(side: usize) -> Result<Self, ShapeError> {
        if side > Self::MAX_SIDE {
            return Err(ShapeError::TooLarge(side));
        }
        let height = (2..=side.isqrt()).rfind(|&height| side.is_multiple_of(height));
        height.map_or(Err(ShapeError::NoBoxes(side)), |height| Self::new(height, side / height))
    }

    /// The rows in a box.
    #[inline]
    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// The columns in a box.
    #[inline]
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// The side of the board, which is also the number of symbols.
    #[inline]
    pub const fn side(self) -> usize {
        self.height() * self.width()
    }
}

impl fmt::Display for BoxShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.height, self.width)
    }
}

/// `[height, width]`.
#[cfg(feature = "serde")]
impl serde::Serialize for BoxShape {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.height(), self.width()).serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for BoxShape {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (height, width) = serde::Deserialize::deserialize(deserializer)?;
        Self::new(height, width).map_err(serde::de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_box_is_squarest_and_no_higher_than_wide() {
        for (side, height, width) in [(4, 2, 2), (6, 2, 3), (12, 3, 4), (36, 6, 6), (62, 2, 31)] {
            assert_eq!(BoxShape::for_side(side), BoxShape::new(height, width));
        }
        assert_eq!(BoxShape::for_side(7), Err(ShapeError::NoBoxes(7)));
        assert_eq!(BoxShape::for_side(81), Err(ShapeError::TooLarge(81)));
        assert_eq!(BoxShape::new(1, 9), Err(ShapeError::ThinBox(1, 9)));
    }
}

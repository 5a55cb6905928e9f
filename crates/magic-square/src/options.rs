//! What kind of magic square is meant: its numbers, its sum and its variant.

use std::fmt;
use std::str::FromStr;

/// The numbers that fill a square.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Numbers {
    /// 1 to n², once each.
    #[default]
    Normal,
    /// These n² numbers, each as often as it is listed.
    List(Vec<i64>),
    /// Any whole numbers: 0, negatives and repeats too.
    Any,
}

/// The lines that must share one sum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Variant {
    /// Rows, columns and both diagonals.
    #[default]
    Standard,
    /// Rows and columns alone.
    #[doc(alias = "semimagic")]
    Semi,
    /// Rows, columns and every diagonal, those that wrap around the edge included.
    #[doc(alias = "panmagic", alias = "diabolic", alias = "Nasik")]
    Pandiagonal,
    /// A standard square in which all pairs of cells opposite through the centre have one sum.
    Associative,
}

impl Variant {
    /// Every variant.
    pub const ALL: &[Self] = &[Self::Standard, Self::Semi, Self::Pandiagonal, Self::Associative];

    /// Whether evenly spaced, distinct numbers can fill a square of this order and variant.
    ///
    /// Order 2 and pandiagonal order 3 force equal cells. Planck showed in 1919 that an order of
    /// the form 4k + 2 has no pandiagonal or associative square, because a sum would be both odd
    /// and even.
    pub(crate) fn has_order(self, order: usize) -> bool {
        match self {
            Self::Standard | Self::Semi => order != 2,
            Self::Pandiagonal => order != 3 && order % 4 != 2,
            Self::Associative => order % 4 != 2,
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Standard => "standard",
            Self::Semi => "semi",
            Self::Pandiagonal => "pandiagonal",
            Self::Associative => "associative",
        })
    }
}

/// A name that is not that of a [`Variant`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a variant; use semi, pandiagonal, associative or standard")]
pub struct UnknownVariant(String);

/// Reads a variant's name. Letter case, `-`, `_` and spaces do not matter.
impl FromStr for Variant {
    type Err = UnknownVariant;

    fn from_str(name: &str) -> Result<Self, UnknownVariant> {
        match name.to_lowercase().replace(['-', '_', ' '], "").as_str() {
            "standard" => Ok(Self::Standard),
            "semi" | "semimagic" => Ok(Self::Semi),
            "pandiagonal" | "panmagic" => Ok(Self::Pandiagonal),
            "associative" => Ok(Self::Associative),
            _ => Err(UnknownVariant(name.to_owned())),
        }
    }
}

/// The rules of one square. The default is a standard square of 1 to n².
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Options {
    numbers: Numbers,
    sum: Option<i64>,
    variant: Variant,
}

impl Options {
    /// A standard square of 1 to n².
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the numbers.
    pub fn with_numbers(self, numbers: Numbers) -> Self {
        Self { numbers, ..self }
    }

    /// States what every line adds up to.
    pub fn with_sum(self, sum: i64) -> Self {
        Self { sum: Some(sum), ..self }
    }

    /// Chooses the variant.
    pub fn with_variant(self, variant: Variant) -> Self {
        Self { variant, ..self }
    }

    /// The numbers.
    pub fn numbers(&self) -> &Numbers {
        &self.numbers
    }

    /// The sum, if one is stated.
    pub fn sum(&self) -> Option<i64> {
        self.sum
    }

    /// The variant.
    pub fn variant(&self) -> Variant {
        self.variant
    }
}

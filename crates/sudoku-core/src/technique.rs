//! The names of the techniques.

use std::fmt;

/// A kind of deduction. Displays as its usual name in lower case.
///
/// A *house* is a row, a column, a box or a diagonal, and a cell *sees* the others in its houses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Technique {
    /// A house has one blank left.
    FullHouse,
    /// A value has one place left in a house.
    HiddenSingle,
    /// Pointing that leaves a hidden single in another box.
    DirectPointing,
    /// Claiming that leaves a hidden single in a parallel line.
    DirectClaiming,
    /// A hidden pair that leaves a hidden single in its house.
    DirectHiddenPair,
    /// A cell has one candidate left.
    NakedSingle,
    /// A hidden triple that leaves a hidden single in its house.
    DirectHiddenTriple,
    /// A value's places in a box all lie on one line.
    #[doc(alias = "locked candidates")]
    Pointing,
    /// A value's places on a line all lie in one box.
    #[doc(alias = "box/line reduction")]
    Claiming,
    /// With diagonals: a cell sees every place that a value has in some house.
    Crossover,
    /// Two cells of a house have two values between them.
    NakedPair,
    /// In two lines, a value is confined to two crossing lines.
    XWing,
    /// Two values have two places between them in a house.
    HiddenPair,
    /// Three cells of a house have three values between them.
    NakedTriple,
    /// In three lines, a value is confined to three crossing lines.
    Swordfish,
    /// Three values have three places between them in a house.
    HiddenTriple,
    /// Two either-or choices for one value, in parallel lines.
    Skyscraper,
    /// Two either-or choices for one value, in a row and a column.
    TwoStringKite,
    /// Two either-or choices for one value, in any other houses.
    TurbotFish,
    /// A turbot fish through a box in which the value lies on a row and a column.
    EmptyRectangle,
    /// Either value of a cell forces the same value into one of two others.
    #[doc(alias = "y-wing")]
    XyWing,
    /// An xy-wing whose middle cell can hold that value too.
    XyzWing,
    /// Four cells must not be left with two values that could swap.
    UniqueRectangle,
    /// Six or more cells must not be left with two values that could swap.
    UniqueLoop,
    /// Four cells of a house have four values between them.
    NakedQuad,
    /// In four lines, a value is confined to four crossing lines.
    Jellyfish,
    /// Four values have four places between them in a house.
    HiddenQuad,
    /// Three or more either-or choices for one value, end to end.
    XChain,
    /// A cell with two values, against three cells of a house with four.
    WxyzWing,
    /// The board must not be left with two candidates in every blank and two places for each.
    #[doc(alias = "BUG")]
    BivalueUniversalGrave,
    /// A cell with two values, against four cells of a house with five.
    VwxyzWing,
    /// No way to fill two cells uses a certain candidate.
    AlignedPairExclusion,
    /// The either-or choices for one value split its places into two colours.
    #[doc(alias = "coloring")]
    Colouring,
    /// A closed chain on one value.
    XCycle,
    /// A closed chain through cells with two values.
    XyCycle,
    /// A closed chain of either-or choices of both sorts.
    #[doc(alias = "nice loop")]
    ContinuousLoop,
    /// A chain through cells with two values.
    XyChain,
    /// A chain of either-or choices of both sorts.
    #[doc(alias = "AIC")]
    AlternatingInferenceChain,
    /// No way to fill three cells uses a certain candidate.
    AlignedTripleExclusion,
    /// A supposition leaves its own value with no place in some house.
    Nishio,
    /// Every value of a cell leads to the same result.
    CellForcingChain,
    /// Every place of a value in a house leads to the same result.
    #[doc(alias = "unit forcing chain")]
    RegionForcingChain,
    /// A forcing chain whose steps build on several earlier ones.
    DynamicForcingChain,
    /// A forcing chain that makes further suppositions on its way.
    NestedForcingChain,
    /// A search shows that every other value of a cell fails.
    TrialAndError,
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::FullHouse => "full house",
            Self::HiddenSingle => "hidden single",
            Self::DirectPointing => "direct pointing",
            Self::DirectClaiming => "direct claiming",
            Self::DirectHiddenPair => "direct hidden pair",
            Self::NakedSingle => "naked single",
            Self::DirectHiddenTriple => "direct hidden triple",
            Self::Pointing => "pointing",
            Self::Claiming => "claiming",
            Self::Crossover => "crossover",
            Self::NakedPair => "naked pair",
            Self::XWing => "x-wing",
            Self::HiddenPair => "hidden pair",
            Self::NakedTriple => "naked triple",
            Self::Swordfish => "swordfish",
            Self::HiddenTriple => "hidden triple",
            Self::Skyscraper => "skyscraper",
            Self::TwoStringKite => "two-string kite",
            Self::TurbotFish => "turbot fish",
            Self::EmptyRectangle => "empty rectangle",
            Self::XyWing => "xy-wing",
            Self::XyzWing => "xyz-wing",
            Self::UniqueRectangle => "unique rectangle",
            Self::UniqueLoop => "unique loop",
            Self::NakedQuad => "naked quad",
            Self::Jellyfish => "jellyfish",
            Self::HiddenQuad => "hidden quad",
            Self::XChain => "x-chain",
            Self::WxyzWing => "wxyz-wing",
            Self::BivalueUniversalGrave => "bivalue universal grave",
            Self::VwxyzWing => "vwxyz-wing",
            Self::AlignedPairExclusion => "aligned pair exclusion",
            Self::Colouring => "colouring",
            Self::XCycle => "x-cycle",
            Self::XyCycle => "xy-cycle",
            Self::ContinuousLoop => "continuous loop",
            Self::XyChain => "xy-chain",
            Self::AlternatingInferenceChain => "alternating inference chain",
            Self::AlignedTripleExclusion => "aligned triple exclusion",
            Self::Nishio => "nishio",
            Self::CellForcingChain => "cell forcing chain",
            Self::RegionForcingChain => "region forcing chain",
            Self::DynamicForcingChain => "dynamic forcing chain",
            Self::NestedForcingChain => "nested forcing chain",
            Self::TrialAndError => "trial and error",
        })
    }
}

//! The names of the techniques.

use std::fmt;

/// A kind of deduction. Displays as its usual name in lower case.
///
/// A *house* is a row, a column, a box or a diagonal, and a cell *sees* the others in its houses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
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
    /// An x-wing but for some places, its fins, that all see what it removes.
    FinnedXWing,
    /// A finned x-wing in which a line has at most one place beside its fins.
    SashimiXWing,
    /// A swordfish with fins.
    FinnedSwordfish,
    /// A finned swordfish in which a line has at most one place beside its fins.
    SashimiSwordfish,
    /// A jellyfish with fins.
    FinnedJellyfish,
    /// A finned jellyfish in which a line has at most one place beside its fins.
    SashimiJellyfish,
    /// A skyscraper in which an end is several cells of one box.
    GroupedSkyscraper,
    /// A two-string kite in which an end is several cells of one box.
    GroupedTwoStringKite,
    /// Two cells with the same two values cannot both take one of them, or a house would lack it.
    WWing,
    /// A chain of cells with the same two values, which alternate along it.
    RemotePair,
    /// A unique rectangle that is found by the places of one of its values.
    HiddenRectangle,
    /// Cells of two crossing houses have as many values as cells, and none can be used twice.
    SueDeCoq,
    /// Two almost locked sets (n cells of a house with n + 1 values) cannot both take one value.
    AlsXz,
    /// An xy-wing of almost locked sets.
    AlsXyWing,
    /// A chain or a loop in which a value's places where two houses cross count as one.
    GroupedChain,
}

impl Technique {
    /// Every technique, roughly from the easiest up.
    pub const ALL: &[Self] = &[
        Self::FullHouse,
        Self::HiddenSingle,
        Self::DirectPointing,
        Self::DirectClaiming,
        Self::DirectHiddenPair,
        Self::NakedSingle,
        Self::DirectHiddenTriple,
        Self::Pointing,
        Self::Claiming,
        Self::Crossover,
        Self::NakedPair,
        Self::XWing,
        Self::HiddenPair,
        Self::NakedTriple,
        Self::Swordfish,
        Self::HiddenTriple,
        Self::Skyscraper,
        Self::TwoStringKite,
        Self::TurbotFish,
        Self::EmptyRectangle,
        Self::GroupedSkyscraper,
        Self::GroupedTwoStringKite,
        Self::FinnedXWing,
        Self::SashimiXWing,
        Self::XyWing,
        Self::XyzWing,
        Self::RemotePair,
        Self::WWing,
        Self::UniqueRectangle,
        Self::UniqueLoop,
        Self::HiddenRectangle,
        Self::NakedQuad,
        Self::Jellyfish,
        Self::HiddenQuad,
        Self::FinnedSwordfish,
        Self::SashimiSwordfish,
        Self::XChain,
        Self::WxyzWing,
        Self::BivalueUniversalGrave,
        Self::VwxyzWing,
        Self::FinnedJellyfish,
        Self::SashimiJellyfish,
        Self::SueDeCoq,
        Self::AlignedPairExclusion,
        Self::Colouring,
        Self::XCycle,
        Self::XyCycle,
        Self::ContinuousLoop,
        Self::XyChain,
        Self::AlternatingInferenceChain,
        Self::AlsXz,
        Self::GroupedChain,
        Self::AlsXyWing,
        Self::AlignedTripleExclusion,
        Self::Nishio,
        Self::CellForcingChain,
        Self::RegionForcingChain,
        Self::DynamicForcingChain,
        Self::NestedForcingChain,
        Self::TrialAndError,
    ];

    /// The technique that displays as `name`. Case, spaces and hyphens do not matter, and a few
    /// other names in common use are known too.
    ///
    /// ```
    /// use sudoku_core::Technique;
    ///
    /// assert_eq!(Technique::named("Naked-Pair"), Some(Technique::NakedPair));
    /// assert_eq!(Technique::named("AIC"), Some(Technique::AlternatingInferenceChain));
    /// assert_eq!(Technique::named("guess"), None);
    /// ```
    pub fn named(name: &str) -> Option<Self> {
        let plain = |name: &str| name.to_lowercase().replace([' ', '-', '_', '/'], "");
        match plain(name).as_str() {
            "boxlinereduction" => Some(Self::Claiming),
            "ywing" => Some(Self::XyWing),
            "kite" | "2stringkite" => Some(Self::TwoStringKite),
            "bug" => Some(Self::BivalueUniversalGrave),
            "coloring" => Some(Self::Colouring),
            "niceloop" => Some(Self::ContinuousLoop),
            "aic" => Some(Self::AlternatingInferenceChain),
            "unitforcingchain" => Some(Self::RegionForcingChain),
            name => Self::ALL.iter().copied().find(|known| plain(&known.to_string()) == name),
        }
    }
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
            Self::FinnedXWing => "finned x-wing",
            Self::SashimiXWing => "sashimi x-wing",
            Self::FinnedSwordfish => "finned swordfish",
            Self::SashimiSwordfish => "sashimi swordfish",
            Self::FinnedJellyfish => "finned jellyfish",
            Self::SashimiJellyfish => "sashimi jellyfish",
            Self::GroupedSkyscraper => "grouped skyscraper",
            Self::GroupedTwoStringKite => "grouped two-string kite",
            Self::WWing => "w-wing",
            Self::RemotePair => "remote pair",
            Self::HiddenRectangle => "hidden rectangle",
            Self::SueDeCoq => "sue de coq",
            Self::AlsXz => "als-xz",
            Self::AlsXyWing => "als-xy-wing",
            Self::GroupedChain => "grouped chain",
        })
    }
}

//! The table of techniques, in the order in which they are tried.

use crate::Technique::{self, *};
use crate::bits::Mask;
use crate::collector::Collector;
use crate::context::{Context, Found};
use crate::marks::PencilMarks;
use crate::scale::Tenths;
use crate::techniques::inference::Reach;
use crate::techniques::link_graph::Links;
use crate::techniques::{
    aligned, als, bug, chains, colouring, finned_fish, fish, forcing, grouped_chains, large_wings,
    locked, nested, pair_chains, rectangles, singles, strong_links, subsets, sue_de_coq, trial,
    unique_loops, wings,
};

/// The most strong links in a chain that a hint prefers to ALS-XZ.
const SHORT: usize = 3;
/// The same for the ALS-XY-wing.
const MEDIUM: usize = 4;
const ANY: usize = usize::MAX;

/// What a search needs before it is tried.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Needs {
    Nothing,
    /// A puzzle with one solution.
    Uniqueness,
    /// The same, and rules under which two digits could be swapped.
    DigitSwaps,
    /// Effort to spare: it is slow on large boards.
    Effort,
}

/// What a search is used for. Each use includes those after it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Purpose {
    /// Ratings and generating, which keep to the techniques of Sukaku Explainer.
    Rating,
    Hint,
    /// Listing the steps of one technique.
    Listing,
}

type Find = fn(&PencilMarks, &mut Context, &Collector) -> Found;

/// One search.
pub(crate) struct Tier {
    /// The lowest rating that it gives.
    pub(crate) lowest: Tenths,
    /// The techniques that it is asked to list.
    pub(crate) lists: &'static [Technique],
    pub(crate) find: Find,
    pub(crate) needs: Needs,
    pub(crate) purpose: Purpose,
}

const fn rated(lowest: Tenths, lists: &'static [Technique], find: Find) -> Tier {
    Tier { lowest, lists, find, needs: Needs::Nothing, purpose: Purpose::Rating }
}

const fn hinted(lowest: Tenths, lists: &'static [Technique], find: Find) -> Tier {
    Tier { purpose: Purpose::Hint, ..rated(lowest, lists, find) }
}

const fn listed(lowest: Tenths, lists: &'static [Technique], find: Find) -> Tier {
    Tier { purpose: Purpose::Listing, ..rated(lowest, lists, find) }
}

impl Tier {
    const fn needing(self, needs: Needs) -> Self {
        Self { needs, ..self }
    }
}

const TWO_LINKS: &[Technique] = &[
    Skyscraper,
    GroupedSkyscraper,
    TwoStringKite,
    GroupedTwoStringKite,
    TurbotFish,
    EmptyRectangle,
];

/// The lowest rating of a step of this technique.
pub(crate) fn lowest_rating(technique: Technique) -> Tenths {
    TIERS.iter().find(|tier| tier.lists.contains(&technique)).map_or(0, |tier| tier.lowest)
}

fn houses(board: &PencilMarks, context: &mut Context) -> impl Iterator<Item = usize> {
    context.screens.reducible_houses(board)
}

fn values(board: &PencilMarks, context: &mut Context) -> Mask {
    context.screens.reducible_values(board)
}

/// Each search is given the board `b`, the context `x` and the collector `c`.
#[rustfmt::skip]
pub(crate) const TIERS: &[Tier] = &[
    rated(10, &[FullHouse, HiddenSingle], |b, _, c| Ok(singles::hidden(b, c))),
    rated(17, &[DirectPointing, DirectClaiming], |b, x, c| {
        Ok(locked::direct(b, c, x.screens.locked_values(b)))
    }),
    rated(20, &[DirectHiddenPair], |b, x, c| Ok(subsets::direct_hidden(b, c, 2, houses(b, x)))),
    rated(23, &[NakedSingle], |b, _, c| Ok(singles::naked(b, c))),
    rated(25, &[DirectHiddenTriple], |b, x, c| Ok(subsets::direct_hidden(b, c, 3, houses(b, x)))),
    rated(26, &[Pointing, Claiming], |b, x, c| Ok(locked::find(b, c, x.screens.locked_values(b)))),
    rated(29, &[Crossover], |b, _, c| Ok(locked::crossover(b, c))),
    rated(30, &[NakedPair], |b, x, c| Ok(subsets::naked(b, c, 2, houses(b, x)))),
    rated(32, &[XWing], |b, x, c| Ok(fish::find(b, c, 2, values(b, x)))),
    rated(34, &[HiddenPair], |b, x, c| Ok(subsets::hidden(b, c, 2, houses(b, x)))),
    rated(36, &[NakedTriple], |b, x, c| Ok(subsets::naked(b, c, 3, houses(b, x)))),
    rated(38, &[Swordfish], |b, x, c| Ok(fish::find(b, c, 3, values(b, x)))),
    rated(40, &[HiddenTriple], |b, x, c| Ok(subsets::hidden(b, c, 3, houses(b, x)))),
    rated(40, TWO_LINKS, |b, x, c| strong_links::find(b, x, c, 2)),
    rated(42, &[XyWing], |b, x, c| Ok(wings::find(b, x, c, 2))),
    rated(44, &[XyzWing], |b, x, c| Ok(wings::find(b, x, c, 3))),
    rated(45, &[UniqueRectangle, UniqueLoop], unique_loops::find).needing(Needs::DigitSwaps),
    hinted(50, &[FinnedXWing, SashimiXWing], |b, x, c| finned_fish::find(b, x, c, 2)),
    hinted(50, &[RemotePair], pair_chains::remote_pair),
    hinted(50, &[WWing], pair_chains::w_wing),
    hinted(50, &[UniqueRectangle, HiddenRectangle], rectangles::find).needing(Needs::DigitSwaps),
    rated(50, &[NakedQuad], |b, x, c| Ok(subsets::naked(b, c, 4, houses(b, x)))),
    rated(52, &[Jellyfish], |b, x, c| Ok(fish::find(b, c, 4, values(b, x)))),
    rated(54, &[HiddenQuad], |b, x, c| Ok(subsets::hidden(b, c, 4, houses(b, x)))),
    hinted(54, &[FinnedSwordfish, SashimiSwordfish], |b, x, c| finned_fish::find(b, x, c, 3)),
    rated(54, &[XChain], |b, x, c| strong_links::find(b, x, c, 3)),
    rated(55, &[WxyzWing], |b, x, c| large_wings::find(b, x, c, 3)),
    rated(56, &[BivalueUniversalGrave], |b, _, _| Ok(bug::find(b))).needing(Needs::DigitSwaps),
    hinted(58, &[FinnedJellyfish, SashimiJellyfish], |b, x, c| finned_fish::find(b, x, c, 4)),
    rated(58, &[XChain], |b, x, c| strong_links::find(b, x, c, 4)),
    hinted(62, &[SueDeCoq], sue_de_coq::find),
    rated(62, &[VwxyzWing], |b, x, c| large_wings::find(b, x, c, 4)),
    rated(62, &[AlignedPairExclusion], aligned::pair),
    rated(65, &[Colouring], |b, x, c| Ok(colouring::find(b, c, values(b, x)))),
    hinted(65, &[], |b, x, c| grouped_chains::find(b, x, c, Links::Grouped, SHORT)),
    hinted(65, &[AlsXz], als::xz),
    hinted(65, &[], |b, x, c| grouped_chains::find(b, x, c, Links::Grouped, MEDIUM)),
    hinted(65, &[AlsXyWing], als::xy_wing),
    hinted(65, &[GroupedChain], |b, x, c| grouped_chains::find(b, x, c, Links::Grouped, ANY)),
    listed(65, &[XChain, XCycle], |b, x, c| grouped_chains::find(b, x, c, Links::Places, ANY)),
    listed(65, &[XyChain, XyCycle], |b, x, c| grouped_chains::find(b, x, c, Links::Cells, ANY)),
    listed(65, &[AlternatingInferenceChain, ContinuousLoop], |b, x, c| {
        grouped_chains::find(b, x, c, Links::Plain, ANY)
    }),
    rated(65, &[], |b, x, _| chains::find(b, x)).needing(Needs::Effort),
    hinted(70, &[GroupedChain], |b, x, c| grouped_chains::find(b, x, c, Links::Sets, ANY)),
    rated(75, &[AlignedTripleExclusion], aligned::triple).needing(Needs::Effort),
    rated(75, &[Nishio], |b, x, c| forcing::find(b, x, c, Reach::OneValue)).needing(Needs::Effort),
    rated(80, &[CellForcingChain, RegionForcingChain], |b, x, c| {
        forcing::find(b, x, c, Reach::Static)
    }).needing(Needs::Effort),
    rated(85, &[DynamicForcingChain], |b, x, c| forcing::find(b, x, c, Reach::Dynamic))
        .needing(Needs::Effort),
    rated(90, &[DynamicForcingChain], |b, x, c| forcing::find(b, x, c, Reach::Patterns))
        .needing(Needs::Effort),
    rated(95, &[NestedForcingChain], |b, x, _| nested::find(b, x)).needing(Needs::Effort),
    rated(trial::TENTHS, &[TrialAndError], |b, x, _| Ok(trial::find(b, x)))
        .needing(Needs::Uniqueness),
];

//! The rules that bind every pair of neighbours: anti-knight, anti-king, non-consecutive, and
//! those under which a missing mark is a clue.

use grid_core::Position;

use super::marks::Sign;
use super::meaning::{Fault, Reading};
use crate::clue::{Clue, GlobalRule};
use crate::layout::Layout;
use crate::network::{Network, Relation};

/// One such rule on one board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Neighbours {
    pub(crate) rule: GlobalRule,
    /// The pairs that it binds.
    pub(crate) pairs: Vec<[Position; 2]>,
}

impl Neighbours {
    /// `None` for a rule that adds houses instead.
    pub(crate) fn new(rule: GlobalRule, layout: &Layout, clues: &[Clue]) -> Option<Self> {
        let steps: &[(usize, isize)] = match rule {
            GlobalRule::Diagonals | GlobalRule::Windows | GlobalRule::DisjointGroups => {
                return None;
            }
            GlobalRule::AntiKnight => &[(1, -2), (1, 2), (2, -1), (2, 1)],
            // Cells that share a side share a row or column, except across the border of two grids.
            GlobalRule::AntiKing if layout.corners.len() == 1 => &[(1, -1), (1, 1)],
            GlobalRule::AntiKing => &[(0, 1), (1, -1), (1, 0), (1, 1)],
            _ => &[(0, 1), (1, 0)],
        };
        let marked = clues.iter().filter_map(|clue| match (rule, clue) {
            (GlobalRule::AllXv, Clue::X(pair) | Clue::V(pair))
            | (
                GlobalRule::AllDots | GlobalRule::AllWhiteDots,
                Clue::WhiteDot(pair) | Clue::BlackDot(pair),
            ) => Some([pair[0].min(pair[1]), pair[0].max(pair[1])]),
            _ => None,
        });
        let mut marked: Vec<_> = marked.collect();
        marked.sort_unstable();
        let mut pairs = Vec::new();
        for at in layout.positions() {
            for &(down, right) in steps {
                let pair =
                    [at, Position::new(at.row() + down, at.column().wrapping_add_signed(right))];
                if layout.contains(pair[1]) && marked.binary_search(&pair).is_err() {
                    pairs.push(pair);
                }
            }
        }
        Some(Self { rule, pairs })
    }

    /// Whether a pair may hold these digits.
    pub(crate) fn allows(&self, a: u32, b: u32) -> bool {
        match self.rule {
            GlobalRule::NonConsecutive | GlobalRule::AllWhiteDots => !Sign::WhiteDot.holds(a, b),
            GlobalRule::AllDots => !Sign::WhiteDot.holds(a, b) && !Sign::BlackDot.holds(a, b),
            GlobalRule::AllXv => !Sign::X.holds(a, b) && !Sign::V.holds(a, b),
            _ => a != b,
        }
    }

    /// The plain check of one pair. The words are a whole clause.
    pub(crate) fn fault(&self, pair: [Position; 2], reading: &Reading) -> Option<Fault> {
        let (a, b) = (reading.digit(pair[0])?, reading.digit(pair[1])?);
        (!self.allows(a, b)).then(|| {
            let what = match self.rule {
                GlobalRule::AntiKnight => format!("are a knight's move apart and both hold {a}"),
                GlobalRule::AntiKing => format!("touch and both hold {a}"),
                GlobalRule::NonConsecutive => {
                    format!("share a side and hold the consecutive {a} and {b}")
                }
                GlobalRule::AllXv => format!("add up to {} with no X or V between them", a + b),
                _ => format!("hold {a} and {b} with no dot between them"),
            };
            Fault::new(&pair, format!("{} and {} {what}", pair[0], pair[1]))
        })
    }

    /// Its propagation.
    pub(crate) fn constrain(&self, layout: &Layout, network: &mut Network) {
        let relation = match self.rule {
            GlobalRule::AntiKnight | GlobalRule::AntiKing => Relation::Different,
            _ => network.relation(|a, b| self.allows(a, b)),
        };
        for pair in &self.pairs {
            network.pair(pair.map(|at| layout.cell(at)), relation);
        }
    }

    /// Its sentence, which is also all of its look.
    pub(crate) fn sentence(&self) -> &'static str {
        match self.rule {
            GlobalRule::AntiKnight => "Cells a knight's move apart hold different digits.",
            GlobalRule::AntiKing => "Cells that touch at a corner hold different digits.",
            GlobalRule::NonConsecutive => "Cells that share a side never hold consecutive digits.",
            GlobalRule::AllWhiteDots => "Neighbours with no dot between them are not consecutive.",
            GlobalRule::AllDots => {
                "Neighbours with no dot between them are neither consecutive nor double."
            }
            _ => "Neighbours with no X or V between them add up to neither 10 nor 5.",
        }
    }
}

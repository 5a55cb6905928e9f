//! The names of the techniques.

use std::fmt;

use sudoku_core::Technique as ClassicTechnique;

/// A kind of deduction. Displays as its usual name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Technique {
    /// A technique of classic Sudoku, on this board's houses.
    Classic(ClassicTechnique),
    /// A cage has one blank left, which takes the rest of its sum.
    CageRemainder,
    /// Only one set of digits makes a cage's sum.
    UniqueCombination,
    /// No way to make a cage's sum uses a certain candidate.
    CageCombination,
    /// A digit that a cage needs has one place in it, or a cell has one of those digits left.
    CageSingle,
    /// A cage needs a digit, so the cells that see all its places there cannot have it.
    CageLock,
    /// The cells of some houses that their cages leave over have a known sum.
    #[doc(alias = "rule of 45")]
    Innies,
    /// The cells by which cages stick out of some houses have a known sum.
    Outies,
    /// Innies and outies differ by a known amount.
    InniesAndOuties,
    /// What some regions leave out of as many lines holds the same digits as what sticks out.
    LawOfLeftovers,
    /// A cell is marked odd or even.
    Parity,
    /// A greater-than sign, a dot, an X or a V limits its two cells.
    Mark,
    /// The digits on a thermometer must have room to rise.
    Thermometer,
    /// An arrow must add up to its circle.
    Arrow,
    /// A whisper, renban, palindrome or region sum line limits its cells.
    Line,
    /// The sum of a sandwich limits its line.
    Sandwich,
    /// The sum of a little killer limits its diagonal.
    LittleKiller,
    /// A [`CustomRule`](crate::CustomRule) limits its cells.
    CustomRule,
    /// A rule such as non-consecutive limits the neighbours of a cell.
    Neighbours,
    /// A candidate would take from a clue's cells a digit that they cannot do without.
    BlockedClue,
    /// A supposition breaks a rule within three simple steps.
    ShortForcingChain,
}

/// The techniques that classic Sudoku lacks, with their names.
const OWN: &[(Technique, &str)] = &[
    (Technique::CageRemainder, "cage remainder"),
    (Technique::UniqueCombination, "unique combination"),
    (Technique::CageCombination, "cage combination"),
    (Technique::CageSingle, "cage single"),
    (Technique::CageLock, "cage lock"),
    (Technique::Innies, "innies"),
    (Technique::Outies, "outies"),
    (Technique::InniesAndOuties, "innies and outies"),
    (Technique::LawOfLeftovers, "law of leftovers"),
    (Technique::Parity, "parity"),
    (Technique::Mark, "mark"),
    (Technique::Thermometer, "thermometer"),
    (Technique::Arrow, "arrow"),
    (Technique::Line, "line"),
    (Technique::Sandwich, "sandwich"),
    (Technique::LittleKiller, "little killer"),
    (Technique::CustomRule, "custom rule"),
    (Technique::Neighbours, "neighbours"),
    (Technique::BlockedClue, "blocked clue"),
    (Technique::ShortForcingChain, "short forcing chain"),
];

impl Technique {
    /// Every technique: the classic ones, and then the others.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let classic = ClassicTechnique::ALL.iter().copied().map(Self::Classic);
        classic.chain(OWN.iter().map(|&(technique, _)| technique))
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Classic(technique) => technique.fmt(f),
            _ => f.pad(OWN.iter().find(|(own, _)| own == self).map_or("", |&(_, name)| name)),
        }
    }
}

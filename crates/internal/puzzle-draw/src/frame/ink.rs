//! What is to be drawn, where, and how its cells are set apart.

use std::collections::BTreeMap;

use anstyle::{AnsiColor, Style};

use crate::{Diagram, Emphasis};

/// The width up to which a board keeps its brackets and its candidates in a file or a pipe.
const ROOMY_WIDTH: usize = 200;

/// What the place that a report goes to can show.
#[derive(Clone, Copy, Debug, Default)]
pub struct Screen {
    /// Whether it shows ANSI colours.
    pub has_colour: bool,
    /// The columns of the terminal, if it is one.
    pub width: Option<usize>,
}

impl Screen {
    /// The width that a board should stay within.
    pub(super) fn room(self) -> usize {
        self.width.unwrap_or(ROOMY_WIDTH)
    }
}

/// What to draw.
pub struct Frame<'a> {
    /// The board.
    pub board: &'a Diagram<'a>,
    /// The puzzle that `board` answers, whose givens are set apart.
    pub givens: Option<&'a Diagram<'a>>,
    /// Whether to add the path and the sums.
    pub is_judged: bool,
}

impl Frame<'_> {
    pub(super) fn ink(&self, cell: usize, marks: &BTreeMap<usize, Emphasis>) -> Ink {
        let unmarked = || match self.givens {
            _ if self.board.value(cell).is_none() => Ink::Plain,
            _ if self.board.is_entry(cell) => Ink::Answer,
            Some(givens) if givens.cells.cells()[cell].is_some() => Ink::Given,
            Some(_) => Ink::Answer,
            None => Ink::Plain,
        };
        marks.get(&cell).copied().map_or_else(unmarked, Ink::Marked)
    }

    /// The width of a row's name with the space after it; 0 where rows have no names.
    pub(super) fn indent(&self) -> usize {
        if self.board.is_labelled() { self.board.size().0.to_string().len() + 2 } else { 0 }
    }

    /// `r4 `, as wide as the indent.
    pub(super) fn row_name(&self, row: usize) -> String {
        match self.indent() {
            0 => String::new(),
            indent => format!("{:>indent$}", format!("r{row} ")),
        }
    }
}

/// How a label is set apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ink {
    Plain,
    Given,
    Answer,
    Marked(Emphasis),
}

impl Ink {
    pub(super) fn brackets(self) -> Option<[char; 2]> {
        match self {
            Self::Plain | Self::Answer => None,
            Self::Given => Some(['[', ']']),
            Self::Marked(Emphasis::Noted) => Some(['(', ')']),
            Self::Marked(_) => Some(['>', '<']),
        }
    }

    pub(super) fn style(self) -> Style {
        match self {
            Self::Plain => Style::new(),
            Self::Given => Style::new().bold(),
            Self::Answer => AnsiColor::Cyan.on_default(),
            Self::Marked(Emphasis::Noted) => AnsiColor::Yellow.on_default().bold(),
            Self::Marked(Emphasis::Target) => AnsiColor::Green.on_default().bold().invert(),
            Self::Marked(_) => AnsiColor::Red.on_default().bold().invert(),
        }
    }
}

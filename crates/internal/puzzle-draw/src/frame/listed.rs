//! In words, what a frame cannot draw.

use grid_core::{Decoration, Motif, Position};

use super::walled;
use super::walls::Walls;
use crate::Diagram;
use crate::candidates::{Candidates, Part};
use crate::labels::Labels;
use crate::words::list;

/// A line for each rule that the walls do not show, after one that explains those that they do.
pub(super) fn rules(board: &Diagram<'_>) -> Vec<String> {
    if !walled::is_variant(&board.look) {
        return Vec::new();
    }
    let walls = Walls::new(board, true);
    let mut lines = Vec::new();
    if board.has_cages() {
        lines.push("A cage has its sum at the top left, and goes on across a dashed line.".into());
    }
    let marks = [
        (Motif::WhiteDot, "○ is a white dot"),
        (Motif::BlackDot, "● is a black dot"),
        (Motif::X, "x is an X"),
        (Motif::V, "v is a V"),
        (Motif::GreaterThan, "› ‹ ∨ ∧ point at the smaller"),
    ];
    let occurs = |motif| board.decorations().any(|one| one.motif() == motif);
    let marks: Vec<_> = marks.iter().filter(|mark| occurs(mark.0)).map(|mark| mark.1).collect();
    if !marks.is_empty() {
        lines.push(format!("Between cells: {}.", marks.join(", ")));
    }
    if board.look.has_diagonals() {
        lines.push("Both long diagonals count, like rows.".into());
    }
    lines.extend(walls.unshown.iter().map(|decoration| described(decoration)));
    lines.extend(board.look.notes().iter().cloned());
    lines
}

/// `Thermometer from its bulb: r1c1 r1c2 r2c2`.
fn described(decoration: &Decoration) -> String {
    let name = match decoration.motif() {
        Motif::Shading => "Shaded region",
        Motif::Cage => "Cage",
        Motif::Thermometer => "Thermometer from its bulb",
        Motif::Arrow => "Arrow from its circle",
        Motif::Whisper => "Whisper line",
        Motif::Renban => "Renban line",
        Motif::Palindrome => "Palindrome",
        Motif::RegionSum => "Region sum line",
        Motif::Odd => "Odd",
        Motif::Even => "Even",
        Motif::WhiteDot => "White dot",
        Motif::BlackDot => "Black dot",
        Motif::X => "X",
        Motif::V => "V",
        Motif::GreaterThan => "Greater, then smaller",
        Motif::Sandwich => "Sandwich",
        Motif::LittleKiller => "Little killer",
        _ => "Line",
    };
    let label = decoration.label().map(|label| format!(" {label}")).unwrap_or_default();
    let cells = match (decoration.motif(), decoration.cells()) {
        (Motif::Sandwich, [first, .., last]) if first.row() == last.row() => {
            format!("row {}", first.row())
        }
        (Motif::Sandwich, [first, .., last]) if first.column() == last.column() => {
            format!("column {}", first.column())
        }
        (_, cells) => cells.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "),
    };
    format!("{name}{label}: {cells}")
}

/// A line for the candidates of each blank cell. Beside a step, only its own cells have one.
pub(super) fn candidates(board: &Diagram<'_>) -> Vec<String> {
    let (mut shown, labels) = (board.shown_candidates(), Labels::new(board));
    if board.step.is_some() {
        let marks = board.emphases();
        let has_part = |cell: &Candidates| cell.values().any(|&part| part != Part::Plain);
        shown.retain(|cell, candidates| marks.contains_key(cell) || has_part(candidates));
    }
    let line = |(cell, candidates): (usize, Candidates)| {
        let with = |wanted: Part| -> Vec<_> {
            let values = candidates.iter().filter(|&(_, &part)| part == wanted);
            values.map(|(&value, _)| labels.of_value(value)).collect()
        };
        let all: Vec<_> = candidates.keys().map(|&value| labels.of_value(value)).collect();
        let mut line = format!("{}: {}", Position::from_index(cell, board.size().1), all.join(" "));
        let parts = [(Part::Reason, "look at"), (Part::Removed, "remove"), (Part::Placed, "place")];
        for (values, verb) in parts.map(|(part, verb)| (with(part), verb)) {
            line.extend((!values.is_empty()).then(|| format!("; {verb} {}", list(&values))));
        }
        line
    };
    let heading = (!shown.is_empty()).then(|| "The cells' candidates:".to_owned());
    heading.into_iter().chain(shown.into_iter().map(line)).collect()
}

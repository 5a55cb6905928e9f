//! Each cell in words, for someone who cannot see the picture.

use grid_core::{Decoration, Motif};

use crate::labels::Labels;
use crate::{Diagram, Emphasis};

/// For each cell, all that a picture shows of it: `5, given, cage 12 from r1c1, wrong`.
pub(crate) fn descriptions(board: &Diagram<'_>, labels: &Labels<'_>) -> Vec<String> {
    let content = |cell| match board.value(cell) {
        Some(_) if board.is_entry(cell) => format!("{}, entry", labels.text(cell)),
        Some(_) => format!("{}, given", labels.text(cell)),
        None => "empty".to_owned(),
    };
    let mut cells: Vec<String> = (0..board.cells.cells().len()).map(content).collect();
    for (list, word) in [(board.look.blocked(), "hole"), (board.look.outside(), "outside")] {
        list.iter().for_each(|&at| cells[board.index(at)] = word.to_owned());
    }
    let mut add = |cell: usize, phrase: &str| cells[cell].extend([", ", phrase]);
    for (cell, candidates) in board.shown_candidates() {
        let values: Vec<_> = candidates.into_keys().map(|value| labels.of_value(value)).collect();
        add(cell, &format!("marks {}", values.join(" ")));
    }
    for decoration in board.decorations() {
        let phrase = phrase(decoration);
        decoration.cells().iter().for_each(|&at| add(board.index(at), &phrase));
    }
    for (cell, emphasis) in board.emphases() {
        let word = match emphasis {
            Emphasis::Noted => "highlighted",
            Emphasis::Target => "changed by the hint",
            Emphasis::Suspect => "suspect",
            Emphasis::Wrong => "wrong",
        };
        add(cell, word);
    }
    cells
}

/// A decoration is told apart from others of its motif by its first cell.
fn phrase(decoration: &Decoration) -> String {
    let name = match decoration.motif() {
        Motif::Odd => return "odd".to_owned(),
        Motif::Even => return "even".to_owned(),
        Motif::Region => "region",
        Motif::Shading => "shaded region",
        Motif::Cage => "cage",
        Motif::Thermometer => "thermometer",
        Motif::Arrow => "arrow",
        Motif::Whisper => "whisper line",
        Motif::Renban => "renban line",
        Motif::Palindrome => "palindrome",
        Motif::RegionSum => "region sum line",
        Motif::WhiteDot => "white dot",
        Motif::BlackDot => "black dot",
        Motif::X => "X",
        Motif::V => "V",
        Motif::GreaterThan => "greater-than sign",
        Motif::Sandwich => "sandwich",
        Motif::LittleKiller => "little killer",
        _ => "line",
    };
    let label = decoration.label().map(|label| format!(" {label}")).unwrap_or_default();
    match decoration.cells() {
        [first, second] => format!("{name}{label} from {first} to {second}"),
        cells => format!("{name}{label} from {}", cells[0]),
    }
}

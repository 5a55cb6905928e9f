//! The Killer codes of SumoCue and JSudoku.
//!
//! `3x3::k:` is followed by a number for each cell: 256 times the sum of its cage, plus the cage's
//! id. `3x3:d:k:` adds the diagonals. A cell whose sum is 0 is in no cage.

use crate::draft::{Diagonal, Draft};
use crate::entry::Found;
use crate::options::Options;
use crate::source::Piece;
use crate::words::{integers, quote};

/// What a cage's sum is multiplied by.
const IDS: i64 = 256;

pub(crate) fn is_code(line: &str) -> bool {
    let line = line.trim_start();
    matches!(line.as_bytes(), [b'1'..=b'9', b'x', b'1'..=b'9', b':', ..])
        && line.split(':').nth(2) == Some("k")
}

pub(crate) fn read(line: Piece, options: &Options) -> Found {
    let fields: Vec<&str> = line.text.trim().trim_end_matches(':').split(':').collect();
    let [shape, flags, _, numbers @ ..] = &fields[..] else {
        return Err(line.error("a Killer code starts with `3x3::k:`"));
    };
    let Some(&[height, width]) = integers::<usize>(shape).as_deref() else {
        return Err(line.error("a Killer code starts with `3x3::k:`"));
    };
    let mut draft = Draft::new(height * width, line.place)?;
    draft.boxes = Some((height, width));
    match *flags {
        "" => {}
        "d" => [Diagonal::Falling, Diagonal::Rising]
            .into_iter()
            .for_each(|both| draft.add_diagonal(both)),
        other => return Err(draft.lacks(&format!("{} of a Killer code", quote(other)))),
    }
    let (found, needed) = (numbers.len(), draft.givens.len());
    if found != needed {
        return Err(line.error(format!("this Killer code has {found} numbers, {needed} needed")));
    }
    let place = |cell: usize| line.part(numbers[cell]).place;
    let number = |text: &&str| {
        let wrong = || line.part(text).error(format!("{} is not a number", quote(text)));
        text.trim().parse::<u32>().map(i64::from).map_err(|_| wrong())
    };
    let numbers: Vec<i64> = numbers.iter().map(number).collect::<Result<_, _>>()?;
    let ids: Vec<i64> =
        numbers.iter().map(|&number| if number < IDS { -1 } else { number % IDS }).collect();
    for (_, cells) in draft.groups(&ids).into_iter().filter(|&(id, _)| id >= 0) {
        let indices: Vec<_> =
            cells.iter().map(|at| (at.row() - 1) * draft.side + at.column() - 1).collect();
        draft.place = place(indices[0]);
        if indices.iter().any(|&cell| numbers[cell] != numbers[indices[0]]) {
            return Err(
                draft.error(format!("the cells of the cage at {} differ on its sum", cells[0]))
            );
        }
        draft.add_cage(Some(numbers[indices[0]] / IDS), &cells);
    }
    draft.finish(options)
}

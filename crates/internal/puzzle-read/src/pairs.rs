//! From the lines of a chunk to 9×9 puzzles with the full grids that are written beside them.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use memchr::memchr;

use crate::digits::convert;
use crate::line_file::LineFormat;

/// The lines of a chunk, sorted into pairs for a bulk check and the rest.
#[derive(Default)]
pub struct Pairs {
    /// Room for puzzles and their answers, which are converted in place.
    puzzles: Vec<[u8; 81]>,
    answers: Vec<[u8; 81]>,
    /// For each pair, the index of its line and where that is.
    lines: Vec<(usize, Range<usize>)>,
    others: Vec<(usize, Range<usize>)>,
}

impl Pairs {
    /// The puzzles, with 0 for a blank. A full grid that stands alone is its own puzzle.
    pub fn puzzles(&self) -> &[[u8; 81]] {
        &self.puzzles[..self.lines.len()]
    }

    /// The answer to each puzzle, which has no blank.
    pub fn answers(&self) -> &[[u8; 81]] {
        &self.answers[..self.lines.len()]
    }

    /// The index of a pair's line in the chunk, and where that line is.
    pub fn line(&self, pair: usize) -> (usize, Range<usize>) {
        self.lines[pair].clone()
    }

    /// The other lines, each with the number of pairs that come before it.
    pub fn others(&self) -> &[(usize, Range<usize>)] {
        &self.others
    }

    /// Takes the lines of `chunk`, each of which ends in `\n`.
    pub fn sort(&mut self, level: Level, chunk: &[u8], format: &LineFormat) {
        self.lines.clear();
        self.others.clear();
        let most = self.puzzles.len().max(chunk.len() / 81 + 1);
        self.puzzles.resize(most, [0; 81]);
        self.answers.resize(most, [0; 81]);
        dispatch!(level, simd => self.sort_on(simd, chunk, format));
    }

    #[inline(always)]
    fn sort_on<S: Simd>(&mut self, simd: S, chunk: &[u8], format: &LineFormat) {
        let mut rest = chunk;
        loop {
            let (start, count) = (chunk.len() - rest.len(), self.lines.len());
            // Two fields that convert hold no line end, so there is none to search for.
            let (is_pair, length) = if let Some((one, [gap, after @ ..])) = rest.split_first_chunk()
                && let Some((other, end @ ([b'\n', ..] | [b'\r', b'\n', ..]))) =
                    after.split_first_chunk()
                && format.joins_pair(*gap)
                && self.take(simd, [one, other], format)
            {
                (true, 2 * 81 + 1 + usize::from(end[0] == b'\r'))
            } else {
                let Some(length) = memchr(b'\n', rest) else { return };
                let fields = format.pair_fields(&rest[..length]);
                (if let Some(it) = fields { self.take(simd, it, format) } else { false }, length)
            };
            match is_pair {
                true => self.lines.push((count + self.others.len(), start..start + length)),
                false => self.others.push((count, start..start + length)),
            }
            rest = &rest[length + 1..];
        }
    }

    /// Converts the fields of the next pair. False unless they are a puzzle and a full grid.
    #[inline(always)]
    fn take<S: Simd>(&mut self, simd: S, fields: [&[u8; 81]; 2], format: &LineFormat) -> bool {
        let next = self.lines.len();
        let (puzzle, answer) = (&mut self.puzzles[next], &mut self.answers[next]);
        if !(convert(simd, fields[0], puzzle) && convert(simd, fields[1], answer)) {
            return false;
        }
        match [is_full(puzzle), is_full(answer)] {
            [false, true] => true,
            // With no header to say which is which, the puzzle is the one with blanks.
            [true, false] if format.is_plain() => {
                std::mem::swap(puzzle, answer);
                true
            }
            [true, true] => puzzle == answer,
            _ => false,
        }
    }
}

#[inline(always)]
fn is_full(values: &[u8; 81]) -> bool {
    values.iter().fold(true, |all, &value| all & (value != 0))
}

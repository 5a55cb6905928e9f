//! From the lines of a chunk to the values of 9×9 puzzles, a vector at a time.
//!
//! A plain line is checked and converted in three vectors of 32 marks, the last of which overlaps
//! the second. A line that converts holds no line end, so there is not even one to search for.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32};
use memchr::memchr;

use crate::line_file::LineFormat;

/// The lines of a chunk, sorted into puzzles for a bulk call and the rest.
#[derive(Default)]
pub struct Sorted {
    /// Room for puzzles, which are converted in place. The first `count` are this chunk's.
    room: Vec<[u8; 81]>,
    count: usize,
    others: Vec<(usize, Range<usize>)>,
}

impl Sorted {
    /// The puzzles, with 0 for a blank.
    pub fn puzzles(&self) -> &[[u8; 81]] {
        &self.room[..self.count]
    }

    /// The other lines, each with the number of puzzles that come before it.
    pub fn others(&self) -> &[(usize, Range<usize>)] {
        &self.others
    }

    /// Takes the lines of `chunk`, each of which ends in `\n`.
    pub fn sort(&mut self, level: Level, chunk: &[u8], format: &LineFormat) {
        self.others.clear();
        let most = chunk.len() / 81 + 1;
        if self.room.len() < most {
            self.room.resize(most, [0; 81]);
        }
        self.count =
            dispatch!(level, simd => sort(simd, chunk, format, &mut self.room, &mut self.others));
    }
}

#[inline(always)]
fn sort<S: Simd>(
    simd: S,
    chunk: &[u8],
    format: &LineFormat,
    room: &mut [[u8; 81]],
    others: &mut Vec<(usize, Range<usize>)>,
) -> usize {
    let is_plain = format.is_plain();
    let (mut rest, mut count) = (chunk, 0);
    loop {
        while is_plain
            && let Some((marks, [b'\n', after @ ..] | [b'\r', b'\n', after @ ..])) =
                rest.split_first_chunk()
            && convert(simd, marks, &mut room[count])
        {
            (rest, count) = (after, count + 1);
        }
        let Some(length) = memchr(b'\n', rest) else { return count };
        let start = chunk.len() - rest.len();
        match format.nine_field(&rest[..length]) {
            Some(marks) if convert(simd, marks, &mut room[count]) => count += 1,
            _ => others.push((count, start..start + length)),
        }
        rest = &rest[length + 1..];
    }
}

/// Writes the values of 81 marks. False if one is neither digit nor blank, or if all are blank:
/// that may be a ruled line, and is for the general reader to judge.
#[inline(always)]
pub(crate) fn convert<S: Simd>(simd: S, marks: &[u8; 81], values: &mut [u8; 81]) -> bool {
    let zero = u8x32::splat(simd, 0);
    let mut largest = zero;
    for start in [0, 32, 81 - 32] {
        let marks = u8x32::from_slice(simd, &marks[start..start + 32]);
        let is_blank =
            marks.simd_eq(b'.') | marks.simd_eq(b'-') | marks.simd_eq(b'*') | marks.simd_eq(b'_');
        // A mark below `0` wraps round to a large value.
        let digits = is_blank.select(zero, marks - b'0');
        digits.store_slice(&mut values[start..start + 32]);
        largest = largest.max(digits);
    }
    largest.simd_le(9).all_true() && !largest.simd_eq(0).all_true()
}

#[cfg(test)]
mod tests {
    use grid_core::Engine;

    use super::*;

    #[test]
    fn only_digits_and_blanks_convert_wherever_they_stand() {
        for level in [Engine::Auto, Engine::Portable].map(search_kit::level) {
            let converted = |marks: [u8; 81]| {
                let mut values = [0; 81];
                dispatch!(level, simd => convert(simd, &marks, &mut values)).then_some(values)
            };
            for (cell, byte) in (0..81).flat_map(|cell| (0..=255).map(move |byte| (cell, byte))) {
                let mut marks = [b'7'; 81];
                marks[cell] = byte;
                let expected = match byte {
                    b'0'..=b'9' => Some(byte - b'0'),
                    b'.' | b'-' | b'*' | b'_' => Some(0),
                    _ => None,
                };
                assert_eq!(converted(marks).map(|values| values[cell]), expected);
            }
            assert_eq!(converted([b'-'; 81]), None);
        }
    }
}

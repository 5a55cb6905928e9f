//! Expanding lz-string's base64, a form of LZW over UTF-16 code units.
//!
//! It is written here for its limit on the output, which can grow as the square of the input.

use std::ops::Range;

/// The most code units that a link expands to. A 16×16 puzzle full of drawings has a tenth.
const MAX_UNITS: usize = 1 << 22;

/// The codes that stand before a new unit of 8 bits, before one of 16, and at the end.
const NARROW: usize = 0;
const WIDE: usize = 1;
const END: usize = 2;

/// The text that `code` stands for, unless it is cut short or damaged.
pub(super) fn expand(code: &str) -> Option<String> {
    let sextets: Vec<u8> = code.trim_end_matches('=').bytes().map(sextet).collect::<Option<_>>()?;
    let mut bits = sextets.iter().flat_map(|sextet| (0..6).rev().map(move |bit| sextet >> bit & 1));
    let mut take = |count: u32| {
        (0..count).try_fold(0, |number, bit| Some(number | usize::from(bits.next()?) << bit))
    };
    // Each phrase is a stretch of the output. The first three numbers are the codes above.
    let (mut units, mut phrases) = (Vec::<u16>::new(), vec![0..0; 3]);
    let mut last: Option<Range<usize>> = None;
    while units.len() <= MAX_UNITS {
        let start = units.len();
        match take(phrases.len().ilog2() + 1)? {
            END => return Some(String::from_utf16_lossy(&units)),
            code @ (NARROW | WIDE) => {
                units.push(take(if code == NARROW { 8 } else { 16 })? as u16);
                phrases.push(start..start + 1);
            }
            // The phrase that is about to be defined: the last one and its own first unit.
            code if code == phrases.len() => {
                units.extend_from_within(last.clone()?);
                units.push(units[start]);
            }
            code => units.extend_from_within(phrases.get(code)?.clone()),
        }
        phrases.extend(last.replace(start..units.len()).map(|last| last.start..start + 1));
    }
    None
}

/// A link may have turned `+` into a space, or `/` into `-`.
fn sextet(character: u8) -> Option<u8> {
    match character {
        b'A'..=b'Z' => Some(character - b'A'),
        b'a'..=b'z' => Some(character - b'a' + 26),
        b'0'..=b'9' => Some(character - b'0' + 52),
        b'+' | b' ' => Some(62),
        b'/' | b'-' => Some(63),
        _ => None,
    }
}

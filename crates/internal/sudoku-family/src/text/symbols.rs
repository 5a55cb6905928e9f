//! What the marks mean: inferring the alphabet, and telling blanks from symbols.
//!
//! A mark that is a symbol of the alphabet is that value. So the hard part is `0`, which is the
//! first symbol of some alphabets and the blank of others. It is a blank only where it cannot be
//! a symbol, or where it repeats in a house and there is no other blank.

use std::ops::Range;

use grid_core::text::{Mark, Setting};
use grid_core::{Alphabet, ParseError};
use sudoku_engine::Layout;

use super::cells::Cells;
use crate::board::Assumption;
use crate::faults::has_clash;

/// The most characters of a bad mark that a message repeats.
const MAX_QUOTE: usize = 20;

impl Assumption {
    pub(crate) fn describe(self, alphabet: &Alphabet, side: usize) -> String {
        let range = range(alphabet, side);
        match self {
            Self::Alphabet => {
                format!("more than one alphabet fits, and the board is read as {range}")
            }
            Self::ZeroIsBlank => {
                format!("0 repeats, so it is read as a blank and the board as {range}")
            }
        }
    }
}

/// The alphabet of a board that does not state one. If none fits, the one that comes nearest.
pub(super) fn infer(
    cells: &Cells,
    layout: Layout,
) -> Result<(Alphabet, Option<Assumption>), ParseError> {
    let (marks, side) = (&cells.marks[..], layout.side());
    let is_digit = |mark: &Mark| matches!(mark.text().as_bytes(), [b'1'..=b'9']);
    if side <= 9 && marks.iter().any(is_digit) {
        return Ok((Alphabet::usual(side), None));
    }
    let seen = MarkCounts::of(marks);
    let zero_repeats = || {
        let zeros: Vec<u32> = marks.iter().map(|mark| u32::from(is_zero(*mark))).collect();
        has_clash(layout, &zeros)
    };
    // At side 36 `0` is needed as a symbol, so a few too many are a slip and not blanks.
    let is_slip = || {
        side == 36
            && seen.letters > 0
            && marks.iter().filter(|mark| is_zero(**mark)).count() <= side + 2
    };
    let zero_is_blank = seen.zero.is_some() && !seen.has_blanks && zero_repeats() && !is_slip();
    let suggests_numbers = match seen.zero {
        Some(_) => zero_is_blank && (!cells.packed || side == 36),
        None => !cells.packed && !Alphabet::usual(side).is_single_character(),
    };
    let is_numbers = seen.numbers > seen.letters || (seen.letters == 0 && suggests_numbers);
    if side <= 9 || (side <= 36 && !is_numbers) {
        return infer_characters(marks, &seen, side, zero_is_blank);
    }
    let has_last =
        || marks.iter().any(|mark| Alphabet::NUMBERS.value(mark.text()) == Some(side as u32));
    Ok(if seen.zero.is_some() && !has_last() && !zero_repeats() {
        (Alphabet::NUMBERS_FROM_ZERO, Some(Assumption::Alphabet))
    } else {
        (Alphabet::NUMBERS, None)
    })
}

/// Chooses among the alphabets that start at `0`, at `A` and at `1`, in that order.
fn infer_characters(
    marks: &[Mark],
    seen: &MarkCounts,
    side: usize,
    zero_is_blank: bool,
) -> Result<(Alphabet, Option<Assumption>), ParseError> {
    let starts = [(0, side > 9 && !zero_is_blank), (10, seen.letters > 0), (1, true)];
    let starts = starts.into_iter().filter(|&(start, allowed)| allowed && start + side <= 36);
    let scored = starts.map(|(start, _)| (seen.misfits(start..start + side), start));
    let Some((fewest, start)) = scored.clone().min_by_key(|&(misfits, _)| misfits) else {
        let message = "0 repeats as a blank would, but a board of side 36 needs it as a symbol";
        return Err(seen.zero.unwrap_or(marks[0]).error(message).settled_by(Setting::Symbols));
    };
    let first = ['0', '1', 'A'][start.min(2)];
    let mut alphabet = Alphabet::starting_at(first, side).unwrap_or(Alphabet::NUMBERS);
    if let Some(zero) = seen.zero.filter(|_| seen.has_blanks && side > 9 && start == 1) {
        let (last, count) = (alphabet.symbol(side as u32), side + 1);
        let message =
            format!("0 and {last} both appear beside other blanks: {count} symbols, {side} needed");
        return Err(zero.error(message).settled_by(Setting::Symbols));
    }
    if seen.is_lower_case {
        alphabet = alphabet.to_string().to_lowercase().parse().unwrap_or(alphabet);
    }
    let has_rival = scored.filter(|&(misfits, _)| misfits == fewest).count() > 1;
    let assumption = match seen.zero {
        _ if seen.misfits(0..0) == 0 => None,
        Some(_) if zero_is_blank && side > 9 && seen.misfits(0..side) == 0 => {
            Some(Assumption::ZeroIsBlank)
        }
        Some(_) if !zero_is_blank => None,
        _ => has_rival.then_some(Assumption::Alphabet),
    };
    Ok((alphabet, assumption))
}

/// What kinds of mark a board has.
struct MarkCounts<'a> {
    /// How often each digit of base 36 stands alone as a mark. One that may be a blank counts 0.
    characters: [usize; 36],
    /// How many marks are a letter that is no blank.
    letters: usize,
    /// How many are numbers of two digits.
    numbers: usize,
    /// The first `0`.
    zero: Option<Mark<'a>>,
    /// Whether there are marks that can only be blanks.
    has_blanks: bool,
    is_lower_case: bool,
}

impl<'a> MarkCounts<'a> {
    fn of(marks: &[Mark<'a>]) -> Self {
        let (mut bytes, mut numbers) = ([0; 256], 0);
        for mark in marks {
            match *mark.text().as_bytes() {
                [byte] => bytes[usize::from(byte)] += 1,
                [b'0'..=b'9', b'0'..=b'9'] => numbers += 1,
                _ => {}
            }
        }
        let has_blanks = has_blanks(marks);
        let (mut characters, mut lower, mut upper) = ([0; 36], 0, 0);
        for byte in (b'1'..=b'z').filter(|byte| has_blanks || !byte.eq_ignore_ascii_case(&b'x')) {
            let Some(digit) = char::from(byte).to_digit(36) else { continue };
            let count = bytes[usize::from(byte)];
            characters[digit as usize] += count;
            lower += count * usize::from(byte.is_ascii_lowercase());
            upper += count * usize::from(byte.is_ascii_uppercase());
        }
        let zero = marks.iter().copied().find(|&mark| is_zero(mark));
        let is_lower_case = lower > 0 && upper == 0;
        Self { characters, letters: lower + upper, numbers, zero, has_blanks, is_lower_case }
    }

    /// How many marks would be errors in the alphabet of these digits.
    fn misfits(&self, digits: Range<usize>) -> usize {
        self.characters.iter().sum::<usize>() - self.characters[digits].iter().sum::<usize>()
    }
}

/// Writes the value of each mark into `values`.
pub(super) fn read(
    marks: &[Mark],
    alphabet: &Alphabet,
    side: usize,
    values: &mut [u32],
) -> Result<(), ParseError> {
    let (mut other_blanks, mut pencil_marks) = (None, None);
    let mut meaning = |mark: Mark| {
        let mut has_others = || *other_blanks.get_or_insert_with(|| has_blanks(marks));
        let mut is_pencilled =
            || *pencil_marks.get_or_insert_with(|| has_pencil_marks(marks, alphabet, side));
        match value_of(mark.text(), alphabet, side) {
            Some(value) => Ok(value as u8),
            None if is_blank(mark, true) || is_blank(mark, has_others()) => Ok(0),
            None if is_candidates(mark.text(), alphabet, side) && is_pencilled() => Ok(0),
            None => Err(not_a_symbol(mark, alphabet, side)),
        }
    };
    // Nearly every mark is one of a few single bytes, so each of those is worked out once.
    let mut known = [None; 256];
    for (&mark, value) in marks.iter().zip(values) {
        *value = u32::from(match *mark.text().as_bytes() {
            [byte] => match known[usize::from(byte)] {
                Some(value) => value,
                None => *known[usize::from(byte)].insert(meaning(mark)?),
            },
            _ => meaning(mark)?,
        });
    }
    Ok(())
}

fn value_of(mark: &str, alphabet: &Alphabet, side: usize) -> Option<u32> {
    // SudoCue writes `u` before a digit that the player entered.
    let mark = mark.strip_prefix('u').filter(|digit| !digit.is_empty()).unwrap_or(mark);
    let padded = || alphabet.value(mark.strip_prefix('0').filter(|_| side <= 9)?);
    alphabet.value(mark).or_else(padded).filter(|&value| value as usize <= side)
}

fn is_zero(mark: Mark) -> bool {
    matches!(mark.text(), "0" | "00")
}

fn has_blanks(marks: &[Mark]) -> bool {
    marks.iter().any(|mark| mark.is_blank() || mark.text() == "-1")
}

/// Whether a mark that is no symbol is a blank. A stray `x` among other blanks is a slip.
fn is_blank(mark: Mark, other_blanks: bool) -> bool {
    mark.is_blank()
        || is_zero(mark)
        || mark.text() == "-1"
        || (!other_blanks && matches!(mark.text(), "x" | "X" | "?"))
}

/// Whether the mark is several different symbols.
fn is_candidates(mark: &str, alphabet: &Alphabet, side: usize) -> bool {
    let mut set = 0_u64;
    let is_new = |symbol: char| {
        let value = value_of(symbol.encode_utf8(&mut [0; 4]), alphabet, side);
        value.is_some_and(|value| {
            let before = set;
            set |= 1 << (value - 1);
            set != before
        })
    };
    alphabet.is_single_character()
        && unwrapped(mark).len() > 1
        && unwrapped(mark).chars().all(is_new)
}

/// A set of candidates without the braces that some programs put around it.
fn unwrapped(mark: &str) -> &str {
    mark.trim_start_matches(['{', '(']).trim_end_matches(['}', ')'])
}

/// Whether sets of candidates stand for the blanks, as opposed to the marks being the numbers of
/// another kind of puzzle, or two givens with the space between them lost.
fn has_pencil_marks(marks: &[Mark], alphabet: &Alphabet, side: usize) -> bool {
    let others = marks.iter().filter(|mark| value_of(mark.text(), alphabet, side).is_none());
    let (blanks, sets): (Vec<Mark>, Vec<Mark>) = others.partition(|mark| is_blank(**mark, false));
    let is_ordered = sets.iter().all(|set| unwrapped(set.text()).as_bytes().is_sorted());
    let has_long_set = sets.iter().any(|set| set.text().len() > 2);
    sets.len() > 1
        && if blanks.is_empty() { is_ordered || has_long_set } else { is_ordered && has_long_set }
}

fn not_a_symbol(mark: Mark, alphabet: &Alphabet, side: usize) -> ParseError {
    let quoted: String = mark.text().chars().take(MAX_QUOTE).flat_map(char::escape_debug).collect();
    let error = mark.error(format!(
        "`{quoted}` is not a blank or one of the symbols {}",
        range(alphabet, side)
    ));
    let is_of_other_kind = mark.text().parse::<i64>().is_ok() || mark.text() == "x";
    error.settled_by(if is_of_other_kind { Setting::Kind } else { Setting::Symbols })
}

/// The alphabet as a message names it: `1-9`, or its symbols if they are not a range.
fn range(alphabet: &Alphabet, side: usize) -> String {
    let range = format!("{}-{}", alphabet.symbol(1), alphabet.symbol(side as u32));
    if range.parse().as_ref() == Ok(alphabet) { range } else { alphabet.to_string() }
}

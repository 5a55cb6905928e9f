//! Parsers for the values of flags.

use std::ffi::OsStr;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use puzzle_kit::{Engine, Format, Grade, Kind, Layout, Numbers, Symmetry, Variant};

/// Takes any spelling of a kind, and lists the usual ones for help and completion.
#[derive(Clone)]
pub(super) struct KindParser;

impl TypedValueParser for KindParser {
    type Value = &'static Kind;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Self::Value, clap::Error> {
        Kind::named.parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Kind::all().iter().map(|kind| kind.name().into())))
    }
}

pub(super) fn format() -> impl TypedValueParser<Value = Format> {
    one_of(Format::NAMED)
}

pub(super) fn grade() -> impl TypedValueParser<Value = Grade> {
    one_of(&[
        ("easy", Grade::Easy),
        ("medium", Grade::Medium),
        ("hard", Grade::Hard),
        ("expert", Grade::Expert),
        ("extreme", Grade::Extreme),
    ])
}

pub(super) fn symmetry() -> impl TypedValueParser<Value = Symmetry> {
    one_of(&[
        ("none", Symmetry::None),
        ("rotate180", Symmetry::Rotate180),
        ("rotate90", Symmetry::Rotate90),
        ("mirror", Symmetry::Mirror),
        ("flip", Symmetry::Flip),
        ("diagonal", Symmetry::Diagonal),
        ("antidiagonal", Symmetry::AntiDiagonal),
    ])
}

pub(super) fn engine() -> impl TypedValueParser<Value = Engine> {
    one_of(&[
        ("auto", Engine::Auto),
        ("portable", Engine::Portable),
        ("backtrack", Engine::Backtrack),
    ])
}

pub(super) fn layout() -> impl TypedValueParser<Value = Layout> {
    one_of(&[("grid", Layout::Grid), ("clues", Layout::Clues), ("lines", Layout::Lines)])
}

pub(super) fn variant() -> impl TypedValueParser<Value = Variant> {
    one_of(&[
        ("standard", Variant::Standard),
        ("semi", Variant::Semi),
        ("pandiagonal", Variant::Pandiagonal),
        ("associative", Variant::Associative),
    ])
}

/// `any`, or whole numbers and ranges of them: `1,2,5..9`.
pub(super) fn numbers(text: &str) -> Result<Numbers, &'static str> {
    /// The cells of the largest magic square.
    const MAX_RANGE: u64 = 1 << 24;
    if text.trim().eq_ignore_ascii_case("any") {
        return Ok(Numbers::Any);
    }
    let range = |word: &str| {
        let (first, last) = word.split_once("..").unwrap_or((word, word));
        let (first, last) = (first.parse::<i64>().ok()?, last.parse::<i64>().ok()?);
        (first <= last && first.abs_diff(last) < MAX_RANGE).then_some(first..=last)
    };
    let words = text.split([',', ' ', '[', ']']).filter(|word| !word.is_empty());
    let ranges = words.map(range).collect::<Option<Vec<_>>>().filter(|ranges| !ranges.is_empty());
    let list = ranges.map(|ranges| Numbers::List(ranges.into_iter().flatten().collect()));
    list.ok_or("give whole numbers such as 2,4,6 or 0..8, or `any`")
}

fn one_of<T: Copy + Send + Sync>(
    choices: &'static [(&str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|choice| choice.0)).try_map(move |word| {
        let chosen = choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(&word));
        chosen.map(|choice| choice.1).ok_or("not one of the choices")
    })
}

/// `9`, or `5x8`.
pub(super) fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let size = length(text).map(|side| (side, side)).or_else(|| pair(text).ok());
    size.ok_or("give a side such as 9, or rows and columns such as 5x8")
}

/// `2x3`.
pub(super) fn pair(text: &str) -> Result<(usize, usize), &'static str> {
    let halves = text.split_once(['x', 'X', '×', ',']);
    let pair = halves.and_then(|(height, width)| length(height).zip(length(width)));
    pair.ok_or("give a height and a width, such as 2x3")
}

/// `24`, or `22-26`.
pub(super) fn range<T: FromStr + PartialOrd>(
    text: &str,
) -> Result<RangeInclusive<T>, &'static str> {
    let (low, high) = text.split_once(['-', '–']).unwrap_or((text, text));
    let ends = low.trim().parse().ok().zip(high.trim().parse().ok());
    let range = ends.map(|(low, high)| low..=high).filter(|it| !it.is_empty());
    range.ok_or("give a number, or the lowest and the highest with a - between them")
}

fn length(text: &str) -> Option<usize> {
    text.trim().parse().ok().filter(|&length| length > 0)
}

/// A time that is not negative. One too long to represent is as good as endless.
pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse::<f64>() {
        Ok(0.0) => Ok(Duration::ZERO),
        Ok(seconds) if seconds > 0.0 => {
            let time = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
            Ok(time.max(Duration::from_nanos(1)))
        }
        _ => Err("give a number of seconds such as 2.5, or 0 for no limit"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_and_times_are_read_or_refused() {
        assert_eq!((size("9"), size("5×8"), pair("2X3")), (Ok((9, 9)), Ok((5, 8)), Ok((2, 3))));
        assert!(size("0").is_err() && size("5x").is_err() && pair("6").is_err());
        assert_eq!(seconds("0.25"), Ok(Duration::from_millis(250)));
        assert_eq!(seconds("1e-30"), Ok(Duration::from_nanos(1)));
        assert!(seconds("-1").is_err() && seconds("nan").is_err());
    }
}

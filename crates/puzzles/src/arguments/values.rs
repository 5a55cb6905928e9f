//! Parsers for the values of flags.

use std::ffi::OsStr;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use puzzle_kit::{Engine, Format, Grade, Kind, Layout, Numbers, Paper, Symmetry, Variant};
use puzzle_read::settings::{GRADES, SYMMETRIES};
pub(super) use puzzle_read::settings::{pair, range, size};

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

/// Takes a paper's name or its size, and lists the names for help and completion.
#[derive(Clone)]
pub(super) struct PaperParser;

impl TypedValueParser for PaperParser {
    type Value = Paper;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Self::Value, clap::Error> {
        str::parse::<Paper>.parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(["a4", "a5", "letter"].into_iter().map(Into::into)))
    }
}

pub(super) fn format() -> impl TypedValueParser<Value = Format> {
    one_of(Format::NAMED)
}

pub(super) fn grade() -> impl TypedValueParser<Value = Grade> {
    one_of(GRADES)
}

pub(super) fn symmetry() -> impl TypedValueParser<Value = Symmetry> {
    one_of(SYMMETRIES)
}

pub(super) fn engine() -> impl TypedValueParser<Value = Engine> {
    one_of(&[
        ("auto", Engine::Auto),
        ("portable", Engine::Portable),
        ("backtrack", Engine::Backtrack),
    ])
}

pub(super) fn layout() -> impl TypedValueParser<Value = Layout> {
    one_of(Layout::NAMED)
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

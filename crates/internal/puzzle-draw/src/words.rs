//! Small pieces of English, and text that is safe to show.

use std::borrow::Cow;
use std::fmt::Display;
use std::time::Duration;

/// How many items a list in a sentence spells out.
const MAX_LISTED: usize = 8;

/// `a, b and c`, or `a, b, … and 12 more`.
pub fn list(items: &[impl Display]) -> String {
    list_of(items.iter().map(ToString::to_string))
}

/// Like [`list`], making only the items that are shown.
pub fn list_of(items: impl ExactSizeIterator<Item = String>) -> String {
    let count = items.len();
    let shown = if count > MAX_LISTED + 1 { MAX_LISTED } else { count };
    let mut items: Vec<_> = items.take(shown).collect();
    if shown < count {
        items.push(format!("{} more", grouped(count - shown)));
    }
    grid_core::listed(items, "and")
}

/// `1 cell`, `1,200 cells`.
pub fn counted(count: u64, one: &str, many: &str) -> String {
    format!("{} {}", grouped(count), if count == 1 { one } else { many })
}

/// A whole number with commas between its thousands.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A time to two or three figures: `31 µs`, `4.2 ms`, `1.5 s`.
pub fn duration(time: Duration) -> String {
    let seconds = time.as_secs_f64();
    let (amount, unit) = match seconds {
        ..0.000_999_5 => (seconds * 1e6, "µs"),
        ..0.999_5 => (seconds * 1e3, "ms"),
        _ => (seconds, "s"),
    };
    format!("{amount:.*} {unit}", usize::from(amount < 9.95))
}

/// `text` broken between words into lines of at most `width`, the later ones indented.
pub fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    let mut length = 0;
    for word in text.split(' ') {
        let letters = word.chars().count();
        match lines.last_mut() {
            Some(line) if length + 1 + letters <= width => {
                line.extend([" ", word]);
                length += 1 + letters;
            }
            last => {
                let indent = if last.is_some() { "  " } else { "" };
                lines.push(format!("{indent}{word}"));
                length = indent.len() + letters;
            }
        }
    }
    lines
}

/// Whether a character would act on a terminal, or reorder the text around it.
pub fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text from a file or a file name, with its control characters spelt out.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return text.into();
    }
    let mut safe = String::new();
    for character in text.chars() {
        match is_control(character) {
            true => safe.extend(character.escape_default()),
            false => safe.push(character),
        }
    }
    safe.into()
}

/// An error of the system in lower case, without its number.
pub fn describe(error: &std::io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or_default().to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_numbers_and_times_read_as_english() {
        assert_eq!(wrapped("one two three four", 7), ["one two", "  three", "  four"]);
        assert_eq!(list(&["a"]), "a");
        assert_eq!(list(&["a", "b", "c"]), "a, b and c");
        assert_eq!(list(&[7; 11]), "7, 7, 7, 7, 7, 7, 7, 7 and 3 more");
        assert_eq!(counted(1_234_567, "cell", "cells"), "1,234,567 cells");
        assert_eq!(duration(Duration::from_nanos(999_700)), "1.0 ms");
        assert_eq!(duration(Duration::from_micros(31)), "31 µs");
    }

    #[test]
    fn control_characters_never_stay_raw() {
        let text = "a\u{1b}[2J\u{9b}\u{202e}\"é\\";
        assert!(!printable(text).contains(is_control));
    }
}

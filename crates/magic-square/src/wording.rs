//! Pieces of the sentences in conflicts and hints.

use std::fmt::Display;

/// A list names this many things at most, and counts the rest.
const MAX_LISTED: usize = 8;

/// `a, b and c`, with `conjunction` before the last.
pub(crate) fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut items = items.into_iter();
    let mut words: Vec<_> = items.by_ref().take(MAX_LISTED).map(|item| item.to_string()).collect();
    match items.count() {
        0 => {}
        more => words.push(format!("{more} more")),
    }
    grid_core::listed(words, conjunction)
}

/// `once`, `twice`, `3 times`.
pub(crate) fn times(count: usize) -> String {
    match count {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        _ => format!("{count} times"),
    }
}

#[cfg(test)]
mod tests {
    use super::list;

    #[test]
    fn a_long_list_is_cut_short() {
        assert_eq!(list([1], "or"), "1");
        assert_eq!(list(1..=3, "or"), "1, 2 or 3");
        assert_eq!(list(1..=20, "and"), "1, 2, 3, 4, 5, 6, 7, 8 and 12 more");
    }
}

//! Phrases that the sentences of every kind need. They are no part of the stable API.

use std::fmt::Display;

/// `a`, `a and b`, or `a, b and c`, with `conjunction` before the last.
pub fn listed(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}

/// `1 cell` or `2 cells`, for a noun whose plural adds an s.
pub fn count_of(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `text` with a capital first.
pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_last_item_has_the_conjunction() {
        let lists = [0, 1, 2, 3].map(|last| super::listed(1..=last, "or"));
        assert_eq!(lists, ["", "1", "1 or 2", "1, 2 or 3"]);
    }
}

//! The brackets, strings and words of source text, in no language in particular.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    Open,
    Close,
    Comma,
    /// `;` or `|`, which end a row in MATLAB and MiniZinc.
    Bar,
    /// `=`, `:` or Essence's `be`, after a name.
    Assign,
    /// A string with its quotes.
    Quoted,
    /// A number, a blank or a null.
    Cell,
    /// A name that stands before a bracket, as a type or a function does.
    Callee,
    Word,
}

/// The tokens of `text`, without its comments.
pub(crate) fn tokens(text: &str) -> impl Iterator<Item = (Token, Range<usize>)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let (start, rest) = (at, &text[at..]);
            let first = rest.chars().next()?;
            let (token, length) = match first {
                '[' | '(' | '{' => (Some(Token::Open), 1),
                ']' | ')' | '}' => (Some(Token::Close), 1),
                ',' => (Some(Token::Comma), 1),
                ';' | '|' => (Some(Token::Bar), 1),
                '=' | ':' => (Some(Token::Assign), 1),
                '"' | '\'' | '`' => {
                    string_length(rest).map_or((None, 1), |length| (Some(Token::Quoted), length))
                }
                _ if first.is_whitespace() => (None, first.len_utf8()),
                _ => comment_length(&text[..at], rest)
                    .map_or_else(|| atom(rest), |length| (None, length)),
            };
            at += length;
            if let Some(token) = token {
                return Some((token, start..at));
            }
        }
    })
}

/// The text of a string without its quotes.
pub(crate) fn unquoted(string: &str) -> Range<usize> {
    let is_triple =
        string.len() >= 6 && (string.starts_with("\"\"\"") || string.starts_with("'''"));
    let quotes = if is_triple { 3 } else { 1 };
    quotes..string.len() - quotes
}

/// Whether a mark is some language's word for no value.
pub(crate) fn is_null(mark: &str) -> bool {
    matches!(
        mark,
        "" | "null" | "None" | "nil" | "nan" | "NaN" | "NA" | "Nothing" | "<>" | "–" | "—"
    )
}

/// A mark as grid text has it: `.` for a null, and no fraction on a whole number.
#[inline]
pub(crate) fn plain_mark(mark: &str) -> &str {
    if matches!(mark.as_bytes(), [b'0'..=b'9']) { mark } else { plain_word(mark) }
}

fn plain_word(mark: &str) -> &str {
    let mark = mark.trim();
    let whole = mark.strip_suffix(".0").or_else(|| mark.strip_suffix('.'));
    if is_null(mark) {
        "."
    } else {
        whole.filter(|whole| whole.parse::<i64>().is_ok()).unwrap_or(mark)
    }
}

fn atom(rest: &str) -> (Option<Token>, usize) {
    let length = rest
        .find(|end: char| end.is_whitespace() || "[](){},;|=:\"'`".contains(end))
        .unwrap_or(rest.len());
    let (word, after) = rest.split_at(length);
    let is_number = |byte: u8| byte.is_ascii_digit() || b".-_*?".contains(&byte);
    let token = match word {
        "+" | "&" | "\\" | "new" => None,
        "be" | "<-" => Some(Token::Assign),
        _ if word.bytes().all(is_number) || is_null(word) => Some(Token::Cell),
        _ if after.starts_with(['[', '(', '{']) => Some(Token::Callee),
        _ => Some(Token::Word),
    };
    (token, length)
}

/// `%` and `//` are also operators, so they start a comment only where no operand has ended.
fn comment_length(before: &str, rest: &str) -> Option<usize> {
    let line = || rest.find('\n').unwrap_or(rest.len());
    let follows_operand = || {
        let before = before.trim_end_matches([' ', '\t']);
        before.ends_with(|last: char| last.is_alphanumeric() || last == ')')
    };
    if rest.starts_with("/*") {
        Some(rest.find("*/").map_or(rest.len(), |end| end + 2))
    } else {
        let is_sign = rest.starts_with(['%', '$']) && !rest[1..].starts_with(char::is_alphabetic);
        (rest.starts_with('#') || ((is_sign || rest.starts_with("//")) && !follows_operand()))
            .then(line)
    }
}

/// The bytes of the string that `rest` starts with. A quote that is never closed starts none.
fn string_length(rest: &str) -> Option<usize> {
    let bytes = rest.as_bytes();
    let quotes =
        &bytes[..if bytes.starts_with(&[bytes[0]; 3]) && bytes[0] != b'`' { 3 } else { 1 }];
    let is_multiline = quotes.len() == 3 || bytes[0] == b'`';
    // Lisp quotes a list.
    let mut at = if rest.starts_with("'(") { return None } else { quotes.len() };
    while let Some(&byte) = bytes.get(at).filter(|&&byte| is_multiline || byte != b'\n') {
        if bytes[at..].starts_with(quotes) {
            return Some(at + quotes.len());
        }
        at += if byte == b'\\' { 2 } else { 1 };
    }
    None
}

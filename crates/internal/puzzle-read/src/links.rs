//! Links that hold a puzzle in their path, their query or their fragment. Nothing is fetched.

use grid_core::text::Place;

use crate::entry::{Entry, Found};
use crate::options::Options;
use crate::small_boards::small_board;
use crate::source::Piece;
use crate::{codes, rules};

/// Whether the line is a link and nothing else.
pub(crate) fn is_link(line: &str) -> bool {
    let line = line.trim();
    ["https://", "http://", "www."].iter().any(|start| line.starts_with(start))
        && !line.contains(char::is_whitespace)
}

/// Whether the line is a link with a puzzle in it. Any other link is a title.
pub(crate) fn holds_puzzle(line: &str) -> bool {
    is_link(line) && {
        let link = decode(line.trim());
        tails(&link).any(|tail| codes::find(tail).is_some()) || cells(&link).is_some()
    }
}

pub(crate) fn read(line: Piece, options: &Options) -> Found {
    let link = decode(line.text.trim());
    let piece = |text| {
        let offset = line.text.find(text).unwrap_or(0);
        Piece { text, place: line.slice(offset..offset).place }
    };
    if let Some((code, tail)) = tails(&link).find_map(|tail| Some((codes::find(tail)?, tail))) {
        return (code.read)(piece(tail), options);
    }
    let Some(cells) = cells(&link) else {
        return Err(
            line.error("this link holds no puzzle in a form that is read, and no page is fetched")
        );
    };
    // The host is left out: a site that is named after one variant also serves plain puzzles.
    let path = link
        .split_once("://")
        .map_or(&*link, |(_, rest)| rest)
        .split_once('/')
        .unwrap_or_default()
        .1;
    let is_unread = |word: &&str| rules::is_rule(word) && !rules::is_obeyed(word, options.kind);
    if let Some(rule) =
        path.split(['/', '?', '&', '#', '=', '.']).filter(|word| word.len() < 40).find(is_unread)
    {
        return Err(rules::refusal(rule, options.kind, Place::new(line.place.line(), 1)));
    }
    piece(cells).grid(options.kind).map(Entry::of)
}

/// What follows each `#`, `?` or `=`, which may be another program's code.
fn tails(link: &str) -> impl Iterator<Item = &str> {
    let tails = link.match_indices(['#', '?', '=']).take(16).map(|(at, _)| &link[at + 1..]);
    tails.map(|tail| tail.split('&').next().unwrap_or_default())
}

/// The first part of a link that has the cells of a board, and blanks if any part does.
fn cells(link: &str) -> Option<&str> {
    let is_board = |part: &&str| {
        let side = part.len().isqrt();
        let is_cell = |byte: u8| {
            byte.is_ascii_digit()
                || b".-_*xX".contains(&byte)
                || (side > 9 && byte.is_ascii_alphabetic())
        };
        let is_large = [9, 12, 16, 25].contains(&side) && side * side == part.len();
        let plain = part.bytes().filter(|byte| !byte.is_ascii_alphabetic()).count();
        (is_large && part.bytes().all(is_cell) && (side == 9 || 2 * plain > part.len()))
            || small_board(part).is_some_and(|board| board.has_repeat)
    };
    let mut boards = link.split(['/', '?', '&', '#', '=', ':', ';']).filter(is_board);
    boards
        .clone()
        .find(|board| board.contains(['0', '.', '-', '_', '*', 'x']))
        .or_else(|| boards.next())
}

/// The link without its `%` escapes.
fn decode(link: &str) -> String {
    let mut parts = link.split('%');
    let mut bytes = parts.next().unwrap_or_default().as_bytes().to_vec();
    for part in parts {
        let byte = part.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok());
        bytes.push(byte.unwrap_or(b'%'));
        bytes.extend(part[if byte.is_some() { 2 } else { 0 }..].bytes());
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

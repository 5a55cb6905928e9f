//! The command's own `board` format, so that what it shows can be read again.
//!
//! A heading such as `Friday: 9×9 X-Sudoku` gives the header of the frame below it, and a frame
//! under `Solution` is that puzzle's solution. Everything outside the frames is commentary.
//!
//! A variant's heavy frame does not hold all its rules. It is read from the line of JSON below it.

mod frame;

use std::sync::Arc;

use crate::decode::decode_line;
use crate::entry::{Entries, Entry, Found, Key};
use crate::head::Head;
use crate::json;
use crate::options::{Heading, KindInfo, Options};
use crate::punctuation;
use crate::source::Piece;
use crate::value::Node;
use crate::words::{integers, quote};
use frame::Frame;

/// What stands before the JSON of a variant.
pub const DATA_LEAD: &str = "As data: ";

/// The most lines from a heading to its frame's corner, with a caption and the columns' names.
const MAX_LINES_TO_FRAME: usize = 5;

const ONLY_DRAWN: &str =
    "this drawing of a variant cannot be read back; save the puzzle with --format toml";

/// Whether the text has a heading with a frame below it.
pub(crate) fn recognises(head: &Head) -> bool {
    let corners = ["┌", "┏"].map(|corner| memchr::memmem::find(head.bytes, corner.as_bytes()));
    let Some(corner) = corners.into_iter().flatten().min() else { return false };
    let above = head.bytes[..corner].strip_suffix(b"\n").unwrap_or(&head.bytes[..corner]);
    let mut lines = above.rsplit(|&byte| byte == b'\n').take(MAX_LINES_TO_FRAME);
    lines.any(|line| split_heading(&decode_line(line), head.options).is_some())
}

pub(crate) fn read(text: Arc<String>, options: &Options) -> Entries {
    let mut found: Vec<Found> = Vec::new();
    let (mut heading, mut is_solution, mut has_candidates) = (None::<Found>, false, false);
    let mut awaits_data = false;
    let mut lines = text.lines().zip(1..);
    while let Some((line, number)) = lines.next() {
        let piece = Piece::at_line(line, number);
        if line.trim_start().starts_with('┏') && heading.take().is_some() {
            found.push(Err(piece.error(ONLY_DRAWN)));
            awaits_data = true;
        }
        if let Some(last) = found.last_mut().filter(|_| awaits_data && line.starts_with(DATA_LEAD))
        {
            *last = json::read_line(piece.slice(DATA_LEAD.len()..line.len()), options);
            continue;
        }
        if awaits_data || !line.trim_start().starts_with('┌') {
            let new = read_heading(piece, options);
            awaits_data &= new.is_none();
            has_candidates = new.is_none() && (has_candidates || line == "Candidates");
            is_solution = new.is_none() && (is_solution || line.starts_with("Solution"));
            heading = new.or(heading);
            continue;
        }
        let inside = lines
            .by_ref()
            .map(|(line, _)| line)
            .take_while(|line| !line.trim_start().starts_with('└'));
        let above = heading.as_ref().or(found.last()).and_then(|entry| entry.as_ref().ok());
        let symbols = above.and_then(|entry| punctuation::symbols(&entry.header, options));
        let frame = Frame::new(inside, number + 1, has_candidates, symbols);
        match (heading.take(), found.last_mut()) {
            (Some(entry), _) => found.push(entry.and_then(|entry: Entry| {
                let kind = entry.header.kind(options);
                let grid = Some(frame.givens(kind)?);
                // A large empty board is not drawn above its solution.
                Ok(if is_solution {
                    Entry { solution: grid, ..entry }
                } else {
                    Entry { grid, work: frame.work(kind)?, ..entry }
                })
            })),
            (None, Some(Ok(entry))) if is_solution => {
                match frame.givens(entry.header.kind(options)) {
                    Ok(solution) => entry.solution = Some(solution),
                    Err(error) => found.push(Err(error)),
                }
            }
            // Any other frame shows the same puzzle again, with some cells marked.
            _ => {}
        }
        (is_solution, has_candidates) = (false, false);
    }
    Box::new(found.into_iter())
}

/// The title of a heading, its size, its kind, and the rest.
fn split_heading<'a>(line: &'a str, options: &Options) -> Option<(&'a str, [&'a str; 2], &'a str)> {
    let starts = line.rmatch_indices(": ").map(|(at, _)| at + 2).chain([0]);
    starts.take(4).find_map(|start| {
        let (size, rest) = line[start..].split_once(' ')?;
        let (kind, rest) = rest.split_once(", ").unwrap_or((rest, ""));
        let is_size = size.contains('×') && integers::<usize>(size).is_some();
        let title = &line[..start.saturating_sub(2)];
        (is_size && options.find_kind(kind).is_some()).then_some((title, [size, kind], rest))
    })
}

fn read_heading(line: Piece, options: &Options) -> Option<Found> {
    let (title, [size, kind], rest) = split_heading(line.text, options)?;
    let own = options.find_kind(kind)?;
    let mut entry = Entry::at(line.place);
    let mut set = |key, text: &str| entry.set(key, Node::new(text, line.place));
    let mut read = || {
        set(Key::Size, size)?;
        set(Key::Kind, kind)?;
        if !title.is_empty() {
            set(Key::Title, title)?;
        }
        rest.split(", ").filter(|phrase| !phrase.is_empty()).try_for_each(|phrase| {
            let unknown =
                || line.error(format!("{} means nothing for kind {}", quote(phrase), own.name));
            if phrase.starts_with("with ") {
                let advice = "cannot be read from its drawing; save it with --format toml";
                return Err(line.error(format!("a board {} {advice}", phrase.escape_debug())));
            }
            let (name, value) = read_phrase(phrase, own).ok_or_else(unknown)?;
            set(Key::Owned(name), value)
        })
    };
    Some(read().map(|()| entry))
}

/// The key that a phrase of a heading states, and its value.
fn read_phrase(phrase: &str, kind: KindInfo) -> Option<(&'static str, &str)> {
    let shown = || kind.keys.iter().filter(|key| key.heading != Heading::Omitted);
    let after_name =
        shown().find_map(|key| Some((key.name, phrase.strip_prefix(key.name)?.strip_prefix(' ')?)));
    after_name
        .or_else(|| {
            let mut nouns = shown().filter(|key| key.heading == Heading::Noun);
            nouns
                .find_map(|key| Some((key.name, phrase.strip_suffix(key.name)?.strip_suffix(' ')?)))
        })
        .or_else(|| shown().find(|key| key.heading == Heading::Bare).map(|key| (key.name, phrase)))
}

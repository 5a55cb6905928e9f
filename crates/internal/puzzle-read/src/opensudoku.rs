//! OpenSudoku's XML, in which each puzzle is the `data` or the `cells_data` of a `<game>`.
//!
//! That is 81 digits, or a saved game: `version: N`, and then fields that each end in `|`. A cell
//! has its value, its marks, from version 4 a second set of marks, from version 5 a colour, and
//! last a 1 if the player may edit it.

use std::sync::Arc;

use grid_core::text::{GridText, Place};
use grid_core::{ParseError, Position};
use quick_xml::events::{BytesStart, Event};

use crate::cells::Stated;
use crate::entry::{Entries, Entry, Found};
use crate::head::Head;
use crate::options::Options;
use crate::source::{Locator, MAX_NESTING, Piece, too_deep};
use crate::words::quote;
use crate::work::Lists;

pub(crate) fn recognises(head: &Head) -> bool {
    let starts = ["<?xml", "<opensudoku", "<!--", "<!DOCTYPE"];
    starts.iter().any(|start| head.first_line().starts_with(start))
}

/// How far a file has been read.
#[derive(Clone, Copy)]
struct Progress {
    offset: usize,
    place: Place,
    depth: usize,
}

pub(crate) fn read(text: Arc<String>, options: &Options) -> Entries {
    let options = options.clone();
    let mut progress = Some(Progress { offset: 0, place: Place::START, depth: 0 });
    Box::new(std::iter::from_fn(move || match next_game(&text, progress.take()?, &options) {
        Ok(game) => game.map(|(found, next)| {
            progress = Some(next);
            found
        }),
        Err(error) => Some(Err(error)),
    }))
}

fn next_game(
    text: &str,
    from: Progress,
    options: &Options,
) -> Result<Option<(Found, Progress)>, ParseError> {
    let rest = Piece { text: &text[from.offset..], place: from.place };
    let (mut xml, mut depth) = (quick_xml::Reader::from_str(rest.text), from.depth);
    xml.config_mut().allow_unmatched_ends = true;
    let mut locator = Locator::new(rest);
    loop {
        let start = xml.buffer_position() as usize;
        let event = xml.read_event();
        let end = xml.buffer_position() as usize;
        let source = locator.piece(start..end);
        let event =
            event.map_err(|error| source.error(format!("this is not valid XML: {error}")))?;
        match &event {
            Event::Start(_) if depth == MAX_NESTING => return Err(too_deep(source.place)),
            Event::Start(_) => depth += 1,
            Event::End(_) => depth = depth.saturating_sub(1),
            Event::Eof if depth > 0 => {
                return Err(source.error("the file ends before its XML does"));
            }
            Event::Eof => return Ok(None),
            _ => {}
        }
        if let Event::Start(tag) | Event::Empty(tag) = event
            && tag.name().as_ref() == "game"
        {
            // The parser passes over a byte-order mark without counting it.
            let end = (end..=rest.text.len())
                .find(|&end| rest.text.is_char_boundary(end))
                .unwrap_or(rest.text.len());
            let next = Progress { offset: from.offset + end, place: locator.place(end), depth };
            return Ok(Some((game(&tag, source, options), next)));
        }
    }
}

fn game(tag: &BytesStart, source: Piece, options: &Options) -> Found {
    let data =
        ["cells_data", "data"].into_iter().find_map(|name| tag.try_get_attribute(name).ok()?);
    let data = data.ok_or_else(|| source.error("this game has no `data`"))?;
    let start = source.text.find(&*data.value).unwrap_or(0);
    let data = source.slice(start..start + data.value.len());
    match data.text.strip_prefix("version:") {
        Some(saved) => saved_game(Piece { text: saved.trim_start(), ..data }),
        None => data.grid(options.kind).map(Entry::of),
    }
}

fn saved_game(saved: Piece) -> Found {
    let (version, fields) =
        saved.text.split_once(['&', '\n', '\r', ' ']).unwrap_or((saved.text, ""));
    let per_cell = match version {
        "1" | "2" | "3" => 3,
        "4" => 4,
        "5" => 5,
        _ => {
            return Err(saved.error(format!(
                "this game is in data version {}, and versions 1 to 5 are read",
                quote(version)
            )));
        }
    };
    // Version 2 writes a bar too many after a cell's marks.
    let fields =
        fields.rsplit([';', '\n', ' ']).find(|part| part.contains('|')).unwrap_or_default();
    let fields: Vec<&str> =
        fields.split('|').filter(|field| !field.is_empty()).take(82 * per_cell).collect();
    let is_cell = |cell: &[&str]| {
        matches!(cell[0].as_bytes(), [b'0'..=b'9']) && matches!(cell[per_cell - 1], "0" | "1")
    };
    if fields.len() != 81 * per_cell || !fields.chunks(per_cell).all(is_cell) {
        return Err(
            saved.error(format!("this is not the 81 cells of a game in data version {version}"))
        );
    }
    let (mut givens, mut entries, mut marks) = (GridText::new(), GridText::new(), Vec::new());
    for (index, cell) in fields.chunks(per_cell).enumerate() {
        givens.push(if cell[per_cell - 1] == "0" { cell[0] } else { "." }, saved.place);
        entries.push(cell[0], saved.place);
        // Marks are a list in version 1, and later a bit for each digit.
        let is_marked = |digit: &i64| {
            cell[1..per_cell.min(4) - 1].iter().any(|set| match version {
                "1" => set.split(',').any(|mark| mark.parse() == Ok(*digit)),
                _ => set.parse().is_ok_and(|bits: u32| bits >> (digit - 1) & 1 == 1),
            })
        };
        let digits: Vec<i64> = (1..=9).filter(is_marked).collect();
        if cell[0] == "0" && !digits.is_empty() {
            marks.push((Position::from_index(index, 9), digits));
        }
    }
    let mut entry = Entry::of(givens);
    if fields.chunks(per_cell).any(|cell| cell[0] != "0" && cell[per_cell - 1] == "1") {
        entry.work.entries = Some(entries.into());
    }
    entry.work.marks =
        (!marks.is_empty()).then_some(Lists::Values(Stated { value: marks, place: saved.place }));
    Ok(entry)
}

//! OpenSudoku's XML, in which each puzzle is the `data` of a `<game>`.

use std::sync::Arc;

use grid_core::ParseError;
use grid_core::text::GridText;
use quick_xml::events::{BytesStart, Event};

use crate::entry::{Entries, Entry, Found};
use crate::head::Head;
use crate::options::Options;
use crate::source::{Locator, MAX_NESTING, Piece, too_deep};

pub(crate) fn recognises(head: &Head) -> bool {
    let starts = ["<?xml", "<opensudoku", "<!--", "<!DOCTYPE"];
    starts.iter().any(|start| head.first_line().starts_with(start))
}

pub(crate) fn read(text: Arc<String>, options: &Options) -> Entries {
    let mut found = Vec::new();
    if let Err(error) = read_games(&text, options, &mut found) {
        found.push(Err(error));
    }
    Box::new(found.into_iter())
}

fn read_games(text: &str, options: &Options, found: &mut Vec<Found>) -> Result<(), ParseError> {
    let (mut xml, mut depth) = (quick_xml::Reader::from_str(text), 0);
    let mut locator = Locator::new(Piece::at_line(text, 1));
    loop {
        let start = xml.buffer_position() as usize;
        let event = xml.read_event();
        let source = locator.piece(start..xml.buffer_position() as usize);
        let event =
            event.map_err(|error| source.error(format!("this is not valid XML: {error}")))?;
        match &event {
            Event::Start(_) if depth == MAX_NESTING => return Err(too_deep(source.place)),
            Event::Start(_) => depth += 1,
            Event::End(_) => depth = depth.saturating_sub(1),
            Event::Eof if depth > 0 => {
                return Err(source.error("the file ends before its XML does"));
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
        if let Event::Start(tag) | Event::Empty(tag) = event
            && tag.name().as_ref() == "game"
        {
            found.push(game(&tag, source, options));
        }
    }
}

fn game(tag: &BytesStart, source: Piece, options: &Options) -> Found {
    let data = tag.try_get_attribute("data").ok().flatten();
    let data = data.ok_or_else(|| source.error("this game has no `data`"))?;
    let start = source.text.find(&*data.value).unwrap_or(0);
    let data = source.slice(start..start + data.value.len());
    if !data.text.starts_with("version:") {
        return data.grid(options.kind).map(Entry::of);
    }
    // A saved game has `value|notes|editable|` for each cell. Only a given is not editable.
    let fields: Vec<&str> = data.text.split('|').take(3 * 81 + 3).collect();
    let mut grid = GridText::new();
    for [value, _, editable] in fields.as_chunks().0 {
        let value = value.rsplit([';', '\n', ' ']).next().unwrap_or_default();
        grid.push(if *editable == "0" { value } else { "." }, data.place);
    }
    Ok(Entry { place: data.place, ..Entry::of(grid) })
}

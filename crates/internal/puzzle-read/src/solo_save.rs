//! The save files of Simon Tatham's Portable Puzzle Collection, for Solo.
//!
//! Each line is `KEY     :LENGTH:VALUE`. The parameters and `DESC` make a game id, and the moves up
//! to `STATEPOS` are the player's: `R` enters a digit and `P` turns a pencil mark on or off.

use std::collections::BTreeMap;
use std::sync::Arc;

use grid_core::Position;
use grid_core::text::{GridText, Place};

use crate::cells::{Cells, Notation, Stated};
use crate::codes;
use crate::entry::{Entries, Entry, Found};
use crate::head::Head;
use crate::options::Options;
use crate::source::Piece;
use crate::words::quote;
use crate::work::Lists;

pub(crate) fn recognises(head: &Head) -> bool {
    head.first_line().starts_with("SAVEFILE:")
}

pub(crate) fn read(text: Arc<String>, options: &Options) -> Entries {
    Box::new(std::iter::once(game(&text, options)))
}

/// The keys of a file, with their values.
fn fields(text: &str) -> impl Iterator<Item = (&str, Piece<'_>)> {
    text.lines().zip(1..).filter_map(|(line, number)| {
        let (key, rest) = line.split_once(':')?;
        let (_, value) = rest.split_once(':')?;
        let place = Place::new(number, line.len() - value.len() + 1);
        Some((key.trim(), Piece { text: value.trim_end(), place }))
    })
}

fn game(text: &str, options: &Options) -> Found {
    let get = |name| fields(text).find(|&(key, _)| key == name).map(|(_, value)| value);
    let need = |name| {
        get(name)
            .ok_or_else(|| Piece::at_line("", 1).error(format!("this save file has no `{name}`")))
    };
    let game = need("GAME")?;
    if game.text != "Solo" {
        return Err(game.error(format!(
            "this is a saved game of {}, and only Solo's are read",
            quote(game.text)
        )));
    }
    let (shape, cells) = (need("CPARAMS").or_else(|_| need("PARAMS"))?.text, need("DESC")?);
    // The symmetry and the difficulty follow the shape, and are no part of an id.
    let shape = shape.split(['a', 'd', 'm', 'r']).next().unwrap_or_default();
    let id = format!("{shape}:{}", cells.text);
    let code = codes::find(&id).ok_or_else(|| cells.error("this is not a puzzle of Solo"))?;
    let place =
        Place::new(cells.place.line(), cells.place.column().saturating_sub(shape.len() + 1).max(1));
    let mut entry = (code.read)(Piece { text: &id, place }, options)?;
    let played = get("STATEPOS").and_then(|position| position.text.parse::<usize>().ok());
    let moves = fields(text).filter(|(key, _)| ["MOVE", "SOLVE", "RESTART"].contains(key));
    replay(&mut entry, moves.take(played.map_or(usize::MAX, |states| states.saturating_sub(1))));
    Ok(entry)
}

fn replay<'a>(entry: &mut Entry, moves: impl Iterator<Item = (&'a str, Piece<'a>)>) {
    let (side, place) = (entry.grid.as_ref().map_or(0, Cells::side), entry.place);
    let (mut values, mut marks) = (BTreeMap::new(), BTreeMap::<usize, Vec<i64>>::new());
    for (key, change) in moves {
        let numbers = change.text.get(1..).unwrap_or_default().split(',');
        let numbers: Vec<usize> = numbers.map_while(|number| number.parse().ok()).collect();
        match (change.text.bytes().next(), &numbers[..]) {
            _ if key == "RESTART" => (values, marks) = Default::default(),
            (Some(b'S'), all) => values = all.iter().copied().enumerate().collect(),
            (Some(b'M'), _) => {
                marks = (0..side * side).map(|cell| (cell, (1..=side as i64).collect())).collect()
            }
            (Some(action), &[column, row, digit]) if column < side && row < side => {
                let cell = row * side + column;
                if action == b'P' && digit > 0 {
                    let (digits, digit) = (marks.entry(cell).or_default(), digit as i64);
                    match digits.binary_search(&digit) {
                        Ok(at) => drop(digits.remove(at)),
                        Err(at) => digits.insert(at, digit),
                    }
                } else {
                    values.insert(cell, digit);
                    marks.remove(&cell);
                }
            }
            _ => {}
        }
    }
    values.retain(|_, digit| *digit > 0);
    let givens: Vec<bool> = entry
        .grid
        .iter()
        .flat_map(|grid| grid.text.marks())
        .map(|mark| !mark.is_blank() && mark.text() != "0")
        .collect();
    marks.retain(|cell, _| !values.contains_key(cell) && givens.get(*cell) == Some(&false));
    if !values.is_empty() {
        let mut text = GridText::new();
        (0..side * side)
            .for_each(|cell| text.push(&values.get(&cell).unwrap_or(&0).to_string(), place));
        entry.work.entries = Some(Cells { notation: Notation::Values, ..text.into() });
    }
    let value: Vec<_> = marks
        .into_iter()
        .map(|(cell, digits)| (Position::from_index(cell, side), digits))
        .collect();
    entry.work.marks = (!value.is_empty()).then_some(Lists::Values(Stated { value, place }));
}

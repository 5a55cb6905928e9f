//! What a player or a setter does to the chosen cells.

use puzzle_kit::{AnyPuzzle, Position};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::fault::Fault;
use crate::position::{self, Keys};

/// A symbol is as it was typed, and an empty one erases.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Move {
    Enter(String),
    /// Adds the mark to every cell, or takes it from them if they all have it.
    Mark(String),
    FillMarks,
    /// Takes away all entries and marks.
    Restart,
    Give(String),
    /// Makes a cage with this sum, or with none, in place of those that it overlaps.
    Cage(Option<i64>),
    Uncage,
    Regions(Vec<Vec<u32>>),
    /// Blocks the open cells, and opens the blocked ones.
    Holes,
}

impl Move {
    pub(crate) fn make(self, mut puzzle: AnyPuzzle, cells: &[usize]) -> Result<AnyPuzzle, Fault> {
        let (givens, columns) = (puzzle.values(), puzzle.size().1);
        let cells: Vec<_> = cells.iter().map(|&cell| Position::from_index(cell, columns)).collect();
        // Givens among several chosen cells are passed over; one alone gets the kit's refusal.
        let open = || cells.iter().copied().filter(|&at| cells.len() == 1 || givens[at].is_none());
        match self {
            Self::Enter(symbol) | Self::Mark(symbol) if symbol.is_empty() => {
                for at in open() {
                    match puzzle.entries()[at] {
                        Some(_) => puzzle.erase(at)?,
                        None => puzzle.set_marks(at, &[])?,
                    }
                }
            }
            Self::Enter(symbol) => {
                let value = value_of(&puzzle, &symbol)?;
                open().try_for_each(|at| puzzle.set(at, value))?;
            }
            Self::Mark(symbol) => {
                let (value, marks) = (value_of(&puzzle, &symbol)?, puzzle.marks());
                let of = |at| marks.get(at).unwrap_or_default();
                let is_added = !open().all(|at| of(at).contains(&value));
                for at in open() {
                    let others = of(at).iter().copied().filter(|&it| it != value);
                    let values: Vec<_> = others.chain(is_added.then_some(value)).collect();
                    puzzle.set_marks(at, &values)?;
                }
            }
            Self::FillMarks => puzzle.fill_marks(),
            Self::Restart => return set(&puzzle, |_| ()),
            Self::Give(symbol) => {
                let value = (!symbol.is_empty()).then(|| value_of(&puzzle, &symbol)).transpose()?;
                return set(&puzzle, |keys| give(keys, &cells, value));
            }
            Self::Cage(sum) => {
                let names: Vec<_> = cells.iter().map(ToString::to_string).collect();
                let mut cage = json!({ "cells": names });
                sum.into_iter().for_each(|sum| cage["sum"] = sum.into());
                return set(&puzzle, |keys| recage(keys, &cells, Some(cage)));
            }
            Self::Uncage => return set(&puzzle, |keys| recage(keys, &cells, None)),
            Self::Regions(rows) => {
                return set(&puzzle, |keys| {
                    keys.remove("box");
                    keys.insert("regions".into(), json!(rows));
                    rename(keys, "sudoku", "jigsaw");
                });
            }
            Self::Holes => {
                let look = puzzle.look();
                let kept = look.blocked().iter().filter(|at| !cells.contains(at));
                let added = cells.iter().filter(|at| !look.blocked().contains(at));
                let holes: Vec<_> = kept.chain(added).map(|at| [at.row(), at.column()]).collect();
                return set(&puzzle, |keys| {
                    give(keys, &cells, None);
                    keys.insert("blocked".into(), json!(holes));
                });
            }
        }
        Ok(puzzle)
    }
}

fn value_of(puzzle: &AnyPuzzle, symbol: &str) -> Result<i64, Fault> {
    let value = match puzzle.look().alphabet() {
        Some(it) => it.value(symbol).map(i64::from),
        None => symbol.parse().ok(),
    };
    value.ok_or_else(|| Fault::new(format!("{symbol} is not a value of this board")))
}

/// The puzzle with a change to its keys, and without the work on it.
fn set(puzzle: &AnyPuzzle, change: impl FnOnce(&mut Keys)) -> Result<AnyPuzzle, Fault> {
    let mut keys = position::keys(puzzle)?;
    keys.retain(|key, _| !matches!(key.as_str(), "entries" | "marks" | "meta"));
    change(&mut keys);
    position::read(&Value::Object(keys).to_string())
}

fn give(keys: &mut Keys, cells: &[Position], value: Option<i64>) {
    for at in cells {
        keys["puzzle"][at.row() - 1][at.column() - 1] = json!(value);
    }
}

/// Removes the cages that have any of `cells`, and adds `new`.
fn recage(keys: &mut Keys, cells: &[Position], new: Option<Value>) {
    let is_chosen = |name: &Value| cells.iter().any(|at| *name == at.to_string());
    let is_apart = |cage: &Value| !cage["cells"].as_array().into_iter().flatten().any(is_chosen);
    let old = keys.remove("cages").and_then(|cages| cages.as_array().cloned());
    let cages: Vec<_> = old.into_iter().flatten().filter(is_apart).chain(new).collect();
    if cages.is_empty() {
        rename(keys, "killer", "sudoku");
    } else {
        rename(keys, "sudoku", "killer");
        keys.insert("cages".into(), cages.into());
    }
}

fn rename(keys: &mut Keys, kind: &str, new_kind: &str) {
    if keys["kind"] == kind {
        keys["kind"] = new_kind.into();
    }
}

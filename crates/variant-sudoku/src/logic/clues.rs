//! What one line, mark or custom rule shows, by its own propagation, and what one cell shows about
//! its neighbours.

use grid_core::listed;

use super::deduction::{Deduction, Effect, Tenths, Wanted};
use super::geometry::{Constraint, Geometry};
use super::notes::{Notes, Removals, each_digit};
use super::technique::Technique;
use super::words::Words;
use crate::clue::{Clue, GlobalRule};
use crate::digits::{all, bit, digits};
use crate::layout::Cell;

/// The rating of any clue with one blank left, and of the neighbours of a filled cell.
const LAST_BLANK: Tenths = 13;
const NEIGHBOURS_OF_A_BLANK: Tenths = 27;
pub(super) const BLOCKED: Tenths = 35;

/// The most cells whose candidates a sentence spells out.
const MAX_FACTS: usize = 4;

/// The technique of a clue, and its rating while it has several blanks.
fn technique(clue: &Clue) -> (Technique, Tenths) {
    match clue {
        Clue::Odd(_) | Clue::Even(_) => (Technique::Parity, LAST_BLANK),
        Clue::Thermo(_) => (Technique::Thermometer, 15),
        Clue::Whisper(_) | Clue::Palindrome(_) => (Technique::Line, 20),
        Clue::Renban(_) | Clue::RegionSumLine(_) => (Technique::Line, 24),
        Clue::Arrow { .. } => (Technique::Arrow, 22),
        Clue::LittleKiller { .. } => (Technique::LittleKiller, 24),
        Clue::Sandwich { .. } => (Technique::Sandwich, 28),
        Clue::Custom(_) => (Technique::CustomRule, 24),
        _ => (Technique::Mark, 15),
    }
}

/// What a clue demands, as a clause about it.
fn demand(words: &Words, constraint: &Constraint) -> String {
    let rules = words.geometry.rules;
    let title = rules.with_meaning(constraint.index, |meaning| meaning.title());
    words.mark(&constraint.cells);
    match &rules.clues[constraint.index] {
        Clue::Odd(at) => format!("cell {at} is marked odd"),
        Clue::Even(at) => format!("cell {at} is marked even"),
        Clue::GreaterThan([high, low]) => format!("the sign makes {high} greater than {low}"),
        Clue::WhiteDot(_) => format!("{title} joins consecutive digits"),
        Clue::BlackDot(_) => format!("{title} joins a digit and its double"),
        Clue::X(_) => format!("{title} joins digits that add up to 10"),
        Clue::V(_) => format!("{title} joins digits that add up to 5"),
        Clue::Thermo(cells) => format!("the {} digits on {title} must rise", cells.len()),
        Clue::Arrow { circle, cells } => {
            format!("the arrow through {} adds up to {circle}", listed(cells, "and"))
        }
        Clue::Whisper(_) => format!("neighbours on {title} differ by 5 or more"),
        Clue::Renban(cells) => format!("{title} holds a run of {} digits", cells.len()),
        Clue::Palindrome(_) => format!("{title} reads the same from both ends"),
        Clue::RegionSumLine(_) => format!("{title} has the same sum in each box"),
        Clue::Sandwich { line, sum } => {
            let (low, high) = (words.digit(1), words.digit(bit(rules.layout.side as u32)));
            format!("the digits between the {low} and the {high} of {line} add up to {sum}")
        }
        Clue::LittleKiller { cells, sum } => {
            format!("the {} cells of {title} add up to {sum}", cells.len())
        }
        Clue::Custom(rule) => match rule.sentence().trim_end_matches('.') {
            "" => format!("{title} must hold"),
            sentence => format!("{title} must hold (\"{sentence}\")"),
        },
        _ => format!("{title} must hold"),
    }
}

pub(super) fn examine(
    geometry: &Geometry,
    notes: &Notes,
    index: usize,
    wanted: Wanted,
) -> Option<Deduction> {
    let constraint = &geometry.constraints[index];
    let (technique, tenths) = technique(&geometry.rules.clues[constraint.index]);
    let blanks = constraint.cells.iter().filter(|&&cell| notes.is_blank(cell)).count();
    let tenths = if blanks > 1 { tenths } else { LAST_BLANK };
    if wanted.takes(technique, tenths) {
        let effect = propagate(constraint, notes, &mut notes.masks().to_vec());
        if let Some(effect) = effect {
            return Some(Deduction::new(technique, tenths, effect, move |words| {
                tell(words, index)
            }));
        }
    }
    if blanks < 2 || !wanted.takes(Technique::BlockedClue, BLOCKED) {
        return None;
    }
    let effect = Effect::removing(blockers(geometry, notes, constraint))?;
    Some(Deduction::new(Technique::BlockedClue, BLOCKED, effect, move |words| {
        let demand = demand(words, &words.geometry.constraints[index]);
        format!(
            "{demand}. That fails if a digit which it needs is taken from the cells that see it"
        )
    }))
}

/// What the clue does to `notes` when it is propagated on `masks`.
fn propagate(constraint: &Constraint, notes: &Notes, masks: &mut [u16]) -> Option<Effect> {
    if !constraint.network.propagate(masks) {
        return Some(Effect::Contradiction);
    }
    Effect::removing(notes.beyond(constraint.cells.iter().map(|&c| (c, masks[usize::from(c)]))))
}

/// The demand, and the cells whose candidates the result depends on.
fn tell(words: &Words, index: usize) -> String {
    let (constraint, notes) = (&words.geometry.constraints[index], words.notes);
    let (mut masks, all) = (notes.masks().to_vec(), all(words.geometry.side));
    let effect = propagate(constraint, notes, &mut masks.clone());
    let mut facts = Vec::new();
    for &cell in &constraint.cells {
        masks[usize::from(cell)] = all;
        if propagate(constraint, notes, &mut masks.clone()) != effect {
            masks[usize::from(cell)] = notes.mask(cell);
            facts.push(words.state(cell));
        }
    }
    let demand = demand(words, constraint);
    let text = match facts.len() {
        0 => demand,
        1..=MAX_FACTS => format!("{demand}. Here {}", listed(facts, "and")),
        _ => format!("{demand}, with only the candidates that are left there"),
    };
    if effect == Some(Effect::Contradiction) { format!("{text}, so that fails") } else { text }
}

/// The candidates, on the clue or off it, that would leave it with no way to be filled.
fn blockers(geometry: &Geometry, notes: &Notes, constraint: &Constraint) -> Removals {
    let (mut masks, mut removals) = (notes.masks().to_vec(), Vec::new());
    for cell in notes.blanks() {
        let is_on_it = constraint.cells.contains(&cell);
        for digit in each_digit(notes.mask(cell)) {
            let loses = |&&own: &&Cell| notes.mask(own) & digit != 0 && geometry.sees(cell, own);
            if constraint.cells.iter().filter(loses).count() < if is_on_it { 1 } else { 2 } {
                continue;
            }
            masks.copy_from_slice(notes.masks());
            masks[usize::from(cell)] = digit;
            constraint
                .cells
                .iter()
                .filter(loses)
                .for_each(|&own| masks[usize::from(own)] &= !digit);
            if !constraint.network.propagate(&mut masks) {
                removals.push((cell, digit));
            }
        }
    }
    removals
}

/// Removes from a cell's neighbours the digits that go with none of its own.
pub(super) fn examine_neighbours(
    geometry: &Geometry,
    notes: &Notes,
    index: usize,
    wanted: Wanted,
) -> Option<Deduction> {
    let around = &geometry.neighbourhoods[index];
    let (centre, rule) = (around.centre, around.rule.rule);
    let tenths = if notes.is_blank(centre) { NEIGHBOURS_OF_A_BLANK } else { LAST_BLANK };
    if !wanted.takes(Technique::Neighbours, tenths) {
        return None;
    }
    let kept = |&other: &Cell| {
        let fits = |&theirs: &u32| {
            let differs = |own| own != theirs || !geometry.sees(centre, other);
            digits(notes.mask(centre)).any(|own| around.rule.allows(own, theirs) && differs(own))
        };
        (other, digits(notes.mask(other)).filter(fits).map(bit).sum())
    };
    let removals = notes.beyond(around.others.iter().map(kept));
    let is_broken = removals.iter().any(|gone| !notes.is_blank(gone.0));
    let effect = if is_broken { Effect::Contradiction } else { Effect::removing(removals)? };
    Some(Deduction::new(Technique::Neighbours, tenths, effect, move |words| {
        let demand = match rule {
            GlobalRule::NonConsecutive => "cells that share a side are never consecutive",
            GlobalRule::AllWhiteDots => "neighbours with no dot are not consecutive",
            GlobalRule::AllDots => "neighbours with no dot are neither consecutive nor double",
            _ => "neighbours with no X or V add up to neither 10 nor 5",
        };
        let clash = if is_broken { ", which clashes with a neighbour" } else { "" };
        format!("{demand}, and {}{clash}", words.state(centre))
    }))
}

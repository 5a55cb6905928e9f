//! Simple colouring: two colours for the places of one value.
//!
//! Where a house has just two places for the value, they get opposite colours, and the colours
//! spread from house to house. One colour holds the value throughout, and the other nowhere. So a
//! colour that sees itself is false, and so is any other place that sees both colours.

use super::links::StrongLink;
use crate::Technique;
use crate::bits::{Mask, bit, is_pair};
use crate::collector::Collector;
use crate::deduction::Deduction;
use crate::marks::{Candidate, Choice, PencilMarks};
use crate::scale::Tenths;
use crate::words::{Words, all_of};

/// That of the shortest chain on one value, which colouring stands in for.
const TENTHS: Tenths = 66;

/// A colouring of one of `values`.
pub(crate) fn find(board: &PencilMarks, collector: &Collector, values: Mask) -> Option<Deduction> {
    let geometry = board.geometry;
    let mut coloured = vec![0; geometry.cells().len()];
    let mut painted: Vec<(usize, bool)> = Vec::new();
    let mut links: Vec<(usize, usize, usize)> = Vec::new();
    for Candidate { cell, value } in
        geometry.cells().flat_map(|cell| board.candidates_in(cell, values))
    {
        if coloured[cell] & bit(value) != 0 {
            continue;
        }
        coloured[cell] |= bit(value);
        painted.clear();
        links.clear();
        painted.push((cell, false));
        let mut next = 0;
        while let Some(&(cell, colour)) = painted.get(next) {
            next += 1;
            for house in geometry.houses_of(cell).filter(|&h| is_pair(board.places(h, value))) {
                for other in geometry.cells_at(house, board.places(house, value)) {
                    if coloured[other] & bit(value) == 0 {
                        coloured[other] |= bit(value);
                        painted.push((other, !colour));
                        links.push((cell, other, house));
                    }
                }
            }
        }
        if painted.len() > 3
            && let Some(found) = collector.offer(conclude(board, value, &painted, &links))
        {
            return Some(found);
        }
    }
    None
}

/// Each of `links` is a cell, a cell that was painted from it, and their house.
fn conclude(
    board: &PencilMarks,
    value: usize,
    painted: &[(usize, bool)],
    links: &[(usize, usize, usize)],
) -> Option<Deduction> {
    let geometry = board.geometry;
    let colours = [false, true].map(|wanted| -> Vec<usize> {
        painted.iter().filter(|&&(_, colour)| colour == wanted).map(|&(cell, _)| cell).collect()
    });
    let seen = |cell, colour: &[usize]| colour.iter().copied().find(|&c| geometry.sees(cell, c));
    let candidate = |cell| Candidate { cell, value };
    let clash = colours.iter().find_map(|colour| {
        let pair = colour.iter().find_map(|&cell| Some([cell, seen(cell, colour)?]))?;
        Some((pair, colour.iter().copied().map(candidate).collect()))
    });
    let between = |&other: &Candidate| {
        board.has(other) && colours.iter().all(|colour| seen(other.cell, colour).is_some())
    };
    let (clash, removals) = match clash {
        Some((pair, removals)) => (Some(pair), removals),
        None => (None, geometry.cells().map(candidate).filter(between).collect()),
    };
    let links = links.to_vec();
    Deduction::removing(Technique::Colouring, TENTHS, removals, move |words: &Words| {
        for &(from, to, house) in &links {
            let [from, to] = [from, to].map(|cell| Candidate { cell, value });
            StrongLink::new(from, to, Choice::Place { house, value }).tell(words);
        }
        let [one, other] = colours.clone().map(|colour| all_of(words.cells(colour)));
        let ending = match clash {
            Some(pair) => format!("But {} see each other, so", all_of(words.cells(pair))),
            None => "Either way,".to_owned(),
        };
        format!(
            "Each of those houses has {} once, so it is either in all of {one}, or in all of \
             {other}. {ending}",
            words.value(value)
        )
    })
}

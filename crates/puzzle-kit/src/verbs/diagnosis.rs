//! Telling a person what is wrong with a puzzle: why it has no solution, or several.
//!
//! A clash among the givens is named outright. Without one, the likely cause is a mistyped given
//! or sum, so each is taken away in turn to see whether the rest can be solved; the solution then
//! shows what was meant. All of this is bounded by work and not by time, so it is the same on
//! every run.

use grid_core::{Budget, Conflict, Outcome, Position};
use puzzle_draw::words::{self, list};

use super::Searcher;
use crate::board::{Board, DynPuzzle, StatedSum};
use crate::loaded::AnyPuzzle;
use crate::record::{Record, Status, Suspects};
use crate::verb::Detail;

/// The work for one question about uniqueness: roughly a fifth of a second, which nobody minds
/// and which settles published puzzles of every size.
const UNIQUENESS_WORK: u64 = 20_000_000;

/// The work that is shared among the givens in the search for suspects: roughly a second.
const SUSPECTS_WORK: u64 = 100_000_000;

/// The work that is charged for each cell of a board that is copied to ask about it.
const WORK_PER_CELL: u64 = 20;

pub(super) const ONLY: &str = "This is the only solution.";

/// How many conflicts one sentence spells out.
const MAX_NAMED: usize = 3;

/// The record of a puzzle that is proved to have no solution.
pub(super) fn unsolvable(given: &AnyPuzzle, detail: Detail, searcher: &Searcher) -> Record {
    let mut record = Record::new(Status::Unsolvable);
    if detail == Detail::Bare {
        return record;
    }
    let puzzle = &*given.board;
    let opening = format!("This {} has no solution", given.kind.title());
    let check = puzzle.check();
    if !check.conflicts().is_empty() {
        let message = format!("{opening}: {}.", describe(check.conflicts()));
        record.remarks.extend(puzzle.remark());
        return Record { message: Some(message), conflicts: cells_of(check.conflicts()), ..record };
    }
    let mut message = match puzzle.obstacle() {
        Some(obstacle) => {
            record.conflicts = cells_of(std::slice::from_ref(&obstacle));
            format!("{opening}: {obstacle}.")
        }
        None if puzzle.filled().next().is_some() => format!("{opening}, though no givens clash."),
        None => format!("{opening}."),
    };
    let givens: Vec<usize> = puzzle.filled().collect();
    let sums = puzzle.sums();
    if !(givens.is_empty() && sums.is_empty()) {
        let (suspects, corrections) = suspects_among(puzzle, &givens, &sums, searcher);
        let noun = if sums.is_empty() { "given" } else { "clue" };
        message += &match (&corrections[..], suspects.is_complete) {
            ([], true) => format!(" No single {noun} is to blame."),
            ([], false) => String::new(),
            ([one], true) => format!(" The only {noun} whose removal makes it solvable is {one}."),
            ([one], false) => format!(" Removing {one} makes it solvable."),
            (several, _) => {
                format!(" Removing any one of these makes it solvable: {}.", list(several))
            }
        };
        record.suspects = Some(suspects);
    }
    Record { message: Some(message), ..record }
}

/// Tells someone whose plain grid has no solution how to have their entries judged.
pub(super) fn suggest_against(given: &AnyPuzzle, mut record: Record) -> Record {
    let is_plain = || given.entries().is_empty() && given.board.candidates().is_none();
    if record.message.is_some() && is_plain() && given.board.filled().next().is_some() {
        let advice =
            "If some of these are your own entries, `hint --against PUZZLE` names the wrong ones.";
        record.remarks.push(advice.to_owned());
    }
    record
}

/// The record of a puzzle that is proved to have several solutions, where one is needed.
pub(super) fn ambiguous(given: &AnyPuzzle, detail: Detail, searcher: &Searcher) -> Record {
    let mut record = Record::new(Status::Ambiguous);
    if detail == Detail::Bare {
        return record;
    }
    if let Outcome::Solved(solution) = given.board.solve(&searcher.aside(UNIQUENESS_WORK)) {
        look_for_another(given, &*solution, searcher, &mut record);
    }
    let remarks = std::mem::take(&mut record.remarks);
    let message = if remarks.is_empty() { several(given) + "." } else { remarks.join(" ") };
    Record { message: Some(message), unique: None, ..record }
}

/// Those of `cells` whose removal alone makes `puzzle` solvable, and a phrase for each with the
/// value that would do instead. Phrases for cells that leave just one solution come first.
pub(super) fn suspects(
    puzzle: &dyn DynPuzzle,
    cells: &[usize],
    searcher: &Searcher,
) -> (Suspects, Vec<String>) {
    suspects_among(puzzle, cells, &[], searcher)
}

/// Like [`suspects`], with `sums` in doubt too. All the cells of a suspect sum are suspects.
fn suspects_among(
    puzzle: &dyn DynPuzzle,
    cells: &[usize],
    sums: &[StatedSum],
    searcher: &Searcher,
) -> (Suspects, Vec<String>) {
    let share = SUSPECTS_WORK / (cells.len() + sums.len()) as u64;
    let mut suspects = Suspects { cells: Vec::new(), is_complete: is_affordable(puzzle, share) };
    if !suspects.is_complete {
        return (suspects, Vec::new());
    }
    let limits = searcher.aside(share);
    let clock = Budget::new(&limits);
    let (mut likely, mut possible) = (Vec::new(), Vec::new());
    let givens = cells.iter().map(|&cell| Doubt::Given(cell));
    for doubt in givens.chain(sums.iter().map(Doubt::Sum)) {
        match doubt.removed_from(puzzle).map(|rest| (rest.solve(&clock.remaining()), rest)) {
            Some((Outcome::Solved(solution), rest)) => {
                let [name, was, meant] = doubt.correction(puzzle, &*solution);
                match doubt {
                    Doubt::Given(cell) => suspects.cells.push(puzzle.position(cell)),
                    Doubt::Sum(sum) => suspects.cells.extend(&sum.cells),
                }
                match rest.solve_other(&*solution, &clock.remaining()) {
                    Outcome::Unsolvable => {
                        likely.push(format!("{name} ({was}, probably meant {meant})"))
                    }
                    _ => possible.push(format!("{name} ({was}, could be {meant})")),
                }
            }
            Some((Outcome::Unsolvable, _)) => {}
            _ => suspects.is_complete = false,
        }
    }
    suspects.cells.sort_unstable();
    suspects.cells.dedup();
    likely.append(&mut possible);
    (suspects, likely)
}

/// Something that may have been mistyped.
#[derive(Clone, Copy)]
enum Doubt<'a> {
    Given(usize),
    Sum(&'a StatedSum),
}

impl Doubt<'_> {
    fn removed_from(self, puzzle: &dyn DynPuzzle) -> Option<Board> {
        match self {
            Self::Given(removed) => {
                puzzle.with_values(&|cell| puzzle.value(cell).filter(|_| cell != removed)).ok()
            }
            Self::Sum(sum) => puzzle.without_sum(sum),
        }
    }

    /// Its name, what `puzzle` has there, and what `solution` has.
    fn correction(self, puzzle: &dyn DynPuzzle, solution: &dyn DynPuzzle) -> [String; 3] {
        match self {
            Self::Given(cell) => {
                [puzzle.position(cell).to_string(), puzzle.label(cell), solution.label(cell)]
            }
            Self::Sum(StatedSum { name, sum, cells, total, .. }) => {
                let values = cells.iter().filter_map(|&at| solution.value(solution.cell(at)));
                let meant = total(&values.collect::<Vec<_>>());
                [format!("the sum of {name}"), sum.to_string(), meant.to_string()]
            }
        }
    }
}

/// Notes in `record` whether `solution` is the only one, if a little work settles that.
pub(super) fn look_for_another(
    given: &AnyPuzzle,
    solution: &dyn DynPuzzle,
    searcher: &Searcher,
    record: &mut Record,
) {
    let puzzle = &*given.board;
    if !is_affordable(puzzle, UNIQUENESS_WORK) {
        return;
    }
    let limits = searcher.aside(UNIQUENESS_WORK).with_solutions(2);
    let clock = Budget::new(&limits);
    let Ok(other) = puzzle.solve_other(solution, &limits).settled() else { return };
    record.unique = Some(other.is_none());
    let Some(other) = other else {
        return record.remarks.push(ONLY.to_owned());
    };
    let opening = match puzzle.is_open_ended() && puzzle.count(&clock.remaining()).is_endless() {
        true => format!("This {} has endlessly many solutions", given.kind.title()),
        false => several(given),
    };
    if puzzle.filled().next().is_none() {
        return record.remarks.push(opening + ".");
    }
    let differs = |&cell: &usize| solution.value(cell) != other.value(cell);
    let cells: Vec<usize> = (0..puzzle.cell_count()).filter(differs).collect();
    let choice = |&cell: &usize| {
        format!("{} ({} or {})", puzzle.position(cell), solution.label(cell), other.label(cell))
    };
    let choices = words::list_of(cells.iter().map(choice));
    record.remarks.push(format!("{opening}: two of them differ at {choices}."));
    record.differences = cells.iter().map(|&cell| puzzle.position(cell)).collect();
    if let Some((stricter, advice)) = puzzle.stricter()
        && stricter.count(&clock.remaining()) == 1
    {
        record.remarks.push(advice.to_owned());
    }
}

/// The clause that a puzzle has several solutions.
pub(super) fn several(given: &AnyPuzzle) -> String {
    format!("This {} has more than one solution", given.kind.title())
}

/// The first few conflicts as one clause.
pub(super) fn describe(conflicts: &[Conflict]) -> String {
    let mut clauses: Vec<_> =
        conflicts.iter().take(MAX_NAMED + 1).map(Conflict::to_string).collect();
    if conflicts.len() > MAX_NAMED + 1 {
        let rules = conflicts[MAX_NAMED..].iter().map(|conflict| conflict.rule().to_string());
        let mut rules: Vec<_> = rules.collect();
        rules.dedup();
        clauses[MAX_NAMED] = format!("there are more faults in {}", list(&rules));
    }
    clauses.join("; ")
}

/// The cells of all these conflicts, each once, in reading order.
pub(super) fn cells_of(conflicts: &[Conflict]) -> Vec<Position> {
    let mut cells: Vec<_> = conflicts.iter().flat_map(Conflict::cells).copied().collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}

fn is_affordable(puzzle: &dyn DynPuzzle, work: u64) -> bool {
    puzzle.cell_count() as u64 * WORK_PER_CELL <= work
}

//! `check`: a grid against its rules, and an answer against its puzzle.

use std::sync::OnceLock;

use grid_core::{Analysis, Check, HintError, Mistake, ParseError, Position, Stop};
use puzzle_draw::words::{counted, list, list_of};
use puzzle_read::{Cells, Entry};

use super::Searcher;
use super::diagnosis::{self, cells_of, describe};
use crate::board::{Board, DynPuzzle};
use crate::kinds::Kind;
use crate::loaded::{self, AnyPuzzle};
use crate::read_options::ReadOptions;
use crate::record::{Record, Status};
use crate::verb::Detail;

/// A puzzle that was set, for `--against`.
pub(crate) struct Assignment {
    puzzle: AnyPuzzle,
    only_solution: OnlySolution,
}

/// A puzzle's solution if it is known to have just one; found when an answer first needs it.
type OnlySolution = OnceLock<Option<Board>>;

impl Assignment {
    pub(crate) fn new(puzzle: AnyPuzzle) -> Self {
        Self { puzzle, only_solution: OnceLock::new() }
    }

    pub(crate) fn puzzle(&self) -> &AnyPuzzle {
        &self.puzzle
    }

    /// The puzzle's solution, if it has just one.
    pub(super) fn only_solution(&self, searcher: &mut Searcher) -> Option<&Board> {
        searcher.begin();
        settle(&self.only_solution, &*self.puzzle.board, searcher)
    }

    /// The record of a puzzle that a sheet leaves out.
    pub(crate) fn unanswered() -> Record {
        Record::saying(Status::Incomplete, "There is no answer to this puzzle.".to_owned())
    }

    /// Reads an entry in the puzzle's alphabet, and under its rules.
    pub(crate) fn read_answer(
        &self,
        mut entry: Entry,
        options: &ReadOptions,
    ) -> Result<Board, ParseError> {
        let puzzle = &*self.puzzle.board;
        entry.grid = entry.solution.take().or(entry.grid);
        match entry.grid.as_ref().map(|cells| puzzle.read_alike(cells)) {
            Some(Ok(answer)) => Ok(answer),
            None => Ok(loaded::load(entry, options)?.board),
            // A well-written grid of another size is a wrong answer, not a damaged file.
            Some(Err(error)) => match loaded::load(entry, options) {
                Ok(other) if other.size() != puzzle.size() => Ok(other.board),
                _ => Err(error),
            },
        }
    }

    /// Reads an entry as a game on the puzzle: what its grid has beside the givens are entries. A
    /// grid that does not fit the puzzle gives the record that says so.
    pub(crate) fn read_position(
        &self,
        mut entry: Entry,
        options: &ReadOptions,
        detail: Detail,
        searcher: &mut Searcher,
    ) -> Result<Result<AnyPuzzle, Box<Record>>, ParseError> {
        let (title, grid) = (entry.title.take(), entry.grid.clone());
        let work = std::mem::take(&mut entry.work);
        let answer = self.read_answer(Entry { solution: None, ..entry }, options)?;
        let mut position = AnyPuzzle::bare(self.puzzle.kind, self.puzzle.board.clone());
        if answer.size() != position.size()
            || position.set_entries(&answer.diagram().cells).is_err()
        {
            return Ok(Err(Box::new(self.mark(&*answer, title, detail, searcher))));
        }
        position.add_work(&work, grid.as_ref())?;
        Ok(Ok(AnyPuzzle { title, ..position }))
    }

    /// Judges an answer. The record has the answer's `title`.
    pub(crate) fn mark(
        &self,
        answer: &dyn DynPuzzle,
        title: Option<String>,
        detail: Detail,
        searcher: &mut Searcher,
    ) -> Record {
        searcher.begin();
        let record = judge(&self.puzzle, &self.only_solution, answer, detail, searcher);
        let puzzle = AnyPuzzle::bare(self.puzzle.kind, self.puzzle.board.clone());
        Record { puzzle: Some(AnyPuzzle { title, ..puzzle }), time: searcher.time(), ..record }
    }
}

/// Judges a player's work if there is any, else the solution written beside the puzzle if there is
/// one, and otherwise the grid itself.
pub(super) fn check(
    given: &AnyPuzzle,
    detail: Detail,
    searcher: &mut Searcher,
) -> Result<Record, ParseError> {
    if given.game.is_some() {
        return Ok(position(given, detail, searcher));
    }
    let read = |cells: &Cells| given.board.read_alike(cells);
    Ok(match given.solution.as_ref().map(read).transpose()? {
        Some(answer) => judge(given, &OnlySolution::new(), &*answer, detail, searcher),
        None => by_the_rules(given, &*given.board, &given.board.check(), detail),
    })
}

fn position(given: &AnyPuzzle, detail: Detail, searcher: &mut Searcher) -> Record {
    let game = given.game();
    let board = game.board();
    let check = board.check();
    match if check.is_valid() { Ok(()) } else { searcher.search(|limits| game.verify(limits)) } {
        Ok(()) | Err(HintError::Ambiguous) => by_the_rules(given, &*board, &check, detail),
        Err(HintError::Mistakes(mistakes)) => mistaken(&mistakes),
        Err(HintError::Stopped(stop)) => Record::stopped(stop),
        Err(_) => dead_end(given, detail, searcher),
    }
}

/// The record of a position that has left its puzzle's only solution. It gives no value away.
pub(super) fn mistaken(mistakes: &[Mistake]) -> Record {
    let conflicts: Vec<Position> = mistakes.iter().map(|mistake| mistake.position()).collect();
    let (entries, marks): (Vec<Mistake>, _) =
        mistakes.iter().partition(|mistake| matches!(mistake, Mistake::WrongEntry(_)));
    let sentence = |mistakes: &[Mistake], [subject, one, several]: [&str; 3]| {
        let cells = list_of(mistakes.iter().map(|mistake| mistake.position().to_string()));
        let ending = if mistakes.len() == 1 { one } else { several };
        (!mistakes.is_empty()).then(|| format!("The {subject} at {cells} {ending}."))
    };
    let entry = if entries.len() == 1 { "entry" } else { "entries" };
    let sentences = [
        sentence(&entries, [entry, "is wrong", "are wrong"]),
        sentence(&marks, ["marks", "leave out the true value", "leave out the true values"]),
    ];
    let sentences: Vec<String> = sentences.into_iter().flatten().collect();
    Record { conflicts, ..Record::saying(Status::Invalid, sentences.join(" ")) }
}

/// The record of a position that leads to no solution, where there is no one solution to compare.
pub(super) fn dead_end(given: &AnyPuzzle, detail: Detail, searcher: &mut Searcher) -> Record {
    let record = judge(given, &OnlySolution::from(None), &*given.game().board(), detail, searcher);
    match record.status {
        Status::Incomplete => {
            Record::saying(Status::Invalid, "The marks leave out every solution.".to_owned())
        }
        _ => Record { solution: None, ..record },
    }
}

fn by_the_rules(given: &AnyPuzzle, grid: &dyn DynPuzzle, check: &Check, detail: Detail) -> Record {
    let status = match check.verdict() {
        grid_core::Verdict::Valid => Status::Valid,
        grid_core::Verdict::Invalid => Status::Invalid,
        grid_core::Verdict::Incomplete => Status::Incomplete,
    };
    if detail == Detail::Bare {
        return Record::new(status);
    }
    let record = match status {
        Status::Valid => Record::saying(status, valid_message(given.kind)),
        Status::Invalid => wrong(given, describe(check.conflicts()), cells_of(check.conflicts())),
        _ => {
            let blanks = counted(check.blanks() as u64, "cell is", "cells are");
            let reason = format!("no rule is broken, but {blanks} still empty");
            Record { status, ..wrong(given, reason, Vec::new()) }
        }
    };
    Record { remarks: grid.remark().into_iter().collect(), ..record }
}

/// Judges `answer` as an answer to `given`. A given that it leaves blank counts as copied.
fn judge(
    given: &AnyPuzzle,
    only_solution: &OnlySolution,
    answer: &dyn DynPuzzle,
    detail: Detail,
    searcher: &mut Searcher,
) -> Record {
    let puzzle = &*given.board;
    if answer.size() != puzzle.size() {
        let ((rows, columns), (needed_rows, needed_columns)) = (answer.size(), puzzle.size());
        let reason =
            format!("it is {rows}×{columns}, and the puzzle is {needed_rows}×{needed_columns}");
        return wrong(given, reason, Vec::new());
    }
    let answer = match puzzle.with_values(&|cell| answer.value(cell).or(puzzle.value(cell))) {
        Ok(answer) => answer,
        Err(reason) => {
            let mut cells = puzzle.look().blocked().to_vec();
            cells.retain(|&at| answer.value(puzzle.cell(at)).is_some());
            return wrong(given, reason, cells);
        }
    };
    let record = compare(given, only_solution, &*answer, detail, searcher);
    Record { solution: Some(answer), ..record.unwrap_or_else(Record::stopped) }
}

fn compare(
    given: &AnyPuzzle,
    only_solution: &OnlySolution,
    answer: &dyn DynPuzzle,
    detail: Detail,
    searcher: &mut Searcher,
) -> Result<Record, Stop> {
    let puzzle = &*given.board;
    let check = answer.check();
    let differing_from = |other: &dyn DynPuzzle| -> Vec<Position> {
        let differs = |&cell: &usize| {
            other.value(cell).is_some_and(|value| answer.value(cell) != Some(value))
        };
        answer.filled().filter(differs).map(|cell| puzzle.position(cell)).collect()
    };
    let changed = differing_from(puzzle);
    let names = |cells: &[Position]| list_of(cells.iter().map(Position::to_string));
    let changes = || {
        format!(
            "it changes the {} at {}",
            if changed.len() == 1 { "given" } else { "givens" },
            names(&changed)
        )
    };
    if check.is_valid() {
        return Ok(match changed.is_empty() {
            true => by_the_rules(given, answer, &check, detail),
            false => {
                let reason =
                    format!("it keeps the rules but answers another puzzle: {}", changes());
                wrong(given, reason, changed)
            }
        });
    }

    let only_solution = settle(only_solution, puzzle, searcher);
    let mut clauses = Vec::new();
    let mut cells = match only_solution {
        Some(solution) => differing_from(&**solution),
        None => [cells_of(check.conflicts()), changed.clone()].concat(),
    };
    if only_solution.is_some() && !cells.is_empty() {
        let quietly =
            if check.conflicts().is_empty() { ", though no rule is broken yet" } else { "" };
        let verb = if cells.len() == 1 { "is" } else { "are" };
        clauses.push(format!("{} {verb} wrong{quietly}", names(&cells)));
    }
    clauses.extend((!changed.is_empty()).then(changes));
    clauses.extend((!check.conflicts().is_empty()).then(|| describe(check.conflicts())));

    // With no one solution to compare with, the entries are right if they can be completed.
    if clauses.is_empty()
        && only_solution.is_none()
        && searcher.search(|limits| answer.solve(limits)).settled()?.is_none()
    {
        clauses.push("no rule is broken yet, but it cannot be completed".to_owned());
        let entries: Vec<_> =
            answer.filled().filter(|&cell| puzzle.value(cell).is_none()).collect();
        if detail > Detail::Bare && !entries.is_empty() {
            let (suspects, corrections) = diagnosis::suspects(answer, &entries, searcher);
            if !corrections.is_empty() {
                clauses.push(format!("one change would mend it, at any of {}", list(&corrections)));
            }
            cells = suspects.cells;
        }
    }
    cells.sort_unstable();
    cells.dedup();
    Ok(match clauses.is_empty() {
        true => by_the_rules(given, answer, &check, detail),
        false => wrong(given, clauses.join("; "), cells),
    })
}

/// The puzzle's solution if it has just one, which is only sought once.
fn settle<'a>(
    known: &'a OnlySolution,
    puzzle: &dyn DynPuzzle,
    searcher: &mut Searcher,
) -> Option<&'a Board> {
    known
        .get_or_init(|| {
            let find = |known: Option<&Board>| match known {
                Some(known) => {
                    searcher.search(|limits| puzzle.solve_other(&**known, limits)).settled()
                }
                None => searcher.search(|limits| puzzle.solve(limits)).settled(),
            };
            Analysis::unique(find).done()
        })
        .as_ref()
}

fn wrong(given: &AnyPuzzle, reason: String, conflicts: Vec<Position>) -> Record {
    let message = format!("{} is not a valid solution: {reason}.", subject(given.kind));
    Record { conflicts, ..Record::saying(Status::Invalid, message) }
}

/// What the record of a valid solution says.
pub(crate) fn valid_message(kind: &Kind) -> String {
    format!("{} is a valid solution.", subject(kind))
}

fn subject(kind: &Kind) -> String {
    format!("This {} grid", kind.title())
}

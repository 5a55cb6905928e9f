//! The solver crates as contestants, called as a program that links them would. They run on one
//! thread, and reading and writing are no part of their time.

use std::cell::RefCell;
use std::str::FromStr;
use std::time::{Duration, Instant};

use grid_core::{Count, Limits, Outcome};

use crate::Result;
use crate::arguments::Common;
use crate::board::{BLANK, Board, Kind};
use crate::corpus::Corpus;
use crate::judge::{Answer, Judge};
use crate::process::Clock;
use crate::score::{Contestant, Score};
use crate::solving::Question;

/// How many puzzles are solved before their answers are judged. Judging each one at once would
/// take the caches and the branch predictor from the solver.
const ROUND: usize = 4096;

/// The verbs that every solver crate has.
trait Puzzle: FromStr<Err: std::error::Error + 'static> + 'static {
    fn solve(&self) -> Option<Self>;
    fn solve_within(&self, limits: &Limits) -> Outcome<Self>;
    fn count_within(&self, limits: &Limits) -> Count;
    fn cells(&self) -> Vec<i32>;
}

macro_rules! puzzles {
    ($($type:ty: $value:expr;)*) => {$(
        impl Puzzle for $type {
            fn solve(&self) -> Option<Self> {
                self.solve()
            }

            fn solve_within(&self, limits: &Limits) -> Outcome<Self> {
                self.solve_within(limits)
            }

            fn count_within(&self, limits: &Limits) -> Count {
                self.count_within(limits)
            }

            fn cells(&self) -> Vec<i32> {
                self.grid().cells().iter().map($value).collect()
            }
        }
    )*};
}

puzzles! {
    sudoku::Sudoku: |&value| value as i32;
    xsudoku::XSudoku: |&value| value as i32;
    hexudoku::Hexudoku: |&value| value as i32;
    numbrix::Numbrix: |&value| value as i32;
    magic_square::MagicSquare: |value| value.map_or(BLANK, |value| value as i32);
}

/// A method of a crate's `Batch`.
type BulkCall<B, T> = for<'b> fn(&'b mut B, &[[u8; 81]], &Limits) -> &'b [T];

/// What the library's contestants in one race share.
#[derive(Clone, Copy)]
struct Race<'a, 'b> {
    corpus: &'a Corpus,
    question: Question,
    limit: Duration,
    clock: Clock,
    judge: &'a RefCell<Judge<'b>>,
}

pub(crate) fn contestants<'a>(
    corpus: &'a Corpus,
    question: Question,
    options: &Common,
    judge: &'a RefCell<Judge<'_>>,
) -> Result<Vec<Contestant<'a>>> {
    if !corpus.is_plain() {
        return Err("--library needs boards of one kind that plain text can hold".into());
    }
    let race =
        Race { corpus, question, limit: options.limit, clock: Clock::for_race(options), judge };
    let kind = corpus.boards[0].rules.kind;
    let mut contestants = vec![match kind {
        Kind::Sudoku => race.one_at_a_time::<sudoku::Sudoku>(|puzzle| puzzle),
        Kind::Xsudoku => race.one_at_a_time::<xsudoku::XSudoku>(|puzzle| puzzle),
        Kind::Hexudoku => race.one_at_a_time::<hexudoku::Hexudoku>(|puzzle| puzzle),
        Kind::Numbrix => race.one_at_a_time::<numbrix::Numbrix>(|puzzle| puzzle),
        Kind::Hidato => {
            race.one_at_a_time::<numbrix::Numbrix>(|puzzle| puzzle.with_moves(numbrix::Moves::King))
        }
        Kind::MagicSquare => race.one_at_a_time::<magic_square::MagicSquare>(|puzzle| puzzle),
    }?];
    if corpus.is_nine_by_nine() {
        contestants.push(match kind {
            Kind::Xsudoku => race.in_bulk(xsudoku::Batch::solve, xsudoku::Batch::count),
            _ => race.in_bulk(sudoku::Batch::solve, sudoku::Batch::count),
        });
    }
    Ok(contestants)
}

/// Whether a board that plain text can hold has exactly one solution.
pub(crate) fn is_unique(board: &Board) -> Result<bool> {
    let text = board.text();
    Ok(match board.rules.kind {
        Kind::Sudoku => text.parse::<sudoku::Sudoku>()?.is_unique(),
        Kind::Xsudoku => text.parse::<xsudoku::XSudoku>()?.is_unique(),
        Kind::Hexudoku => text.parse::<hexudoku::Hexudoku>()?.is_unique(),
        Kind::Numbrix => text.parse::<numbrix::Numbrix>()?.is_unique(),
        Kind::Hidato => {
            text.parse::<numbrix::Numbrix>()?.with_moves(numbrix::Moves::King).is_unique()
        }
        Kind::MagicSquare => text.parse::<magic_square::MagicSquare>()?.is_unique(),
    })
}

impl<'a> Race<'a, '_> {
    fn limits(self) -> Limits {
        let limits = Limits::new().with_time(self.limit);
        match self.question {
            Question::Solution | Question::Count(0) => limits,
            Question::Count(most) => limits.with_solutions(most),
        }
    }

    fn one_at_a_time<P: Puzzle>(self, adjust: fn(P) -> P) -> Result<Contestant<'a>> {
        let parsed = |board: &Board| Ok(adjust(board.text().parse()?));
        let puzzles: Vec<P> = self.corpus.boards.iter().map(parsed).collect::<Result<_>>()?;
        let (limits, is_nine_by_nine) = (self.limits(), self.corpus.is_nine_by_nine());
        let solved = |outcome: Outcome<P>| solution(outcome.map(|puzzle| puzzle.cells()));
        let run = move || match self.question {
            // No 9×9 takes long, so it gets the plain call that most programs make.
            Question::Solution if is_nine_by_nine => {
                self.time_calls(&puzzles, |puzzle| Ok(puzzle.solve()).into(), solved)
            }
            Question::Solution => {
                self.time_calls(&puzzles, |one| one.solve_within(&limits), solved)
            }
            Question::Count(_) => {
                self.time_calls(&puzzles, |one| one.count_within(&limits), |found| count(&found))
            }
        };
        Ok(Contestant { name: "library, one at a time".to_owned(), run: Box::new(run) })
    }

    fn time_calls<P, T>(
        self,
        puzzles: &[P],
        call: impl Fn(&P) -> T,
        answer: impl Fn(T) -> Answer,
    ) -> Result<Score> {
        let mut score = Score { boards: puzzles.len(), ..Score::default() };
        score.times.reserve(puzzles.len());
        let mut results = Vec::with_capacity(ROUND);
        for (round, puzzles) in puzzles.chunks(ROUND).enumerate() {
            let ((), time) = self.clock.time(|| {
                let mut before = Instant::now();
                for puzzle in puzzles {
                    results.push(call(puzzle));
                    let after = Instant::now();
                    score.times.push(after - std::mem::replace(&mut before, after));
                }
            });
            score.time += time;
            self.judge_round(round, results.drain(..).map(&answer), &mut score)?;
        }
        Ok(score)
    }

    fn in_bulk<B: Default + 'a>(
        self,
        solve_all: BulkCall<B, Outcome<[u8; 81]>>,
        count_all: BulkCall<B, Count>,
    ) -> Contestant<'a> {
        let digits = |board: &Board| std::array::from_fn(|cell| board.cells[cell].max(0) as u8);
        let puzzles: Vec<[u8; 81]> = self.corpus.boards.iter().map(digits).collect();
        let limits = self.limits();
        let run = move || {
            let mut score = Score { boards: puzzles.len(), ..Score::default() };
            let mut batch = B::default();
            for (round, puzzles) in puzzles.chunks(ROUND).enumerate() {
                if self.question == Question::Solution {
                    let (outcomes, time) =
                        self.clock.time(|| solve_all(&mut batch, puzzles, &limits));
                    score.time += time;
                    let cells = |digits: [u8; 81]| digits.map(i32::from).to_vec();
                    let answers = outcomes.iter().map(|outcome| solution(outcome.map(cells)));
                    self.judge_round(round, answers, &mut score)?;
                } else {
                    let (counts, time) =
                        self.clock.time(|| count_all(&mut batch, puzzles, &limits));
                    score.time += time;
                    self.judge_round(round, counts.iter().map(count), &mut score)?;
                }
            }
            Ok(score)
        };
        Contestant { name: "library, in bulk".to_owned(), run: Box::new(run) }
    }

    fn judge_round(
        self,
        round: usize,
        answers: impl Iterator<Item = Answer>,
        score: &mut Score,
    ) -> Result<()> {
        let mut judge = self.judge.borrow_mut();
        (round * ROUND..)
            .zip(answers)
            .try_for_each(|(index, answer)| judge.enter(index, answer, score))
    }
}

fn solution(outcome: Outcome<Vec<i32>>) -> Answer {
    match outcome {
        Outcome::Solved(cells) => Answer::Solution(cells),
        Outcome::Unsolvable => Answer::Count("0".to_owned()),
        Outcome::Stopped(_) => Answer::GaveUp,
    }
}

fn count(count: &Count) -> Answer {
    count.to_digits().filter(|_| count.stop().is_none()).map_or(Answer::GaveUp, Answer::Count)
}

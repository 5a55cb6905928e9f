//! A verb's record as the page shows it.

use std::time::Duration;

use puzzle_draw::words::duration;
use puzzle_kit::{AnyPuzzle, Job, Record, Status, Verb};
use serde::{Deserialize, Serialize};

use crate::fault::Fault;
use crate::scene::Scene;
use crate::wording::without_flags;
use crate::{host, position};

/// Browsers round their clocks to as much as a millisecond. Longer is more exact, and delays the answer.
const MIN_TIMED: Duration = Duration::from_millis(10);

/// A quicker search is timed again, since its first run includes compiling it.
const MAX_REPEATED: Duration = Duration::from_millis(50);

/// Ends the timing under a clock that stands still.
const MAX_TIMED_RUNS: u32 = 10_000;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Question {
    Solve,
    Prove,
    Rate,
    Check,
    Nudge,
    Hint,
}

impl Question {
    fn verb(self) -> Verb {
        match self {
            Self::Solve => Verb::Solve,
            Self::Prove => Verb::Prove,
            Self::Rate => Verb::Rate,
            Self::Check => Verb::Check,
            Self::Nudge => Verb::Nudge,
            Self::Hint => Verb::Hint,
        }
    }
}

#[derive(Serialize)]
pub(crate) struct Answer {
    status: String,
    sentences: Vec<String>,
    /// The time of the search, in words.
    time: Option<String>,
    unique: Option<bool>,
    technique: Option<String>,
    /// The position after a hint's step.
    next: Option<String>,
    scene: Scene,
}

pub(crate) fn ask(puzzle: &AnyPuzzle, question: Question) -> Result<Answer, Fault> {
    let job = host::job(question.verb());
    let record = job.run(puzzle.clone());
    let is_timed = matches!(question, Question::Solve) && record.status() == Status::Solved;
    let step = record.steps().first();
    Ok(Answer {
        status: record.status().to_string(),
        sentences: sentences(&record),
        time: is_timed.then(|| duration(solving_time(&job, puzzle, record.time()))),
        unique: record.is_unique(),
        technique: step.map(|step| step.technique()),
        next: step.and(record.position()).map(position::text).transpose()?,
        scene: Scene::new(puzzle, &record.picture().unwrap_or_else(|| puzzle.picture()))?,
    })
}

/// The time of the first search, or the mean of several if that was too short to measure.
fn solving_time(job: &Job, puzzle: &AnyPuzzle, first: Duration) -> Duration {
    if first > MAX_REPEATED {
        return first;
    }
    let (began, mut runs) = (host::now(), 0);
    while runs == 0 || (host::now() - began < MIN_TIMED && runs < MAX_TIMED_RUNS) {
        drop(job.answer(puzzle.clone()));
        runs += 1;
    }
    (host::now() - began) / runs
}

fn sentences(record: &Record) -> Vec<String> {
    let rating = record.rating().map(|rating| {
        let hardest = rating.technique().map(|it| format!(" The hardest technique is {it}."));
        format!("Grade: {} ({:.1}).{}", rating.grade(), rating.value(), hardest.unwrap_or_default())
    });
    let steps = record.steps().iter().flat_map(|step| step.lines());
    let words = record.message().into_iter().chain(steps).map(str::to_owned);
    words.chain(rating).chain(without_flags(record.remarks())).collect()
}

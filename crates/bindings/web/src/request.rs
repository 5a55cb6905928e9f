//! The requests of the page, and the reply to each.

use puzzle_kit::{
    AnyPuzzle, Format, Generation, Job, Kind, ReadOptions, Report, Verb, WriteOptions,
};
use puzzle_read::settings::{self, GRADES};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::answer::{self, Question};
use crate::fault::Fault;
use crate::moves::Move;
use crate::scene::Scene;
use crate::{host, position};

/// A file's puzzles are counted this far beyond the one that is shown, so that a long file opens at once.
const MAX_COUNTED: usize = 10_000;

/// An empty `kind`, `size`, `format` or `paper` leaves the choice to the kit.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Request {
    Catalogue {},
    /// One puzzle of the file, counted from 0.
    Open {
        name: String,
        kind: String,
        index: usize,
    },
    Empty {
        kind: String,
        size: String,
    },
    Generate {
        kind: String,
        size: String,
        grade: String,
        seed: u64,
    },
    Show {
        position: String,
    },
    Link {
        position: String,
    },
    Play {
        position: String,
        cells: Vec<usize>,
        change: Move,
    },
    Ask {
        position: String,
        question: Question,
    },
    /// Every puzzle of the file in a format.
    Write {
        name: String,
        kind: String,
        solves: bool,
        format: String,
        paper: String,
    },
    /// The PDF of the plan that is the file.
    #[cfg(feature = "pdf")]
    Book {
        seed: u64,
    },
}

pub(crate) fn carry_out(request: Request, file: Vec<u8>) -> Result<(Value, Report), Fault> {
    let reply = match request {
        Request::Catalogue {} => {
            let kind = |kind: &Kind| json!({ "name": kind.name(), "title": kind.title() });
            let kinds: Vec<_> = Kind::all().iter().map(kind).collect();
            json!({ "kinds": kinds, "grades": GRADES.iter().map(|it| it.0).collect::<Vec<_>>() })
        }
        Request::Open { name, kind, index } => {
            let mut rest = host::input(name, file).puzzles(&options(&kind, "")?).skip(index);
            let puzzle =
                rest.next().ok_or_else(|| Fault::new("the file ends before that puzzle"))?;
            let later = rest.take(MAX_COUNTED).count();
            let scene = puzzle.map_err(Fault::from).and_then(|puzzle| Scene::of(&puzzle));
            json!({
                "scene": scene.as_ref().ok(),
                "unreadable": scene.as_ref().err(),
                "total": index + 1 + later,
                "hasMore": later == MAX_COUNTED,
            })
        }
        Request::Empty { kind, size } => json!(Scene::of(&empty(&kind, &size)?)?),
        Request::Generate { kind, size, grade, seed } => {
            let grades = GRADES.iter().filter(|it| it.0 == grade).map(|it| it.1);
            let run = grades.fold(Generation::new(seed), Generation::with_grade);
            let job = host::job(Verb::Generate(run)).with_options(options(&kind, &size)?);
            let record = job.generate_unrated().next().unwrap_or_default();
            let none = || Fault::new(record.message().unwrap_or("no puzzle could be made"));
            json!(Scene::of(record.puzzle().ok_or_else(none)?)?)
        }
        Request::Show { position } => json!(Scene::of(&position::read(&position)?)?),
        Request::Link { position } => {
            json!({ "line": position::link(&position::read(&position)?)? })
        }
        Request::Play { position, cells, change } => {
            json!(Scene::of(&change.make(position::read(&position)?, &cells)?)?)
        }
        Request::Ask { position, question } => {
            json!(answer::ask(&position::read(&position)?, question)?)
        }
        Request::Write { name, kind, solves, format, paper } => {
            let mut written = Format::named(&format).map(WriteOptions::from).unwrap_or_default();
            if !paper.is_empty() {
                written = written.with_paper(paper.parse().map_err(Fault::new)?);
            }
            let job = Job::new(if solves { Verb::Solve } else { Verb::Show });
            let job = job.with_limits(host::limits()).with_options(options(&kind, "")?);
            return Ok(with_file(job.report(host::input(name, file), &written)?));
        }
        #[cfg(feature = "pdf")]
        Request::Book { seed } => {
            use puzzle_kit::book::{Book, Plan};
            let book = Book::make(&Plan::read(&file)?, seed, &host::limits(), |_| Vec::new())?;
            return Ok(with_file(book.print(&WriteOptions::new())?));
        }
    };
    Ok((reply, Report::default()))
}

fn with_file(report: Report) -> (Value, Report) {
    /// More notes than this would bury the totals.
    const MAX_NOTES: usize = 5;
    let totals: Vec<_> = report.totals().counts().map(|(it, n)| (it.to_string(), n)).collect();
    let notes: Vec<_> = report.notes().iter().take(MAX_NOTES).collect();
    (json!({ "totals": totals, "notes": notes }), report)
}

fn options(kind: &str, size: &str) -> Result<ReadOptions, Fault> {
    let mut options = ReadOptions::new();
    if !kind.is_empty() {
        options = options.with_kind(Kind::named(kind)?);
    }
    if !size.is_empty() {
        let (rows, columns) = settings::size(size).map_err(Fault::new)?;
        options = options.with_size(rows, columns);
    }
    Ok(options)
}

/// A board to set a puzzle on. A killer has no cages yet, and a jigsaw has its rows as regions.
fn empty(kind: &str, size: &str) -> Result<AnyPuzzle, Fault> {
    if kind == "jigsaw" {
        let (rows, columns) = options("", size)?.size().unwrap_or((9, 9));
        if rows != columns {
            return Err(Fault::new("a jigsaw is square"));
        }
        // Beyond this the kit refuses the side before it looks at the regions.
        let side = rows.min(100);
        let regions: Vec<_> = (1..=side).map(|row| vec![row; side]).collect();
        return position::read(
            &json!({ "kind": kind, "size": rows, "regions": regions }).to_string(),
        );
    }
    Ok(AnyPuzzle::empty(&options(if kind == "killer" { "sudoku" } else { kind }, size)?)?)
}

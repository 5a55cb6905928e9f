//! A book of puzzles, or a worksheet for each pupil of a class, from a small plan.
//!
//! ```
//! use puzzle_kit::book::{Book, Plan};
//! use puzzle_kit::{Limits, WriteOptions};
//!
//! let plan = Plan::read(b"[book]\nnames = ['Ada', 'Ben']\n[[chapter]]\nkind = 'sudoku'\nsize = 6")?;
//! let book = Book::make(&plan, 1, &Limits::new(), |_path| Vec::new())?;
//! assert!(book.print(&WriteOptions::new())?.bytes().starts_with(b"%PDF"));
//! assert_eq!(book.keys()?[1].0, "Ben");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod fields;
mod gather;
mod plan;

pub use plan::Plan;

use grid_core::Limits;
use puzzle_draw::picture::{self, Chapter, Contents, Item, PageSetup, Worksheet};

use crate::batch::Report;
use crate::input::{Input, Origin};
use crate::job::Job;
use crate::read_error::ReadError;
use crate::record::{Record, Totals};
use crate::report::{Format, Part, Reporter, WriteError, WriteOptions};
use crate::verb::Verb;
use gather::Gatherer;

/// A book's gutter unless its plan has one, in points: a quarter of an inch.
const USUAL_GUTTER: f32 = 18.0;

/// The name of a book's one key.
const BOOK_KEY: &str = "book";

/// The puzzles of a [`Plan`], ready to print.
#[derive(Clone, Debug)]
#[must_use]
pub struct Book {
    plan: Plan,
    /// For each copy, the puzzles of each chapter.
    copies: Vec<Vec<Vec<Record>>>,
    warnings: Vec<String>,
}

impl Book {
    /// Generates and reads the puzzles, each within `limits`. The same `seed` gives the same book.
    /// `open` gives the files at a path that the plan names: one, or all those of a folder.
    pub fn make<I: IntoIterator<Item = Input> + 'static>(
        plan: &Plan,
        seed: u64,
        limits: &Limits,
        mut open: impl FnMut(&str) -> I,
    ) -> Result<Self, ReadError> {
        let mut open = |path: &str| Box::new(open(path).into_iter()) as _;
        let mut gatherer = Gatherer::new(plan, seed, limits, &mut open);
        let mut copies = vec![Vec::new(); plan.pupils.len().max(1)];
        for chapter in &plan.chapters {
            for (copy, mut records) in copies.iter_mut().zip(gatherer.gather(chapter)?) {
                // A worksheet's chapters share its pages, so each puzzle bears its chapter's title.
                let puzzles = records.iter_mut().filter_map(|record| record.puzzle.as_mut());
                for puzzle in puzzles.filter(|_| !plan.pupils.is_empty()) {
                    puzzle.title = puzzle.title.take().or_else(|| chapter.title.clone());
                }
                copy.push(records);
            }
        }
        Ok(Self { plan: plan.clone(), copies, warnings: gatherer.warnings })
    }

    /// The PDF, with the warnings of making and of drawing it as its notes. The paper, the font and
    /// the puzzles on a page are those of `options`, or else the plan's.
    pub fn print(&self, options: &WriteOptions) -> Result<Report, WriteError> {
        let plan = &self.plan;
        let chapter =
            |((chapter, records), number): ((&plan::Chapter, &Vec<Record>), usize)| Chapter {
                title: chapter.title.clone().unwrap_or_else(|| format!("Chapter {number}")),
                per_page: options.per_page.or(chapter.per_page),
                items: items(records),
            };
        let sheet = |(name, chapters): (&Option<String>, &Vec<Vec<Record>>)| Worksheet {
            name: name.clone(),
            items: items(&chapters.concat()),
        };
        let (contents, gutter) = match &plan.pupils[..] {
            [] => {
                let chapters = plan.chapters.iter().zip(&self.copies[0]).zip(1..);
                (Contents::Chapters(chapters.map(chapter).collect()), USUAL_GUTTER)
            }
            pupils => {
                (Contents::Worksheets(pupils.iter().zip(&self.copies).map(sheet).collect()), 0.0)
            }
        };
        let setup = PageSetup {
            size: options.paper.or(plan.paper).unwrap_or_default().points(),
            gutter: plan.gutter.unwrap_or(gutter),
            per_page: options.per_page.or(plan.per_page),
        };
        let book =
            picture::Book { title: plan.title.clone(), credits: plan.credits.clone(), contents };
        let picture = picture::book(&book, setup, options.font())?;
        let mut totals = Totals::new();
        self.copies.iter().flatten().flatten().for_each(|record| totals.add(record.status, 1));
        Ok(Report::of_picture(picture, self.warnings.clone(), totals))
    }

    /// For each copy, its name and a TOML puzzle file of its puzzles with their solutions. A name
    /// is the pupil's, the worksheet's number or `book`, and is fit to name a file.
    pub fn keys(&self) -> Result<Vec<(String, Vec<u8>)>, WriteError> {
        let (job, options) = (Job::new(Verb::Show), Format::Toml.into());
        let key = |(copy, chapters): (usize, &Vec<Vec<Record>>)| {
            let name = match self.plan.pupils.get(copy) {
                Some(name) => name.clone().unwrap_or_else(|| (copy + 1).to_string()),
                None => BOOK_KEY.to_owned(),
            };
            Ok((name, job.write(&chapters.concat(), &options)?.bytes().to_vec()))
        };
        self.copies.iter().enumerate().map(key).collect()
    }
}

/// The records as a booklet would draw them.
fn items(records: &[Record]) -> Vec<Item> {
    let reporter =
        Reporter::new(&Verb::Show, Format::Pdf, &WriteOptions::new(), String::new(), Origin::Made);
    let mut part = Part::new(Format::Pdf, Vec::new());
    (1..).zip(records).for_each(|(index, record)| reporter.record(index, record, &mut part));
    part.items
}

//! A book's plan, read from TOML and checked.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use grid_core::text::Place;
use grid_core::{Grade, ParseError, Symmetry};
use puzzle_draw::picture::{MAX_CELLS, MAX_PER_PAGE};
use puzzle_draw::words::is_control;
use puzzle_read::Node;
use puzzle_read::settings::{self, GRADES, SYMMETRIES};

use super::fields::{Fields, one_of, text};
use crate::kinds::Kind;
use crate::read_error::{Excerpts, ReadError};
use crate::read_options::ReadOptions;
use crate::report::{Paper, points_of_length};

/// The most worksheets, and the most bytes in a pupil's name, which is also a file's.
const MAX_COPIES: u64 = 10_000;
const MAX_NAME: usize = 200;

/// The widest gutter, in points.
const MAX_GUTTER: f32 = 72.0;

/// What a book, or a set of worksheets, is to hold. The manual's page on printing has its keys.
#[derive(Clone, Debug)]
#[must_use]
pub struct Plan {
    pub(super) title: String,
    /// The subtitle and the author.
    pub(super) credits: Vec<String>,
    pub(super) paper: Option<Paper>,
    /// In points.
    pub(super) gutter: Option<f32>,
    pub(super) per_page: Option<usize>,
    font: Option<String>,
    seed: Option<u64>,
    /// For each worksheet, its pupil's name if it has one. A book has none at all.
    pub(super) pupils: Vec<Option<String>>,
    pub(super) chapters: Vec<Chapter>,
    /// The plan as it was written, to show beside an error.
    text: String,
}

#[derive(Clone, Debug)]
pub(super) struct Chapter {
    pub(super) place: Place,
    pub(super) title: Option<String>,
    pub(super) per_page: Option<usize>,
    /// The board to generate, or what the files do not say.
    pub(super) reading: ReadOptions,
    /// Of each grade, for each pupil.
    pub(super) count: Option<usize>,
    /// Easiest first; none for any.
    pub(super) grades: Vec<Grade>,
    pub(super) source: Source,
}

#[derive(Clone, Debug)]
pub(super) enum Source {
    /// The file or folder at this path.
    Files(String),
    Generated(Request),
}

/// The flags of `generate`.
#[derive(Clone, Debug)]
pub(super) struct Request {
    pub(super) seed: Option<u64>,
    pub(super) symmetry: Option<Symmetry>,
    pub(super) clues: Option<RangeInclusive<usize>>,
    pub(super) rating: Option<RangeInclusive<f64>>,
    pub(super) technique: Option<String>,
    /// The path of its file.
    pub(super) pattern: Option<String>,
}

impl Plan {
    /// The plan in the bytes of a TOML file.
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        let text =
            puzzle_read::decode(bytes.to_vec()).map_err(|error| ReadError::of(&error, true))?;
        Self::parse(&text).map_err(|error| located(&error, &text))
    }

    /// The path of the font that it names, for the caller to read.
    pub fn font(&self) -> Option<&str> {
        self.font.as_deref()
    }

    /// The seed that it states.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// Whether the seed of the book makes any difference to it.
    pub fn needs_seed(&self) -> bool {
        let is_open =
            |it: &Chapter| matches!(it.source, Source::Generated(Request { seed: None, .. }));
        self.chapters.iter().any(is_open)
    }

    /// An error that points at a chapter.
    pub(super) fn error(&self, chapter: &Chapter, message: impl Into<String>) -> ReadError {
        located(&ParseError::new(chapter.place, message), &self.text)
    }

    fn parse(text: &str) -> Result<Self, ParseError> {
        let (whole, empty) = (settings::read_toml(text)?, settings::read_toml("")?);
        let mut tables = Fields::of(&whole, "a plan")?;
        let mut book = Fields::of(tables.take("book").unwrap_or(&empty), "[book]")?;
        let chapters =
            tables.take("chapter").map(|it| it.list().unwrap_or(std::slice::from_ref(it)));
        tables.finish()?;
        let chapters = chapters.filter(|chapters| !chapters.is_empty());
        let chapters =
            chapters.ok_or_else(|| whole.error("a plan needs at least one [[chapter]]"))?;
        let plan = Self {
            title: book.text("title")?.unwrap_or_else(|| "Puzzles".to_owned()),
            credits: [book.text("subtitle")?, book.text("author")?].into_iter().flatten().collect(),
            paper: book.parsed("paper", str::parse)?,
            gutter: book.parsed("gutter", gutter)?,
            per_page: per_page(&mut book)?,
            font: book.text("font")?,
            seed: book.number("seed", 0..=u64::MAX)?,
            pupils: pupils(&mut book)?,
            chapters: chapters.iter().map(chapter).collect::<Result<_, _>>()?,
            text: text.to_owned(),
        };
        book.finish().map(|()| plan)
    }
}

fn located(error: &ParseError, text: &str) -> ReadError {
    ReadError::of(error, true).in_text((text, 1), &Excerpts::default())
}

fn gutter(text: &str) -> Result<f32, &'static str> {
    let points = if text == "0" { Some(0.0) } else { points_of_length(text) };
    let points = points.filter(|points| (0.0..=MAX_GUTTER).contains(points));
    points.ok_or("give a length of at most 1in, such as 0.25in or 6mm")
}

fn per_page(fields: &mut Fields<'_>) -> Result<Option<usize>, ParseError> {
    Ok(fields.number("per_page", 1..=MAX_PER_PAGE as u64)?.map(|count| count as usize))
}

fn pupils(book: &mut Fields<'_>) -> Result<Vec<Option<String>>, ParseError> {
    let (names, copies) = (book.take("names"), book.number("copies", 1..=MAX_COPIES)?);
    let Some(names) = names else { return Ok(vec![None; copies.unwrap_or(0) as usize]) };
    if copies.is_some() {
        return Err(names.error("give `names` or `copies`, not both"));
    }
    let list = names.list().filter(|list| (1..=MAX_COPIES as usize).contains(&list.len()));
    let list = list.ok_or_else(|| names.error("`names` is a list such as [\"Ada\", \"Ben\"]"))?;
    let mut seen = HashSet::new();
    let name = |node: &Node| {
        let name = text(node, "names")?.trim().to_owned();
        let is_barred = |letter| is_control(letter) || r#"/\:*?"<>|"#.contains(letter);
        if name.is_empty()
            || name.len() > MAX_NAME
            || name.starts_with('.')
            || name.contains(is_barred)
        {
            let rule = r#"a name is also a file's, so it is short, starts with no dot and has none of /\:*?"<>|"#;
            return Err(node.error(rule));
        }
        match seen.insert(name.to_lowercase()) {
            true => Ok(Some(name)),
            false => Err(node.error("this name is here twice; add an initial to tell them apart")),
        }
    };
    list.iter().map(name).collect()
}

fn chapter(table: &Node) -> Result<Chapter, ParseError> {
    let from = table.get("from");
    let mut fields =
        Fields::of(table, if from.is_some() { "a chapter from files" } else { "this chapter" })?;
    let (title, from) = (fields.text("title")?, fields.text("from")?);
    let kind = fields.parsed("kind", Kind::named)?;
    if kind.is_none() && from.is_none() {
        return Err(
            table.error("a chapter needs a `kind` to generate, or a file or folder in `from`")
        );
    }
    let mut reading = kind.into_iter().fold(ReadOptions::new(), ReadOptions::with_kind);
    if let Some((rows, columns)) = fields.parsed("size", settings::size)? {
        reading = reading.with_size(rows, columns);
    }
    for &key in reading.usual_kind().info.keys {
        reading = match key.name {
            "box" => fields
                .parsed("box", settings::pair)?
                .into_iter()
                .fold(reading, |it, (height, width)| it.with_boxes(height, width)),
            "symbols" => fields
                .parsed("symbols", str::parse)?
                .into_iter()
                .fold(reading, ReadOptions::with_symbols),
            name => {
                reading
                    .keys
                    .extend(fields.take_unlisted(name).map(|node| (key, node.value.clone())));
                reading
            }
        };
    }
    let grades = |text: &str| text.split(',').map(|word| one_of(GRADES, word)).collect();
    let mut grades: Vec<Grade> =
        fields.parsed::<_, String>("difficulty", grades)?.unwrap_or_default();
    grades.sort_unstable();
    grades.dedup();
    let chapter = Chapter {
        place: fields.place,
        title,
        reading,
        grades,
        count: fields.number("count", 1..=MAX_CELLS as u64)?.map(|count| count as usize),
        per_page: per_page(&mut fields)?,
        source: match from {
            Some(path) => Source::Files(path),
            None => Source::Generated(request(&mut fields)?),
        },
    };
    fields.finish().map(|()| chapter)
}

fn request(fields: &mut Fields<'_>) -> Result<Request, ParseError> {
    // A range may be written as a list of its two ends.
    let dashed = |text: &str| text.replace(',', "-");
    Ok(Request {
        clues: fields.parsed("clues", |text| settings::range(&dashed(text)))?,
        rating: fields.parsed("rating", |text| settings::range(&dashed(text)))?,
        technique: fields.text("technique")?,
        pattern: fields.text("pattern")?,
        symmetry: fields.parsed("symmetry", |word| one_of(SYMMETRIES, word))?,
        seed: fields.number("seed", 0..=u64::MAX)?,
    })
}

//! CSV with a header line and one puzzle a row.

use std::ops::Range;

use crate::columns::Column;
use crate::entry::{Entry, Found, Key};
use crate::names::{PUZZLE_NAMES, SOLUTION_NAMES};
use crate::options::Options;
use crate::source::Piece;
use crate::streams::INNER_BREAK;
use crate::value::Node;
use crate::words::is_label;
use crate::{json_tree, lists, one_line, punctuation, rules, spreadsheet};

/// What a header says about the rows below it.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub(crate) delimiter: u8,
    names: Vec<String>,
    puzzle: Option<usize>,
    solution: Option<usize>,
    status: Option<usize>,
    /// The columns that are named after keys of the puzzle file.
    settings: Vec<(Key, usize)>,
    /// The other columns whose names say that they may state a rule.
    rules: Vec<(String, usize)>,
}

impl Table {
    /// The table that `header` starts, if it names a column of puzzles or of solutions.
    pub(crate) fn from_header(header: &str, options: &Options) -> Option<Self> {
        let count = |delimiter: &u8| header.bytes().filter(|byte| byte == delimiter).count();
        let delimiter = [b'\t', b';', b','].into_iter().max_by_key(count)?;
        let names: Vec<&str> =
            fields(header.as_bytes(), delimiter).map(|field| header[field].trim()).collect();
        let column = |name: &str| names.iter().position(|found| found.eq_ignore_ascii_case(name));
        let puzzle = match &options.field {
            Some(field) => column(field),
            None => PUZZLE_NAMES.into_iter().find_map(column),
        };
        let solution = SOLUTION_NAMES
            .into_iter()
            .find_map(column)
            .filter(|_| puzzle.is_some() || options.field.is_none());
        // A header without the stated column is still one, so that each row says what it lacks.
        let is_name =
            |name: &&str| (2..40).contains(&name.len()) && name.starts_with(char::is_alphabetic);
        if puzzle.or(solution).is_none()
            && !(options.field.is_some()
                && names.len() > 1
                && names.iter().all(is_name)
                && !header.contains(['=', '[', '(']))
        {
            return None;
        }
        let keys = Key::of_record(column("kind").is_some(), options).into_iter();
        let settings: Vec<_> = keys.filter_map(|key| Some((key, column(key.name())?))).collect();
        let is_rule = |(name, column): &(&&str, usize)| {
            rules::may_state(name) && settings.iter().all(|setting| setting.1 != *column)
        };
        let rules = names
            .iter()
            .zip(0..)
            .filter(is_rule)
            .map(|(&name, column)| (name.to_owned(), column))
            .collect();
        let status = column("status");
        let names = names.iter().map(|name| name.replace("\"\"", "\"")).collect();
        Some(Self { delimiter, names, puzzle, solution, status, settings, rules })
    }

    /// Whether each row says what kind it is, as the command's own do.
    pub(crate) fn states_kinds(&self) -> bool {
        self.settings.iter().any(|&(key, _)| key == Key::Kind)
    }

    /// Whether `row` has as many fields as `header`, which has several names and no gap in them.
    pub(crate) fn is_shaped_alike(&self, header: &str, row: &str) -> bool {
        let names = fields(header.as_bytes(), self.delimiter);
        let (named, unnamed): (Vec<_>, Vec<_>) = names.partition(|name| !name.is_empty());
        let count = fields(row.as_bytes(), self.delimiter).count();
        named.len() > 1 && unnamed.len() <= 1 && count == named.len() + unnamed.len()
    }

    /// Whether a line that starts as a comment does is a row, such as `#7,…`.
    pub(crate) fn is_row(&self, line: &[u8]) -> bool {
        line.get(1) != Some(&b' ') && line.contains(&self.delimiter)
    }

    /// The puzzle's field, where that alone says all about the row.
    pub(crate) fn bare_puzzle<'a>(&self, row: &'a [u8]) -> Option<&'a [u8]> {
        let column = self.puzzle.filter(|_| self.settings.is_empty() && self.rules.is_empty())?;
        fields(row, self.delimiter).nth(column).map(|field| &row[field])
    }

    /// The fields of the puzzle and the solution, where those say all about the row.
    pub(crate) fn bare_pair<'a>(&self, row: &'a [u8]) -> Option<[&'a [u8]; 2]> {
        let ([puzzle, solution], mut pair) = (self.pair_columns()?, [&row[..0]; 2]);
        for (column, field) in
            fields(row, self.delimiter).take(puzzle.max(solution) + 1).enumerate()
        {
            if column == puzzle || column == solution {
                pair[usize::from(column == solution)] = &row[field];
            }
        }
        Some(pair)
    }

    /// The columns of the puzzle and the solution, if no other bears on them.
    #[inline]
    pub(crate) fn pair_columns(&self) -> Option<[usize; 2]> {
        (self.settings.is_empty() && self.rules.is_empty())
            .then_some([self.puzzle?, self.solution?])
    }

    /// Every field of a row, and an empty one for each that it lacks.
    pub(crate) fn columns(&self, row: &str) -> Vec<Column> {
        let text = |field: Range<usize>| {
            row[field].replace("\"\"", "\"").replace(char::from(INNER_BREAK), "\n")
        };
        let mut texts: Vec<_> =
            fields(row.as_bytes(), self.delimiter).take(1024).map(text).collect();
        texts.resize(texts.len().max(self.names.len()), String::new());
        let column = |(place, text): (usize, String)| {
            let is_puzzle = self.puzzle == Some(place) && (self.states_kinds() || !is_label(&text));
            Column::new(self.names.get(place).map(String::as_str), place, text, is_puzzle)
        };
        texts.into_iter().enumerate().map(column).collect()
    }

    pub(crate) fn read(&self, row: Piece, options: &Options) -> Found {
        let text = row.text.replace(char::from(INNER_BREAK), "\n");
        let row = Piece { text: &text, ..row };
        let all: Vec<Range<usize>> =
            fields(row.text.as_bytes(), self.delimiter).take(1024).collect();
        let field = |column: Option<usize>| {
            let field = row.slice(all.get(column?)?.clone());
            (!field.text.trim().is_empty()).then_some(field)
        };
        let mut entry = Entry::at(row.place);
        for &(key, column) in &self.settings {
            if let Some(value) = field(Some(column)) {
                let text = value.text.replace("\"\"", "\"");
                let value = Piece { text: without_guard(&text), ..value };
                // A kind's lists and tables are written in JSON.
                let nested = matches!(key, Key::Owned(_) | Key::Marks | Key::Candidates)
                    .then(|| json_tree::nested(value))
                    .flatten();
                entry.set(key, nested.unwrap_or_else(|| Node::new(value.text, value.place)))?;
            }
        }
        let kind = entry.header.kind(options);
        for (name, column) in &self.rules {
            if let Some(value) = field(Some(*column))
                && let Some(rule) = rules::unread(name, value.text, kind)
            {
                return Err(rules::refusal(rule, kind, value.place));
            }
        }
        let is_label = |field: Piece| is_label(field.text) && !spreadsheet::is_rounded(field.text);
        if !self.states_kinds()
            && options.field.is_none()
            && field(self.puzzle).is_some_and(is_label)
        {
            // The column named `puzzle` holds a number or a name, and another one the cells.
            let grid = one_line::read(row, options)?.grid;
            return Ok(Entry { grid, ..entry });
        }
        let symbols = punctuation::symbols(&entry.header, options);
        let board = |field: Piece| {
            let field =
                field.slice(field.text.len() - without_guard(field.text).len()..field.text.len());
            let text = field.text.replace("\"\"", "\"");
            let field = Piece { text: &text, ..field };
            if let Some(grid) = punctuation::grid(field, symbols.as_deref()) {
                return Ok(grid.into());
            }
            if text.starts_with('[') { lists::read_one(field, kind) } else { field.grid(kind) }
                .map(Into::into)
        };
        entry.grid = match field(self.puzzle) {
            Some(code) if one_line::is_code(code.text) => {
                Some(entry.adopt(one_line::read(code, options)?))
            }
            cells => cells.map(board).transpose()?,
        };
        if entry.grid.is_some() || self.status.is_some() || self.puzzle.is_none() {
            let solution =
                field(self.solution).filter(|&field| self.states_kinds() || !is_label(field));
            entry.solution = solution.map(board).transpose()?;
        }
        entry.finish_record(field(self.status).map(|status| status.text), options)
    }
}

/// A field without the apostrophe that keeps a spreadsheet from taking it for a formula.
fn without_guard(field: &str) -> &str {
    let is_guarded = |rest: &&str| {
        rest.starts_with(|first: char| "=+-@.".contains(first) || first.is_ascii_digit())
    };
    field.strip_prefix('\'').filter(is_guarded).unwrap_or(field)
}

/// Where each field of a row is, without its quotes.
fn fields(row: &[u8], delimiter: u8) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = row.get(start..)?;
        let indent = rest.iter().take_while(|&&byte| byte == b' ').count();
        let mut inside = None;
        if rest.get(indent) == Some(&b'"') {
            let mut quotes = memchr::memchr_iter(b'"', rest).skip(1);
            while let Some(quote) = quotes.next() {
                if rest.get(quote + 1) != Some(&b'"') {
                    inside = Some(indent + 1..quote);
                    break;
                }
                quotes.next();
            }
        }
        let from = inside.as_ref().map_or(0, |inside| inside.end);
        let length =
            memchr::memchr(delimiter, &rest[from..]).map_or(rest.len(), |found| from + found);
        let inside = inside.unwrap_or(indent..length);
        let field = start + inside.start..start + inside.end;
        start += length + 1;
        Some(field)
    })
}

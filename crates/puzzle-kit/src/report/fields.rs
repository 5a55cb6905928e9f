//! The `json` and `csv` formats, which have the same fields.
//!
//! They are written by hand, since a million records a second cannot afford a tree of values.

use std::time::Duration;

use grid_core::{Count, Position};
use puzzle_read::Column;

use super::cells::close;
use super::results::{Bulk, Success};
use super::value::{Field, Value, write_csv, write_json};
use super::{Format, Reporter, kept};
use crate::kinds::{magic, sudoku, variant};
use crate::loaded::AnyPuzzle;
use crate::record::{Record, Status};
use crate::verb::Verb;

const BOX: Field = Field::Key(sudoku::BOX.info.name);
const SYMBOLS: Field = Field::Key(sudoku::SYMBOLS.info.name);
const EXTRA_RULES: Field = Field::Key(variant::EXTRA_RULES.name);
const NUMBERS: Field = Field::Key(magic::NUMBERS.info.name);
const SUM: Field = Field::Key(magic::SUM.info.name);
const VARIANT: Field = Field::Key(magic::VARIANT.info.name);

/// The columns of a verb's CSV, after the five that all have.
fn columns(verb: &Verb) -> &'static [Field] {
    use Field::*;
    match verb {
        Verb::Candidates => &[
            BOX,
            SYMBOLS,
            NUMBERS,
            SUM,
            VARIANT,
            Unique,
            Message,
            Conflicts,
            Suspects,
            SuspectsComplete,
            Candidates,
            EXTRA_RULES,
        ],
        Verb::SolveAll { .. } => &[
            BOX,
            SYMBOLS,
            NUMBERS,
            SUM,
            VARIANT,
            Solution,
            Count,
            Exact,
            Message,
            Conflicts,
            Suspects,
            SuspectsComplete,
            EXTRA_RULES,
            Number,
        ],
        Verb::Canonical { .. } => {
            &[Title, Puzzle, BOX, SYMBOLS, NUMBERS, SUM, VARIANT, Solution, Message]
        }
        Verb::Shuffle { .. } => {
            &[Title, Puzzle, BOX, SYMBOLS, NUMBERS, SUM, VARIANT, Solution, Seed, Message, Number]
        }
        Verb::Solve | Verb::Prove => &[
            BOX,
            SYMBOLS,
            NUMBERS,
            SUM,
            VARIANT,
            Solution,
            Unique,
            Message,
            Conflicts,
            Suspects,
            SuspectsComplete,
            EXTRA_RULES,
        ],
        Verb::Score => &[Right, Total, Message],
        Verb::Check => &[Title, Message, Conflicts],
        Verb::Count => &[Count, Exact, Message, Conflicts, Suspects, SuspectsComplete],
        Verb::Hint | Verb::Explain | Verb::Nudge | Verb::Find(_) => {
            &[Steps, Message, Conflicts, Suspects, SuspectsComplete]
        }
        Verb::Rate => &[Rating, Grade, Technique, Message, Conflicts, Suspects, SuspectsComplete],
        Verb::Show | Verb::Minimize(_) => &[
            Title,
            Puzzle,
            BOX,
            SYMBOLS,
            NUMBERS,
            SUM,
            VARIANT,
            Solution,
            Message,
            Entries,
            Marks,
            Candidates,
            EXTRA_RULES,
        ],
        Verb::Generate(_) => {
            &[Puzzle, BOX, SYMBOLS, Solution, Rating, Grade, Technique, Seed, Message, EXTRA_RULES]
        }
    }
}

const COMMON: [Field; 5] =
    [Field::Source, Field::Index, Field::Kind, Field::Status, Field::Seconds];

/// The columns that end a verb's CSV, after its own.
fn last_columns(verb: &Verb) -> &'static [Field] {
    match columns(verb).contains(&Field::Title) {
        true => &[Field::Clues],
        false if matches!(verb, Verb::Generate(_)) => {
            &[Field::Title, NUMBERS, SUM, VARIANT, Field::Clues]
        }
        false => &[Field::Title, Field::Clues],
    }
}

pub(super) fn csv_header(verb: &Verb) -> Vec<u8> {
    let fields = COMMON.iter().chain(columns(verb)).chain(last_columns(verb));
    let names: Vec<_> = fields.map(|field| field.name()).collect();
    (names.join(",") + "\n").into_bytes()
}

pub(super) fn write(reporter: &Reporter, index: u64, record: &Record, out: &mut Vec<u8>) {
    let kind = record.puzzle.as_ref().map(|given| given.kind.name());
    let start = out.len();
    let mut row = Row::open(reporter, index, kind, record.status, record.time, out);
    let is_hint = reporter.verb.is_hint();
    let gives_puzzle = is_hint
        || (record.columns.is_some() && !reporter.verb.is_disguise())
        || (reporter.verb.is_disguise() && record.status == Status::Shown)
        || matches!(reporter.verb, Verb::Show | Verb::Generate(_) | Verb::Minimize(_));
    let mut rules = Vec::new();
    if let Some(given) = &record.puzzle {
        row.maybe(Field::Title, given.title.as_deref().map(Value::Untrusted));
        if gives_puzzle {
            row.put(Field::Puzzle, Value::Board(&*given.board));
        }
        if gives_puzzle || record.status == Status::Solved {
            rules = given.rule_keys();
            for (key, value) in given.board.keys().iter().chain(&rules) {
                row.put(Field::Key(key.name), Value::Key(value));
            }
            row.cells(Field::Blocked, given.board.look().blocked());
        }
    }
    if !matches!(reporter.verb, Verb::Check) {
        row.maybe(Field::Solution, record.solution.as_deref().map(Value::Board));
    }
    row.maybe(Field::Unique, record.unique.map(Value::Flag));
    if let Some(count) = &record.count {
        row.count(count);
    }
    if let Some(rating) = &record.rating {
        row.put(Field::Rating, Value::Tenths(rating.value()));
        row.put(Field::Grade, Value::Text(&rating.grade().to_string()));
        row.maybe(Field::Technique, rating.technique().as_deref().map(Value::Text));
    }
    if let Some(seed) = record.seed {
        row.put(Field::Seed, Value::Count(&Count::exact(seed)));
    }
    if let Some(nudge) = &record.nudge {
        row.put(Field::Technique, Value::Text(&nudge.technique));
        row.put(Field::Where, Value::Text(&nudge.region));
    }
    if let Some(score) = record.score {
        row.put(Field::Right, Value::Integer(score.right as i64));
        row.put(Field::Total, Value::Integer(score.total as i64));
    }
    row.maybe(Field::Steps, record.steps.as_deref().map(Value::Steps));
    if let Some(message) = &record.message {
        let sentences: Vec<&str> =
            [message].into_iter().chain(&record.remarks).map(|s| &**s).collect();
        row.put(Field::Message, Value::Untrusted(&sentences.join(" ")));
    }
    row.cells(Field::Conflicts, &record.conflicts);
    if let Some(suspects) = &record.suspects {
        row.put(Field::Suspects, Value::Cells(&suspects.cells));
        row.put(Field::SuspectsComplete, Value::Flag(suspects.is_complete));
    }
    if let Some(position) = record.position().filter(|_| gives_puzzle) {
        write_work(position, is_hint, &mut row);
    }
    if let Some((candidates, given)) = record.candidates.as_ref().zip(record.puzzle.as_ref()) {
        row.put(Field::Candidates, Value::Marks(candidates, given.size()));
    }
    if reporter.format == Format::Csv && !rules.is_empty() {
        let rules = rules.into_iter().map(|(key, value)| (key.name, value));
        row.put(EXTRA_RULES, Value::Key(&puzzle_read::Value::table(rules)));
    }
    row.maybe(Field::Number, record.number.map(|number| Value::Integer(number as i64)));
    let given = record.puzzle.as_ref();
    if let Some(columns) = record.columns.as_deref().filter(|_| reporter.format == Format::Json) {
        let columns = kept_columns(reporter.verb, columns, &row.out[start..]);
        kept::write_fields(&columns, row.out);
    }
    row.end(reporter.verb, given, given.map(|given| given.board.filled().count()));
    row.close();
    if let Some(columns) = record.columns.as_deref().filter(|_| reporter.format == Format::Csv)
        && (given.is_some() || !columns.is_empty())
    {
        append_kept(reporter.verb, given, columns, out);
    }
}

/// The input's columns under names that no field of the verb, or of this `json` so far, has.
fn kept_columns<'a>(verb: &Verb, kept: &'a [Column], json: &[u8]) -> Vec<(String, &'a Column)> {
    let changes_puzzle = verb.is_disguise() || matches!(verb, Verb::Minimize(_));
    let own = COMMON.iter().chain(columns(verb)).chain(last_columns(verb)).chain([&Field::Puzzle]);
    let is_taken = |name: &str| {
        let is_written = || memchr::memmem::find(json, format!("\"{name}\":").as_bytes()).is_some();
        own.clone().any(|field| field.name() == name) || (!json.is_empty() && is_written())
    };
    kept::named(kept.iter().filter(|column| changes_puzzle || !is_own_puzzle(column)), is_taken)
}

/// Whether a column is what the field `puzzle` gives anyway.
fn is_own_puzzle(column: &Column) -> bool {
    column.is_puzzle && column.name == Field::Puzzle.name()
}

/// Ends a CSV row with the puzzle, unless it has that already, and then the input's columns.
fn append_kept(verb: &Verb, given: Option<&AnyPuzzle>, kept: &[Column], out: &mut Vec<u8>) {
    let written = kept.iter().find(|column| is_own_puzzle(column) && !column.is_json);
    let puzzle = written.map(kept::value).or(given.map(|given| Value::Board(&*given.board)));
    let puzzle = (!columns(verb).contains(&Field::Puzzle))
        .then(|| (Field::Puzzle.name(), puzzle.unwrap_or(Value::Text(""))));
    let named = kept_columns(verb, kept, &[]);
    let named = named.iter().map(|(name, column)| (name.as_str(), kept::value(column)));
    kept::append(puzzle.into_iter().chain(named), out);
}

/// The entries, marks and candidates that there are. A hint has the first two even if empty.
fn write_work(position: &AnyPuzzle, is_hint: bool, row: &mut Row) {
    let entries = (is_hint || position.game.is_some()).then(|| position.entries());
    let entries = entries.filter(|entries| is_hint || !entries.is_empty());
    if let Some(Ok(board)) = entries.map(|it| position.board.with_values(&|cell| it.cells()[cell]))
    {
        row.put(Field::Entries, Value::Board(&*board));
    }
    let (marks, candidates, size) = (position.marks(), position.candidates(), position.size());
    row.maybe(Field::Marks, (is_hint || !marks.is_empty()).then_some(Value::Marks(&marks, size)));
    row.maybe(
        Field::Candidates,
        (!candidates.is_empty()).then_some(Value::Marks(&candidates, size)),
    );
}

/// A puzzle whose rules a line of cells cannot show, as a JSON object on one line.
pub(super) fn write_object(given: &AnyPuzzle, out: &mut Vec<u8>) {
    out.push(b'{');
    let mut row = Row { out, columns: None };
    row.put(Field::Kind, Value::Text(given.kind.name()));
    row.put(Field::Puzzle, Value::Board(&*given.board));
    for (key, value) in given.board.keys().iter().chain(&given.rule_keys()) {
        row.put(Field::Key(key.name), Value::Key(value));
    }
    write_work(given, false, &mut row);
    close(b'}', row.out);
}

pub(super) fn write_bulk(
    reporter: &Reporter,
    index: u64,
    bulk: &Bulk<'_>,
    puzzle: &[u8; 81],
    answer: Success<'_>,
    out: &mut Vec<u8>,
) {
    let mut row = Row::open(reporter, index, Some(bulk.kind), answer.status(), bulk.time, out);
    match answer {
        Success::Solution(digits, unique) => {
            row.put(Field::Solution, Value::Digits(digits));
            row.maybe(Field::Unique, unique.map(Value::Flag));
        }
        Success::Count(count) => row.count(count),
        Success::Valid(message) => row.put(Field::Message, Value::Plain(message)),
    }
    let clues = puzzle.iter().map(|&value| u8::from(value != 0)).sum::<u8>();
    row.end(reporter.verb, None, Some(clues.into()));
    row.close();
}

/// A record that is being written.
struct Row<'a> {
    out: &'a mut Vec<u8>,
    /// For CSV, the columns still to come after the common ones.
    columns: Option<&'static [Field]>,
}

impl<'a> Row<'a> {
    fn open(
        reporter: &Reporter,
        index: u64,
        kind: Option<&str>,
        status: Status,
        time: Duration,
        out: &'a mut Vec<u8>,
    ) -> Self {
        let columns = (reporter.format == Format::Csv).then(|| columns(reporter.verb));
        if columns.is_none() {
            out.push(b'{');
        }
        let mut row = Self { out, columns };
        row.write(Field::Source, Some(Value::Untrusted(&reporter.source)));
        row.write(Field::Index, Some(Value::Integer(index as i64)));
        row.write(Field::Kind, kind.map(Value::Text));
        row.write(Field::Status, Some(Value::Plain(status.word())));
        row.write(Field::Seconds, Some(Value::Time(time)));
        row
    }

    /// Writes a field, unless this is CSV with no column for it.
    fn put(&mut self, field: Field, value: Value<'_>) {
        if let Some(columns) = self.columns {
            let Some(skipped) = columns.iter().position(|&column| column == field) else { return };
            self.out.extend(std::iter::repeat_n(b',', skipped));
            self.columns = Some(&columns[skipped + 1..]);
        }
        self.write(field, Some(value));
    }

    fn maybe(&mut self, field: Field, value: Option<Value<'_>>) {
        if let Some(value) = value {
            self.put(field, value);
        }
    }

    fn cells(&mut self, field: Field, cells: &[Position]) {
        self.maybe(field, (!cells.is_empty()).then_some(Value::Cells(cells)));
    }

    fn count(&mut self, count: &Count) {
        self.maybe(Field::Count, (!count.is_endless()).then_some(Value::Count(count)));
        self.put(Field::Exact, Value::Flag(count.is_exact()));
    }

    #[inline(always)]
    fn write(&mut self, field: Field, value: Option<Value<'_>>) {
        if self.columns.is_none() {
            self.out.push(b'"');
            self.out.extend_from_slice(field.name().as_bytes());
            self.out.extend_from_slice(b"\":");
        }
        match (value, self.columns) {
            (Some(value), None) => write_json(value, self.out),
            (Some(value), Some(_)) => write_csv(value, self.out),
            (None, None) => self.out.extend_from_slice(b"null"),
            (None, Some(_)) => {}
        }
        self.out.push(b',');
    }

    /// Writes the fields that end every record.
    fn end(&mut self, verb: &Verb, given: Option<&AnyPuzzle>, clues: Option<usize>) {
        if let Some(skipped) = self.columns {
            self.out.extend(std::iter::repeat_n(b',', skipped.len()));
            self.columns = Some(last_columns(verb));
            let title = given.and_then(|given| given.title.as_deref());
            self.maybe(Field::Title, title.map(Value::Untrusted));
            let has_keys = last_columns(verb).contains(&NUMBERS);
            for (key, value) in given.iter().filter(|_| has_keys).flat_map(|it| it.board.keys()) {
                self.put(Field::Key(key.name), Value::Key(&value));
            }
        }
        self.maybe(Field::Clues, clues.map(|clues| Value::Integer(clues as i64)));
    }

    fn close(self) {
        match self.columns {
            Some(columns) => {
                self.out.extend(std::iter::repeat_n(b',', columns.len()));
                close(b'\n', self.out);
            }
            None => {
                close(b'}', self.out);
                self.out.push(b'\n');
            }
        }
    }
}

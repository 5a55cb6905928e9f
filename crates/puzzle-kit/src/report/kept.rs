//! The input's own columns, carried into JSON and CSV.
//!
//! A CSV has one header, but its rows are written by many workers from inputs that may differ. So a
//! row ends with the name and the value of each kept column, and the output, which sees the rows in
//! order, [aligns](Alignment) them under the names of the first.

use std::io::{self, Write};

use puzzle_read::Column;

use super::cells::write_quoted;
use super::value::{Value, write_csv, write_json};

/// Follows a row's own fields, and each kept name and value. No field has a control character.
const SEPARATOR: u8 = 0x1f;

/// The bytes of errors that may wait for a row to settle the header.
const MAX_WAITING: usize = 1 << 20;

/// Each column with its name in the output: its own, after `input_` if that `is_taken`.
pub(super) fn named<'a>(
    columns: impl Iterator<Item = &'a Column>,
    is_taken: impl Fn(&str) -> bool,
) -> Vec<(String, &'a Column)> {
    let mut named: Vec<_> = columns.map(|column| (column.name.clone(), column)).collect();
    for place in 0..named.len() {
        let is_used =
            |name: &str, others: &[(String, _)]| others.iter().any(|other| other.0 == name);
        if is_taken(&named[place].0) || is_used(&named[place].0, &named[..place]) {
            let mut name = named[place].0.clone();
            while is_taken(&name) || is_used(&name, &named) {
                name.insert_str(0, "input_");
            }
            named[place].0 = name;
        }
    }
    named
}

/// Writes fields of a JSON object, each with a comma after it.
pub(super) fn write_fields(columns: &[(String, &Column)], out: &mut Vec<u8>) {
    for (name, column) in columns {
        write_quoted(name, out);
        out.push(b':');
        match column.is_json {
            true => out.extend(column.text.bytes()),
            false => write_json(Value::Text(&column.text), out),
        }
        out.push(b',');
    }
}

/// A column as a CSV field.
pub(super) fn value(column: &Column) -> Value<'_> {
    // A number with a sign, or a puzzle that starts with a blank, is no formula.
    match column.is_puzzle || column.text.parse::<f64>().is_ok() {
        true => Value::Text(&column.text),
        false if column.is_json && column.text == "null" => Value::Text(""),
        false => Value::Untrusted(&column.text),
    }
}

/// Adds names and values to the CSV row that `out` ends with.
pub(super) fn append<'a>(columns: impl Iterator<Item = (&'a str, Value<'a>)>, out: &mut Vec<u8>) {
    out.pop();
    out.push(SEPARATOR);
    for value in columns.flat_map(|(name, value)| [Value::Untrusted(name), value]) {
        write_csv(value, out);
        out.push(SEPARATOR);
    }
    out.push(b'\n');
}

/// Turns rows with names and values into rows under one header.
pub(crate) struct Alignment {
    /// The header of the report's own fields, until it has been written.
    header: Option<Vec<u8>>,
    names: Vec<Vec<u8>>,
    /// The rows that have not been written.
    rows: Vec<u8>,
    /// The first column that had no place in the header.
    stray: Option<String>,
}

impl Alignment {
    pub(crate) fn new(header: Vec<u8>) -> Self {
        Self { header: Some(header), names: Vec::new(), rows: Vec::new(), stray: None }
    }

    /// Writes the rows, unless no row so far has had any columns to name.
    pub(crate) fn write(&mut self, rows: &[u8], writer: &mut impl Write) -> io::Result<()> {
        self.rows.extend_from_slice(rows);
        let waits = self.header.is_some() && !rows.contains(&SEPARATOR);
        if waits && self.rows.len() < MAX_WAITING { Ok(()) } else { self.flush(writer) }
    }

    /// Writes all that is waiting.
    pub(crate) fn flush(&mut self, writer: &mut impl Write) -> io::Result<()> {
        let rows = self.rows.split_inclusive(|&byte| byte == b'\n');
        let rows = rows.map(|row| row[..row.len() - 1].split(|&byte| byte == SEPARATOR));
        let mut out = Vec::with_capacity(self.rows.len());
        if let Some(header) = self.header.take() {
            let first = rows.clone().map(Vec::from_iter).find(|fields| fields.len() > 1);
            let first = first.unwrap_or_default();
            let pairs = first.get(1..).unwrap_or_default().chunks_exact(2);
            self.names = pairs.map(|pair| pair[0].to_vec()).collect();
            out.extend_from_slice(header.trim_ascii_end());
            self.names.iter().for_each(|name| out.extend([b','].iter().chain(name)));
            out.push(b'\n');
        }
        let mut values = Vec::new();
        for mut fields in rows {
            out.extend_from_slice(fields.next().unwrap_or_default());
            values.resize(self.names.len(), &[][..]);
            while let Some((name, value)) = fields.next().zip(fields.next()) {
                match self.names.iter().position(|known| known == name) {
                    Some(place) => values[place] = value,
                    None => {
                        _ = self.stray.get_or_insert_with(|| String::from_utf8_lossy(name).into())
                    }
                }
            }
            values.drain(..).for_each(|value| out.extend([b','].iter().chain(value)));
            out.push(b'\n');
        }
        self.rows.clear();
        writer.write_all(&out)
    }

    /// What to tell the user if some column is left out.
    pub(crate) fn warning(&self) -> Option<String> {
        let name = self.stray.as_ref()?;
        Some(format!(
            "warning: columns that the first record lacks, such as `{name}`, are left out; \
             --format json keeps them"
        ))
    }
}

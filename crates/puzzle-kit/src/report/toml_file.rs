//! The `toml` format: a puzzle file, with the answer in `solution` and findings in `meta`.
//!
//! A puzzle file has no key for an outcome, so a comment above each puzzle gives it.

use grid_core::Marks;
use puzzle_draw::labels::Labels;
use puzzle_draw::words::{is_control, printable};

use super::value::{Value, write_json};
use super::{Reporter, header, position};
use crate::board::DynPuzzle;
use crate::loaded::AnyPuzzle;
use crate::record::{Record, Status};
use crate::verb::Verb;

pub(super) fn write(reporter: &Reporter, index: u64, record: &Record, out: &mut Vec<u8>) {
    out.push(b'\n');
    if !matches!(record.status, Status::Shown | Status::Generated | Status::Minimized) {
        let (source, status) = (&reporter.source, record.status.word());
        let steps: Vec<_> = record.steps().iter().map(ToString::to_string).collect();
        let outcome = format!("{source}, puzzle {index}: {status}");
        for line in
            [&outcome].into_iter().chain(&record.message).chain(&record.remarks).chain(&steps)
        {
            out.extend(format!("# {}\n", printable(line)).bytes());
        }
    }
    let Some(given) = record.position() else { return };
    out.extend_from_slice(if reporter.is_lone() { b"[puzzle]\n" } else { b"[[puzzle]]\n" });
    write_key("kind", Value::Text(given.kind.name()), out);
    if let Some(title) = &given.title {
        write_key("title", Value::Text(title), out);
    }
    for (key, value) in given.board.keys().into_iter().chain(given.rule_keys()) {
        out.extend(format!("{} = ", key.name).bytes());
        header::write_toml(&value, out);
        out.push(b'\n');
    }
    write_grid("grid", &*given.board, out);
    write_work(given, record.candidates.as_ref(), out);
    let kept = || given.board.read_alike(given.solution.as_ref()?).ok();
    let kept = (record.solution.is_none() && *reporter.verb != Verb::Nudge).then(kept).flatten();
    if let Some(solution) = record.solution.as_ref().or(kept.as_ref()) {
        write_grid("solution", &**solution, out);
    }
    let mut meta = meta(given.meta.clone().unwrap_or_default(), index, record);
    if let Some(unique) = record.unique.filter(|_| *reporter.verb == Verb::Prove) {
        meta.insert("unique".to_owned(), unique.into());
    }
    if !meta.is_empty() {
        // Control characters can only be inside strings here, where an escape means the same.
        let escape = |c: char| match is_control(c) && c != '\n' && c != '\t' {
            true => format!("\\u{:04x}", c as u32),
            false => c.to_string(),
        };
        let text: String = toml::Value::Table(meta).to_string().chars().map(escape).collect();
        out.extend(format!("meta = {text}\n").bytes());
    }
}

/// `found` are candidates that take the place of the puzzle's own.
fn write_work(given: &AnyPuzzle, found: Option<&Marks<i64>>, out: &mut Vec<u8>) {
    let entries = given.game.as_ref().map(|game| game.entries()).filter(|it| !it.is_empty());
    if let Some(Ok(entries)) = entries.map(|it| given.board.with_values(&|cell| it.cells()[cell])) {
        write_grid("entries", &*entries, out);
    }
    let candidates = found.cloned().unwrap_or_else(|| given.candidates());
    for (key, marks) in [("marks", given.marks()), ("candidates", candidates)] {
        if !marks.is_empty() {
            out.extend(format!("{key} = ").bytes());
            position::write_marks(&marks, given.size(), ["[]", "\n  "], out);
            out.push(b'\n');
        }
    }
}

/// The puzzle's own `meta`, with what the verb found.
fn meta(mut meta: toml::Table, index: u64, record: &Record) -> toml::Table {
    let mut put = |key: &str, value: toml::Value| meta.insert(key.to_owned(), value);
    let integer =
        |digits: String| digits.parse().map_or_else(|_| digits.into(), toml::Value::Integer);
    if let Some(count) = &record.count {
        put("count", integer(count.to_digits().unwrap_or_else(|| "endless".to_owned())));
        put("exact", count.is_exact().into());
    }
    if let Some(rating) = &record.rating {
        put("rating", rating.value().into());
        put("grade", rating.grade().to_string().into());
        if let Some(technique) = &rating.technique() {
            put("technique", technique.as_str().into());
        }
    }
    if let Some(number) = record.number {
        put("number", integer(number.to_string()));
    }
    if let Some(seed) = record.seed {
        put("seed", integer(seed.to_string()));
        put("index", integer(index.to_string()));
    }
    meta
}

fn write_key(key: &str, value: Value<'_>, out: &mut Vec<u8>) {
    out.extend(format!("{key} = ").bytes());
    write_json(value, out);
    out.push(b'\n');
}

fn write_grid(key: &str, board: &dyn DynPuzzle, out: &mut Vec<u8>) {
    let diagram = board.diagram();
    let labels = Labels::new(&diagram);
    let (width, columns) = (labels.widest(), board.size().1);
    let needs_literal = diagram.symbols().is_some_and(|symbols| symbols.contains(&'\\'));
    let quotes = if needs_literal { "'''" } else { "\"\"\"" };
    out.extend(format!("{key} = {quotes}\n").bytes());
    for cell in 0..board.cell_count() {
        out.extend(std::iter::repeat_n(b' ', width - labels.width(cell)));
        labels.write(cell, out);
        out.push(if (cell + 1).is_multiple_of(columns) { b'\n' } else { b' ' });
    }
    out.extend(format!("{quotes}\n").bytes());
}

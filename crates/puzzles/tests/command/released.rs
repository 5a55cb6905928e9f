//! The promises to users of release 1.0.0, against what that release printed.
//!
//! Nothing rewrites `tests/data/released`. Output may gain JSON fields, TOML keys, flags and
//! CSV columns at the end, and its sentences may change.

use serde_json::{Map, Value};

use crate::transcript::{self, Entry, data, text};

/// Fields whose values may change, though not their types.
const FREE_FIELDS: [&str; 6] = ["seconds", "message", "steps", "rating", "grade", "technique"];

#[test]
fn exit_codes_json_fields_and_csv_columns_are_kept() {
    keeps("released/output.txt");
}

#[test]
fn flags_and_their_values_are_kept() {
    keeps("released/help.txt");
}

#[test]
fn files_that_the_release_wrote_or_read_open_as_the_same_boards() {
    keeps("released/boards.txt");
}

fn keeps(transcript: &str) {
    let entries = transcript::read(&data(transcript));
    let broken = |entry: &Entry| Some(format!("$ {}\n{}", entry.arguments, check(entry).err()?));
    let broken: Vec<_> = entries.iter().filter_map(broken).collect();
    assert!(broken.is_empty(), "a promise is broken:\n{}", broken.join("\n"));
}

fn check(entry: &Entry) -> Result<(), String> {
    let (old, code) = entry.printed.rsplit_once("--- exit ").unwrap();
    let output = entry.run();
    if output.status.code() != code.trim().parse().ok() {
        return Err(format!("{}, not {code}{}", output.status, text(&output.stderr)));
    }
    if old.is_empty() {
        return Ok(());
    }

    let new = text(&output.stdout);
    let words: Vec<_> = entry.arguments.split(' ').collect();
    if words.contains(&"-h") {
        let offered = flags(&new);
        let lost = flags(old).into_iter().find(|flag| !offered.contains(flag));
        return lost.map_or(Ok(()), |flag| Err(format!("{flag} is gone")));
    }
    let format = words.windows(2).find(|pair| ["-f", "--format"].contains(&pair[0])).unwrap()[1];
    if format == "csv" {
        let [old, new] = [old, &new].map(|csv| format!("{},", csv.lines().next().unwrap_or("")));
        if !new.starts_with(&old) {
            return Err(format!("the columns {new} do not start with {old}"));
        }
    }
    // A better generator or reasoner may choose other puzzles, steps and ratings.
    let is_free = |field: &str| match (words[0], field) {
        ("generate", "puzzle" | "solution" | "line") | ("hint" | "rate", "line") => true,
        _ => FREE_FIELDS.contains(&field),
    };
    let new = if entry.arguments.contains(".sdx") { as_one_grid(&new) } else { new.to_string() };
    extends(&records(format, old)?, &records(format, &new)?, &is_free)
}

/// A position with its entries and last marks written into `puzzle`. The release took those of a
/// `.sdx` file for givens, so one wrong entry made the puzzle unsolvable. They must all still be read.
fn as_one_grid(record: &str) -> String {
    let mut record: serde_json::Value = record.parse().unwrap();
    let side = record["puzzle"].as_array().unwrap().len();
    for (row, column) in (0..side * side).map(|cell| (cell / side, cell % side)) {
        let last_mark = record["marks"][row][column].as_array().filter(|marks| marks.len() == 1);
        let value = last_mark.map_or(&record["entries"][row][column], |marks| &marks[0]).clone();
        if !value.is_null() {
            record["puzzle"][row][column] = value;
        }
    }
    record.to_string()
}

/// Each flag of a help text, alone and with each of its possible values.
fn flags(help: &str) -> Vec<String> {
    let mut flags = Vec::new();
    for line in help.lines().map(str::trim).filter(|line| line.starts_with(['-', '<'])) {
        let names = line.split("  ").next().unwrap().split([' ', ',']);
        let values = line.split_once("[possible values: ").map_or("", |(_, values)| values);
        for name in names.filter(|name| name.starts_with('-') || line.starts_with(name)) {
            flags.extend(values.split([',', ']']).map(|value| format!("{name}{value}")));
        }
    }
    flags
}

/// Output in any format that programs read, as JSON.
fn records(format: &str, output: &str) -> Result<Value, String> {
    match format {
        "json" => {
            let records: Result<_, _> = output.lines().map(serde_json::from_str::<Value>).collect();
            records.map_err(|error| error.to_string())
        }
        "toml" => toml::from_str(output).map_err(|error| error.to_string()),
        "csv" => {
            let mut reader = csv::Reader::from_reader(output.as_bytes());
            let header = reader.headers().map_err(|error| error.to_string())?.clone();
            let record = |row: csv::StringRecord| {
                let filled = header.iter().zip(&row).filter(|(_, value)| !value.is_empty());
                filled.map(|(name, value)| (name.into(), value.into())).collect::<Map<_, _>>()
            };
            let records: Result<_, _> = reader.records().map(|row| row.map(record)).collect();
            records.map_err(|error| error.to_string())
        }
        _ => Ok(output.lines().map(|line| serde_json::json!({ "line": line })).collect()),
    }
}

/// Whether `new` holds all that `old` does.
fn extends(old: &Value, new: &Value, is_free: &dyn Fn(&str) -> bool) -> Result<(), String> {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => old.iter().try_for_each(|(field, old)| {
            match new.get(field) {
                None => Err("it is gone".into()),
                Some(new) if is_free(field) && same_type(old, new) => Ok(()),
                Some(new) => extends(old, new, is_free),
            }
            .map_err(|why| format!("{field}: {why}"))
        }),
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).zip(1..).try_for_each(|((old, new), place)| {
                extends(old, new, is_free).map_err(|why| format!("item {place}: {why}"))
            })
        }
        _ if old == new => Ok(()),
        _ => Err(format!("{old} has become {new}")),
    }
}

fn same_type(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            old.iter().all(|(field, old)| new.get(field).is_some_and(|new| same_type(old, new)))
        }
        (Value::Array(old), Value::Array(new)) => {
            // A blank cell is `null`, and says nothing about the others.
            let [old, new] = [old, new].map(|items| items.iter().find(|item| !item.is_null()));
            old.zip(new).is_none_or(|(old, new)| same_type(old, new))
        }
        _ => std::mem::discriminant(old) == std::mem::discriminant(new),
    }
}

#[test]
fn a_record_may_gain_a_field_but_not_lose_or_change_one() {
    let old = records("json", r#"{"count":1,"steps":[{"text":"a"}]}"#).unwrap();
    let kept = |new| extends(&old, &records("json", new).unwrap(), &|field| field == "steps");
    assert!(kept(r#"{"count":1,"steps":[{"text":"b"},{"text":"c"}],"more":0}"#).is_ok());
    assert!(kept(r#"{"count":2,"steps":[{"text":"a"}]}"#).is_err());
    assert!(kept(r#"{"count":1,"steps":[{"words":"a"}]}"#).is_err());
    assert!(kept(r#"{"count":1}"#).is_err());
    assert!(kept("").is_err());
}

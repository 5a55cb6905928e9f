//! YAML, which is rewritten as JSON with each value on its own line, and read as that.

use std::sync::Arc;

use saphyr_parser::{Event, Parser, ScalarStyle};

use crate::entry::Entries;
use crate::head::Head;
use crate::json;
use crate::options::Options;

/// Whether a file has YAML's name, or a line that no plain grid under a title has.
pub(crate) fn recognises(head: &Head) -> bool {
    let value = |line: &'_ str| -> Option<String> {
        let (key, value) = line.trim_start_matches([' ', '-']).split_once(':')?;
        let is_key = !key.is_empty()
            && key.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter));
        is_key.then(|| value.trim().chars().take(20).collect())
    };
    let is_item = |line: &str| {
        ["- [", "- \"", "- '", "- {"].iter().any(|item| line.trim_start().starts_with(item))
    };
    // `- - 5` over `  - 3` is a list of lists, and no row of a grid.
    let is_nested = |(line, next): (&str, &str)| {
        line.trim_start().starts_with("- - ")
            && line.split_whitespace().count() == 3
            && next.split_whitespace().count() == 2
            && next.find('-') > line.find('-')
    };
    let first = head.first_line();
    let is_structured = || {
        head.lines().any(|line| {
            is_item(line)
                || value(line).is_some_and(|value| {
                    value.starts_with(['[', '|'])
                        || (line.starts_with("kind:") && head.options.find_kind(&value).is_some())
                })
        }) || head.lines().zip(head.lines().skip(1)).any(is_nested)
    };
    let starts = first.trim_end() == "---" || first.starts_with("- ") || value(first).is_some();
    head.has_extension("yaml") || head.has_extension("yml") || (starts && is_structured())
}

/// The puzzles of a file; none if it is no YAML.
pub(crate) fn read(text: Arc<String>, options: &Options) -> Entries {
    match to_json(&text).filter(|json| json.trim_start().starts_with(['{', '['])) {
        Some(json) => json::read(Arc::new(json), options),
        None => Box::new(std::iter::empty()),
    }
}

fn to_json(text: &str) -> Option<String> {
    let (mut json, mut line, mut line_start) = (String::new(), 1, 0);
    // For each open collection, whether it is a mapping and how many nodes it has had.
    let mut open: Vec<(bool, usize)> = Vec::new();
    for event in Parser::new_from_str(text) {
        let (event, span) = event.ok()?;
        let is_key = open.last().is_some_and(|&(is_mapping, nodes)| is_mapping && nodes % 2 == 0);
        let token = match &event {
            Event::Scalar(value, style, ..) => {
                scalar(value, *style == ScalarStyle::Plain && !is_key)
            }
            Event::Alias(_) => return None,
            Event::SequenceStart(..) => "[".to_owned(),
            Event::MappingStart(..) => "{".to_owned(),
            Event::SequenceEnd | Event::MappingEnd => {
                json.push(if open.pop()?.0 { '}' } else { ']' });
                continue;
            }
            _ => continue,
        };
        if let Some((is_mapping, nodes)) = open.last_mut() {
            json.extend((*nodes > 0).then_some(if *is_mapping && !is_key { ':' } else { ',' }));
            *nodes += 1;
        }
        while line < span.start.line() {
            json.push('\n');
            (line, line_start) = (line + 1, json.len());
        }
        json.extend(std::iter::repeat_n(
            ' ',
            span.start.col().saturating_sub(json.len() - line_start),
        ));
        json += &token;
        if matches!(event, Event::SequenceStart(..) | Event::MappingStart(..)) {
            open.push((token == "{", 0));
        }
    }
    Some(json)
}

/// A scalar as JSON. A row of digits stays a string, whatever it starts with.
fn scalar(value: &str, is_plain: bool) -> String {
    let is_number =
        value.len() < 4 && value.parse::<i64>().is_ok_and(|number| number.to_string() == value);
    match value {
        "" | "~" | "null" if is_plain => "null".to_owned(),
        _ if is_plain && (is_number || matches!(value, "true" | "false")) => value.to_owned(),
        _ => serde_json::Value::from(value).to_string(),
    }
}

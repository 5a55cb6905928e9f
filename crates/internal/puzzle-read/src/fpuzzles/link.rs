//! The links and ids of f-puzzles and SudokuPad. Nothing is fetched.

use super::{json, lz_string};
use crate::entry::Found;
use crate::options::Options;
use crate::source::Piece;

/// How lz-string starts a JSON object.
const OPENING: &str = "N4";

/// The length below which text that starts as an id does is something else.
const MIN_ID: usize = 24;

const HOSTS: [&str; 3] = ["f-puzzles.com", "sudokupad.app", "crackingthecryptic.com"];

/// What a link or an id holds.
enum Holds<'a> {
    /// f-puzzles JSON, compressed.
    Rules(&'a str),
    /// SudokuPad's own form of this name.
    Drawing(&'static str),
    /// Only a name that this host knows.
    Name(&'static str),
}

pub(crate) fn is_link(line: &str) -> bool {
    contents(line.trim()).is_some()
}

pub(crate) fn read_link(line: Piece, options: &Options) -> Found {
    let advice = "use the puzzle's long f-puzzles link";
    match contents(line.text.trim()) {
        Some(Holds::Rules(code)) => {
            let escapes = [("%2B", "+"), ("%2F", "/"), ("%3D", "="), ("%20", "+")];
            let plain = escapes.iter().fold(code.to_owned(), |code, (escape, plain)| {
                code.replace(escape, plain).replace(&escape.to_lowercase(), plain)
            });
            let damaged = || line.error("this f-puzzles link is cut short or damaged");
            let text = lz_string::expand(&plain).ok_or_else(damaged)?;
            json::read(&text, line.place, options)
        }
        Some(Holds::Drawing(form)) => Err(line
            .error(format!("a SudokuPad `{form}` id holds a drawing and not its rules; {advice}"))),
        Some(Holds::Name(host)) => Err(line.error(format!(
            "a short link needs the server of {host}, and nothing is fetched; {advice}"
        ))),
        None => Err(line.error("this is not an f-puzzles link")),
    }
}

fn contents(line: &str) -> Option<Holds<'_>> {
    if !line.starts_with(['h', 'w', 'f', 's', 'c', 'a', 'N']) {
        return None;
    }
    let address = line.strip_prefix("https://").or(line.strip_prefix("http://")).unwrap_or(line);
    let (host, path) = address.split_once('/').unwrap_or_default();
    let Some(host) = HOSTS.into_iter().find(|known| host.ends_with(known) && !host.contains(' '))
    else {
        return id(line);
    };
    let path = path.trim_start_matches("sudoku/").trim_start_matches("puzzle/");
    let values = ["load=", "puzzleid="].into_iter().filter_map(|key| Some(path.split_once(key)?.1));
    let short = (!path.is_empty()).then_some(Holds::Name(host));
    values.chain([path]).find_map(id).or(short)
}

fn id(text: &str) -> Option<Holds<'_>> {
    let text = text.split(['?', '&', '#']).next().filter(|text| text.len() >= MIN_ID)?;
    let after = |form: &str| text.strip_prefix(form).filter(|code| code.starts_with(OPENING));
    let bare = || Some(text).filter(|text| text.starts_with("N4Ig"));
    let rules = after("fpuzzles").or(after("fpuz")).or_else(bare).map(Holds::Rules);
    rules.or_else(|| {
        ["scl", "ctc"].into_iter().find(|form| after(form).is_some()).map(Holds::Drawing)
    })
}

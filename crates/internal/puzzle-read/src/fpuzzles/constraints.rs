//! The rule keys of f-puzzles, as those of a puzzle file.

use grid_core::{ParseError, Position};
use serde_json::{Map, Value as Json};

use super::values::{is_set, items, number};
use crate::draft::{Diagonal, Draft};
use crate::words::quote;

/// Adds what `key` states in `puzzle`.
pub(super) fn add(
    key: &str,
    value: &Json,
    puzzle: &Map<String, Json>,
    draft: &mut Draft,
) -> Result<(), ParseError> {
    let has = |key| puzzle.get(key).is_some_and(is_set);
    let negative = puzzle.get("negative").map(items).unwrap_or_default();
    match key {
        "diagonal+" => draft.add_diagonal(Diagonal::Rising),
        "diagonal-" => draft.add_diagonal(Diagonal::Falling),
        "antiknight" => draft.add_rule("anti-knight"),
        "antiking" => draft.add_rule("anti-king"),
        "disjointgroups" => draft.add_rule("disjoint-groups"),
        "nonconsecutive" if negative.iter().any(|name| name == "ratio") => {
            draft.add_rule("all-dots")
        }
        "nonconsecutive" if has("difference") || has("ratio") => draft.add_rule("all-white-dots"),
        "nonconsecutive" => draft.add_rule("non-consecutive"),
        "negative" => {
            for name in items(value) {
                match name.as_str().unwrap_or_default() {
                    "xv" => draft.add_rule("all-xv"),
                    "ratio" if has("nonconsecutive") => {}
                    name => return Err(draft.lacks(&format!("negative {} by itself", quote(name)))),
                }
            }
        }
        "minimum" | "maximum" => add_extremes(key, items(value), draft)?,
        _ if value.is_array() => {
            items(value).iter().try_for_each(|clue| add_clue(key, clue, draft))?
        }
        _ => return Err(draft.lacks(&quote(key))),
    }
    Ok(())
}

fn add_clue(key: &str, clue: &Json, draft: &mut Draft) -> Result<(), ParseError> {
    let value = &clue["value"];
    let text = value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned());
    let unknown = draft.lacks(&format!("{} with the value {}", quote(key), quote(&text)));
    let sum = if is_set(value) { number(value).map(Some).ok_or(unknown.clone()) } else { Ok(None) };
    match key {
        "odd" => draft.add("odd", cell(&clue["cell"], draft)?.into()),
        "even" => draft.add("even", cell(&clue["cell"], draft)?.into()),
        "extraregion" => draft.add_cells("extra_regions", &cells(&clue["cells"], draft)?),
        "killercage" => draft.add_cage(sum?, &cells(&clue["cells"], draft)?),
        "thermometer" => add_lines("thermos", clue, draft)?,
        "palindrome" => add_lines("palindromes", clue, draft)?,
        "renban" => add_lines("renbans", clue, draft)?,
        "regionsumline" => add_lines("region_sum_lines", clue, draft)?,
        // The usual difference is half the side, rounded up.
        "whispers" => match sum?.unwrap_or(draft.side.div_ceil(2) as i64) {
            5 => add_lines("whispers", clue, draft)?,
            gap => return Err(draft.lacks(&format!("`whispers` with a difference of {gap}"))),
        },
        "difference" | "ratio" | "xv" => {
            let key = match (key, sum, &*text.to_uppercase()) {
                ("difference", Ok(None | Some(1)), _) => "white_dots",
                ("ratio", Ok(None | Some(2)), _) => "black_dots",
                ("xv", _, "X") => "x_marks",
                ("xv", _, "V") => "v_marks",
                _ => return Err(unknown),
            };
            draft.add_cells(key, &cells(&clue["cells"], draft)?);
        }
        "arrow" => {
            let [circle] = cells(&clue["cells"], draft)?[..] else {
                return Err(draft.lacks("`arrow` with a circle of several cells"));
            };
            for line in items(&clue["lines"]) {
                // A line starts in the circle.
                draft.add_arrow(circle, cells(line, draft)?.get(1..).unwrap_or_default());
            }
        }
        // Until it has a number, a clue in the margin says nothing.
        "sandwichsum" | "littlekillersum" if sum == Ok(None) => {}
        "sandwichsum" => {
            let at = cell(&clue["cell"], draft)?;
            let is_beside = (1..=draft.side).contains(&at.row());
            let line =
                if is_beside { format!("r{}", at.row()) } else { format!("c{}", at.column()) };
            draft.add_sandwich(sum?.unwrap_or_default(), line);
        }
        "littlekillersum" => {
            let directions = [("UL", (-1, -1)), ("UR", (-1, 1)), ("DL", (1, -1)), ("DR", (1, 1))];
            let step = directions.into_iter().find(|(name, _)| clue["direction"] == *name);
            let outside = cell(&clue["cell"], draft)?;
            let start = step.and_then(|(_, step)| Some((draft.step(outside, step)?, step)));
            let (first, step) =
                start.ok_or_else(|| draft.error("a little killer points at no cell"))?;
            draft.add_little_killer(sum?.unwrap_or_default(), first, step);
        }
        _ => return Err(draft.lacks(&quote(key))),
    }
    Ok(())
}

fn add_lines(key: &'static str, clue: &Json, draft: &mut Draft) -> Result<(), ParseError> {
    let lines = clue["lines"]
        .as_array()
        .ok_or_else(|| draft.error(format!("one of the {key} has no `lines`")))?;
    for line in lines {
        draft.add_cells(key, &cells(line, draft)?);
    }
    Ok(())
}

/// A minimum is less than each of its neighbours that is no minimum too, and a maximum greater.
fn add_extremes(key: &str, clues: &[Json], draft: &mut Draft) -> Result<(), ParseError> {
    let extremes: Vec<_> =
        clues.iter().map(|clue| cell(&clue["cell"], draft)).collect::<Result<_, _>>()?;
    for &at in &extremes {
        for other in draft.neighbours(at).into_iter().filter(|other| !extremes.contains(other)) {
            draft.add_cells(
                "greater_than",
                &if key == "maximum" { [at, other] } else { [other, at] },
            );
        }
    }
    Ok(())
}

/// `R1C2`. Row or column 0 is the margin.
fn cell(name: &Json, draft: &Draft) -> Result<Position, ParseError> {
    let number = |digits: &str| digits.parse::<u8>().ok().map(usize::from);
    let parts =
        name.as_str().and_then(|name| name.strip_prefix(['R', 'r'])?.split_once(['C', 'c']));
    (parts.and_then(|(row, column)| Some(Position::new(number(row)?, number(column)?)))).ok_or_else(
        || draft.error(format!("{} is not a cell of f-puzzles", quote(&name.to_string()))),
    )
}

fn cells(names: &Json, draft: &Draft) -> Result<Vec<Position>, ParseError> {
    items(names).iter().map(|name| cell(name, draft)).collect()
}

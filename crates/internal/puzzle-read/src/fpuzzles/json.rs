//! The JSON of f-puzzles: a grid of cell objects, and a key for each rule.
//!
//! Its rules may also be drawn freehand or stated in words, which no program can obey. A puzzle
//! that has either gets a note, and a key that is not known is refused.

use grid_core::text::Place;
use grid_core::{ParseError, Position};
use serde_json::{Map, Value as Json};

use super::constraints;
use super::values::{is_set, items, number};
use crate::cells::Stated;
use crate::draft::Draft;
use crate::entry::Found;
use crate::options::Options;
use crate::work::Lists;

/// The keys that are no rule.
const OTHER_KEYS: [&str; 11] = [
    "size",
    "grid",
    "title",
    "author",
    "ruleset",
    "solution",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
    "successMessage",
    "solutionMessage",
];

/// The keys of freehand drawings, and of fog, which hides clues from a player.
const DRAWINGS: [&str; 7] = ["line", "circle", "rectangle", "text", "cage", "fogofwar", "foglight"];

/// What a cell object may hold. One with any other key is another program's.
const CELL_KEYS: [&str; 11] = [
    "value",
    "given",
    "region",
    "c",
    "cArray",
    "highlight",
    "highlightArray",
    "candidates",
    "centerPencilMarks",
    "cornerPencilMarks",
    "givenPencilMarks",
];

/// Whether a JSON object is such a puzzle.
pub(crate) fn is_puzzle(text: &str) -> bool {
    let is_cell = |cell: &Json| {
        cell.as_object().is_some_and(|cell| cell.keys().all(|key| CELL_KEYS.contains(&&**key)))
    };
    serde_json::from_str::<Json>(text).is_ok_and(|puzzle| {
        puzzle["size"].is_number()
            && puzzle["grid"][0].as_array().is_some_and(|row| row.iter().all(is_cell))
    })
}

/// The puzzle in `text`. Every error is at `place`, since a link hides the rest.
pub(crate) fn read(text: &str, place: Place, options: &Options) -> Found {
    let wrong = || ParseError::new(place, "an f-puzzles `grid` is a square of cell objects");
    let puzzle: Map<String, Json> = serde_json::from_str(text).map_err(|_| wrong())?;
    let rows = puzzle.get("grid").map(items).unwrap_or_default();
    let cells: Vec<&Json> = rows.iter().flat_map(items).collect();
    let is_square = !rows.is_empty() && rows.iter().all(|row| items(row).len() == rows.len());
    if !is_square || !cells.iter().all(|cell| cell.is_object()) {
        return Err(wrong());
    }
    let mut draft = Draft::new(rows.len(), place)?;
    let entries = read_cells(&cells, &mut draft)?;
    let is_rule = |key: &str| !OTHER_KEYS.contains(&key) && !DRAWINGS.contains(&key);
    for (key, value) in puzzle.iter().filter(|(key, value)| is_rule(key) && is_set(value)) {
        constraints::add(key, value, &puzzle, &mut draft)?;
    }
    let solution = puzzle.get("solution").map(items).unwrap_or_default().iter().map(number);
    let solution =
        solution.collect::<Option<Vec<_>>>().filter(|values| values.len() == cells.len());
    let solution =
        solution.filter(|values| !values.contains(&0)).map(|values| draft.cells(&values));
    let entries = entries.iter().any(|&value| value != 0).then(|| draft.cells(&entries));

    let words = |key: &str| Some(puzzle.get(key)?.as_str()?.trim()).filter(|text| !text.is_empty());
    let lists = |key| lists(&cells, key, place);
    let mut entry = draft.finish(options)?;
    (entry.title, entry.solution) = (words("title").map(String::from), solution);
    (entry.work.entries, entry.work.marks) = (entries, lists("centerPencilMarks"));
    entry.work.candidates = lists("givenPencilMarks");
    for (key, text) in ["author", "ruleset"].into_iter().filter_map(|key| Some((key, words(key)?)))
    {
        entry.meta.get_or_insert_default().insert(key.to_owned(), text.into());
    }
    entry.note = unread(&puzzle, &cells, words("ruleset").is_some());
    Ok(entry)
}

/// Takes the givens and the regions, and returns what the player has entered.
fn read_cells(cells: &[&Json], draft: &mut Draft) -> Result<Vec<i64>, ParseError> {
    let side = draft.side;
    let height = (1..=side.isqrt()).rfind(|&height| side.is_multiple_of(height)).unwrap_or(1);
    let usual =
        |cell: usize| (cell / side / height * height + cell % side / (side / height)) as i64;
    let (mut entries, mut regions) = (vec![0; cells.len()], Vec::new());
    for (index, cell) in cells.iter().enumerate() {
        let at = Position::from_index(index, side);
        if is_set(&cell["value"]) {
            let wrong = || draft.error(format!("the value of {at} is not a number"));
            let value = number(&cell["value"]).ok_or_else(wrong)?;
            let values = if is_set(&cell["given"]) { &mut draft.givens } else { &mut entries };
            values[index] = value;
        }
        let region = cell.get("region").map_or(Some(usual(index)), number);
        regions.push(region.ok_or_else(|| draft.lacks(&format!("that leaves {at} in no region")))?);
    }
    let has_boxes = height > 1 && regions.iter().copied().eq((0..cells.len()).map(usual));
    draft.boxes = has_boxes.then_some((height, side / height));
    draft.regions = (!has_boxes).then_some(regions);
    Ok(entries)
}

/// The digits that the cells list under `key`.
fn lists(cells: &[&Json], key: &str, place: Place) -> Option<Lists> {
    let listed =
        cells.iter().enumerate().filter(|(_, cell)| is_set(&cell[key]) && !is_set(&cell["given"]));
    let digits = |(index, cell): (usize, &&Json)| {
        let at = Position::from_index(index, cells.len().isqrt());
        (at, items(&cell[key]).iter().filter_map(number).collect())
    };
    let value: Vec<_> = listed.map(digits).collect();
    (!value.is_empty()).then_some(Lists::Values(Stated { value, place }))
}

/// A note on the parts that may hold a rule which is not obeyed.
fn unread(puzzle: &Map<String, Json>, cells: &[&Json], has_words: bool) -> Option<String> {
    // An add-on draws its own rules a second time, and marks those drawings.
    let is_freehand =
        |item: &Json| !is_set(&item["fromConstraint"]) && !is_set(&item["isNewConstraint"]);
    let is_drawn =
        |key: &&str| puzzle.get(*key).is_some_and(|list| items(list).iter().any(is_freehand));
    let drawn = DRAWINGS.into_iter().filter(is_drawn).map(|key| format!("its cosmetic `{key}`"));
    let has_colours = cells.iter().any(|cell| is_set(&cell["c"]) || is_set(&cell["cArray"]));
    let others = [(has_colours, "its cell colours"), (has_words, "the words of its `ruleset`")];
    let others =
        others.into_iter().filter(|(is_there, _)| *is_there).map(|(_, name)| name.to_owned());
    let parts: Vec<String> = drawn.chain(others).collect();
    let is_any = !parts.is_empty();
    is_any.then(|| {
        format!("any rule that is only in {} is not obeyed", grid_core::listed(parts, "or"))
    })
}

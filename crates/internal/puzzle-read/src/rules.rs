//! Rules that another program's record may state, and that must never be passed over in silence.
//!
//! A record's unknown keys are ignored, since most are ids and ratings. This is the one place that
//! says which are rules instead. A key that a kind declares is read by that kind, and never gets here.

use grid_core::ParseError;
use grid_core::text::Place;

use crate::options::KindInfo;
use crate::words::quote;

/// A name that holds one of these states a rule.
const STEMS: [&str; 32] = [
    "antiking",
    "betweenline",
    "blackdot",
    "cage",
    "consecutive",
    "constraint",
    "diagonal",
    "disjoint",
    "entropic",
    "greaterthan",
    "hyper",
    "inequalit",
    "irregular",
    "jigsaw",
    "killer",
    "knight",
    "kropki",
    "lockout",
    "palindrom",
    "quadruple",
    "region",
    "renban",
    "samurai",
    "sandwich",
    "skyscraper",
    "sudokux",
    "thermo",
    "whisper",
    "whitedot",
    "windoku",
    "xsudoku",
    "xsum",
];

/// So does a name that is one of these, or its plural.
const NAMES: [&str; 15] = [
    "arrow",
    "clone",
    "difference",
    "dot",
    "even",
    "maximum",
    "minimum",
    "odd",
    "ratio",
    "rule",
    "vmark",
    "wall",
    "window",
    "xmark",
    "xv",
];

/// The keys whose value names the rules.
const LABELS: [&str; 6] = ["kind", "mode", "rule", "rules", "type", "variant"];

/// Whether a name is that of a rule. Letter case and punctuation do not matter.
pub(crate) fn is_rule(name: &str) -> bool {
    let name = letters(name);
    STEMS.iter().any(|stem| name.contains(stem))
        || NAMES.contains(&name.strip_suffix('s').unwrap_or(&name))
}

/// Whether a key of this name can state a rule at all, so that its value is worth a look.
pub(crate) fn may_state(name: &str) -> bool {
    is_rule(name) || LABELS.contains(&&*letters(name))
}

/// The rule that a key states, if `kind` does not have it. `value` is as it is written.
pub(crate) fn unread<'a>(name: &'a str, value: &'a str, kind: KindInfo) -> Option<&'a str> {
    let is_plain_board = name == "puzzle" && !value.contains('"');
    if is_plain_board || !may_state(name) && !value.starts_with('[') {
        return None;
    }
    let (text, is_nested) = (value.trim().trim_matches('"'), value.starts_with(['[', '{']));
    let is_label = LABELS.contains(&&*letters(name)) && !is_nested;
    let rule = if is_label { text } else { name };
    let is_stated = if is_label {
        let is_plain = ["no", "without"]
            .iter()
            .any(|no| text.to_lowercase().split(' ').any(|word| word == *no));
        (is_rule(text) || text.eq_ignore_ascii_case("x")) && !is_plain
    } else if is_nested {
        // Other programs keep each shape of a rule as its `cells` or its `lines`.
        let has_shapes =
            value.contains("\"lines\"") || value.split("\"cells\"").nth(1).is_some_and(is_shape);
        let has_content =
            !text.replace("null", "").trim_matches(|mark: char| !mark.is_alphanumeric()).is_empty();
        (is_rule(name) && has_content) || (may_state(name) && is_rule(text)) || has_shapes
    } else {
        let is_yes = ["true", "yes", "1"].iter().any(|yes| text.eq_ignore_ascii_case(yes));
        let is_list = text.len() >= 4
            && text.contains(|digit: char| digit.is_ascii_digit())
            && text.parse::<f64>().is_err();
        is_rule(name) && (is_yes || is_list || text.len() >= 16)
    };
    (is_stated && !is_obeyed(rule, kind)).then_some(rule)
}

/// Whether what follows `"cells"` is a few cells by name or by row and column, and no board.
fn is_shape(cells: &str) -> bool {
    let first = cells.trim_start_matches([':', '[', '"', ' ', '\n', '\r', '\t']);
    let is_pair = first.split(']').next().is_some_and(|pair| pair.matches(',').count() == 1);
    is_pair || first.starts_with(['r', 'R'])
}

/// Whether the rule is only another word for the kind.
pub(crate) fn is_obeyed(rule: &str, kind: KindInfo) -> bool {
    let rule = letters(rule);
    let is_diagonals = matches!(
        rule.trim_end_matches("sudoku"),
        "x" | "sudokux" | "diagonal" | "diagonals" | "isdiagonal"
    );
    rule.starts_with(&letters(kind.name)) && kind.name != "sudoku"
        || (is_diagonals && ["xsudoku", "magic-square"].contains(&kind.name))
}

pub(crate) fn refusal(rule: &str, kind: KindInfo, place: Place) -> ParseError {
    let (rule, kind) = (quote(rule), kind.name);
    let message = format!(
        "{rule} states a rule that is not read for kind {kind}; write it with one of our keys, name the kind with --kind, or remove it"
    );
    ParseError::new(place, message)
}

fn letters(name: &str) -> String {
    name.chars()
        .take(200)
        .filter(char::is_ascii_alphabetic)
        .map(|letter| letter.to_ascii_lowercase())
        .collect()
}

//! Deductions in words.

use grid_core::{Position, capitalised};

use super::reasoner::{DeadEnd, Deduction, Fault, Reason, Reasoner, Source};
use super::technique::Step;
use crate::wording::{list, times};

/// The step for a deduction that is not written in yet.
pub(crate) fn describe(reasoner: &Reasoner, deduction: &Deduction) -> Step {
    let at = reasoner.square.position(deduction.cell);
    let text = about_the_sum(reasoner) + &capitalised(&reasoning(reasoner, deduction, at));
    let mut evidence = evidence(reasoner, deduction);
    evidence.sort_unstable();
    evidence.dedup();
    evidence.retain(|&cell| cell != deduction.cell);
    Step::new(deduction.technique(reasoner), text)
        .placing([(at, deduction.number)])
        .because_of(evidence.into_iter().map(|cell| reasoner.square.position(cell)))
}

/// How the sum is known, the first time that it is read from the cells.
fn about_the_sum(reasoner: &Reasoner) -> String {
    let Some((sum, source)) = reasoner.sum else { return String::new() };
    let clause = match source {
        Source::Known => return String::new(),
        Source::FullLine(line) => format!("{} is full", reasoner.lines.name(line)),
        Source::Centre => format!("the sum is {} the centre", times(reasoner.square.order())),
        Source::Pair(cell) => {
            let pair = 2 * sum / reasoner.square.order() as i64;
            format!("opposite cells make {pair}, as at {}", reasoner.square.position(cell))
        }
    };
    format!("{}, so every line makes {sum}. ", capitalised(&clause))
}

fn reasoning(reasoner: &Reasoner, deduction: &Deduction, at: Position) -> String {
    let (number, order) = (deduction.number, reasoner.square.order());
    let sum = reasoner.sum.map_or(0, |sum| sum.0);
    let name = |line: usize| reasoner.lines.name(line);
    let is_marked = reasoner.marks.contains_key(&deduction.cell);
    let and_marks = if is_marked { " and its marks" } else { "" };
    match &deduction.reason {
        Reason::LastMark => format!("{number} is the only mark at {at} that is left to use."),
        Reason::LastBlank(line) => {
            let total = reasoner.totals[*line];
            format!(
                "{} has {total} so far and must make {sum}, so its last blank, {at}, is {number}.",
                name(*line)
            )
        }
        Reason::OppositeCell => {
            let pair = 2 * sum / order as i64;
            format!(
                "opposite cells make {pair}, and {at} is opposite {}, so it is {number}.",
                pair - number
            )
        }
        Reason::Centre => {
            format!(
                "the sum of this square, {sum}, is {} its centre, so {at} is {number}.",
                times(order)
            )
        }
        Reason::Crossing(lines) => {
            let clause = |(line, allowed): &(usize, Vec<i64>)| {
                let (need, blanks) = (sum - reasoner.totals[*line], reasoner.open[*line].len());
                let allowed = match allowed[..] {
                    [first, .., last] if blanks > 3 => {
                        format!("the unused numbers from {first} to {last}")
                    }
                    _ => list(allowed, "or"),
                };
                format!("{} needs {need} from {blanks} blanks, which allows {allowed}", name(*line))
            };
            let clauses: Vec<String> = lines.iter().map(clause).collect();
            let only = if is_marked { "Of its marks, only" } else { "Only" };
            format!("{}. {only} {number} is left for {at}.", clauses.join("; "))
        }
        Reason::OnlyPlace => {
            let or_marks = if reasoner.marks.is_empty() { "" } else { ", or has marks without it" };
            format!(
                "{number} must go somewhere, and every blank but {at} is on a line that could not make {sum} with it{or_marks}."
            )
        }
        Reason::Combination { lines, .. } if lines.is_empty() => {
            format!("taken together as equations, the lines leave only {number} for {at}.")
        }
        Reason::Combination { lines, times } => combination(reasoner, lines, *times, at, number),
        Reason::ShortSplit(cases) => {
            let mut all: Vec<i64> = cases.iter().map(|case| case.0).chain([number]).collect();
            all.sort_unstable();
            let cases: String =
                cases.iter().map(|(wrong, end)| dead_end(reasoner, *wrong, end)).collect();
            format!(
                "the lines through {at}{and_marks} allow {}. {cases}So {at} is {number}.",
                list(all, "or")
            )
        }
        Reason::LongSplit(all) => format!(
            "the lines through {at}{and_marks} allow {}. Trying each in turn, all but {number} come to a dead end, though not soon.",
            list(all, "or")
        ),
    }
}

fn combination(
    reasoner: &Reasoner,
    lines: &[(usize, i128)],
    count: i128,
    at: Position,
    number: i64,
) -> String {
    let side = |sign: i128| {
        let term = |&(line, factor): &(usize, i128)| match factor.unsigned_abs() {
            1 => reasoner.lines.name(line),
            factor => format!("{factor} × {}", reasoner.lines.name(line)),
        };
        list(lines.iter().filter(|line| line.1.signum() == sign).map(term), "and")
    };
    let work = match (side(1), side(-1)) {
        (added, taken) if taken.is_empty() => format!("add up {added}"),
        (added, taken) if added.is_empty() => format!("add up {taken}"),
        (added, taken) => format!("take {taken} away from {added}"),
    };
    let pairs = match reasoner.opposite(0).and(reasoner.sum) {
        Some(_) => " or pairs off with its opposite",
        None => "",
    };
    let result = match count {
        1 => String::new(),
        _ => format!("{count} × {at} is {}, and ", count * i128::from(number)),
    };
    format!(
        "every line has the same sum, so {work}. Each other blank cancels{pairs}, which shows that {result}{at} is {number}."
    )
}

fn dead_end(reasoner: &Reasoner, wrong: i64, end: &DeadEnd) -> String {
    let at = |step: &Deduction| reasoner.square.position(step.cell);
    let forced = match list(end.steps.iter().map(|s| format!("{} = {}", at(s), s.number)), "and") {
        steps if steps.is_empty() => steps,
        steps => format!("{steps} would follow, and "),
    };
    let fault = match &end.fault {
        Fault::Missing(step) => {
            format!("{} would need {}, which is not left", at(step), step.number)
        }
        Fault::Off(line, total) => format!("{} would make {total}", reasoner.lines.name(*line)),
    };
    format!("With {wrong}, {forced}{fault}. ")
}

/// The cells to look at.
fn evidence(reasoner: &Reasoner, deduction: &Deduction) -> Vec<usize> {
    let on = |lines: &mut dyn Iterator<Item = usize>| {
        lines.flat_map(|l| reasoner.lines.cells(l)).collect()
    };
    match &deduction.reason {
        Reason::LastBlank(line) => reasoner.lines.cells(*line).collect(),
        Reason::OppositeCell => Vec::from_iter(reasoner.opposite(deduction.cell)),
        Reason::Crossing(lines) => on(&mut lines.iter().map(|line| line.0)),
        Reason::Combination { lines, .. } => on(&mut lines.iter().map(|line| line.0)),
        Reason::ShortSplit(cases) => {
            cases.iter().flat_map(|case| &case.1.steps).map(|s| s.cell).collect()
        }
        Reason::LastMark | Reason::Centre | Reason::OnlyPlace | Reason::LongSplit(_) => Vec::new(),
    }
}

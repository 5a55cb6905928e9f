//! Telling which answer on a sheet belongs to which puzzle, when some may be skipped or swapped.
//!
//! Each pair gets a score from how well the answer fits the puzzle and from its number. The best
//! pairs are taken first, and the answers that are left fill the gaps in their order.

use puzzle_read::Entry;

use super::check::Assignment;
use super::searcher::Searcher;
use crate::board::DynPuzzle;
use crate::read_options::ReadOptions;

/// How many places from its own an answer's puzzle is sought. It bounds the work on long files.
const REACH: usize = 40;

/// With more puzzles than this, an answer that keeps the givens of the next puzzle is compared with
/// no other. That is what makes a data set quick; on a pupil's small boards it could be chance.
const MAX_SHEET: usize = 200;

/// The least score of a pair. A fit counts in hundredths of the answer's cells, and an unrelated
/// 4×4 agrees in a quarter of them.
const MIN_SCORE: usize = 55;

/// What the puzzle's number or title on an answer adds. A perfect fit elsewhere still wins over it.
const SCORE_OF_A_LABEL: usize = 55;

/// For each answer, the index of its puzzle; `None` where no puzzle is left for it. An answer that
/// could not be read is `None` among `answers`, and keeps its place.
pub(crate) fn match_answers(
    answers: &[Option<&Entry>],
    puzzles: &[Assignment],
    options: &ReadOptions,
    searcher: &mut Searcher,
) -> Vec<Option<usize>> {
    let read = |answer: usize, puzzle: usize| {
        let board = puzzles[puzzle].read_answer(answers[answer]?.clone(), options).ok()?;
        (board.size() == puzzles[puzzle].puzzle().size()).then_some(board)
    };
    // The usual sheet is in order, and needs no puzzle solved to see that.
    let keeps_givens = |answer: usize, puzzle: usize| {
        let givens = &*puzzles[puzzle].puzzle().board;
        read(answer, puzzle).is_some_and(|answer| agreement(&*answer, givens) == Some(100))
    };
    let is_in_place = |index: usize| keeps_givens(index, index);
    if answers.len() == puzzles.len() && (0..answers.len()).all(is_in_place) {
        return (0..answers.len()).map(Some).collect();
    }

    let (mut pairs, mut expected) = (Vec::new(), 0_usize);
    for (answer, entry) in answers.iter().enumerate() {
        let title = entry.and_then(|entry| entry.title.as_deref());
        let numbered = title.and_then(number_in).and_then(|number| number.checked_sub(1));
        let is_next = expected < puzzles.len() && numbered.is_none_or(|number| number == expected);
        if puzzles.len() > MAX_SHEET && is_next && keeps_givens(answer, expected) {
            pairs.push((std::cmp::Reverse(100), 0, answer, expected));
            expected += 1;
            continue;
        }
        let near = expected.saturating_sub(REACH)..puzzles.len().min(expected + REACH);
        let mut best = (0, expected);
        for puzzle in near.chain(numbered.filter(|&index| index < puzzles.len())) {
            let assignment = &puzzles[puzzle];
            let fit = read(answer, puzzle).and_then(|board| {
                let solution = assignment.only_solution(searcher);
                agreement(&*board, &**solution.unwrap_or(&assignment.puzzle().board))
            });
            let has_title = title.is_some() && title == assignment.puzzle().title();
            let label = if has_title || numbered == Some(puzzle) { SCORE_OF_A_LABEL } else { 0 };
            let score = fit.unwrap_or(0) + label;
            if score >= MIN_SCORE {
                pairs.push((std::cmp::Reverse(score), expected.abs_diff(puzzle), answer, puzzle));
                best = if score > best.0 { (score, puzzle) } else { best };
            }
        }
        expected = best.1 + 1;
    }
    pairs.sort_unstable();
    let (mut matched, mut is_taken) = (vec![None; answers.len()], vec![false; puzzles.len()]);
    for (.., answer, puzzle) in pairs {
        if matched[answer].is_none() && !std::mem::replace(&mut is_taken[puzzle], true) {
            matched[answer] = Some(puzzle);
        }
    }

    let mut free: std::collections::BTreeSet<_> =
        (0..puzzles.len()).filter(|&it| !is_taken[it]).collect();
    let mut after = 0;
    for (answer, matched) in matched.iter_mut().enumerate() {
        if matched.is_none() {
            let mut ahead = free.range(after..).take(REACH);
            let same_size = ahead.find(|&&puzzle| read(answer, puzzle).is_some());
            *matched = same_size.or(free.range(after..).next()).or(free.first()).copied();
            matched.iter().for_each(|puzzle| _ = free.remove(puzzle));
        }
        after = matched.map_or(after, |puzzle| puzzle + 1);
    }
    matched
}

/// In how many of a hundred cells that both boards fill they agree; `None` if there are none.
fn agreement(answer: &dyn DynPuzzle, other: &dyn DynPuzzle) -> Option<usize> {
    let both = answer.filled().filter_map(|cell| Some(other.value(cell)? == answer.value(cell)?));
    let (same, all) =
        both.fold((0, 0), |(same, all), is_same| (same + usize::from(is_same), all + 1));
    (100 * same).checked_div(all)
}

/// The number in a label such as `3`, `3.`, `#3`, `Q3` or `Puzzle 3: Friday`.
fn number_in(title: &str) -> Option<usize> {
    let rest = title
        .trim_start_matches(|mark: char| mark.is_alphabetic())
        .trim_start_matches([' ', '#', '.']);
    let end = rest.find(|mark: char| !mark.is_ascii_digit()).unwrap_or(rest.len());
    rest[..end].parse().ok().filter(|_| !rest[end..].starts_with(['x', '×']))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_label_has_a_number_and_a_size_has_none() {
        let numbers = ["3", "3)", "#3", "Q3", "No. 3", "Puzzle 3: Friday"].map(super::number_in);
        assert_eq!(numbers, [Some(3); 6]);
        assert_eq!(["9×9 Sudoku", "Friday", "my best 3"].map(super::number_in), [None; 3]);
    }
}

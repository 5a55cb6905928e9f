//! What qqwing prints beside its puzzles: statistics, times, and the steps of its search.

const STARTS: [&str; 10] = [
    "Could not generate puzzle",
    "Difficulty: ",
    "History was not recorded",
    "No solve instructions",
    "Number of ",
    "Puzzle has no solution",
    "Puzzle is not possible",
    "The solution to the puzzle",
    "There are ",
    "Time: ",
];

/// Whether a line, without the spaces around it, is one of qqwing's remarks.
pub(crate) fn is_remark(line: &[u8]) -> bool {
    let is_step = |line: &[u8]| line.starts_with(b"Round: ");
    match line.first() {
        Some(b'A'..=b'Z') => {
            is_step(line) || STARTS.iter().any(|start| line.starts_with(start.as_bytes()))
        }
        Some(b'0'..=b'9') => {
            let number = line.iter().take(8).take_while(|byte| byte.is_ascii_digit()).count();
            line[number..].strip_prefix(b". ").is_some_and(is_step)
                || (line.len() < 64 && line.ends_with(b" seconds."))
        }
        _ => false,
    }
}

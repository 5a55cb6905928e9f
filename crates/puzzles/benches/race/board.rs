//! Boards, their plain text, and the rules by which answers are judged. None of it comes from
//! the solvers, so a mistake of theirs cannot vouch for itself.

use std::rc::Rc;

use serde::Deserialize;

/// A blank or blocked cell.
pub(crate) const BLANK: i32 = i32::MIN;

const SYMBOLS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Kind {
    Sudoku,
    Xsudoku,
    Hexudoku,
    Numbrix,
    Hidato,
    MagicSquare,
}

impl Kind {
    pub(crate) fn name(self) -> String {
        let value = clap::ValueEnum::to_possible_value(&self).expect("no kind is skipped");
        value.get_name().to_owned()
    }

    pub(crate) fn has_houses(self) -> bool {
        matches!(self, Self::Sudoku | Self::Xsudoku | Self::Hexudoku)
    }
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Numbers {
    List(Vec<i32>),
    Any(serde::de::IgnoredAny),
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Variant {
    Semi,
    Pandiagonal,
    Associative,
}

/// A record of `puzzles show --format json`.
#[derive(Deserialize)]
pub(crate) struct Rules {
    pub(crate) kind: Kind,
    puzzle: Vec<Vec<Option<i32>>>,
    #[serde(rename = "box")]
    boxes: Option<[usize; 2]>,
    #[serde(default)]
    blocked: Vec<[usize; 2]>,
    numbers: Option<Numbers>,
    sum: Option<i64>,
    variant: Option<Variant>,
}

#[derive(Clone)]
pub(crate) struct Board {
    pub(crate) rules: Rc<Rules>,
    /// In reading order.
    pub(crate) cells: Vec<i32>,
}

impl From<Rules> for Board {
    fn from(rules: Rules) -> Self {
        let cells = rules.puzzle.iter().flatten().map(|cell| cell.unwrap_or(BLANK)).collect();
        Self { rules: Rc::new(rules), cells }
    }
}

impl Board {
    /// A square board under the usual rules, on which every [`BLANK`] is a blocked cell.
    pub(crate) fn solved(kind: Kind, side: usize, cells: Vec<i32>) -> Self {
        let blocked = (0..cells.len()).filter(|&cell| cells[cell] == BLANK);
        let blocked = blocked.map(|cell| [cell / side + 1, cell % side + 1]).collect();
        let puzzle = vec![vec![None; side]; side];
        let rules =
            Rules { kind, puzzle, boxes: None, blocked, numbers: None, sum: None, variant: None };
        Self { rules: Rc::new(rules), cells }
    }

    /// The width: the side, where the board is square.
    pub(crate) fn side(&self) -> usize {
        self.rules.puzzle[0].len()
    }

    /// The height and the width of a Sudoku's boxes.
    pub(crate) fn boxes(&self) -> [usize; 2] {
        self.rules.boxes.unwrap_or_else(|| self.usual_boxes())
    }

    pub(crate) fn is_blocked(&self, cell: usize) -> bool {
        self.rules.blocked.contains(&[cell / self.side() + 1, cell % self.side() + 1])
    }

    pub(crate) fn is_nine_by_nine(&self) -> bool {
        self.rules.kind.has_houses() && self.side() == 9 && self.is_plain()
    }

    /// Whether [`Self::text`] and the kind say all that there is to say.
    pub(crate) fn is_plain(&self) -> bool {
        let Rules { kind, boxes, numbers, sum, variant, .. } = &*self.rules;
        if kind.has_houses() {
            matches!(self.side(), 1..=9 | 16 | 25 | 36)
                && boxes.is_none_or(|boxes| boxes == self.usual_boxes())
        } else {
            numbers.is_none() && sum.is_none() && variant.is_none()
        }
    }

    /// The plain text of the board, with its line ends.
    pub(crate) fn text(&self) -> String {
        if self.rules.kind.has_houses() {
            let symbols = self.symbols().as_bytes();
            let mark =
                |&value| if value == BLANK { '.' } else { symbols[value as usize - 1].into() };
            return self.cells.iter().map(mark).chain(['\n']).collect();
        }
        let mut text = String::new();
        for (cell, &value) in self.cells.iter().enumerate() {
            match value {
                BLANK if self.is_blocked(cell) => text.push('x'),
                BLANK => text.push('.'),
                value => text += &value.to_string(),
            }
            text.push(if (cell + 1) % self.side() == 0 { '\n' } else { ' ' });
        }
        text + "\n"
    }

    /// The cells of an answer that is written on one line, in symbols or in numbers.
    pub(crate) fn read(&self, line: &str) -> Option<Vec<i32>> {
        if self.rules.kind.has_houses() && !line.contains(' ') {
            let symbols = self.symbols().as_bytes();
            let value = |mark| Some(symbols.iter().position(|&symbol| symbol == mark)? as i32 + 1);
            return line.bytes().map(value).collect();
        }
        let marks = line.split([' ', '/', ',']).filter(|mark| !mark.is_empty());
        marks.map(|mark| if mark == "x" { Some(BLANK) } else { mark.parse().ok() }).collect()
    }

    /// Why `answer` is no solution, if it is none.
    pub(crate) fn fault(&self, answer: &[i32]) -> Option<&'static str> {
        if answer.len() != self.cells.len() {
            return Some("it has the wrong size");
        }
        if self.cells.iter().zip(answer).any(|(&given, &value)| given != BLANK && given != value) {
            return Some("a given has changed");
        }
        match self.rules.kind {
            Kind::Sudoku | Kind::Xsudoku | Kind::Hexudoku => {
                (!self.houses_are_whole(answer)).then_some("a house lacks a value")
            }
            Kind::Numbrix | Kind::Hidato => {
                (!self.path_is_whole(answer)).then_some("the path is broken")
            }
            Kind::MagicSquare if !self.uses_its_numbers(answer) => Some("the numbers are wrong"),
            Kind::MagicSquare => (!self.sums_agree(answer)).then_some("a sum is wrong"),
        }
    }

    fn symbols(&self) -> &'static str {
        if self.side() <= 9 { &SYMBOLS[1..] } else { SYMBOLS }
    }

    fn usual_boxes(&self) -> [usize; 2] {
        let side = self.side();
        let height = (1..=side.isqrt()).rfind(|&height| side.is_multiple_of(height)).unwrap_or(1);
        [height, side / height]
    }

    fn houses_are_whole(&self, answer: &[i32]) -> bool {
        let side = self.side();
        let [height, width] = self.boxes();
        // The values seen in each row, column and box, and in the two diagonals.
        let mut seen = vec![0u64; 3 * side + 2];
        for (row, values) in answer.chunks(side).enumerate() {
            for (column, &value) in values.iter().enumerate() {
                let bit = if (1..=side as i32).contains(&value) { 1 << (value - 1) } else { 0 };
                seen[row] |= bit;
                seen[side + column] |= bit;
                seen[2 * side + row / height * height + column / width] |= bit;
                seen[3 * side] |= if row == column { bit } else { 0 };
                seen[3 * side + 1] |= if row + column + 1 == side { bit } else { 0 };
            }
        }
        let houses = 3 * side + if self.rules.kind == Kind::Xsudoku { 2 } else { 0 };
        seen[..houses].iter().all(|values| values.count_ones() as usize == side)
    }

    fn path_is_whole(&self, answer: &[i32]) -> bool {
        let open = (0..answer.len()).filter(|&cell| !self.is_blocked(cell));
        let mut path: Vec<_> = open.map(|cell| (answer[cell], cell)).collect();
        path.sort_unstable();
        let touch = |step: &[(i32, usize)]| {
            let (from, to, side) = (step[0].1, step[1].1, self.side());
            let (down, across) =
                ((from / side).abs_diff(to / side), (from % side).abs_diff(to % side));
            down + across == 1 || self.rules.kind == Kind::Hidato && down.max(across) == 1
        };
        path.iter().zip(1..).all(|(stop, number)| stop.0 == number) && path.windows(2).all(touch)
    }

    fn uses_its_numbers(&self, answer: &[i32]) -> bool {
        let mut numbers = match &self.rules.numbers {
            None => (1..=answer.len() as i32).collect(),
            Some(Numbers::List(numbers)) => numbers.clone(),
            Some(Numbers::Any(_)) => return !answer.contains(&BLANK),
        };
        let mut used = answer.to_vec();
        numbers.sort_unstable();
        used.sort_unstable();
        used == numbers
    }

    fn sums_agree(&self, answer: &[i32]) -> bool {
        let (side, variant) = (self.side(), self.rules.variant);
        // A line starts at a cell and goes on by a step, round the edges.
        let sum = |([row, column], [down, across]): ([usize; 2], [usize; 2])| -> i64 {
            let cell = |step| (row + step * down) % side * side + (column + step * across) % side;
            (0..side).map(|step| i64::from(answer[cell(step)])).sum()
        };
        let diagonals = match variant {
            Some(Variant::Semi) => 0,
            Some(Variant::Pandiagonal) => side,
            Some(Variant::Associative) | None => 1,
        };
        let straight = (0..side).flat_map(|at| [([at, 0], [0, 1]), ([0, at], [1, 0])]);
        let slanted =
            (0..diagonals).flat_map(|at| [([0, at], [1, 1]), ([0, side - 1 - at], [1, side - 1])]);
        let target = self.rules.sum.unwrap_or_else(|| sum(([0, 0], [0, 1])));
        let balanced =
            |(&a, &b): (&i32, &i32)| (i64::from(a) + i64::from(b)) * side as i64 == 2 * target;
        straight.chain(slanted).all(|line| sum(line) == target)
            && (variant != Some(Variant::Associative)
                || answer.iter().zip(answer.iter().rev()).all(balanced))
    }
}

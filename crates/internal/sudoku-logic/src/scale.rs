//! The scale of difficulty, which is Sukaku Explainer's, and the grades that divide it.

use std::ops::RangeInclusive;

use grid_core::Grade;

/// A rating times ten: 23 is the 2.3 of a naked single.
pub(crate) type Tenths = u16;

/// The ratings that have a grade.
pub fn band(grade: Grade) -> RangeInclusive<Tenths> {
    match grade {
        Grade::Easy => 0..=15,
        Grade::Medium => 16..=25,
        Grade::Hard => 26..=44,
        Grade::Expert => 45..=69,
        _ => 70..=Tenths::MAX,
    }
}

/// The grade that a rating has.
pub fn grade(tenths: Tenths) -> Grade {
    let holds = |grade: &Grade| band(*grade).contains(&tenths);
    Grade::ALL.iter().copied().find(holds).unwrap_or(Grade::Extreme)
}

/// What a chain adds for the number of statements in it, its first and last included: a tenth
/// for each of 4, 6, 8, 12, 16, 24, 32… that the statements between those two exceed.
pub fn for_length(statements: usize) -> Tenths {
    let marks = (0..).map(|mark| [4, 6][mark % 2] << (mark / 2));
    marks.take_while(|mark: &usize| statements > mark + 2).count() as Tenths
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn length_counts_for_less_and_less() {
        assert_eq!([6, 7, 8, 10, 11, 14, 15, 99].map(for_length), [0, 1, 1, 2, 3, 3, 4, 10]);
    }

    #[test]
    fn the_bands_leave_no_gap() {
        for pair in Grade::ALL.windows(2) {
            assert_eq!(band(pair[0]).end() + 1, *band(pair[1]).start());
        }
    }
}

//! Deductions in words.

use grid_core::listed;

use super::candidates::Subject;
use super::{Deduction, Reason, Reasoner, Refutation, Step, Technique};
use crate::map::EMPTY;

impl Reasoner<'_> {
    /// The step for a deduction that has not been applied yet.
    pub(crate) fn describe(&self, deduction: &Deduction) -> Step {
        let &Deduction { technique, candidate: (number, spot), ref reason, .. } = deduction;
        let map = self.candidates.map;
        let at = map.position(spot);
        let (mut evidence, mut removals) = (Vec::new(), Vec::new());
        let why = match reason {
            Reason::Beside(spots) => {
                evidence.extend(spots);
                self.why_beside(technique, number, spots)
            }
            &Reason::Passage([from, other]) => {
                evidence.extend([from, other]);
                let ends = match self.is_written(1) && self.is_written(map.length) {
                    true => "",
                    false => "neither end of the path fits there, and ",
                };
                let [from, other] = [from, other].map(|spot| self.name(spot));
                format!("{ends}the only ways in and out of it are {from} and {other}")
            }
            Reason::Cases(subject, cases) => {
                for case in cases {
                    removals.push(case.chain[0]);
                    evidence.extend(case.chain.iter().map(|&(_, spot)| spot));
                    evidence.extend(match case.wiped_out {
                        Subject::Spot(spot) => Some(spot),
                        Subject::Number(number) => self.candidates.place(number),
                    });
                }
                self.why_cases(*subject, cases)
            }
            Reason::Plain if technique == Technique::OnlyNumber => {
                "counting steps through empty cells, no other missing number can reach it".into()
            }
            Reason::Plain => {
                format!(
                    "there is no short reason, but every other place for {number} fails in the end"
                )
            }
        };
        evidence.sort_unstable();
        evidence.dedup();
        let rests_on_marks = self.is_marked && technique > Technique::StraightLine;
        let marks = if rests_on_marks { "going by the marks, " } else { "" };
        Step::new(technique, format!("{at} is {number}: {marks}{why}."))
            .placing([(at, number as u32)])
            .removing(
                removals.into_iter().map(|(number, spot)| (map.position(spot), number as u32)),
            )
            .because_of(
                evidence.into_iter().filter(|&other| other != spot).map(|spot| map.position(spot)),
            )
    }

    /// `r3c4` for an empty spot, and `12 at r3c4` for one with a number.
    fn name(&self, spot: usize) -> String {
        match (self.candidates.tiles[spot], self.candidates.map.position(spot)) {
            (EMPTY, at) => at.to_string(),
            (number, at) => format!("{number} at {at}"),
        }
    }

    fn why_beside(&self, technique: Technique, number: usize, spots: &[usize]) -> String {
        let names = listed(spots.iter().map(|&spot| self.name(spot)), "and");
        match technique {
            Technique::Bridge => format!("it is the only empty cell that touches both {names}"),
            Technique::OnlyWay => format!("it is the only empty cell next to {names}"),
            Technique::StraightLine => format!("only a straight line joins {names} in time"),
            _ if spots.is_empty() => "it is the only cell".into(),
            _ => format!(
                "counting steps through empty cells from {names}, {number} fits nowhere else"
            ),
        }
    }

    fn why_cases(&self, subject: Subject, cases: &[Refutation]) -> String {
        let position = |spot| self.candidates.map.position(spot);
        let choices = self.candidates.of(subject);
        let mut text = match subject {
            Subject::Number(number) => {
                let places = choices.map(|(_, spot)| position(spot).to_string());
                format!("{number} can only be at {}", listed(places, "or"))
            }
            Subject::Spot(_) => {
                let numbers = choices.map(|(number, _)| number.to_string());
                format!("it can only be {}", listed(numbers, "or"))
            }
        };
        for Refutation { chain, wiped_out } in cases {
            let mut placed =
                chain.iter().map(|&(number, spot)| format!("{number} at {}", position(spot)));
            let supposed = placed.next().unwrap_or_default();
            let outcome = match *wiped_out {
                Subject::Spot(spot) if chain.iter().all(|&(_, used)| used != spot) => {
                    format!("no number that can reach {}", position(spot))
                }
                Subject::Spot(spot) => format!("no way through {}", position(spot)),
                Subject::Number(number)
                    if self.is_written(number) || chain.iter().any(|&(used, _)| used == number) =>
                {
                    format!("no way on from {number}")
                }
                Subject::Number(number) => format!("no place for {number}"),
            };
            text += &match listed(placed, "and").as_str() {
                "" => format!(". Putting {supposed} would leave {outcome}"),
                forced => format!(". Putting {supposed} would force {forced}, leaving {outcome}"),
            };
        }
        text
    }
}

//! [`MagicSquare`] as a [`Puzzle`]: its look, its instructions, and its verbs for generic code.

use std::ops::ControlFlow;

use grid_core::{
    Analysis, Budget, Check, Conflict, Count, Disguise, GenerateError, Generated, Grid, Limits,
    LineSums, Look, Marks, Outcome, Position, Puzzle, Recipe, Solutions, Stop,
};

use crate::logic::{Reasoner, describe};
use crate::{BoardError, MagicSquare, Numbers, Rating, Step, Technique, Variant};

impl Puzzle for MagicSquare {
    type Cell = Option<i64>;
    type Technique = Technique;
    type Error = BoardError;

    fn look(&self) -> Look {
        let sums = LineSums::new(self.sum());
        let is_semi = self.variant() == Variant::Semi;
        Look::new().with_line_sums(if is_semi { sums } else { sums.with_diagonals() })
    }

    fn instructions(&self) -> String {
        let numbers = match self.numbers() {
            Numbers::Normal => format!("1 to {}", self.order() * self.order()),
            Numbers::List(list) => list.iter().map(i64::to_string).collect::<Vec<_>>().join(", "),
            _ => "whole numbers".to_owned(),
        };
        let lines = match self.variant() {
            Variant::Semi => "row and column",
            Variant::Pandiagonal => "row, column and diagonal, broken or not,",
            _ => "row, column and diagonal",
        };
        let sum = self.sum().map_or("the same sum".to_owned(), |sum| sum.to_string());
        let pairs = match self.variant() {
            Variant::Associative => ", and all opposite pairs have one sum",
            _ => "",
        };
        format!("Place {numbers} so that each {lines} adds up to {sum}{pairs}.")
    }

    fn grid(&self) -> &Grid<Option<i64>> {
        self.grid()
    }

    fn with_grid(&self, grid: Grid<Option<i64>>) -> Result<Self, BoardError> {
        self.with_grid(grid)
    }

    fn check(&self) -> Check {
        self.check()
    }

    fn obstacle(&self) -> Option<Conflict> {
        self.obstacle()
    }

    fn solve_within(&self, limits: &Limits) -> Outcome<Self> {
        self.solve_within(limits)
    }

    fn solve_other_within(&self, known: &Self, limits: &Limits) -> Outcome<Self> {
        self.solve_other_within(known, limits)
    }

    fn count_within(&self, limits: &Limits) -> Count {
        self.count_within(limits)
    }

    fn solutions_within(&self, limits: &Limits) -> Solutions<Self, Option<i64>> {
        self.solutions_within(limits)
    }

    fn canonical_disguise(&self, limits: &Limits) -> Result<Disguise, Stop> {
        self.least_disguise(&mut Budget::new(limits))
    }

    fn random_disguise(&self, seed: u64) -> Option<Disguise> {
        self.some_disguise(seed)
    }

    fn disguised(&self, disguise: &Disguise) -> Option<Self> {
        self.in_disguise(disguise)
    }

    fn hint_within(&self, limits: &Limits) -> Analysis<Option<Step>> {
        self.hint_within(limits)
    }

    fn explain_within(&self, limits: &Limits) -> Analysis<Vec<Step>> {
        self.explain_within(limits)
    }

    fn rate_within(&self, limits: &Limits) -> Analysis<Rating> {
        self.rate_within(limits)
    }

    fn candidates_at(&self, at: Position) -> Option<Vec<i64>> {
        self.numbers_left_at(at)
    }

    fn techniques(&self) -> Vec<Technique> {
        Technique::ALL.to_vec()
    }

    fn steps_from(
        &self,
        marks: &Marks<i64>,
        solution: &Self,
        limits: &Limits,
        take: &mut dyn FnMut(Step) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        let reasoner = Reasoner::new(self).keeping_to(marks);
        reasoner
            .walk(solution, &mut Budget::new(limits), |it, deduction| take(describe(it, deduction)))
    }

    fn steps_using(
        &self,
        technique: Technique,
        marks: &Marks<i64>,
        solution: &Self,
        limits: &Limits,
    ) -> Result<Vec<Step>, Stop> {
        Reasoner::new(self).keeping_to(marks).every(technique, solution, &mut Budget::new(limits))
    }

    fn rate_from(
        &self,
        marks: &Marks<i64>,
        solution: &Self,
        limits: &Limits,
    ) -> Result<Rating, Stop> {
        Reasoner::new(self).keeping_to(marks).rating(solution, &mut Budget::new(limits))
    }

    fn generate_within(
        &self,
        recipe: &Recipe,
        limits: &Limits,
    ) -> Result<Generated<Self>, GenerateError> {
        self.generate_within(recipe, limits)
    }
}

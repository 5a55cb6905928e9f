//! Listing every solution of a board.

use grid_core::{Budget, Engine, Limits, Marks, Solutions};
use search_kit::portfolio::Event;

use crate::Board;

impl Board {
    /// Every solution.
    pub fn solutions_within(&self, limits: &Limits) -> Solutions<Self> {
        if limits.engine() == Engine::Backtrack {
            return Solutions::by_backtracking(&self.grid, limits, self.rules(), self.builder());
        }
        match sudoku_engine::kernel_listing(self.layout, &self.masks(&Marks::new())) {
            Some(search) => Solutions::new(&self.grid, limits, search, self.builder()),
            None => search_kit::listing::solutions(self, limits, |board, budget| {
                sudoku_engine::enumeration(board.layout, &board.masks(&Marks::new()), budget)
            }),
        }
    }

    /// Every solution that keeps to `marks`.
    pub(crate) fn solutions_marked(&self, marks: &Marks, limits: &Limits) -> Solutions<Self> {
        let (layout, masks) = (self.layout, self.masks(marks));
        if limits.engine() == Engine::Backtrack {
            let rules = sudoku_engine::MaskedRules(layout, masks);
            return Solutions::by_backtracking(&self.grid, limits, rules, self.builder());
        }
        if let Some(search) = sudoku_engine::kernel_listing(layout, &masks) {
            return Solutions::new(&self.grid, limits, search, self.builder());
        }
        let mut enumeration = None;
        let search = move |cells: &mut [u32], budget: &mut Budget| {
            if enumeration.is_none() {
                enumeration = sudoku_engine::enumeration(layout, &masks, budget)?;
            }
            let Some(enumeration) = &mut enumeration else { return Ok(false) };
            Ok(enumeration(cells, u64::MAX, budget)? == Event::Found)
        };
        Solutions::new(&self.grid, limits, search, self.builder())
    }

    /// Makes boards like this one from grids that are known to fit.
    fn builder(&self) -> impl Fn(grid_core::Grid) -> Option<Self> + use<> {
        let Self { layout, assumption, .. } = *self;
        let alphabet = self.alphabet.clone();
        move |grid| Some(Self { layout, alphabet: alphabet.clone(), grid, assumption })
    }
}

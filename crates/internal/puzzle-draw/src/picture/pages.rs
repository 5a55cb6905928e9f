//! Numbered pages of one size, with their margins.

use super::metrics::Metrics;
use super::role::Role;
use super::scene::{Area, Scene, Style};
use super::walk::Flow;

// Lengths, in points.
const MARGIN: f32 = 40.0;
const FOOTER_SIZE: f32 = 9.0;
/// The space between what a page holds and its bottom margin, where the footer is.
const FOOTER_GAP: f32 = 22.0;

/// On small paper the margin is at most this part of the shorter side.
const MAX_MARGIN: f32 = 1.0 / 12.0;

/// The paper, and how it is filled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PageSetup {
    /// The width and height of the paper, in points.
    pub size: [f32; 2],
    /// What is added to the margin at the spine, in points.
    pub gutter: f32,
    /// The puzzles on a page; by default as many as leave room to write in the cells.
    pub per_page: Option<usize>,
}

pub(super) struct Pages<'a> {
    pub(super) setup: PageSetup,
    pub(super) font: &'a dyn Metrics,
    pub(super) scenes: Vec<Scene>,
    pub(super) warnings: Vec<String>,
}

impl<'a> Pages<'a> {
    pub(super) fn new(setup: PageSetup, font: &'a dyn Metrics) -> Self {
        Self { setup, font, scenes: Vec::new(), warnings: Vec::new() }
    }

    /// The part of the page with this index that may be drawn on. The first is a right-hand page.
    pub(super) fn room_on(&self, index: usize) -> Area {
        let PageSetup { size: [width, height], gutter, .. } = self.setup;
        let margin = MARGIN.min(MAX_MARGIN * width.min(height));
        let left = if index.is_multiple_of(2) { margin + gutter } else { margin };
        let (width, height) = (width - 2.0 * margin - gutter, height - 2.0 * margin - FOOTER_GAP);
        Area { left, top: margin, width, height }
    }

    /// Writes at the foot of the page with this index.
    pub(super) fn footer(&mut self, index: usize, text: String) {
        let room = self.room_on(index);
        let at = [room.centre()[0], room.top + room.height + FOOTER_GAP + 4.0];
        self.scenes[index].text(text, at, Style::regular(FOOTER_SIZE, Role::SmallPrint));
    }

    /// Writes the number of each page, from the one with this index on.
    pub(super) fn number_from(&mut self, first: usize) {
        (first..self.scenes.len()).for_each(|index| self.footer(index, (index + 1).to_string()));
    }
}

impl Flow for Pages<'_> {
    fn scene(&mut self) -> &mut Scene {
        self.scenes.last_mut().expect("a page is turned to before it is drawn on")
    }

    fn room(&self) -> Area {
        self.room_on(self.scenes.len().saturating_sub(1))
    }

    fn turn_page(&mut self, name: String) {
        let [width, height] = self.setup.size;
        self.scenes.push(Scene { name, width, height, shapes: Vec::new() });
    }
}

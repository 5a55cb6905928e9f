//! The few shapes that every picture is made of. Lengths are in points, from the top left.

use super::font::Weight;

/// Red, green and blue.
pub(super) type Colour = [u8; 3];

pub(super) const BLACK: Colour = [0, 0, 0];
pub(super) const GREY: Colour = [95, 95, 95];

/// Across, then down.
pub(super) type Point = [f32; 2];

#[derive(Clone, Copy, Debug)]
pub(super) struct Area {
    pub(super) left: f32,
    pub(super) top: f32,
    pub(super) width: f32,
    pub(super) height: f32,
}

impl Area {
    pub(super) fn centre(self) -> Point {
        [self.left + self.width / 2.0, self.top + self.height / 2.0]
    }
}

/// How a piece of text looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Style {
    pub(super) size: f32,
    pub(super) weight: Weight,
    pub(super) colour: Colour,
}

#[derive(Clone, Debug)]
pub(super) enum Shape {
    Fill {
        area: Area,
        colour: Colour,
    },
    /// Straight lines from point to point, with round ends and corners.
    Stroke {
        points: Vec<Point>,
        width: f32,
        colour: Colour,
    },
    /// `at` is the middle of the baseline.
    Text {
        text: String,
        at: Point,
        style: Style,
    },
}

/// A page or a sheet: its shapes from the back to the front.
#[derive(Debug, Default)]
pub(super) struct Scene {
    /// What the page is called in a viewer's contents, or the sheet in a screen reader.
    pub(super) name: String,
    pub(super) width: f32,
    pub(super) height: f32,
    pub(super) shapes: Vec<Shape>,
}

impl Scene {
    pub(super) fn fill(&mut self, area: Area, colour: Colour) {
        self.shapes.push(Shape::Fill { area, colour });
    }

    pub(super) fn stroke(&mut self, points: impl Into<Vec<Point>>, width: f32, colour: Colour) {
        self.shapes.push(Shape::Stroke { points: points.into(), width, colour });
    }

    /// Writes `text` so that its capitals and digits are centred on `centre`.
    pub(super) fn text(&mut self, text: impl Into<String>, [x, y]: Point, style: Style) {
        let at = [x, y + style.size * super::font::CAPITAL_HEIGHT / 2.0];
        self.shapes.push(Shape::Text { text: text.into(), at, style });
    }
}

/// A length with no more digits than a printer can use.
pub(super) fn rounded(length: f32) -> f32 {
    (length * 1000.0).round() / 1000.0
}

//! The few shapes that every picture is made of. Lengths are in points, from the top left.

use super::metrics::{CAPITAL_HEIGHT, Weight};
use super::role::Role;

/// Across, then down.
pub(super) type Point = [f32; 2];

/// The point that lies `distance` from `from` on the way to `to`.
pub(super) fn towards(from: Point, to: Point, distance: f32) -> Point {
    let share = distance / length(from, to).max(f32::EPSILON);
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

pub(super) fn length(from: Point, to: Point) -> f32 {
    ((to[0] - from[0]).powi(2) + (to[1] - from[1]).powi(2)).sqrt()
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Area {
    pub(super) left: f32,
    pub(super) top: f32,
    pub(super) width: f32,
    pub(super) height: f32,
}

impl Area {
    pub(super) fn square([x, y]: Point, side: f32) -> Self {
        Self { left: x - side / 2.0, top: y - side / 2.0, width: side, height: side }
    }

    pub(super) fn centre(self) -> Point {
        [self.left + self.width / 2.0, self.top + self.height / 2.0]
    }
}

/// Which point of a text stands at its place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Anchor {
    Start,
    Middle,
    #[cfg_attr(not(feature = "pdf"), expect(dead_code, reason = "only a book has such text"))]
    End,
}

impl Anchor {
    /// The part of the text's width that lies to the left of its place.
    #[cfg(feature = "fonts")]
    pub(super) fn share(self) -> f32 {
        f32::from(self as u8) / 2.0
    }
}

/// How a piece of text looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Style {
    pub(super) size: f32,
    pub(super) weight: Weight,
    pub(super) anchor: Anchor,
    pub(super) role: Role,
}

impl Style {
    pub(super) fn regular(size: f32, role: Role) -> Self {
        Self { size, weight: Weight::Regular, anchor: Anchor::Middle, role }
    }

    pub(super) fn bold(size: f32, role: Role) -> Self {
        Self { weight: Weight::Bold, ..Self::regular(size, role) }
    }

    pub(super) fn anchored(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Shape {
    Fill {
        area: Area,
        role: Role,
    },
    /// Straight lines from point to point, with round ends and corners. `dash` is the length of
    /// each dash and of each gap.
    Stroke {
        points: Vec<Point>,
        width: f32,
        dash: Option<f32>,
        role: Role,
    },
    /// A disc, or a ring whose line is `outline` wide.
    Circle {
        centre: Point,
        radius: f32,
        outline: Option<f32>,
        role: Role,
    },
    /// `at` is on the baseline.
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
    pub(super) fn fill(&mut self, area: Area, role: Role) {
        self.shapes.push(Shape::Fill { area, role });
    }

    pub(super) fn stroke(&mut self, points: impl Into<Vec<Point>>, width: f32, role: Role) {
        self.shapes.push(Shape::Stroke { points: points.into(), width, dash: None, role });
    }

    pub(super) fn dashes(&mut self, points: Vec<Point>, width: f32, dash: f32, role: Role) {
        self.shapes.push(Shape::Stroke { points, width, dash: Some(dash), role });
    }

    /// The two barbs, each about `size` long, of an arrow that comes from `from` and ends at `tip`.
    pub(super) fn arrowhead(&mut self, [from, tip]: [Point; 2], size: f32, width: f32, role: Role) {
        let [x, y] = towards(tip, from, size);
        let [across, down] = [(tip[1] - y) * 0.55, (x - tip[0]) * 0.55];
        self.stroke([[x + across, y + down], tip, [x - across, y - down]], width, role);
    }

    pub(super) fn disc(&mut self, centre: Point, radius: f32, role: Role) {
        self.shapes.push(Shape::Circle { centre, radius, outline: None, role });
    }

    pub(super) fn ring(&mut self, centre: Point, radius: f32, width: f32, role: Role) {
        self.shapes.push(Shape::Circle { centre, radius, outline: Some(width), role });
    }

    /// Writes `text` so that its capitals and digits are centred on the height of `[x, y]`.
    pub(super) fn text(&mut self, text: impl Into<String>, [x, y]: Point, style: Style) {
        let at = [x, y + style.size * CAPITAL_HEIGHT / 2.0];
        self.shapes.push(Shape::Text { text: text.into(), at, style });
    }
}

/// A length with no more digits than a printer can use.
pub(super) fn rounded(length: f32) -> f32 {
    (length * 1000.0).round() / 1000.0
}

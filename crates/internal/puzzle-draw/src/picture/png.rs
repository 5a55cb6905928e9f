//! A scene painted in pixels.

use std::collections::HashMap;

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{GlyphId, MetadataProvider};
use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, StrokeDash,
    Transform,
};

use super::font::{BOLD_OUTLINE, Face, Typeface};
use super::metrics::Metrics;
use super::role::Role;
use super::scene::{Point, Scene, Shape, Style};

/// Pixels to a point: a cell has 80, which is sharp on a dense screen and good enough for print.
const SCALE: f32 = 2.0;

/// A sheet that would take more pixels is scaled down, as far as [`MIN_SCALE`] leaves it legible.
const MAX_PIXELS: f32 = 50e6;
const MIN_SCALE: f32 = 0.5;

/// `None` if the scene is too large.
pub(super) fn write(scene: &Scene, font: &Typeface<'_>) -> Option<Vec<u8>> {
    let size = [scene.width, scene.height].map(f32::ceil);
    let scale =
        Some(SCALE.min((MAX_PIXELS / size[0] / size[1]).sqrt())).filter(|&it| it >= MIN_SCALE)?;
    let [width, height] = size.map(|length| (length * scale) as u32);
    let mut pixels = Pixmap::new(width, height)?;
    pixels.fill(Color::WHITE);
    let to_pixels = Transform::from_scale(scale, scale);
    let mut painter = Painter { pixels, to_pixels, font, outlines: HashMap::new() };
    for shape in &scene.shapes {
        painter.draw(shape);
    }
    painter.pixels.encode_png().ok()
}

struct Painter<'a> {
    pixels: Pixmap,
    to_pixels: Transform,
    font: &'a Typeface<'a>,
    /// The outlines of the glyphs so far, by face. A space has none.
    outlines: HashMap<(usize, GlyphId), Option<Path>>,
}

impl Painter<'_> {
    /// A shape that has no extent is left out.
    fn draw(&mut self, shape: &Shape) -> Option<()> {
        let (path, stroke, role) = match *shape {
            Shape::Fill { area, role } => {
                let area = Rect::from_xywh(area.left, area.top, area.width, area.height)?;
                (PathBuilder::from_rect(area), None, role)
            }
            Shape::Stroke { ref points, width, dash, role } => {
                let (mut path, (&[x, y], rest)) = (PathBuilder::new(), points.split_first()?);
                path.move_to(x, y);
                rest.iter().for_each(|&[x, y]| path.line_to(x, y));
                let dash = dash.and_then(|dash| StrokeDash::new(vec![dash; 2], 0.0));
                (path.finish()?, Some(Stroke { dash, ..pen(width) }), role)
            }
            Shape::Circle { centre: [x, y], radius, outline, role } => {
                (PathBuilder::from_circle(x, y, radius)?, outline.map(pen), role)
            }
            Shape::Text { ref text, at, style } => {
                self.write_text(text, at, style);
                return Some(());
            }
        };
        match stroke {
            Some(stroke) => {
                self.pixels.stroke_path(&path, &paint(role), &stroke, self.to_pixels, None)
            }
            None => {
                self.pixels.fill_path(&path, &paint(role), FillRule::Winding, self.to_pixels, None)
            }
        }
        Some(())
    }

    fn write_text(&mut self, text: &str, [x, y]: Point, style: Style) {
        let (Style { size, weight, anchor, .. }, paint) = (style, paint(style.role));
        let mut left = x - size * self.font.width(text, weight) * anchor.share();
        for glyph in text.chars().map(|character| self.font.glyph(character, weight)) {
            let face = &self.font.faces[glyph.face];
            let known = self.outlines.entry((glyph.face, glyph.id));
            if let Some(path) = known.or_insert_with(|| outline(face, glyph.id)) {
                let unit = size / face.units_per_em;
                let place = self.to_pixels.pre_translate(left, y).pre_scale(unit, -unit);
                self.pixels.fill_path(path, &paint, FillRule::Winding, place, None);
                if glyph.is_outlined {
                    let pen = pen(BOLD_OUTLINE * face.units_per_em);
                    self.pixels.stroke_path(path, &paint, &pen, place, None);
                }
            }
            left += size * glyph.advance;
        }
    }
}

fn paint(role: Role) -> Paint<'static> {
    let (mut paint, [red, green, blue]) = (Paint::default(), role.colour());
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}

fn pen(width: f32) -> Stroke {
    Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() }
}

/// A glyph in the units of its font.
fn outline(face: &Face<'_>, glyph: GlyphId) -> Option<Path> {
    let mut tracer = Tracer(PathBuilder::new());
    let settings = DrawSettings::unhinted(Size::unscaled(), LocationRef::default());
    face.font.outline_glyphs().get(glyph)?.draw(settings, &mut tracer).ok()?;
    tracer.0.finish()
}

struct Tracer(PathBuilder);

impl OutlinePen for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}

//! A scene written as SVG, by hand: its four shapes take a line each. Text stays text, so the
//! viewer's fonts show any script.
//!
//! Each shape has its role as its class, and paints in its `color`. A page that holds the picture
//! can so give a role another colour with one rule: `.given { color: white }`.

use std::fmt::{self, Display, Formatter};

use super::metrics::Weight;
use super::role::Role;
use super::scene::{Anchor, Area, Scene, Shape, Style, rounded};

pub(super) fn write(scene: &Scene) -> String {
    Document(scene).to_string()
}

struct Document<'a>(&'a Scene);

impl Display for Document<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Scene { name, width, height, shapes } = self.0;
        let (width, height) = (width.ceil(), height.ceil());
        writeln!(
            f,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"Helvetica, Arial, sans-serif\" \
             text-anchor=\"middle\" stroke-linecap=\"round\" stroke-linejoin=\"round\">"
        )?;
        writeln!(f, "<title>{}</title>", escaped(name))?;
        let paper = Area { left: 0.0, top: 0.0, width, height };
        write_shape(f, &Shape::Fill { area: paper, role: Role::Paper })?;
        shapes.iter().try_for_each(|shape| write_shape(f, shape))?;
        writeln!(f, "</svg>")
    }
}

fn write_shape(f: &mut Formatter<'_>, shape: &Shape) -> fmt::Result {
    match shape {
        Shape::Fill { area: Area { left, top, width, height }, role } => {
            let [x, y, width, height] = [*left, *top, *width, *height].map(rounded);
            let paint = Paint(*role, None);
            writeln!(f, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" {paint}/>"#)
        }
        Shape::Stroke { points, width, dash, role } => {
            f.write_str(r#"<path d="M"#)?;
            for [x, y] in points {
                write!(f, " {},{}", rounded(*x), rounded(*y))?;
            }
            write!(f, r#"" {}"#, Paint(*role, Some(*width)))?;
            if let Some(dash) = dash.map(rounded) {
                write!(f, r#" stroke-dasharray="{dash}""#)?;
            }
            writeln!(f, "/>")
        }
        Shape::Circle { centre: [x, y], radius, outline, role } => {
            let ([x, y, radius], paint) = ([*x, *y, *radius].map(rounded), Paint(*role, *outline));
            writeln!(f, r#"<circle cx="{x}" cy="{y}" r="{radius}" {paint}/>"#)
        }
        Shape::Text { text, at: [x, y], style: Style { size, weight, anchor, role } } => {
            let [x, y, size] = [*x, *y, *size].map(rounded);
            let (paint, text) = (Paint(*role, None), escaped(text));
            let bold = if *weight == Weight::Bold { r#" font-weight="bold""# } else { "" };
            let anchor = match anchor {
                Anchor::Start => r#" text-anchor="start""#,
                Anchor::Middle => "",
                Anchor::End => r#" text-anchor="end""#,
            };
            writeln!(
                f,
                r#"<text x="{x}" y="{y}" font-size="{size}" {paint}{bold}{anchor}>{text}</text>"#
            )
        }
    }
}

/// The attributes of a shape that is filled, or else drawn with a line of this width.
struct Paint(Role, Option<f32>);

impl Display for Paint {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (class, [red, green, blue]) = (self.0.name(), self.0.colour());
        write!(f, r##"class="{class}" color="#{red:02x}{green:02x}{blue:02x}" "##)?;
        match self.1.map(rounded) {
            Some(width) => write!(f, r#"fill="none" stroke="currentColor" stroke-width="{width}""#),
            None => f.write_str(r#"fill="currentColor""#),
        }
    }
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

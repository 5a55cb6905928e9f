//! A scene written as SVG. Text stays text, so the viewer's fonts show any script.

use std::fmt::{self, Display, Formatter};

use super::font::Weight;
use super::scene::{Area, Colour, Scene, Shape, Style, rounded};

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
        writeln!(f, r##"<rect width="{width}" height="{height}" fill="#fff"/>"##)?;
        shapes.iter().try_for_each(|shape| write_shape(f, shape))?;
        writeln!(f, "</svg>")
    }
}

fn write_shape(f: &mut Formatter<'_>, shape: &Shape) -> fmt::Result {
    match shape {
        Shape::Fill { area: Area { left, top, width, height }, colour } => {
            let [x, y, width, height] = [*left, *top, *width, *height].map(rounded);
            let fill = hexadecimal(*colour);
            writeln!(
                f,
                r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}"/>"#
            )
        }
        Shape::Stroke { points, width, colour } => {
            f.write_str(r#"<path d="M"#)?;
            for [x, y] in points {
                write!(f, " {},{}", rounded(*x), rounded(*y))?;
            }
            let (stroke, width) = (hexadecimal(*colour), rounded(*width));
            writeln!(f, r#"" fill="none" stroke="{stroke}" stroke-width="{width}"/>"#)
        }
        Shape::Text { text, at: [x, y], style: Style { size, weight, colour } } => {
            let [x, y, size] = [*x, *y, *size].map(rounded);
            let (fill, text) = (hexadecimal(*colour), escaped(text));
            let bold = if *weight == Weight::Bold { r#" font-weight="bold""# } else { "" };
            writeln!(
                f,
                r#"<text x="{x}" y="{y}" font-size="{size}" fill="{fill}"{bold}>{text}</text>"#
            )
        }
    }
}

fn hexadecimal([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

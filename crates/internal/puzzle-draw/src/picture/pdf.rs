//! Scenes written as the pages of a PDF. It holds no date, so equal puzzles give equal bytes.

mod objects;
mod subset;

use pdf_writer::types::{LineCapStyle, LineJoinStyle, TextRenderingMode};
use pdf_writer::{Content, Finish, Name, Rect, Ref, Str, TextStr};

use super::font::{BOLD_OUTLINE, FontError, Typeface};
use super::metrics::Metrics;
use super::role::Role;
use super::scene::{Point, Scene, Shape, Style, rounded};
use objects::Objects;
use subset::Subset;

/// What the pages call each face of a [`Typeface`].
const FONT_NAMES: [Name<'_>; 3] = [Name(b"R"), Name(b"B"), Name(b"U")];

/// How far the control points of a quarter circle lie from its ends, as a part of the radius.
const QUARTER_CIRCLE: f32 = 0.552_284_8;

pub(super) fn write(
    title: &str,
    pages: &[Scene],
    font: &Typeface<'_>,
) -> Result<Vec<u8>, FontError> {
    let mut objects = Objects::new();
    let mut subsets: Vec<_> = font.faces.iter().map(Subset::new).collect();
    let [catalog, tree, outline, info] = objects.ids();
    let mut page_ids = Vec::new();
    for scene in pages {
        let [page, contents] = objects.ids();
        let painter = Painter { content: Content::new(), font, subsets: &mut subsets };
        objects.stream(contents, &painter.paint(scene), None);
        let paper = Rect::new(0.0, 0.0, scene.width, scene.height);
        objects.pdf.page(page).parent(tree).media_box(paper).contents(contents);
        page_ids.push(page);
    }
    let mut fonts = Vec::new();
    for (name, subset) in FONT_NAMES.into_iter().zip(&subsets) {
        fonts.extend(subset.write(&mut objects)?.map(|id| (name, id)));
    }
    write_outline(&mut objects, outline, pages, &page_ids);

    let mut pdf = objects.pdf;
    let mut page_tree = pdf.pages(tree);
    page_tree.kids(page_ids).count(pages.len() as i32).resources().fonts().pairs(fonts);
    page_tree.finish();
    pdf.catalog(catalog).pages(tree).outlines(outline).lang(TextStr("en"));
    pdf.document_info(info).title(TextStr(title)).creator(TextStr("puzzles"));
    Ok(pdf.finish())
}

/// The viewer's table of contents: an entry for each page that has a name.
fn write_outline(objects: &mut Objects, root: Ref, pages: &[Scene], page_ids: &[Ref]) {
    let named: Vec<_> = pages.iter().zip(page_ids).filter(|page| !page.0.name.is_empty()).collect();
    let ids: Vec<Ref> = named.iter().flat_map(|_| objects.ids::<1>()).collect();
    for (index, (&(page, &page_id), &id)) in named.iter().zip(&ids).enumerate() {
        let mut entry = objects.pdf.outline_item(id);
        entry.parent(root).title(TextStr(&page.name)).dest().page(page_id).fit();
        if let Some(before) = index.checked_sub(1) {
            entry.prev(ids[before]);
        }
        if let Some(&after) = ids.get(index + 1) {
            entry.next(after);
        }
    }
    let mut outline = objects.pdf.outline(root);
    if let (Some(&first), Some(&last)) = (ids.first(), ids.last()) {
        outline.first(first).last(last).count(ids.len() as i32);
    }
}

/// Writes the shapes of one page.
struct Painter<'a, 'f> {
    content: Content,
    font: &'a Typeface<'f>,
    subsets: &'a mut [Subset<'f>],
}

impl Painter<'_, '_> {
    fn paint(mut self, scene: &Scene) -> Vec<u8> {
        // A scene's y runs down the page, and a PDF's runs up.
        self.content.transform([1.0, 0.0, 0.0, -1.0, 0.0, scene.height]);
        self.content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
        scene.shapes.iter().for_each(|shape| self.draw(shape));
        self.content.finish().into_vec()
    }

    fn draw(&mut self, shape: &Shape) {
        match shape {
            Shape::Fill { area, role } => {
                let [x, y, width, height] =
                    [area.left, area.top, area.width, area.height].map(rounded);
                self.fill_with(*role).rect(x, y, width, height).fill_nonzero();
            }
            Shape::Stroke { points, width, dash, role } => {
                let content = self.stroke_with(*role, *width);
                if let Some(dash) = dash.map(rounded) {
                    content.set_dash_pattern([dash], 0.0);
                }
                for (index, point) in points.iter().enumerate() {
                    let [x, y] = point.map(rounded);
                    let go_to = if index == 0 { Content::move_to } else { Content::line_to };
                    go_to(content, x, y);
                }
                content.stroke();
                if dash.is_some() {
                    content.set_dash_pattern([], 0.0);
                }
            }
            Shape::Circle { centre, radius, outline: Some(width), role } => {
                circle(self.stroke_with(*role, *width), *centre, *radius).close_and_stroke();
            }
            Shape::Circle { centre, radius, outline: None, role } => {
                circle(self.fill_with(*role), *centre, *radius).fill_nonzero();
            }
            Shape::Text { text, at, style } => self.write_text(text, *at, *style),
        }
    }

    /// Grey is written as grey, so that a press prints it with black ink alone.
    fn fill_with(&mut self, role: Role) -> &mut Content {
        match shares(role) {
            [red, green, blue] if red == green && green == blue => self.content.set_fill_gray(red),
            [red, green, blue] => self.content.set_fill_rgb(red, green, blue),
        }
    }

    fn stroke_with(&mut self, role: Role, width: f32) -> &mut Content {
        self.content.set_line_width(rounded(width));
        match shares(role) {
            [red, green, blue] if red == green && green == blue => {
                self.content.set_stroke_gray(red)
            }
            [red, green, blue] => self.content.set_stroke_rgb(red, green, blue),
        }
    }

    fn write_text(&mut self, text: &str, [x, y]: Point, style: Style) {
        let Style { size, weight, anchor, role } = style;
        let left = x - size * self.font.width(text, weight) * anchor.share();
        self.fill_with(role).begin_text();
        self.content.set_text_matrix([1.0, 0.0, 0.0, -1.0, rounded(left), rounded(y)]);
        let glyphs: Vec<_> = text.chars().map(|one| (one, self.font.glyph(one, weight))).collect();
        for run in glyphs.chunk_by(|one, next| one.1.face == next.1.face) {
            let (face, is_outlined) = (run[0].1.face, run[0].1.is_outlined);
            let codes =
                run.iter().map(|&(character, glyph)| self.subsets[face].code(character, glyph));
            let codes: Vec<_> = codes.flat_map(u16::to_be_bytes).collect();
            if is_outlined {
                let content = self.stroke_with(role, size * BOLD_OUTLINE);
                content.set_text_rendering_mode(TextRenderingMode::FillStroke);
            }
            self.content.set_font(FONT_NAMES[face], rounded(size)).show(Str(&codes));
            if is_outlined {
                self.content.set_text_rendering_mode(TextRenderingMode::Fill);
            }
        }
        self.content.end_text();
    }
}

/// Adds a circle to the path, as four Bézier curves.
fn circle(content: &mut Content, [x, y]: Point, radius: f32) -> &mut Content {
    content.move_to(rounded(x + radius), rounded(y));
    for [across, down] in [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]] {
        let point = |[along, aside]: [f32; 2]| {
            [
                x + radius * (along * across - aside * down),
                y + radius * (along * down + aside * across),
            ]
        };
        let [[x1, y1], [x2, y2], [x3, y3]] =
            [[1.0, QUARTER_CIRCLE], [QUARTER_CIRCLE, 1.0], [0.0, 1.0]]
                .map(|at| point(at).map(rounded));
        content.cubic_to(x1, y1, x2, y2, x3, y3);
    }
    content
}

/// Red, green and blue from 0 to 1.
fn shares(role: Role) -> [f32; 3] {
    role.colour().map(|part| rounded(f32::from(part) / 255.0))
}

//! Scenes written as the pages of a PDF. It holds no date, so equal puzzles give equal bytes.

use pdf_writer::types::{
    CidFontType, FontFlags, LineCapStyle, LineJoinStyle, SystemInfo, TextRenderingMode, UnicodeCmap,
};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};
use ttf_parser::GlyphId;

use super::font::{self, FALLBACK, Weight};
use super::scene::{Colour, Point, Scene, Shape, Style, rounded};

const REGULAR: Name<'_> = Name(b"Helvetica");
const BOLD: Name<'_> = Name(b"Helvetica-Bold");
const EMBEDDED: Name<'_> = Name(b"DejaVuSans");

/// The embedded font has one weight, and is made bold by an outline of this part of its size.
const BOLD_OUTLINE: f32 = 0.035;

/// From 0 to 10. Higher levels take twice as long, and gain a twentieth.
const COMPRESSION: u8 = 3;

struct Document {
    pdf: Pdf,
    next_id: Ref,
    /// The characters set in the embedded font; each one's code is its place here, from 1. A
    /// character that the font lacks has a code too, so it can still be searched for and copied.
    embedded: Vec<char>,
}

pub(super) fn write(pages: &[Scene]) -> Vec<u8> {
    let mut document = Document { pdf: Pdf::new(), next_id: Ref::new(1), embedded: Vec::new() };
    let [catalog, tree, outline, info] = document.ids();
    let page_ids: Vec<_> = pages.iter().map(|page| document.page(page, tree)).collect();
    let fonts = document.fonts();
    document.outline(outline, pages, &page_ids);

    let mut pdf = document.pdf;
    let mut page_tree = pdf.pages(tree);
    page_tree.kids(page_ids).count(pages.len() as i32).resources().fonts().pairs(fonts);
    page_tree.finish();
    pdf.catalog(catalog).pages(tree).outlines(outline).lang(TextStr("en"));
    pdf.document_info(info).title(TextStr("Puzzles")).creator(TextStr("puzzles"));
    pdf.finish()
}

impl Document {
    fn ids<const N: usize>(&mut self) -> [Ref; N] {
        std::array::from_fn(|_| self.next_id.bump())
    }

    fn stream(&mut self, id: Ref, bytes: &[u8]) {
        self.pdf.stream(id, &compressed(bytes)).filter(Filter::FlateDecode);
    }

    fn page(&mut self, scene: &Scene, tree: Ref) -> Ref {
        let mut content = Content::new();
        // A scene's y runs down the page, and a PDF's runs up.
        content.transform([1.0, 0.0, 0.0, -1.0, 0.0, scene.height]);
        content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
        for shape in &scene.shapes {
            self.draw(&mut content, shape);
        }
        let [page, contents] = self.ids();
        self.stream(contents, &content.finish());
        let paper = Rect::new(0.0, 0.0, scene.width, scene.height);
        self.pdf.page(page).parent(tree).media_box(paper).contents(contents);
        page
    }

    fn draw(&mut self, content: &mut Content, shape: &Shape) {
        match shape {
            Shape::Fill { area, colour } => {
                let [red, green, blue] = shares(*colour);
                let [x, y, width, height] =
                    [area.left, area.top, area.width, area.height].map(rounded);
                content.set_fill_rgb(red, green, blue).rect(x, y, width, height).fill_nonzero();
            }
            Shape::Stroke { points, width, colour } => {
                let [red, green, blue] = shares(*colour);
                content.set_stroke_rgb(red, green, blue).set_line_width(rounded(*width));
                for (index, point) in points.iter().enumerate() {
                    let [x, y] = point.map(rounded);
                    let go_to = if index == 0 { Content::move_to } else { Content::line_to };
                    go_to(content, x, y);
                }
                content.stroke();
            }
            Shape::Text { text, at, style } => self.write_text(content, text, *at, *style),
        }
    }

    fn write_text(&mut self, content: &mut Content, text: &str, [x, y]: Point, style: Style) {
        let Style { size, weight, colour } = style;
        let (font, codes) = match (font::helvetica_codes(text), weight) {
            (Some(codes), Weight::Regular) => (REGULAR, codes),
            (Some(codes), Weight::Bold) => (BOLD, codes),
            (None, _) => (EMBEDDED, text.chars().flat_map(|one| self.code(one)).collect()),
        };
        let [red, green, blue] = shares(colour);
        let is_outlined = font == EMBEDDED && weight == Weight::Bold;
        content.set_fill_rgb(red, green, blue).begin_text().set_font(font, rounded(size));
        if is_outlined {
            content.set_stroke_rgb(red, green, blue).set_line_width(rounded(size * BOLD_OUTLINE));
            content.set_text_rendering_mode(TextRenderingMode::FillStroke);
        }
        let left = x - size * font::width(text, weight) / 2.0;
        content.set_text_matrix([1.0, 0.0, 0.0, -1.0, rounded(left), rounded(y)]).show(Str(&codes));
        if is_outlined {
            content.set_text_rendering_mode(TextRenderingMode::Fill);
        }
        content.end_text();
    }

    /// The character's code in the embedded font; 0, an empty box, once the codes have run out.
    fn code(&mut self, character: char) -> [u8; 2] {
        let known = self.embedded.iter().position(|&known| known == character);
        let Ok(code) = u16::try_from(known.unwrap_or(self.embedded.len()) + 1) else {
            return [0, 0];
        };
        self.embedded.extend(known.is_none().then_some(character));
        code.to_be_bytes()
    }

    /// Writes the fonts that the pages use.
    fn fonts(&mut self) -> Vec<(Name<'static>, Ref)> {
        let mut fonts: Vec<_> = [REGULAR, BOLD].into_iter().zip(self.ids::<2>()).collect();
        for &(name, id) in &fonts {
            self.pdf.type1_font(id).base_font(name).encoding_predefined(Name(b"WinAnsiEncoding"));
        }
        if !self.embedded.is_empty() {
            fonts.push((EMBEDDED, self.embed_font()));
        }
        fonts
    }

    fn embed_font(&mut self) -> Ref {
        let [font, glyph_font, descriptor, file, to_glyphs, to_unicode] = self.ids();
        let identity =
            SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
        let glyphs: Vec<_> = self.embedded.iter().map(|&one| font::glyph(one)).collect();

        self.pdf
            .type0_font(font)
            .base_font(EMBEDDED)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyph_font)
            .to_unicode(to_unicode);
        self.pdf
            .cid_font(glyph_font)
            .subtype(CidFontType::Type2)
            .base_font(EMBEDDED)
            .system_info(identity)
            .font_descriptor(descriptor)
            .cid_to_gid_map_stream(to_glyphs)
            .widths()
            .consecutive(1, glyphs.iter().map(|&glyph| 1000.0 * font::glyph_width(glyph)));

        let scaled = |units: i16| 1000.0 * f32::from(units) / f32::from(FALLBACK.units_per_em());
        let bounds = FALLBACK.global_bounding_box();
        let [left, bottom, right, top] =
            [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(scaled);
        self.pdf
            .font_descriptor(descriptor)
            .name(EMBEDDED)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(left, bottom, right, top))
            .italic_angle(0.0)
            .ascent(scaled(FALLBACK.ascender()))
            .descent(scaled(FALLBACK.descender()))
            .cap_height(1000.0 * font::CAPITAL_HEIGHT)
            .stem_v(80.0)
            .font_file2(file);
        let bytes = FALLBACK.raw_face().data;
        self.pdf
            .stream(file, &compressed(bytes))
            .filter(Filter::FlateDecode)
            .pair(Name(b"Length1"), bytes.len() as i32);

        let missing = font::glyph('□');
        let by_code = std::iter::once(missing).chain(glyphs.iter().map(|glyph| glyph.or(missing)));
        let by_code = by_code.flat_map(|glyph| glyph.unwrap_or(GlyphId(0)).0.to_be_bytes());
        self.stream(to_glyphs, &by_code.collect::<Vec<_>>());

        let mut meanings = UnicodeCmap::<u16>::new(Name(b"Custom"), identity);
        for (&character, code) in self.embedded.iter().zip(1..=u16::MAX) {
            meanings.pair(code, character);
        }
        self.stream(to_unicode, &meanings.finish());
        font
    }

    /// The viewer's table of contents: an entry for each page.
    fn outline(&mut self, root: Ref, pages: &[Scene], page_ids: &[Ref]) {
        let ids: Vec<_> = pages.iter().map(|_| self.next_id.bump()).collect();
        for (index, (page, &id)) in pages.iter().zip(&ids).enumerate() {
            let mut entry = self.pdf.outline_item(id);
            entry.parent(root).title(TextStr(&page.name)).dest().page(page_ids[index]).fit();
            if let Some(before) = index.checked_sub(1) {
                entry.prev(ids[before]);
            }
            if let Some(&after) = ids.get(index + 1) {
                entry.next(after);
            }
        }
        let mut outline = self.pdf.outline(root);
        if let (Some(&first), Some(&last)) = (ids.first(), ids.last()) {
            outline.first(first).last(last).count(ids.len() as i32);
        }
    }
}

fn compressed(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, COMPRESSION)
}

/// Red, green and blue from 0 to 1.
fn shares(colour: Colour) -> [f32; 3] {
    colour.map(|part| rounded(f32::from(part) / 255.0))
}

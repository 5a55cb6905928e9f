//! A font in a PDF, cut down to the glyphs that the pages use.

use std::collections::BTreeMap;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Finish, Name, Rect, Ref, Str};
use skrifa::MetadataProvider;
use skrifa::instance::{LocationRef, Size};
use skrifa::raw::TableProvider;
use skrifa::string::StringId;
use subsetter::GlyphRemapper;

use super::objects::Objects;
use crate::picture::font::{Face, FontError, Glyph};
use crate::picture::metrics::CAPITAL_HEIGHT;

const IDENTITY: SystemInfo<'_> =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// The characters that have been set in one face.
pub(super) struct Subset<'a> {
    face: &'a Face<'a>,
    is_cff: bool,
    glyphs: GlyphRemapper,
    codes: BTreeMap<char, u16>,
    /// By code, from 1: the character, its glyph in the subset, and its width.
    coded: Vec<(char, u16, f32)>,
}

impl<'a> Subset<'a> {
    pub(super) fn new(face: &'a Face<'a>) -> Self {
        let is_cff = face.font.glyf().is_err();
        Self {
            face,
            is_cff,
            glyphs: GlyphRemapper::new(),
            codes: BTreeMap::new(),
            coded: Vec::new(),
        }
    }

    /// The character's code; 0, an empty box, once the codes have run out. In a TrueType font each
    /// character has its own, so one that is shown as a box can still be searched for and copied.
    /// In a CFF font the code must be the glyph's number.
    pub(super) fn code(&mut self, character: char, glyph: Glyph) -> u16 {
        *self.codes.entry(character).or_insert_with(|| {
            let Ok(next) = u16::try_from(self.coded.len() + 1) else { return 0 };
            let id = self.glyphs.remap(glyph.id.to_u32() as u16);
            let code = if self.is_cff { id } else { next };
            self.coded.extend((code == next).then_some((character, id, glyph.advance)));
            code
        })
    }

    /// Writes the font, if any page uses it.
    pub(super) fn write(&self, objects: &mut Objects) -> Result<Option<Ref>, FontError> {
        if self.codes.is_empty() {
            return Ok(None);
        }
        let bytes = subsetter::subset(self.face.bytes, 0, &self.glyphs);
        let bytes = bytes.map_err(|_| FontError::Unreadable)?;
        let [font, glyph_font, descriptor, file, to_unicode] = objects.ids();
        let name = self.name(&bytes);
        let name = Name(name.as_bytes());

        let mut root = objects.pdf.type0_font(font);
        root.base_font(name).encoding_predefined(Name(b"Identity-H"));
        root.descendant_font(glyph_font).to_unicode(to_unicode);
        root.finish();

        let to_glyphs = (!self.is_cff).then(|| {
            let ([id], glyphs) = (objects.ids(), self.coded.iter().map(|coded| coded.1));
            objects.stream(
                id,
                &[0].into_iter().chain(glyphs).flat_map(u16::to_be_bytes).collect::<Vec<_>>(),
                None,
            );
            id
        });
        let mut glyphs = objects.pdf.cid_font(glyph_font);
        glyphs.subtype(if self.is_cff { CidFontType::Type0 } else { CidFontType::Type2 });
        glyphs.base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
        if let Some(to_glyphs) = to_glyphs {
            glyphs.cid_to_gid_map_stream(to_glyphs);
        }
        glyphs.widths().consecutive(1, self.coded.iter().map(|coded| 1000.0 * coded.2));
        glyphs.finish();

        self.describe(objects, descriptor, name, file);
        let table = skrifa::FontRef::new(&bytes)
            .ok()
            .and_then(|font| font.table_data(skrifa::Tag::new(b"CFF ")));
        match table {
            Some(table) => objects.stream(file, table.as_bytes(), Some(Name(b"CIDFontType0C"))),
            None => objects.true_type(file, &bytes),
        }

        let mut meanings = UnicodeCmap::<u16>::new(Name(b"Custom"), IDENTITY);
        for (&(character, ..), code) in self.coded.iter().zip(1..=u16::MAX) {
            meanings.pair(code, character);
        }
        objects.stream(to_unicode, &meanings.finish(), None);
        Ok(Some(font))
    }

    /// `ABCDEF+Name`: the six letters mark a subset, and differ from those of any other.
    fn name(&self, subset: &[u8]) -> String {
        let mix = |hash: u32, &byte: &u8| hash.wrapping_mul(31).wrapping_add(byte.into());
        let hash = subset.iter().fold(0, mix);
        let tag = (0..6).map(|place| char::from(b'A' + (hash / 26_u32.pow(place) % 26) as u8));
        let stated = self.face.font.localized_strings(StringId::POSTSCRIPT_NAME).english_or_first();
        let name = stated.map_or("Font".to_owned(), |name| name.chars().take(63).collect());
        tag.chain(['+']).chain(name.chars().filter(char::is_ascii_graphic)).collect()
    }

    fn describe(&self, objects: &mut Objects, id: Ref, name: Name<'_>, file: Ref) {
        let metrics = self.face.font.metrics(Size::unscaled(), LocationRef::default());
        let scaled = |units: f32| 1000.0 * units / self.face.units_per_em;
        let bounds = metrics.bounds.unwrap_or_default();
        let [left, bottom, right, top] =
            [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(scaled);
        let mut descriptor = objects.pdf.font_descriptor(id);
        descriptor
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(left, bottom, right, top))
            .italic_angle(metrics.italic_angle)
            .ascent(scaled(metrics.ascent))
            .descent(scaled(metrics.descent))
            .cap_height(1000.0 * CAPITAL_HEIGHT)
            .stem_v(80.0);
        match self.is_cff {
            true => descriptor.font_file3(file),
            false => descriptor.font_file2(file),
        };
    }
}

//! The fonts of a PDF and a PNG: the user's, if there is one, and then DejaVu Sans Condensed.

use std::fmt;
use std::sync::Arc;

use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::GlyphMetrics;
use skrifa::raw::TableProvider;
use skrifa::{FontRef, GlyphId, MetadataProvider};

use super::metrics::{Metrics, Weight};

/// A font of one weight is made bold by an outline of this part of its size.
pub(super) const BOLD_OUTLINE: f32 = 0.035;

/// The bits of the OS/2 table's `fsType` that give the right to embed, and their value for none.
const EMBEDDING_BITS: u16 = 0xf;
const EMBEDDING_FORBIDDEN: u16 = 2;

/// A TrueType or OpenType font file that is known to be readable.
#[derive(Clone)]
pub struct Font(Arc<[u8]>);

/// Why a file is of no use as a font.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FontError {
    /// It is something else, or damaged.
    #[error("this is not a TrueType or OpenType font (.ttf, .otf or .ttc)")]
    Unreadable,
    /// It has bitmaps only, or the outlines of a variable OpenType font.
    #[error("this font has no TrueType or CFF outlines; try a static version of it")]
    NoOutlines,
    /// Its maker says so in the file.
    #[error("this font's licence forbids embedding it")]
    Restricted,
}

impl Font {
    /// The font in these bytes; of a collection, the first.
    pub fn new(bytes: impl Into<Arc<[u8]>>) -> Result<Self, FontError> {
        let bytes = bytes.into();
        let font = Face::new(&bytes).ok_or(FontError::Unreadable)?.font;
        if font.glyf().is_err() && font.cff().is_err() {
            return Err(FontError::NoOutlines);
        }
        match font.os2().map(|table| table.fs_type() & EMBEDDING_BITS) {
            Ok(EMBEDDING_FORBIDDEN) => Err(FontError::Restricted),
            _ => Ok(Self(bytes)),
        }
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Font({} bytes)", self.0.len())
    }
}

/// One font file, opened.
pub(super) struct Face<'a> {
    #[cfg(feature = "pdf")]
    pub(super) bytes: &'a [u8],
    pub(super) font: FontRef<'a>,
    characters: Charmap<'a>,
    advances: GlyphMetrics<'a>,
    pub(super) units_per_em: f32,
}

impl<'a> Face<'a> {
    fn new(bytes: &'a [u8]) -> Option<Self> {
        let font = FontRef::from_index(bytes, 0).ok()?;
        let units_per_em = font.head().ok().map(|head| head.units_per_em()).filter(|&it| it > 0)?;
        Some(Self {
            #[cfg(feature = "pdf")]
            bytes,
            characters: Some(font.charmap()).filter(Charmap::has_map)?,
            advances: font.glyph_metrics(Size::unscaled(), LocationRef::default()),
            units_per_em: units_per_em.into(),
            font,
        })
    }
}

/// What stands for a character.
#[derive(Clone, Copy)]
pub(super) struct Glyph {
    /// The index of its face.
    pub(super) face: usize,
    pub(super) id: GlyphId,
    /// Its width, as a part of the font size.
    pub(super) advance: f32,
    /// Whether it takes an outline to look bold.
    pub(super) is_outlined: bool,
}

/// The regular face, the bold one, and then the user's.
pub(super) struct Typeface<'a> {
    pub(super) faces: Vec<Face<'a>>,
}

impl<'a> Typeface<'a> {
    const REGULAR: usize = 0;
    const BOLD: usize = 1;
    const USERS: usize = 2;

    pub(super) fn new(font: Option<&'a Font>) -> Self {
        let built_in = [dejavu::sans_condensed::regular(), dejavu::sans_condensed::bold()];
        let files = built_in.into_iter().chain(font.map(|font| &*font.0));
        Self { faces: files.map(|bytes| Face::new(bytes).expect("it was read before")).collect() }
    }

    /// The character's glyph, or an empty box if no face has one.
    pub(super) fn glyph(&self, character: char, weight: Weight) -> Glyph {
        let missing =
            Glyph { face: Self::REGULAR, id: GlyphId::NOTDEF, advance: 1.0, is_outlined: false };
        self.find(character, weight)
            .or_else(|| self.in_face(Self::REGULAR, '□', weight))
            .unwrap_or(missing)
    }

    fn find(&self, character: char, weight: Weight) -> Option<Glyph> {
        let built_in = if weight == Weight::Bold { Self::BOLD } else { Self::REGULAR };
        let mut faces = [Self::USERS, built_in, Self::REGULAR].into_iter();
        faces
            .find_map(|face| self.in_face(face, character, weight))
            .filter(|_| !needs_shaping(character))
    }

    fn in_face(&self, face: usize, character: char, weight: Weight) -> Option<Glyph> {
        let Face { characters, advances, units_per_em, .. } = self.faces.get(face)?;
        let id = characters.map(character).filter(|&id| id != GlyphId::NOTDEF)?;
        let advance = advances.advance_width(id)? / units_per_em;
        Some(Glyph { face, id, advance, is_outlined: weight == Weight::Bold && face != Self::BOLD })
    }
}

impl Metrics for Typeface<'_> {
    fn advance(&self, character: char, weight: Weight) -> f32 {
        self.glyph(character, weight).advance
    }

    fn shows(&self, character: char) -> bool {
        self.find(character, Weight::Regular).is_some()
    }
}

/// Whether it is a letter of a script that runs from right to left, or that joins and reorders its
/// letters as the Indic ones do. Set one by one, they would spell nonsense.
fn needs_shaping(character: char) -> bool {
    !character.is_numeric()
        && matches!(
            character,
            '\u{590}'..='\u{dff}'
                | '\u{f00}'..='\u{109f}'
                | '\u{1780}'..='\u{18af}'
                | '\u{fb1d}'..='\u{fdff}'
                | '\u{fe70}'..='\u{fefc}'
        )
}

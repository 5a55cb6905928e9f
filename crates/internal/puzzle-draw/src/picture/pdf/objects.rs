//! The numbered objects of a PDF.

use pdf_writer::{Filter, Name, Pdf, Ref};

/// From 0 to 10. Higher levels take twice as long, and gain a twentieth.
const COMPRESSION: u8 = 3;

pub(super) struct Objects {
    pub(super) pdf: Pdf,
    next_id: Ref,
}

impl Objects {
    pub(super) fn new() -> Self {
        Self { pdf: Pdf::new(), next_id: Ref::new(1) }
    }

    pub(super) fn ids<const N: usize>(&mut self) -> [Ref; N] {
        std::array::from_fn(|_| self.next_id.bump())
    }

    pub(super) fn stream(&mut self, id: Ref, bytes: &[u8], subtype: Option<Name<'_>>) {
        let packed = compressed(bytes);
        let mut stream = self.pdf.stream(id, &packed);
        stream.filter(Filter::FlateDecode).pairs(subtype.map(|name| (Name(b"Subtype"), name)));
    }

    /// A TrueType font's stream, which must state its full length too.
    pub(super) fn true_type(&mut self, id: Ref, bytes: &[u8]) {
        let length = bytes.len() as i32;
        self.pdf
            .stream(id, &compressed(bytes))
            .filter(Filter::FlateDecode)
            .pair(Name(b"Length1"), length);
    }
}

fn compressed(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, COMPRESSION)
}

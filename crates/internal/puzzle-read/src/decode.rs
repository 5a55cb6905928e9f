//! From bytes to text: UTF-8 and Windows-1252, with any line ends.

use std::borrow::Cow;

use grid_core::ParseError;
use grid_core::text::Place;
use yore::code_pages::CP1252;

/// The most bytes in a file that has to be read whole.
pub const MAX_DOCUMENT: usize = 256 << 20;

pub(crate) const NOT_TEXT: &str = "this is a binary file, not text";

const UTF8_BOM: &[u8] = b"\xEF\xBB\xBF";

/// The refusal of a document above [`MAX_DOCUMENT`].
pub fn too_large() -> ParseError {
    let limit = MAX_DOCUMENT >> 20;
    let message = format!(
        "a document is at most {limit} MiB; only a file with one puzzle a line can be longer"
    );
    ParseError::new(Place::START, message)
}

/// The text of a document, with no byte-order mark and no line that ends in a lone CR.
pub fn decode(mut bytes: Vec<u8>) -> Result<String, ParseError> {
    if bytes.len() > MAX_DOCUMENT {
        return Err(too_large());
    }
    if is_binary(&bytes) {
        return Err(ParseError::new(Place::START, NOT_TEXT));
    }
    if bytes.starts_with(UTF8_BOM) {
        bytes.drain(..UTF8_BOM.len());
    }
    // DOS programs end a file with Ctrl-Z.
    if let [before @ .., 0x1A] = bytes.trim_ascii_end() {
        bytes.truncate(before.len());
    }
    let mut from = 0;
    while let Some(found) = memchr::memchr(b'\r', &bytes[from..]) {
        from += found + 1;
        if bytes.get(from) != Some(&b'\n') {
            bytes[from - 1] = b'\n';
        }
    }
    blank_fences(&mut bytes);
    Ok(String::from_utf8(bytes).unwrap_or_else(|error| from_mixed(error.as_bytes())))
}

/// Blanks the Markdown fences around a file that was pasted from a page or a chat.
fn blank_fences(bytes: &mut [u8]) {
    let (start, end) = (bytes.len() - bytes.trim_ascii_start().len(), bytes.trim_ascii_end().len());
    if end >= start + 6 && bytes[start..].starts_with(b"```") && bytes[..end].ends_with(b"\n```") {
        bytes[start..].iter_mut().take_while(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
        bytes[end - 3..end].fill(b' ');
    }
}

/// The text of one line of a line file.
pub fn decode_line(line: &[u8]) -> Cow<'_, str> {
    let line = bare_line(line);
    str::from_utf8(line).map_or_else(|_| from_mixed(line).into(), Cow::from)
}

/// A line without its byte-order mark and its CR.
#[inline]
pub(crate) fn bare_line(line: &[u8]) -> &[u8] {
    let line = line.strip_prefix(UTF8_BOM).unwrap_or(line);
    line.strip_suffix(b"\r").or_else(|| line.strip_suffix(b"\x1A")).unwrap_or(line)
}

/// Whether a file that starts like this can be cut into lines at its `\n` bytes.
pub(crate) fn has_plain_lines(head: &[u8]) -> bool {
    let first_line = &head[..memchr::memchr(b'\n', head).unwrap_or(head.len())];
    !is_binary(first_line) && !first_line.trim_ascii_end().contains(&b'\r')
}

/// Whether it has a NUL, or more control characters than a damaged text would.
fn is_binary(bytes: &[u8]) -> bool {
    let sample = &bytes[..bytes.len().min(1024)];
    let is_control = |byte: &&u8| matches!(byte, 1..=8 | 0x0E..=0x19 | 0x1C..=0x1F);
    bytes.contains(&0) || sample.iter().filter(is_control).count() > 2 + sample.len() / 20
}

/// UTF-8 where it is valid and Windows-1252 elsewhere, as in a file that two programs wrote to.
fn from_mixed(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.push_str(&CP1252.decode(chunk.invalid()));
    }
    text
}

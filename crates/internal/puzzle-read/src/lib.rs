//! From the bytes of a file to its puzzles, whatever their kind.
//!
//! A file is either a *line file*, with one puzzle a line, which streams at any length, or a
//! *document*, which is read whole. [`open()`] tells which from the first bytes, and
//! [`read_document`] picks a document's reader. Each reader gives [`Entry`]s: rows of marks that
//! know their place in the file, and whatever the file says about them. What a mark means is left
//! to the kind of puzzle. So are its header keys: [`Options`] names them, and each comes back as a
//! [`Node`].
//!
//! This crate is internal: it has no stable API.

mod bands;
mod board_output;
mod cell_objects;
mod cells;
mod chunks;
mod clues;
mod codes;
mod columns;
mod decode;
mod digits;
mod draft;
mod embedded;
mod entry;
mod formats;
mod fpuzzles;
mod frames;
mod grids;
mod head;
mod hodoku;
mod holes;
mod iss;
mod json;
mod json_object;
mod json_record;
mod json_tree;
mod line_file;
mod links;
mod lists;
mod literals;
mod marks;
mod names;
mod one_line;
mod open;
mod opensudoku;
mod options;
mod packed;
mod page;
mod pairs;
mod pencil_marks;
mod pick;
mod plain;
mod punctuation;
mod puzzle_file;
mod qqwing;
mod roles;
mod rules;
mod sadman;
mod sections;
pub mod settings;
mod simple_sudoku;
mod small_boards;
mod sniff;
mod solo;
mod solo_save;
mod source;
mod spreadsheet;
mod squares;
mod streams;
mod strings;
mod sukaku;
mod sumocue;
mod table;
#[cfg(test)]
mod tests;
mod tidy;
mod tokens;
mod value;
mod words;
mod work;
#[cfg(feature = "workbooks")]
mod workbook;
mod yaml;

pub use board_output::DATA_LEAD;
pub use cells::{Cells, Notation, Stated};
pub use chunks::{Buffer, Chunk, Chunker, lines_of};
pub use columns::Column;
pub use decode::{MAX_DOCUMENT, decode, decode_line, too_large};
pub use digits::Sorted;
pub use entry::{Entries, Entry, Found, Header};
pub use line_file::LineFormat;
pub use marks::StatedMarks;
pub use open::{Opened, Unreadable, open};
pub use options::{Heading, KeyInfo, KindInfo, Layout, Options, Shape};
pub use pairs::Pairs;
pub use pick::{is_puzzle_extension, read_document};
pub use value::{Node, Value};
pub use work::{Lists, Work};

//! One output, from its first record to its last.

use std::borrow::Cow;
use std::io::Write;

use puzzle_draw::picture::{self, Item, MAX_CELLS, PictureError};
use puzzle_draw::words::printable;

use crate::job::Job;
use crate::record::Totals;
use crate::report::{Alignment, Format, Part, WriteError, WriteOptions};

/// The most buffers that are kept for each thread, and the largest that is worth keeping.
const SPARES_PER_THREAD: usize = 2;
const MAX_SPARE_BYTES: usize = 1 << 21;

/// Puts parts end to end in a writer. A picture is written all at once, at the end.
pub struct Output<'a, W> {
    job: &'a Job,
    #[cfg_attr(not(feature = "pdf"), allow(dead_code, reason = "for pages and fonts"))]
    options: &'a WriteOptions,
    writer: W,
    /// `None` until the first part comes.
    format: Option<Format>,
    has_records: bool,
    /// For CSV that carries the input's columns.
    alignment: Option<Alignment>,
    items: Vec<Item>,
    cells: usize,
}

impl<'a, W: Write> Output<'a, W> {
    /// An output with nothing in it yet.
    pub fn new(job: &'a Job, options: &'a WriteOptions, writer: W) -> Self {
        Self {
            job,
            options,
            writer,
            format: None,
            has_records: false,
            alignment: None,
            items: Vec::new(),
            cells: 0,
        }
    }

    /// Writes the next records. Nothing waits in a buffer here, except errors that come before the
    /// header of kept columns is known.
    pub fn write(&mut self, mut part: Part) -> Result<(), WriteError> {
        if self.format.replace(part.format).is_none() {
            let preamble = part.format.preamble(&self.job.verb);
            match part.format == Format::Csv && self.job.options.reader.keeps_columns {
                true => self.alignment = Some(Alignment::new(preamble)),
                false => self.writer.write_all(&preamble)?,
            }
        }
        self.cells += part.items.iter().map(Item::cell_count).sum::<usize>();
        if self.cells > MAX_CELLS {
            return Err(PictureError::TooLarge.into());
        }
        self.items.append(&mut part.items);
        if let Some(alignment) = &mut self.alignment {
            alignment.write(&part.bytes, &mut self.writer)?;
        } else if !part.bytes.is_empty() {
            let gap = usize::from(part.format.has_gaps() && !self.has_records);
            self.has_records = true;
            self.writer.write_all(&part.bytes[gap..])?;
        }
        self.job.recycle(part.bytes);
        Ok(())
    }

    /// Draws the picture if it is one. Returns the writer, and warnings for the user.
    pub fn finish(mut self) -> Result<(W, Vec<String>), WriteError> {
        if let Some(mut alignment) = self.alignment.take() {
            alignment.flush(&mut self.writer)?;
            return Ok((self.writer, Vec::from_iter(alignment.warning())));
        }
        let picture = match self.format {
            Some(Format::Svg) => picture::svg(&self.items)?,
            #[cfg(feature = "pdf")]
            Some(Format::Pdf) => {
                let size = self.options.paper.unwrap_or_default().points();
                let setup =
                    picture::PageSetup { size, gutter: 0.0, per_page: self.options.per_page };
                picture::pdf(&self.items, setup, self.options.font())?
            }
            #[cfg(feature = "png")]
            Some(Format::Png) => picture::png(&self.items, self.options.font())?,
            _ => return Ok((self.writer, Vec::new())),
        };
        self.writer.write_all(&picture.bytes)?;
        Ok((self.writer, warnings(&picture).collect()))
    }
}

fn warnings(picture: &picture::Picture) -> impl Iterator<Item = String> {
    picture.warnings.iter().map(|warning| format!("warning: {}", printable(warning)))
}

impl Job {
    /// A buffer for a part, which has been used before if possible.
    pub(super) fn spare_buffer(&self) -> Vec<u8> {
        self.spare_buffers.lock().ok().and_then(|mut spares| spares.pop()).unwrap_or_default()
    }

    /// Takes back the buffer of a part that has been written.
    pub(super) fn recycle(&self, mut bytes: Vec<u8>) {
        if let Ok(mut spares) = self.spare_buffers.lock()
            && spares.len() < SPARES_PER_THREAD * self.cores.threads
            && bytes.capacity() <= MAX_SPARE_BYTES
        {
            bytes.clear();
            spares.push(bytes);
        }
    }
}

/// A whole output in memory.
#[derive(Clone, Debug, Default)]
pub struct Report {
    bytes: Vec<u8>,
    notes: Vec<String>,
    totals: Totals,
}

impl Report {
    /// What the command would write to its output.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The same as text, for a format that is text.
    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }

    /// What the command would write to standard error: notes, warnings and diagnostics.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// How many records there are of each status.
    pub fn totals(&self) -> Totals {
        self.totals
    }

    /// A picture of records with these `totals`, whose warnings follow `notes`.
    #[cfg(feature = "pdf")]
    pub(crate) fn of_picture(
        picture: picture::Picture,
        mut notes: Vec<String>,
        totals: Totals,
    ) -> Self {
        notes.extend(warnings(&picture));
        Self { bytes: picture.bytes, notes, totals }
    }

    pub(super) fn take(
        &mut self,
        mut part: Part,
        output: &mut Output<'_, Vec<u8>>,
    ) -> Result<(), WriteError> {
        self.notes.append(&mut part.notes);
        self.totals += part.totals;
        output.write(part)
    }

    pub(super) fn finish(mut self, output: Output<'_, Vec<u8>>) -> Result<Self, WriteError> {
        let (bytes, warnings) = output.finish()?;
        self.notes.extend(warnings);
        self.notes.dedup();
        Ok(Self { bytes, ..self })
    }
}

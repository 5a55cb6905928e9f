//! What `-o` names, and the format that goes with it.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use puzzle_draw::words::printable;
use puzzle_kit::{Format, WriteOptions};

use crate::{links, session};

/// The width of a terminal that does not tell its own.
const USUAL_WIDTH: usize = 80;

/// What `-o` names.
pub(crate) enum Destination {
    Stdout,
    /// A device, a named pipe or an inherited file, which can only be written in place.
    Stream(PathBuf),
    File(PathBuf),
    Folder(PathBuf),
}

impl Destination {
    /// The destination and the format that `-o` and `--format` ask for together.
    pub(crate) fn choose(
        path: Option<PathBuf>,
        format: Option<Format>,
    ) -> Result<(Self, Option<Format>), String> {
        let Some(path) = path.filter(|path| path.as_os_str() != "-") else {
            return match format.filter(|_| io::stdout().is_terminal()) {
                Some(Format::Pdf) => {
                    Err("a PDF is no use on a terminal; add -o booklet.pdf".into())
                }
                Some(Format::Png) => Err("a PNG is no use on a terminal; add -o board.png".into()),
                _ => Ok((Self::Stdout, format)),
            };
        };
        let existing = path.metadata().ok().map(|metadata| metadata.file_type());
        let has_slash = path.to_string_lossy().ends_with(std::path::is_separator);
        if has_slash || existing.is_some_and(|kind| kind.is_dir()) {
            return Ok((Self::Folder(path), format));
        }
        let descriptor = links::descriptor(&path);
        let target = descriptor.is_none().then(|| links::target(&path));
        let extension = path.extension().or_else(|| target.as_ref()?.extension());
        let extension = extension.unwrap_or_default().to_string_lossy().to_lowercase();
        let implied = match &*extension {
            "txt" => Some(format),
            "sdm" => Some(Some(Format::Line)),
            "jsonl" | "ndjson" => Some(Some(Format::Json)),
            name => Format::named(name).map(Some),
        };
        if format.is_some() && implied.is_some_and(|implied| implied != format) {
            return Err(format!("--format does not match the extension of {}", path.display()));
        }
        match (implied, existing) {
            _ if descriptor == Some(1) => Self::choose(None, implied.unwrap_or(format)),
            (_, Some(kind)) if !kind.is_file() || descriptor.is_some() => {
                Ok((Self::Stream(path), implied.unwrap_or(format)))
            }
            (Some(format), _) => Ok((Self::File(path), format)),
            (None, None) => {
                if !extension.is_empty() {
                    let name = path.display();
                    session::say(&printable(&format!(
                        "note: .{extension} is not a format that can be written, so {name} is \
                         made as a folder; end the name with / to say that you mean one"
                    )));
                }
                Ok((Self::Folder(path), format))
            }
            (None, Some(_)) => Err(format!(
                "{} is a file, but only a path that ends in .txt, .json, .toml, .csv, .svg, .png \
                 or .pdf is written as one; any other names a folder",
                path.display()
            )),
        }
    }

    /// The options with what a report can use there: colour, and the width of a terminal.
    pub(crate) fn fit(&self, mut options: WriteOptions) -> WriteOptions {
        if !matches!(self, Self::Stdout) || !matches!(options.format(), None | Some(Format::Board))
        {
            return options;
        }
        if anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never {
            options = options.with_colour();
        }
        let width = || terminal_size::terminal_size().map_or(USUAL_WIDTH, |size| size.0.0.into());
        if io::stdout().is_terminal() { options.with_terminal(width()) } else { options }
    }
}

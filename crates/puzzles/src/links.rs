//! Following a symbolic link to where it leads, whether or not anything is there yet.

use std::fs;
use std::path::{Path, PathBuf};

/// The most links in a row that are followed, as in Linux.
const MAX_LINKS: usize = 40;

/// `path`, and then what each link on the way names.
fn chain(path: &Path) -> impl Iterator<Item = PathBuf> {
    let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MAX_LINKS + 1)
}

/// The path that a write to `path` reaches. That is still a link if the links go round a circle.
pub(crate) fn target(path: &Path) -> PathBuf {
    chain(path).last().unwrap_or_default()
}

/// The number of the open file of this process that `path` stands for, as `/dev/stdout` does.
pub(crate) fn descriptor(path: &Path) -> Option<u32> {
    let descriptors = fs::canonicalize("/dev/fd").ok()?;
    let is_descriptor = |path: &PathBuf| {
        path.parent().and_then(|folder| fs::canonicalize(folder).ok()).as_ref()
            == Some(&descriptors)
    };
    chain(path).find(is_descriptor)?.file_name()?.to_str()?.parse().ok()
}

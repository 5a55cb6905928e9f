//! Files that are whole or absent: written under a hidden name, and renamed when finished.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, RwLock, RwLockWriteGuard};

use tempfile::NamedTempFile;

use crate::links;
use crate::lock::lock;

/// The hidden files that are being written.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Held for reading while a hidden file is made and listed, so that none is missed at the end.
static CREATING: RwLock<()> = RwLock::new(());

/// A file that appears at its path on [`commit`](Self::commit), or not at all.
pub(crate) struct AtomicFile {
    file: NamedTempFile,
    listing: Listing,
    path: PathBuf,
}

/// A place in [`UNFINISHED`].
struct Listing(PathBuf);

impl AtomicFile {
    /// Starts a file for `path`, making the folders above it if need be. If `path` is a symbolic
    /// link, the file is for the place that it leads to.
    pub(crate) fn create(path: &Path) -> io::Result<Self> {
        let path = links::target(path);
        if path.is_symlink() {
            return Err(io::Error::other("its symbolic links go round a circle"));
        }
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let folder = folder.unwrap_or(Path::new("."));
        let create = || {
            let open = |path: &Path| File::create_new(path);
            tempfile::Builder::new().prefix(".puzzles-").suffix(".part").make_in(folder, open)
        };
        let _creating = CREATING.read();
        let file = match create() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                fs::create_dir_all(folder)?;
                create()?
            }
            file => file?,
        };
        lock(&UNFINISHED).push(file.path().to_owned());
        Ok(Self { listing: Listing(file.path().to_owned()), file, path })
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.as_file_mut().write_all(bytes)
    }

    /// Puts the file at its path, with the permissions of the one that it replaces.
    pub(crate) fn commit(self) -> io::Result<()> {
        if let Ok(old) = fs::metadata(&self.path) {
            let _ = self.file.as_file().set_permissions(old.permissions());
        }
        self.file.persist(&self.path)?;
        drop(self.listing);
        Ok(())
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        lock(&UNFINISHED).retain(|path| *path != self.0);
    }
}

/// Removes every unfinished file. No more are started while the guard is held.
pub(crate) fn discard_unfinished() -> Option<RwLockWriteGuard<'static, ()>> {
    let guard = CREATING.write().ok();
    for path in lock(&UNFINISHED).drain(..) {
        let _ = fs::remove_file(path);
    }
    guard
}

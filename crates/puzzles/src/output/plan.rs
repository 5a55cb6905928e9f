//! Which file each source's records go to, settled before anything is written.
//!
//! Three things must never happen: an input is overwritten, two inputs share an output, or an
//! output is read back as input. Paths are compared with their links resolved.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use puzzle_draw::words::describe;
use puzzle_kit::Format;
use same_file::Handle;
use walkdir::DirEntry;

use crate::destination::Destination;
use crate::settings::Settings;
use crate::sources::{Origin, Source, Sources};

/// Marks an output folder that lies inside an input folder, to tell it from a folder of puzzles.
const MARKER: &str = ".puzzles-output";

/// Knows the run's own output when a walk comes upon it.
pub(crate) struct Guard {
    /// The resolved path of `-o`.
    target: Option<PathBuf>,
    /// The file that standard output is redirected to, and its resolved path if the system tells it.
    stdout: Option<(Handle, Option<PathBuf>)>,
}

impl Guard {
    pub(crate) fn new(destination: &Destination) -> Self {
        let is_file =
            |handle: &Handle| handle.as_file().metadata().is_ok_and(|data| data.is_file());
        match destination {
            Destination::File(path) | Destination::Folder(path) => {
                Self { target: Some(resolve(path)), stdout: None }
            }
            Destination::Stream(_) => Self { target: None, stdout: None },
            Destination::Stdout => {
                let stdout = Handle::stdout().ok().filter(is_file);
                Self {
                    target: None,
                    stdout: stdout.map(|handle| (handle, fs::read_link("/dev/fd/1").ok())),
                }
            }
        }
    }

    /// Whether the output is regular files, which never keep a writer waiting.
    pub(crate) fn is_on_disk(&self) -> bool {
        self.target.is_some() || self.stdout.is_some()
    }

    /// Whether an entry of an input folder is this run's output, a marked output folder, or an
    /// earlier report at the path of `-o`. Anything else there is an input, which [`Plan`] protects.
    pub(crate) fn is_output(&self, entry: &DirEntry) -> bool {
        let path = entry.path();
        if entry.file_type().is_dir() {
            return path.join(MARKER).exists();
        }
        let may_be =
            |other: &Path| entry.path_is_symlink() || other.file_name() == path.file_name();
        if let Some((stdout, known_path)) = &self.stdout {
            return entry.file_type().is_file()
                && known_path.as_deref().is_none_or(may_be)
                && is_same(path, stdout);
        }
        let Some(target) = &self.target else { return false };
        may_be(target) && resolve(path) == *target && is_report(path)
    }
}

/// The outputs of a run.
pub(crate) enum Plan {
    /// One for all sources: a path, or standard output.
    Shared(Option<PathBuf>),
    /// One for each source.
    Mirrored(Vec<PathBuf>),
}

impl Plan {
    pub(crate) fn new(
        settings: &Settings,
        sources: &Sources,
        guard: &Guard,
    ) -> Result<Self, String> {
        let plan = match &settings.destination {
            Destination::Stdout => Self::Shared(None),
            Destination::Stream(path) => return Ok(Self::Shared(Some(path.clone()))),
            Destination::File(path) => Self::Shared(Some(path.clone())),
            Destination::Folder(folder) => {
                let extension = settings.writing.format().map_or("txt", Format::extension);
                Self::Mirrored(mirror(sources, folder, extension)?)
            }
        };
        plan.protect_inputs(settings, sources, guard)?;
        if let (Destination::Folder(folder), Some(target)) = (&settings.destination, &guard.target)
        {
            prepare_folder(folder, target, plan.outputs(), sources)?;
        }
        Ok(plan)
    }

    /// Drops the sources whose output is there and newer than they are, and returns their number.
    pub(crate) fn skip_finished(&mut self, settings: &Settings, sources: &mut Vec<Source>) -> u64 {
        let changed = |path: &Path| fs::metadata(path).and_then(|data| data.modified()).ok();
        let is_newer = |output, input: &Path| changed(input).is_some_and(|input| output > input);
        let is_finished = |source: &Source, output: &Path| {
            matches!(source.origin, Origin::Named | Origin::Found { .. })
                && changed(output).is_some_and(|output| {
                    is_newer(output, &source.path)
                        && settings.against.as_deref().is_none_or(|puzzle| is_newer(output, puzzle))
                })
        };
        let before = sources.len();
        match self {
            // The age of an output does not tell which of several files went into it.
            Self::Shared(Some(output)) if matches!(&sources[..], [only @ Source { origin: Origin::Named, .. }] if is_finished(only, output)) =>
            {
                sources.clear();
            }
            Self::Shared(_) => {}
            Self::Mirrored(outputs) => {
                let pairs = std::mem::take(sources).into_iter().zip(std::mem::take(outputs));
                (*sources, *outputs) =
                    pairs.filter(|(source, output)| !is_finished(source, output)).unzip();
            }
        }
        (before - sources.len()) as u64
    }

    fn outputs(&self) -> &[PathBuf] {
        match self {
            Self::Shared(path) => path.as_slice(),
            Self::Mirrored(paths) => paths,
        }
    }

    fn protect_inputs(
        &self,
        settings: &Settings,
        sources: &Sources,
        guard: &Guard,
    ) -> Result<(), String> {
        let refusal = |path: &Path| {
            Err(format!("{} is an input, so it cannot be the output too", path.display()))
        };
        let reads_stdin = sources.list.iter().any(|source| matches!(source.origin, Origin::Stdin));
        let stdin = reads_stdin.then(Handle::stdin).and_then(Result::ok);
        let outputs = self.outputs();
        if let Some((stdout, _)) = &guard.stdout {
            let mut named =
                sources.list.iter().filter(|source| matches!(source.origin, Origin::Named));
            return match named.find(|source| is_same(&source.path, stdout)) {
                Some(source) => refusal(&source.path),
                None if stdin.as_ref() == Some(stdout) => refusal(Path::new("standard input")),
                None => Ok(()),
            };
        }
        if outputs.is_empty() {
            return Ok(());
        }
        let files =
            sources.list.iter().filter(|source| source.is_file()).map(|source| &*source.path);
        let mut inputs = None;
        for output in outputs.iter().filter(|output| output.exists()) {
            let inputs: &HashSet<_> = inputs.get_or_insert_with(|| {
                files.clone().chain(settings.against.as_deref()).map(resolve).collect()
            });
            let is_key =
                |keys: &Path| resolve(output).starts_with(resolve(keys)) && !is_report(output);
            if inputs.contains(&resolve(output))
                || settings.against.as_deref().is_some_and(is_key)
                || stdin.as_ref().is_some_and(|stdin| is_same(output, stdin))
            {
                return refusal(output);
            }
        }
        Ok(())
    }
}

/// A path in `folder` for each source. `a/b.toml` gives `b.json`, or `b.toml.json` where that
/// would clash; with several paths on the command line, each folder keeps its own name too.
fn mirror(sources: &Sources, folder: &Path, extension: &str) -> Result<Vec<PathBuf>, String> {
    let has_named = sources
        .list
        .iter()
        .any(|source| matches!(source.origin, Origin::Named | Origin::Typed(_) | Origin::Stdin));
    let keeps_folder = sources.folders.len() + usize::from(has_named) > 1;
    let below = |source: &Source| {
        let depth = match source.origin {
            Origin::Stdin => return folder.join("stdin"),
            Origin::Found { depth } | Origin::Broken { depth, .. } => {
                depth + usize::from(keeps_folder)
            }
            Origin::Named | Origin::Typed(_) | Origin::Made => 1,
        };
        let mut names: Vec<_> = source.path.components().rev().take(depth).collect();
        names.retain(|name| matches!(name, Component::Normal(_)));
        if names.is_empty() {
            names.push(Component::Normal("folder".as_ref()));
        }
        folder.join(names.iter().rev().collect::<PathBuf>())
    };
    // Many file systems do not tell letter cases apart.
    let key = |path: &Path| path.as_os_str().to_ascii_lowercase();
    let mut outputs: Vec<_> =
        sources.list.iter().map(|source| below(source).with_extension(extension)).collect();
    let mut uses: HashMap<OsString, usize> = HashMap::new();
    outputs.iter().for_each(|output| *uses.entry(key(output)).or_default() += 1);
    if uses.len() == outputs.len() {
        return Ok(outputs);
    }
    let mut owners: HashMap<OsString, &Source> = HashMap::new();
    for (output, source) in outputs.iter_mut().zip(&sources.list) {
        if uses[&key(output)] > 1 {
            *output = below(source);
            output.as_mut_os_string().push(format!(".{extension}"));
        }
        if let Some(other) = owners.insert(key(output), source) {
            let (one, other, output) = (other.name(), source.name(), output.display());
            let case = if one != other && one.eq_ignore_ascii_case(&other) {
                " where letter case does not count; rename one"
            } else {
                ""
            };
            return Err(format!("{one} and {other} would both be written to {output}{case}"));
        }
    }
    Ok(outputs)
}

/// Makes the output folder, unless what is written there would be taken for input.
fn prepare_folder(
    folder: &Path,
    resolved: &Path,
    outputs: &[PathBuf],
    sources: &Sources,
) -> Result<(), String> {
    let inputs: Vec<_> = sources.folders.iter().map(|input| resolve(input)).collect();
    let is_inside = inputs.iter().any(|input| resolved.starts_with(input));
    let is_ours = || {
        folder.join(MARKER).exists()
            || fs::read_dir(folder).map_or(true, |mut entries| entries.next().is_none())
    };
    let receives_output = |input: &PathBuf| {
        let input = input.strip_prefix(resolved).map(|below| folder.join(below));
        input.is_ok_and(|input| outputs.iter().any(|output| output.starts_with(&input)))
    };
    if inputs.iter().any(receives_output) || (is_inside && !is_ours()) {
        return Err(format!("the files written to {} would be among the inputs", folder.display()));
    }
    let cannot = |error| format!("cannot write {}: {}", folder.display(), describe(&error));
    fs::create_dir_all(folder).map_err(cannot)?;
    if is_inside {
        fs::write(folder.join(MARKER), "").map_err(cannot)?;
    }
    Ok(())
}

/// Whether a file is a JSON or CSV report that holds no puzzles, and so cannot be anyone's input.
fn is_report(path: &Path) -> bool {
    let mut head = Vec::new();
    let read = |file: File| file.take(1 << 16).read_to_end(&mut head);
    let is_read = path.is_file() && File::open(path).and_then(read).is_ok();
    let head = String::from_utf8_lossy(&head);
    let is_json = head.starts_with("{\"source\":") && !head.contains("\"puzzle\":");
    let is_csv = head.starts_with("source,index,kind,status,") && !head.contains(",puzzle,");
    is_read && (is_json || is_csv)
}

fn is_same(path: &Path, file: &Handle) -> bool {
    path.is_file() && Handle::from_path(path).is_ok_and(|handle| handle == *file)
}

/// The absolute path with links resolved, as far as it exists.
fn resolve(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| match (path.parent(), path.file_name()) {
        (Some(parent), Some(name)) if parent.as_os_str().is_empty() => {
            resolve(Path::new(".")).join(name)
        }
        (Some(parent), Some(name)) => resolve(parent).join(name),
        _ => path.to_owned(),
    })
}

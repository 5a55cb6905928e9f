//! In no crate of the workspace do sibling modules import each other, directly or round a circle.
//!
//! A path counts against the module that defines its item, whoever re-exports it. A module and its
//! own parent may use each other, and code under `#[cfg(test)]` may use anything.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::support::Scratch;

/// The segments of a path. Those of a module start below the crate's root.
type Segments = Vec<String>;

#[derive(Default)]
struct Module {
    /// Every path in its source, as written.
    paths: BTreeSet<Segments>,
    /// The names that its `use` declarations bring in.
    imports: BTreeMap<String, Segments>,
    /// The paths before each `::*`.
    globs: Vec<Segments>,
    /// The names of its own items.
    items: BTreeSet<String>,
}

#[derive(Default)]
struct Crate(BTreeMap<Segments, Module>);

#[test]
fn no_sibling_modules_import_each_other() {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let files = walkdir::WalkDir::new(crates).max_depth(4).sort_by_file_name().into_iter();
    let (mut checked, mut report) = (0, String::new());
    for file in files.map(|file| file.unwrap().into_path()) {
        if file.ends_with("src/lib.rs") || file.ends_with("src/main.rs") {
            checked += 1;
            for import in Crate::read(&file).circular_imports() {
                report += &format!("{}: {import}\n", file.strip_prefix(crates).unwrap().display());
            }
        }
    }
    assert!(checked > 1);
    assert!(report.is_empty(), "these imports are part of a circle:\n{report}");
}

#[test]
fn a_circle_is_seen_however_its_paths_are_written() {
    let circles = |back: &str| {
        let scratch = Scratch::with(&[
            ("lib.rs", "mod a; mod b; mod c; pub use a::{A as Named, inner::*}; pub struct Top;"),
            ("a.rs", "use crate::b::B; pub struct A; pub mod inner { pub struct Deep; }"),
            ("b/mod.rs", "mod d; pub struct B;"),
            ("b/d.rs", "fn f() { super::super::c::g() }"),
            ("c.rs", back),
        ]);
        Crate::read(&scratch.path("lib.rs")).circular_imports().len()
    };
    for back in [
        "use crate::{Top, a::{self}};",
        "fn g() { println!(\"{}\", super::a::A) }",
        "use crate::Named;",
        "type T = crate::Deep;",
        "use super::*; fn g(_: Named) {}",
    ] {
        assert_eq!(circles(back), 3, "{back}");
    }
    for back in ["use crate::Top;", "/// [`crate::a::A`]\nfn g() {}", "#[cfg(test)] use crate::a;"]
    {
        assert_eq!(circles(back), 0, "{back}");
    }
}

impl Crate {
    fn read(root: &Path) -> Self {
        let mut modules = Self::default();
        modules.scan(&[], root.parent().unwrap(), tokens_of(root), true);
        modules
    }

    /// Notes what `tokens` say of `module`, whose children's files are in `folder`.
    fn scan(&mut self, module: &[String], folder: &Path, tokens: TokenStream, is_top: bool) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let mut rest = &tokens[..];
        self.0.entry(module.to_vec()).or_default();
        while let [first, after @ ..] = rest {
            let here = self.0.get_mut(module).unwrap();
            rest = match (word(first).as_str(), after) {
                ("#", [attribute, ..]) if is_test_only(attribute) => {
                    let ends = |token: &TokenTree| word(token) == ";" || body(token).is_some();
                    &after[after.iter().position(ends).map_or(1, |end| end + 1)..]
                }
                ("mod", [name @ TokenTree::Ident(_), end, after @ ..]) => {
                    let folder = folder.join(word(name));
                    let file = Some(folder.with_extension("rs")).filter(|file| file.exists());
                    let file = file.unwrap_or(folder.join("mod.rs"));
                    let tokens = body(end).unwrap_or_else(|| tokens_of(&file));
                    self.scan(&[module, &[word(name)]].concat(), &folder, tokens, true);
                    after
                }
                ("use", [next, ..]) if word(next) != "<" => {
                    let end = after.iter().position(|token| word(token) == ";").unwrap();
                    here.add_use(Vec::new(), &after[..end]);
                    &after[end..]
                }
                ("struct" | "enum" | "trait" | "type" | "fn" | "const" | "static", [name, ..]) => {
                    here.items.extend(is_top.then(|| word(name)));
                    after
                }
                _ if matches!(first, TokenTree::Ident(_)) => {
                    let (path, after) = leading_path(rest);
                    // A lone word in lower case is far more often a variable than an import.
                    if path.len() > 1 || path[0].starts_with(char::is_uppercase) {
                        here.paths.insert(path);
                    }
                    after
                }
                _ => {
                    if let TokenTree::Group(group) = first {
                        self.scan(module, folder, group.stream(), false);
                    }
                    after
                }
            };
        }
    }

    /// The module that `path` names or whose item it names, as seen from `module`. `steps` bounds
    /// the imports that are followed, since globs can refer to each other.
    fn resolve(&self, module: &[String], path: &[String], steps: u32) -> Option<Segments> {
        let Some((name, rest)) = path.split_first() else { return Some(module.to_vec()) };
        let (here, child) = (&self.0[module], [module, &path[..1]].concat());
        let follow = |start: &[String], rest: &[String]| {
            self.resolve(module, &[start, rest].concat(), steps.checked_sub(1)?)
        };
        match name.as_str() {
            "crate" => self.resolve(&[], rest, steps),
            "self" => self.resolve(module, rest, steps),
            "super" => self.resolve(module.split_last()?.1, rest, steps),
            _ if self.0.contains_key(&child) => self.resolve(&child, rest, steps).or(Some(child)),
            _ if here.items.contains(name) => Some(module.to_vec()),
            _ if here.imports.contains_key(name) => follow(&here.imports[name], rest),
            _ => here.globs.iter().find_map(|glob| {
                let source = follow(glob, &[]).filter(|source| source != module)?;
                self.resolve(&source, path, steps - 1)
            }),
        }
    }

    /// Each import of a sibling from which other such imports lead back.
    fn circular_imports(&self) -> Vec<String> {
        const MAX_STEPS: u32 = 5;
        let mut imports = BTreeMap::new();
        for (module, source) in &self.0 {
            for path in &source.paths {
                let Some(target) = self.resolve(module, path, MAX_STEPS) else { continue };
                if let Some(fork) = module.iter().zip(&target).position(|(a, b)| a != b) {
                    let siblings = (module[..=fork].join("::"), target[..=fork].join("::"));
                    let example = || format!("{} uses {}", module.join("::"), path.join("::"));
                    imports.entry(siblings).or_insert_with(example);
                }
            }
        }
        let leads = |start: &String, goal: &String| {
            let (mut seen, mut next) = (BTreeSet::new(), vec![start]);
            while let Some(module) = next.pop() {
                let onward = imports.keys().filter(|(from, to)| from == module && seen.insert(to));
                next.extend(onward.map(|(_, to)| to));
            }
            seen.contains(goal)
        };
        let circular = imports.iter().filter(|((from, to), _)| leads(to, from));
        circular.map(|((from, to), example)| format!("{from} -> {to} ({example})")).collect()
    }
}

impl Module {
    /// Adds the tree of a `use` declaration, or a branch of it that follows `path`.
    fn add_use(&mut self, mut path: Segments, tree: &[TokenTree]) {
        let mut name = None;
        for (at, token) in tree.iter().enumerate() {
            match (token, word(token).as_str()) {
                (TokenTree::Group(group), _) => {
                    let branches: Vec<_> = group.stream().into_iter().collect();
                    let branches = branches.split(|token| word(token) == ",");
                    let branches = branches.filter(|branch| !branch.is_empty());
                    return branches.for_each(|branch| self.add_use(path.clone(), branch));
                }
                (_, "*") => return self.globs.push(path),
                (_, "as") => {
                    name = tree.get(at + 1).map(word);
                    break;
                }
                (TokenTree::Ident(_), segment) if segment != "self" => path.push(segment.into()),
                _ => {}
            }
        }
        self.imports.extend(name.or(path.last().cloned()).map(|name| (name, path.clone())));
        self.paths.insert(path);
    }
}

fn tokens_of(file: &Path) -> TokenStream {
    let source = fs::read_to_string(file);
    source.unwrap_or_else(|error| panic!("{}: {error}", file.display())).parse().unwrap()
}

/// The text of a token, unless it is a group.
fn word(token: &TokenTree) -> String {
    if matches!(token, TokenTree::Group(_)) { String::new() } else { token.to_string() }
}

fn is_test_only(attribute: &TokenTree) -> bool {
    attribute.to_string().replace(' ', "") == "[cfg(test)]"
}

/// What is between a pair of braces.
fn body(token: &TokenTree) -> Option<TokenStream> {
    match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => Some(group.stream()),
        _ => None,
    }
}

/// The path `a::b::c` that the tokens start with, and the tokens after it.
fn leading_path(tokens: &[TokenTree]) -> (Segments, &[TokenTree]) {
    let (mut path, mut rest) = (vec![word(&tokens[0])], &tokens[1..]);
    while let [first, second, name @ TokenTree::Ident(_), after @ ..] = rest
        && word(first) + &word(second) == "::"
    {
        path.push(word(name));
        rest = after;
    }
    (path, rest)
}

//! The links that chains are made of, and how a chain is told: one link a line.
//!
//! If a candidate is true its rivals are false: that is a *weak link*. If one of two candidates
//! must be true, they have a *strong link*. Either end of a link may be a group.

use super::almost_locked::AlmostLockedSet;
use crate::marks::{Candidate, Choice};
use crate::words::{Strength, Words, all_of, one_of};

/// One value in one or more cells of a house. It is true if any of them holds the value.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Group {
    pub(super) value: usize,
    pub(super) cells: Vec<usize>,
}

impl From<Candidate> for Group {
    fn from(Candidate { cell, value }: Candidate) -> Self {
        Self { value, cells: vec![cell] }
    }
}

impl Group {
    pub(super) fn new(value: usize, cells: impl IntoIterator<Item = usize>) -> Self {
        Self { value, cells: cells.into_iter().collect() }
    }

    pub(super) fn candidates(&self) -> impl Iterator<Item = Candidate> + Clone {
        self.cells.iter().map(|&cell| Candidate { cell, value: self.value })
    }

    /// "r1c1 or r1c2 is 5".
    fn is(&self, words: &Words) -> String {
        format!("{} is {}", one_of(words.cells(self.cells.clone())), words.value(self.value))
    }

    /// "r1c1 and r1c2 are not 5".
    fn is_not(&self, words: &Words) -> String {
        let verb = if self.cells.len() == 1 { "is" } else { "are" };
        let cells = all_of(words.cells(self.cells.clone()));
        format!("{cells} {verb} not {}", words.value(self.value))
    }
}

/// Why one end of a strong link is true.
#[derive(Clone, Copy)]
pub(super) enum Ground {
    /// The two ends are all the options of this choice.
    Choice(Choice),
    /// They are two values of this set.
    Set(AlmostLockedSet),
}

/// If `lost` is false, `left` is true.
#[derive(Clone)]
pub(super) struct StrongLink {
    pub(super) lost: Group,
    pub(super) left: Group,
    pub(super) ground: Ground,
}

impl StrongLink {
    /// The link between the two options of a choice.
    pub(super) fn new(lost: impl Into<Group>, left: impl Into<Group>, choice: Choice) -> Self {
        Self { lost: lost.into(), left: left.into(), ground: Ground::Choice(choice) }
    }

    pub(super) fn tell(&self, words: &Words) {
        let why = match self.ground {
            Ground::Choice(choice) => words.last_of(choice, self.left.cells.len()),
            Ground::Set(set) => set.tell(words),
        };
        let text = format!("If {}, {} ({why}).", self.lost.is_not(words), self.left.is(words));
        words.link(Strength::Strong, self.lost.candidates(), self.left.candidates(), text);
    }
}

fn tell_weak(words: &Words, held: &Group, lost: &Group) {
    let geometry = words.board.geometry;
    let holds_all = |&house: &usize| {
        held.cells.iter().chain(&lost.cells).all(|&cell| geometry.place_in(cell, house) != 0)
    };
    let why = match geometry.houses_of(held.cells[0]).filter(holds_all).last() {
        _ if held.value != lost.value => String::new(),
        Some(house) => format!(" (they share {})", geometry.rule(house)),
        None => " (they see each other)".to_owned(),
    };
    let text = format!("If {}, {}{why}.", held.is(words), lost.is_not(words));
    words.link(Strength::Weak, held.candidates(), lost.candidates(), text);
}

/// Tells the strong links, with the weak link from each to the next.
pub(super) fn tell_links(words: &Words, path: &[StrongLink]) {
    path[0].tell(words);
    for pair in path.windows(2) {
        tell_weak(words, &pair[0].left, &pair[1].lost);
        pair[1].tell(words);
    }
}

/// Tells a chain, one of whose ends is true, and returns the words before the conclusion.
pub(super) fn tell_chain(words: &Words, path: &[StrongLink]) -> String {
    tell_links(words, path);
    let (start, end) = (&path[0].lost, &path[path.len() - 1].left);
    if start == end {
        return format!("So {} in any case, and", start.is(words));
    }
    format!("So {}, or {}. Either way,", start.is(words), end.is(words))
}

/// The same for a chain that comes back to its start, which is then written in.
pub(super) fn tell_contradiction(words: &Words, path: &[StrongLink]) -> String {
    tell_links(words, path);
    "That contradicts the start, so".to_owned()
}

/// The same for a chain whose ends are rivals.
pub(super) fn tell_loop(words: &Words, path: &[StrongLink]) -> String {
    tell_links(words, path);
    tell_weak(words, &path[path.len() - 1].left, &path[0].lost);
    let forwards = all_of(path.iter().map(|link| link.left.is(words)));
    let backwards = all_of(path.iter().map(|link| link.lost.is(words)));
    words.say(format!("That closes a loop. One way round, {forwards}."));
    words.say(format!("The other way round, {backwards}."));
    "Either way,".to_owned()
}

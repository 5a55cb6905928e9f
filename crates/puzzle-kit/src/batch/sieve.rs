//! Leaving out puzzles whose canonical form has come before.

use std::collections::HashSet;

use crate::report::Part;

/// The sets that the hashes are shared among. A set that grows holds its old table beside the new
/// one for a moment, which matters little if it is one of many.
const SHARDS: usize = 64;

/// What a run of [`Verb::Canonical`](crate::Verb::Canonical) has had so far: a 128-bit hash of each
/// form, in 20 to 40 bytes. Parts must come to it in order.
#[derive(Debug, Default)]
pub struct Sieve(Vec<HashSet<u128>>);

impl Sieve {
    /// A sieve that has seen nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes out of `part` each record that repeats an earlier one, if its verb asks for that.
    pub fn sift(&mut self, part: &mut Part) {
        let mut forms = std::mem::take(&mut part.forms);
        self.0.resize_with(if forms.is_empty() { self.0.len() } else { SHARDS }, HashSet::new);
        forms.retain(|&(hash, _)| !self.0[hash as usize % SHARDS].insert(hash));
        part.totals.withdraw(forms.len() as u64);
        if part.format.is_picture() {
            forms.into_iter().rev().for_each(|(_, repeat)| drop(part.items.drain(repeat)));
        } else if let Some(mut kept) = forms.first().map(|(_, repeat)| repeat.start) {
            let starts = forms.iter().skip(1).map(|(_, next)| next.start).chain([part.bytes.len()]);
            for ((_, repeat), next) in forms.iter().zip(starts) {
                part.bytes.copy_within(repeat.end..next, kept);
                kept += next - repeat.end;
            }
            part.bytes.truncate(kept);
        }
    }
}

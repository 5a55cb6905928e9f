//! Showing that a candidate is wrong, by the shortest run of forced numbers that can be found.

use grid_core::{Budget, Stop};

use super::candidates::{Candidate, Candidates, Subject};

/// A wrong candidate and the numbers that it forces, which leave a subject with no candidate.
pub(super) struct Refutation {
    pub(super) chain: Vec<Candidate>,
    pub(super) wiped_out: Subject,
}

/// A refutation of `candidate` that has at most `longest` forced numbers.
pub(super) fn refute(
    candidates: &mut Candidates,
    candidate: Candidate,
    longest: usize,
    budget: &mut Budget,
) -> Result<Option<Refutation>, Stop> {
    // About half of the numbers that get forced turn out to play no part.
    let Some(mut best) = follow(candidates, candidate, 2 * longest, |_| true, budget)? else {
        return Ok(None);
    };
    for index in (1..best.chain.len()).rev() {
        let Some(spare) = best.chain.get(index) else { continue };
        let is_needed = |forced: Candidate| forced != *spare && best.chain.contains(&forced);
        if let Some(shorter) = follow(candidates, candidate, usize::MAX, is_needed, budget)? {
            best = shorter;
        }
    }
    Ok((best.chain.len() - 1 <= longest).then_some(best))
}

/// Supposes a candidate, and seeks a contradiction in up to `longest` `wanted` singles.
fn follow(
    candidates: &mut Candidates,
    candidate: Candidate,
    longest: usize,
    wanted: impl Fn(Candidate) -> bool,
    budget: &mut Budget,
) -> Result<Option<Refutation>, Stop> {
    let (written, singles) = (candidates.written.len(), candidates.singles.len());
    candidates.write(candidate, budget)?;
    let mut next = singles;
    while let Some(&subject) = candidates.singles.get(next)
        && candidates.wiped_out.is_none()
        && candidates.written.len() - written <= longest
    {
        next += 1;
        let forced = candidates.is_open(subject).then(|| candidates.of(subject).next()).flatten();
        if let Some(forced) = forced.filter(|&forced| wanted(forced)) {
            candidates.write(forced, budget)?;
        }
    }
    let chain = || candidates.written[written..].to_vec();
    let refutation = candidates.wiped_out.map(|wiped_out| Refutation { chain: chain(), wiped_out });
    candidates.undo(written, singles);
    Ok(refutation)
}

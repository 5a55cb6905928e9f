//! When to start a search again.

/// Term `index`, from 0, of Luby's sequence 1, 1, 2, 1, 1, 2, 4, …: run lengths that are within a
/// logarithmic factor of the best fixed length, whatever that is.
pub fn luby(index: u64) -> u64 {
    let mut term = index + 1;
    while !(term + 1).is_power_of_two() {
        term -= (1 << term.ilog2()) - 1;
    }
    term.div_ceil(2)
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_block_repeats_and_then_doubles() {
        let terms: Vec<u64> = (0..15).map(super::luby).collect();
        assert_eq!(terms, [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]);
    }
}

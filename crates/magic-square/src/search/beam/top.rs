//! Top-k selection from a stream of scored choices.

/// One way to go on: a square of the last layer, and the place in the pool of its next number.
#[derive(Clone, Copy, Default)]
pub(super) struct Choice {
    pub(super) parent: u32,
    pub(super) place: u32,
}

/// The best choices seen so far, in the order in which they were seen. Which are kept does not
/// depend on how the standard library selects.
#[derive(Default)]
pub(super) struct TopChoices {
    width: usize,
    threshold: f32,
    entries: Vec<(f32, Choice)>,
    scores: Vec<f32>,
}

impl TopChoices {
    /// Starts a list of up to `width` choices that score more than `threshold`.
    pub(super) fn restart(&mut self, width: usize, threshold: f32) {
        (self.width, self.threshold) = (width, threshold);
        self.entries.clear();
    }

    pub(super) fn width(&self) -> usize {
        self.width
    }

    /// What a choice must beat to be listed.
    #[inline(always)]
    pub(super) fn threshold(&self) -> f32 {
        self.threshold
    }

    /// The choices that made it.
    pub(super) fn finish(&mut self) -> Vec<Choice> {
        self.trim();
        self.entries.iter().map(|entry| entry.1).collect()
    }

    #[inline(always)]
    pub(super) fn offer(&mut self, scores: &[f32], choices: &[Choice]) {
        let mut count = self.entries.len();
        self.entries.resize(count + scores.len(), Default::default());
        for (&score, &choice) in scores.iter().zip(choices) {
            self.entries[count] = (score, choice);
            count += usize::from(score > self.threshold);
        }
        self.entries.truncate(count);
        if count > 2 * self.width {
            self.trim();
        }
    }

    /// Keeps the best `width`; of equals, the first.
    fn trim(&mut self) {
        if self.entries.len() <= self.width {
            return;
        }
        self.scores.clear();
        self.scores.extend(self.entries.iter().map(|entry| entry.0));
        let (better, &mut threshold, _) =
            self.scores.select_nth_unstable_by(self.width - 1, |a, b| b.total_cmp(a));
        let mut equals = self.width - better.iter().filter(|&&score| score > threshold).count();
        let mut kept = 0;
        for index in 0..self.entries.len() {
            let entry = self.entries[index];
            let is_equal = entry.0 == threshold && equals > 0;
            equals -= usize::from(is_equal);
            self.entries[kept] = entry;
            kept += usize::from(entry.0 > threshold || is_equal);
        }
        self.entries.truncate(kept);
        self.threshold = threshold;
    }
}

//! VSIDS: the next decision is on the variable most active in recent conflicts.
//!
//! Each conflict adds to the activity of the variables behind it, and adds a little more than the
//! conflict before, so old conflicts decay. A binary heap keeps the most active on top.

use search_kit::Rng;

use crate::Literal;
use crate::trail::{Trail, Value};

/// Activities are scaled down by this much once they reach it, to stay within an `f32`.
const MAX_ACTIVITY: f32 = 1e25;

/// The place of a variable that is not in the heap.
const ABSENT: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(crate) struct VariableOrder {
    activities: Vec<f32>,
    increment: f32,
    /// How much more each conflict counts than the last.
    growth: f32,
    /// Every open variable, and some that have been assigned since they were put in.
    heap: Vec<u32>,
    places: Vec<u32>,
}

impl VariableOrder {
    /// Starts from the stated preferences, blurred by the seed.
    pub(crate) fn new(mut activities: Vec<f32>, memory: u32, seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        for activity in &mut activities {
            *activity = (*activity + 1e-9) * (1.0 + rng.unit() / 8.0);
        }
        let count = activities.len();
        let (heap, places) = (Vec::with_capacity(count), vec![ABSENT; count]);
        let mut order =
            Self { activities, increment: 1.0, growth: 1.0 + 1.0 / memory as f32, heap, places };
        (0..count).for_each(|variable| order.insert(variable));
        order
    }

    #[inline]
    pub(crate) fn insert(&mut self, variable: usize) {
        if self.places[variable] == ABSENT {
            self.heap.push(variable as u32);
            self.sift_up(variable as u32, self.heap.len() - 1);
        }
    }

    #[inline]
    pub(crate) fn bump(&mut self, variable: usize) {
        self.activities[variable] += self.increment;
        if self.places[variable] != ABSENT {
            self.sift_up(variable as u32, self.places[variable] as usize);
        }
    }

    /// Makes the conflicts so far count for less than those to come.
    pub(crate) fn decay(&mut self) {
        self.increment *= self.growth;
        if self.increment > MAX_ACTIVITY {
            self.increment /= MAX_ACTIVITY;
            self.activities.iter_mut().for_each(|activity| *activity /= MAX_ACTIVITY);
        }
    }

    /// The most active open variable, if any is open.
    pub(crate) fn choose(&mut self, trail: &Trail, ticks: &mut u64) -> Option<Literal> {
        if trail.literals().len() == self.places.len() {
            return None;
        }
        loop {
            *ticks += 12;
            let top = self.heap.swap_remove(0) as usize;
            self.places[top] = ABSENT;
            if let Some(&moved) = self.heap.first() {
                self.sift_down(moved);
            }
            if trail.value(Literal::positive(top)) == Value::Unassigned {
                return Some(Literal::positive(top));
            }
        }
    }

    /// Up to `count` open variables, the most active first.
    pub(crate) fn most_active(&self, trail: &Trail, count: usize) -> Vec<Literal> {
        let variables = (0..trail.variable_count()).map(Literal::positive);
        let mut open: Vec<_> = variables.filter(|&l| trail.value(l) == Value::Unassigned).collect();
        let activity = |literal: &Literal| self.activities[literal.variable()];
        open.sort_by(|a, b| activity(b).total_cmp(&activity(a)));
        open.truncate(count);
        open
    }

    fn activity_at(&self, place: usize) -> f32 {
        self.activities[self.heap[place] as usize]
    }

    fn put(&mut self, variable: u32, place: usize) {
        self.heap[place] = variable;
        self.places[variable as usize] = place as u32;
    }

    fn sift_up(&mut self, variable: u32, mut place: usize) {
        let activity = self.activities[variable as usize];
        while place > 0 && self.activity_at((place - 1) / 2) < activity {
            self.put(self.heap[(place - 1) / 2], place);
            place = (place - 1) / 2;
        }
        self.put(variable, place);
    }

    fn sift_down(&mut self, variable: u32) {
        let (activity, mut place) = (self.activities[variable as usize], 0);
        while 2 * place + 1 < self.heap.len() {
            let (left, right) = (2 * place + 1, (2 * place + 2).min(self.heap.len() - 1));
            let child = left + usize::from(self.activity_at(right) > self.activity_at(left));
            if self.activity_at(child) <= activity {
                break;
            }
            self.put(self.heap[child], place);
            place = child;
        }
        self.put(variable, place);
    }
}

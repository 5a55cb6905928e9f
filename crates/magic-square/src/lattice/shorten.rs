//! Lattice basis reduction, which makes a solution's numbers small again.
//!
//! Euclid's algorithm can leave huge numbers where small ones would do. Adding a kernel vector to a
//! solution gives another solution. So the kernel's basis is reduced by the LLL algorithm of
//! Lenstra, Lenstra and Lovász, and the solution by that basis (Babai's nearest plane).
//!
//! This is the integral form of LLL. It keeps each Gram-Schmidt coefficient times a Gram
//! determinant, which is a whole number, so nothing is rounded.

use grid_core::{Budget, Stop};
use num_bigint::BigInt;

use super::integer::{Integer, nearest_quotient};

/// A reduced basis that vectors are added to, one at a time.
pub(super) struct Basis {
    vectors: Vec<Vec<Integer>>,
    /// The Gram determinant of the first 0, 1, 2 … vectors.
    determinants: Vec<BigInt>,
    /// For each vector, its scaled coefficient on each one before it.
    coefficients: Vec<Vec<BigInt>>,
}

impl Basis {
    pub(super) fn new() -> Self {
        Self { vectors: Vec::new(), determinants: vec![1.into()], coefficients: Vec::new() }
    }

    /// The vectors, roughly from the shortest up.
    pub(super) fn vectors(&self) -> &[Vec<Integer>] {
        &self.vectors
    }

    /// Adds a vector that is independent of the others, and reduces them all.
    pub(super) fn add(&mut self, vector: Vec<Integer>, budget: &mut Budget) -> Result<(), Stop> {
        self.push(vector, budget)?;
        let mut next = self.vectors.len() - 1;
        while next < self.vectors.len() {
            self.size_reduce(next, budget)?;
            if next > 0 && self.is_out_of_order(next) {
                self.swap_down(next, budget)?;
                next -= 1;
            } else {
                next += 1;
            }
        }
        Ok(())
    }

    /// `vector` less a combination of the basis that is near it.
    pub(super) fn shorten(
        &mut self,
        vector: Vec<Integer>,
        budget: &mut Budget,
    ) -> Result<Vec<Integer>, Stop> {
        self.push(vector, budget)?;
        self.size_reduce(self.vectors.len() - 1, budget)?;
        self.determinants.pop();
        self.coefficients.pop();
        Ok(self.vectors.pop().unwrap_or_default())
    }

    fn push(&mut self, vector: Vec<Integer>, budget: &mut Budget) -> Result<(), Stop> {
        let mut own: Vec<BigInt> = Vec::new();
        for (index, other) in self.vectors.iter().chain([&vector]).enumerate() {
            let pairs = vector.iter().zip(other);
            let mut product = -pairs.fold(Integer::ZERO, |sum, (a, b)| sum.less(a, b)).to_big();
            let others = self.coefficients.get(index).unwrap_or(&own);
            for ((ours, theirs), pair) in own.iter().zip(others).zip(self.determinants.windows(2)) {
                product = (&pair[1] * product - ours * theirs) / &pair[0];
            }
            budget.spend(vector.len() as u64 + index as u64 * work(&product))?;
            own.push(product);
        }
        self.determinants.extend(own.pop());
        self.coefficients.push(own);
        self.vectors.push(vector);
        Ok(())
    }

    /// Takes from one vector the nearest multiple of each one before it.
    fn size_reduce(&mut self, index: usize, budget: &mut Budget) -> Result<(), Stop> {
        let (earlier, own) = self.coefficients.split_at_mut(index);
        let (vectors, vector) = self.vectors.split_at_mut(index);
        let (own, vector) = (&mut own[0], &mut vector[0]);
        for by in (0..index).rev() {
            let determinant = &self.determinants[by + 1];
            let times = nearest_quotient(&own[by], determinant);
            budget.spend(work(determinant))?;
            if times != BigInt::ZERO {
                for (ours, theirs) in own.iter_mut().zip(earlier[by].iter().chain([determinant])) {
                    *ours -= &times * theirs;
                }
                let (times, mut words) = (Integer::from(times), 0);
                for (ours, theirs) in vector.iter_mut().zip(&vectors[by]) {
                    *ours = ours.less(&times, theirs);
                    words += ours.words();
                }
                budget.spend(words + by as u64 * work(determinant))?;
            }
        }
        Ok(())
    }

    /// Whether Lovász's condition, with the usual 3/4, fails between a vector and the one before.
    fn is_out_of_order(&self, index: usize) -> bool {
        self.swapped_product(index) * 4 < self.determinants[index].pow(2) * 3
    }

    /// The determinant that a swap would change, times what it would become.
    fn swapped_product(&self, index: usize) -> BigInt {
        let (determinants, coefficient) =
            (&self.determinants, &self.coefficients[index][index - 1]);
        &determinants[index - 1] * &determinants[index + 1] + coefficient * coefficient
    }

    fn swap_down(&mut self, index: usize, budget: &mut Budget) -> Result<(), Stop> {
        let (old, next) = (&self.determinants[index], &self.determinants[index + 1]);
        let new = self.swapped_product(index) / old;
        let shared = self.coefficients[index].pop().unwrap_or_default();
        self.vectors.swap(index - 1, index);
        self.coefficients.swap(index - 1, index);
        for later in &mut self.coefficients[index + 1..] {
            let was = std::mem::take(&mut later[index]);
            later[index] = (next * &later[index - 1] - &shared * &was) / old;
            later[index - 1] = (&new * was + &shared * &later[index]) / next;
        }
        self.coefficients[index].push(shared);
        let steps = 4 * (self.vectors.len() - index) as u64 * work(old);
        self.determinants[index] = new;
        budget.spend(steps)
    }
}

/// The steps of multiplying or dividing by a number of this size.
fn work(number: &BigInt) -> u64 {
    10 + (number.bits() / 64).pow(2) / 4
}

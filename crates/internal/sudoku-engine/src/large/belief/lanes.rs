//! One number, or one bit, for each replica.

use fearless_simd::{Simd, SimdFloat, prelude::*};

/// A set of replicas: bit 0 is the first.
pub(super) type Replicas = u16;

/// A vector with a lane for each replica.
pub(super) trait Vector<S: Simd>: SimdFloat<S, Element = f32> {
    /// `chosen` in the lanes of `replicas`, and 1 in the others.
    #[inline(always)]
    fn multiplier(simd: S, replicas: Replicas, chosen: Self) -> Self {
        let mask = Self::Mask::from_bitmask(simd, replicas.into());
        mask.select(chosen, Self::splat(simd, 1.0))
    }
}

impl<S: Simd, V: SimdFloat<S, Element = f32>> Vector<S> for V {}

/// A number for each replica, in memory, which is not tied to any set of instructions.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(super) struct PerReplica<const N: usize>(pub(super) [f32; N]);

impl<const N: usize> PerReplica<N> {
    #[inline(always)]
    pub(super) fn load<S: Simd, V: Vector<S>>(&self, simd: S) -> V {
        V::from_slice(simd, &self.0)
    }

    #[inline(always)]
    pub(super) fn store<S: Simd, V: Vector<S>>(&mut self, vector: V) {
        vector.store_slice(&mut self.0);
    }
}

/// The replicas in which a factor is picked at least once, and at least twice.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PickCounts {
    pub(super) once: Replicas,
    pub(super) twice: Replicas,
}

impl PickCounts {
    #[inline(always)]
    pub(super) fn add(&mut self, replicas: Replicas) {
        self.twice |= self.once & replicas;
        self.once |= replicas;
    }
}

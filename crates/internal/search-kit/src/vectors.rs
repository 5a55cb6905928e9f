//! Which vector instructions a search may use.

use fearless_simd::Level;
use grid_core::Engine;

/// The best instructions that this processor has and `engine` allows, for `dispatch!`.
#[inline]
pub fn level(engine: Engine) -> Level {
    if engine == Engine::Auto { Level::new() } else { Level::baseline() }
}

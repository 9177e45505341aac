//! The vector instructions that the kernels use.

use fearless_simd::Level;

/// The best instruction set of the processor that runs us.
pub(crate) fn level() -> Level {
    #[cfg(feature = "fallback")]
    return Level::fallback();
    #[cfg(not(feature = "fallback"))]
    Level::new()
}

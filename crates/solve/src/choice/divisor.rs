//! A divisibility test, as the chain and the vector code share it.

/// Rhymes that are tried together, a bit of a `u64` for each.
pub(crate) const BLOCK: usize = 64;

/// An odd m divides x if x times `inverse`, modulo 2^32, is at most `max_quotient`.
#[derive(Default)]
pub(crate) struct Test {
    pub inverse: u32,
    pub max_quotient: u32,
    pub depth: u32,
}

//! What the tests of all modules share.

use std::io::Write;
use std::sync::Once;

use crate::simd::Cpu;

/// SplitMix64.
pub(crate) struct Rng(pub u64);

impl Rng {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % bound as u64) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn values(&mut self, count: usize, low: u32, high: u32) -> Vec<u32> {
        (0..count).map(|_| low + self.below((high - low) as usize + 1) as u32).collect()
    }
}

/// Every path through the solvers that this processor can take. A skipped path is said aloud, and CI needs AVX2.
pub(crate) fn cpus() -> Vec<Cpu> {
    static NOTICE: Once = Once::new();
    let best = Cpu::detect();
    #[cfg(all(feature = "avx512", target_arch = "x86_64"))]
    if let Cpu::Avx512(avx512) = best {
        return vec![Cpu::Portable, Cpu::Avx2(avx512.avx2()), best];
    }
    #[cfg(feature = "avx512")]
    {
        static WIDE_NOTICE: Once = Once::new();
        WIDE_NOTICE.call_once(|| {
            writeln!(std::io::stderr(), "skipped the AVX-512 code: this processor lacks it").unwrap()
        });
    }
    if !matches!(best, Cpu::Portable) {
        return vec![Cpu::Portable, best];
    }
    let is_needed = cfg!(target_arch = "x86_64") && std::env::var("CI").as_deref() == Ok("true");
    assert!(!is_needed, "this processor lacks AVX2, and CI=true");
    // Straight to standard error, which the harness does not capture.
    NOTICE.call_once(|| {
        writeln!(std::io::stderr(), "skipped the vector code: this processor lacks AVX2").unwrap()
    });
    vec![Cpu::Portable]
}

/// Every list of this length over these values.
pub(crate) fn all_lists(length: usize, values: std::ops::Range<u32>) -> impl Iterator<Item = Vec<u32>> {
    let base = values.end - values.start;
    (0..base.pow(length as u32)).map(move |code| {
        (0..length as u32).map(|place| values.start + code / base.pow(place) % base).collect()
    })
}

pub(crate) fn line(values: &[u32]) -> String {
    values.iter().map(u32::to_string).collect::<Vec<_>>().join(" ") + "\n"
}

pub(crate) fn counted(values: &[u32]) -> String {
    format!("{}\n{}", values.len(), line(values))
}

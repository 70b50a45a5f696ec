//! Vector code and page handling: all of the crate's `unsafe`, behind safe functions.

pub(crate) mod buckets;
#[cfg(target_arch = "x86_64")]
pub(crate) mod digits;
#[cfg(target_arch = "x86_64")]
pub(crate) mod divide;
pub(crate) mod lanes;
pub(crate) mod pages;
#[cfg(all(feature = "avx512", target_arch = "x86_64"))]
#[clippy::msrv = "1.89"]
pub(crate) mod wide;

/// Which instructions the hot loops may use.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Cpu {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(all(feature = "avx512", target_arch = "x86_64"))]
    Avx512(wide::Avx512),
}

/// Holding one proves that the processor has AVX2, BMI1, BMI2, LZCNT and POPCNT.
#[cfg(target_arch = "x86_64")]
#[derive(Debug, Clone, Copy)]
pub(crate) struct Avx2(());

impl Cpu {
    pub fn detect() -> Cpu {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
        {
            #[cfg(all(feature = "avx512", target_arch = "x86_64"))]
            if let Some(avx512) = wide::Avx512::detect(Avx2(())) {
                return Cpu::Avx512(avx512);
            }
            return Cpu::Avx2(Avx2(()));
        }
        Cpu::Portable
    }

    /// Calls `work` with this processor as a constant, compiled for it as far as it is inlined.
    #[inline(always)]
    pub fn specialise<T>(self, work: impl FnOnce(Cpu) -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        unsafe fn with_avx2<T>(avx2: Avx2, work: impl FnOnce(Cpu) -> T) -> T {
            work(Cpu::Avx2(avx2))
        }
        match self {
            Cpu::Portable => work(Cpu::Portable),
            // SAFETY: `Avx2` proves the features.
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx2(avx2) => unsafe { with_avx2(avx2, work) },
            #[cfg(all(feature = "avx512", target_arch = "x86_64"))]
            Cpu::Avx512(avx512) => avx512.specialise(work),
        }
    }
}

//! Compiles a search once for every processor and once for those with AVX2, so that a plain
//! `cargo install` gets POPCNT, BMI2 and AVX2 where they exist.
//!
//! Instructions belong to a function, and reach only what is inlined into it. So it is the
//! *recursive* function that needs the two copies: it wraps an `#[inline(always)]` body in
//! [`Cpu::enter`], and passes its `Cpu` down.
#![allow(unsafe_code)]

use std::sync::OnceLock;

/// A level of processor. Having a value proves that this machine is of that level.
pub(crate) trait Cpu: Copy + Send {
    const AVX2: bool;

    /// Calls `body` in a function of its own, compiled for this level. Mark the closure, and all
    /// that is hot within it, `#[inline(always)]`.
    fn enter<R>(self, body: impl FnOnce() -> R) -> R;
}

/// Any processor.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Cpu for Portable {
    const AVX2: bool = false;

    #[inline(never)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }
}

/// An x86-64 with AVX2, BMI1, BMI2, LZCNT and POPCNT.
#[derive(Clone, Copy)]
pub(crate) struct Avx2(Detected);

#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy)]
struct Detected;

/// Other architectures have no such value, so the copy for it is never compiled.
#[cfg(not(target_arch = "x86_64"))]
#[derive(Clone, Copy)]
enum Detected {}

impl Avx2 {
    /// `None` on other processors, or if the environment has `SECATEUR_PORTABLE=1`.
    pub(crate) fn detect() -> Option<Self> {
        static DETECTED: OnceLock<Option<Avx2>> = OnceLock::new();
        *DETECTED.get_or_init(|| {
            #[cfg(target_arch = "x86_64")]
            if is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("lzcnt")
                && is_x86_feature_detected!("popcnt")
                && std::env::var_os("SECATEUR_PORTABLE").is_none_or(|value| value != "1")
            {
                return Some(Self(Detected));
            }
            None
        })
    }
}

impl Cpu for Avx2 {
    const AVX2: bool = true;

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        #[inline(never)]
        fn with_avx2<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: only `detect` makes an `Avx2`, and it found all these features.
        unsafe { with_avx2(body) }
    }

    #[cfg(not(target_arch = "x86_64"))]
    fn enter<R>(self, _: impl FnOnce() -> R) -> R {
        match self.0 {}
    }
}

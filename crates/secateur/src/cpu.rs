//! Compiles a search once for every processor and once for those with AVX2, so that a plain
//! `cargo install` gets POPCNT, BMI2 and AVX2 where they exist.
//!
//! Instructions belong to a function, and reach only what is inlined into it. So it is the
//! *recursive* function that needs the two copies: it wraps an `#[inline(always)]` body in
//! [`Cpu::enter`], and passes its `Cpu` down.
#![allow(unsafe_code)]

use std::sync::OnceLock;

use crate::Game;

/// A level of processor. Having a value proves that this machine is of that level.
pub(crate) trait Cpu: Copy + Send {
    const AVX2: bool;

    /// Calls `body` in a function of its own, compiled for this level. Mark the closure, and all
    /// that is hot within it, `#[inline(always)]`.
    fn enter<R>(self, body: impl FnOnce() -> R) -> R;

    /// The game's evaluation. It can be large, so all who need it call one copy.
    #[inline(always)]
    fn evaluate<G: Game>(self, game: &G) -> i32 {
        self.enter(
            #[inline(always)]
            || game.evaluate(),
        )
    }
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

/// Proof that the processor is an x86-64 with AVX2, BMI1, BMI2, LZCNT and POPCNT, from
/// [`Node::avx2`](crate::Node::avx2). A game needs it only for SIMD or recursive code of its own.
///
/// ```
/// fn discs(node: &secateur::Node, board: u64) -> u32 {
///     match node.avx2() {
///         Some(cpu) => cpu.enter(#[inline(always)] || board.count_ones()),
///         None => board.count_ones(),
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Avx2(Detected);

#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug)]
struct Detected;

/// Other architectures have no such value, so the copy for it is never compiled.
#[cfg(not(target_arch = "x86_64"))]
#[derive(Clone, Copy, Debug)]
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

    /// The proof again, for a flag that is set only where one was held.
    #[inline(always)]
    pub(crate) fn recall(was_detected: bool) -> Option<Self> {
        #[cfg(target_arch = "x86_64")]
        let proof = Some(Self(Detected));
        #[cfg(not(target_arch = "x86_64"))]
        let proof = None;
        if was_detected { proof } else { None }
    }

    /// Calls `body` in a function of its own, compiled for these instructions. They reach only
    /// what is inlined into it, so mark the closure and its helpers `#[inline(always)]`.
    #[inline(always)]
    pub fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        {
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            #[inline(never)]
            fn with_avx2<R>(body: impl FnOnce() -> R) -> R {
                body()
            }
            // SAFETY: every `Avx2` goes back to `detect`, which found all these features.
            unsafe { with_avx2(body) }
        }
        #[cfg(not(target_arch = "x86_64"))]
        {
            drop(body);
            match self.0 {}
        }
    }
}

impl Cpu for Avx2 {
    const AVX2: bool = true;

    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        Self::enter(self, body)
    }
}

//! Keeps a long line of play from overflowing the thread's stack.

use super::search::Halt;

/// The longest line that the solver follows. A browser's stack cannot grow.
pub(super) const MAX_PLY: u32 = if cfg!(target_family = "wasm") { 500 } else { 10_000 };

/// The plies between two looks at the stack.
const STRETCH: u32 = 64;

#[inline(always)]
pub(super) fn is_checkpoint(from_ply: u32, to_ply: u32) -> bool {
    from_ply / STRETCH != to_ply / STRETCH
}

/// Calls `search` with enough stack to reach the next checkpoint.
#[inline(never)]
pub(super) fn with_room<G, R>(ply: u32, search: impl FnOnce() -> R) -> Result<R, Halt> {
    if ply > MAX_PLY {
        return Err(Halt::TooDeep);
    }
    // Generous, since an unoptimised build gives every temporary position a place of its own.
    #[cfg(not(target_family = "wasm"))]
    let search = {
        let needed = STRETCH as usize * (16_384 + 32 * size_of::<G>());
        move || stacker::maybe_grow(needed, 4 * needed, search)
    };
    Ok(search())
}

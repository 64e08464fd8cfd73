//! Keeps a long line of play from overflowing the thread's stack.

/// The longest line that the solver follows. A browser's stack cannot grow.
pub(super) const MAX_PLY: u32 = if cfg!(target_family = "wasm") { 500 } else { 10_000 };

/// The plies between two looks at the stack.
const STRETCH: u32 = 64;

#[inline(always)]
pub(super) fn is_checkpoint(from_ply: u32, to_ply: u32) -> bool {
    from_ply / STRETCH != to_ply / STRETCH
}

/// Calls `search` with enough stack to reach the next checkpoint. Each thread starts with this.
#[inline(never)]
pub(super) fn with_room<G, R>(search: impl FnOnce() -> R) -> R {
    #[cfg(not(target_family = "wasm"))]
    let search = {
        // An unoptimised build gives every temporary of every inlined function a place of its own.
        let frame = if cfg!(debug_assertions) { 256 << 10 } else { 16 << 10 };
        let needed = STRETCH as usize * (frame + 32 * size_of::<G>());
        move || stacker::maybe_grow(needed, 4 * needed, search)
    };
    search()
}

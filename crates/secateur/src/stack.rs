//! Keeps a long line of play from overflowing the thread's stack.

/// The longest line that the solver follows. A browser's stack cannot grow.
pub(crate) const MAX_PLY: u32 = if cfg!(target_family = "wasm") { 500 } else { 10_000 };

/// The same for positions so large that such a line would fill the memory.
pub(crate) const fn max_ply<G>() -> u32 {
    match (64_usize << 20).checked_div(size_of::<G>()) {
        Some(plies) if plies < MAX_PLY as usize => plies as u32,
        _ => MAX_PLY,
    }
}

/// The plies between two looks at the stack: fewer where a position is large.
const fn stretch<G>() -> u32 {
    match size_of::<G>() {
        ..0x1000 => 64,
        0x1000..0x1_0000 => 8,
        _ => 1,
    }
}

/// The bytes that surely last from one checkpoint to the next.
const fn needed<G>() -> usize {
    // An unoptimised build gives every temporary of every inlined function a place of its own.
    let frame = if cfg!(debug_assertions) { 256 << 10 } else { 16 << 10 };
    64 * frame + stretch::<G>() as usize * 32 * size_of::<G>()
}

/// The size of a new stack, whether a thread's or one to go on with.
pub(crate) const fn bytes<G>() -> usize {
    4 * needed::<G>()
}

#[inline(always)]
pub(crate) fn is_checkpoint<G>(from_ply: u32, to_ply: u32) -> bool {
    from_ply / stretch::<G>() != to_ply / stretch::<G>()
}

/// Calls `search` with enough stack to reach the next checkpoint.
#[inline(never)]
pub(crate) fn with_room<G, R>(search: impl FnOnce() -> R) -> R {
    #[cfg(not(target_family = "wasm"))]
    let search = move || stacker::maybe_grow(needed::<G>(), bytes::<G>(), search);
    search()
}

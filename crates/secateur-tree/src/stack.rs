//! Room to recurse.

use crate::Error;

/// Runs `work`, which recurses through at most `levels` levels of a tree, on a stack that has room.
#[cfg(not(target_family = "wasm"))]
pub fn with_room<R: Send>(
    levels: usize,
    work: impl FnOnce() -> Result<R, Error> + Send,
) -> Result<R, Error> {
    const LEVELS_ON_ANY_STACK: usize = 32;
    /// Enough without optimisation. Pages that are never touched cost nothing.
    const BYTES_PER_LEVEL: usize = 16 << 10;

    if levels <= LEVELS_ON_ANY_STACK {
        return work();
    }
    let bytes = (1 << 20) + levels.min(crate::limits::DEPTH.most) * BYTES_PER_LEVEL;
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(bytes).spawn_scoped(scope, work);
        let thread = thread.map_err(|error| Error::refused(format!("out of memory: {error}")))?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// There are no threads here, so the limit on depth is lower.
#[cfg(target_family = "wasm")]
pub fn with_room<R>(_levels: usize, work: impl FnOnce() -> Result<R, Error>) -> Result<R, Error> {
    work()
}

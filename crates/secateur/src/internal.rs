//! What Secateur's other crates share with this one. Any release may change it.

use std::any::Any;

use crate::{Moves, Probe};

pub use crate::check::board::check_board;
pub use crate::game::board::{Change, Diagram, Grid, Label, read_board};
pub use crate::game::company::{Company, MOST_SEATS, Turn, require_duel, total_weight};
pub use crate::game::{Bounds, Way};
pub use crate::judge::{Bench, Judge, Seer};
pub use crate::notation::sketch::{Legend, moves_after};
pub use crate::quota::has_room_for;
pub use crate::reference::{Known, Lookup, Source, Terms};
pub use crate::repetition::{Identity, Past, can_repeat};
pub use crate::retrograde::{Cell, Link, Links, Record, Register, Scale, Sweep, records};
pub use crate::solver::Recollection;
pub use crate::table::{advise_huge_pages, prefetch};
pub use crate::threads::usable as usable_threads;

/// The game's evaluation, by the copy that the searches have.
pub fn evaluate<G: crate::Game>(game: &G) -> i32 {
    crate::cpu::Cpu::evaluate(crate::cpu::Portable, game)
}

/// Calls `body` with AVX2 if the processor has it. Mark it `#[inline(always)]`, and all within it.
#[inline(always)]
pub fn with_best_instructions<R>(body: impl FnOnce() -> R) -> R {
    match crate::Avx2::detect() {
        Some(cpu) => cpu.enter(body),
        None => body(),
    }
}

/// The error for a position that has neither a move nor an outcome.
pub fn no_moves(ply: usize) -> crate::Error {
    crate::Error::NoMoves { ply }
}

/// The error for a model that does not fit a game.
pub fn misfit(reason: String) -> crate::Error {
    crate::Error::Model { reason }
}

/// The error for a database that does not fit a game.
pub fn foreign_database(reason: String) -> crate::Error {
    crate::Error::Database { reason }
}

/// Refuses a game that is no duel, or shows chance in a short trial.
///
/// # Errors
///
/// With the chance, or the game's own failure.
pub fn rule_out_chance<G: crate::Game>(game: &G) -> Result<(), crate::Error> {
    require_duel(game, "a database", "`solve` finds this game's expected payoff")?;
    crate::chance::rule_out(game, u32::MAX, std::time::Duration::MAX)
}

/// Whether a game declares that it never repeats, that it does, or neither.
pub fn declares_repetition(properties: crate::Properties) -> Option<bool> {
    if properties.never_repeats { Some(false) } else { properties.drawn_at.map(|_| true) }
}

/// The variant that a game declares.
pub fn variant(properties: crate::Properties) -> u64 {
    properties.variant
}

/// The largest margin that a game declares.
pub fn max_margin(properties: crate::Properties) -> Option<u32> {
    properties.max_margin
}

/// The name of a type, without the modules that it is in.
pub fn type_label<T>() -> String {
    let is_apart = |letter: char| !letter.is_alphanumeric() && !"_:".contains(letter);
    let parts = std::any::type_name::<T>().split_inclusive(is_apart);
    parts.filter_map(|part| part.rsplit("::").next()).collect()
}

/// Adds to `out` all that `list` tells of moves of another type.
pub fn map_moves<M, N>(
    out: &mut Moves<'_, N>,
    convert: impl Fn(M) -> N,
    list: impl FnOnce(&mut Moves<'_, M>),
) {
    let mut stack = Vec::with_capacity(64);
    let mut listed = Moves::onto(&mut stack);
    list(&mut listed);
    out.others_at_most(listed.others);
    for ranked in stack {
        out.push_ranked(convert(ranked.mv), ranked.rank);
    }
}

/// The same probe, with a move of another type.
pub fn map_probe<M, N>(probe: Probe<M>, convert: impl FnOnce(M) -> N) -> Probe<N> {
    let Probe { over, lower, upper, forced, nodes } = probe;
    Probe { over, lower, upper, forced: forced.map(convert), nodes }
}

/// The text of a caught panic.
pub fn panic_message(panic: &(dyn Any + Send)) -> &str {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message")
}

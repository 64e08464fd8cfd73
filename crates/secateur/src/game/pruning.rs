//! How boldly the engine may prune.

/// How boldly the engine may prune a game's tree. Each of these risks overlooking a move in return
/// for depth; none can invent a win. Zero turns a technique off.
///
/// Margins are in the units of the game's [evaluation](crate::Game::evaluate), which the library
/// cannot know, so the techniques that need one are off until the game sets it.
///
/// ```
/// use secateur::Pruning;
///
/// // A pawn is worth 100.
/// const CHESS: Pruning =
///     Pruning::new().futility(70).reverse_futility(50).late_moves(7).singular(2);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Pruning {
    pub(crate) reductions: u32,
    pub(crate) null_move: u32,
    pub(crate) futility: u32,
    pub(crate) reverse_futility: u32,
    pub(crate) exchanges: u32,
    pub(crate) late_moves: u32,
    pub(crate) singular: u32,
    pub(crate) correction: u32,
    pub(crate) spared_rank: i32,
    pub(crate) many_moves: bool,
}

impl Pruning {
    /// Late move reductions, and the null move if the game [has one](crate::Game::null_move).
    pub const fn new() -> Self {
        Self {
            reductions: 100,
            null_move: 3,
            futility: 0,
            reverse_futility: 0,
            exchanges: 0,
            late_moves: 0,
            singular: 0,
            correction: 0,
            spared_rank: i32::MAX,
            many_moves: false,
        }
    }

    /// Late move reductions: the later a quiet move comes, the less deeply it is searched at
    /// first. `percent` scales the reductions, and is 100 by default.
    pub const fn reductions(self, percent: u32) -> Self {
        Self { reductions: percent, ..self }
    }

    /// The search after a null move is shallower by at least `plies`, 3 by default.
    pub const fn null_move(self, plies: u32) -> Self {
        Self { null_move: plies, ..self }
    }

    /// Futility pruning: near the horizon, quiet moves are skipped when the evaluation falls
    /// short by more than `margin` for each ply left.
    pub const fn futility(self, margin: u32) -> Self {
        Self { futility: margin, ..self }
    }

    /// Reverse futility pruning: near the horizon, a position is not searched when its evaluation
    /// has `margin` to spare for each ply left.
    pub const fn reverse_futility(self, margin: u32) -> Self {
        Self { reverse_futility: margin, ..self }
    }

    /// Says that a noisy move's [rank](crate::Moves::push_ranked) is what it wins at once, in the
    /// units of the evaluation, or if negative the most that it may lose. `margin` is a small gain,
    /// such as a pawn. Near the horizon, noisy moves that win too little or lose too much are then
    /// skipped. Further from it, one that wins far more than enough is believed at less depth.
    pub const fn exchanges(self, margin: u32) -> Self {
        Self { exchanges: margin, ..self }
    }

    /// Late move pruning: near the horizon, quiet moves are skipped after the first `count`, and
    /// more with each ply left. It suits games with many moves, most of them idle. Quiet moves
    /// of negative rank are then skipped too.
    pub const fn late_moves(self, count: u32) -> Self {
        Self { late_moves: count, ..self }
    }

    /// Singular extensions: a move is searched a ply deeper when every other falls short of it by
    /// `margin` for each ply left.
    pub const fn singular(self, margin: u32) -> Self {
        Self { singular: margin, ..self }
    }

    /// The evaluation is corrected by how it has erred in each of the position's
    /// [families](crate::Game::families), and after the same last two moves: by up to `most` for each.
    pub const fn correction(self, most: u32) -> Self {
        Self { correction: most, ..self }
    }

    /// Quiet moves of this [rank](crate::Moves::push_ranked) or higher, such as checks, are never
    /// skipped as late or futile.
    pub const fn spare_rank(self, rank: i32) -> Self {
        Self { spared_rank: rank, ..self }
    }

    /// Tunes the search for a game like chess, whose positions have twenty moves or more, most of
    /// them idle. Each move is then seldom seen, so its history learns faster and counts in its
    /// reduction and its pruning. Threats are reduced too, and singular moves are sought sooner.
    pub const fn many_moves(self, many: bool) -> Self {
        Self { many_moves: many, ..self }
    }
}

impl Default for Pruning {
    fn default() -> Self {
        Self::new()
    }
}

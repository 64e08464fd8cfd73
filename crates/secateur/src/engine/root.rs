//! The search of the root to one depth, where the move matters and not only the value.

use super::analysis::Line;
use super::frame::{Frame, INFINITY, Kind, Verdict, is_loss, is_win, shifted};
use super::selectivity::Outlook;
use super::worker::{Halt, Worker};
use crate::cpu::Cpu;
use crate::experience::Bookmark;
use crate::{Game, Value, sort};

/// A move to choose, and what is known of it.
pub(super) struct RootMove<M> {
    /// From the last search in which it was the best.
    pub(super) line: Line<M>,
    /// Among moves of equal value the highest lot wins.
    pub(super) lot: u64,
    /// The positions entered below it at the current depth.
    pub(super) nodes: u64,
    /// The depth at which `line` was found.
    pub(super) depth: i32,
    pub(super) noisy: bool,
}

/// The end of a window above `value`. It takes in wins only once one is found, because comparing
/// wins is slow.
fn above(value: i32, margin: i64) -> i32 {
    match value {
        _ if is_win(value) => INFINITY,
        _ if is_loss(value) => Value::MAX_ESTIMATE + 1,
        _ => shifted(value, margin) + 1,
    }
}

fn below(value: i32, margin: i64) -> i32 {
    -above(-value, margin)
}

/// A margin that takes in every estimate.
pub(super) const WIDEST: i64 = 2 * Value::MAX_ESTIMATE as i64;

impl<G: Game, C: Cpu> Worker<'_, G, C> {
    /// Brings the best of `moves` to the front. It starts with an aspiration window, `margin` either
    /// side of the first move's last value, and widens that until the value falls inside.
    ///
    /// If it is halted, the first move is the former best or one that has been shown better.
    pub(super) fn find_best(
        &mut self,
        game: &mut G,
        moves: &mut [RootMove<G::Move>],
        mut margin: i64,
    ) -> Result<Verdict, Halt> {
        const GROWTH: i64 = 3;
        const NARROW_TRIES: u32 = 5;
        let expected = moves[0].line.value.0;
        let (alpha, beta) = (below(expected, margin), above(expected, margin));
        let mut at = Frame { alpha, beta, depth: self.root_depth, ply: 0, kind: Kind::Principal };
        let mut tries = 0;
        loop {
            let verdict = self.search_root(game, moves, at)?;
            tries += 1;
            margin = if tries < NARROW_TRIES { (margin + 1) * GROWTH } else { WIDEST };
            if verdict.value <= at.alpha {
                (at.alpha, at.depth) = (below(verdict.value, margin), self.root_depth);
            } else if verdict.value >= at.beta {
                at.beta = above(verdict.value, margin);
                at.depth = self.depth_after_rise(verdict, at.depth);
            } else {
                // A move that took long to refute is the likeliest to be best next time.
                sort::highest_first(&mut moves[1..], |other| other.nodes as i64);
                return Ok(verdict);
            }
        }
    }

    /// Brings the `count` best of `moves` to the front, in order, and returns whether that is proved.
    /// Each move is searched once: the first few for their value, and the others to beat the worst.
    pub(super) fn find_best_few(
        &mut self,
        game: &mut G,
        moves: &mut [RootMove<G::Move>],
        count: usize,
        margin: i64,
    ) -> Result<bool, Halt> {
        let merit = |root_move: &RootMove<G::Move>| (root_move.line.value, root_move.lot);
        let depth = self.root_depth;
        let mut proved = true;
        // Those that had the best values last time are the likeliest to have them again.
        sort::highest_first(moves, |each| {
            (i64::from(each.depth) << 32) + i64::from(each.line.value.0)
        });
        for tried in 0..moves.len() {
            let verdict = if tried < count {
                self.find_best(game, &mut moves[tried..=tried], margin)?
            } else {
                let (worst, lot) = merit(&moves[count - 1]);
                let alpha = worst.0 - i32::from(moves[tried].lot > lot);
                let at = Frame { alpha, beta: INFINITY, depth, ply: 0, kind: Kind::Principal };
                let verdict = self.search_root_move(game, &mut moves[tried], tried, at)?;
                if verdict.value <= alpha {
                    proved &= !verdict.guessed;
                    continue;
                }
                self.adopt(&mut moves[tried], verdict);
                moves.swap(count - 1, tried);
                verdict
            };
            proved &= !verdict.guessed;
            let newest = tried.min(count - 1);
            let place =
                moves[..newest].partition_point(|other| merit(other) >= merit(&moves[newest]));
            moves[place..=newest].rotate_right(1);
        }
        Ok(proved)
    }

    /// Gives a move the value and the line that its search has just found.
    fn adopt(&mut self, root_move: &mut RootMove<G::Move>, verdict: Verdict) {
        root_move.line.moves.truncate(1);
        root_move.line.moves.extend(self.plies[1].line.drain(..).rev());
        (root_move.line.value, root_move.depth) = (Value(verdict.value), self.root_depth);
    }

    /// A move that beats the window will probably be played, whatever its exact value. So where
    /// moves are many, that is worked out a ply shallower each time.
    fn depth_after_rise(&self, verdict: Verdict, depth: i32) -> i32 {
        const MOST_SAVED: i32 = 3;
        let saves =
            self.pruning.many_moves && self.pruning.reductions > 0 && !is_win(verdict.value);
        (depth - i32::from(saves && depth > MOST_SAVED)).max(self.root_depth - MOST_SAVED)
    }

    fn search_root(
        &mut self,
        game: &mut G,
        moves: &mut [RootMove<G::Move>],
        at: Frame,
    ) -> Result<Verdict, Halt> {
        let mut best = Verdict::proved(-INFINITY);
        for tried in 0..moves.len() {
            // A move that fails low may be far worse than its bound. So one that would win a tie
            // is searched against one less, where a tie is an exact value.
            let wins_ties = best.value > at.alpha && moves[tried].lot > moves[0].lot;
            let alpha = at.alpha.max(best.value - i32::from(wins_ties));
            let verdict =
                self.search_root_move(game, &mut moves[tried], tried, Frame { alpha, ..at })?;
            best = best.with(verdict, at.beta);
            if verdict.value > alpha {
                self.adopt(&mut moves[tried], verdict);
                moves[..=tried].rotate_right(1);
                self.play_out(game, &mut moves[0].line)?;
            }
            if verdict.value >= at.beta {
                break;
            }
        }
        Ok(best)
    }

    fn search_root_move(
        &mut self,
        game: &mut G,
        root_move: &mut RootMove<G::Move>,
        tried: usize,
        at: Frame,
    ) -> Result<Verdict, Halt> {
        let (mover, mv, nodes) = (game.to_move(), &root_move.line.moves[0], self.meter.nodes);
        let index =
            self.lexicon.index(self.experience.register(), game, mv, &mut Bookmark::default());
        self.experience.play(0, index);
        let verdict = game.with_move(mv.clone(), |child| {
            let forcing = root_move.noisy || child.to_move() == mover || child.threatened();
            let reduction =
                self.reduction((!forcing).then_some(0), Outlook::ROOT, tried as i32, at);
            let next = self.extend(child, false, 0, at);
            self.search_move(child, mover, next, (tried > 0).then_some(reduction))
        })?;
        root_move.nodes += self.meter.nodes - nodes;
        Ok(verdict)
    }
}

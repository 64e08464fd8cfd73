//! Alpha-beta over expected payoffs. The root's side wants its payoff high, and all others want it
//! low: as they do in a game of two, and as a paranoid search assumes in a game of more.

use super::Rivals;
use super::bounds::Bounds;
use super::entry::Entry;
use super::position::{Listed, Position};
use super::searcher::{Frame, Searcher, TO_THE_END};
use crate::Player;
use crate::engine::Basis;
use crate::engine::worker::Halt;
use crate::experience::Context;
use crate::game::company::Turn;

/// Nearer the horizon, the estimates would cost more than a good order saves.
const FORESEES_FROM_DEPTH: u32 = 3;

impl Searcher<'_> {
    /// Bounds on a position's value that settle the window, unless this is only a probe.
    pub(super) fn search(
        &mut self,
        position: &mut dyn Position,
        at: Frame,
    ) -> Result<Bounds, Halt> {
        let turn = self.enter(position, at.ply)?;
        if turn == Turn::Over || at.is_horizon() {
            return self.leaf(position, turn, self.seat).map(Bounds::exactly);
        }

        let (guesses, premise) = (self.guesses, 2 * self.seat + usize::from(at.may_reply));
        let tag = self.tag(position.tag(turn), premise);
        let entry = self.recall(tag, at.depth);
        let known = entry.bounds.and(self.range);
        self.guesses += u64::from(entry.is_guess);
        if known.settle(at.window) || at.probe.is_some_and(|above| !self.may_cut(turn, above)) {
            return Ok(known);
        }

        let (found, hint) = if let Turn::Seat(seat) = turn {
            let hint = entry.hint.or_else(|| self.shallower_hint(tag, at.depth));
            let window = known.and(at.window);
            self.choose(position, seat, hint, Frame { window, ..at })?
        } else {
            (self.average(position, at)?, None)
        };
        let (found, is_guess) = (found.and(known), self.guesses > guesses);
        let bounds = self.telling_end(found, turn, at.window);
        self.store(tag, at.depth, Entry { bounds, is_guess, hint: hint.or(entry.hint) });
        Ok(found)
    }

    /// A player's node, with the place of its best move.
    fn choose(
        &mut self,
        position: &mut dyn Position,
        seat: usize,
        hint: Option<u32>,
        at: Frame,
    ) -> Result<(Bounds, Option<u32>), Halt> {
        let ours = self.is_ours(seat);
        let replies = !ours && self.terms.party.rivals == Rivals::BestReply;
        let first = self.list(position, Turn::Seat(seat), at.ply)?;
        let end = if replies && !at.may_reply { first + 1 } else { self.listed.len() };
        let context =
            self.experience.context(if ours { Player::FIRST } else { Player::SECOND }, at.ply);
        // A rival's first move must be the one that it would make for itself.
        let unsorted = first + self.put_first(first, hint.filter(|_| !replies));

        let (mut window, mut best) = (at.window.seen_by(ours), Bounds::exactly(f64::NEG_INFINITY));
        let mut chosen = None;
        for next in first..end {
            if next == unsorted && next + 1 < self.listed.len() {
                self.sort(position, (seat, replies), (next, context), at)?;
            }
            let Listed { place, name, .. } = self.listed[next];
            self.experience.play(at.ply, name);
            let may_reply = if replies { at.may_reply && next == first } else { true };
            let below = Frame { may_reply, ..at.after_move(window.seen_by(ours)) };
            let found = position.after(place, |child| self.search(child, below))?.seen_by(ours);
            best =
                Bounds { lower: best.lower.max(found.lower), upper: best.upper.max(found.upper) };
            if found.lower > window.lower {
                (window.lower, chosen) = (found.lower, Some(next));
                self.adopt(at.ply, place);
            }
            // The moves that are left could only be better for the mover.
            if (best.lower >= window.upper || at.probe.is_some()) && next + 1 < end {
                best.upper = f64::INFINITY;
                break;
            }
        }

        if let Some(chosen) = chosen.filter(|_| at.probe.is_none()) {
            let failed = self.listed[first..chosen].iter().map(|each| each.name.into());
            self.experience.learn(
                context,
                self.listed[chosen].name.into(),
                failed,
                at.depth.min(64) as i32,
            );
        }
        let hint = chosen.map(|chosen| self.listed[chosen].place);
        self.listed.truncate(first);
        Ok((best.seen_by(ours), hint))
    }

    fn is_ours(&self, seat: usize) -> bool {
        self.terms.party.company.are_allies(seat, self.seat)
    }

    /// A probe shows that the mover gets at least so much. That can cut off the chance node `above`
    /// only if its window ends short of the most that the mover can get.
    fn may_cut(&self, turn: Turn, above: Bounds) -> bool {
        let Turn::Seat(seat) = turn else { return false };
        above.seen_by(self.is_ours(seat)).upper < self.range.seen_by(self.is_ours(seat)).upper
    }

    /// An entry holds one value: the end that has settled the window, or that a probe has found.
    fn telling_end(&self, found: Bounds, turn: Turn, window: Bounds) -> Bounds {
        let is_ours = matches!(turn, Turn::Seat(seat) if self.is_ours(seat));
        if found.is_exact() {
            Bounds::exactly(found.lower)
        } else if found.lower >= window.upper || found.upper > window.lower && is_ours {
            Bounds { lower: found.lower, ..Bounds::ANY }
        } else {
            Bounds { upper: found.upper, ..Bounds::ANY }
        }
    }

    fn shallower_hint(&self, tag: Option<u64>, depth: u32) -> Option<u32> {
        (2..TO_THE_END).contains(&depth).then(|| self.recall(tag, depth - 1).hint)?
    }

    /// Brings the move at `place` to the front of the list from `first`. Returns 1 if it is there.
    fn put_first(&mut self, first: usize, place: Option<u32>) -> usize {
        let moves = place.and_then(|place| self.listed[first..].get_mut(..=place as usize));
        moves.map(|moves| moves.rotate_right(1)).map_or(0, |()| 1)
    }

    /// Orders the moves from `first` on by the game's ranks, and then by where they lead or by
    /// experience. A rival who `replies` goes by its own payoff.
    fn sort(
        &mut self,
        position: &mut dyn Position,
        (seat, replies): (usize, bool),
        (first, context): (usize, Context),
        at: Frame,
    ) -> Result<(), Halt> {
        const RANK: f64 = 1e9;
        let has_estimates = matches!(self.terms.goal.basis, Basis::Evaluation | Basis::Model);
        let foresees = replies || has_estimates && at.depth >= FORESEES_FROM_DEPTH;
        let (viewer, sign) =
            if replies || self.is_ours(seat) { (seat, 1.0) } else { (self.seat, -1.0) };
        for next in first..self.listed.len() {
            let Listed { place, name, weight: rank } = self.listed[next];
            let merit = if foresees {
                sign * position.after(place, |child| {
                    let turn = self.enter(child, at.ply + 1)?;
                    self.glance(child, turn, viewer)
                })?
            } else {
                f64::from(self.experience.merit(context, name.into()))
            };
            self.listed[next].weight = rank * RANK + merit;
        }
        self.listed[first..].sort_by(|one, other| other.weight.total_cmp(&one.weight));
        Ok(())
    }
}

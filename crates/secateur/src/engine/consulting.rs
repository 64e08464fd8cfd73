//! A [database](crate::reference)'s part in a search: it chooses the move if it can, and else
//! settles the positions that it holds.

use super::frame::{Bounds, Frame, Verdict};
use super::worker::Worker;
use super::{Analysis, Line};
use crate::cpu::Cpu;
use crate::reference::{Consultant, Hazards, Known, Source};
use crate::repetition::{Past, can_repeat};
use crate::{Game, Value};

const LONGEST_LINE: usize = 500;
/// The estimate of a win that the past or a rule's count may spoil, less its plies.
const HOPE: i32 = 30_000;

/// What a database makes of the root's moves.
pub(super) enum Ruling<M> {
    /// No search is needed.
    Lines(Vec<Line<M>>),
    /// The search can leave out all but these, or none if it is empty.
    Among(Vec<M>),
}

/// The root of a search, and the positions to which play must not come back.
pub(super) struct Hearing<'a, G> {
    consultant: Consultant<'a, G>,
    game: &'a G,
    past: Past,
}

impl<'a, G: Game> Hearing<'a, G> {
    pub(super) fn new(source: &'a Source<G>, game: &'a G, history: &'a [G]) -> Self {
        let positions = || history.iter().chain([game]).filter(|_| can_repeat(game));
        let past = Past::of(positions());
        let closed = positions().filter(|position| past.draws(*position));
        let hazards = closed.fold(Hazards::NONE, |so_far, each| source.heed(so_far, Some(each)));
        Self { consultant: source.consultant(hazards), game, past }
    }

    pub(super) fn hazards(&self) -> Hazards {
        self.consultant.hazards
    }

    /// Finds the best `count` among the moves in `only`, or among all if none of those is legal.
    #[inline(never)]
    pub(super) fn rule(
        &self,
        only: &[G::Move],
        count: usize,
        lots: Option<u64>,
    ) -> Ruling<G::Move> {
        let mut moves = self.judge(self.game);
        if moves.iter().any(|(mv, _)| only.contains(mv)) {
            moves.retain(|(mv, _)| only.contains(mv));
        }
        lots.inspect(|&seed| fastrand::Rng::with_seed(seed).shuffle(&mut moves));
        moves.sort_by_key(|(_, known)| std::cmp::Reverse((known.lower, known.upper)));
        let (best, others) = moves.split_at(count.min(moves.len()));
        let Some(&(_, last)) = best.last() else { return Ruling::Among(Vec::new()) };
        let mut rivals = others.iter().filter(|(_, known)| known.upper > last.lower).peekable();
        if rivals.peek().is_none() && best.iter().all(|(_, known)| known.lower == known.upper) {
            return Ruling::Lines(
                best.iter().map(|(mv, known)| self.line(mv, known.lower)).collect(),
            );
        }
        let kept: Vec<_> = best.iter().chain(rivals).map(|(mv, _)| mv.clone()).collect();
        Ruling::Among(if kept.len() < moves.len() { kept } else { Vec::new() })
    }

    /// No move gets more than its position. One whose score is known has both bounds at its claim.
    fn judge(&self, game: &G) -> Vec<(G::Move, Known)> {
        let mut moves = self.consultant.judge_moves(game, &|child| self.past.draws(child));
        let most = self.consultant.find(game).unwrap_or_else(Known::open).upper;
        for (_, known) in &mut moves {
            known.upper = known.upper.min(most).max(known.lower);
            *known = known.claim().map_or(*known, Known::exactly);
        }
        moves
    }

    /// A draw that may go on for ever has its first move alone.
    fn line(&self, first: &G::Move, value: Value) -> Line<G::Move> {
        let (mut game, mut moves) = (self.game.clone(), vec![first.clone()]);
        let may_circle = self.consultant.terms.has_cycles != Some(false);
        while moves.len() < LONGEST_LINE && !(may_circle && value.0 == 0) {
            game.play(moves[moves.len() - 1].clone());
            let next = self.judge(&game).into_iter().rev().max_by_key(|(_, known)| known.lower);
            match next {
                Some((mv, known)) if known.lower == known.upper => moves.push(mv),
                _ => break,
            }
        }
        Line::new(value, moves)
    }
}

impl<M> Analysis<M> {
    /// What a database has settled.
    pub(super) fn looked_up(lines: Vec<Line<M>>) -> Self {
        let (value, nodes) =
            (lines[0].value, lines.iter().map(|line| line.moves.len() as u64).sum());
        Self { lines, nodes, depth: 1, deepest: 1, ..Self::of_the_end(value) }
    }
}

/// What a database makes of a position in the search.
pub(super) enum Consulted {
    Settled(Verdict),
    Within(Bounds),
}

impl<G: Game, C: Cpu> Worker<'_, G, C> {
    /// Looks up a position that is no repetition.
    #[inline(never)]
    pub(super) fn consult(&self, game: &G, at: Frame) -> Option<Consulted> {
        let consultant = self.consultant.as_ref()?;
        let entry = consultant.find_untempered(game)?;
        let known = consultant.temper(game, entry).earlier(at.ply as u32);
        // The same key may come with more plies left, so what holds for this count proves nothing.
        let is_counted = consultant.terms.is_counted;
        if let Some(value) = known.claim() {
            let guessed = is_counted || known.lower != known.upper;
            return Some(Consulted::Settled(Verdict { guessed, ..Verdict::proved(value.0) }));
        }
        let hoped = entry.claim().and_then(Value::win_in).filter(|_| at.depth <= 0);
        if let Some(plies) = hoped {
            return Some(Consulted::Settled(Verdict::guess(plies.signum() * HOPE - plies)));
        }
        let bounds = Bounds { lower: known.lower.0, upper: known.upper.0 };
        (!is_counted).then_some(Consulted::Within(bounds))
    }
}

//! The solver's dealings with a [database](crate::reference), and what it can give to one.

use super::entry::{Entry, TableKey};
use super::eye::View;
use super::images::Images;
use super::premises::{Premises, may_depend_on_path};
use super::question::{Answer, Halt};
use super::run::{Aids, Run};
use super::worker::{Child, Frame, Worker};
use super::{Solver, learning};
use crate::game::Bounds;
use crate::reference::{Consultant, Hazards, Known};
use crate::repetition::Identity;
use crate::{Game, Score};

impl<G: Game> Aids<G> {
    /// The hazards of a call's past. Its `history` may be missing, and then any position is one.
    pub(super) fn hazards(&self, premises: &Premises, history: &[G]) -> Hazards {
        let Some(source) = self.source.as_ref().filter(|_| premises.has_past()) else {
            return Hazards::NONE;
        };
        if history.is_empty() {
            return source.heed(Hazards::NONE, None);
        }
        let is_closed = |game: &&G| {
            !premises.cyclic || Identity::of(*game).is_some_and(|at| premises.closed.contains(&at))
        };
        history
            .iter()
            .filter(is_closed)
            .fold(Hazards::NONE, |so_far, game| source.heed(so_far, Some(game)))
    }

    /// The database, if it can be of use on these premises.
    pub(super) fn consultant(
        &self,
        premises: &Premises,
        hazards: Hazards,
    ) -> Option<Consultant<'_, G>> {
        let source = self.source.as_ref()?;
        if premises.cyclic || !premises.has_past() || source.terms.has_cycles == Some(false) {
            return Some(source.consultant(hazards));
        }
        // Here the table shares a proof between the two sides, and among all leads, for which the
        // hazards are others.
        premises.properties.max_margin.is_none().then(|| source.consultant(hazards.for_both()))
    }

    /// Whether a win from the database may lead through any position at all.
    pub(super) fn may_hide_cycles(&self) -> bool {
        self.source.as_ref().is_some_and(|source| source.terms.has_cycles != Some(false))
    }
}

impl<G: Game> Run<'_, '_, G> {
    pub(super) fn hazards(&self) -> Hazards {
        self.hazards[usize::from(self.shelf > 0)]
    }

    /// The later shelves close this position too, from now on.
    pub(super) fn heed(&mut self, closed: &G) {
        if let Some(source) = &self.aids.source {
            self.hazards[1] = source.heed(self.hazards[1], Some(closed));
        }
    }

    /// Whether play may go round in circles that no key would show.
    pub(super) fn may_circle_unseen(&self, game: &G) -> bool {
        self.aids.may_hide_cycles() && game.key().is_none()
    }

    /// There only the database's distances tell a move that wins `score` from one that dawdles.
    pub(super) fn shortest_way(&self, game: &G, score: Score) -> Option<G::Move> {
        let is_needed = score > Score::DRAW && self.may_circle_unseen(game);
        let consultant = self.aids.source.as_ref().filter(|_| is_needed)?.consultant(Hazards::NONE);
        let moves = consultant.judge_moves(game, &|_| false).into_iter().rev();
        let (mv, known) = moves.max_by_key(|(_, known)| known.lower)?;
        (known.bounds().lower >= score).then_some(mv)
    }

    /// What the database knows about a game that goes on.
    pub(super) fn consult(&self, game: &G) -> Bounds {
        let consultant = self.aids.consultant(self.premises(), self.hazards());
        consultant.and_then(|it| it.find(game)).map_or(Bounds::UNKNOWN, Known::bounds)
    }
}

impl<G: Game> Worker<'_, G> {
    /// Drops the waiting children that the database settles, and gives the best of them. Within
    /// the glance, even the test for a database would slow a search that has none.
    #[inline(never)]
    pub(super) fn consult_children(
        &mut self,
        game: &mut G,
        target: Score,
        frame: Frame,
    ) -> Result<Answer, Halt> {
        let (mut best, mut slot) = (Score::MIN, frame.children);
        while let Some(&Child { way, index, .. }) = self.children.get(slot) {
            let known = self.with_child(game, frame, slot, |this, child| this.consult(child))?;
            match known.answer(way.down(target)).map(|score| way.up(score)) {
                Some(score) if score >= target => return Ok(Answer { score, index }),
                Some(score) => {
                    best = best.max(score);
                    self.children.remove(slot);
                }
                None => slot += 1,
            }
        }
        Ok(Answer::without_move(best))
    }

    fn consult(&mut self, game: &G) -> Result<Bounds, Halt> {
        let Some(consultant) = &self.consultant else { return Ok(Bounds::UNKNOWN) };
        let Some(known) = consultant.find(game) else { return Ok(Bounds::UNKNOWN) };
        if may_depend_on_path(game) && consultant.terms.is_counted {
            self.lookout.depend_on_count();
        }
        self.lookout.pass_over(game).map(|()| known.bounds())
    }
}

/// What a solver has proved of a position, without a past, and about how many nodes that took.
pub type Recollection<'a, G> = Box<dyn FnMut(&G) -> Option<(Bounds, u64)> + 'a>;

impl<G: Game> Solver<G> {
    /// Looks into the table, for positions that come after `root`, which was solved last.
    #[doc(hidden)]
    pub fn recollection(&self, root: &G) -> Recollection<'_, G> {
        let memory =
            self.memory.as_ref().filter(|it| it.premises().properties == root.properties());
        let Some(memory) = memory else { return Box::new(|_| None) };
        let (premises, mut easel) = (memory.premises(), Default::default());
        let eye = self.aids.eye.as_ref().filter(|_| learning::learns(root));
        let board = eye.and_then(|eye| (eye.draw)(root).ok());
        let images = board.as_ref().and_then(|board| Images::of(root, board, premises));
        Box::new(move |game| {
            let own = premises.table_key(game, game.key()?);
            let view = View::new(eye, board.as_ref());
            let image =
                images.as_ref().zip(view).and_then(|(all, view)| all.key(&view, game, &mut easel));
            let shared = image.map(|key| TableKey::shared(key, game.properties()));
            let (mut bounds, mut nodes) = (Bounds::UNKNOWN, 0);
            for key in shared.into_iter().chain([own]) {
                bounds = bounds.and(Entry::find(&memory.table, key));
                nodes = nodes.max(Entry::cost(&memory.table, key));
            }
            // Only a win that was forced after a past is sure without it.
            if premises.cyclic && premises.has_past() {
                let sure = |least: Score| if least > Score::DRAW { least } else { Score::MIN };
                bounds = Bounds { lower: sure(bounds.lower), upper: -sure(-bounds.upper) };
            }
            (nodes > 0).then_some((bounds, nodes))
        })
    }

    /// Whether it has found that play can go round in circles.
    #[doc(hidden)]
    pub fn has_met_cycles(&self) -> bool {
        self.memory.as_ref().is_some_and(|memory| memory.premises().cyclic)
    }
}

//! One thread's stacks and limits, and the bookkeeping around each node.

use super::corrections::Corrections;
use super::entry::TableKey;
use super::eye::{Sketch, View};
use super::forecast::Forecast;
use super::images::{Canvas, Images};
use super::learning::{Pupil, learns};
use super::lookout::Lookout;
use super::order::Order;
use super::premises::may_depend_on_path;
use super::question::{Answer, Halt, Question};
use super::run::Setting;
use super::team::Teammate;
use crate::budget::Meter;
use crate::game::{Bounds, Ranked, Way};
use crate::judge::{Counsel, Judge};
use crate::reference::Consultant;
use crate::table::Table;
use crate::{Error, Game, Key, Score};

/// A move that has to be searched, since a glance did not settle it.
pub(super) struct Child<G> {
    /// Its place among its position's search moves.
    pub(super) index: u32,
    pub(super) rank: i32,
    /// What its rank was corrected under, if it was.
    pub(super) name: Option<u16>,
    pub(super) way: Way,
    pub(super) key: Option<TableKey>,
    /// Whether it has been left to another thread once already.
    pub(super) deferred: bool,
    /// The position at the end of the way, unless it is better made again with `with_move`.
    pub(super) position: Option<G>,
}

/// Where one node's moves and children start on the stacks.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) moves: usize,
    pub(super) children: usize,
    pub(super) order: usize,
    pub(super) trials: usize,
}

/// One thread's work on one question.
pub(super) struct Worker<'a, G: Game> {
    pub(super) table: &'a Table,
    pub(super) meter: Meter<'a>,
    pub(super) moves: Vec<Ranked<G::Move>>,
    pub(super) children: Vec<Child<G>>,
    pub(super) order: Order,
    pub(super) pupil: Option<Box<Pupil<G::Move>>>,
    pub(super) corrections: Option<&'a Corrections>,
    /// The names of the last two moves that were chosen on the way here, the later first.
    pub(super) last_moves: [u16; 2],
    pub(super) judge: Option<Judge<'a, G>>,
    pub(super) consultant: Option<Consultant<'a, G>>,
    pub(super) view: Option<&'a View<'a, G>>,
    pub(super) images: Option<&'a Images>,
    easel: (Sketch, Canvas),
    pub(super) newly_filled: usize,
    /// The count of nodes at which this attempt gives up.
    pub(super) slice: u64,
    pub(super) lookout: Lookout<'a>,
    /// Which shelf of the table holds the proofs on the lookout's premises.
    pub(super) shelf: usize,
    pub(super) teammate: Option<Teammate<'a>>,
    /// Called now and then; the search is dismissed if it returns false.
    pub(super) heartbeat: Option<&'a mut dyn FnMut(&Forecast) -> bool>,
    pub(super) forecast: Forecast,
    /// The move with which the root reached its target.
    pub(super) best_move: Option<G::Move>,
    pub(super) exact_keys: bool,
    pub(super) error: Option<Error>,
}

impl<'a, G: Game> Worker<'a, G> {
    pub(super) fn new(setting: Setting<'a, G>) -> Self {
        let Setting { aids, view, images, table, budget, premises, hazards, shelf, root, .. } =
            setting;
        Self {
            table,
            meter: Meter::new(budget),
            moves: Vec::with_capacity(128),
            children: Vec::with_capacity(64),
            order: Order::new(),
            pupil: None,
            corrections: setting.corrections,
            last_moves: [0; 2],
            judge: aids.counsel.as_ref().map(Counsel::judge),
            consultant: aids.consultant(premises, hazards),
            view,
            images,
            easel: Default::default(),
            newly_filled: 0,
            slice: u64::MAX,
            lookout: Lookout::new(premises, root),
            shelf,
            teammate: None,
            heartbeat: None,
            forecast: Forecast::default(),
            best_move: None,
            exact_keys: true,
            error: None,
        }
    }

    /// Calls `visit` on a child's position.
    #[inline(always)]
    pub(super) fn with_child<R>(
        &mut self,
        game: &mut G,
        frame: Frame,
        slot: usize,
        visit: impl FnOnce(&mut Self, &mut G) -> R,
    ) -> R {
        let child = &self.children[slot];
        if let Some(position) = &child.position {
            return visit(self, &mut position.clone());
        }
        let mv = self.moves[frame.moves + child.index as usize].mv.clone();
        game.with_move(
            mv,
            #[inline(always)]
            |position| visit(self, position),
        )
    }

    #[inline(always)]
    pub(super) fn enter(&mut self, game: &G, question: Question) -> Frame {
        if self.lookout.premises.cyclic {
            self.lookout.enter(game);
        }
        if let Some(teammate) = &mut self.teammate {
            teammate.enter(question, game.plies_left());
        }
        let trials = self.pupil.as_ref().map_or(0, |pupil| pupil.open_trials());
        Frame {
            moves: self.moves.len(),
            children: self.children.len(),
            order: self.order.len(),
            trials,
        }
    }

    /// Returns whether the answer holds on any path, so that it may be remembered.
    #[inline(always)]
    pub(super) fn leave(
        &mut self,
        question: Question,
        frame: Frame,
        answer: Result<Answer, Halt>,
    ) -> bool {
        if question.ply == 0 {
            self.keep_best_move(question, answer);
        }
        self.moves.truncate(frame.moves);
        self.children.truncate(frame.children);
        self.order.truncate(frame.order);
        if let Some(teammate) = &mut self.teammate {
            teammate.leave();
        }
        let on_any_path = !self.lookout.premises.cyclic || self.lookout.leave();
        answer.is_ok_and(|answer| {
            on_any_path || Bounds::proved_by(answer.score, question.target).excludes_draw()
        })
    }

    /// A game may list its moves in another order next time, so their places do not last.
    #[cold]
    fn keep_best_move(&mut self, question: Question, answer: Result<Answer, Halt>) {
        let reached = answer.ok().filter(|answer| answer.score >= question.target);
        let listed = reached.and_then(|answer| self.moves.get(answer.index as usize));
        self.best_move = listed.map(|listed| listed.mv.clone());
    }

    /// Puts a child off, once, if another thread has claimed it.
    #[inline(always)]
    pub(super) fn leave_to_teammate(&mut self, slot: usize, is_shared: bool) -> bool {
        let Some(teammate) = &self.teammate else { return false };
        let child = &mut self.children[slot];
        let Some(key) = child.key.filter(|_| !child.deferred) else { return false };
        if !teammate.finds_claimed(key, is_shared) {
            return false;
        }
        child.deferred = true;
        self.order.push(slot, child.rank / 2 + i32::MIN / 2);
        true
    }

    /// The other thread's answer, if it is to this question; otherwise the way out goes on.
    #[cold]
    pub(super) fn teammates_answer(&self, question: Question) -> Result<Score, Halt> {
        let answer = self.teammate.as_ref().and_then(|teammate| teammate.answer_to(question));
        answer.ok_or(Halt::Overtaken)
    }

    /// The key under which the table knows a position.
    #[inline(always)]
    pub(super) fn table_key(&mut self, game: &G, key: Key) -> TableKey {
        let mut key = self.lookout.premises.table_key(game, key);
        if may_depend_on_path(game) {
            key = key.shelved(self.shelf);
        }
        self.take_up(key)
    }

    /// The same for the position and all its images, if they share one.
    #[inline(always)]
    pub(super) fn image_key(&mut self, game: &G) -> Option<TableKey> {
        let (images, view) = self.images.zip(self.view).filter(|_| learns(game))?;
        let key = images.key(view, game, &mut self.easel)?;
        Some(self.take_up(TableKey::shared(key, game.properties())))
    }

    #[inline(always)]
    fn take_up(&mut self, key: TableKey) -> TableKey {
        self.exact_keys &= key.exact;
        self.table.prefetch(key.tag);
        key
    }

    /// The same for a position that a move leads to.
    #[inline(always)]
    pub(super) fn key_of_child(&mut self, game: &G) -> Result<Option<TableKey>, Halt> {
        if let Some(key) = self.image_key(game) {
            return self.lookout.pass_over(game).map(|()| Some(key));
        }
        let Some(key) = game.key() else { return Ok(None) };
        if may_depend_on_path(game) {
            self.lookout.expect_new(key)?;
        }
        Ok(Some(self.table_key(game, key)))
    }

    #[inline(always)]
    pub(super) fn check_limits(&mut self, game: &G) -> Result<(), Halt> {
        self.check_game(game)?;
        if self.meter.nodes >= self.slice {
            return Err(Halt::SliceOver);
        }
        if self.meter.is_due() { self.look_around() } else { Ok(()) }
    }

    #[inline(always)]
    pub(super) fn check_game(&mut self, game: &G) -> Result<(), Halt> {
        game.failure().map_or(Ok(()), |failure| Err(self.fail(Error::Game(failure))))
    }

    #[cold]
    fn look_around(&mut self) -> Result<(), Halt> {
        if !self.meter.may_go_on() {
            return Err(Halt::Spent);
        }
        if self.heartbeat.as_mut().is_some_and(|heartbeat| !heartbeat(&self.forecast)) {
            return Err(Halt::Dismissed);
        }
        self.teammate.as_mut().map_or(Ok(()), |teammate| teammate.confer(self.table))
    }

    #[cold]
    pub(super) fn fail(&mut self, error: Error) -> Halt {
        // The game's own failure explains whatever else went wrong.
        if !matches!(self.error, Some(Error::Game(_))) {
            self.error = Some(error);
        }
        Halt::Failed
    }
}

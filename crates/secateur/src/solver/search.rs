//! The heart of the solver: alpha-beta with a null window.
//!
//! The textbook asks "what is this position worth?" within a window. This asks only "is it worth
//! at least `target`?", the window `(target - 1, target)`, in which the first move that reaches
//! the target is a cutoff. The answer is fail-soft: a lower bound if it reaches the target, and
//! otherwise an upper bound.

use super::bounds::{Bounds, Way};
use super::entry::Entry;
use super::order::Order;
use super::repetition::{Repetition, arrives_in_time};
use super::stack;
use super::team::{Teammate, WORTH_SHARING};
use crate::budget::{Budget, Meter};
use crate::cpu::{Avx2, Cpu, Portable};
use crate::game::Ranked;
use crate::table::Table;
use crate::{Error, Game, Key, Moves, Node, Score};

/// Is the position with this key worth at least `target`?
#[derive(Clone, Copy)]
pub(super) struct Question {
    pub(super) key: Option<Key>,
    pub(super) target: Score,
    pub(super) ply: u32,
}

/// A bound on one side of the target.
#[derive(Clone, Copy)]
pub(super) struct Answer {
    pub(super) score: Score,
    /// If the score reaches the target, the move that does, as an index into the search moves.
    pub(super) index: u32,
}

/// Why a question has no answer. Nothing is stored on the way out, so the table stays true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    /// The caller's limits are reached.
    Spent,
    /// This attempt has had its share of the nodes.
    SliceOver,
    /// A line went on too long.
    TooDeep,
    /// The game is at fault; see [`Search::error`].
    Failed,
    /// Another thread has answered a question on this one's path.
    Overtaken,
    /// The team has its answer, or wants more threads.
    Dismissed,
}

/// A move that has to be searched, since a glance did not settle it.
pub(super) struct Child<G> {
    /// Its place among its position's search moves.
    pub(super) index: u32,
    pub(super) rank: i32,
    pub(super) way: Way,
    pub(super) key: Option<Key>,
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
}

/// One thread's work on one question.
pub(super) struct Search<'a, G: Game> {
    table: &'a Table,
    pub(super) meter: Meter<'a>,
    pub(super) moves: Vec<Ranked<G::Move>>,
    pub(super) children: Vec<Child<G>>,
    pub(super) order: Order,
    newly_filled: usize,
    /// The count of nodes at which this attempt gives up.
    pub(super) slice: u64,
    pub(super) repetition: Option<Repetition<'a>>,
    pub(super) teammate: Option<Teammate<'a>>,
    /// Called now and then; the search is dismissed if it returns false.
    pub(super) heartbeat: Option<&'a mut dyn FnMut() -> bool>,
    pub(super) exact_keys: bool,
    pub(super) error: Option<Error>,
}

impl<'a, G: Game> Search<'a, G> {
    pub(super) fn new(table: &'a Table, budget: &'a Budget) -> Self {
        Self {
            table,
            meter: Meter::new(budget),
            moves: Vec::with_capacity(128),
            children: Vec::with_capacity(64),
            order: Order::new(),
            newly_filled: 0,
            slice: u64::MAX,
            repetition: None,
            teammate: None,
            heartbeat: None,
            exact_keys: true,
            error: None,
        }
    }

    /// Whether `game`, which goes on, is worth at least `target`.
    pub(super) fn ask(&mut self, game: &mut G, target: Score) -> Result<Answer, Halt> {
        let key = self.key_of(game);
        let question = Question { key, target, ply: 0 };
        let answer = match Avx2::detect() {
            Some(cpu) => self.answer(cpu, game, question),
            None => self.answer(Portable, game, question),
        };
        self.table.grow_if_crowded(std::mem::take(&mut self.newly_filled));
        self.check_game(game).and(answer)
    }

    /// One node of the search.
    #[inline(always)]
    fn answer<C: Cpu>(&mut self, cpu: C, game: &mut G, question: Question) -> Result<Answer, Halt> {
        cpu.enter(
            #[inline(always)]
            || {
                self.check_limits(game)?;
                let nodes_before = self.meter.nodes;
                let frame = self.enter(game, question);
                let answer = self.try_moves(cpu, game, question, frame);
                if self.leave(question, frame, answer) {
                    self.remember(question, answer?, self.meter.nodes - nodes_before);
                }
                answer
            },
        )
    }

    /// Looks for a move that reaches the target, by the cheapest means first.
    #[inline(always)]
    fn try_moves<C: Cpu>(
        &mut self,
        cpu: C,
        game: &mut G,
        question: Question,
        frame: Frame,
    ) -> Result<Answer, Halt> {
        let target = question.target;
        if let Some(score) = self.leave_to_game::<C>(game, question) {
            return Ok(Answer { score, index: 0 });
        }
        let mut best = self.list_moves::<C>(game, question)?;

        // 1. Ask the game about every child before searching any: one may settle it for nothing.
        for index in 0..(self.moves.len() - frame.moves) as u32 {
            match self.glance::<C>(game, question, frame, index)? {
                Some(score) if score >= target => return Ok(Answer { score, index }),
                Some(score) => best = best.max(score),
                None => {}
            }
        }

        // 2. Ask the table about those left. The glance has had time to prefetch their buckets.
        for slot in frame.children..self.children.len() {
            let (known, index) = (self.recall(game, slot, target), self.children[slot].index);
            match known {
                Some(score) if score >= target => return Ok(Answer { score, index }),
                Some(score) => best = best.max(score),
                None => self.order.push(slot, self.children[slot].rank),
            }
        }

        // 3. Search the rest, most promising first.
        if self.order.len() - frame.order > 1 {
            self.rank_children::<C>(target, frame);
            if game.scouting() > 0 {
                self.scout_children(cpu, game, target, frame)?;
            }
            self.order.prepare(frame.order);
        }
        let (mut eldest, mut has_company, nodes_before) = (true, false, self.meter.nodes);
        while let Some(slot) = self.order.pop_best(frame.order) {
            // An elder sibling's search may have come across this position too.
            let known = if eldest { None } else { self.recall(game, slot, target) };
            eldest = false;
            let is_shared = has_company || self.meter.nodes - nodes_before >= WORTH_SHARING;
            let score = match known {
                Some(score) => score,
                None if self.leave_to_teammate(slot, is_shared) => {
                    has_company = true;
                    continue;
                }
                None => self.descend(cpu, game, question, frame, slot)?,
            };
            if score >= target {
                return Ok(Answer { score, index: self.children[slot].index });
            }
            best = best.max(score);
        }
        Ok(Answer { score: best, index: 0 })
    }

    /// The game's own answer, if it has one. It names no move, which the root needs, and knows
    /// nothing of repetitions.
    #[inline(always)]
    fn leave_to_game<C: Cpu>(&mut self, game: &G, question: Question) -> Option<Score> {
        let probe = game.settle(&Node::exact::<C>(question.target));
        self.meter.nodes += probe.nodes;
        let score = Bounds::of(&probe).answer(question.target)?;
        (question.ply > 0 && self.repetition.is_none()).then_some(score)
    }

    /// Puts the search moves on the stack, and returns the most that the others can score.
    #[inline(always)]
    fn list_moves<C: Cpu>(&mut self, game: &G, question: Question) -> Result<Score, Halt> {
        let mut out = Moves::onto(&mut self.moves);
        game.search_moves(&Node::exact::<C>(question.target), &mut out);
        let others = out.others;
        if out.is_empty() && others == Score::MIN {
            return Err(self.fail(Error::NoMoves { ply: question.ply as usize }));
        }
        Ok(others)
    }

    /// The bound from the table that settles a child, as its parent sees it.
    #[inline(always)]
    fn recall(&self, parent: &G, slot: usize, target: Score) -> Option<Score> {
        let Child { key, way, .. } = self.children[slot];
        let score = way.up(Entry::find(self.table, key?).answer(way.down(target))?);
        arrives_in_time(score, parent.plies_left()).then_some(score)
    }

    /// Adds the game's rank of each waiting child that the glance has not asked already.
    #[inline(always)]
    fn rank_children<C: Cpu>(&mut self, target: Score, frame: Frame) {
        for at in frame.order..self.order.len() {
            let (slot, rank) = self.order.get(at);
            if let Child { position: Some(position), way, .. } = &self.children[slot]
                && way.plies == 1
            {
                let more = position.rank(&Node::exact::<C>(way.down(target)));
                self.order.set_rank(at, rank.saturating_add(more));
            }
        }
    }

    /// Searches a child, and returns its bound as the parent sees it.
    #[inline(always)]
    fn descend<C: Cpu>(
        &mut self,
        cpu: C,
        game: &mut G,
        question: Question,
        frame: Frame,
        slot: usize,
    ) -> Result<Score, Halt> {
        let Child { way, key, .. } = self.children[slot];
        let below = Question {
            key,
            target: way.down(question.target),
            ply: question.ply + u32::from(way.plies),
        };
        let answer = self.with_child(
            game,
            frame,
            slot,
            #[inline(always)]
            |this, child| {
                if !stack::is_checkpoint(question.ply, below.ply) {
                    this.answer(cpu, child, below)
                } else if below.ply <= stack::MAX_PLY {
                    stack::with_room::<G, _>(|| this.answer(cpu, child, below))
                } else {
                    Err(Halt::TooDeep)
                }
            },
        );
        match answer {
            Ok(answer) => Ok(way.up(answer.score)),
            Err(Halt::Overtaken) => self.teammates_answer(below).map(|score| way.up(score)),
            Err(halt) => Err(halt),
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
    fn enter(&mut self, game: &G, question: Question) -> Frame {
        if let Some(repetition) = &mut self.repetition {
            repetition.enter(game);
        }
        if let Some(teammate) = &mut self.teammate {
            teammate.enter(question, game.plies_left());
        }
        Frame { moves: self.moves.len(), children: self.children.len(), order: self.order.len() }
    }

    /// Returns whether the answer holds on any path, so that it may be remembered.
    #[inline(always)]
    fn leave(&mut self, question: Question, frame: Frame, answer: Result<Answer, Halt>) -> bool {
        self.moves.truncate(frame.moves);
        self.children.truncate(frame.children);
        self.order.truncate(frame.order);
        if let Some(teammate) = &mut self.teammate {
            teammate.leave();
        }
        let on_any_path = self.repetition.as_mut().is_none_or(Repetition::leave);
        answer.is_ok_and(|answer| {
            on_any_path || Bounds::proved_by(answer.score, question.target).excludes_draw()
        })
    }

    #[inline(always)]
    fn remember(&mut self, question: Question, answer: Answer, nodes: u64) {
        let Some(key) = question.key else { return };
        let bounds = Bounds::proved_by(answer.score, question.target);
        self.newly_filled += usize::from(Entry::store(self.table, key, bounds, nodes));
        if self.newly_filled >= 1024 {
            self.table.grow_if_crowded(std::mem::take(&mut self.newly_filled));
        }
    }

    /// The key under which the table knows a position.
    #[inline(always)]
    pub(super) fn key_of(&mut self, game: &G) -> Option<Key> {
        let mut key = game.key()?;
        // Only a margin moves with the lead; a draw by repetition or a win in so many plies does not.
        if key.banked != 0 && (self.repetition.is_some() || game.properties().max_margin.is_none())
        {
            key = key.unbanked();
        }
        self.exact_keys &= key.exact;
        self.table.prefetch(key.tag);
        Some(key)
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
    fn check_game(&mut self, game: &G) -> Result<(), Halt> {
        game.failure().map_or(Ok(()), |failure| Err(self.fail(Error::Game(failure))))
    }

    #[cold]
    fn look_around(&mut self) -> Result<(), Halt> {
        if !self.meter.may_go_on() {
            return Err(Halt::Spent);
        }
        if self.heartbeat.as_mut().is_some_and(|heartbeat| !heartbeat()) {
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

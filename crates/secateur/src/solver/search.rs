//! The heart of the solver: alpha-beta with a null window.
//!
//! The textbook asks "what is this position worth?" within a window. This asks only "is it worth
//! at least `target`?", the window `(target - 1, target)`, in which the first move that reaches
//! the target is a cutoff. The answer is fail-soft: a lower bound if it reaches the target, and
//! otherwise an upper bound.

use super::entry::Entry;
use super::lookout::arrives_in_time;
use super::premises::may_depend_on_path;
use super::question::{Answer, Halt, Question};
use super::team::WORTH_SHARING;
use super::worker::{Child, Frame, Worker};
use crate::cpu::{Avx2, Cpu, Portable};
use crate::game::Bounds;
use crate::{Error, Game, Moves, Node, Score, stack};

impl<G: Game> Worker<'_, G> {
    /// Whether `game`, which goes on, is worth at least `target`.
    pub(super) fn ask(&mut self, game: &mut G, target: Score) -> Result<Score, Halt> {
        let key = game.key().map(|key| self.table_key(game, key));
        let question = Question { key, target, ply: 0 };
        let answer = match Avx2::detect() {
            Some(cpu) => self.answer(cpu, game, question),
            None => self.answer(Portable, game, question),
        };
        self.table.grow_if_crowded(std::mem::take(&mut self.newly_filled));
        self.check_game(game).and(answer).map(|answer| answer.score)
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
            if may_depend_on_path(game) && self.shelf > 0 {
                self.follow_first_shelf(target, frame);
            }
            self.order.prepare(frame.order);
        }
        self.search_children(cpu, game, question, frame, best)
    }

    /// Searches the waiting children in turn, until one reaches the target. `best` is the most
    /// that the other moves can score.
    #[inline(always)]
    fn search_children<C: Cpu>(
        &mut self,
        cpu: C,
        game: &mut G,
        question: Question,
        frame: Frame,
        mut best: Score,
    ) -> Result<Answer, Halt> {
        let target = question.target;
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
        (question.ply > 0 && self.lookout.premises.allows_shortcuts()).then_some(score)
    }

    /// Puts the search moves on the stack, and returns the most that the others can score.
    #[inline(always)]
    fn list_moves<C: Cpu>(&mut self, game: &G, question: Question) -> Result<Score, Halt> {
        let (premises, mut out) = (self.lookout.premises, Moves::onto(&mut self.moves));
        game.search_moves(&Node::exact::<C>(question.target), &mut out);
        if may_depend_on_path(game)
            && !out.is_whole
            && !premises.allows_fewer_moves(question.target)
        {
            out.restore(game);
        }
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
        let mut bounds = Entry::find(self.table, key?);
        if may_depend_on_path(parent) && self.shelf > 0 {
            bounds = bounds.and(self.on_first_shelf(slot).despite_draws());
        }
        let score = way.up(bounds.answer(way.down(target))?);
        arrives_in_time(score, parent.plies_left()).then_some(score)
    }

    /// What is known of a child with fewer positions closed.
    #[inline(always)]
    fn on_first_shelf(&self, slot: usize) -> Bounds {
        let key = self.children[slot].key;
        key.map_or(Bounds::UNKNOWN, |key| Entry::find(self.table, key.shelved(self.shelf)))
    }

    /// Puts first the children that reach the target with fewer positions closed. Most still do.
    #[inline(never)]
    fn follow_first_shelf(&mut self, target: Score, frame: Frame) {
        for at in frame.order..self.order.len() {
            let (slot, _) = self.order.get(at);
            if self.children[slot].way.bounds_up(self.on_first_shelf(slot)).lower >= target {
                self.order.set_rank(at, i32::MAX);
            }
        }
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
                if !stack::is_checkpoint::<G>(question.ply, below.ply) {
                    this.answer(cpu, child, below)
                } else if below.ply <= stack::max_ply::<G>() {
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

    #[inline(always)]
    fn remember(&mut self, question: Question, answer: Answer, nodes: u64) {
        let Some(key) = question.key else { return };
        let bounds = Bounds::proved_by(answer.score, question.target);
        self.newly_filled += usize::from(Entry::store(self.table, key, bounds, nodes));
        if self.newly_filled >= 1024 {
            self.table.grow_if_crowded(std::mem::take(&mut self.newly_filled));
        }
    }
}

//! The heart of the solver: alpha-beta with a null window.
//!
//! The textbook asks "what is this position worth?" within a window. This asks only "is it worth
//! at least `target`?", the window `(target - 1, target)`, in which the first move that reaches
//! the target is a cutoff. The answer is fail-soft: a lower bound if it reaches the target, and
//! otherwise an upper bound.

use super::corrections::{Rows, corrects};
use super::entry::{Entry, TableKey};
use super::forecast::Fork;
use super::learning::learns;
use super::lookout::arrives_in_time;
use super::premises::may_depend_on_path;
use super::question::{Answer, Halt, Question};
use super::team::WORTH_SHARING;
use super::worker::{Child, Frame, Worker};
use crate::cpu::{Avx2, Cpu, Portable};
use crate::game::{Bounds, Way};
use crate::{Error, Game, Moves, Node, Score, stack};

/// A model orders the moves of a well-ordered game only so far down.
const JUDGED_PLIES: u32 = 4;

/// The nodes that a proof must have taken.
const WORTH_A_SECOND_ENTRY: u64 = 64;

/// A child's key, and the way to it.
type Descent = (Option<TableKey>, Way);

impl<G: Game> Worker<'_, G> {
    /// Whether `game`, which goes on, is worth at least `target`.
    pub(super) fn ask(&mut self, game: &mut G, target: Score) -> Result<Score, Halt> {
        let key = self.image_key(game).or_else(|| Some(self.table_key(game, game.key()?)));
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
                let nodes = self.meter.nodes - nodes_before;
                if learns(game) {
                    self.learn(question, frame, answer, nodes);
                }
                // One position is entered again as quickly as it is looked up.
                if self.leave(question, frame, answer) && (!learns(game) || nodes > 1) {
                    let bounds = Bounds::proved_by(answer?.score, question.target);
                    self.remember(question.key, bounds, nodes);
                    if learns(game) && self.images.is_some() && may_depend_on_path(game) {
                        self.remember_apart(game, bounds, nodes);
                    }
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
            return Ok(Answer::without_move(score));
        }
        let mut best = self.list_moves::<C>(game, question)?;
        if learns(game)
            && let Some(answer) =
                self.try_finisher(game, (question.ply, target), Some(frame.moves))?
        {
            return Ok(answer);
        }
        let has_hunch = learns(game)
            && self.consultant.is_none()
            && self.follow_hunch(game, question.ply, frame);
        // A hunch is entered without a look at the table, whose bucket has arrived by now.
        if learns(game)
            && let Some(answer) = self.recall_own(game, question)
        {
            return Ok(answer);
        }

        // 1. Ask the game about every child before searching any: one may settle it for nothing.
        //    Only a hunch is searched at once.
        for index in 0..(self.moves.len() - frame.moves) as u32 {
            match self.glance(cpu, game, question, (frame, index), has_hunch && index == 0)? {
                Some(score) if score >= target => return Ok(Answer { score, index }),
                Some(score) => best = best.max(score),
                None => {}
            }
        }

        if self.consultant.is_some() {
            match self.consult_children(game, target, frame)? {
                answer if answer.score >= target => return Ok(answer),
                answer => best = best.max(answer.score),
            }
        }

        // 2. Ask the table about those left. The glance has had time to prefetch their buckets.
        for slot in frame.children..self.children.len() {
            let Child { key, way, index, .. } = self.children[slot];
            match self.recall(game, (key, way), target) {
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
        }
        let rows = if corrects(game) { self.correct_ranks(game, frame) } else { None };
        if learns(game) {
            self.rank_by_merit(game, question, frame, has_hunch);
        } else if self.judge.is_some() && question.ply < JUDGED_PLIES {
            self.rank_by_model(game, frame);
        }
        if self.order.len() - frame.order > 1 {
            if may_depend_on_path(game) && self.shelf > 0 {
                self.follow_first_shelf(target, frame);
            }
            self.order.prepare(frame.order);
        }
        let nodes_before = self.meter.nodes;
        let answer = self.search_children(cpu, game, question, (frame, rows), best)?;
        if let Some(rows) = &rows
            && answer.score >= target
        {
            self.learn_corrections(rows, (frame, answer.index), self.meter.nodes - nodes_before);
        }
        Ok(answer)
    }

    /// Searches the waiting children in turn, until one reaches the target. `best` is the most
    /// that the other moves can score.
    #[inline(always)]
    fn search_children<C: Cpu>(
        &mut self,
        cpu: C,
        game: &mut G,
        question: Question,
        (frame, rows): (Frame, Option<Rows>),
        mut best: Score,
    ) -> Result<Answer, Halt> {
        let target = question.target;
        let (mut eldest, mut has_company, nodes_before) = (true, false, self.meter.nodes);
        while let Some(slot) = self.order.pop_best(frame.order) {
            // An elder sibling's search may have come across this position too.
            let Child { key, way, index, .. } = self.children[slot];
            let known = if eldest { None } else { self.recall(game, (key, way), target) };
            eldest = false;
            if let Some(rows) = &rows {
                self.last_moves = rows.after(self.children[slot].name);
            }
            let is_shared = has_company || self.meter.nodes - nodes_before >= WORTH_SHARING;
            self.forecast.note(question.ply, || Fork {
                mover: game.to_move(),
                moves: (self.moves.len() - frame.moves) as u32,
                waiting: (self.order.len() - frame.order) as u32,
                next_ply: question.ply + u32::from(way.plies),
            });
            let score = match known {
                Some(score) => score,
                None if self.leave_to_teammate(slot, is_shared) => {
                    has_company = true;
                    continue;
                }
                None => self.with_child(
                    game,
                    frame,
                    slot,
                    #[inline(always)]
                    |this, child| this.descend(cpu, child, question, (frame, index), (key, way)),
                )?,
            };
            if score >= target {
                return Ok(Answer { score, index });
            }
            best = best.max(score);
        }
        Ok(Answer::without_move(best))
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

    /// The answer that the table has for the position, unless this is the root, which needs a move.
    #[inline(always)]
    fn recall_own(&self, game: &G, question: Question) -> Option<Answer> {
        let score = Entry::find(self.table, question.key?).answer(question.target)?;
        let holds = question.ply > 0 && arrives_in_time(score, game.plies_left());
        holds.then_some(Answer::without_move(score))
    }

    /// The bound from the table that settles a child, as its parent sees it.
    #[inline(always)]
    fn recall(&self, parent: &G, (key, way): Descent, target: Score) -> Option<Score> {
        let mut bounds = Entry::find(self.table, key?);
        if may_depend_on_path(parent) && self.shelf > 0 {
            bounds = bounds.and(self.on_first_shelf(key).despite_draws());
        }
        let score = way.up(bounds.answer(way.down(target))?);
        arrives_in_time(score, parent.plies_left()).then_some(score)
    }

    /// What is known of a child with fewer positions closed.
    #[inline(always)]
    fn on_first_shelf(&self, key: Option<TableKey>) -> Bounds {
        key.map_or(Bounds::UNKNOWN, |key| Entry::find(self.table, key.shelved(self.shelf)))
    }

    /// Puts first the children that reach the target with fewer positions closed. Most still do.
    #[inline(never)]
    fn follow_first_shelf(&mut self, target: Score, frame: Frame) {
        for at in frame.order..self.order.len() {
            let Child { key, way, .. } = self.children[self.order.get(at).0];
            if way.bounds_up(self.on_first_shelf(key)).lower >= target {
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
    pub(super) fn descend<C: Cpu>(
        &mut self,
        cpu: C,
        child: &mut G,
        question: Question,
        listed: (Frame, u32),
        (key, way): Descent,
    ) -> Result<Score, Halt> {
        let (target, ply) = (way.down(question.target), question.ply + u32::from(way.plies));
        let (below, nodes_before) = (Question { key, target, ply }, self.meter.nodes);
        if learns(child) {
            self.play(listed, ply);
        }
        let answer = if !stack::is_checkpoint::<G>(question.ply, ply) {
            self.answer(cpu, child, below)
        } else if ply <= stack::max_ply::<G>() {
            stack::with_room::<G, _>(|| self.answer(cpu, child, below))
        } else {
            Err(Halt::TooDeep)
        };
        if learns(child) {
            self.take_back(listed);
        }
        let score = way.up(match answer {
            Ok(answer) => answer.score,
            Err(Halt::Overtaken) => self.teammates_answer(below)?,
            Err(halt) => return Err(halt),
        });
        if learns(child) {
            self.note(question, listed, score, 1 + self.meter.nodes - nodes_before);
        }
        Ok(score)
    }

    /// The later shelves know no images, so they look for a costly proof under the game's own key.
    #[inline(never)]
    fn remember_apart(&mut self, game: &G, bounds: Bounds, nodes: u64) {
        if nodes >= WORTH_A_SECOND_ENTRY {
            let key = game.key().map(|key| self.lookout.premises.table_key(game, key));
            self.exact_keys &= key.is_none_or(|key| key.exact);
            self.remember(key, bounds, nodes);
        }
    }

    #[inline(always)]
    fn remember(&mut self, key: Option<TableKey>, bounds: Bounds, nodes: u64) {
        let Some(key) = key else { return };
        self.newly_filled += usize::from(Entry::store(self.table, key, bounds, nodes));
        if self.newly_filled >= 1024 {
            self.table.grow_if_crowded(std::mem::take(&mut self.newly_filled));
        }
    }
}

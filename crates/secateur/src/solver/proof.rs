//! Finds one position's score by choosing which targets to ask about.
//!
//! A question near an extreme ("is there a win at once?") is quick, since the game's bounds end
//! every line early. It settles a short win long before any other could. But a long fight is
//! settled soonest from the likeliest score outwards. Nobody knows which a position is, so the
//! two take turns, with [more nodes](super::pace) each round; the table carries their work over. In a game
//! that repeats, the [graph](super::graph) takes a turn too.

use super::frontier::{Frontier, Knowledge};
use super::graph::Graph;
use super::memory::Memory;
use super::pace::Pace;
use super::question::Halt;
use super::request::Precision;
use super::run::Run;
use crate::budget::Meter;
use crate::cpu::Portable;
use crate::game::Bounds;
use crate::reference::Hazards;
use crate::{Game, Node, Score};

/// How much to find out.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub(super) precision: Precision,
    /// A move that gets the lower bound.
    pub(super) best_move: bool,
}

/// What is known about one position so far.
pub(super) struct Proof<G: Game> {
    game: G,
    goal: Goal,
    /// Whether the caller asked about this position, and so wants to hear of its progress.
    is_root: bool,
    pub(super) bounds: Bounds,
    /// A move that gets `bounds.lower`.
    pub(super) best_move: Option<G::Move>,
    /// Where the solver's graph can grow, once it is this position's.
    frontier: Option<Frontier<G>>,
    /// The score to ask about next, how far to step past the answer, and which way the last went.
    guess: Score,
    streak: i32,
}

impl<G: Game> Proof<G> {
    /// A proof about `game`, whose score is known to be within `bounds`.
    pub(super) fn new(game: G, bounds: Bounds, goal: Goal, is_root: bool) -> Self {
        let limit = game.properties().best_score();
        let bounds = bounds.and(Bounds { lower: -limit, upper: limit });
        Self {
            game,
            goal,
            is_root,
            bounds,
            best_move: None,
            frontier: None,
            guess: Score::DRAW,
            streak: 0,
        }
    }

    /// Works until the goal is reached. After a halt, the bounds and the move are still true.
    pub(super) fn complete(&mut self, run: &mut Run<'_, '_, G>) -> Result<(), Halt> {
        if self.probe(run, Score::DRAW)? {
            return Ok(());
        }
        self.read_graph(run)?;
        let wants_guess = self.goal.precision == Precision::Score && !self.has_bounds();
        let guess = if wants_guess { run.guess(&mut self.game)? } else { None };
        let knows_where_to_look =
            guess.is_some() || matches!(self.goal.precision, Precision::Target(_));
        self.guess = guess.unwrap_or(Score::DRAW);
        let open = (!knows_where_to_look).then_some(self.bounds);
        let mut pace = Pace::new(&self.game, run.premises().cyclic, open);
        while !self.is_complete() {
            if run.premises().cyclic {
                self.take_turns_among_cycles(run, &pace)?;
            } else if knows_where_to_look {
                self.work_outwards(run, pace.alone())?;
            } else {
                let wins_before = run.wins_met();
                unless_given_up(self.work_inwards(run, &pace))?;
                pace.is_race = run.wins_met() > wins_before;
                self.work_outwards(run, pace.outwards(self.bounds, self.goal.precision))?;
            }
            pace.next_round();
        }
        Ok(())
    }

    /// Only working inwards is sure to end here, and it finds nothing but wins.
    fn take_turns_among_cycles(
        &mut self,
        run: &mut Run<'_, '_, G>,
        pace: &Pace,
    ) -> Result<(), Halt> {
        unless_given_up(self.work_inwards(run, pace))?;
        let outwards = self.work_outwards(run, pace.effort / 8);
        if outwards == Err(Halt::TooDeep)
            && !self.can_work_backwards()
            && self.game.properties().drawn_at.is_none()
        {
            return outwards;
        }
        unless_given_up(outwards)?;
        if !self.is_complete() && self.can_work_backwards() {
            self.work_backwards(run, pace.effort)?;
        }
        Ok(())
    }

    /// Asks about the best score still possible and the worst, in turn.
    fn work_inwards(&mut self, run: &mut Run<'_, '_, G>, pace: &Pace) -> Result<(), Halt> {
        let end = run.budget.nodes().saturating_add(pace.effort);
        run.reporter.is_on_main_question = false;
        while !self.has_bounds() {
            // The end at which the game would be over sooner is the cheaper one.
            let (Bounds { lower, upper }, stride) = (self.bounds, pace.stride(self.bounds));
            let target = if upper >= -lower { upper.0 - stride } else { lower.0 + 1 + stride };
            self.ask(run, Score(target), end)?;
        }
        Ok(())
    }

    /// Asks about the likeliest score, then about the bound that came back (Plaat's MTD(f)).
    fn work_outwards(&mut self, run: &mut Run<'_, '_, G>, nodes: u64) -> Result<(), Halt> {
        let end = run.budget.nodes().saturating_add(nodes);
        run.reporter.is_on_main_question = true;
        while !self.is_complete() {
            let Bounds { lower, upper } = self.bounds;
            let guess = match self.goal.precision {
                Precision::Score => self.guess,
                Precision::Outcome => Score::DRAW,
                Precision::Target(target) => target,
            };
            // With the bounds found, all that is missing is a move that gets the lower one.
            let target = if self.has_bounds() { lower } else { guess.clamp(lower.next(), upper) };
            match self.ask(run, target, end) {
                Err(Halt::SliceOver) => break,
                asked => asked?,
            }
            run.reporter.answered(run.budget);
            self.step_on(target);
        }
        Ok(())
    }

    /// Moves the guess past the latest answer, in growing steps if they keep going one way.
    fn step_on(&mut self, target: Score) {
        let Bounds { lower, upper } = self.bounds;
        let direction = if lower >= target { 1 } else { -1 };
        self.streak = direction + if self.streak.signum() == direction { self.streak } else { 0 };
        let step = ((1 << (self.streak.abs() - 6).clamp(0, 16)) - 1).min((upper.0 - lower.0) / 2);
        self.guess = if direction > 0 { Score(lower.0 + 1 + step) } else { Score(upper.0 - step) };
    }

    /// Grows a graph from this position, in place of the one that the solver has kept.
    fn work_backwards(&mut self, run: &mut Run<'_, '_, G>, nodes: u64) -> Result<(), Halt> {
        let frontier = match &mut self.frontier {
            Some(frontier) => frontier,
            empty => {
                let (graph, frontier) = Graph::new(&self.game, run.premises());
                run.memory.graph = Some(graph);
                empty.insert(frontier)
            }
        };
        let Memory { graph: Some(graph), graph_bytes, shelves, .. } = run.memory else {
            return Ok(());
        };
        let nodes = frontier.share(graph, nodes);
        let source = run.aids.source.as_ref().filter(|source| !source.terms.is_counted);
        let database = source.map(|source| source.consultant(Hazards::NONE));
        let knowledge = Knowledge { premises: &shelves[run.shelf], database };
        let grown = frontier.grow(graph, &knowledge, *graph_bytes, nodes, run.budget);
        run.findings.hashed_keys |= graph.has_hashed_keys;
        if !run.check(&self.game, grown)? {
            return Err(Halt::Spent);
        }
        self.read_graph(run)?;
        if let Memory { graph: Some(graph), table, .. } = run.memory
            && self.has_bounds()
        {
            graph.remember(table, run.shelf);
        }
        Ok(())
    }

    fn can_work_backwards(&self) -> bool {
        self.frontier.as_ref().is_none_or(Frontier::can_grow)
    }

    /// Adds what the solver's graph proves, if it has this position.
    fn read_graph(&mut self, run: &mut Run<'_, '_, G>) -> Result<(), Halt> {
        let Memory { graph: Some(graph), shelves, .. } = run.memory else { return Ok(()) };
        let judged = graph.judge_moves(&mut self.game, &shelves[run.shelf], run.budget);
        Meter::new(run.budget).nodes += judged.len() as u64;
        run.check(&self.game, Ok(()))?;
        let Some(bounds) = judged.iter().map(|(_, bounds)| *bounds).reduce(Bounds::or) else {
            return Ok(());
        };
        self.learn(run, bounds);
        if let Some((mv, _)) = judged.into_iter().find(|(_, each)| each.lower >= self.bounds.lower)
        {
            self.best_move = Some(mv);
        }
        Ok(())
    }

    /// Finds out whether the score reaches `target`, unless the run's nodes reach `end` first.
    fn ask(&mut self, run: &mut Run<'_, '_, G>, target: Score, end: u64) -> Result<(), Halt> {
        let wants_move = self.has_bounds();
        self.probe(run, target)?;
        if self.is_complete() || (!wants_move && self.bounds.answer(target).is_some()) {
            return Ok(());
        }
        let slice = end.saturating_sub(run.budget.nodes());
        let (score, best_move) = run.ask(&mut self.game, target, slice)?;
        if score < target && wants_move {
            // The game's bounds contradict its rules, or two hashed keys collided.
            self.goal.best_move = false;
            return Ok(());
        }
        self.learn(run, Bounds::proved_by(score, target));
        if score >= target && score >= self.bounds.lower {
            self.best_move = best_move;
        }
        Ok(())
    }

    /// Adds what the game and a database know, and returns whether it is over.
    fn probe(&mut self, run: &mut Run<'_, '_, G>, target: Score) -> Result<bool, Halt> {
        let probe = run.premises().temper(self.game.probe(&Node::exact::<Portable>(target)));
        Meter::new(run.budget).nodes += 1 + probe.nodes;
        let admitted = probe.over.map_or(Ok(()), |outcome| self.game.properties().admit(outcome));
        run.check(&self.game, admitted)?;
        let looked_up =
            if probe.over.is_none() { run.consult(&self.game) } else { Bounds::UNKNOWN };
        self.learn(run, Bounds::of(&probe).and(looked_up));
        self.best_move = self.best_move.take().or(probe.forced);
        Ok(probe.over.is_some())
    }

    fn learn(&mut self, run: &mut Run<'_, '_, G>, bounds: Bounds) {
        if bounds.lower > self.bounds.lower {
            self.best_move = None;
        }
        self.bounds = self.bounds.and(bounds);
        if self.is_root {
            run.reporter.narrowed(self.bounds, run.budget);
        }
    }

    fn has_bounds(&self) -> bool {
        match self.goal.precision {
            _ if self.bounds.score().is_some() => true,
            Precision::Score => false,
            Precision::Outcome => self.bounds.excludes_draw(),
            Precision::Target(target) => self.bounds.answer(target).is_some(),
        }
    }

    fn is_complete(&self) -> bool {
        let is_missed =
            matches!(self.goal.precision, Precision::Target(target) if self.bounds.upper < target);
        self.has_bounds() && (!self.goal.best_move || self.best_move.is_some() || is_missed)
    }
}

/// An attempt that ran out of nodes or depth is no reason to stop: another takes its turn.
fn unless_given_up(attempt: Result<(), Halt>) -> Result<(), Halt> {
    match attempt {
        Err(Halt::SliceOver | Halt::TooDeep) => Ok(()),
        _ => attempt,
    }
}

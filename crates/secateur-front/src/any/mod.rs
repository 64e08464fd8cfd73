//! Any game as one type.
//!
//! An [`AnyGame`] passes every hook on to the game inside it, so whatever works on a [`Game`] can
//! be compiled once, for this one. Only the solver, the engine and perft, in which a node's speed
//! counts, are compiled for each game, and are entered through `searches.rs`.

mod boards;
mod databases;
mod equality;
mod eraser;
mod learning;
mod moves;
mod notation;
mod plain;
mod rules;
mod searches;

use std::any::Any;
use std::error::Error;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;
use std::time::{Duration, Instant};

use secateur::internal::Diagram;
use secateur::{
    Game, Key, LayoutError, Moves, Node, Outcome, Player, Probe, Properties, Pruning, Stop,
};
use secateur_learn::internal::Seen;
use secateur_tree::Number;

pub use databases::{AnyBook, AnyDatabase, AnyPositions};
pub use eraser::{Eraser, Lacking};
pub use moves::AnyMove;
pub(crate) use searches::{AnyEngine, AnySolver, Setup};

/// A position of any game. [`erase!`](crate::erase) makes one.
pub struct AnyGame {
    position: Box<dyn rules::Rules>,
    kind: Arc<Kind>,
}

/// What a game has beyond the [`Game`] trait. All its positions share this.
#[derive(Clone)]
struct Kind {
    engine: searches::MakeEngine,
    exact: Option<searches::Exact>,
    notation: Option<&'static dyn notation::Speaks>,
    /// Whether the notation reads what it writes.
    is_readable: bool,
    picture: Option<fn(&AnyGame) -> String>,
    board: Option<Draw>,
    sight: Option<Arc<dyn learning::AnySight>>,
    /// An `Aid` of the game inside.
    aid: Option<Arc<dyn Any + Send + Sync>>,
    /// Evaluates in place of the game.
    judge: Option<Arc<Seen<AnyGame>>>,
    equality: Option<&'static dyn equality::Compares>,
    /// The ways in which a database can tell its positions apart, the best last.
    reach: Vec<databases::Reach>,
    number: Option<databases::Number>,
    /// What a database calls it, if not its name in the registry.
    label: Option<fn(&AnyGame) -> String>,
    estimate: fn(i32) -> Number,
    has_open_margins: bool,
    recast: Option<fn(&AnyGame) -> bool>,
    most_threads: usize,
    stop: Option<Stop>,
}

/// Gives a position's board.
pub type Draw = fn(&AnyGame) -> Result<Diagram, LayoutError>;

/// Stands for the type `G` behind a trait object.
struct Of<G>(PhantomData<fn() -> G>);

impl AnyGame {
    /// The game inside, if it is a `G`.
    pub fn downcast<G: 'static>(&self) -> Option<&G> {
        (&*self.position as &dyn Any).downcast_ref()
    }

    /// How many of the `asked` threads the game can use.
    pub fn threads(&self, asked: usize) -> usize {
        asked.min(self.kind.most_threads)
    }

    /// The position's board, if the game has one.
    pub fn board(&self) -> Option<Result<Diagram, LayoutError>> {
        self.kind.board.map(|draw| draw(self))
    }

    pub(crate) fn draws(&self) -> Option<Draw> {
        self.kind.board
    }

    pub(crate) fn has_open_margins(&self) -> bool {
        self.kind.has_open_margins
    }

    /// Does `work` again whenever the game has been [recast](Eraser::recasting), with what is left
    /// of the `time`.
    pub(crate) fn recasting<T>(
        &self,
        time: Option<Duration>,
        mut work: impl FnMut(Option<Duration>) -> T,
    ) -> T {
        let Some(recast) = self.kind.recast else { return work(time) };
        let (started, mut done) = (Instant::now(), work(time));
        while recast(self) {
            done = work(time.map(|time| time.saturating_sub(started.elapsed())));
        }
        done
    }

    /// What an [evaluation](Game::evaluate) stands for.
    pub fn estimates(&self) -> fn(i32) -> Number {
        self.kind.estimate
    }

    /// What the estimate among the engine's values stands for.
    pub fn engine_estimates(&self) -> fn(i32) -> Number {
        let payoff = |thousandths| crate::expected::number(f64::from(thousandths) / 1000.0);
        if self.is_duel() { self.kind.estimate } else { payoff }
    }

    /// The same game, but one that [fails](Game::failure) once `stop` is stopped: for work that
    /// takes no limits.
    #[must_use]
    pub fn failing_at(self, stop: &Stop) -> Self {
        Self {
            kind: Arc::new(Kind { stop: Some(stop.clone()), ..Kind::clone(&self.kind) }),
            ..self
        }
    }

    /// `result`, unless the game has failed, after which its answers mean nothing.
    ///
    /// # Errors
    /// With the game's [failure](Game::failure).
    pub fn unless_failed<T>(&self, result: T) -> Result<T, secateur::Error> {
        self.failure().map_or(Ok(result), |failure| Err(secateur::Error::Game(failure)))
    }

    fn typed<G: 'static>(&self) -> &G {
        self.downcast().expect(ONE_GAME)
    }

    fn into_typed<G: 'static>(self) -> G {
        *(self.position as Box<dyn Any>).downcast().expect(ONE_GAME)
    }

    /// Another position of this game.
    fn holding(&self, position: Box<dyn rules::Rules>) -> Self {
        Self { position, kind: self.kind.clone() }
    }
}

const ONE_GAME: &str = "the positions and moves are of one game";

#[warn(clippy::missing_trait_methods, reason = "a hook that is left out would go unchecked")]
impl Game for AnyGame {
    type Move = AnyMove;

    fn to_move(&self) -> Player {
        self.position.to_move()
    }

    fn moves(&self, out: &mut Moves<'_, AnyMove>) {
        self.position.list(rules::List::Legal, out);
    }

    fn play(&mut self, mv: AnyMove) {
        self.position.play(&mv);
    }

    fn outcome(&self) -> Option<Outcome> {
        self.position.outcome()
    }

    fn evaluate(&self) -> i32 {
        self.kind.judge.as_ref().map_or_else(|| self.position.evaluate(), |seen| seen.judge()(self))
    }

    fn has_evaluation(&self) -> bool {
        self.kind.judge.is_some() || self.position.has_evaluation()
    }

    fn chance_to_move(&self) -> bool {
        self.position.chance_to_move()
    }

    fn chance_weight(&self, mv: &AnyMove) -> f64 {
        self.position.chance_weight(mv)
    }

    fn seat_to_move(&self) -> usize {
        self.position.seat_to_move()
    }

    fn seat_payoff(&self, seat: usize) -> f64 {
        self.position.seat_payoff(seat)
    }

    fn seat_estimate(&self, seat: usize) -> f64 {
        let own = || self.position.seat_estimate(seat);
        self.kind.judge.as_ref().map_or_else(own, |seen| seen.seer()(self, seat))
    }

    fn is_duel(&self) -> bool {
        self.position.is_duel()
    }

    fn key(&self) -> Option<Key> {
        self.position.key()
    }

    fn probe(&self, node: &Node) -> Probe<AnyMove> {
        self.position.probe(node)
    }

    fn search_moves(&self, node: &Node, out: &mut Moves<'_, AnyMove>) {
        self.position.list(rules::List::Searched(node), out);
    }

    fn rank(&self, node: &Node) -> i32 {
        self.position.rank(node)
    }

    fn with_move<R>(&mut self, mv: AnyMove, visit: impl FnOnce(&mut Self) -> R) -> R {
        let (mut visit, mut result) = (Some(visit), None);
        self.position.with_move(&mv, &mut |position| {
            let mut child = Self { position, kind: self.kind.clone() };
            result = visit.take().map(|visit| visit(&mut child));
            child.position
        });
        result.expect("`with_move` can only get its result from the visit")
    }

    fn noisy_moves(&self, out: &mut Moves<'_, AnyMove>) {
        self.position.list(rules::List::Noisy, out);
    }

    fn threatened(&self) -> bool {
        self.position.threatened()
    }

    fn extends(&self) -> bool {
        self.position.extends()
    }

    fn null_move(&self) -> Option<Self> {
        self.position.null_move().map(|skipped| self.holding(skipped))
    }

    fn move_index(&self, mv: &AnyMove) -> Option<usize> {
        self.position.move_index(mv)
    }

    fn families(&self) -> impl IntoIterator<Item = u64> {
        self.position.families()
    }

    fn pruning(&self) -> Pruning {
        self.position.pruning()
    }

    fn settle(&self, node: &Node) -> Probe<AnyMove> {
        self.position.settle(node)
    }

    fn scouting(&self) -> u32 {
        self.position.scouting()
    }

    fn properties(&self) -> Properties {
        self.position.properties()
    }

    fn drawn_by_rule(&self) -> bool {
        self.position.drawn_by_rule()
    }

    fn may_still_win(&self, player: Player) -> bool {
        self.position.may_still_win(player)
    }

    fn plies_left(&self) -> Option<u32> {
        self.position.plies_left()
    }

    fn failure(&self) -> Option<Box<dyn Error + Send + Sync>> {
        let is_stopped = || self.kind.stop.as_ref().is_some_and(Stop::is_stopped);
        self.position.failure().or_else(|| is_stopped().then(|| "the search was stopped".into()))
    }
}

impl Clone for AnyGame {
    fn clone(&self) -> Self {
        self.holding(self.position.duplicate())
    }
}

impl fmt::Debug for AnyGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnyGame").finish_non_exhaustive()
    }
}

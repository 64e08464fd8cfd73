//! Looks for chance hidden in `play`, by playing the same random games twice.
//!
//! A search would take each roll of a die for the only one, and prove a win that rests on luck.

use std::time::Duration;

use fastrand::Rng;
use web_time::Instant;

use crate::{Error, Game, Outcome, Player, after_move, legal_moves, stack};

/// The moves that a search may list for this, which is a few hundred positions' worth.
const EFFORT: usize = 1_000;
/// A search under a time limit spends at most this part of it.
const TIME_SHARE: u32 = 16;
/// In a slow game it ends sooner.
const MOST_TIME: Duration = Duration::from_millis(50);
const LONGEST_GAME: u32 = 250;

/// Refuses a game that shows chance in a short trial, of lines up to `depth` plies long.
#[inline(never)]
pub(crate) fn rule_out<G: Game>(game: &G, depth: u32, time: Duration) -> Result<(), Error> {
    let started = Instant::now();
    let has_time = || started.elapsed() < MOST_TIME.min(time / TIME_SHARE);
    let mut trial = Trial::new(EFFORT, depth, &has_time);
    let found = trial.find(&mut game.clone());
    match game.failure() {
        Some(failure) => Err(Error::Game(failure)),
        None => found.map_or(Ok(()), |line| Err(Error::Chance { plies: line.len() })),
    }
}

/// What the rules say of a position. Its key and its evaluation may vary and do no harm.
#[derive(Clone, Copy, PartialEq)]
struct Sight {
    turn: Player,
    outcome: Option<Outcome>,
    moves: usize,
}

/// Random games, each played twice.
pub(crate) struct Trial<'a, M> {
    /// Whether to play on copies, rather than by [`Game::with_move`] as the searches do.
    pub(crate) copies: bool,
    effort: usize,
    depth: usize,
    go_on: &'a dyn Fn() -> bool,
    random: Rng,
    line: Vec<M>,
    /// The positions along the line, when it was first played.
    sights: Vec<Sight>,
}

impl<'a, M: Clone + Eq> Trial<'a, M> {
    pub(crate) fn new(effort: usize, depth: u32, go_on: &'a dyn Fn() -> bool) -> Self {
        let (depth, random) = (depth.min(LONGEST_GAME) as usize, Rng::with_seed(0));
        Self { copies: false, effort, depth, go_on, random, line: Vec::new(), sights: Vec::new() }
    }

    /// Moves that have led to two different positions.
    pub(crate) fn find<G: Game<Move = M>>(&mut self, start: &mut G) -> Option<Vec<M>> {
        const MOST_GAMES: usize = 24;
        for _ in 0..MOST_GAMES.max(self.effort / 100) {
            if self.effort == 0 || !(self.go_on)() {
                break;
            }
            (self.line, self.sights) = Default::default();
            self.walk(start, 0, true);
            if let Some(ply) = self.walk(start, 0, false) {
                self.line.truncate(ply);
                return Some(self.line.clone());
            }
        }
        None
    }

    /// Whether the line that was found ever comes out as it first did, as it would by chance, and
    /// not if each game leaves its traces in the next.
    pub(crate) fn recurs<G: Game<Move = M>>(&mut self, start: &mut G) -> bool {
        (0..200).any(|_| self.walk(start, 0, false).is_none())
    }

    /// Plays a line that `is_new`, or else the last one again. Returns the ply at which that differs.
    fn walk<G: Game<Move = M>>(&mut self, game: &mut G, ply: usize, is_new: bool) -> Option<usize> {
        let moves = legal_moves(game);
        let sight = Sight { turn: game.to_move(), outcome: game.outcome(), moves: moves.len() };
        if is_new {
            self.sights.push(sight);
            self.effort = self.effort.saturating_sub(moves.len().max(4));
            let goes_on = ply < self.depth.min(stack::max_ply::<G>() as usize) && self.effort > 0;
            self.line.extend(self.random.choice(&moves).filter(|_| goes_on).cloned());
        } else if sight != *self.sights.get(ply)? {
            return Some(ply);
        }
        // Moves that compare unequal may only be new objects for the same moves.
        let mv = self.line.get(ply).filter(|mv| moves.contains(mv) && (self.go_on)())?.clone();
        stack::with_room::<G, _>(|| {
            if self.copies {
                self.walk(&mut after_move(game, mv), ply + 1, is_new)
            } else {
                game.with_move(mv, |child| self.walk(child, ply + 1, is_new))
            }
        })
    }
}

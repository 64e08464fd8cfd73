//! Matches between two players of any game: paired openings, parallel games, Elo with its error,
//! and a sequential test that stops as soon as the result is clear.
//!
//! ```
//! use secateur::{Game, Moves, Outcome, Player};
//! use secateur_arena::{Entrant, Match, Turn, random_openings};
//!
//! /// Take one, two or three stones. Whoever takes the last one wins.
//! #[derive(Clone)]
//! struct Pile(u32, Player);
//! # impl Game for Pile {
//! #     type Move = u32;
//! #     fn to_move(&self) -> Player { self.1 }
//! #     fn moves(&self, out: &mut Moves<'_, u32>) { out.extend(1..=self.0.min(3)) }
//! #     fn play(&mut self, take: u32) { *self = Pile(self.0 - take, self.1.opponent()) }
//! #     fn outcome(&self) -> Option<Outcome> { (self.0 == 0).then(|| Outcome::win(self.1.opponent())) }
//! # }
//!
//! let perfect = Entrant::from_fn("perfect", |turn: &Turn<'_, Pile>| (turn.position().0 % 4).max(1));
//! let openings = random_openings(&Pile(41, Player::FIRST), 2, 9, 0);
//! let standing = Match::new(openings).games(100).play(&perfect, &Entrant::random())?;
//! assert!(standing.score() > 0.9);
//! # Ok::<(), secateur_arena::Error>(())
//! ```

mod adjudication;
mod clock;
mod contestant;
mod error;
mod opening;
mod played;
mod referee;
mod schedule;
mod searcher;
mod sprt;
mod standing;

pub use clock::Clocks;
pub use contestant::{Contestant, Entrant, Failure, IllegalMove, Turn};
pub use error::Error;
pub use opening::random_openings;
pub use played::{Ending, Played};
pub use schedule::Match;
pub use searcher::Searcher;
pub use sprt::{Hypothesis, Sprt};
pub use standing::{Elo, Standing};

//! Alpha-beta search that plays, solves and explains any turn-based game of perfect information.
//!
//! Write the four rules of [`Game`] for your position, and every search works on it.
//!
//! ```
//! use secateur::engine::{Engine, Search};
//! use secateur::{Game, Moves, Outcome, Player, Score};
//!
//! /// Take one to three stones. Whoever takes the last one wins.
//! #[derive(Clone)]
//! struct Nim {
//!     stones: u8,
//!     turn: Player,
//! }
//!
//! impl Game for Nim {
//!     type Move = u8;
//!
//!     fn to_move(&self) -> Player {
//!         self.turn
//!     }
//!
//!     fn moves(&self, out: &mut Moves<'_, u8>) {
//!         out.extend(1..=self.stones.min(3));
//!     }
//!
//!     fn play(&mut self, take: u8) {
//!         self.stones -= take;
//!         self.turn = self.turn.opponent();
//!     }
//!
//!     fn outcome(&self) -> Option<Outcome> {
//!         (self.stones == 0).then(|| Outcome::win(self.turn.opponent()))
//!     }
//! }
//!
//! let game = Nim { stones: 10, turn: Player::FIRST };
//! secateur::check(&game)?;
//! assert_eq!(secateur::solve(&game)?.score(), Some(Score::win_in(5)));
//! let analysis = Engine::new().search(&game, Search::new().nodes(10_000))?;
//! assert_eq!(analysis.best_move(), Some(&2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Find mistakes in a game | [`check()`] and [`perft`] |
//! | Prove what a position is worth | [`solver`] |
//! | Find the best move within a budget | [`engine`] |
//! | Run minimax and alpha-beta as they are taught | [`textbook`] |
//! | Read and write moves, and keep a game's history | [`Notation`] and [`Record`] |
//! | Say what a position looks like | [`Board`] |
//! | Explain and draw a search | the crate `secateur-tree` |
//! | Solve a whole game or its endings backwards | the crate `secateur-database`, and [`Numbered`] |
//! | Write a strategy that anyone can verify | the crate `secateur-strategy` |
//! | Measure strength in matches | the crate `secateur-arena` |
//! | Use a built-in game, as the examples here do | the crate `secateur-games` |

mod budget;
mod chance;
pub mod check;
mod cpu;
pub mod engine;
mod error;
mod experience;
mod game;
#[doc(hidden)]
pub mod internal;
mod judge;
mod notation;
mod perft;
mod quota;
mod record;
mod reference;
mod repetition;
mod retrograde;
pub mod solver;
mod sort;
mod stack;
mod table;
pub mod textbook;
mod threads;

pub use budget::Stop;
pub use check::check;
pub use cpu::Avx2;
pub use error::Error;
pub use game::board::{Board, Layout, LayoutError, Symmetry, draw_board};
pub use game::{
    Game, Key, MoveList, Moves, Node, Numbered, Numbering, Outcome, Player, Probe, Properties,
    Pruning, Score, Value, after_move, chance_move, legal_moves,
};
pub use notation::{Notation, NotationError, Sketch};
pub use perft::perft;
pub use record::Record;
pub use reference::Reference;
pub use solver::solve;
pub use threads::Spares;

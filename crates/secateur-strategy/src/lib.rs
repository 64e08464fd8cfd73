//! Strategies that anyone can verify.
//!
//! A solver gives a number, and asks for trust. A [`Strategy`] gives one move at each of a
//! player's turns, against every reply, and [`Strategy::verify`] checks it from the rules alone.
//!
//! ```
//! use secateur::Notation;
//! use secateur::solver::Solver;
//! use secateur_games::TicTacToe;
//! use secateur_strategy::{Export, Strategy};
//!
//! let (start, name) = (TicTacToe::new(), TicTacToe::move_name);
//! let text = Export::new("tictactoe").run(&mut Solver::new(), &start, name)?.to_string();
//!
//! let strategy: Strategy = text.parse()?;
//! let proof = strategy.verify(&start, name)?;
//! assert_eq!(proof.claim().to_string(), "at least draws");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod build;
mod choice;
mod claim;
mod draw;
mod error;
mod export;
mod file;
mod flaw;
mod graph;
mod oracle;
mod read;
mod verify;
mod write;

pub use claim::Claim;
pub use draw::{DrawError, Drawing};
pub use error::ExportError;
pub use export::Export;
pub use file::FileError;
pub use flaw::Flaw;
pub use read::FormatError;
pub use verify::Proof;

use graph::Graph;

/// What a file begins with.
const FIRST_WORD: &str = "secateur-strategy";
/// The version of the file format that this release writes, and the newest that it reads.
const VERSION: u32 = 1;

/// How one player gets what it [claims](Claim), whatever the other does.
///
/// [`Export`] finds one. Its [`Display`](std::fmt::Display) is the text of its file, which
/// [`str::parse`] reads back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strategy {
    subject: Subject,
    claim: Claim,
    graph: Graph,
}

/// What a strategy is about, in its author's words.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Subject {
    game: String,
    rules: String,
    position: String,
}

impl Strategy {
    /// The most positions that a strategy can hold.
    pub const MAX_POSITIONS: usize = 1_000_000_000;

    /// The name of its game.
    pub fn game(&self) -> &str {
        &self.subject.game
    }

    /// The variant of the rules, such as the size of the board.
    pub fn rules(&self) -> &str {
        &self.subject.rules
    }

    /// Where it starts, in the game's notation; empty for the start of the game.
    pub fn position(&self) -> &str {
        &self.subject.position
    }

    /// What it says that it gets. Only [`verify`](Self::verify) shows that it does.
    pub fn claim(&self) -> Claim {
        self.claim
    }

    /// How many positions it holds, of either side. Finished games do not count.
    pub fn positions(&self) -> usize {
        self.graph.len()
    }

    /// The move to play after `moves`, the names of both sides' moves since its start. `None` if
    /// they leave the strategy or end the game. At the opponent's turn this is just one of
    /// the legal moves.
    pub fn move_after(&self, moves: &[impl AsRef<str>]) -> Option<&str> {
        let follow = |node, name: &str| self.graph.edge(node, name, 0)?.next;
        let node = moves.iter().try_fold(self.graph.root()?, |at, mv| follow(at, mv.as_ref()))?;
        self.graph.edges(node).next().map(|edge| edge.name)
    }
}

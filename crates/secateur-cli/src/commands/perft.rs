//! `secateur perft`

use std::io::{self, Write};
use std::num::NonZeroUsize;

use secateur::{Stop, legal_moves, perft};
use secateur_games::catalog::{self, BuiltIn, Visitor};

use crate::arguments::{self, GAME_HELP, POSITION_HELP};
use crate::failure::Result;
use crate::progress::Progress;
use crate::{batch, input, output};

/// Count the lines of play of a given length, to test a game's rules
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  secateur perft connect4 8
  secateur perft othello 6 f5d6 --divide")]
pub struct Perft {
    #[arg(help = GAME_HELP)]
    game: String,
    /// The length of the lines, in plies
    #[arg(allow_negative_numbers = true)]
    depth: u8,
    #[arg(help = POSITION_HELP, allow_hyphen_values = true, value_parser = arguments::operand)]
    position: Option<String>,
    /// First print the count for each first move
    #[arg(long)]
    divide: bool,
    /// Threads, which share the first moves [default: all cores]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = arguments::thread_count)]
    threads: Option<NonZeroUsize>,
}

impl Perft {
    pub fn run(self) -> Result {
        catalog::visit(&self.game, &self)?
    }

    fn count<G: BuiltIn>(&self, game: &G) -> Result<u64> {
        let (depth, moves) = (u32::from(self.depth), legal_moves(game));
        let progress = Progress::start("counting");
        if depth == 0 || moves.is_empty() {
            return Ok(perft(game, depth));
        }
        let below = |mv: &G::Move| {
            (
                game.move_name(mv),
                game.clone().with_move(mv.clone(), |child| perft(child, depth - 1)),
            )
        };
        let workers = vec![below; arguments::threads(self.threads).min(moves.len())];
        let mut total = 0;
        batch::map_in_order(moves.iter(), workers, &Stop::new(), |(name, lines)| {
            total += lines;
            progress.show(&format!("{} lines up to move {name}", output::count(total)));
            if self.divide {
                progress.aside(|| writeln!(io::stdout(), "{name}: {lines}"))?;
            }
            Ok(())
        })?;
        Ok(total)
    }
}

impl Visitor for &Perft {
    type Output = Result;

    fn visit<G: BuiltIn>(self, start: G) -> Result {
        let record = input::position(&start, self.position.as_deref())?;
        let lines = self.count(record.position())?;
        Ok(writeln!(io::stdout(), "{lines}")?)
    }
}

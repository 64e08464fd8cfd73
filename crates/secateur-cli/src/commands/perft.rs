//! `secateur perft`

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::time::Instant;

use secateur::{Stop, legal_moves, perft};
use secateur_games::catalog::{self, BuiltIn, Visitor};
use serde::Serialize;

use crate::arguments::{self, GAME_HELP, POSITION_HELP};
use crate::failure::Result;
use crate::progress::Progress;
use crate::{batch, input, interrupt, output};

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
    #[arg(allow_negative_numbers = true, value_parser = arguments::whole::<u8>)]
    depth: u8,
    #[arg(help = POSITION_HELP, allow_hyphen_values = true, value_parser = arguments::operand)]
    position: Option<String>,
    /// First print the count for each first move
    #[arg(long)]
    divide: bool,
    /// Threads, which share the first moves [default: all cores]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = arguments::thread_count)]
    threads: Option<NonZeroUsize>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Json<'a> {
    position: &'a str,
    depth: u8,
    count: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<FirstMove>>,
    seconds: f64,
}

#[derive(Serialize)]
struct FirstMove {
    #[serde(rename = "move")]
    name: String,
    count: u64,
}

impl Perft {
    pub fn run(self) -> Result {
        catalog::visit(&self.game, &self)?
    }

    /// The count in all, and after each first move.
    fn count<G: BuiltIn>(&self, game: &G) -> Result<(u64, Vec<FirstMove>)> {
        let (depth, moves) = (u32::from(self.depth), legal_moves(game));
        let progress = Progress::start("counting");
        if depth == 0 || moves.is_empty() {
            return Ok((perft(game, depth), Vec::new()));
        }
        let below = |mv: &G::Move| {
            (
                game.move_name(mv),
                game.clone().with_move(mv.clone(), |child| perft(child, depth - 1)),
            )
        };
        let workers = vec![below; arguments::threads(self.threads).min(moves.len())];
        let (mut total, mut firsts) = (0, Vec::new());
        interrupt::last_words("Stopped before any first move was counted.".to_owned());
        batch::map_in_order(moves.iter(), workers, &Stop::new(), |(name, lines)| {
            total += lines;
            let done = firsts.len() + 1;
            let known = format!(
                "{} lines after {done} of {} first moves",
                output::count(total),
                moves.len()
            );
            progress.show(&known);
            interrupt::last_words(format!("Stopped at {known}."));
            if self.divide && !self.json {
                progress.aside(|| writeln!(io::stdout(), "{name}: {lines}"))?;
            }
            firsts.push(FirstMove { name, count: lines });
            Ok(())
        })?;
        Ok((total, firsts))
    }
}

impl Visitor for &Perft {
    type Output = Result;

    fn visit<G: BuiltIn>(self, start: G) -> Result {
        let record = input::position(&start, self.position.as_deref())?;
        let began = Instant::now();
        let (count, moves) = self.count(record.position())?;
        if !self.json {
            return Ok(writeln!(io::stdout(), "{count}")?);
        }
        output::json(&Json {
            position: self.position.as_deref().unwrap_or_default().trim(),
            depth: self.depth,
            count,
            moves: self.divide.then_some(moves),
            seconds: began.elapsed().as_secs_f64(),
        })
    }
}

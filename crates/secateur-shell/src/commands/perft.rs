//! `secateur perft`

use std::io::{self, Write};
use std::time::Instant;

use secateur::{Game, Notation, Stop, legal_moves};
use secateur_front::AnyGame;
use serde::Serialize;

use crate::arguments::{self, POSITION_HELP};
use crate::failure::Result;
use crate::interrupt::Interrupt;
use crate::program::Program;
use crate::progress::Progress;
use crate::{batch, input, output};

/// Count the lines of play of a given length, to test a game's rules
#[derive(clap::Args)]
pub struct Perft {
    game: String,
    /// The length of the lines, in plies
    #[arg(value_parser = arguments::plies)]
    depth: u8,
    #[arg(help = POSITION_HELP, allow_hyphen_values = true, value_parser = arguments::operand)]
    position: Option<String>,
    /// First print the count for each first move
    #[arg(long)]
    divide: bool,
    /// Threads, which share the first moves [default: all cores]
    #[arg(long, value_name = "N", value_parser = arguments::thread_count)]
    threads: Option<usize>,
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
    pub fn run(self, program: &Program) -> Result {
        let position = input::position(&program.game(&self.game)?.start, self.position.as_deref())?;
        let began = Instant::now();
        let moves = self.count(position.game(), &program.interrupt)?;
        let count = if self.depth == 0 { 1 } else { moves.iter().map(|mv| mv.count).sum() };
        if !self.json {
            return Ok(writeln!(io::stdout(), "{count}")?);
        }
        Ok(output::json(&Json {
            position: self.position.as_deref().unwrap_or_default().trim(),
            depth: self.depth,
            count,
            moves: self.divide.then_some(moves),
            seconds: began.elapsed().as_secs_f64(),
        })?)
    }

    fn count(&self, game: &AnyGame, interrupt: &Interrupt) -> Result<Vec<FirstMove>> {
        let Some(below) = u32::from(self.depth).checked_sub(1) else { return Ok(Vec::new()) };
        let branches = game.unless_failed(legal_moves(game))?;
        let (progress, all) = (Progress::start("counting"), branches.len());
        let worker = |mv| -> Result<FirstMove> {
            let name = game.move_name(&mv);
            Ok(FirstMove { name, count: game.clone().with_move(mv, |child| child.perft(below))? })
        };
        let workers = vec![worker; game.threads(arguments::threads(self.threads)).min(all)];
        let (mut total, mut moves) = (0, Vec::new());
        interrupt.last_words("Stopped before any first move was counted.".to_owned());
        batch::map_in_order(branches.into_iter(), workers, &Stop::new(), |first| {
            let first = first?;
            total += first.count;
            let (lines, done) = (output::count(total), moves.len() + 1);
            let known = format!("{lines} lines after {done} of {all} first moves");
            progress.show(&known);
            interrupt.last_words(format!("Stopped at {known}."));
            if self.divide && !self.json {
                progress.aside(|| writeln!(io::stdout(), "{}: {}", first.name, first.count))?;
            }
            moves.push(first);
            Ok(())
        })?;
        Ok(moves)
    }
}

//! `secateur verify`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use secateur_front::Position;
use secateur_front::strategies::{self, Claimed, Finding};
use secateur_strategy::{Drawing, Strategy};
use serde::Serialize;

use crate::failure::{Failure, Result};
use crate::progress::Progress;
use crate::{input, output};

/// Check a strategy from the rules alone, and say what it proves
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  secateur solve tictactoe --strategy tictactoe.strategy
  secateur verify tictactoe.strategy
  secateur verify tictactoe.strategy --draw dot | dot -Tsvg > tictactoe.svg")]
pub struct Verify {
    /// What `solve --strategy` wrote
    file: PathBuf,
    /// Print a picture of a small strategy
    #[arg(long, value_name = "KIND", ignore_case = true, conflicts_with = "json")]
    draw: Option<Picture>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Picture {
    /// Indented lines of moves
    Outline,
    /// A graph of boards, for Graphviz
    Dot,
}

#[derive(Serialize)]
struct Json<'a> {
    passed: bool,
    game: &'a str,
    rules: &'a str,
    position: &'a str,
    #[serde(flatten)]
    claimed: Claimed,
    #[serde(flatten)]
    finding: &'a Finding,
}

impl Verify {
    pub fn run(self) -> Result {
        let opened = Opened::new(&self.file)?;
        let Opened { strategy, start, finding } = &opened;
        let passed = matches!(finding, Finding::Proof { .. });
        match self.draw {
            Some(picture) if passed => {
                let drawing = match picture {
                    Picture::Outline => Drawing::Outline,
                    Picture::Dot => Drawing::Dot,
                };
                write!(io::stdout(), "{}", start.draw(strategy, drawing).map_err(Failure::input)?)?;
            }
            _ if self.json => {
                let (game, rules, position) =
                    (strategy.game(), strategy.rules(), strategy.position());
                let claimed = start.claimed(strategy);
                output::json(&Json { passed, game, rules, position, claimed, finding })?;
            }
            _ => opened.report()?,
        }
        if passed { Ok(()) } else { Err(Failure::Check) }
    }
}

/// A strategy's file, read and verified.
pub struct Opened {
    pub strategy: Strategy,
    start: Position,
    pub finding: Finding,
}

impl Opened {
    pub fn new(path: &Path) -> Result<Self> {
        let _progress = Progress::start("verifying");
        let strategy = Strategy::open(path).map_err(Failure::input)?;
        let start = Position::start(&strategies::game_of(&strategy))
            .map_err(|error| {
                Failure::input(format!("{error}. A strategy for a game of your own is verified by a program that has its rules"))
            })
            .and_then(|start| input::position(&start, Some(strategy.position())))
            .map_err(|failure| failure.within(path.display()))?;
        let finding = start.verify(&strategy);
        Ok(Self { strategy, start, finding })
    }

    /// Says in words what was proved, or why nothing was.
    pub fn report(&self) -> Result {
        let Claimed { player, claim, positions, .. } = self.start.claimed(&self.strategy);
        let game = strategies::game_of(&self.strategy);
        let from = match self.strategy.position() {
            "" => "the start".to_owned(),
            position => format!("`{position}`"),
        };
        let (verdict, reason) = match &self.finding {
            Finding::Proof { longest_line } => {
                let length = longest_line.map_or("play can go on for ever".to_owned(), |plies| {
                    format!("plies in the longest line: {plies}")
                });
                ("Proved", format!("Positions: {}; {length}.", output::count(positions as u64)))
            }
            Finding::Flaw { message, .. } => ("Not proved", format!("It fails {message}.")),
        };
        let text = format!(
            "{verdict} in {game} from {from}: {player} {claim} against every reply.\n{reason}"
        );
        Ok(writeln!(io::stdout(), "{}", output::printable(&text))?)
    }
}

//! `secateur verify`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use secateur_database::internal::FORMAT;
use secateur_front::Position;
use secateur_front::strategies::{self, Claimed, Finding};
use secateur_strategy::{Drawing, Strategy};
use serde::Serialize;

use crate::failure::{Failure, Result};
use crate::program::Program;
use crate::progress::Progress;
use crate::{input, output};

/// Check a strategy or a database from the rules alone, and say what it proves
#[derive(clap::Args)]
pub struct Verify {
    /// What `solve --strategy` or `database` wrote
    file: PathBuf,
    /// The game, if not the one that the file names
    #[arg(long)]
    game: Option<String>,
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
    pub fn run(self, program: &Program) -> Result {
        // Looking into a pipe would take from the strategy in it.
        if self.file.is_file() && FORMAT.is_kind_of(&self.file) {
            if self.draw.is_some() {
                return Err(Failure::input("--draw is for a strategy, and this is a database"));
            }
            return super::database::verify(&self.file, self.game.as_deref(), self.json, program);
        }
        let opened = Opened::new(&self.file, self.game.as_deref(), program)?;
        let Opened { strategy, start, finding, .. } = &opened;
        let passed = matches!(finding, Finding::Proof { .. });
        match self.draw {
            Some(picture) if passed => {
                let drawing = match picture {
                    Picture::Outline => Drawing::Outline,
                    Picture::Dot => Drawing::Dot,
                };
                let drawn = strategy.draw(start.game(), drawing).map_err(Failure::input)?;
                write!(io::stdout(), "{drawn}")?;
            }
            _ if self.json => {
                let (game, rules, position) =
                    (strategy.game(), strategy.rules(), strategy.position());
                let claimed = Claimed::new(start.game(), strategy);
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
    pub start: Position,
    game: String,
    pub finding: Finding,
}

impl Opened {
    /// `asked` is the game that the user has named.
    pub fn new(path: &Path, asked: Option<&str>, program: &Program) -> Result<Self> {
        let _progress = Progress::start("verifying");
        let strategy = Strategy::open(path).map_err(Failure::input)?;
        let within = |failure: Failure| failure.within(path.display());
        let labelled = program.games.find_label(&strategies::game_of(&strategy));
        let game = match (labelled, asked.map(|name| program.game(name)).transpose()?) {
            (Ok(labelled), Some(asked)) if labelled.name != asked.name => {
                return Err(Failure::input(format!("{} is for {}", path.display(), labelled.name)));
            }
            (_, Some(game)) | (Ok(game), None) => game,
            (Err(cause), None) => {
                let remedy = "A strategy for a game of your own is verified by a program that has \
                    its rules; if this is one, name the game yourself";
                return Err(within(Failure::input(format!("{cause}. {remedy}"))));
            }
        };
        let start = input::position(&game.start, Some(strategy.position())).map_err(within)?;
        let finding = strategies::verify(&strategy, start.game())?;
        Ok(Self { strategy, start, game: game.name, finding })
    }

    /// Says in words what was proved, or why nothing was.
    pub fn report(&self) -> Result {
        let Claimed { player, claim, positions, .. } =
            Claimed::new(self.start.game(), &self.strategy);
        let game = &self.game;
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

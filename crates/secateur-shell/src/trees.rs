//! The arguments that `explain`, `generate` and `compare` share.

use std::io::{self, Write};
use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use secateur::Stop;
use secateur_front::trees::{self, GAME_DEPTH};
use secateur_tree::internal::Choice;
use secateur_tree::{Cut, Fail, Format, Number, Order, Rules, Side, Subject, Tree};

use crate::arguments::{self, ModelFile};
use crate::failure::{Failure, Result};
use crate::input;
use crate::program::Program;

/// Reads one of the choices, which the help lists.
pub fn one_of<T: Choice>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::NAMES).try_map(|name| name.parse::<T>())
}

/// What to search.
#[derive(clap::Args)]
pub struct Input {
    /// The tree itself, a file that holds it, or - for standard input; with --game, a position
    #[arg(value_name = "TREE", allow_hyphen_values = true, value_parser = arguments::operand)]
    operand: Option<String>,
    /// Search a game's tree
    #[arg(long, conflicts_with = "branching")]
    game: Option<String>,
    /// Group a row of leaves by this many children: at every level, or at each from the root down
    #[arg(long, value_name = "N[,N...]", value_delimiter = ',')]
    pub branching: Vec<usize>,
    /// Stop after N moves and use the estimates there [default: a tree's end, or 3 in a game]
    #[arg(long, value_name = "N", value_parser = arguments::whole::<usize>)]
    pub depth: Option<usize>,
    #[command(flatten)]
    model: ModelFile,
    /// The order of children; best and worst go by true values
    #[arg(long, default_value = "left", ignore_case = true, value_parser = one_of::<Order>())]
    order: Order,
}

impl Input {
    pub fn names_a_subject(&self) -> bool {
        self.operand.is_some() || self.game.is_some() || self.model.is_given()
    }

    pub fn subject(&self, program: &Program) -> Result<Box<dyn Subject>> {
        match (&self.game, self.operand.as_deref()) {
            (Some(game), position) => {
                let start = program.game(game)?.start;
                let model = self.model.open(&start)?;
                let position = input::position(&start, position)?.judged_by(model.as_ref())?;
                Ok(Box::new(position.tree(&Stop::new())))
            }
            (None, _) if self.model.is_given() => Err(Failure::input("--model needs --game")),
            (None, Some(operand)) => Ok(Box::new(self.tree(operand)?)),
            (None, None) => {
                Err(Failure::input("give a tree such as '[[3,5],[2,9]]', a file, or --game"))
            }
        }
    }

    pub fn rules(&self, conventions: &Conventions) -> Rules {
        let rules = conventions.rules().order(self.order);
        let depth = self.depth.or(self.game.as_ref().map(|_| GAME_DEPTH));
        depth.map_or(rules, |depth| rules.depth(depth))
    }

    fn tree(&self, operand: &str) -> Result<Tree> {
        let read = |text: &str| trees::read(text, &self.branching);
        let path = Path::new(operand);
        if !(operand == "-" || path.exists() || looks_like_a_file(operand)) {
            return Ok(read(operand)?);
        }
        read(&input::read_text(path)?)
            .map_err(|error| Failure::input(format!("{}, {error}", input::name(path))))
    }
}

/// Whether a mistyped file name is more likely than a mistyped tree.
fn looks_like_a_file(operand: &str) -> bool {
    let has_extension = Path::new(operand)
        .extension()
        .is_some_and(|extension| extension.to_string_lossy().starts_with(char::is_alphabetic));
    (has_extension || operand.contains(['/', '\\']))
        && !operand.contains(['[', '(', '{', '=', ',', '\n'])
        && operand.parse::<Number>().is_err()
}

/// The points on which books differ.
#[derive(clap::Args)]
pub struct Conventions {
    /// Who moves first
    #[arg(long, default_value = "max", ignore_case = true, value_parser = one_of::<Side>())]
    root: Side,
    /// Stop a node when alpha >= beta, or only when alpha > beta
    #[arg(long, default_value = "ge", ignore_case = true, value_parser = one_of::<Cut>())]
    cut: Cut,
    /// From outside its window a node returns its best value (soft) or the window's edge (hard)
    #[arg(long, default_value = "soft", ignore_case = true, value_parser = one_of::<Fail>())]
    fail: Fail,
}

impl Conventions {
    pub fn rules(&self) -> Rules {
        Rules::new().root(self.root).cut(self.cut).fail(self.fail)
    }
}

/// How to write the result.
#[derive(clap::Args)]
pub struct Output {
    /// How to write the result
    #[arg(long, default_value = "text", ignore_case = true, value_parser = one_of::<Format>())]
    format: Format,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

impl Output {
    pub fn format(&self) -> Format {
        if self.json { Format::Json } else { self.format }
    }
}

pub fn print(rendered: &str) -> Result {
    Ok(io::stdout().write_all(rendered.as_bytes())?)
}

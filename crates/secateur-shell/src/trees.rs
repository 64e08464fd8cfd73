//! The arguments that `explain`, `generate`, `compare` and `mark` share.

use std::io::{self, Write};
use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use secateur::Stop;
use secateur_front::trees::{self, GAME_DEPTH, OTHER_ALGORITHMS};
use secateur_tree::internal::Choice;
use secateur_tree::{
    Algorithm, Cut, Error, Fail, Format, Number, Order, Rules, Side, Subject, Tree,
};

use crate::arguments::{self, ModelFile};
use crate::failure::{Failure, Result};
use crate::program::Program;
use crate::{input, output};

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
    /// Read each leaf as this many payoffs, one for each player, as in (1, 2, 6)
    #[arg(long, id = "tree_players", value_name = "N", conflicts_with = "game")]
    #[arg(value_parser = arguments::whole::<usize>)]
    pub players: Option<usize>,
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
            (None, _) => match self.tree()? {
                Some(tree) => Ok(Box::new(tree)),
                None => {
                    Err(Failure::input("give a tree such as '[[3,5],[2,9]]', a file, or --game"))
                }
            },
        }
    }

    pub fn rules(&self, conventions: &Conventions) -> Result<Rules> {
        let rules = conventions.rules()?.order(self.order);
        let depth = self.depth.or(self.game.as_ref().map(|_| GAME_DEPTH));
        Ok(depth.map_or(rules, |depth| rules.depth(depth)))
    }

    /// The written tree, if one is given.
    pub fn tree(&self) -> Result<Option<Tree>> {
        let operand =
            self.operand.as_deref().filter(|_| self.game.is_none() && !self.model.is_given());
        let read = |operand| read(operand, |text| trees::read(text, &self.branching, self.players));
        operand.map(read).transpose()
    }
}

/// Reads `operand` itself, the file of that name, or standard input for `-`.
pub fn read<T>(operand: &str, read: impl Fn(&str) -> std::result::Result<T, Error>) -> Result<T> {
    let path = Path::new(operand);
    if !(operand == "-" || path.exists() || looks_like_a_file(operand)) {
        return Ok(read(operand)?);
    }
    read(&input::read_text(path)?)
        .map_err(|error| Failure::input(format!("{}, {error}", input::name(path))))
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
    /// Who moves first [default: as the tree says, or max]
    #[arg(long, ignore_case = true, value_parser = one_of::<Side>())]
    root: Option<Side>,
    /// Stop a node when alpha >= beta, or only when alpha > beta
    #[arg(long, default_value = "ge", ignore_case = true, value_parser = one_of::<Cut>())]
    cut: Cut,
    /// From outside its window a node returns its best value (soft) or the window's edge (hard)
    #[arg(long, default_value = "soft", ignore_case = true, value_parser = one_of::<Fail>())]
    fail: Fail,
    /// The least and the most that a leaf can be, for star1 and star2 [default: the tree's own]
    #[arg(long, value_name = "LOW..HIGH", allow_hyphen_values = true)]
    bounds: Option<String>,
    /// The most that a leaf's payoffs sum to, which makes maxn prune
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    sum: Option<Number>,
}

impl Conventions {
    pub fn rules(&self) -> Result<Rules> {
        let rules =
            self.root.into_iter().fold(Rules::new(), Rules::root).cut(self.cut).fail(self.fail);
        let rules = self.sum.into_iter().fold(rules, Rules::sum);
        Ok(self
            .bounds
            .iter()
            .try_fold(rules, |rules, bounds| trees::set(&rules, "bounds", bounds))?)
    }
}

/// Which search, and how it is shown.
#[derive(clap::Args)]
pub struct Method {
    /// The search [default: alphabeta; with chance expectimax, and with payoffs maxn]
    #[arg(long, ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(Algorithm::NAMES.iter().chain(&OTHER_ALGORITHMS)))]
    algorithm: Option<String>,
    /// Give each node's value, alpha and beta for the player who moves there
    #[arg(long)]
    negamax: bool,
}

impl Method {
    pub fn apply(&self, rules: &Rules) -> Result<Rules> {
        let set = |rules, name: &String| trees::set(&rules, "algorithm", name);
        Ok(self.algorithm.iter().try_fold(rules.negamax(self.negamax), set)?)
    }
}

/// The starting window.
#[derive(clap::Args)]
pub struct Window {
    /// The lower end of the starting window
    #[arg(long, value_name = "A", default_value = "-inf", allow_hyphen_values = true)]
    alpha: Number,
    /// The upper end of the starting window
    #[arg(long, value_name = "B", default_value = "inf", allow_hyphen_values = true)]
    beta: Number,
}

impl Window {
    pub fn apply(&self, rules: &Rules) -> Rules {
        rules.alpha(self.alpha).beta(self.beta)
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

    /// Whether the format is one with a place for notes.
    pub fn has_notes(&self) -> bool {
        matches!(self.format(), Format::Text | Format::Json | Format::Markdown)
    }
}

pub fn print(rendered: &str) -> Result {
    Ok(io::stdout().write_all(rendered.as_bytes())?)
}

/// Writes notes to standard error, where the output has no place for them.
pub fn print_notes(notes: &[String]) {
    for note in notes {
        output::note(&format!("note: {note}"));
    }
}

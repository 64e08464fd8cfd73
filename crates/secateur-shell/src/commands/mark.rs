//! `secateur mark`

use std::path::PathBuf;

use secateur_front::trees::read_variants;
use secateur_tree::{Format, Order};

use crate::failure::{Failure, Result};
use crate::trees::{Conventions, Method, Output, Window, one_of, print, print_notes, read};
use crate::{arguments, input};

/// Mark a spreadsheet of answers, with a row for each student
#[derive(clap::Args)]
#[command(after_help = "\
Columns are known by their headings: variant, value, best move, pruned, a node's name, and
`alpha at C` or `beta at C`. Each answer is worth a point, and other columns are copied.")]
pub struct Mark {
    /// The tree, or a file with it or with the variants that `generate --count` wrote
    #[arg(allow_hyphen_values = true, value_parser = arguments::operand)]
    tree: String,
    /// The answers as CSV, or - for standard input
    answers: PathBuf,
    /// Group a row of leaves by this many children: at every level, or at each from the root down
    #[arg(long, value_name = "N[,N...]", value_delimiter = ',')]
    branching: Vec<usize>,
    /// Read each leaf as this many payoffs, one for each player, as in (1, 2, 6)
    #[arg(long, id = "tree_players", value_name = "N", value_parser = arguments::whole::<usize>)]
    players: Option<usize>,
    /// Stop after N moves and use the estimates there
    #[arg(long, value_name = "N", value_parser = arguments::whole::<usize>)]
    depth: Option<usize>,
    /// The order of children; best and worst go by true values
    #[arg(long, default_value = "left", ignore_case = true, value_parser = one_of::<Order>())]
    order: Order,
    #[command(flatten)]
    method: Method,
    #[command(flatten)]
    conventions: Conventions,
    #[command(flatten)]
    window: Window,
    #[command(flatten)]
    output: Output,
}

impl Mark {
    pub fn run(self) -> Result {
        let rules = self.method.apply(&self.conventions.rules()?)?;
        let rules = self.window.apply(&rules).order(self.order);
        let rules = self.depth.map_or(rules, |depth| rules.depth(depth));
        let variants = read(&self.tree, |text| read_variants(text, &self.branching, self.players))?;
        let marks = variants.mark(&input::read_text(&self.answers)?, &rules);
        let marks =
            marks.map_err(|error| Failure::from(error).within(input::name(&self.answers)))?;
        let format = self.output.format();
        if matches!(format, Format::Csv | Format::Json) {
            print_notes(marks.notes());
        }
        print(&marks.render(format)?)
    }
}

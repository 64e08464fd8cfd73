//! `secateur compare`

use secateur_front::trees::family;
use secateur_tree::{Comparison, Family};

use crate::arguments;
use crate::failure::Result;
use crate::program::Program;
use crate::trees::{Conventions, Input, Output, print, print_notes};

/// Compare the algorithms and orderings on a tree, a game or random trees
#[derive(clap::Args)]
#[command(after_help = "\
With no tree and no game, --branching, --depth, --chance and --players give the shape of the random trees.")]
pub struct Compare {
    #[command(flatten)]
    input: Input,
    /// How many random trees to average over [default: 200, or fewer large ones]
    #[arg(long, value_name = "N", conflicts_with_all = ["operand", "game"])]
    #[arg(value_parser = arguments::whole::<u32>)]
    trials: Option<u32>,
    /// Which random trees to take
    #[arg(long = "seed", id = "tree_seed", value_name = "N", default_value_t = 0)]
    #[arg(conflicts_with_all = ["operand", "game"])]
    #[arg(value_parser = arguments::whole::<u64>)]
    seed: u64,
    /// Give every second level of the random trees to chance
    #[arg(long, conflicts_with_all = ["operand", "game"])]
    chance: bool,
    /// Show the depth reached on this many leaves [default: what the best ordering needs]
    #[arg(long, value_name = "LEAVES", value_parser = arguments::whole::<u64>)]
    budget: Option<u64>,
    #[command(flatten)]
    conventions: Conventions,
    #[command(flatten)]
    output: Output,
}

impl Compare {
    pub fn run(self, program: &Program) -> Result {
        let rules = self.input.rules(&self.conventions)?;
        let mut comparison = if self.input.names_a_subject() {
            match self.input.tree()? {
                Some(tree) => {
                    print_notes(if self.output.has_notes() { &[] } else { tree.notes() });
                    Comparison::of(&tree, &rules)?
                }
                None => Comparison::of(&*self.input.subject(program)?, &rules)?,
            }
        } else {
            let Input { branching, depth, players, .. } = &self.input;
            let family = family(branching, *depth, self.trials, self.seed)?.chance(self.chance);
            Comparison::of_family(players.iter().copied().fold(family, Family::players), &rules)?
        };
        if let Some(budget) = self.budget {
            comparison = comparison.budget(budget);
        }
        print(&comparison.render(self.output.format())?)
    }
}

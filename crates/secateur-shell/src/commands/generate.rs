//! `secateur generate`

use std::ops::RangeInclusive;

use secateur_front::trees::{new_seed, shape};
use secateur_tree::{Exercise, LeafOrder};

use crate::failure::Result;
use crate::trees::{Conventions, Method, Output, one_of, print};
use crate::{arguments, output};

/// Make an exercise: a random tree or a sheet of variants, and on request the key
#[derive(clap::Args)]
pub struct Generate {
    /// The number of children: at every level, or at each from the root down
    #[arg(long, value_name = "N[,N...]", value_delimiter = ',', default_value = "2")]
    branching: Vec<usize>,
    /// The number of levels [default: as many as --branching lists, or 4]
    #[arg(long, value_name = "N", value_parser = arguments::whole::<usize>)]
    depth: Option<usize>,
    /// Which tree to make [default: a new one, whose seed goes to standard error]
    #[arg(long, value_name = "N", value_parser = arguments::whole::<u64>)]
    seed: Option<u64>,
    /// With best, alpha-beta reads the fewest leaves; with worst, all
    #[arg(long, default_value = "random", ignore_case = true)]
    #[arg(value_parser = one_of::<LeafOrder>())]
    order: LeafOrder,
    /// Draw leaves from LOW to HIGH inclusive, ties allowed [default: all different]
    #[arg(long, value_name = "LOW..HIGH", allow_hyphen_values = true, value_parser = range)]
    values: Option<RangeInclusive<i64>>,
    /// Make sure of a deep cutoff that skips something
    #[arg(long)]
    deep_cutoff: bool,
    /// Make sure that exactly N leaves are pruned
    #[arg(long, value_name = "N", value_parser = arguments::whole::<usize>)]
    pruned: Option<usize>,
    /// Make N different variants; --format tikz is a sheet to print, and text or JSON is for `mark`
    #[arg(long, value_name = "N", value_parser = arguments::whole::<usize>)]
    count: Option<usize>,
    /// Give every second level to chance
    #[arg(long)]
    chance: bool,
    /// Give each leaf a payoff for each of N players
    #[arg(long, id = "tree_players", value_name = "N", value_parser = arguments::whole::<usize>)]
    players: Option<usize>,
    /// Add the answer key
    #[arg(long)]
    key: bool,
    #[command(flatten)]
    method: Method,
    #[command(flatten)]
    conventions: Conventions,
    #[command(flatten)]
    output: Output,
}

fn range(text: &str) -> std::result::Result<RangeInclusive<i64>, &'static str> {
    let ends = text.split_once("..").and_then(|(low, high)| {
        Some(low.trim().parse().ok()?..=high.trim_start_matches('=').trim().parse().ok()?)
    });
    ends.ok_or("write two whole numbers, as in 0..9 or -20..20")
}

impl Generate {
    pub fn run(self) -> Result {
        let seed = self.seed.unwrap_or_else(new_seed);
        let mut exercise = Exercise::new(&shape(&self.branching, self.depth)?)
            .seed(seed)
            .order(self.order)
            .deep_cutoff(self.deep_cutoff)
            .chance(self.chance)
            .rules(&self.method.apply(&self.conventions.rules()?)?);
        exercise = self.values.into_iter().fold(exercise, Exercise::values);
        exercise = self.pruned.into_iter().fold(exercise, Exercise::pruned);
        exercise = self.players.into_iter().fold(exercise, Exercise::players);
        let (rendered, what) = match self.count {
            Some(count) => {
                (exercise.variants(count)?.render(self.output.format(), self.key)?, "these trees")
            }
            None => (exercise.render(self.output.format(), self.key)?, "this tree"),
        };
        if self.seed.is_none() {
            output::note(&format!("--seed {seed} makes {what} again"));
        }
        print(&rendered)
    }
}

//! `secateur explain`

use secateur_front::trees::needs_all_steps;
use secateur_tree::{Algorithm, Answer, Format, Number, Rules, Subject};

use crate::failure::{Failure, Result};
use crate::program::Program;
use crate::trees::{Conventions, Input, Output, one_of, print};

/// Search a tree and show every cutoff and its reason, or check an answer
#[derive(clap::Args)]
pub struct Explain {
    #[command(flatten)]
    input: Input,
    /// The search
    #[arg(long, default_value = "alphabeta", ignore_case = true)]
    #[arg(value_parser = one_of::<Algorithm>())]
    algorithm: Algorithm,
    #[command(flatten)]
    conventions: Conventions,
    /// The lower end of the starting window
    #[arg(long, value_name = "A", default_value = "-inf", allow_hyphen_values = true)]
    alpha: Number,
    /// The upper end of the starting window
    #[arg(long, value_name = "B", default_value = "inf", allow_hyphen_values = true)]
    beta: Number,
    #[command(flatten)]
    output: Output,
    /// List every step and cutoff, also of a long search
    #[arg(long)]
    all_steps: bool,
    /// Count all the leaves of a game's tree, which takes as long as minimax
    #[arg(long)]
    count_leaves: bool,
    /// Print only the value, which is quickest
    #[arg(long, conflicts_with_all = ["format", "json", "all_steps", "count_leaves", "Given"])]
    value_only: bool,
    #[command(flatten)]
    given: Given,
}

/// A student's answer.
#[derive(clap::Args)]
#[command(next_help_heading = "Checking an answer (exit status 1 if it is wrong)")]
struct Given {
    /// The root's value
    #[arg(long = "answer-value", value_name = "V", allow_hyphen_values = true)]
    value: Option<Number>,
    /// The best move: a child's name or its index from 0, or a game's move
    #[arg(long = "answer-best-move", value_name = "MOVE")]
    best_move: Option<String>,
    /// All that is pruned, or none: names (G), edges (C-G), leaves' values (9), leaves' numbers
    /// from 0 (#3) or paths (/1/1)
    #[arg(
        long = "answer-pruned",
        value_name = "NODE,...",
        value_delimiter = ',',
        allow_hyphen_values = true
    )]
    pruned: Vec<String>,
    /// The numbers that nodes return, such as B=3,C=2
    #[arg(long = "answer-value-at", value_name = "NODE=V,...", value_delimiter = ',', value_parser = at_node)]
    nodes: Vec<(String, Number)>,
    /// Alpha at nodes, as the search leaves them
    #[arg(long = "answer-alpha-at", value_name = "NODE=V,...", value_delimiter = ',', value_parser = at_node)]
    alphas: Vec<(String, Number)>,
    /// Beta at nodes, as the search leaves them
    #[arg(long = "answer-beta-at", value_name = "NODE=V,...", value_delimiter = ',', value_parser = at_node)]
    betas: Vec<(String, Number)>,
}

fn at_node(text: &str) -> std::result::Result<(String, Number), String> {
    let (node, value) = text.rsplit_once('=').ok_or("write a node and its value, as in B=3")?;
    Ok((node.to_owned(), value.parse::<Number>().map_err(|error| error.to_string())?))
}

impl Given {
    fn answer(&self) -> Option<Answer> {
        let mut answer = Answer::new();
        if let Some(value) = self.value {
            answer = answer.value(value);
        }
        if let Some(name) = &self.best_move {
            answer = answer.best_move(name);
        }
        if !self.pruned.is_empty() {
            answer = answer.pruned(&self.pruned);
        }
        answer = self.nodes.iter().fold(answer, |all, (node, value)| all.value_at(node, *value));
        answer = self.alphas.iter().fold(answer, |all, (node, alpha)| all.alpha_at(node, *alpha));
        answer = self.betas.iter().fold(answer, |all, (node, beta)| all.beta_at(node, *beta));
        (answer != Answer::new()).then_some(answer)
    }
}

impl Explain {
    pub fn run(self, program: &Program) -> Result {
        let subject = self.input.subject(program)?;
        let format = self.output.format();
        let rules = (self.input.rules(&self.conventions))
            .algorithm(self.algorithm)
            .alpha(self.alpha)
            .beta(self.beta)
            .all_steps(self.all_steps || needs_all_steps(format))
            .count_leaves(self.count_leaves);
        match self.given.answer() {
            Some(answer) => check(&answer, &*subject, &rules, format),
            None if self.value_only => print(&format!("{}\n", subject.value(&rules)?)),
            None => print(&subject.explain(&rules)?.render(format)?),
        }
    }
}

fn check(answer: &Answer, subject: &dyn Subject, rules: &Rules, format: Format) -> Result {
    let marks = answer.check(subject, rules)?;
    print(&marks.render(format)?)?;
    if marks.is_right() { Ok(()) } else { Err(Failure::Check) }
}

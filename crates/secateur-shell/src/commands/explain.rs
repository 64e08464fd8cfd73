//! `secateur explain`

use secateur_front::trees::{needs_all_steps, several, value_only};
use secateur_tree::{Answer, Format, Part, Rules, Subject};

use crate::arguments;
use crate::failure::{Failure, Result};
use crate::program::Program;
use crate::trees::{Conventions, Input, Method, Output, Window, print, print_notes};

/// Search a tree and show every cutoff and its reason, or check an answer
#[derive(clap::Args)]
pub struct Explain {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    method: Method,
    #[command(flatten)]
    conventions: Conventions,
    #[command(flatten)]
    window: Window,
    #[command(flatten)]
    output: Output,
    /// Draw the search as it stands after N steps, with every node in its place throughout
    #[arg(long, value_name = "N", conflicts_with_all = ["json", "value_only", "Given"])]
    #[arg(value_parser = arguments::whole::<usize>)]
    step: Option<usize>,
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
    /// The root's value, or its payoffs
    #[arg(long = "answer-value", value_name = "V", allow_hyphen_values = true)]
    value: Option<String>,
    /// The best move: a child's name or its index from 0, or a game's move
    #[arg(long = "answer-best-move", value_name = "MOVE")]
    best_move: Option<String>,
    /// All that is pruned, or none: names (G), edges (C-G), leaves' values (9), leaves' numbers
    /// from 0 (#3) or paths (/1/1)
    #[arg(long = "answer-pruned", value_name = "NODE,...", allow_hyphen_values = true)]
    pruned: Vec<String>,
    /// The numbers that nodes return, such as B=3,C=2
    #[arg(long = "answer-value-at", value_name = "NODE=V,...")]
    nodes: Vec<String>,
    /// Alpha at nodes, as the search leaves them
    #[arg(long = "answer-alpha-at", value_name = "NODE=V,...")]
    alphas: Vec<String>,
    /// Beta at nodes, as the search leaves them
    #[arg(long = "answer-beta-at", value_name = "NODE=V,...")]
    betas: Vec<String>,
}

impl Given {
    fn answer(&self) -> Option<Answer> {
        let whole = [
            (Part::Value, self.value.as_slice()),
            (Part::BestMove, self.best_move.as_slice()),
            (Part::Pruned, &self.pruned),
        ];
        let mut answer = Answer::new();
        for (part, texts) in whole {
            answer = texts.iter().fold(answer, |answer, text| answer.written(part, text));
        }
        for (part, texts) in
            [(Part::Value, &self.nodes), (Part::Alpha, &self.alphas), (Part::Beta, &self.betas)]
        {
            answer = texts.iter().fold(answer, |answer, text| several(answer, part, text));
        }
        (answer != Answer::new()).then_some(answer)
    }
}

impl Explain {
    pub fn run(self, program: &Program) -> Result {
        let format = self.output.format();
        let rules = self.method.apply(&self.input.rules(&self.conventions)?)?;
        let rules = self
            .window
            .apply(&rules)
            .all_steps(self.all_steps || self.step.is_some() || needs_all_steps(format))
            .count_leaves(self.count_leaves);
        if self.value_only {
            let (value, notes) = match self.input.tree()? {
                Some(tree) => value_only(&tree, &rules)?,
                None => (self.input.subject(program)?.value(&rules)?.to_string(), Vec::new()),
            };
            print_notes(&notes);
            return print(&format!("{value}\n"));
        }
        let subject = self.input.subject(program)?;
        if let Some(answer) = self.given.answer() {
            return check(&answer, &*subject, &rules, format);
        }
        let search = subject.explain(&rules)?;
        if self.step.is_some() || !self.output.has_notes() {
            print_notes(search.notes());
        }
        print(
            &self
                .step
                .map_or_else(|| search.render(format), |count| search.render_step(count, format))?,
        )
    }
}

fn check(answer: &Answer, subject: &dyn Subject, rules: &Rules, format: Format) -> Result {
    let marks = answer.check(subject, rules)?;
    print(&marks.render(format)?)?;
    if marks.is_right() { Ok(()) } else { Err(Failure::Check) }
}

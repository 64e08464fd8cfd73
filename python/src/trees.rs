//! `explain`, `generate`, `compare` and `mark`.

use std::collections::HashMap;
use std::str::FromStr;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyString;
use secateur::{Record, Stop};
use secateur_front::trees::{self, GAME_DEPTH};
use secateur_tree::internal::show_estimates;
use secateur_tree::{
    Answer, Comparison, Error, Exercise, Family, Format, GameTree, Part, Rules, Subject,
};

use crate::errors::{of_search, refused};
use crate::game::{PyGame, estimate};
use crate::interrupt::{self, PATIENCE};
use crate::model::Model;
use crate::position::Position;

/// How to read and search a tree. Choices and numbers come as the command line spells them.
#[derive(Clone, FromPyObject)]
#[pyo3(from_item_all)]
pub struct Options {
    algorithm: String,
    root: String,
    cut: String,
    fail: String,
    order: String,
    alpha: String,
    beta: String,
    branching: Vec<usize>,
    depth: Option<usize>,
    all_steps: bool,
    count_leaves: bool,
    /// The options are pickled, so older ones lack this and the rest.
    #[pyo3(default)]
    players: Option<usize>,
    /// Further rules, by the names of their flags. A root or an algorithm here overrules the tree.
    #[pyo3(default)]
    chosen: Vec<(String, String)>,
    /// The package's own `Model`.
    #[pyo3(default, from_py_with = unwrapped)]
    model: Option<Model>,
}

fn unwrapped(model: &Bound<'_, PyAny>) -> PyResult<Option<Model>> {
    Ok(model.getattr("_native")?.extract()?)
}

impl Options {
    fn rules(&self) -> PyResult<Rules> {
        let rules = Rules::new()
            .cut(parse("cut", &self.cut)?)
            .fail(parse("fail", &self.fail)?)
            .order(parse("order", &self.order)?)
            .alpha(parse("alpha", &self.alpha)?)
            .beta(parse("beta", &self.beta)?)
            .all_steps(self.all_steps)
            .count_leaves(self.count_leaves);
        let usual = [("algorithm", &self.algorithm, "alphabeta"), ("root", &self.root, "max")];
        let others = usual
            .into_iter()
            .filter(|(_, value, usual)| value != usual)
            .map(|(name, value, _)| (name, value));
        let mut flags =
            others.chain(self.chosen.iter().map(|(name, value)| (name.as_str(), value)));
        flags.try_fold(self.depth.into_iter().fold(rules, Rules::depth), |rules, (name, value)| {
            trees::set(&rules, name, value).map_err(|error| refused(format!("{name}: {error}")))
        })
    }

    /// Does `work` on the text of a tree, a built-in game, or a game written in Python.
    fn apply<R: Send + 'static>(
        &self,
        subject: &Bound<'_, PyAny>,
        work: impl Fn(&dyn Subject, &Rules) -> Result<R, Error> + Send + 'static,
    ) -> PyResult<R> {
        let (py, rules, branching) = (subject.py(), self.rules()?, self.branching.clone());
        let model = self.model.as_ref().map(|model| &model.0);
        if subject.is_instance_of::<PyString>() {
            if model.is_some() {
                return Err(refused("a model judges a game's positions, and not a tree's leaves"));
            }
            let (text, players): (String, _) = (subject.extract()?, self.players);
            return aside(py, move |_| work(&trees::read(&text, &branching, players)?, &rules));
        } else if self.players.is_some() {
            return Err(refused("players is for a tree's payoffs, and does not apply to a game"));
        } else if !branching.is_empty() {
            return Err(refused("branching groups a row of leaves, and does not apply to a game"));
        }
        let rules = rules.depth(self.depth.unwrap_or(GAME_DEPTH));
        if let Some(position) = Position::of(subject) {
            let position = position.judged_by(model).map_err(of_search)?;
            return aside(py, move |stop| work(&position.tree(stop), &rules));
        }
        let game = PyGame::new(subject)?;
        game.cast_as(model);
        game.conclude(game.recasting(|| {
            if model.is_some() {
                let position = secateur_front::Position::from(Record::new(game.erased()));
                let tree = position.judged_by(model).map_err(of_search)?.tree(&Stop::new());
                return work(&tree, &rules).map_err(refused);
            }
            let tree = show_estimates(GameTree::new(game.clone()), estimate::decode);
            work(&tree, &rules).map_err(refused)
        }))
    }
}

fn parse<T: FromStr<Err = Error>>(name: &str, text: &str) -> PyResult<T> {
    text.parse().map_err(|error| refused(format!("{name}: {error}")))
}

/// Work on a written tree takes no stop, but has limits of its own.
fn aside<R: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&Stop) -> Result<R, Error> + Send + 'static,
) -> PyResult<R> {
    let stop = Stop::new();
    interrupt::run(py, &stop.clone(), PATIENCE, move || work(&stop))?.map_err(refused)
}

#[pyclass(frozen)]
pub struct Explanation(Arc<secateur_tree::Explanation>);

#[pymethods]
impl Explanation {
    #[new]
    fn new(subject: &Bound<'_, PyAny>, options: Options) -> PyResult<Self> {
        options.apply(subject, |subject, rules| Ok(Self(Arc::new(subject.explain(rules)?))))
    }

    fn notes(&self) -> Vec<String> {
        self.0.notes().to_vec()
    }

    /// `None` if the format or the `step` needs steps that were not kept.
    fn render(
        &self,
        py: Python<'_>,
        format: &str,
        step: Option<usize>,
        has_steps: bool,
    ) -> PyResult<Option<String>> {
        let (format, explanation) = (parse("format", format)?, self.0.clone());
        let can = has_steps || !(step.is_some() || trees::needs_all_steps(format));
        let render = move |_: &Stop| {
            step.map_or_else(
                || explanation.render(format),
                |count| explanation.render_step(count, format),
            )
        };
        can.then(|| aside(py, render)).transpose()
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Given {
    value: Option<String>,
    best_move: Option<String>,
    pruned: Option<Vec<String>>,
    /// The same as one text.
    pruned_text: Option<String>,
    value_at: Vec<(String, String)>,
    alpha_at: Vec<(String, String)>,
    beta_at: Vec<(String, String)>,
}

/// The marks as JSON and as text.
#[pyfunction]
pub fn check_answer(
    subject: &Bound<'_, PyAny>,
    options: Options,
    given: Given,
) -> PyResult<(String, String)> {
    let mut answer = given.pruned.into_iter().fold(Answer::new(), Answer::pruned);
    let whole = [
        (Part::Value, given.value),
        (Part::BestMove, given.best_move),
        (Part::Pruned, given.pruned_text),
    ];
    for (part, text) in whole {
        answer = text.iter().fold(answer, |answer, text| answer.written(part, text));
    }
    for (part, numbers) in
        [(Part::Value, given.value_at), (Part::Alpha, given.alpha_at), (Part::Beta, given.beta_at)]
    {
        answer =
            numbers.iter().fold(answer, |answer, (node, text)| answer.written_at(node, part, text));
    }
    let marks = options.apply(subject, move |subject, rules| answer.check(subject, rules))?;
    Ok((crate::json(&marks)?, marks.to_string()))
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Recipe {
    branching: Vec<usize>,
    depth: Option<usize>,
    seed: u64,
    order: String,
    values: Option<(i64, i64)>,
    deep_cutoff: bool,
    #[pyo3(default)]
    pruned: Option<usize>,
    #[pyo3(default)]
    chance: bool,
    #[pyo3(default)]
    count: Option<usize>,
    options: Options,
}

#[pyfunction]
pub fn generate(py: Python<'_>, recipe: Recipe, format: &str, key: bool) -> PyResult<String> {
    let exercise = Exercise::new(&trees::shape(&recipe.branching, recipe.depth).map_err(refused)?)
        .seed(recipe.seed)
        .order(parse("order", &recipe.order)?)
        .deep_cutoff(recipe.deep_cutoff)
        .chance(recipe.chance)
        .rules(&recipe.options.rules()?);
    let exercise =
        recipe.values.map(|(low, high)| low..=high).into_iter().fold(exercise, Exercise::values);
    let exercise = recipe.pruned.into_iter().fold(exercise, Exercise::pruned);
    let exercise = recipe.options.players.into_iter().fold(exercise, Exercise::players);
    let (count, format) = (recipe.count, parse("format", format)?);
    aside(py, move |_| match count {
        Some(count) => exercise.variants(count)?.render(format, key),
        None => exercise.render(format, key),
    })
}

/// A file's text, as the command line reads it.
#[pyfunction]
pub fn decode(bytes: &[u8]) -> PyResult<String> {
    Ok(secateur_shell::internal::decode(bytes)?)
}

/// The marks in every format that they have, and the notes.
#[pyfunction]
pub fn mark(
    py: Python<'_>,
    variants: String,
    answers: String,
    options: Options,
) -> PyResult<(HashMap<String, String>, Vec<String>)> {
    let rules = options.rules()?;
    aside(py, move |_| {
        let variants = trees::read_variants(&variants, &options.branching, options.players)?;
        let marks = variants.mark(&answers, &rules)?;
        Ok((in_every_format(|format| marks.render(format)), marks.notes().to_vec()))
    })
}

fn in_every_format(render: impl Fn(Format) -> Result<String, Error>) -> HashMap<String, String> {
    Format::ALL
        .iter()
        .filter_map(|&format| Some((format.to_string(), render(format).ok()?)))
        .collect()
}

#[pyfunction]
pub fn new_seed() -> u64 {
    trees::new_seed()
}

/// The comparison in every format that it has.
#[pyfunction]
pub fn compare(
    py: Python<'_>,
    subject: Option<&Bound<'_, PyAny>>,
    options: Options,
    trials: Option<u32>,
    seed: u64,
    budget: Option<u64>,
    chance: bool,
) -> PyResult<HashMap<String, String>> {
    let comparison = if let Some(subject) = subject {
        options.apply(subject, Comparison::of)?
    } else {
        let family = trees::family(&options.branching, options.depth, trials, seed);
        let family = family
            .map(|family| options.players.into_iter().fold(family.chance(chance), Family::players));
        let rules = options.rules()?;
        aside(py, move |_| Comparison::of_family(family?, &rules))?
    };
    let comparison = budget.into_iter().fold(comparison, Comparison::budget);
    Ok(in_every_format(|format| comparison.render(format)))
}

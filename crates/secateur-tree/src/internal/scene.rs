//! A search for a page to animate: where each node stands, and what each step shows.

use std::iter;

use serde::Serialize;

use super::frames::{Frame, LONGEST_TEXT, bounds, frames};
use crate::draw::figure::{
    HALF, NAME, SMALL, VALUE, inner_reach, leaf_width, name_fits_inside, reach,
};
use crate::draw::layout::{self, Reach};
use crate::draw::sketch::{Figure, Room, Sketch};
use crate::limits::Limit;
use crate::number::tuple;
use crate::render::needs_all_steps;
use crate::text::{grouped, shorten};
use crate::{Error, Explanation, Format, Number, Role, Rules, Subject, Tree, TreeBuilder};

/// The most steps that a scene holds.
const STEPS: Limit =
    Limit::new("the table is past", 30_000, "steps: the command line writes longer ones");
const BY_HAND: Limit =
    Limit::new("this tree is too large to be worked by hand: it is past", 128, "leaves");
/// The least width of a blank, and that of the letter before it.
const BLANK: (f64, f64) = (46.0, 16.0);

/// A line of play that an engine has scored.
#[derive(Debug)]
pub struct ScoredLine {
    /// Each move's name, and who makes it. There is at least one.
    pub moves: Vec<(String, Role)>,
    /// In words.
    pub score: String,
}

/// A tree laid out, with the steps of its search. Nodes are known by their places in `nodes`.
#[derive(Debug, Serialize)]
pub struct Scene {
    title: String,
    rules: String,
    value: String,
    summary: Vec<(&'static str, String)>,
    /// On the picture.
    notes: Vec<String>,
    /// On how the tree was read, and what it settles of the rules.
    readings: Vec<String>,
    width: f64,
    /// In a question, the width of a blank, and whether the search has an alpha and a beta.
    blank: f64,
    windows: bool,
    /// Level by level, so a parent comes before its children.
    nodes: Vec<Node>,
    steps: Vec<Frame>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct Node {
    path: String,
    parent: Option<usize>,
    depth: usize,
    shape: &'static str,
    /// `MAX`, `MIN`, `chance` or `player 2`.
    role: String,
    /// Of the edge above.
    probability: Option<String>,
    name: String,
    name_fits: bool,
    /// A leaf's value, or the words of a gap.
    text: String,
    estimate: Option<String>,
    folded: Option<String>,
    x: f64,
    /// Of a leaf's box.
    width: f64,
    end: End,
}

/// A node as the search leaves it.
#[derive(Debug, Serialize)]
struct End {
    value: String,
    window: Option<[String; 2]>,
    pruned: bool,
    best: bool,
    /// The ancestor that causes a deep cutoff here.
    cause: Option<usize>,
}

impl Scene {
    /// The search of `subject`, with its steps unless they are too many.
    ///
    /// # Errors
    /// As for [`Subject::explain`].
    pub fn solved(subject: &dyn Subject, rules: &Rules) -> Result<Self, Error> {
        let explanation = Self::search(subject, rules)?;
        let mut sketch = Sketch::solved(&explanation, Room::CANVAS);
        if sketch.is_folded {
            sketch = Sketch::solved(&explanation, Room::SLIDE);
        }
        let steps = frames(&sketch, &explanation);
        let mut widths: Vec<f64> = sketch.figures.iter().map(final_width).collect();
        for frame in steps.iter().filter(|frame| frame.drawn) {
            let width = text_width(&frame.value, frame.window.as_ref());
            widths[frame.node] = widths[frame.node].max(width);
        }
        let too_long = steps.is_empty().then(|| {
            let (taken, limit) =
                (grouped(explanation.record.steps_taken), grouped(STEPS.most as u64));
            format!("The search takes {taken} steps, and only {limit} can be stepped through.")
        });
        let remarks = sketch.fold_note().into_iter().chain(sketch.key_note());
        Ok(Self {
            value: explanation
                .root()
                .payoffs()
                .map_or_else(|| explanation.value().number.to_string(), tuple),
            summary: explanation
                .summary()
                .into_iter()
                .map(|(heading, text)| (heading, shorten(&text, LONGEST_TEXT)))
                .collect(),
            notes: remarks.map(str::to_owned).chain(too_long).collect(),
            steps,
            ..Self::laid_out(&sketch, rules, &widths)
        })
    }

    /// A tree with nothing given away, and room for the answers.
    ///
    /// # Errors
    /// As for [`Subject::explain`], and if the tree is too large to be drawn in full.
    pub fn question(tree: &Tree, rules: &Rules) -> Result<Self, Error> {
        BY_HAND
            .check(rules.depth.map_or(Ok(tree.clone()), |depth| tree.cut_at(depth))?.leaves())?;
        let explanation = tree.explain(&rules.all_steps(true))?;
        let sketch = Sketch::unsolved_on_canvas(&explanation);
        if sketch.is_folded {
            return Err(Error::refused("this tree is too large to be worked by hand"));
        }
        let steps = || explanation.steps().into_iter().flatten();
        let windows = || steps().filter_map(crate::Step::window);
        let values = steps().filter_map(|step| {
            step.payoffs().map(tuple).or_else(|| step.value().map(|value| value.to_string()))
        });
        // All blanks are as wide as the longest answer, so that none gives its own away.
        let answers = values.chain(windows().flat_map(bounds));
        let blank = answers.map(|text| VALUE.width(&text).round()).fold(BLANK.0, f64::max);
        let widths = vec![blank + BLANK.1; sketch.figures.len()];
        let windows = windows().next().is_some();
        Ok(Self { blank, windows, ..Self::laid_out(&sketch, rules, &widths) })
    }

    /// The lines from one position, each ending in its score. The first is marked.
    ///
    /// # Errors
    /// If there are none.
    pub fn of_lines(lines: &[ScoredLine]) -> Result<Self, Error> {
        let mut builder = TreeBuilder::new();
        builder.role(Role::Max).open(None)?;
        for ScoredLine { moves, .. } in lines {
            moves[1..].iter().try_for_each(|(_, role)| builder.role(*role).open(None))?;
            builder.leaf(Number::ZERO)?;
            moves[1..].iter().try_for_each(|_| builder.close())?;
        }
        builder.close()?;
        let explanation = builder.finish()?.explain(&Rules::new())?;
        let mut sketch = Sketch::unsolved_on_canvas(&explanation);
        (sketch.figures[0].name, sketch.figures[0].is_best) = (String::new(), true);
        for figure in &mut sketch.figures[1..] {
            let first = figure.node.path()[0];
            figure.name.clone_from(&lines[first].moves[figure.depth - 1].0);
            figure.is_best = first == 0;
            if !figure.is_inner() {
                figure.value.clone_from(&lines[first].score);
            }
        }
        let title = "The best line after each move, and its score".to_owned();
        Ok(Self {
            title,
            ..Self::laid_out(&sketch, &Rules::new(), &vec![0.0; sketch.figures.len()])
        })
    }

    /// The search that a scene shows, as a file.
    ///
    /// # Errors
    /// As for [`Subject::explain`], and for a table of more steps than a scene holds.
    pub fn export(subject: &dyn Subject, rules: &Rules, format: Format) -> Result<String, Error> {
        let explanation = Self::search(subject, rules)?;
        if needs_all_steps(format) {
            STEPS.check(explanation.record.steps_taken as usize)?;
        }
        explanation.render(format)
    }

    /// Keeps all the steps if a scene can hold them.
    fn search(subject: &dyn Subject, rules: &Rules) -> Result<Explanation, Error> {
        let brief = subject.explain(&rules.all_steps(false))?;
        if brief.steps().is_some() || brief.record.steps_taken > STEPS.most as u64 {
            return Ok(brief);
        }
        subject.explain(&rules.all_steps(true))
    }

    /// `widths` is the room that each inner node needs at its right.
    fn laid_out(sketch: &Sketch<'_>, asked: &Rules, widths: &[f64]) -> Self {
        let reach = |(figure, &width): (&Figure<'_>, &f64)| {
            let Reach { left, right } =
                if figure.is_inner() { inner_reach(figure, width) } else { reach(figure, false) };
            let guess = estimate(figure).map_or(0.0, |words| HALF.0 + 4.0 + SMALL.width(&words));
            Reach { left: left.max(guess), right }
        };
        let reaches: Vec<Reach> = iter::zip(&sketch.figures, widths).map(reach).collect();
        let (centres, width) = layout::place(sketch, &reaches);
        Self {
            title: sketch.title(),
            rules: sketch.explanation.rules.to_string(),
            value: String::new(),
            summary: Vec::new(),
            notes: Vec::new(),
            readings: readings(sketch.explanation, asked),
            width,
            blank: 0.0,
            windows: false,
            nodes: (0..).zip(centres).map(|(place, x)| node(sketch, place, x)).collect(),
            steps: Vec::new(),
        }
    }
}

/// A page's menus show the rules that were `asked`, so it must say where the tree overrules them.
fn readings(explanation: &Explanation, asked: &Rules) -> Vec<String> {
    let rules = &explanation.rules;
    let is_overruled = (rules.algorithm, rules.root) != (asked.algorithm, asked.root);
    let search = is_overruled.then(|| format!("this tree is searched by {rules}"));
    let notes = explanation.notes.iter().cloned().chain(search);
    notes.map(|note| shorten(&note, LONGEST_TEXT)).collect()
}

/// The value, alpha and beta stand one under another.
fn text_width(value: &str, window: Option<&[String; 2]>) -> f64 {
    let bounds = window.into_iter().flatten().map(|bound| NAME.width(&format!("α {bound}")));
    bounds.fold(VALUE.width(value), f64::max)
}

fn estimate(figure: &Figure<'_>) -> Option<String> {
    figure.node.estimate().filter(|_| figure.is_inner()).map(|worth| format!("est. {worth}"))
}

fn final_width(figure: &Figure<'_>) -> f64 {
    text_width(&figure.value, figure.window.map(bounds).as_ref())
}

fn node(sketch: &Sketch<'_>, place: usize, x: f64) -> Node {
    let figure = &sketch.figures[place];
    Node {
        path: if place == 0 { "/".to_owned() } else { figure.path.clone() },
        parent: figure.parent,
        depth: figure.depth,
        shape: ["max", "min", "leaf", "gap", "chance", "player"][figure.shape as usize],
        role: figure.node.role().to_string(),
        probability: figure.probability(),
        name: figure.name.clone(),
        name_fits: name_fits_inside(figure),
        text: if figure.is_inner() { String::new() } else { figure.value.clone() },
        estimate: estimate(figure),
        folded: figure.folded.clone(),
        x: x.round(),
        width: leaf_width(figure).round(),
        end: End {
            value: figure.value.clone(),
            window: figure.window.map(bounds),
            pruned: figure.is_pruned,
            best: figure.is_best,
            cause: sketch.tie(place).and_then(|tie| tie.last().copied()),
        },
    }
}

//! A search for a page to animate: where each node stands, and what each step shows.

use std::collections::HashMap;
use std::iter;

use secateur::textbook::Window;
use serde::Serialize;

use super::figure::{HALF, NAME, SMALL, VALUE, leaf_width, name_fits_inside, reach};
use super::layout::{self, Reach};
use super::sketch::{Figure, Room, Shape, Sketch};
use crate::explain::row;
use crate::text::{grouped, player, shorten};
use crate::{Bound, Error, Event, Explanation, NodeId, Number, Rules, Step, Subject, Tree};

/// The most steps that a scene holds.
const STEPS: u64 = 30_000;
/// Labels may be of any length, and the steps repeat them.
const LONGEST_TEXT: usize = 300;
/// Room at a node's right for a student's numbers.
const BLANKS: f64 = 62.0;

/// A tree laid out, with the steps of its search. Nodes are known by their places in `nodes`.
#[derive(Debug, Serialize)]
pub struct Scene {
    title: String,
    rules: String,
    value: String,
    summary: Vec<(&'static str, String)>,
    notes: Vec<String>,
    width: f64,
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
    name: String,
    name_fits: bool,
    /// A leaf's value, or the words of a gap.
    text: String,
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

#[derive(Debug, Serialize)]
struct Frame {
    /// The step's node, or the folded node that it lies under.
    node: usize,
    drawn: bool,
    event: &'static str,
    value: String,
    window: Option<[String; 2]>,
    says: String,
    test: Option<String>,
    /// The ancestor that causes a cutoff.
    cause: Option<usize>,
    skipped: Vec<usize>,
    row: [String; 8],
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
            let (taken, limit) = (grouped(explanation.record.steps_taken), grouped(STEPS));
            format!("The search takes {taken} steps, and only {limit} can be stepped through.")
        });
        Ok(Self {
            value: explanation.value().number.to_string(),
            summary: explanation
                .summary()
                .into_iter()
                .map(|(heading, text)| (heading, shorten(&text, LONGEST_TEXT)))
                .collect(),
            notes: sketch.fold_note().map(str::to_owned).into_iter().chain(too_long).collect(),
            steps,
            ..Self::laid_out(&sketch, rules, &widths)
        })
    }

    /// A tree with nothing given away, and room for the answers.
    ///
    /// # Errors
    /// As for [`Subject::explain`], and if the tree is too large to be drawn in full.
    pub fn question(tree: &Tree, rules: &Rules) -> Result<Self, Error> {
        let explanation = tree.explain(rules)?;
        let sketch = Sketch::unsolved(&explanation);
        if sketch.is_folded {
            return Err(Error::refused("this tree is too large to be worked by hand"));
        }
        Ok(Self::laid_out(&sketch, rules, &vec![BLANKS; sketch.figures.len()]))
    }

    /// The search that a scene shows: all its steps are kept if the scene can hold them.
    ///
    /// # Errors
    /// As for [`Subject::explain`].
    pub fn search(subject: &dyn Subject, rules: &Rules) -> Result<Explanation, Error> {
        let brief = subject.explain(&rules.all_steps(false))?;
        if brief.steps().is_some() || brief.record.steps_taken > STEPS {
            return Ok(brief);
        }
        subject.explain(&rules.all_steps(true))
    }

    /// `widths` is the room that each inner node needs at its right.
    fn laid_out(sketch: &Sketch<'_>, rules: &Rules, widths: &[f64]) -> Self {
        let reaches: Vec<Reach> = iter::zip(&sketch.figures, widths)
            .map(
                |(figure, width)| {
                    if figure.is_inner() { beside(figure, *width) } else { reach(figure, false) }
                },
            )
            .collect();
        let (centres, width) = layout::place(sketch, &reaches);
        Self {
            title: sketch.title(),
            rules: rules.to_string(),
            value: String::new(),
            summary: Vec::new(),
            notes: Vec::new(),
            width,
            nodes: (0..).zip(centres).map(|(place, x)| node(sketch, place, x)).collect(),
            steps: Vec::new(),
        }
    }
}

fn beside(figure: &Figure<'_>, text: f64) -> Reach {
    let name = if name_fits_inside(figure) { 0.0 } else { NAME.width(&figure.name) + 4.0 };
    let below = figure.folded.as_ref().map_or(0.0, |words| SMALL.width(words) / 2.0);
    Reach { left: (HALF.0 + name).max(below), right: (HALF.0 + 4.0 + text).max(below) }
}

/// The value, alpha and beta stand one under another.
fn text_width(value: &str, window: Option<&[String; 2]>) -> f64 {
    let bounds = window.into_iter().flatten().map(|bound| NAME.width(&format!("α {bound}")));
    bounds.fold(VALUE.width(value), f64::max)
}

fn final_width(figure: &Figure<'_>) -> f64 {
    text_width(&figure.value, figure.window.map(bounds).as_ref())
}

fn bounds(window: Window<Number>) -> [String; 2] {
    [window.alpha.to_string(), window.beta.to_string()]
}

fn node(sketch: &Sketch<'_>, place: usize, x: f64) -> Node {
    let figure = &sketch.figures[place];
    Node {
        path: if place == 0 { "/".to_owned() } else { figure.path.clone() },
        parent: figure.parent,
        depth: figure.depth,
        shape: ["max", "min", "leaf", "gap"][figure.shape as usize],
        name: figure.name.clone(),
        name_fits: name_fits_inside(figure),
        text: if figure.is_inner() { String::new() } else { figure.value.clone() },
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

fn frames(sketch: &Sketch<'_>, explanation: &Explanation) -> Vec<Frame> {
    let figures = (0..).zip(&sketch.figures);
    let places: HashMap<NodeId, usize> = figures
        .filter(|(_, figure)| figure.shape != Shape::Gap || figure.is_pruned)
        .filter_map(|(place, figure)| Some((figure.spot.id?, place)))
        .collect();
    let place = |node: NodeId| places.get(&node).copied();
    let mut windows = HashMap::new();
    let frame = |(number, step): (usize, &Step)| {
        let mut upwards =
            iter::successors(Some(step.node), |&node| explanation.record.parent(node));
        let cutoff = match step.event {
            Event::Cutoff(index) => Some(&explanation.cutoffs()[index]),
            _ => None,
        };
        let skipped = cutoff.into_iter().flat_map(|cutoff| explanation.skipped(cutoff));
        let before = windows.insert(step.node, step.window).flatten();
        Frame {
            node: upwards.find_map(place).unwrap_or(0),
            drawn: places.contains_key(&step.node),
            event: step.event.name(),
            value: step.value.map_or_else(String::new, |value| {
                format!("{} {value}", step.bound.map_or("~", Bound::symbol))
            }),
            window: step.window.map(bounds),
            says: shorten(&sentence(explanation, step, before), LONGEST_TEXT),
            test: test(explanation, step),
            cause: cutoff.and_then(|cutoff| place(cutoff.ancestor?)),
            skipped: skipped.filter_map(place).collect(),
            row: row(explanation, number, step).map(|cell| shorten(&cell, LONGEST_TEXT)),
        }
    };
    (1..).zip(explanation.steps().unwrap_or_default()).map(frame).collect()
}

/// What happens in a step, for a class to read. `before` is the node's window until then.
fn sentence(explanation: &Explanation, step: &Step, before: Option<Window<Number>>) -> String {
    let name = explanation.name(step.node);
    let value = step.value.map(|value| value.to_string()).unwrap_or_default();
    let worth = match step.bound {
        Some(Bound::Exact) => value.clone(),
        Some(bound) => format!("{} {value}", bound.in_words()),
        None => format!("{value} so far"),
    };
    match step.event {
        Event::Enter => {
            let mover = player(explanation.is_max(step.node));
            let window = step.window.map(|w| format!(", with α = {} and β = {}", w.alpha, w.beta));
            format!("Enter {name}, where {mover} moves{}.", window.unwrap_or_default())
        }
        Event::Leaf => format!("Read the leaf {name}: {value}."),
        Event::Recall => format!("An earlier pass showed that {name} is {worth}."),
        Event::Update(child) => {
            let change = match before.zip(step.window) {
                Some((old, new)) if new.alpha > old.alpha => {
                    format!(", and α rises to {}", new.alpha)
                }
                Some((old, new)) if new.beta < old.beta => format!(", and β falls to {}", new.beta),
                _ => String::new(),
            };
            format!("After {}, {name} is {worth}{change}.", explanation.name(child))
        }
        Event::Cutoff(index) => explanation.account(&explanation.cutoffs()[index]),
        Event::Return => match explanation.record.parent(step.node) {
            Some(parent) => {
                format!("{name} is {worth}, and returns {value} to {}.", explanation.name(parent))
            }
            None => format!("The root is {worth}."),
        },
    }
}

/// The test that follows a child's result, and that a cutoff has passed: `α ≥ β? 3 ≥ 2: yes`.
fn test(explanation: &Explanation, step: &Step) -> Option<String> {
    let is_made = matches!(step.event, Event::Update(_) | Event::Cutoff(_));
    let Window { alpha, beta } = step.window.filter(|_| is_made)?;
    let test = explanation.rules.test();
    let filled = test.replace('α', &alpha.to_string()).replace('β', &beta.to_string());
    let holds = if explanation.rules.cuts(alpha, beta) { "yes" } else { "no" };
    Some(format!("{test}? {filled}: {holds}"))
}

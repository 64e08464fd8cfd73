//! What a page shows at each step of a search.

use std::collections::HashMap;
use std::iter;

use secateur::textbook::Window;
use serde::Serialize;

use crate::draw::sketch::{Shape, Sketch};
use crate::explain::sentence;
use crate::render::row;
use crate::text::shorten;
use crate::{Event, Explanation, Node, Number, Step};

/// Labels may be long, and the steps repeat them.
pub const LONGEST_TEXT: usize = 300;

/// Nodes are known by their places in the sketch.
#[derive(Debug, Serialize)]
pub struct Frame {
    /// The step's node, or the folded node that it lies under.
    pub node: usize,
    pub drawn: bool,
    event: Event,
    pub value: String,
    pub window: Option<[String; 2]>,
    says: String,
    test: Option<String>,
    /// The ancestor that causes a cutoff.
    cause: Option<usize>,
    skipped: Vec<usize>,
    row: [String; 8],
}

pub fn bounds(window: Window<Number>) -> [String; 2] {
    [window.alpha.to_string(), window.beta.to_string()]
}

pub fn frames<'a>(sketch: &Sketch<'a>, explanation: &'a Explanation) -> Vec<Frame> {
    let places: HashMap<Node<'a>, usize> = iter::zip(&sketch.figures, 0..)
        .filter(|(figure, _)| figure.shape != Shape::Gap || figure.is_pruned)
        .map(|(figure, place)| (figure.node, place))
        .collect();
    let place = |node| places.get(&node).copied();
    let mut windows = HashMap::new();
    let frame = |step: Step<'a>| {
        let (node, cutoff) = (step.node(), step.cutoff());
        let before = windows.insert(node, step.window()).flatten();
        Frame {
            node: iter::successors(Some(node), |node| node.parent()).find_map(place).unwrap_or(0),
            drawn: places.contains_key(&node),
            event: step.event(),
            value: step.beside(),
            window: step.window().map(bounds),
            says: shorten(&sentence(step, before), LONGEST_TEXT),
            test: test(step, explanation.rules.test()),
            cause: cutoff.and_then(|cutoff| place(cutoff.ancestor()?)),
            skipped: cutoff.iter().flat_map(|cutoff| cutoff.skipped()).filter_map(place).collect(),
            row: row(step).map(|cell| shorten(&cell, LONGEST_TEXT)),
        }
    };
    explanation.steps().into_iter().flatten().map(frame).collect()
}

/// The test that follows a child's result, and that a cutoff has passed: `α ≥ β? 3 ≥ 2: yes`.
fn test(step: Step<'_>, test: &str) -> Option<String> {
    let is_made = matches!(step.event(), Event::Update | Event::Cutoff);
    let [alpha, beta] = bounds(step.window().filter(|_| is_made)?);
    Some(format!("{test}? {}: {}", test.replace('α', &alpha).replace('β', &beta), step.answer()?))
}

//! What a page shows at each step of a search.

use std::collections::HashMap;
use std::iter;

use secateur::textbook::Window;
use serde::Serialize;

use crate::draw::sketch::{LONGEST_NAME, Shape, Sketch};
use crate::explain::sentence;
use crate::render::row;
use crate::text::shorten;
use crate::{Cutoff, Event, Explanation, Node, Number, Step};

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
        let brief = |text: String| brief(text, step);
        Frame {
            node: iter::successors(Some(node), |node| node.parent()).find_map(place).unwrap_or(0),
            drawn: places.contains_key(&node),
            event: step.event(),
            value: step.beside(),
            window: step.window().map(bounds),
            says: brief(sentence(step, before)),
            test: test(step, explanation.rules.test()),
            cause: cutoff.and_then(|cutoff| place(cutoff.ancestor()?)),
            skipped: cutoff.iter().flat_map(|cutoff| cutoff.skipped()).filter_map(place).collect(),
            row: row(step).map(brief),
        }
    };
    explanation.steps().into_iter().flatten().map(frame).collect()
}

/// `text`, with the names in it as short as in the picture, so that they leave room for the rest.
fn brief(text: String, step: Step<'_>) -> String {
    if text.len() <= LONGEST_NAME {
        return text;
    }
    let (node, cutoff) = (step.node(), step.cutoff());
    let skipped = cutoff.iter().flat_map(|cutoff| cutoff.skipped().take(10));
    let near = [Some(node), node.parent(), step.child(), cutoff.and_then(Cutoff::ancestor)];
    let mut names: Vec<_> = near.into_iter().flatten().chain(skipped).map(Node::name).collect();
    names.retain(|name| name.len() > LONGEST_NAME);
    // One name may begin with another.
    names.sort_by_key(|name| std::cmp::Reverse(name.len()));
    let shorter = |text: String, name: &String| text.replace(name, &shorten(name, LONGEST_NAME));
    shorten(&names.iter().fold(text, shorter), LONGEST_TEXT)
}

/// The test that follows a child's result, and that a cutoff has passed: `α ≥ β? 3 ≥ 2: yes`.
fn test(step: Step<'_>, test: &str) -> Option<String> {
    let is_made = matches!(step.event(), Event::Update | Event::Cutoff);
    let [alpha, beta] = bounds(step.window().filter(|_| is_made)?);
    Some(format!("{test}? {}: {}", test.replace('α', &alpha).replace('β', &beta), step.answer()?))
}

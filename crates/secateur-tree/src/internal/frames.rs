//! What a page shows at each step of a search.

use std::collections::HashMap;
use std::iter;

use secateur::textbook::Window;
use serde::Serialize;

use crate::draw::sketch::{Shape, Sketch};
use crate::render::row;
use crate::text::{player, shorten};
use crate::{Bound, Event, Explanation, Node, Number, Step};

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
        let symbol = step.bound().map_or("~", Bound::symbol);
        Frame {
            node: iter::successors(Some(node), |node| node.parent()).find_map(place).unwrap_or(0),
            drawn: places.contains_key(&node),
            event: step.event(),
            value: step.value().map(|value| format!("{symbol} {value}")).unwrap_or_default(),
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

/// What happens in a step, for a class to read. `before` is the node's window until then.
fn sentence(step: Step<'_>, before: Option<Window<Number>>) -> String {
    let (name, worth) = (step.node().name(), step.worth(Bound::in_words));
    match step.event() {
        Event::Enter => {
            let mover = player(step.node().is_max);
            let window =
                step.window().map(|w| format!(", with α = {} and β = {}", w.alpha, w.beta));
            format!("Enter {name}, where {mover} moves{}.", window.unwrap_or_default())
        }
        Event::Read => format!("Read the leaf {name}: {worth}."),
        Event::Recall => format!("An earlier pass showed that {name} is {worth}."),
        Event::Update => {
            let change = match before.zip(step.window()) {
                Some((old, new)) if new.alpha > old.alpha => {
                    format!(", and α rises to {}", new.alpha)
                }
                Some((old, new)) if new.beta < old.beta => format!(", and β falls to {}", new.beta),
                _ => String::new(),
            };
            let child = step.child().map(Node::name).unwrap_or_default();
            format!("After {child}, {name} is {worth}{change}.")
        }
        Event::Cutoff => step.cutoff().map(|cutoff| cutoff.to_string()).unwrap_or_default(),
        Event::Return => match step.node().parent().zip(step.value()) {
            Some((parent, value)) => {
                format!("{name} is {worth}, and returns {value} to {}.", parent.name())
            }
            None => format!("The root is {worth}."),
        },
    }
}

/// The test that follows a child's result, and that a cutoff has passed: `α ≥ β? 3 ≥ 2: yes`.
fn test(step: Step<'_>, test: &str) -> Option<String> {
    let is_made = matches!(step.event(), Event::Update | Event::Cutoff);
    let [alpha, beta] = bounds(step.window().filter(|_| is_made)?);
    Some(format!("{test}? {}: {}", test.replace('α', &alpha).replace('β', &beta), step.answer()?))
}

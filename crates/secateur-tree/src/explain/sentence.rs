//! A step as a sentence.

use secateur::textbook::Window;

use super::{Event, Node, Step};
use crate::number::Worth;
use crate::{Bound, Number, Role};

/// What happens in a step, for a class to read. `before` is the node's window until then.
pub fn sentence(step: Step<'_>, before: Option<Window<Number>>) -> String {
    let (name, worth) = (step.node().name(), step.worth(Bound::in_words));
    match step.event() {
        Event::Enter | Event::Probe => {
            let verb =
                if step.event() == Event::Probe { "Probe the first child of" } else { "Enter" };
            let role = step.node().role();
            let mover =
                format!("{role} {}", if role == Role::Chance { "decides" } else { "moves" });
            let window =
                step.window().map(|w| format!(", with α = {} and β = {}", w.alpha, w.beta));
            format!("{verb} {name}, where {mover}{}.", window.unwrap_or_default())
        }
        Event::Read if step.node().is_negated() => {
            format!("Read the leaf {name}: {worth} {}.", step.note())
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
        Event::Return => {
            let sum = step.average().map(|sum| sum + " = ").unwrap_or_default();
            let Some((parent, value)) = step.node().parent().zip(step.value()) else {
                return format!("The root is {sum}{worth}.");
            };
            let value = Worth::of(value, step.payoffs());
            format!("{name} is {sum}{worth}, and returns {value} to {}.", parent.name())
        }
    }
}

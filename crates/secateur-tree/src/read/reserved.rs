//! Ways to write a chance node or a third player.
//!
//! They are refused: read as MAX and MIN they would give a wrong answer, and could never be given
//! their meaning later.

use super::scanner::is_nothing;
use super::{Fault, Pair, Parsed};
use crate::text::quoted;

const CHANCE: &str = "chance nodes are not supported";

/// Keys of an object that weigh a node.
const WEIGHTS: [&str; 9] =
    ["p", "prob", "probs", "probability", "probabilities", "weight", "weights", "odds", "chance"];
/// Keys that say who moves, and how the values start that say nothing unusual.
const ROLES: [&str; 8] =
    ["type", "kind", "node_type", "nodetype", "player", "side", "turn", "to_move"];
const USUAL_ROLES: [&str; 7] = ["max", "min", "leaf", "terminal", "root", "inner", "internal"];

/// Refuses `chance` and `B (chance)`.
pub fn label(label: &str, at: usize) -> Parsed<()> {
    let role = label.trim_end().trim_end_matches([')', ']']).rsplit(['(', '[']).next();
    if role.is_some_and(|role| role.trim().eq_ignore_ascii_case("chance")) {
        let cause = format!("{CHANCE}: if a player moves at {}, rename it", quoted(label));
        return Err(Fault::new(at, cause));
    }
    Ok(())
}

/// Refuses `0.5`, `1/2` and `50%` where they stand, without quotes, in the place of a label.
pub fn bare_label(word: &str, at: usize) -> Parsed<()> {
    let word = word.trim();
    let number = |text: &str| text.trim().parse::<f64>().ok();
    let share = match (word.strip_suffix('%'), word.split_once('/')) {
        (Some(percent), _) => number(percent).map(|percent| percent / 100.0),
        (_, Some((part, whole))) => number(part).zip(number(whole)).map(|(a, b)| a / b),
        _ => number(word).filter(|_| word.contains('.')),
    };
    if share.is_some_and(|share| share > 0.0 && share <= 1.0) {
        let word = quoted(word);
        let cause = format!("{word} looks like a probability, but {CHANCE}: put a label in quotes");
        return Err(Fault::new(at, cause));
    }
    Ok(())
}

/// Refuses a key that gives a node a probability, or to someone other than MAX and MIN.
pub fn key(pair: &Pair<'_>, at: usize) -> Parsed<()> {
    let is_among = |keys: &[&str]| keys.iter().any(|key| pair.key.eq_ignore_ascii_case(key));
    let is_usual = |role: &str| {
        let starts_with = |usual: &&str| {
            role.get(..usual.len()).is_some_and(|start| start.eq_ignore_ascii_case(usual))
        };
        is_nothing(role) || USUAL_ROLES.iter().any(starts_with)
    };
    let why = if is_among(&WEIGHTS) {
        CHANCE
    } else if is_among(&ROLES) && !pair.value.as_name().is_some_and(is_usual) {
        "MAX and MIN take turns, with no chance nodes and no other players"
    } else {
        return Ok(());
    };
    Err(Fault::new(
        at,
        format!("{why}: to search the tree all the same, remove {}", quoted(&pair.key)),
    ))
}

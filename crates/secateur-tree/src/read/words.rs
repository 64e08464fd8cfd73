//! What a label says besides a name: who moves, how likely the node is, or only that it is a node.

use crate::{Number, Role};

const MAX: [&str; 6] = ["max", "maximizer", "maximiser", "maximizing", "maximize", "maximum"];
const MIN: [&str; 6] = ["min", "minimizer", "minimiser", "minimizing", "minimize", "minimum"];
const CHANCE: [&str; 8] =
    ["chance", "exp", "expect", "expected", "expectation", "avg", "average", "mean"];
/// As a label, these may as well name a move.
const PERHAPS_CHANCE: [&str; 8] = ["random", "rand", "nature", "dice", "die", "coin", "roll", "ev"];
/// What goes with a role without being a name.
const FILLERS: [&str; 6] = ["node", "player", "turn", "to", "move", "moves"];

/// What a label says about who moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Says {
    Nothing,
    Role(Role),
    /// It has a role's word in it, as `max bet` has, but is taken for a name.
    Perhaps(Role),
}

fn is_among(word: &str, list: &[&str]) -> bool {
    list.iter().any(|known| word.eq_ignore_ascii_case(known))
}

/// The words and numbers of `MinNode_2`.
fn pieces(label: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = label;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| !c.is_alphanumeric());
        let mut before = rest.chars().next()?;
        let ends = |c: char| {
            let before = std::mem::replace(&mut before, c);
            !c.is_alphanumeric()
                || c.is_numeric() != before.is_numeric()
                || (c.is_uppercase() && before.is_lowercase())
        };
        let piece;
        (piece, rest) = rest.split_at(rest.find(ends).unwrap_or(rest.len()));
        Some(piece)
    })
}

pub fn role_word(word: &str) -> Option<Role> {
    let word = word.strip_suffix("node").or_else(|| word.strip_suffix("NODE")).unwrap_or(word);
    let lists = [(&MAX[..], Role::Max), (&MIN, Role::Min), (&CHANCE, Role::Chance)];
    lists.into_iter().find(|(list, _)| is_among(word, list)).map(|(_, role)| role)
}

/// `B (MIN)` as `B` and `MIN`.
pub fn annotated(label: &str) -> Option<(&str, &str)> {
    let (name, remark) = label.trim_end().strip_suffix([')', ']'])?.rsplit_once(['(', '['])?;
    Some((name.trim_end(), remark))
}

/// `min`, `MinNode`, `min_2`, `MIN B`, `B (min)`, `▼ B` and `player 2` state a role. So does `P2`,
/// where the leaves have `payoffs`.
pub fn role_in(label: &str, payoffs: bool) -> Says {
    // Most labels have too few letters to say anything.
    if !payoffs && label.bytes().filter(|byte| !byte.is_ascii_digit()).nth(2).is_none() {
        return Says::Nothing;
    }
    match label.trim_start().chars().next() {
        Some('▲' | '△') => return Says::Role(Role::Max),
        Some('▼' | '▽') => return Says::Role(Role::Min),
        _ => {}
    }
    if let Some((_, remark)) = annotated(label) {
        let first = remark.split([',', ';']).next().unwrap_or_default();
        if let Some(role) = role_of_type(first, payoffs) {
            return Says::Role(role);
        }
    }
    let mut words = pieces(label);
    if let (Some(word), Some(number), None) = (words.next(), words.next(), words.next())
        && (word.eq_ignore_ascii_case("player") || (payoffs && word.eq_ignore_ascii_case("p")))
        && let Ok(number @ 0..=100) = number.parse()
    {
        return Says::Role(Role::Player(number));
    }
    let Some(role) = pieces(label).find_map(role_word) else {
        let is_perhaps = pieces(label).any(|word| is_among(word, &PERHAPS_CHANCE));
        return if is_perhaps { Says::Perhaps(Role::Chance) } else { Says::Nothing };
    };
    let is_slight = |word: &str| {
        role_word(word) == Some(role)
            || word.chars().count() == 1
            || word.starts_with(char::is_numeric)
            || is_among(word, &FILLERS)
            || word.eq_ignore_ascii_case("root")
    };
    if pieces(label).all(is_slight) { Says::Role(role) } else { Says::Perhaps(role) }
}

/// The role that a word gives where only a role can stand, as after `"type":`.
pub fn role_of_type(word: &str, payoffs: bool) -> Option<Role> {
    match role_in(word.trim_end_matches([')', ']']), payoffs) {
        Says::Role(role) => Some(role),
        _ => is_among(word.trim(), &PERHAPS_CHANCE).then_some(Role::Chance),
    }
}

/// Whether a label or a class's name says who moves.
pub fn states_role(label: &str) -> bool {
    matches!(role_in(label, false), Says::Role(_))
}

/// Whether `name(…)` only makes a node, as `Node(14)` and `GameTree(…)` do.
pub fn is_constructor(name: &str) -> bool {
    let name = name.strip_suffix("::new").or_else(|| name.strip_suffix(".new")).unwrap_or(name);
    name.len() > 3
        && pieces(name)
            .last()
            .is_some_and(|last| is_among(last, &["node", "tree", "leaf", "terminal"]))
}

/// Whether a word can only be a probability: `0.5`, `1/2` or `50%`.
pub fn is_probability(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit() || c == '.')
        && word.contains(['.', ',', '/', '%'])
        && Number::read_probability(word).is_some_and(|p| p > Number::ZERO && p <= Number::ONE)
}

/// The probability in the label of a chance node's child, and the rest of the label: `0.5`,
/// `0.5 B`, `p=0.5 B`, `B (0.5)` or `B (min, p=1/2)`.
pub fn probability_in(label: &str) -> Option<(Number, &str)> {
    fn bare(text: &str) -> &str {
        let text = text.trim().trim_matches(['(', ')', '[', ']']);
        text.split_once(['=', ':']).map_or(text, |(_, after)| after.trim())
    }
    let label = label.trim();
    if let Some(whole) = Number::read_probability(label) {
        return Some((whole, ""));
    }
    let (first, rest) = label.split_once(char::is_whitespace).unwrap_or((label, ""));
    let leading = Some((bare(first), rest.trim_start())).filter(|(word, _)| is_probability(word));
    let trailing = annotated(label).map(|(name, remark)| match remark.rsplit_once(", ") {
        Some((_, last)) => (bare(last), label),
        None => (bare(remark), name),
    });
    let (word, rest) = trailing.filter(|(word, _)| is_probability(word)).or(leading)?;
    Some((Number::read_probability(word)?, rest))
}

/// Whether a word is some language's way to say that there is nothing.
pub fn is_nothing(word: &str) -> bool {
    is_among(word, &["null", "none", "nil", "undefined"])
}

/// Whether a word is a failed attempt at a value, such as `nan`, `1/0` or `3..5`.
pub fn is_meant_as_value(word: &str) -> bool {
    let last = word.rsplit(['.', ':']).next().unwrap_or(word);
    word.starts_with(|c: char| c.is_numeric() || "+-−–—.…?".contains(c))
        || word.strip_prefix(['<', '⟨']).is_some_and(|rest| rest.parse::<Number>().is_ok())
        || is_nothing(word)
        || is_among(last, &["nan", "n/a", "#n/a", "true", "false"])
        || ["inf", "max_", "min_", "maxsize"].iter().any(|part| is_constant(word, part))
}

/// Whether `word` is a program's constant with `part` in it, such as `Integer.MAX_VALUE`.
fn is_constant(word: &str, part: &str) -> bool {
    let mut pieces = word.as_bytes().windows(part.len());
    word.contains(['.', '_']) && pieces.any(|piece| piece.eq_ignore_ascii_case(part.as_bytes()))
}

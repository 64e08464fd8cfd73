//! Texts that are read as they stand, though their writer may have meant something else.

use super::edges::{are_whole, paired, sum_to_one};
use super::words::{is_constructor, probability_in, role_word, states_role};
use super::{Bracket, Item, Kind, Notes, Sign};
use crate::text::{head, quoted};
use crate::{Role, Tree};

pub const SLOT: &str = "this number is read as a child, beside the list: for an estimate, write \
    {\"value\": 4, \"children\": [3, 5]}";
pub const PAIR: &str = "this number is read as the probability of the other half of its pair";
/// It does not apply once MIN is asked for.
pub const MIN_FIRST: &str =
    "a remark does not set who moves first: for MIN, give --root min or write min(…)";

/// A writer keeps to one notation, so the start of a large tree tells enough.
const NODES_LOOKED_AT: usize = 200;
const BYTES_LOOKED_AT: usize = 1000;

/// Notes a label that may be a mistyped digit, or an unknown.
pub fn label(label: &str, at: usize, notes: &mut Notes) {
    if ["o", "O", "l", "x", "X"].contains(&label) {
        name_among_numbers(label, at, notes);
    }
}

fn name_among_numbers(label: &str, at: usize, notes: &mut Notes) {
    notes.add("label", at, || {
        format!("{} is read as the name of its list, and not as a leaf", quoted(label))
    });
}

pub fn move_name(name: &str, node: &str, at: usize, notes: &mut Notes) {
    notes.add("move", at, || {
        format!("{} is read as the move to {}, and not as a node", quoted(name), quoted(node))
    });
}

pub fn alias(name: &str, node: &str, at: usize, notes: &mut Notes) {
    notes.add("alias", at, || {
        format!(
            "{} is read as another name for {}, and not as its parent",
            quoted(name),
            quoted(node)
        )
    });
}

/// Notes a list that has a label where its sibling has a number, and a name that is called twice,
/// as only a function or a class would be.
pub fn siblings(
    children: &[&Item<'_>],
    is_labelled: impl Fn(&[Item<'_>]) -> bool,
    notes: &mut Notes,
) {
    let lists = || children.iter().filter_map(|child| child.as_list());
    let are_numbers = |items: &[Item<'_>]| items.iter().all(Item::is_number);
    if let Some([label, ..]) = lists().find(|list| is_labelled(list) && are_numbers(&list[1..]))
        && let Some(name) = label.as_name().filter(|name| !states_role(name))
        && lists().any(are_numbers)
    {
        name_among_numbers(name, label.at, notes);
    }

    let calls = children.iter().filter_map(|child| Some((child.at, child.as_pair()?)));
    let mut calls = calls.filter(|(_, pair)| pair.sign == Sign::Call);
    if let Some(((at, first), (_, second))) = calls.next().zip(calls.next())
        && first.key == second.key
        && !(is_constructor(&first.key) || states_role(&first.key))
    {
        notes.add("calls", at, || {
            format!(
                "{} is read as a name, and all in its brackets as children: for a role write \
                 min(…), max(…) or chance(…), and for a constructor Node(…)",
                quoted(&first.key)
            )
        });
    }
}

/// Notes tuples of numbers in square brackets, which is how courses write payoffs.
pub fn tuples(items: &[Item<'_>], notes: &mut Notes) {
    let size = |child: &Item<'_>| match &child.kind {
        Kind::List(Bracket::Round, all) if all.iter().all(Item::is_number) => all.len(),
        _ => 0,
    };
    let mut pending: Vec<&Item<'_>> = items.iter().take(NODES_LOOKED_AT).collect();
    for place in 0..NODES_LOOKED_AT {
        match pending.get(place).map(|item| &item.kind) {
            Some(Kind::Pair(pair)) => pending.push(&pair.value),
            Some(Kind::List(bracket, children)) => {
                let players = children.first().map_or(0, size);
                if *bracket != Bracket::Round
                    && players > 1
                    && children.iter().all(|child| size(child) == players)
                    && !paired(&Vec::from_iter(children)).is_some_and(|edges| are_whole(&edges))
                {
                    return notes.add("tuples", children[0].at, || payoffs(players));
                }
                pending.extend(children.iter().take(NODES_LOOKED_AT.saturating_sub(pending.len())));
            }
            _ => {}
        }
    }
}

fn payoffs(players: usize) -> String {
    format!(
        "this is read as a node with {players} leaves: if they are the payoffs of {players} \
         players, give --players {players}"
    )
}

/// What the shape of a tree gives reason to doubt.
pub fn shape(tree: &Tree) -> impl Iterator<Item = String> {
    let mut inner = (0..tree.nodes().min(NODES_LOOKED_AT)).filter(|&id| tree.leaf(id).is_none());
    let weighed = inner.find(|&id| may_hold_probabilities(tree, id)).map(|id| {
        format!(
            "under {}, numbers that sum to 1 are not read as probabilities: for a chance node, \
             write chance(0.5: 3, 0.5: 5)",
            quoted(&tree.name(id))
        )
    });
    let is_wrapped = tree.label(0).is_some()
        && tree.depth() > 1
        && tree.end(1) == tree.nodes()
        && tree.role(1).is_none();
    let wrapped = is_wrapped.then(|| {
        let [root, child] = [0, 1].map(|id| quoted(&tree.name(id)));
        format!(
            "{root} is read as the root, with the one move {child}: if it is no node, leave it out"
        )
    });
    weighed.into_iter().chain(wrapped)
}

/// Whether shares that sum to 1 are paired with the children, alternate with them, or are their
/// estimates or labels.
fn may_hold_probabilities(tree: &Tree, id: usize) -> bool {
    const WIDEST: usize = 40;
    let children = || tree.children(id).take(WIDEST);
    let in_pair = |child: usize, place: usize| {
        let is_pair = tree.children(child).take(3).count() == 2;
        tree.leaf(tree.children(child).nth(place).filter(|_| is_pair)?)
    };
    let are_beside = |place| {
        sum_to_one(children().map(|child| in_pair(child, place)))
            || sum_to_one(children().skip(place).step_by(2).map(|child| tree.leaf(child)))
    };
    let estimate = |child: usize| tree.estimate(child).filter(|_| tree.leaf(child).is_none());
    let label = |child: usize| Some(probability_in(tree.label(child)?)?.0);
    let among_values = || (0..2).any(are_beside) || sum_to_one(children().map(estimate));
    (tree.players().is_none() && among_values())
        || (tree.probability(id + 1).is_none() && sum_to_one(children().map(label)))
}

/// Notes a title or a comment that speaks of MIN before any speaks of MAX, on the first line or
/// together with the start of the game.
pub fn remarks(text: &str, notes: &mut Notes) {
    const START: [&str; 7] = ["root", "first", "starts", "begins", "move", "moves", "top"];
    let text = head(text, BYTES_LOOKED_AT);
    let tree_at = text.find(['[', '{']).unwrap_or_default();
    let mut at = 0;
    for line in text.split_inclusive('\n') {
        let title = &line[..tree_at.saturating_sub(at).min(line.len())];
        let comment = line.find('#').or_else(|| line.find("//")).map_or("", |start| &line[start..]);
        let words =
            [title, comment].into_iter().flat_map(|part| part.split(|c: char| !c.is_alphabetic()));
        let is_about_the_start =
            |word: &str| START.iter().any(|known| word.eq_ignore_ascii_case(known));
        match words.clone().find_map(|word| Some((word, role_word(word)?))) {
            Some((_, Role::Max)) => return,
            Some((word, Role::Min)) if at == 0 || words.clone().any(is_about_the_start) => {
                let column = line.find(word).unwrap_or_default();
                return notes.add("remark", at + column, || MIN_FIRST.to_owned());
            }
            _ => at += line.len(),
        }
    }
}

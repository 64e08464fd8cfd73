//! Probabilities that stand apart from their children: in a list of their own, or in pairs.

use super::object::Object;
use super::{Bracket, Fault, Item, Kind, Parsed};
use crate::Number;

/// A probability, and the child that has it.
pub type Edge<'i, 't> = (&'i Item<'t>, &'i Item<'t>);

/// The edges of `{"probabilities": [0.5, 0.5], "children": [3, 5]}`.
pub fn listed<'i, 't>(node: &Object<'i, 't>) -> Parsed<Option<Vec<Edge<'i, 't>>>> {
    let is_filled = |list: &&Item<'_>| list.as_list().is_none_or(|all| !all.is_empty());
    let Some(list) = node.probabilities.filter(is_filled) else { return Ok(None) };
    let each = list.as_list().filter(|each| each.len() == node.children.len());
    let refuse = || Fault::new(list.at, "this should list a probability for each child");
    Ok(Some(each.ok_or_else(refuse)?.iter().zip(node.children.iter().copied()).collect()))
}

/// The edges of `(0.5, 3), (0.5, 5)`, with the probabilities first or last. Lists that are no
/// tuples count only if the probabilities sum to 1.
pub fn paired<'i, 't>(children: &[&'i Item<'t>]) -> Option<Vec<Edge<'i, 't>>> {
    let is_tuple = |child: &&Item<'_>| matches!(child.kind, Kind::List(Bracket::Round, _));
    let with_probability_at = |place: usize| {
        let edge = |child: &&'i Item<'t>| {
            let two = child.as_list().filter(|two| two.len() == 2)?;
            let is_share = two[place].probability().is_ok_and(Number::is_share);
            is_share.then(|| (&two[place], &two[1 - place]))
        };
        children.iter().map(edge).collect::<Option<Vec<_>>>()
    };
    let readings = || (0..2).filter_map(with_probability_at);
    readings()
        .find(|edges| are_whole(edges))
        .or_else(|| readings().next().filter(|_| children.iter().all(is_tuple)))
}

pub fn are_whole(edges: &[Edge<'_, '_>]) -> bool {
    sum_to_one(edges.iter().map(|(probability, _)| probability.probability().ok()))
}

/// Whether all are numbers between 0 and 1, and sum to 1.
pub fn sum_to_one(mut numbers: impl Iterator<Item = Option<Number>>) -> bool {
    let add = |sum: Number, number: Option<Number>| {
        Some(sum.plus(number.filter(|number| number.is_share())?.as_meant()))
    };
    numbers.try_fold(Number::ZERO, add) == Some(Number::ONE)
}

//! A row of leaves and the branching that groups them.

use super::build::worth;
use super::{Fault, Item, Kind, Parsed};
use crate::text::{grouped, leaves};
use crate::{Error, Tree, TreeBuilder};

pub fn build(
    items: &[Item<'_>],
    branching: &[usize],
    players: Option<usize>,
    start: usize,
) -> Parsed<Tree> {
    // The row may have a name, brackets, or both.
    let mut row: Vec<&Item<'_>> = items.iter().collect();
    if let Some(first) = row.first_mut() {
        *first = first.as_pair().map_or(*first, |pair| &pair.value);
    }
    if let [Item { kind: Kind::List(_, inside), .. }] = row[..] {
        row = inside.iter().collect();
    }
    let last = row.last().map_or(start, |last| last.at);
    if let Some(players) = players {
        let mut payoffs = Vec::new();
        for item in &row {
            let worth = worth(item)?;
            if item.as_list().is_some()
                && (worth.numbers().len() != players || payoffs.len() % players != 0)
            {
                return Err(Fault::new(item.at, format!("a leaf should have {players} payoffs")));
            }
            payoffs.extend(worth.numbers());
        }
        if payoffs.len() % players != 0 {
            return Err(Fault::new(last, format!("the last leaf should have {players} payoffs")));
        }
        let count = payoffs.len() / players;
        return uniform(count, payoffs.chunks(players), TreeBuilder::payoffs, branching, last);
    }
    let value = |item: &&Item<'_>| match item.kind {
        Kind::List(..) | Kind::Pair(_) => Err(Fault::new(
            item.at,
            "the branching is for a plain row of leaves, but this has a shape",
        )),
        _ => item.number(),
    };
    row.iter().try_for_each(|item| value(item).map(drop))?;
    uniform(row.len(), row.iter().flat_map(value), TreeBuilder::leaf, branching, last)
}

/// `text` without the lines of bare separators that a spreadsheet leaves under its last row.
pub fn without_empty_rows(text: &str) -> &str {
    let filled = text.trim_end_matches([',', ';', ' ', '\t', '\r', '\n']).len();
    text[filled..].find(['\r', '\n']).map_or(text, |end| &text[..filled + end])
}

/// Groups the leaves of `row`, a tree of one level whose last leaf is written at `last`.
pub fn group(row: &Tree, branching: &[usize], last: usize) -> Parsed<Tree> {
    let add = |builder: &mut TreeBuilder, id| builder.leaf_of(row, id);
    uniform(row.nodes() - 1, 1..row.nodes(), add, branching, last)
}

fn uniform<T>(
    count: usize,
    leaves: impl IntoIterator<Item = T>,
    add: impl Fn(&mut TreeBuilder, T) -> Result<(), Error>,
    branching: &[usize],
    at: usize,
) -> Parsed<Tree> {
    let shape = shape(branching, count).map_err(|cause| Fault::new(at, cause))?;
    TreeBuilder::uniform(&shape, leaves, add).map_err(|error| Fault::new(at, error))
}

/// The branching of each level of a tree with `count` leaves.
fn shape(branching: &[usize], count: usize) -> Result<Vec<usize>, String> {
    let found = leaves(count as u64);
    if branching.is_empty() || branching.contains(&0) {
        return Err("the branching must be at least 1 at every level".into());
    }
    if let [each @ (2..)] = *branching {
        let depth = count.max(each).ilog(each);
        let below = each.pow(depth);
        if below == count {
            return Ok(vec![each; depth as usize]);
        }
        let [below, above] = [below, below.saturating_mul(each)].map(|n| grouped(n as u64));
        return Err(format!(
            "{found} cannot fill a tree of branching {each}: {below} or {above} would"
        ));
    }
    let needed = branching.iter().fold(1, |product: usize, &each| product.saturating_mul(each));
    if needed != count {
        return Err(format!(
            "this branching needs {}, but the row has {found}",
            leaves(needed as u64)
        ));
    }
    Ok(branching.to_vec())
}

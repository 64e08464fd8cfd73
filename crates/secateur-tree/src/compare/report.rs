//! A comparison as tables.

use std::iter;

use super::{Comparison, Series};
use crate::Algorithm;
use crate::draw::{Table, markdown_text};
use crate::explain::Move;
use crate::text::{grouped, leaves, player, put};
use crate::tree::Kind;

/// What the tables need saying about them.
pub fn legend(comparison: &Comparison) -> &'static str {
    match comparison.kind {
        Kind::Plain => {
            "Knuth-Moore is m^⌈n/2⌉ + m^⌊n/2⌋ - 1, the minimum for a uniform tree with as many leaves."
        }
        Kind::Chance => "Star2 visits a node again after a probe, but each leaf counts once.",
        Kind::Payoffs => {
            "Paranoid assumes other play than max^n, so its value and move may differ."
        }
    }
}

/// Why the best ordering beats the minimum, if it does.
pub fn unevenness(comparison: &Comparison) -> Option<&'static str> {
    comparison
        .is_below_minimum()
        .then_some("This tree is uneven, and the best ordering needs even fewer.")
}

pub fn heading(comparison: &Comparison) -> String {
    let searches = [
        "minimax, and by alpha-beta",
        "expectimax, and by Star1",
        "max^n, and with shallow pruning",
    ];
    format!("Leaves read by {} in each order", searches[comparison.kind as usize])
}

pub fn text(comparison: &Comparison) -> String {
    write(comparison, str::to_owned, |table| table.text().collect())
}

pub fn markdown(comparison: &Comparison) -> String {
    write(comparison, markdown_text, |table| table.markdown().collect())
}

/// One figure a row, as plotting tools like it.
pub fn csv(comparison: &Comparison) -> String {
    let Comparison { series, algorithms, depths, .. } = comparison;
    let mut table = Table::new(["search", "depth", "leaves"]);
    for Series { name, leaves, .. } in series {
        for (leaves, depth) in leaves.iter().zip(depths) {
            table.push([name.to_string(), depth.to_string(), leaves.to_string()]);
        }
    }
    // Minimax has its rows already.
    for cost in algorithms.iter().filter(|cost| cost.algorithm != Algorithm::Minimax) {
        let last = depths[depths.len() - 1];
        table.push([cost.algorithm.to_string(), last.to_string(), cost.leaves.to_string()]);
    }
    table.csv().collect()
}

fn write(
    comparison: &Comparison,
    words: fn(&str) -> String,
    table: fn(&Table) -> String,
) -> String {
    let mut out = format!("{}.\nRules: {}.\n", words(&comparison.title), words(&rules(comparison)));
    put!(out, "\n{}", table(&algorithms(comparison)));
    put!(out, "\n{}:\n", words(&heading(comparison)));
    put!(out, "\n{}", table(&by_depth(comparison)));
    put!(out, "\n{}\n", legend(comparison));
    if let Some(note) = unevenness(comparison) {
        put!(out, "{note}\n");
    }
    if comparison.depths.len() > 1 {
        put!(
            out,
            "\nOn a budget of {}:\n\n{}",
            leaves(comparison.budget),
            table(&on_budget(comparison))
        );
    }
    if comparison.horizon.len() > 1 {
        put!(out, "\nWhat a search to each depth sees:\n\n{}", table(&horizon(comparison)));
    }
    for note in &comparison.notes {
        put!(out, "\n{}\n", words(note));
    }
    out
}

pub fn rules(comparison: &Comparison) -> String {
    let rules = &comparison.rules;
    let root = if comparison.kind == Kind::Payoffs {
        "the first to move"
    } else {
        player(rules.root_is_max())
    };
    format!(
        "{root} at the root, cut when {}, fail-{}, {}",
        rules.test(),
        rules.fail,
        rules.order.in_words()
    )
}

/// A count or an average of counts.
pub fn amount(amount: f64) -> String {
    if amount >= 1000.0 || amount.fract() == 0.0 {
        grouped(amount.round() as u64)
    } else {
        format!("{amount:.1}")
    }
}

/// The depth that a search reaches on the budget, which may lie past the depths compared.
pub fn reach(comparison: &Comparison, series: &Series) -> String {
    let has_more = series.leaves.iter().all(|&leaves| leaves.ceil() < comparison.budget as f64);
    format!("{}{}", if has_more { "≥ " } else { "" }, series.depth_on_budget)
}

pub fn algorithms(comparison: &Comparison) -> Table {
    let columns = if comparison.horizon.is_empty() { 3 } else { 5 };
    let mut table = Table::new(
        ["algorithm", "leaves read", "nodes visited", "value", "best move"]
            .into_iter()
            .take(columns),
    );
    for cost in &comparison.algorithms {
        let value = cost.value.as_ref().map(std::string::ToString::to_string).unwrap_or_default();
        let best_move = name(cost.best_move.as_ref());
        let cells = [
            cost.algorithm.to_string(),
            amount(cost.leaves),
            amount(cost.visits),
            value,
            best_move,
        ];
        table.push(cells.into_iter().take(columns));
    }
    table
}

pub fn by_depth(comparison: &Comparison) -> Table {
    let mut table = Table::new(
        iter::once("depth")
            .chain(comparison.series.iter().map(|series| series.name.in_words(comparison.kind))),
    );
    for (row, depth) in comparison.depths.iter().enumerate() {
        let cell = |series: &Series| {
            series.leaves.get(row).map_or("-".to_owned(), |&leaves| amount(leaves))
        };
        table.push(iter::once(depth.to_string()).chain(comparison.series.iter().map(cell)));
    }
    table
}

pub fn on_budget(comparison: &Comparison) -> Table {
    let mut table = Table::new(["search", "depth reached"]);
    for series in &comparison.series {
        table.push([series.name.in_words(comparison.kind).to_owned(), reach(comparison, series)]);
    }
    table
}

pub fn horizon(comparison: &Comparison) -> Table {
    let mut table = Table::new(["depth", "value", "best move", "note"]);
    for (row, sight) in comparison.horizon.iter().enumerate() {
        let best_move = name(sight.best_move.as_ref());
        let has_changed =
            row > 0 && name(comparison.horizon[row - 1].best_move.as_ref()) != best_move;
        let note = if has_changed { "the move changes" } else { "" };
        table.push([sight.depth.to_string(), sight.value.to_string(), best_move, note.to_owned()]);
    }
    table
}

fn name(best_move: Option<&Move>) -> String {
    best_move.map(|best| best.name.clone()).unwrap_or_default()
}

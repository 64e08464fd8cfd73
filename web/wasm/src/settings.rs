//! The settings of trees and their searches.

use secateur_page::internal::{Result, Settings, whole};
use secateur_tree::{Algorithm, Cut, Fail, Number, Order, Rules, Side};

/// The children at each level, or one number for all.
pub fn branching(settings: &Settings) -> Result<Option<Vec<usize>>> {
    let levels = |text: &str| {
        let fields = text.trim().trim_end_matches(',').split(',');
        fields.map(|field| Ok(whole("branching", field, &(1..=100_000))? as usize)).collect()
    };
    settings.text("branching").map(levels).transpose()
}

pub fn depth(settings: &Settings) -> Result<Option<usize>> {
    Ok(settings.whole("depth", 0..=500)?.map(|depth| depth as usize))
}

/// The defaults are spelled out, because links rely on them.
pub fn conventions(settings: &Settings) -> Result<Rules> {
    Ok(Rules::new()
        .root(settings.parsed("root")?.unwrap_or(Side::Max))
        .cut(settings.parsed("cut")?.unwrap_or(Cut::Ge))
        .fail(settings.parsed("fail")?.unwrap_or(Fail::Soft)))
}

pub fn rules(settings: &Settings) -> Result<Rules> {
    let rules = conventions(settings)?
        .algorithm(settings.parsed("algorithm")?.unwrap_or(Algorithm::AlphaBeta))
        .order(settings.parsed("order")?.unwrap_or(Order::Left))
        .alpha(settings.parsed("alpha")?.unwrap_or(Number::NEG_INFINITY))
        .beta(settings.parsed("beta")?.unwrap_or(Number::INFINITY));
    let of_a_game = settings.text("game").map(|_| 2);
    Ok(depth(settings)?.or(of_a_game).map_or(rules, |depth| rules.depth(depth)))
}

//! The settings of trees and their searches.

use secateur_page::internal::{Fault, Result, Settings, whole};
use secateur_tree::internal::set;
use secateur_tree::{Cut, Fail, Number, Order, Rules};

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

pub fn players(settings: &Settings) -> Result<Option<usize>> {
    Ok(settings.whole("players", 1..=100)?.map(|players| players as usize))
}

/// `rules` with those of the `keys` that are given. The others are left to the tree.
fn with(rules: Rules, settings: &Settings, keys: &[&str]) -> Result<Rules> {
    let mut given = keys.iter().filter_map(|key| Some((key, settings.text(key)?)));
    given.try_fold(rules, |rules, (key, text)| {
        set(&rules, key, text).map_err(|error| Fault::new(error).about(key))
    })
}

/// The defaults are spelled out, because links rely on them.
pub fn conventions(settings: &Settings) -> Result<Rules> {
    with(Rules::new().cut(Cut::Ge).fail(Fail::Soft), settings, &["root", "cut", "fail"])
}

pub fn rules(settings: &Settings) -> Result<Rules> {
    let rules = with(conventions(settings)?, settings, &["algorithm"])?
        .order(settings.parsed("order")?.unwrap_or(Order::Left))
        .alpha(settings.parsed("alpha")?.unwrap_or(Number::NEG_INFINITY))
        .beta(settings.parsed("beta")?.unwrap_or(Number::INFINITY));
    let of_a_game = settings.text("game").map(|_| 2);
    Ok(depth(settings)?.or(of_a_game).map_or(rules, |depth| rules.depth(depth)))
}

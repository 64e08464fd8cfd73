//! The tasks of Explain, Practise and Compare.

use secateur_page::internal::{Fault, Result, Settings, json};
use secateur_tree::internal::{self, Edit, Panels, Scene};
use secateur_tree::{
    Answer, Comparison, Exercise, Family, Format, LeafOrder, Marks, Number, Order, Part, Subject,
    Tree,
};
use serde::Serialize;

use crate::{games, settings};

/// The most that the main thread reads and searches.
const SMALL_TEXT: usize = 10_000;
const SMALL_TREE: usize = 500;
/// The text of a generated tree must fit in the page's editor.
const GENERATED_LEAVES: usize = 20_000;
const GENERATED_NODES: usize = 40_000;
/// The leaves at the last depth of a family, in one tree and in all.
const FAMILY_TREE: u64 = 600_000;
const FAMILY: u64 = 100_000;

fn tree(settings: &Settings, hurried: bool) -> Result<Tree> {
    let text = settings.text("tree").unwrap_or_default();
    if hurried && text.len() > SMALL_TEXT {
        return Err(Fault::slow());
    }
    let branching = settings::branching(settings)?.unwrap_or_default();
    let tree = internal::read(text, &branching, settings::players(settings)?)?;
    if hurried && tree.nodes() > SMALL_TREE { Err(Fault::slow()) } else { Ok(tree) }
}

fn subject(settings: &Settings, hurried: bool) -> Result<Box<dyn Subject>> {
    match settings.text("game") {
        Some(_) if hurried => Err(Fault::slow()),
        Some(_) => games::subject(settings),
        None => Ok(Box::new(tree(settings, hurried)?)),
    }
}

pub fn explain(settings: &Settings, hurried: bool) -> Result<String> {
    Ok(json(&Scene::solved(&*subject(settings, hurried)?, &settings::rules(settings)?)?))
}

pub fn export(settings: &Settings) -> Result<String> {
    let format = settings.parsed("format")?.unwrap_or(Format::Svg);
    Ok(json(&Scene::export(&*subject(settings, false)?, &settings::rules(settings)?, format)?))
}

/// A tree as the fields of a link.
#[derive(Serialize)]
struct Written {
    tree: String,
    players: Option<String>,
}

fn written(tree: String, players: Option<usize>) -> String {
    json(&Written { tree, players: players.map(|players| players.to_string()) })
}

pub fn edit(settings: &Settings, hurried: bool) -> Result<String> {
    let tree = tree(settings, hurried)?;
    let number = || settings.parsed::<Number>("value")?.ok_or_else(|| Fault::new("type a number"));
    let edit = match settings.text("edit") {
        Some("child") => Edit::AddChild,
        Some("sibling") => Edit::AddSibling,
        Some("remove") => Edit::Remove,
        Some("probability") => Edit::Probability(number()?),
        _ if tree.players().is_some() => {
            let words = settings.text("value").unwrap_or_default().split(['(', ')', ',', ';', ' ']);
            let payoffs = words.filter(|word| !word.is_empty()).map(|word| Ok(word.parse()?));
            Edit::Payoffs(payoffs.collect::<Result<_>>()?)
        }
        _ => Edit::Value(number()?),
    };
    let steps = settings.text("node").unwrap_or_default().split('/');
    let path: Vec<usize> = steps.filter_map(|index| index.parse().ok()).collect();
    Ok(written(edit.apply(&tree, &path)?, tree.players()))
}

pub fn generate(settings: &Settings, hurried: bool) -> Result<String> {
    let branching = settings::branching(settings)?.unwrap_or(vec![2]);
    // The form always holds a depth, which a list of levels overrules.
    let depth = settings.whole("depth", 1..=20)?.filter(|_| branching.len() == 1);
    let shape = internal::shape(&branching, depth.map(|depth| depth as usize))?;
    let (leaves, nodes) = internal::size(&shape);
    if leaves > GENERATED_LEAVES || nodes > GENERATED_NODES {
        let most = format!("{GENERATED_LEAVES} leaves and {GENERATED_NODES} nodes");
        return Err(Fault::new(format!("the page makes trees of at most {most}")));
    }
    if hurried && nodes > SMALL_TREE {
        return Err(Fault::slow());
    }
    let searched = settings.parsed("search_order")?.unwrap_or(Order::Left);
    let exercise = Exercise::new(&shape)
        .seed(settings.seed()?)
        .order(settings.parsed("order")?.unwrap_or(LeafOrder::Random))
        .deep_cutoff(settings.text("deep_cutoff").is_some())
        .chance(settings.text("chance").is_some())
        .rules(&settings::conventions(settings)?.order(searched));
    let tree = settings::players(settings)?.into_iter().fold(exercise, Exercise::players).tree()?;
    Ok(written(tree.to_string(), tree.players()))
}

pub fn question(settings: &Settings, hurried: bool) -> Result<String> {
    Ok(json(&Scene::question(&tree(settings, hurried)?, &settings::rules(settings)?)?))
}

#[derive(Serialize)]
struct Marked {
    #[serde(flatten)]
    marks: Marks,
    words: Option<String>,
}

/// The answer is `pruned`, a list of paths, and what is typed under keys such as `answer:alpha/1/0`.
pub fn check(settings: &Settings) -> Result<String> {
    let parts =
        [("answer:value", Part::Value), ("answer:alpha", Part::Alpha), ("answer:beta", Part::Beta)];
    let mut answer = Answer::new().pruned(settings.text("pruned").unwrap_or_default().split(' '));
    for (prefix, part) in parts {
        for (path, key) in settings.under(prefix) {
            answer = answer.written_at(path, part, settings.text(key).unwrap_or_default());
        }
    }
    let marks = answer.check(&tree(settings, false)?, &settings::rules(settings)?)?;
    Ok(json(&Marked { words: internal::convention_in_words(&marks), marks }))
}

pub fn compare(settings: &Settings) -> Result<String> {
    let comparison = if settings.text("tree").or(settings.text("game")).is_some() {
        Comparison::of(&*subject(settings, false)?, &settings::rules(settings)?)?
    } else {
        Comparison::of_family(family(settings)?, &settings::rules(settings)?)?
    };
    let width = settings.whole("width", 200..=4_000)?.unwrap_or(600);
    Ok(json(&Panels::new(&comparison, width.into())?))
}

fn family(settings: &Settings) -> Result<Family> {
    let branching = settings.whole("branching", 2..=1_000)?.unwrap_or(3);
    let depth = settings.whole("depth", 1..=20)?.unwrap_or(6);
    let leaves = u64::from(branching).saturating_pow(depth);
    let (chance, players) = (settings.text("chance").is_some(), settings::players(settings)?);
    // Exact fractions and payoffs take their time.
    let cost = if chance || players.is_some() { 20 } else { 1 };
    if leaves > FAMILY_TREE / cost {
        let cause =
            format!("the page compares such trees of at most {} leaves", FAMILY_TREE / cost);
        return Err(Fault::new(format!("{cause}: lower the branching or the depth")));
    }
    let trials = (FAMILY / cost / leaves).clamp(2, 100) as u32;
    let family = Family::new(branching as usize, depth as usize).trials(trials).chance(chance);
    Ok(players.into_iter().fold(family.seed(settings.seed()?), Family::players))
}

//! Exercises and their keys in each format.

use serde::Serialize;

use super::{Variant, Variants};
use crate::draw::sketch::{Room, Sketch};
use crate::draw::{self, Table, markdown_text};
use crate::render::{joined, json, needs_all_steps};
use crate::text::put;
use crate::{Error, Explanation, Format, Node, Rules, Subject};

/// The JSON fields beside the tree.
#[derive(Serialize)]
struct Fields<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<serde_json::Value>,
    seed: Option<u64>,
    rules: Rules,
    key: Option<&'a Explanation>,
}

impl Variants {
    /// The variants, with or without their keys. Text and JSON, which has a line for each, can be
    /// [read](Self::read) again. `TikZ` is a sheet to print, and CSV has a row for each.
    ///
    /// # Errors
    /// If a search fails, or past 250 MB.
    pub fn render(&self, format: Format, with_key: bool) -> Result<String, Error> {
        if let Format::Text | Format::Json | Format::Markdown = format {
            let gap = if format == Format::Json { "" } else { "\n" };
            let each = self.0.iter().map(|variant| Ok(variant.render(format, with_key)? + gap));
            let all = joined(each.collect::<Result<Vec<_>, Error>>()?.into_iter())?;
            return Ok(all.trim_end().to_owned() + "\n");
        }
        let keys = self.0.iter().map(|variant| variant.tree.explain(&variant.rules));
        let keys = keys.collect::<Result<Vec<_>, _>>()?;
        if format == Format::Csv {
            return joined(self.table(&keys, with_key).csv());
        }
        let sketches = self.0.iter().zip(&keys).map(|(variant, key)| variant.sketch(key, with_key));
        draw::sketches(&sketches.collect::<Result<Vec<_>, _>>()?, format, true)
    }

    /// The key has the columns of a sheet of answers.
    fn table(&self, keys: &[Explanation], with_key: bool) -> Table {
        let columns = if with_key { 6 } else { 3 };
        let mut table = Table::new(
            ["variant", "seed", "tree", "value", "best move", "pruned"].into_iter().take(columns),
        );
        let or_none = |names: String| if names.is_empty() { "none".to_owned() } else { names };
        for (variant, key) in self.0.iter().zip(keys) {
            let cells = [
                variant.name.clone().unwrap_or_default(),
                variant.seed.map(|seed| seed.to_string()).unwrap_or_default(),
                variant.tree.to_string(),
                key.worth().to_string(),
                or_none(key.best_move().map(Node::name).unwrap_or_default()),
                or_none(pruned(key.root()).join(", ")),
            ];
            table.push(cells.into_iter().take(columns));
        }
        table
    }
}

/// The names of the branches that the search never visits.
fn pruned(root: Node<'_>) -> Vec<String> {
    let (mut names, mut pending) = (Vec::new(), vec![root]);
    while let Some(node) = pending.pop() {
        if node.is_visited() {
            pending.extend(node.children_in_turn(0).rev());
        } else {
            names.push(node.name());
        }
    }
    names
}

impl Variant {
    pub fn render(&self, format: Format, with_key: bool) -> Result<String, Error> {
        let (tree, rules) = (&self.tree, self.rules.all_steps(needs_all_steps(format)));
        let key = with_key.then(|| tree.explain(&rules)).transpose()?;
        Ok(match (format, key) {
            (Format::Text, key) => {
                let mut out = format!("{}{tree}\n", self.heading());
                for line in key.map(|key| format!("\n{key}")).unwrap_or_default().lines() {
                    put!(out, "{}\n", format!("# {line}").trim_end());
                }
                out
            }
            (Format::Json, key) => {
                let variant = self
                    .name
                    .as_ref()
                    .map(|name| name.parse::<u64>().map_or(name.as_str().into(), Into::into));
                let rest = json(&Fields { variant, seed: self.seed, rules, key: key.as_ref() })?;
                format!("{{\"tree\":{},{}", tree.json(), &rest[1..])
            }
            (Format::Markdown, key) if key.is_some() || self.name.is_some() => {
                let name = self
                    .name
                    .as_ref()
                    .map(|name| format!("## Variant {}\n\n", markdown_text(name)));
                let rest = match key {
                    Some(key) => key.render(format)?,
                    None => format!(
                        "Rules: {}\n",
                        markdown_text(&rules.settle(Some(tree))?.0.to_string())
                    ),
                };
                format!("{}`{tree}`\n\n{rest}", name.unwrap_or_default())
            }
            (_, Some(key)) => key.render(format)?,
            (_, None) => {
                draw::sketches(&[Sketch::unsolved(&tree.explain(&rules)?)], format, false)?
            }
        })
    }

    /// A comment with the name, and the flags by which the tree is read and searched.
    fn heading(&self) -> String {
        let players = self.tree.players().map(|players| ("players", players.to_string()));
        let flags = players.into_iter().chain(self.rules.flags());
        let flags: String =
            flags.map(|(name, value)| format!(" --{name} {value}").trim_end().to_owned()).collect();
        let seed = self.seed.map(|seed| format!(" --seed {seed}")).unwrap_or_default();
        match &self.name {
            Some(name) => format!("# Variant {name}:{seed}{flags}\n"),
            None if self.tree.players().is_some() => format!("# Read with{flags}\n"),
            None => String::new(),
        }
    }

    fn sketch<'a>(&self, key: &'a Explanation, with_key: bool) -> Result<Sketch<'a>, Error> {
        let mut sketch =
            if with_key { Sketch::solved(key, Room::SLIDE) } else { Sketch::unsolved(key) };
        if sketch.is_folded && !with_key {
            return Err(Error::refused("the trees are too large to be drawn in full"));
        }
        sketch.variant.clone_from(&self.name);
        Ok(sketch)
    }
}

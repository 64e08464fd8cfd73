//! The options that a GUI can set.

use std::ops::RangeInclusive;

/// A whole number that `setoption` sets.
struct Spin {
    name: &'static str,
    range: RangeInclusive<u32>,
    field: fn(&mut Options) -> &mut u32,
}

const SPINS: [Spin; 5] = [
    Spin { name: "Hash", range: 1..=1 << 20, field: |options| &mut options.hash_mib },
    Spin { name: "Threads", range: 1..=256, field: |options| &mut options.threads },
    Spin { name: "MultiPV", range: 1..=256, field: |options| &mut options.lines },
    Spin { name: "Skill Level", range: 1..=10, field: |options| &mut options.level },
    Spin { name: "Move Overhead", range: 0..=10_000, field: |options| &mut options.overhead_ms },
];

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub hash_mib: u32,
    pub threads: u32,
    pub lines: u32,
    pub level: u32,
    pub overhead_ms: u32,
}

/// What a `setoption` asks for beyond the new value.
pub enum Effect {
    None,
    ClearTable,
    /// The path of a file, or empty for none.
    Database(String),
}

impl Default for Options {
    fn default() -> Self {
        Self { hash_mib: 64, threads: 1, lines: 1, level: 10, overhead_ms: 20 }
    }
}

impl Options {
    /// The `option` lines of the answer to `uci`.
    pub fn declarations() -> String {
        let spins = SPINS.map(|Spin { name, range, field }| {
            let (default, (min, max)) = (*field(&mut Self::default()), range.into_inner());
            format!("option name {name} type spin default {default} min {min} max {max}\n")
        });
        spins.concat()
            + "option name Ponder type check default false\noption name Clear Hash type button\n\
               option name Database type string default <empty>"
    }

    /// Reads what follows `setoption`.
    pub fn set(&mut self, words: &[&str]) -> Result<Effect, String> {
        let ["name", words @ ..] = words else {
            return Err("write `setoption name NAME value VALUE`".to_owned());
        };
        let mut parts = words.splitn(2, |word| *word == "value").map(|part| part.join(" "));
        let (name, value) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        if let Some(spin) = SPINS.iter().find(|spin| spin.name.eq_ignore_ascii_case(&name)) {
            let (min, max) = (spin.range.start(), spin.range.end());
            let number = value.parse().ok().filter(|number| spin.range.contains(number));
            *(spin.field)(self) = number.ok_or_else(|| {
                format!("{} is a number from {min} to {max}, not `{value}`", spin.name)
            })?;
            return Ok(Effect::None);
        }
        match name.to_lowercase().as_str() {
            "clear hash" => Ok(Effect::ClearTable),
            "database" if value == "<empty>" => Ok(Effect::Database(String::new())),
            "database" => Ok(Effect::Database(value)),
            // It only tells that the GUI may send `go ponder`.
            "ponder" => Ok(Effect::None),
            _ => Err(format!("there is no option `{name}`")),
        }
    }
}

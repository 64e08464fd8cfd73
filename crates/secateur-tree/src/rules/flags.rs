//! Rules by the names and values of the command line's flags.

use super::Rules;
use crate::text::quoted;
use crate::{Algorithm, Error, Number};

/// What `algorithm` may be besides the name of an [`Algorithm`].
pub const OTHER_ALGORITHMS: [&str; 2] = ["expectiminimax", "negamax"];

/// `rules`, with the flag `name` given as `value`.
///
/// # Errors
/// If there is no such flag, or it has no such value.
pub fn set(rules: &Rules, name: &str, value: &str) -> Result<Rules, Error> {
    Ok(match (name, value.trim().to_ascii_lowercase().as_str()) {
        ("algorithm", "expectiminimax") => rules.algorithm(Algorithm::Expectimax),
        ("algorithm", "negamax") => rules.algorithm(Algorithm::AlphaBeta).negamax(true),
        ("algorithm", _) => rules.algorithm(value.parse()?),
        ("root", _) => rules.root(value.parse()?),
        ("cut", _) => rules.cut(value.parse()?),
        ("fail", _) => rules.fail(value.parse()?),
        ("order", _) => rules.order(value.parse()?),
        ("sum", _) => rules.sum(value.parse()?),
        ("negamax", value) => rules.negamax(value != "false"),
        ("bounds", value) => {
            let ends =
                value.split_once("..").or_else(|| value.trim_matches(['[', ']']).split_once(','));
            let refuse = || Error::refused("write the bounds as two numbers, as in 0..9 or 0..inf");
            let (low, high) = ends.ok_or_else(refuse)?;
            let [low, high] = [low, high].map(|end| end.trim_matches('"').parse::<Number>());
            rules.bounds(low?, high?)
        }
        _ => return Err(Error::refused(format!("{} is no rule", quoted(name)))),
    })
}

impl Rules {
    /// The flags that give these rules, but for the window and the depth. Defaults are left out.
    pub(crate) fn flags(&self) -> Vec<(&'static str, String)> {
        let all = |rules: &Self| {
            [
                ("cut", rules.cut.to_string()),
                ("fail", rules.fail.to_string()),
                ("algorithm", rules.algorithm.to_string()),
                ("order", rules.order.to_string()),
                ("root", rules.root.to_string()),
                (
                    "bounds",
                    rules
                        .bounds
                        .map(|(low, high)| format!("{}..{}", low.ascii(), high.ascii()))
                        .unwrap_or_default(),
                ),
                ("sum", rules.sum.map(Number::ascii).unwrap_or_default()),
                ("negamax", rules.negamax.then(String::new).unwrap_or("false".into())),
            ]
        };
        let usual = all(&Self::new());
        all(self).into_iter().filter(|flag| !usual.contains(flag)).collect()
    }

    /// These rules, with the flags of `other` wherever they have the default and did not ask for it.
    pub(crate) fn or(&self, other: &Self) -> Result<Self, Error> {
        let own = self.flags();
        let is_chosen = |name| {
            own.iter().any(|flag| flag.0 == name)
                || (name == "root" && self.chosen.root)
                || (name == "algorithm" && self.chosen.algorithm)
        };
        let mut open = other.flags().into_iter().filter(|flag| !is_chosen(flag.0));
        open.try_fold(*self, |rules, (name, value)| set(&rules, name, &value))
    }
}

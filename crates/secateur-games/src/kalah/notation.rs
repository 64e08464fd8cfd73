//! Kalah's moves in writing, and its board as text.

use std::fmt;

use secateur::{Notation, NotationError, Player};

use super::{Capture, Kalah};

impl Kalah {
    /// The start that the options after `kalah:` describe, given in lower case without spaces.
    pub(crate) fn from_options(options: &str) -> Result<Self, String> {
        let mut fields: Vec<&str> = options.split_terminator(',').collect();
        let rule = fields.pop_if(|last| last.replace(['-', '_'], "") == "noemptycapture");
        let number = |field: &str, what: &str| {
            field.parse().map_err(|_| format!("`{field}` is not a possible number of {what}"))
        };
        let start = match fields[..] {
            [] => Self::default(),
            [pits, seeds] => Self::new(number(pits, "pits")?, number(seeds, "seeds")?)
                .map_err(|error| error.to_string())?,
            [_, _, rule] => {
                return Err(format!("unknown rule `{rule}`; the only one is no-empty-capture"));
            }
            _ => return Err("write the pits a side and the seeds a pit, as in kalah:6,4".into()),
        };
        Ok(start.with_capture(if rule.is_some() { Capture::NotEmpty } else { Capture::Always }))
    }

    /// The options that describe this start.
    pub(crate) fn options(&self) -> String {
        let rule = if self.capture == Capture::NotEmpty { ",no-empty-capture" } else { "" };
        format!("{},{}{rule}", self.pits, self.rows[0].seeds(0))
    }
}

impl Notation for Kalah {
    fn move_name(&self, pit: &u8) -> String {
        (pit + 1).to_string()
    }

    fn parse_move(&self, name: &str) -> Result<u8, NotationError> {
        let pit = (0..self.pits).find(|pit| self.move_name(pit) == name).ok_or_else(|| {
            NotationError::new(format!("`{name}` is not a pit; the pits are 1 to {}", self.pits))
        })?;
        if self.rows[0].seeds(pit.into()) == 0 {
            return Err(NotationError::new(format!("the {}'s pit {name} is empty", self.to_move)));
        }
        Ok(pit)
    }

    /// With ten pits or more, `12` is one move.
    fn first_move<'a>(&self, word: &'a str) -> &'a str {
        match word.chars().next() {
            Some(first) if self.pits < 10 => &word[..first.len_utf8()],
            _ => word,
        }
    }
}

impl fmt::Display for Kalah {
    /// The first player sits below. Seeds travel anticlockwise, so each store is on its owner's
    /// right.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, second) = (Player::FIRST, Player::SECOND);
        let names = || (1..=self.pits).map(|pit| format!("{pit:>4} "));
        let pit = |seeds: u8| format!("({seeds:>3})");
        let gap = " ".repeat(5 * self.width());
        writeln!(f, "     {}  {second}", names().rev().collect::<String>())?;
        writeln!(f, "     {}", self.pits(second).rev().map(pit).collect::<String>())?;
        writeln!(f, "[{:>3}]{gap}[{:>3}]", self.store(second), self.store(first))?;
        writeln!(f, "     {}", self.pits(first).map(pit).collect::<String>())?;
        write!(f, "     {}  {first}", names().collect::<String>())
    }
}

//! Kalah's moves in writing, and its board as text.

use std::fmt;

use secateur::{Notation, NotationError, Player, Record, Sketch};

use super::{Capture, Kalah, Row};
use crate::FROM_ZERO;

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

    /// The drawing of [`Display`](fmt::Display), in the form that a [`Sketch`] reads.
    fn plain_drawing(self, text: &str) -> Option<String> {
        let is_heading = |line: &&str| line.trim_end().ends_with(" player") && line.contains('1');
        let mut lines = text.lines().filter(|line| !is_heading(line) && !line.trim().is_empty());
        let [top, stores, bottom] = [lines.next()?, lines.next()?, lines.next()?].map(|line| {
            line.split(|c: char| c.is_whitespace() || "()[]|".contains(c))
                .filter(|word| !word.is_empty())
                .collect::<Vec<_>>()
        });
        let [second, first] = stores[..] else { return None };
        let rest = lines.collect::<Vec<_>>().join("\n");
        (top.len() == self.width() && bottom.len() == self.width()).then(|| {
            let (top, bottom) = (top.join(" "), bottom.join(" "));
            format!("{top}\n{bottom}\nfirst player's store: {first}\nsecond player's store: {second}\n{rest}")
        })
    }

    fn read_board(self, text: &str) -> Result<Option<Record<Self>>, NotationError> {
        let Some(sketch) = Sketch::read(&self, text, &[])? else { return Ok(None) };
        let cells = sketch.cells().iter().map(|&seeds| i32::from(seeds));
        let all: Vec<_> = cells.chain(sketch.counters().iter().copied()).collect();
        let width = self.width();
        // Each side's pits in the order of sowing, and then its store.
        let circle = if sketch.is_list() {
            // A move leaves an empty pit, unless it sows a full lap. So these are meant as moves.
            if all.iter().all(|&number| (1..=self.pits.into()).contains(&number)) {
                return Ok(None);
            }
            all
        } else {
            let top: Vec<_> = all[..width].iter().rev().copied().collect();
            [&all[width..=2 * width], &top, &all[2 * width + 1..]].concat()
        };
        let first = self.with_seeds(&circle, Player::FIRST).map_err(NotationError::new)?;
        let is_plain = sketch.is_list() || first.in_play() == 0 || first.in_play() == first.seeds;
        let to_move =
            sketch.to_move().or_else(|error| is_plain.then_some(Player::FIRST).ok_or(error))?;
        sketch.play_from(self.with_seeds(&circle, to_move).map_err(NotationError::new)?).map(Some)
    }

    /// The position with these seeds in the pits and stores, from the first player's first pit on.
    fn with_seeds(self, circle: &[i32], to_move: Player) -> Result<Self, String> {
        let (total, pits) =
            (circle.iter().copied().map(i64::from).sum::<i64>(), i64::from(self.pits));
        if circle.iter().any(|&seeds| seeds < 0) {
            return Err("a store cannot hold fewer than no seeds".to_owned());
        } else if total != self.seeds.into() {
            let fits = total % (2 * pits) == 0 && (1..=255).contains(&total);
            let other = fits.then(|| format!("; kalah:{pits},{} has {total}", total / (2 * pits)));
            let (seeds, other) = (self.seeds, other.unwrap_or_default());
            return Err(format!("the board has {total} seeds, but this game has {seeds}{other}"));
        }
        let [(own, own_store), (other, other_store)] = [to_move, to_move.opponent()].map(|side| {
            let seeds = &circle[side.index() * (self.width() + 1)..][..=self.width()];
            let pit = |pit| if pit < self.width() { seeds[pit] as u8 } else { 0 };
            (Row::of(std::array::from_fn(pit)), seeds[self.width()] as i16)
        });
        if (own == Row::EMPTY) != (other == Row::EMPTY) {
            return Err(
                "one row is empty, so the game is over and the other's seeds belong in its store"
                    .to_owned(),
            );
        }
        Ok(Self { rows: [own, other], lead: own_store - other_store, to_move, ..self })
    }
}

impl Notation for Kalah {
    fn move_name(&self, pit: &u8) -> String {
        (pit + 1).to_string()
    }

    fn parse_move(&self, name: &str) -> Result<u8, NotationError> {
        let pit = (0..self.pits).find(|pit| self.move_name(pit) == name).ok_or_else(|| {
            let (pits, hint) = (self.pits, if name == "0" { FROM_ZERO } else { "" });
            NotationError::new(format!("`{name}` is not a pit; the pits are 1 to {pits}{hint}"))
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

    /// A move list, or a board.
    fn parse_position(&self, text: &str) -> Result<Record<Self>, NotationError> {
        Record::new(*self).play_list(text).or_else(|error| match self.plain_drawing(text) {
            // An error's place would be one in the plain drawing.
            Some(plain) => self.read_board(&plain).map_err(crate::unplaced)?.ok_or(error),
            None => self.read_board(text)?.ok_or(error),
        })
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

//! Pig, the game with one die.

use std::fmt;

use secateur::{
    Board, Game, Key, Layout, Moves, Notation, NotationError, Outcome, Player, Properties, Record,
    Sketch, Symmetry,
};

const MOST_GOAL: u32 = 10_000;
const NAMES: [&str; 2] = ["First player", "Second player"];
const ROLLING: &str = ", rolling";

/// Pig. In a turn you roll as often as you like, and the pips add up. Hold, and they join your
/// score; roll a 1, and they are lost. You win as soon as your score and your pips reach the goal.
///
/// A position is a list of moves, as in `roll 4 roll 6 hold`. It may begin with the scores and the
/// pips of the first player, who is then to move: `41-49` or `41-49+22`.
///
/// ```
/// use secateur::Notation;
///
/// let record = secateur_games::Pig::new().parse_position("90-20+7 roll 3")?;
/// assert!(record.outcome().is_some());
/// # Ok::<(), secateur::NotationError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pig {
    goal: u16,
    scores: [u16; 2],
    pips: u16,
    turn: Player,
    is_rolling: bool,
}

/// A move in [`Pig`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Throws the die.
    Roll,
    /// Ends the turn, and keeps its pips. There must be some.
    Hold,
    /// Chance's move: the die shows this.
    Die(u8),
}

/// A goal that [`Pig`] cannot have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the goal is a whole number from 1 to {MOST_GOAL}, as in pig:50")]
#[non_exhaustive]
pub struct GoalError;

impl Pig {
    /// Pig to 100.
    pub fn new() -> Self {
        Self { goal: 100, scores: [0; 2], pips: 0, turn: Player::FIRST, is_rolling: false }
    }

    /// Pig to another goal.
    ///
    /// # Errors
    ///
    /// Unless it is from 1 to 10,000.
    pub fn to(goal: u32) -> Result<Self, GoalError> {
        let goal = (1..=MOST_GOAL).contains(&goal).then_some(goal as u16).ok_or(GoalError)?;
        Ok(Self { goal, ..Self::new() })
    }

    /// The mover's score, and the other's.
    fn standing(self) -> [u16; 2] {
        [self.turn, self.turn.opponent()].map(|player| self.scores[player.index()])
    }

    fn end_turn(&mut self) {
        (self.pips, self.turn) = (0, self.turn.opponent());
    }

    /// Reads `41-49` or `41-49+22`.
    fn set_up(self, text: &str) -> Option<Self> {
        let (scores, pips) = text.split_once('+').unwrap_or((text, "0"));
        let (first, second) = scores.split_once('-')?;
        let [first, second, pips] = [first, second, pips].map(|number| number.parse::<u16>().ok());
        let (scores, pips) = ([first?, second?], pips?);
        let is_open = scores[0].saturating_add(pips).max(scores[1]) < self.goal;
        is_open.then_some(Self { goal: self.goal, scores, pips, ..Self::new() })
    }

    fn read_list(self, text: &str) -> Result<Record<Self>, NotationError> {
        let word =
            text.split(|c: char| c == ',' || c.is_whitespace()).find(|word| !word.is_empty());
        let Some(word) = word.filter(|word| word.contains('-')) else {
            return Record::new(self).play_list(text);
        };
        let start = self.set_up(word).ok_or_else(|| {
            let goal = self.goal;
            NotationError::new(format!(
                "`{word}` is not two scores below {goal}, as in 4-9 or 4-9+5"
            ))
        })?;
        // Spaces keep the places of the later moves.
        Record::new(start).play_list(&text.replacen(word, &" ".repeat(word.len()), 1))
    }

    /// The drawing of [`Display`](fmt::Display), in the form that a [`Sketch`] reads.
    fn plain_drawing(self, text: &str) -> Result<Option<String>, NotationError> {
        let mut lines = text.trim_start().lines().map(str::trim);
        let Some(goal) = lines.next().and_then(|line| line.strip_prefix("Pig to ")) else {
            return Ok(None);
        };
        if goal.parse() != Ok(self.goal) {
            return Err(NotationError::new(format!(
                "this game is Pig to {}, not to {goal}",
                self.goal
            )));
        }
        let (mut die, mut pips, mut notes) = (".", "0", Vec::new());
        for name in NAMES {
            let Some(standing) = lines.next().and_then(|line| line.strip_prefix(name)) else {
                return Ok(None);
            };
            let (score, turn) = standing.split_once('+').unwrap_or((standing, ""));
            notes.push(format!("{name}: {score}"));
            if !turn.is_empty() {
                (die, pips) = turn.strip_suffix(ROLLING).map_or((".", turn), |pips| ("?", pips));
                notes.push(format!("Turn: {name}"));
            }
        }
        let rest = lines.collect::<Vec<_>>().join("\n");
        Ok(Some(format!("{die}\nThis turn: {pips}\n{}\n{rest}", notes.join("\n"))))
    }

    fn read_board(self, text: &str) -> Result<Option<Record<Self>>, NotationError> {
        let Some(sketch) = Sketch::read(&self, text, &[])? else { return Ok(None) };
        let (turn, is_rolling, goal) =
            (sketch.to_move()?, sketch.cells() == [1], i32::from(self.goal));
        let &[first, second, pips] = sketch.counters() else { return Ok(None) };
        // The last roll may pass the goal by five.
        let most = if is_rolling { goal - 1 } else { goal + 5 };
        if ![first, second].iter().all(|score| (0..goal).contains(score))
            || !(0..=most - [first, second][turn.index()]).contains(&pips)
        {
            return Err(NotationError::new(format!("no game to {goal} has these scores and pips")));
        }
        let (scores, pips) = ([first as u16, second as u16], pips as u16);
        sketch.play_from(Self { scores, pips, turn, is_rolling, ..self }).map(Some)
    }
}

impl Default for Pig {
    fn default() -> Self {
        Self::new()
    }
}

impl Game for Pig {
    type Move = Move;

    fn to_move(&self) -> Player {
        self.turn
    }

    fn chance_to_move(&self) -> bool {
        self.is_rolling
    }

    fn moves(&self, out: &mut Moves<'_, Move>) {
        if self.is_rolling {
            out.extend((1..=6).map(Move::Die));
        } else {
            out.push(Move::Roll);
            out.extend((self.pips > 0).then_some(Move::Hold));
        }
    }

    fn play(&mut self, mv: Move) {
        self.is_rolling = mv == Move::Roll;
        match mv {
            Move::Roll => {}
            Move::Hold => {
                self.scores[self.turn.index()] += self.pips;
                self.end_turn();
            }
            Move::Die(1) => self.end_turn(),
            Move::Die(pips) => self.pips += u16::from(pips),
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.standing()[0] + self.pips >= self.goal).then_some(Outcome::win(self.turn))
    }

    /// A race between two who hold at 20. Such a turn brings 8.1 points, give or take 10.4.
    fn evaluate(&self) -> i32 {
        let ([own, other], pips) = (self.standing().map(f64::from), f64::from(self.pips));
        let kept = if self.is_rolling { pips.min((pips + 4.0) * 5.0 / 6.0) } else { pips };
        let own = own + kept + (20.0 - pips).max(0.0).powi(2) / 49.0;
        let to_go = (2.0 * f64::from(self.goal) - own - other).max(4.0);
        let lead = 0.8 * (own - other - 4.1) / (13.3 * to_go).sqrt();
        (10_000.0 * lead / (1.0 + lead * lead).sqrt()) as i32
    }

    fn key(&self) -> Option<Key> {
        let key = |[one, other]: [u16; 2], turn: u16| {
            let numbers = [one, other, self.pips, 2 * turn + u16::from(self.is_rolling)];
            Key::exact(numbers.into_iter().fold(0, |bits, number| bits << 16 | u128::from(number)))
        };
        Some(key(self.scores, self.turn.index() as u16).symmetric(key(self.standing(), 0)))
    }

    fn properties(&self) -> Properties {
        let properties = Properties::new().payoffs_between(-1.0, 1.0).evaluation_per_point(10_000);
        properties.variant(self.goal.into())
    }
}

impl Notation for Pig {
    fn move_name(&self, mv: &Move) -> String {
        match mv {
            Move::Roll => "roll".into(),
            Move::Hold => "hold".into(),
            Move::Die(pips) => pips.to_string(),
        }
    }

    fn first_move<'a>(&self, word: &'a str) -> &'a str {
        word
    }

    fn parse_position(&self, text: &str) -> Result<Record<Self>, NotationError> {
        self.read_list(text).or_else(|error| match self.plain_drawing(text)? {
            // An error's place would be one in the plain drawing.
            Some(plain) => self.read_board(&plain).map_err(crate::unplaced)?.ok_or(error),
            None if text.contains(':') => self.read_board(text)?.ok_or(error),
            None => Err(error),
        })
    }
}

impl fmt::Display for Pig {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pig to {}", self.goal)?;
        for (player, name) in [Player::FIRST, Player::SECOND].into_iter().zip(NAMES) {
            write!(f, "\n{name:13} {:4}", self.scores[player.index()])?;
            if player == self.turn && (self.pips > 0 || self.is_rolling) {
                write!(f, " + {}{}", self.pips, if self.is_rolling { ROLLING } else { "" })?;
            }
        }
        Ok(())
    }
}

/// The one cell holds the die while it rolls.
impl Board for Pig {
    fn layout(&self) -> Layout {
        Layout::grid(1, 1)
            .piece("?", None)
            .counter(NAMES[0], Player::FIRST)
            .counter(NAMES[1], Player::SECOND)
            .counter("This turn", None)
            .symmetry(Symmetry::IN_PLACE.swapping_sides())
    }

    fn cell(&self, _row: usize, _column: usize) -> u8 {
        self.is_rolling.into()
    }

    fn counters(&self) -> impl IntoIterator<Item = i32> {
        [self.scores[0], self.scores[1], self.pips].map(i32::from)
    }
}

//! A game in progress, between people and the engine.

use std::fmt::Display;
use std::time::Duration;

use secateur::engine::Level;
use secateur::{Game, Player};
use secateur_front::{Engine, Line, Position, Searching, words};
use secateur_strategy::Strategy;

use super::console::Console;
use super::order::{HELP, Order};
use crate::failure::{Failure, Result};
use crate::{arguments, output};

/// A game between people and the engine.
pub struct Session<'a> {
    opening: Position,
    position: Position,
    /// How many moves cannot be taken back.
    fixed_plies: usize,
    /// Whether a person plays each side.
    people: Vec<bool>,
    /// Decides each roll with the number of moves before it, so taking back a move brings no new luck.
    luck: u64,
    engine: Engine,
    level: Level,
    time: Duration,
    /// What the program plays by, if not by the engine.
    strategy: Option<Strategy>,
    console: &'a mut dyn Console,
}

impl<'a> Session<'a> {
    /// `people` says whether a person plays each side, and `time` is the longest that the engine
    /// thinks.
    pub fn new(
        position: Position,
        people: Vec<bool>,
        engine: Engine,
        level: Level,
        time: Duration,
        console: &'a mut dyn Console,
    ) -> Self {
        let opening = position.clone();
        Self {
            opening,
            position,
            people,
            luck: 0,
            engine,
            level,
            time,
            fixed_plies: 0,
            strategy: None,
            console,
        }
    }

    /// Seeds the dice.
    #[must_use]
    pub fn rolling(self, seed: u64) -> Self {
        Self { luck: fastrand::Rng::with_seed(seed).u64(..), ..self }
    }

    /// The moves before it began cannot be taken back.
    #[must_use]
    pub fn keeping_opening(self) -> Self {
        Self { fixed_plies: self.opening.plies(), ..self }
    }

    /// Plays one side by a strategy that has been verified from the opening.
    pub(super) fn following(self, strategy: Option<Strategy>) -> Self {
        let Some(own) = strategy.as_ref().map(|strategy| strategy.claim().player()) else {
            return self;
        };
        Self { people: vec![own != Player::FIRST, own != Player::SECOND], strategy, ..self }
    }

    /// Goes on until the person leaves, since a finished game can still be taken back. Gives
    /// the game as it was left, and the people's sides.
    ///
    /// # Errors
    /// If the console or the game fails.
    pub fn play(mut self) -> Result<(Position, Vec<bool>)> {
        self.say(self.introduction())?;
        self.advance()?;
        while self.people.contains(&true) {
            let Some(line) = self.ask()? else { break };
            match Order::read(&line) {
                Some(Order::Quit) => break,
                Some(order) => self.obey(&order)?,
                None => {}
            }
        }
        self.moves_played().map_or(Ok(()), |moves| self.say(moves))?;
        Ok((self.position, self.people))
    }

    fn moves_played(&self) -> Option<String> {
        let names = self.position.played();
        (!names.is_empty()).then(|| format!("Moves: {}", names.join(" ")))
    }

    fn introduction(&self) -> String {
        let all = match self.people.len() {
            1 => "alone",
            2 => "both sides",
            _ => "all sides",
        };
        let you = match self.people.iter().position(|&is_person| is_person) {
            None => return format!("The engine plays {all}, at level {}.", self.level),
            Some(_) if !self.people.contains(&false) => format!("You play {all}"),
            Some(seat) => {
                let side = words::seat(self.position.game(), seat);
                match &self.strategy {
                    Some(strategy) => {
                        format!("You play {side}, against a strategy that {}", strategy.claim())
                    }
                    None => format!(
                        "You play {side}, and the engine is at level {} of {}",
                        self.level,
                        Level::MAX
                    ),
                }
            }
        };
        format!("{you}. Type a move, or `help`.")
    }

    fn ask(&mut self) -> Result<Option<String>> {
        let prompt = match self.position.outcome() {
            Some(_) => "new, undo or quit".to_owned(),
            None => self.mover(),
        };
        self.console.ask(&format!("{prompt}> "))
    }

    fn obey(&mut self, order: &Order<'_>) -> Result {
        match *order {
            Order::Move(_) | Order::Hint | Order::Moves if self.position.outcome().is_some() => {
                self.say("The game is over.")
            }
            Order::Move(name) => match self.position.play(name) {
                Ok(_) => self.advance(),
                Err(error) => {
                    self.say(self.position.game().unless_failed(format!("Try again: {error}."))?)
                }
            },
            Order::Hint => self.hint(),
            Order::Undo => self.undo(),
            Order::Moves => self.list_moves(),
            Order::Board => self.draw(),
            Order::Level(_) | Order::Swap if self.strategy.is_some() => {
                self.say("A strategy has no levels, and cannot change sides.")
            }
            Order::Level(number) => self.choose_level(number),
            Order::Swap => {
                self.people.rotate_right(1);
                self.say(self.introduction())?;
                self.advance()
            }
            Order::New => {
                self.position = self.opening.clone();
                self.luck = fastrand::Rng::with_seed(self.luck).u64(..);
                self.advance()
            }
            Order::Help | Order::Quit => self.say(HELP),
        }
    }

    /// Shows the game as it goes on, until a person has something to decide.
    fn advance(&mut self) -> Result {
        self.draw()?;
        while self.position.outcome().is_none() && !self.needs_person(&self.position) {
            let mut dice = fastrand::Rng::with_seed(self.luck);
            let random = (0..=self.position.plies()).fold(0.0, |_, _| dice.f64());
            if let Some(name) = self.position.roll(random)? {
                self.say(format!("Chance gives {name}."))?;
                self.draw()?;
                continue;
            }
            let (name, verb) = match self.position.implied_move() {
                Some(name) => (name, "must play"),
                None => (self.choose()?, "plays"),
            };
            self.say(format!("{} {verb} {name}.", self.mover()))?;
            let played = self.position.play(&name);
            self.position.game().unless_failed(played)?.map_err(Failure::input)?;
            self.draw()?;
        }
        self.offer_moves()
    }

    /// Nobody can guess how to write a move that has no notation.
    fn offer_moves(&self) -> Result {
        let is_plain = self.position.outcome().is_none() && !self.position.game().has_notation();
        if is_plain { self.list_moves() } else { Ok(()) }
    }

    fn list_moves(&self) -> Result {
        let (game, names) = (self.position.game(), self.position.moves());
        let list = match (game.has_notation(), game.numbers_its_moves()) {
            (true, _) => names.join(" "),
            (false, false) => format!("Legal moves: {}", names.join(" ")),
            (false, true) => output::numbered(&names),
        };
        self.say(game.unless_failed(list)?)
    }

    fn needs_person(&self, position: &Position) -> bool {
        let is_person = self.people.get(position.game().seat_to_move()) == Some(&true);
        is_person && !position.game().chance_to_move() && position.implied_move().is_none()
    }

    fn choose(&mut self) -> Result<String> {
        let name = match &self.strategy {
            Some(strategy) => {
                let line = &self.position.played()[self.opening.plies()..];
                strategy.move_after(line).map(str::to_owned)
            }
            None => self.think(self.level)?.best_move,
        };
        Ok(name.unwrap_or_default())
    }

    fn think(&mut self, level: Level) -> Result<Line> {
        let asked = Searching { time: Some(self.time), ..Searching::default() };
        self.engine.set_level(level);
        let mut found = None;
        let mut search = || found = Some(self.engine.search(&self.position, &asked, None));
        self.console.wait_for(&mut search, &asked.stop)?;
        Ok(found.ok_or(Failure::Interrupted)??.best)
    }

    fn hint(&mut self) -> Result {
        let Line { moves, words: value, .. } = self.think(Level::MAX)?;
        let sequel = match &moves[1..] {
            [] => String::new(),
            later => format!(", and then {}", later.join(" ")),
        };
        self.say(format!("Hint: {} (value: {value}){sequel}", moves[0]))
    }

    fn undo(&mut self) -> Result {
        let mut earlier = self.position.clone();
        while earlier.plies() > self.fixed_plies && earlier.undo() {
            if self.needs_person(&earlier) {
                self.position = earlier;
                return self.draw().and_then(|()| self.offer_moves());
            }
        }
        self.say("You have no move to take back.")
    }

    fn choose_level(&mut self, number: &str) -> Result {
        if !number.is_empty() {
            match arguments::level(number) {
                Ok(level) => self.level = level,
                Err(cause) => return self.say(format!("Try again: {cause}.")),
            }
        }
        self.say(format!("The engine is at level {} of {}.", self.level, Level::MAX))
    }

    /// A roll follows at once, so its position is not shown.
    fn draw(&self) -> Result {
        if self.position.outcome().is_none() && self.position.game().chance_to_move() {
            return Ok(());
        }
        self.console.last_words(self.moves_played().unwrap_or_default());
        self.say(self.position.game().unless_failed(format!("\n{}", self.position))?)
    }

    fn mover(&self) -> String {
        words::mover(self.position.game())
    }

    fn say(&self, text: impl Display) -> Result {
        self.console.say(&output::printable(&text.to_string()))
    }
}

//! A game in progress, between people and the engine.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Write};
use std::path::Path;
use std::time::Duration;

use secateur::engine::{Analysis, Engine, Level, Search};
use secateur::{Player, Record, legal_moves};
use secateur_front::words;
use secateur_games::catalog::BuiltIn;
use secateur_strategy::Strategy;

use super::order::{HELP, Order};
use crate::failure::{Failure, Result};
use crate::progress::Progress;
use crate::{arguments, input, interrupt, output};

pub struct Session<G: BuiltIn> {
    opening: Record<G>,
    record: Record<G>,
    /// Whether a person plays each side.
    people: [bool; 2],
    engine: Engine<G>,
    level: Level,
    time: Duration,
    /// What the program plays by, if not by the engine.
    strategy: Option<Strategy>,
}

impl<G: BuiltIn> Session<G> {
    pub fn new(
        record: Record<G>,
        people: [bool; 2],
        engine: Engine<G>,
        level: Level,
        time: Duration,
    ) -> Self {
        Self {
            opening: record.clone(),
            record,
            people,
            engine: engine.level(level),
            level,
            time,
            strategy: None,
        }
    }

    /// Plays one side by a strategy that has been verified from the opening.
    pub fn following(self, strategy: Option<Strategy>) -> Self {
        let Some(own) = strategy.as_ref().map(|strategy| strategy.claim().player()) else {
            return self;
        };
        Self { people: [own != Player::FIRST, own != Player::SECOND], strategy, ..self }
    }

    /// Goes on until the person leaves, since a finished game can still be taken back.
    pub fn play(mut self) -> Result {
        say(self.introduction())?;
        self.advance()?;
        while self.people.contains(&true) {
            let Some(line) = self.ask()? else { break };
            match Order::read(&line) {
                Some(Order::Quit) => break,
                Some(order) => self.obey(&order)?,
                None => {}
            }
        }
        self.moves_played().map_or(Ok(()), say)
    }

    fn moves_played(&self) -> Option<String> {
        let names = self.names_played();
        (!names.is_empty()).then(|| format!("Moves: {}", names.join(" ")))
    }

    fn names_played(&self) -> Vec<String> {
        let played = self.record.earlier().iter().zip(self.record.moves());
        played.map(|(position, mv)| position.move_name(mv)).collect()
    }

    fn introduction(&self) -> String {
        let you = match self.people {
            [false, false] => {
                return format!("The engine plays both sides, at level {}.", self.level);
            }
            [true, true] => "You play both sides".to_owned(),
            [first, _] => {
                let side =
                    self.game().player_name(if first { Player::FIRST } else { Player::SECOND });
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

    /// The next line typed, or `None` at the end of the input.
    fn ask(&self) -> Result<Option<String>> {
        let prompt = match self.record.outcome() {
            Some(_) => "new, undo or quit".to_owned(),
            None => words::side(self.game(), self.game().to_move()),
        };
        write!(io::stdout(), "{prompt}> ")?;
        io::stdout().flush()?;
        let mut bytes = Vec::new();
        let read = io::stdin().lock().read_until(b'\n', &mut bytes);
        let ended = read.map_err(|error| input::unreadable(Path::new("-"), &error))? == 0;
        let line = String::from_utf8_lossy(&bytes).into_owned();
        // A terminal has shown the line already. Otherwise this makes the output a transcript.
        if ended || !io::stdin().is_terminal() {
            say(line.trim())?;
        }
        Ok((!ended).then_some(line))
    }

    fn obey(&mut self, order: &Order<'_>) -> Result {
        match *order {
            Order::Move(_) | Order::Hint | Order::Moves if self.record.outcome().is_some() => {
                say("The game is over.")
            }
            Order::Move(name) => match self.game().parse_move(name) {
                Ok(mv) => {
                    self.record.play(mv);
                    self.advance()
                }
                Err(error) => say(format!("Try again: {error}.")),
            },
            Order::Hint => self.hint(),
            Order::Undo => self.undo(),
            Order::Moves => {
                let names: Vec<_> =
                    legal_moves(self.game()).iter().map(|mv| self.game().move_name(mv)).collect();
                say(names.join(" "))
            }
            Order::Board => self.draw(),
            Order::Level(_) | Order::Swap if self.strategy.is_some() => {
                say("A strategy has no levels, and cannot change sides.")
            }
            Order::Level(number) => self.choose_level(number),
            Order::Swap => {
                self.people.reverse();
                say(self.introduction())?;
                self.advance()
            }
            Order::New => {
                self.record = self.opening.clone();
                self.advance()
            }
            Order::Help | Order::Quit => say(HELP),
        }
    }

    /// Shows the game as it goes on, until a person has something to decide.
    fn advance(&mut self) -> Result {
        self.draw()?;
        while self.record.outcome().is_none() && !self.needs_person(self.game()) {
            let (mv, verb) = match self.game().implied_move() {
                Some(mv) => (mv, "must play"),
                None => (self.choose()?, "plays"),
            };
            let side = words::side(self.game(), self.game().to_move());
            say(format!("{side} {verb} {}.", self.game().move_name(&mv)))?;
            self.record.play(mv);
            self.draw()?;
        }
        Ok(())
    }

    fn needs_person(&self, game: &G) -> bool {
        self.people[game.to_move().index()] && game.implied_move().is_none()
    }

    fn choose(&mut self) -> Result<G::Move> {
        let Some(strategy) = &self.strategy else { return Ok(self.think()?.line()[0].clone()) };
        let line = &self.names_played()[self.opening.moves().len()..];
        self.game()
            .parse_move(strategy.move_after(line).unwrap_or_default())
            .map_err(Failure::input)
    }

    fn think(&mut self) -> Result<Analysis<G::Move>> {
        let _progress = Progress::start("thinking");
        let search = Search::new().time(self.time).history(self.record.earlier());
        Ok(self.engine.search(self.record.position(), search)?)
    }

    fn hint(&mut self) -> Result {
        self.set_engine_level(Level::MAX);
        let analysis = self.think()?;
        self.set_engine_level(self.level);
        let (line, value) = (
            self.game().line_names(analysis.line()),
            words::value(self.game(), analysis.value(), analysis.is_proved()),
        );
        let sequel = match &line[1..] {
            [] => String::new(),
            moves => format!(", and then {}", moves.join(" ")),
        };
        say(format!("Hint: {} (value: {value}){sequel}", line[0]))
    }

    fn undo(&mut self) -> Result {
        let Some(turn) = self.record.earlier().iter().rposition(|game| self.needs_person(game))
        else {
            return say("You have no move to take back.");
        };
        while self.record.earlier().len() > turn {
            self.record.undo();
        }
        self.draw()
    }

    fn choose_level(&mut self, number: &str) -> Result {
        if !number.is_empty() {
            match arguments::level(number) {
                Ok(level) => self.level = level,
                Err(cause) => return say(format!("Try again: {cause}.")),
            }
            self.set_engine_level(self.level);
        }
        say(format!("The engine is at level {} of {}.", self.level, Level::MAX))
    }

    fn set_engine_level(&mut self, level: Level) {
        self.engine = std::mem::take(&mut self.engine).level(level);
    }

    fn draw(&self) -> Result {
        interrupt::last_words(self.moves_played().unwrap_or_default());
        say(format!("\n{}", words::board(self.game(), self.record.outcome())))
    }

    fn game(&self) -> &G {
        self.record.position()
    }
}

fn say(text: impl Display) -> Result {
    Ok(writeln!(io::stdout(), "{}", output::printable(&text.to_string()))?)
}

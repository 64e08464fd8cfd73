//! A chess program that speaks UCI, as a contestant.

use std::time::Duration;

use secateur::{Game, Notation, Player, Value};
use secateur_arena::{Contestant, Entrant, Failure, IllegalMove, Turn};
use secateur_games::Chess;
use secateur_games::chess::ChessMove;

use super::declared::Declared;
use super::info::reported_value;
use super::limits::Limits;
use super::process::Process;

/// How far a program may overstay a move time before it counts as hung.
const GRACE: Duration = Duration::from_secs(5);

#[derive(Clone, Debug)]
pub struct Program {
    path: String,
    arguments: Vec<String>,
    options: Vec<(String, String)>,
}

impl Program {
    pub fn new(path: &str) -> Self {
        Self { path: path.to_owned(), arguments: Vec::new(), options: Vec::new() }
    }

    pub fn set(&mut self, key: &str, value: &str) {
        if key == "arg" {
            self.arguments.push(value.to_owned());
        } else {
            self.options.push((key.to_owned(), value.to_owned()));
        }
    }

    pub fn entrant(&self, name: &str, limits: Limits, patience: Duration) -> Entrant<Chess> {
        let program = self.clone();
        Entrant::new(name, move || {
            Ok(Running { process: program.start(patience)?, limits, patience, value: None })
        })
    }

    fn start(&self, patience: Duration) -> Result<Process, Failure> {
        let mut process = Process::start(&self.path, &self.arguments)
            .map_err(|error| format!("cannot run {}: {error}", self.path))?;
        let mut declared = Vec::new();
        process.send("uci");
        process.expect("uciok", patience, |line| declared.extend(Declared::read(line)))?;
        for (name, value) in &self.options {
            // A program ignores an option that it does not know, and the match would mislead.
            let option = declared.iter().find(|option| option.name.eq_ignore_ascii_case(name));
            let option = option.ok_or_else(|| {
                let names: Vec<_> = declared.iter().map(|option| option.name.as_str()).collect();
                format!("it has no option `{name}`; its options are: {}", names.join(", "))
            })?;
            process.send(&format!(
                "setoption name {} value {}",
                option.name,
                option.accept(value)?
            ));
        }
        Ok(process)
    }
}

struct Running {
    process: Process,
    limits: Limits,
    patience: Duration,
    value: Option<Value>,
}

impl Running {
    fn go(&self, turn: &Turn<'_, Chess>) -> String {
        let Limits { depth, nodes, time } = self.limits;
        // To many programs a time of zero means no limit.
        let millis = |time: Duration| time.as_millis().max(1);
        let clocks = turn.clocks().map(|clocks| {
            let [white, black] =
                [Player::FIRST, Player::SECOND].map(|side| millis(clocks.remaining(side)));
            let increment = clocks.increment().as_millis();
            format!(" wtime {white} btime {black} winc {increment} binc {increment}")
        });
        let parts = [
            clocks,
            depth.map(|depth| format!(" depth {depth}")),
            nodes.map(|nodes| format!(" nodes {nodes}")),
            time.map(|time| format!(" movetime {}", millis(time))),
        ];
        format!("go{}", parts.into_iter().flatten().collect::<String>())
    }
}

impl Contestant<Chess> for Running {
    fn new_game(&mut self) -> Result<(), Failure> {
        self.process.send("ucinewgame\nisready");
        self.process.expect("readyok", self.patience, |_| {}).map(drop)
    }

    fn choose(&mut self, turn: &Turn<'_, Chess>) -> Result<ChessMove, Failure> {
        let (record, position) = (turn.record(), turn.position());
        let start = record.history().first().unwrap_or(position).fen();
        let moves: Vec<_> = record.moves().iter().map(ChessMove::to_string).collect();
        let moves =
            if moves.is_empty() { String::new() } else { format!(" moves {}", moves.join(" ")) };
        self.process.send(&format!("position fen {start}{moves}\n{}", self.go(turn)));

        let on_the_clock = turn.clocks().map(|clocks| clocks.remaining(position.to_move()));
        let for_the_move =
            self.limits.time.map(|time| time.saturating_add(GRACE.min(self.patience)));
        let patience = on_the_clock.or(for_the_move).unwrap_or(self.patience);
        self.value = None;
        let overhear = |line: &str| self.value = reported_value(line).or(self.value);
        let answer = self.process.expect("bestmove", patience, overhear)?;
        let name = answer.split_whitespace().next().unwrap_or("(none)");
        position.parse_move(name).map_err(|_| IllegalMove::new(name).into())
    }

    fn value(&self) -> Option<Value> {
        self.value
    }
}

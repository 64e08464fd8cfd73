//! The engine's side of the Universal Chess Interface.
//!
//! This thread only reads commands, so `stop` and `isready` are heard at any time. Whatever needs
//! the engine goes to a worker, which does it in order.

mod go;
mod options;
mod worker;

use std::io::{self, BufRead, Write};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, Instant};

use secateur::{Notation, Record};
use secateur_games::Chess;

use crate::failure::Result;
use crate::output;
use go::Go;
use options::{Effect, Options};
use worker::{Control, Job};

/// How long searches may go on after the input ends, so that a piped script gets its answers.
const LAST_WORDS: Duration = Duration::from_secs(1);

/// Answers commands until `quit` or the end of the input.
pub fn serve(input: impl BufRead) -> Result {
    let (jobs, queue) = mpsc::channel();
    let worker = thread::spawn(move || worker::run(&queue));
    let position = Record::new(Chess::new());
    let mut session = Session { jobs, position, options: Options::default(), searches: Vec::new() };
    let served = session.serve(input);
    session.searches.iter().for_each(Control::stop);
    drop(session);
    let written = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    Ok(served.and(written)?)
}

struct Session {
    jobs: Sender<Job>,
    position: Record<Chess>,
    options: Options,
    /// The searches that have yet to give their move.
    searches: Vec<Control>,
}

impl Session {
    fn serve(&mut self, input: impl BufRead) -> io::Result<()> {
        for line in input.split(b'\n').map_while(io::Result::ok) {
            let line = String::from_utf8_lossy(&line);
            let words: Vec<_> = line.trim_start_matches('\u{feff}').split_whitespace().collect();
            self.searches.retain(|search| !search.is_done());
            if !self.obey(&words)? {
                return Ok(());
            }
        }
        self.stop_open_ended();
        let ended = Instant::now();
        wait_until(|| self.searches.iter().all(Control::is_done) || ended.elapsed() > LAST_WORDS);
        Ok(())
    }

    /// Tells whether to go on. As the protocol asks, unknown words before a command are skipped.
    fn obey(&mut self, mut words: &[&str]) -> io::Result<bool> {
        while let [command, rest @ ..] = words {
            match *command {
                "uci" => say(&format!("{IDENTITY}\n{}\nuciok", Options::declarations()))?,
                "isready" if self.searches.is_empty() => self.send(Job::Ready),
                "isready" => say("readyok")?,
                "setoption" => self.set_option(rest)?,
                "ucinewgame" => self.send(Job::Forget),
                "position" => self.set_position(&rest.join(" "))?,
                "go" => self.go(rest)?,
                "stop" => self.searches.iter().for_each(Control::stop),
                "ponderhit" => self.searches.iter().for_each(Control::ponder_hit),
                "debug" | "register" => {}
                "quit" => return Ok(false),
                _ => {
                    words = rest;
                    continue;
                }
            }
            break;
        }
        Ok(true)
    }

    fn send(&self, job: Job) {
        // The worker ends early only if the output is closed, and `serve` then reports that.
        let _ = self.jobs.send(job);
    }

    fn set_option(&mut self, words: &[&str]) -> io::Result<()> {
        match self.options.set(words) {
            Ok(Effect::ClearTable) => self.send(Job::Forget),
            Ok(Effect::None) => {}
            Err(cause) => inform(&cause)?,
        }
        Ok(())
    }

    fn set_position(&mut self, text: &str) -> io::Result<()> {
        match Chess::new().parse_position(text) {
            Ok(position) => self.position = position,
            Err(error) => inform(&format!("the position stays as it was: {error}"))?,
        }
        Ok(())
    }

    fn go(&mut self, words: &[&str]) -> io::Result<()> {
        let (go, complaints) = Go::read(words, self.position.position());
        complaints.iter().try_for_each(|complaint| inform(complaint))?;
        self.stop_open_ended();
        let control = Control::new(&go);
        self.searches.push(control.clone());
        let order =
            worker::Order { record: self.position.clone(), go, options: self.options, control };
        self.send(Job::Search(Box::new(order)));
        Ok(())
    }

    /// Stops the searches that would wait for a command which is no longer to come.
    fn stop_open_ended(&self) {
        self.searches.iter().filter(|search| search.awaits_command()).for_each(Control::stop);
    }
}

const IDENTITY: &str =
    concat!("id name Secateur ", env!("CARGO_PKG_VERSION"), "\nid author the Secateur developers");

fn say(text: &str) -> io::Result<()> {
    io::stdout().write_all(format!("{text}\n").as_bytes())
}

fn inform(text: &str) -> io::Result<()> {
    say(&format!("info string {}", output::printable(text)))
}

fn wait_until(done: impl Fn() -> bool) {
    while !done() {
        thread::sleep(Duration::from_millis(1));
    }
}

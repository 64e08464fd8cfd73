//! The engine's side of the Universal Chess Interface.
//!
//! This thread only reads commands, so `stop` and `isready` are heard at any time. Whatever needs
//! the engine goes to a worker, which does it in order.

mod command;
mod control;
mod go;
mod options;
mod position;
mod reply;
mod worker;

use std::io::{self, BufRead, ErrorKind};
use std::path::Path;
use std::sync::mpsc::{self, SyncSender, TrySendError};
use std::thread;
use std::time::{Duration, Instant};

use secateur::Record;
use secateur_database::internal::Archive;
use secateur_front::AnyDatabase;
use secateur_games::Chess;
use secateur_shell::internal::Lines;

use command::Command;
use control::{Control, wait_until};
use go::Go;
use options::{Effect, Options};
use reply::{inform, say};
use worker::Job;

/// How long searches may go on after the input ends, so that a piped script gets its answers.
const LAST_WORDS: Duration = Duration::from_secs(1);
/// Past this many jobs, commands are read only as fast as the worker takes them.
const MOST_WAITING: usize = 256;

/// Answers commands until `quit` or the end of the input.
pub fn serve(input: impl BufRead) -> io::Result<()> {
    let (jobs, queue) = mpsc::sync_channel(MOST_WAITING);
    let worker = thread::spawn(move || worker::run(&queue));
    let position = Some(Record::new(Chess::new()));
    let (options, searches) = (Options::default(), Vec::new());
    let mut session = Session { jobs, position, options, database: None, searches };
    let served = session.serve(input);
    session.searches.iter().for_each(Control::stop);
    drop(session);
    let written = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    served.and(written)
}

struct Session {
    jobs: SyncSender<Job>,
    /// `None` after one was refused: a move of the position before would be illegal or absurd.
    position: Option<Record<Chess>>,
    options: Options,
    database: Option<AnyDatabase>,
    /// The searches that have yet to give their move.
    searches: Vec<Control>,
}

impl Session {
    fn serve(&mut self, input: impl BufRead) -> io::Result<()> {
        for line in Lines::new(input) {
            self.searches.retain(|search| !search.is_done());
            match line.as_ref().map(|line| Command::read(&line.text)) {
                Ok(Some(Command::Quit)) => return Ok(()),
                Ok(Some(command)) => self.obey(command)?,
                Ok(None) => {}
                Err(error) if error.kind() == ErrorKind::InvalidData => {
                    // Only a position can be so long.
                    self.position = None;
                    inform(&error.to_string())?;
                }
                Err(_) => break,
            }
        }
        self.stop_open_ended();
        let ended = Instant::now();
        wait_until(|| self.searches.iter().all(Control::is_done) || ended.elapsed() > LAST_WORDS);
        Ok(())
    }

    fn obey(&mut self, command: Command<'_>) -> io::Result<()> {
        match command {
            Command::Uci => say(&format!("{IDENTITY}\n{}\nuciok", Options::declarations()))?,
            Command::IsReady if self.searches.is_empty() => self.send(Job::Ready),
            Command::IsReady => say("readyok")?,
            Command::SetOption(words) => self.set_option(&words)?,
            Command::NewGame => self.send(Job::Forget),
            Command::Position(text) => self.set_position(&text)?,
            Command::Go(words) => self.go(&words)?,
            Command::Stop | Command::Quit => self.searches.iter().for_each(Control::stop),
            Command::PonderHit => self.searches.iter().for_each(Control::ponder_hit),
        }
        Ok(())
    }

    /// The worker ends early only if the output is closed, and `serve` then reports that.
    fn send(&self, job: Job) {
        if let Err(TrySendError::Full(job)) = self.jobs.try_send(job) {
            // No `stop` can be heard while this waits.
            self.stop_open_ended();
            let _ = self.jobs.send(job);
        }
    }

    fn set_option(&mut self, words: &[&str]) -> io::Result<()> {
        match self.options.set(words) {
            Ok(Effect::ClearTable) => self.send(Job::Forget),
            Ok(Effect::Database(path)) if path.is_empty() => self.database = None,
            Ok(Effect::Database(path)) => match open(Path::new(&path)) {
                Ok(database) => self.database = Some(database),
                Err(cause) => inform(&cause)?,
            },
            Ok(Effect::None) => {}
            Err(cause) => inform(&cause)?,
        }
        Ok(())
    }

    fn set_position(&mut self, text: &str) -> io::Result<()> {
        let note;
        (self.position, note) = match position::read(text) {
            Ok((record, note)) => (Some(record), note),
            Err(error) => (None, Some(format!("the position is refused: {error}"))),
        };
        note.map_or(Ok(()), |note| inform(&note))
    }

    fn go(&mut self, words: &[&str]) -> io::Result<()> {
        let position = self.position.as_ref().map(|record| record.position().clone());
        let (go, complaints) = Go::read(words, &position.unwrap_or_default());
        complaints.iter().try_for_each(|complaint| inform(complaint))?;
        self.stop_open_ended();
        let control = Control::new(&go);
        let order = worker::Order {
            record: self.position.clone(),
            go,
            options: self.options,
            database: self.database.clone(),
            control: control.clone(),
        };
        self.send(Job::Search(Box::new(order)));
        self.searches.push(control);
        Ok(())
    }

    /// Stops the searches that would wait for a command which is no longer to come.
    fn stop_open_ended(&self) {
        self.searches.iter().filter(|search| search.awaits_command()).for_each(Control::stop);
    }
}

fn open(path: &Path) -> Result<AnyDatabase, String> {
    let chess = crate::games().find("chess")?;
    let opened = Archive::open(path).and_then(|archive| chess.database(archive.into()));
    opened.map_err(|error| error.to_string())
}

const IDENTITY: &str =
    concat!("id name Secateur ", env!("CARGO_PKG_VERSION"), "\nid author the Secateur developers");

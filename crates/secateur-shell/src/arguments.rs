//! Arguments that several commands take.

use std::num::{IntErrorKind, NonZeroUsize, ParseIntError};
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use secateur::engine::Level;
use secateur_front::{AnyDatabase, Found, MAX_THREADS, Position};
use secateur_learn::Model;

use crate::{failure, input, output};

pub const POSITION_HELP: &str =
    "The moves played so far, or a board if the game reads one [default: the start]";

/// Reads a time such as `250ms`, `1.5s` or `2m 30s`.
pub fn duration(text: &str) -> Result<Duration, String> {
    humantime::parse_duration(&text.to_lowercase())
        .map_err(|_| "write a number and a unit, such as 250ms, 10s or 5m".to_owned())
}

/// Reads a position or a tree. These may begin with `-`, so a mistyped option arrives here too.
pub fn operand(text: &str) -> Result<String, String> {
    // A board may begin `--x`, but it is longer than any option, or has only marks and dashes.
    let name = text.split('=').next().and_then(|name| name.strip_prefix("--")).unwrap_or_default();
    let is_board = name.len() > 2 && name.chars().all(|c| "xoXO-/".contains(c));
    if !is_board && name.len() < 32 && name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return Err("this command has no such option".to_owned());
    }
    Ok(text.to_owned())
}

/// The number of threads that `--threads` asks for: all cores when it is left out.
pub fn threads(asked: Option<usize>) -> usize {
    asked.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get))
}

// What a search may use of the machine.
#[derive(clap::Args)]
pub struct Resources {
    /// Threads in all [default: all cores]
    #[arg(long, value_name = "N", value_parser = thread_count)]
    threads: Option<usize>,
    /// Memory for remembering positions, in all, in MiB
    #[arg(long, value_name = "MIB", default_value = "64", value_parser = table_size)]
    hash: usize,
}

impl Resources {
    pub fn threads(&self) -> usize {
        threads(self.threads)
    }

    pub fn mib(&self) -> usize {
        self.hash
    }
}

#[derive(clap::Args)]
pub struct ModelFile {
    /// Judge positions by this file from `learn`; its estimates are leads in Elo
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
}

impl ModelFile {
    pub fn is_given(&self) -> bool {
        self.model.is_some()
    }

    /// The model, if one was given and is for the game that begins at `start`.
    pub fn open(&self, start: &Position) -> failure::Result<Option<Model>> {
        self.model.as_deref().map(|path| input::model(path, start)).transpose()
    }
}

#[derive(clap::Args)]
pub struct DatabaseFile {
    /// Look positions up in this file from `database` or `solve --save`
    #[arg(long, value_name = "FILE")]
    database: Option<PathBuf>,
}

impl DatabaseFile {
    /// The database, if one was given and is for this game.
    pub fn open(&self, game: &Found) -> failure::Result<Option<AnyDatabase>> {
        self.database.as_deref().map(|path| input::database(path, game)).transpose()
    }
}

/// Reads one of the `NonZero` types.
pub fn positive<N: FromStr<Err = ParseIntError>>(text: &str) -> Result<N, String> {
    number(text, 1)
}

/// Reads an unsigned type.
pub fn whole<N: FromStr<Err = ParseIntError>>(text: &str) -> Result<N, String> {
    number(text, 0)
}

/// Thousands may be parted by underscores, or by commas as the output has them.
fn number<N: FromStr<Err = ParseIntError>>(text: &str, least: u8) -> Result<N, String> {
    let in_thousands = text.split(',').skip(1).all(|group| group.len() == 3);
    let digits = text.replace(|c| c == '_' || c == ',' && in_thousands, "");
    digits.parse().map_err(|error: ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow => "the number is too large".to_owned(),
        _ => format!("write a whole number from {least} up"),
    })
}

/// Reads the length of a line of play.
pub fn plies(text: &str) -> Result<u8, String> {
    whole::<u64>(text)?.try_into().map_err(|_| format!("the most is {}", u8::MAX))
}

/// Reads a type whose error quotes the text.
pub fn parsed<T: FromStr<Err: ToString>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: T::Err| output::printable(&error.to_string()))
}

pub fn level(text: &str) -> Result<Level, String> {
    let level = text.parse().ok().and_then(Level::new);
    level.ok_or_else(|| format!("the levels are {} to {}", Level::MIN, Level::MAX))
}

/// Reads a number from 1 to `most`.
pub fn up_to(text: &str, most: usize) -> Result<usize, String> {
    let count = positive::<NonZeroUsize>(text)?.get();
    if count > most {
        return Err(format!("the most is {}", output::count(most as u64)));
    }
    Ok(count)
}

/// The workers of a batch each take a part, so the whole is tried here, once. Reserving it touches
/// no memory.
pub fn table_size(text: &str) -> Result<usize, String> {
    let mib = positive::<NonZeroUsize>(text)?.get();
    let reserved =
        std::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(mib.saturating_mul(1 << 20));
    reserved
        .map(|()| mib)
        .map_err(|_| format!("cannot allocate a table of {mib} MiB: ask for a smaller one"))
}

pub fn thread_count(text: &str) -> Result<usize, String> {
    up_to(text, MAX_THREADS).map(secateur::internal::usable_threads)
}

/// Prints clap's help or error, and gives the exit status. An error quotes the user's text, so that
/// is made safe.
pub fn report(mut error: clap::Error) -> u8 {
    let context: Vec<_> = error.context().map(|(kind, value)| (kind, value.clone())).collect();
    for (kind, value) in context {
        if let ContextValue::String(text) = value {
            error.insert(kind, ContextValue::String(output::printable(&text)));
        }
    }
    let is_stray_word = matches!(
        error.get(ContextKind::InvalidArg),
        Some(ContextValue::String(word)) if !word.starts_with('-')
    );
    if error.kind() == ErrorKind::UnknownArgument && is_stray_word {
        let tip = "put quotes around a position or a tree that has spaces in it";
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    // There is nowhere left to report a failure to.
    let _ = error.print();
    error.exit_code() as u8
}

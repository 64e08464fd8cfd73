//! The command that writes the page.

mod arguments;
mod compile;
mod html;

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs, io};

use anyhow::{Context, Result, anyhow, ensure};
use secateur::Game;
use secateur::check::Checker;
use secateur_front::{Checked, Position, words};
use secateur_learn::Model;

use crate::Page;
use arguments::Arguments;

/// Enough to meet the plainest mistakes, also in a build without optimisation.
const POSITIONS_CHECKED: usize = 300;

pub(crate) fn main(page: &Page) -> ExitCode {
    match run(page, &env::args_os().skip(1).collect::<Vec<_>>()) {
        Ok(report) => {
            // The page is written, whether or not anyone is listening.
            let _ = writeln!(io::stdout(), "{report}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn run(page: &Page, arguments: &[OsString]) -> Result<String> {
    let usual = file_name(&page.title);
    let usage = format!(
        "Arguments: [FILE] [--model MODEL]\n  \
         FILE           The file to write the page to, by default {usual}\n  \
         --model MODEL  A file from `learn`, for the page's engine to play with"
    );
    let asked = Arguments::read(arguments).map_err(|error| anyhow!("{error}\n\n{usage}"))?;
    if asked.wants_help {
        return Ok(usage);
    }
    let file = asked.file.unwrap_or_else(|| PathBuf::from(usual));
    inspect(page)?;
    let model = asked.model.map(|path| model(page, &path)).transpose()?;
    let writing = || format!("cannot write {}", file.display());
    let mut draft = draft(&file).with_context(writing)?;
    let text = html::page(&page.title, &compile::compile(page.program)?, model.as_ref());
    draft.write_all(text.as_bytes()).with_context(writing)?;
    draft.persist(&file).with_context(writing)?;
    Ok(format!(
        "Wrote {} ({} kB). Open it in a browser, send it, or put it on any web host.",
        file.display(),
        text.len() / 1000
    ))
}

fn file_name(title: &str) -> String {
    let title: String = title.to_lowercase().chars().take(50).collect();
    let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem = words.collect::<Vec<_>>().join("-");
    format!("{}.html", if stem.is_empty() { "game" } else { &stem })
}

/// A mistake is easier to read here than in a browser. Only one at the start spoils every game.
fn inspect(page: &Page) -> Result<()> {
    ensure!(!page.title.is_empty(), "the title that `page!` is given is empty");
    ensure!(page.start.outcome().is_none(), "the game is over in its starting position");
    let seats = words::seats(&page.start);
    let named = page.sides.as_ref().map_or(seats, Vec::len);
    ensure!(named == seats, "the page names {named} players, but the game has {seats}");
    match page.start.board() {
        Some(board) => drop(board.context("the game's `Board` is at fault")?),
        None => eprintln!(
            "note: the game does not implement `secateur::Board`, so the page shows a position as \
             text, by `Display` or `Debug`, and each move as a button"
        ),
    }
    let checker = Checker::new().positions(POSITIONS_CHECKED);
    if let Checked::Failed { words, .. } = Position::new(page.start.clone()).check(&checker) {
        eprintln!("warning: the checker finds a mistake in the game {words}");
    }
    Ok(())
}

fn model(page: &Page, path: &Path) -> Result<Model> {
    let model = Model::open(path)?;
    page.start.admit_at_start(&model).with_context(|| path.display().to_string())?;
    Ok(model)
}

/// An empty file that can take the place of `file`, unless that holds someone's work.
fn draft(file: &Path) -> Result<tempfile::NamedTempFile> {
    let is_free = match fs::metadata(file) {
        Ok(found) => found.is_file() && (found.len() == 0 || html::is_page(fs::File::open(file)?)?),
        Err(_) => true,
    };
    ensure!(is_free, "it exists, and is no page that this command wrote");
    let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    ensure!(folder.is_dir(), "there is no folder {}", folder.display());
    // Not the private mode of a temporary file, which a web server could not read.
    Ok(tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?)
}

#[cfg(test)]
mod tests;

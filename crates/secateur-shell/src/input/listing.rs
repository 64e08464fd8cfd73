//! A file of positions, each on a line or on several.

use std::collections::VecDeque;
use std::io::{self, ErrorKind};

use secateur::Notation;
use secateur::internal::Legend;
use secateur_front::{Position, words};

use super::cells;
use super::columns::Columns;
use super::text::{LONGEST_LINE, Line};

/// The most lines of one position.
const MOST_LINES: usize = 2_000;
/// A long position's end is looked for only after so many more lines, as each look reads it all.
const STRIDE: usize = 64;

/// A position's text without its answer, or why its line cannot be made out.
#[derive(Debug, PartialEq, Eq)]
pub struct Entry {
    /// Of the first line.
    pub number: usize,
    pub text: Result<String, String>,
    /// What was guessed at.
    pub warning: Option<String>,
}

/// How sure it is that more lines will come.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flow {
    Running,
    Paused,
    Ended,
}

/// Takes lines, and gives positions as soon as they are whole, up to the first error.
pub struct Listing {
    start: Position,
    legend: Option<Legend<'static>>,
    columns: Columns,
    held: Vec<Line>,
    ready: VecDeque<io::Result<Entry>>,
    has_ended: bool,
}

impl Listing {
    pub fn new(start: &Position) -> Self {
        let legend = start.game().legend();
        let grid = legend.as_ref().map(|legend| legend.start().grid());
        let cells = grid.map(|grid| {
            grid.cells() + if grid.pieces.is_empty() { grid.counters.len() } else { 0 }
        });
        let (held, ready) = Default::default();
        Self {
            start: start.clone(),
            legend,
            columns: Columns::new(start.clone(), cells),
            held,
            ready,
            has_ended: false,
        }
    }

    /// All positions of `lines`.
    pub fn read(
        mut self,
        mut lines: impl Iterator<Item = io::Result<Line>>,
    ) -> impl Iterator<Item = io::Result<Entry>> {
        std::iter::from_fn(move || {
            while self.ready.is_empty() && !self.has_ended {
                self.push(lines.next());
            }
            self.pop()
        })
    }

    /// Takes the next line, or `None` at the end.
    pub fn push(&mut self, line: Option<io::Result<Line>>) {
        let Some(Ok(Line { number, text })) = line else {
            self.settle(Flow::Ended);
            return self.end(line.and_then(Result::err));
        };
        self.held.push(Line { number, text: words::uncoloured(&text).into_owned() });
        if self.held.len() < STRIDE || self.held.len().is_multiple_of(STRIDE) {
            self.settle(Flow::Running);
        }
    }

    /// No line is coming, and the writer may be waiting for an answer.
    pub fn pause(&mut self) {
        self.settle(Flow::Paused);
    }

    pub fn pop(&mut self) -> Option<io::Result<Entry>> {
        self.ready.pop_front()
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    fn end(&mut self, error: Option<io::Error>) {
        if !std::mem::replace(&mut self.has_ended, true) {
            self.ready.extend(error.map(Err));
        }
    }

    /// Makes entries of the lines that are held, as far as their ends are known.
    fn settle(&mut self, flow: Flow) {
        while let Some(&Line { number, .. }) = self.held.first().filter(|_| !self.has_ended) {
            let lines: Vec<_> = self.held.iter().map(|line| &*line.text).collect();
            let is_quoted = cells::has_open_quote(cells::content(lines[0]));
            let count =
                if is_quoted { quoted_lines(&lines, flow) } else { self.extent(&lines, flow) };
            if !fits(&lines[..count.unwrap_or(lines.len())]) {
                let kib = LONGEST_LINE >> 10;
                let cause = format!(
                    "the position at line {number} is too long: the most is {MOST_LINES} lines and {kib} KiB"
                );
                return self.end(Some(io::Error::new(ErrorKind::InvalidData, cause)));
            }
            let Some(count) = count else { return };
            let text = lines[..count].join("\n");
            let text = if count > 1 && !is_quoted {
                Ok(Some(text.trim_end().to_owned()))
            } else {
                self.columns.position(number, &text)
            };
            let warning = self.columns.doubt.take();
            self.ready.extend(text.transpose().map(|text| Ok(Entry { number, text, warning })));
            self.held.drain(..count);
        }
    }

    /// How many of `lines` the first position takes.
    fn extent(&self, lines: &[&str], flow: Flow) -> Option<usize> {
        let game = self.start.game();
        let own = game.position_lines(lines);
        let count = match (own, &self.legend) {
            _ if self.columns.has_header() => Some(1),
            (Some(1), Some(legend)) => legend.extent(lines),
            (count, _) => count,
        };
        let reads = |line: &str| {
            let text = game.strip_answer(cells::content(line).trim());
            !text.is_empty() && self.start.read(text).is_ok()
        };
        let count = match (count, flow) {
            (Some(count), _) => count.clamp(1, lines.len()),
            (None, Flow::Ended) => lines.len(),
            (None, Flow::Paused) if lines.len() == 1 && reads(lines[0]) => 1,
            (None, _) => return None,
        };
        // Lists of moves may look like the rows of a board.
        let filled = || lines[..count].iter().filter(|line| !line.trim().is_empty());
        let are_apart = count > 1 && reads(lines[0]) && {
            let (alone, all) = (filled().filter(|line| reads(line)).count(), filled().count());
            let is_one = || self.start.read(&lines[..count].join("\n")).is_ok();
            alone == all && own == Some(1) || 2 * alone > all && !is_one()
        };
        Some(if are_apart || filled().count() == 1 { 1 } else { count })
    }
}

/// The lines up to the quote that ends a cell. One that none closes is a slip in its own line.
fn quoted_lines(lines: &[&str], flow: Flow) -> Option<usize> {
    let closing = lines.iter().skip(1).position(|line| line.matches('"').count() % 2 == 1);
    let count = closing.map(|between| between + 2).filter(|&count| fits(&lines[..count]));
    count.or((flow != Flow::Running || !fits(lines)).then_some(1))
}

fn fits(lines: &[&str]) -> bool {
    lines.len() == 1
        || lines.len() <= MOST_LINES
            && lines.iter().map(|line| line.len()).sum::<usize>() <= LONGEST_LINE
}

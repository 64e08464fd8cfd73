//! Reads the text of a strategy's file.

use std::borrow::Cow;
use std::str::FromStr;

use percent_encoding::percent_decode_str;
use secateur::Player;

use crate::claim::Promise;
use crate::graph::{Graph, NodeId};
use crate::{Claim, FIRST_WORD, Strategy, Subject, VERSION};

/// Why a text is not a strategy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    /// It is some other kind of text.
    #[error("this is not a strategy: it does not begin with `secateur-strategy` and a version")]
    NotAStrategy,
    /// A later release wrote it.
    #[error(
        "the strategy has format version {version}, and this release reads up to {VERSION}: it needs a newer Secateur"
    )]
    #[non_exhaustive]
    Newer {
        /// The version of its format.
        version: u32,
    },
    /// It was cut short or changed after it was written.
    #[error("the strategy is damaged: {cause}")]
    #[non_exhaustive]
    Damaged {
        /// How that shows.
        cause: String,
    },
    /// Its checksum is right, but a line does not follow the format.
    #[error("line {line}: expected {expected}")]
    #[non_exhaustive]
    Malformed {
        /// The line's number, from 1.
        line: usize,
        /// What should stand there.
        expected: String,
    },
}

impl FromStr for Strategy {
    type Err = FormatError;

    fn from_str(text: &str) -> Result<Self, FormatError> {
        let mut reader = Reader { lines: lines(text), number: 0 };
        match reader.field(FIRST_WORD, "", |version| version.parse().ok()) {
            Ok(VERSION) => {}
            Ok(version @ 1..) => return Err(FormatError::Newer { version }),
            _ => return Err(FormatError::NotAStrategy),
        }
        check_sum(text)?;
        let mut label =
            |name| reader.field(name, "a name", |text| Some(unescape(text)?.into_owned()));
        let subject =
            Subject { game: label("game")?, rules: label("rules")?, position: label("position")? };
        let player = reader.field("player", "1 or 2", player)?;
        let result =
            reader.field("claim", "`draw`, `win`, `win by N` or `win within N`", promise)?;
        let graph = reader.graph()?;
        reader.field("crc32", "the checksum, after the last position", |_| Some(()))?;
        Ok(Self { subject, claim: Claim { player, result }, graph })
    }
}

/// The lines that count, with their numbers. What an editor or a mail program may add does not.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let text = text.trim_start_matches('\u{feff}');
    let end = if text.contains('\n') { '\n' } else { '\r' };
    (1..).zip(text.split(end).map(str::trim)).filter(|(_, line)| !line.is_empty())
}

fn check_sum(text: &str) -> Result<(), FormatError> {
    let (mut checksum, mut lines) = (crc32fast::Hasher::new(), lines(text));
    let cause = loop {
        let Some((_, line)) = lines.next() else {
            break "it ends without its checksum, so it was cut short".into();
        };
        if let Some(stated) = line.strip_prefix("crc32 ") {
            let actual = checksum.finalize();
            break match lines.next() {
                Some((number, _)) => format!("line {number} comes after the checksum"),
                None if u32::from_str_radix(stated, 16) == Ok(actual) => return Ok(()),
                None => {
                    format!("its text has the checksum {actual:08x}, not the one on its last line")
                }
            };
        }
        checksum.update(line.as_bytes());
        checksum.update(b"\n");
    };
    Err(FormatError::Damaged { cause })
}

struct Reader<L> {
    lines: L,
    number: usize,
}

impl<'a, L: Iterator<Item = (usize, &'a str)>> Reader<L> {
    /// Reads the next line, whose first word must be `key`.
    fn field<T>(
        &mut self,
        key: &str,
        expected: &str,
        read: impl FnOnce(&'a str) -> Option<T>,
    ) -> Result<T, FormatError> {
        let (number, line) = self.lines.next().unwrap_or((self.number + 1, ""));
        self.number = number;
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        (word == key).then(|| read(rest)).flatten().ok_or_else(|| FormatError::Malformed {
            line: number,
            expected: format!("`{key}` and {expected}"),
        })
    }

    fn graph(&mut self) -> Result<Graph, FormatError> {
        let most = format!("a count up to {}", Strategy::MAX_POSITIONS);
        let count = |text: &str| {
            text.parse().ok().filter(|&count| count as usize <= Strategy::MAX_POSITIONS)
        };
        let count: NodeId = self.field("positions", &most, count)?;
        let expected =
            format!("moves such as `4>12`, each to a position from 1 to {count} or to `end`");
        let mut graph = Graph::default();
        for number in 1..=count {
            graph.add_node();
            self.field(&number.to_string(), &expected, |edges| {
                edges.split_whitespace().try_for_each(|edge| {
                    let (name, next) = edge.split_once('>')?;
                    let next = match next {
                        "end" => None,
                        _ => Some(next.parse().ok().filter(|next| (1..=count).contains(next))? - 1),
                    };
                    graph.add_edge(&unescape(name)?, next);
                    Some(())
                })
            })?;
        }
        Ok(graph)
    }
}

fn unescape(text: &str) -> Option<Cow<'_, str>> {
    percent_decode_str(text).decode_utf8().ok()
}

fn player(text: &str) -> Option<Player> {
    match text {
        "1" => Some(Player::FIRST),
        "2" => Some(Player::SECOND),
        _ => None,
    }
}

fn promise(text: &str) -> Option<Promise> {
    match *text.split(' ').collect::<Vec<_>>() {
        ["draw"] => Some(Promise::Draw),
        ["win"] => Some(Promise::Win),
        ["win", "by", margin] => {
            margin.parse().ok().filter(|&margin| margin > 0).map(Promise::WinBy)
        }
        ["win", "within", plies] => plies.parse().ok().map(Promise::WinWithin),
        _ => None,
    }
}

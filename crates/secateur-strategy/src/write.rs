//! The text of a strategy's file.

use std::fmt::{self, Write};

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use crate::claim::Promise;
use crate::graph::NodeId;
use crate::{FIRST_WORD, Strategy, Subject, VERSION};

const IN_LABELS: &AsciiSet = &CONTROLS.add(b'%');
const IN_MOVES: &AsciiSet = &IN_LABELS.add(b' ').add(b'>');

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut checksum = crc32fast::Hasher::new();
        let mut put = |line: &str| {
            checksum.update(line.as_bytes());
            checksum.update(b"\n");
            writeln!(f, "{line}")
        };
        self.header().iter().try_for_each(|line| put(line.trim_end()))?;
        let mut line = String::new();
        for node in 0..self.graph.len() as NodeId {
            line.clear();
            write!(line, "{}", node + 1)?;
            for edge in self.graph.edges(node) {
                write!(line, " {}>", utf8_percent_encode(edge.name, IN_MOVES))?;
                match edge.next {
                    Some(next) => write!(line, "{}", next + 1)?,
                    None => line.push_str("end"),
                }
            }
            put(&line)?;
        }
        writeln!(f, "crc32 {:08x}", checksum.finalize())
    }
}

impl Strategy {
    fn header(&self) -> [String; 7] {
        let Subject { game, rules, position } = &self.subject;
        let label = |text| utf8_percent_encode(text, IN_LABELS);
        let claim = match self.claim.result {
            Promise::Draw => "draw".into(),
            Promise::Win => "win".into(),
            Promise::WinBy(margin) => format!("win by {margin}"),
            Promise::WinWithin(plies) => format!("win within {plies}"),
        };
        [
            format!("{FIRST_WORD} {VERSION}"),
            format!("game {}", label(game)),
            format!("rules {}", label(rules)),
            format!("position {}", label(position)),
            format!("player {}", self.claim.player.index() + 1),
            format!("claim {claim}"),
            format!("positions {}", self.graph.len()),
        ]
    }
}

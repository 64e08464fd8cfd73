//! Pictures of a small strategy.

use std::fmt::Write;

use secateur::{Notation, after_move, legal_moves};

use crate::flaw::plain;
use crate::graph::NodeId;
use crate::{Flaw, Strategy};

const MOST_DRAWN: usize = 1000;

/// A kind of picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Drawing {
    /// Numbered lines of text, with each reply indented under the move that it answers.
    Outline,
    /// A graph of boards for Graphviz.
    Dot,
}

/// Why a strategy was not drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DrawError {
    /// Nobody could read the picture.
    #[error("the strategy has {positions} positions, and at most {MOST_DRAWN} can be drawn")]
    #[non_exhaustive]
    TooLarge {
        /// How many it has.
        positions: usize,
    },
    /// The strategy does not verify.
    #[error(transparent)]
    Flaw(#[from] Flaw),
}

impl Strategy {
    /// Draws a strategy whose moves have the names that `start`'s [`Notation`] gives them.
    ///
    /// ```
    /// use secateur::{Notation, solver::Solver};
    /// use secateur_games::TicTacToe;
    /// use secateur_strategy::{Drawing, Export};
    ///
    /// let start = *TicTacToe::new().parse_position("1259")?.position();
    /// let strategy = Export::new("tictactoe").run(&mut Solver::new(), &start, TicTacToe::move_name)?;
    /// assert!(strategy.draw(&start, Drawing::Outline)?.contains("X wins"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If it has more than 1,000 positions, or does not [verify](Self::verify).
    pub fn draw<G: Notation + Eq>(&self, start: &G, drawing: Drawing) -> Result<String, DrawError> {
        if self.positions() > MOST_DRAWN {
            return Err(DrawError::TooLarge { positions: self.positions() });
        }
        self.verify(start, G::move_name)?;
        Ok(match drawing {
            Drawing::Outline => self.outline(start),
            Drawing::Dot => self.dot(start),
        })
    }

    /// The moves of a verified node, each with its position and its node.
    fn branches<G: Notation>(&self, game: &G, node: NodeId) -> Vec<(&str, G, Option<NodeId>)> {
        let branch = |mv| {
            let (edge, child) =
                (self.graph.edge(node, &game.move_name(&mv), 0)?, after_move(game, mv));
            let next = edge.next.filter(|_| child.outcome().is_none());
            Some((edge.name, child, next))
        };
        legal_moves(game).into_iter().filter_map(branch).collect()
    }

    fn outline<G: Notation>(&self, start: &G) -> String {
        let (mut text, mut first_lines) = (String::new(), vec![None; self.positions()]);
        let root = self.graph.root().filter(|_| start.outcome().is_none());
        let mut waiting = vec![(0, "start".to_owned(), start.clone(), root)];
        let mut number = 0;
        while let Some((depth, mut line, mut game, mut node)) = waiting.pop() {
            number += 1;
            // Moves with no alternative share a line.
            let ending = loop {
                let Some(here) = node else { break format!(": {}", result(&game)) };
                if let Some(first) = first_lines[here as usize] {
                    break format!(": goes on as in line {first}");
                }
                first_lines[here as usize] = Some(number);
                let mover = game.player_name(game.to_move());
                match <[_; 1]>::try_from(self.branches(&game, here)) {
                    Ok([(name, child, next)]) => {
                        write!(line, ", {mover} {name}").ok();
                        (game, node) = (child, next);
                    }
                    Err(branches) => {
                        let below = |(name, child, next)| {
                            (depth + 1, format!("{mover} {name}"), child, next)
                        };
                        waiting.extend(branches.into_iter().rev().map(below));
                        break String::new();
                    }
                }
            };
            writeln!(text, "{number:4}  {}{}", "  ".repeat(depth), plain(&(line + &ending))).ok();
        }
        text
    }

    fn dot<G: Notation>(&self, start: &G) -> String {
        let mut text = "digraph strategy {\n  node [shape=box, fontname=monospace];\n".to_owned();
        let mut is_drawn = vec![false; self.positions()];
        let root = self.graph.root().filter(|_| start.outcome().is_none());
        let (mut waiting, mut ends) = (vec![(None, start.clone(), root)], 0);
        while let Some((from, game, node)) = waiting.pop() {
            ends += usize::from(node.is_none());
            let id = node.map_or_else(|| format!("end{ends}"), |node| format!("p{}", node + 1));
            if let Some((parent, attributes)) = from {
                writeln!(text, "  {parent} -> {id} [{attributes}];").ok();
            }
            let Some(node) = node else {
                let label = quoted(&format!("{game}\n{}", result(&game)));
                writeln!(
                    text,
                    "  {id} [label={label}, style=\"rounded,filled\", fillcolor=gray92];"
                )
                .ok();
                continue;
            };
            if std::mem::replace(&mut is_drawn[node as usize], true) {
                continue;
            }
            writeln!(text, "  {id} [label={}];", quoted(&game.to_string())).ok();
            let style = if game.to_move() == self.claim.player { "bold" } else { "dashed" };
            for (name, child, next) in self.branches(&game, node).into_iter().rev() {
                let attributes = format!("label={}, style={style}", quoted(name));
                waiting.push((Some((id.clone(), attributes)), child, next));
            }
        }
        text + "}\n"
    }
}

fn result<G: Notation>(game: &G) -> String {
    let outcome = game.outcome();
    let Some(winner) = outcome.and_then(secateur::Outcome::winner) else { return "draw".into() };
    format!("{} wins", game.player_name(winner))
}

/// A DOT string whose lines are flush left.
fn quoted(text: &str) -> String {
    let escaped = text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{}\\l\"", escaped.lines().map(plain).collect::<Vec<_>>().join("\\l"))
}

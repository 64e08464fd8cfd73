//! Where the start is its own image, plays each game again in the mirror.
//!
//! What the board leaves out is then mirrored too, so any difference is a mistake.

use super::Pen;
use super::prospect::Prospect;
use crate::check::hunt::{Inspector, Subject};
use crate::check::mistake::{Flaw, Kind};
use crate::internal::Diagram;
use crate::{Game, Symmetry};

pub(super) struct Mirrors<G> {
    pub(super) pen: Pen<G>,
    pub(super) compared: usize,
}

/// The image of the game so far.
struct Mirror<G: Game> {
    symmetry: Symmetry,
    position: G,
    line: Vec<G::Move>,
}

impl<G: Game> Inspector<G> for Mirrors<G> {
    fn inspect(
        &mut self,
        subject: &Subject<'_, G>,
        line: &[G::Move],
        ply: &mut usize,
    ) -> Result<(), Flaw> {
        let mut mirrors: Vec<_> = (symmetries_of(&self.pen.draw(subject.start)?).into_iter())
            .map(|symmetry| Mirror { symmetry, position: subject.start.clone(), line: Vec::new() })
            .collect();
        for (at, game) in subject.positions(line).enumerate() {
            if mirrors.is_empty() {
                break;
            }
            *ply = at;
            let own = Prospect::of(&game, self.pen)?;
            let next = own.children.iter().find(|child| Some(&child.mv) == line.get(at));
            for mut mirror in std::mem::take(&mut mirrors) {
                let other = Prospect::of(&mirror.position, self.pen)?;
                self.compared += 1;
                if let Some(difference) = own.difference(mirror.symmetry, &other) {
                    let message = difference.tell(
                        mirror.symmetry,
                        &subject.place(&mirror.line),
                        |mv| (subject.name)(&game, mv),
                        |mv| (subject.name)(&mirror.position, mv),
                    );
                    return Err(Flaw::new(Kind::Symmetry, message));
                }
                let Some(board) = next.map(|child| child.board.image(mirror.symmetry)) else {
                    continue;
                };
                // Of two moves to one board, nothing tells which is the image.
                let mut twins = other.children.into_iter().filter(|twin| twin.board == board);
                if let (Some(twin), None) = (twins.next(), twins.next()) {
                    mirror.position.play(twin.mv.clone());
                    mirror.line.push(twin.mv);
                    mirrors.push(mirror);
                }
            }
        }
        Ok(())
    }
}

/// The symmetries that leave `start` as it is, without those that follow from the others.
fn symmetries_of(start: &Diagram) -> Vec<Symmetry> {
    let mut chosen = Vec::new();
    for symmetry in start.grid().symmetries() {
        if start.image(symmetry) == *start && !Symmetry::group(&chosen).contains(&symmetry) {
            chosen.push(symmetry);
        }
    }
    chosen
}

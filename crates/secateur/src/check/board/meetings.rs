//! Compares positions of the random games whose boards happen to be images of each other.
//!
//! Two such positions may differ in what the board leaves out, such as the right to castle. So a
//! symmetry is blamed only if many pairs differ, while positions with the same board never do. A
//! board that is declared whole leaves nothing out, and there one pair is enough.

use std::collections::HashMap;

use foldhash::quality::FixedState;

use super::Pen;
use super::prospect::Prospect;
use crate::check::hunt::{Hunt, Inspector, Subject};
use crate::check::mistake::{Flaw, Kind};
use crate::internal::Diagram;
use crate::{Game, Symmetry};

/// How many boards must differ from their images under one symmetry.
const WITNESSES: usize = 10;

/// Each board's first position, with the moves to it.
type Seen<'a, G> = HashMap<&'a Diagram, (G, &'a [<G as Game>::Move]), FixedState>;

pub(super) struct Meetings<'a, G: Game> {
    pen: Pen<G>,
    seen: Seen<'a, G>,
    blamed: Option<Symmetry>,
    pub(super) compared: usize,
}

impl<'a, G: Game> Meetings<'a, G> {
    pub(super) fn survey(
        hunt: &'a Hunt<'_, G>,
        pen: Pen<G>,
        games: &'a [Vec<Diagram>],
    ) -> Result<Self, Flaw> {
        let mut meetings = Self { pen, seen: Seen::default(), blamed: None, compared: 0 };
        let symmetries = games.iter().flatten().next().map(|start| start.grid().symmetries());
        let symmetries = symmetries.unwrap_or_default();
        let is_whole = games.iter().flatten().any(|board| board.grid().is_whole);
        if symmetries.len() < 2 {
            return Ok(meetings);
        }
        if !meetings.remember(hunt, games)? {
            meetings.blamed = is_whole.then_some(Symmetry::IN_PLACE);
            return Ok(meetings);
        }
        for &symmetry in &symmetries[1..] {
            let mut witnesses = 0;
            for (board, (game, _)) in &meetings.seen {
                if let Some((twin, _)) = meetings.seen.get(&board.image(symmetry)) {
                    meetings.compared += 1;
                    witnesses += usize::from(meetings.differ(game, symmetry, twin)?);
                }
            }
            if witnesses >= if is_whole { 1 } else { WITNESSES } {
                meetings.blamed = Some(symmetry);
                break;
            }
        }
        Ok(meetings)
    }

    /// Fills `seen`, and tells whether the board seems to hold all that matters.
    fn remember(&mut self, hunt: &'a Hunt<'_, G>, games: &'a [Vec<Diagram>]) -> Result<bool, Flaw> {
        for (line, boards) in hunt.games().iter().zip(games) {
            let positions = hunt.subject.positions(line).zip(boards).enumerate();
            for (ply, (game, board)) in positions.filter(|(_, (game, _))| !game.drawn_by_rule()) {
                let line = &line[..ply];
                match self.seen.get(board) {
                    None => drop(self.seen.insert(board, (game, line))),
                    Some((_, other)) if *other == line => {}
                    Some((twin, _)) if self.differ(&game, Symmetry::IN_PLACE, twin)? => {
                        return Ok(false);
                    }
                    Some(_) => {}
                }
            }
        }
        Ok(true)
    }

    fn differ(&self, game: &G, symmetry: Symmetry, twin: &G) -> Result<bool, Flaw> {
        let (own, other) = (Prospect::of(game, self.pen)?, Prospect::of(twin, self.pen)?);
        Ok(own.difference(symmetry, &other).is_some())
    }
}

/// Finds a position that shows what the survey has found.
impl<G: Game> Inspector<G> for Meetings<'_, G> {
    fn inspect(
        &mut self,
        subject: &Subject<'_, G>,
        line: &[G::Move],
        ply: &mut usize,
    ) -> Result<(), Flaw> {
        let Some(symmetry) = self.blamed else { return Ok(()) };
        for (at, game) in subject.positions(line).enumerate() {
            *ply = at;
            let met = self.seen.get(&self.pen.draw(&game)?.image(symmetry));
            let Some((twin, way)) = met.filter(|_| !game.drawn_by_rule()) else { continue };
            let (own, other) = (Prospect::of(&game, self.pen)?, Prospect::of(twin, self.pen)?);
            if let Some(difference) = own.difference(symmetry, &other) {
                let message = difference.tell(
                    symmetry,
                    &subject.place(way),
                    |mv| (subject.name)(&game, mv),
                    |mv| (subject.name)(twin, mv),
                );
                return Err(Flaw::new(
                    if symmetry == Symmetry::IN_PLACE { Kind::Board } else { Kind::Symmetry },
                    message,
                ));
            }
        }
        Ok(())
    }
}

//! Checks a game's board and its symmetries against the rules.

mod meetings;
mod mirrors;
mod prospect;
mod sides;

use super::hunt::{Hunt, Inspector, Subject, guarded};
use super::mistake::{Flaw, Kind, require};
use super::{Checker, Coverage, Mistake, rules};
use crate::internal::Diagram;
use crate::{Board, Game, LayoutError};

impl Checker {
    /// Like [`run`](Self::run), but tests the game's board and its symmetries too.
    ///
    /// A symmetry is tested on positions that play can reach together with their images. There
    /// may be none for one that swaps the sides, and then only the shapes of their moves are
    /// compared. [`Coverage::images`] counts the positions.
    ///
    /// # Errors
    ///
    /// The first mistake found.
    pub fn run_with_board<G: Board>(&self, start: &G) -> Result<Coverage, Mistake<G::Move>> {
        let mut hunt = Hunt::new(start, |_, mv| format!("{mv:?}"), self);
        let coverage = self.check_game(&mut hunt)?;
        Ok(Coverage { images: inspect(&hunt, Pen(Diagram::of))?, ..coverage })
    }
}

/// Tests the rules and the board alone, of a game that need not be a [`Board`]. Returns
/// [`Coverage::images`].
///
/// # Errors
///
/// The first mistake found.
pub fn check_board<G: Game>(
    checker: &Checker,
    start: &G,
    move_name: fn(&G, &G::Move) -> String,
    draw: fn(&G) -> Result<Diagram, LayoutError>,
) -> Result<usize, Mistake<G::Move>> {
    let mut hunt = Hunt::new(start, move_name, checker);
    hunt.play(checker);
    hunt.run(&mut rules::Rules { longest_game: checker.longest_game })?;
    inspect(&hunt, Pen(draw))
}

fn inspect<G: Game>(hunt: &Hunt<'_, G>, pen: Pen<G>) -> Result<usize, Mistake<G::Move>> {
    let mut drawings = Drawings { pen, games: Vec::new() };
    hunt.run(&mut drawings)?;
    let games = drawings.games;
    sides::check_seat(&games).map_err(|flaw| at_start(hunt, flaw))?;
    let mut mirrors = mirrors::Mirrors { pen, compared: 0 };
    hunt.run(&mut mirrors)?;
    let survey = || meetings::Meetings::survey(hunt, pen, &games);
    let mut meetings = guarded(survey).flatten().map_err(|flaw| at_start(hunt, flaw))?;
    hunt.run(&mut meetings)?;
    sides::check_swaps(&games).map_err(|flaw| at_start(hunt, flaw))?;
    Ok(mirrors.compared + meetings.compared)
}

/// A flaw of the game as a whole, which no one position shows.
fn at_start<G: Game>(hunt: &Hunt<'_, G>, flaw: Flaw) -> Mistake<G::Move> {
    let flaw = hunt.subject.start.failure().map_or(flaw, Flaw::failure);
    Mistake { flaw, moves: Vec::new(), place: hunt.subject.place(&[]) }
}

/// Draws a position's board.
struct Pen<G>(fn(&G) -> Result<Diagram, LayoutError>);

impl<G> Clone for Pen<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G> Copy for Pen<G> {}

impl<G> Pen<G> {
    fn draw(self, game: &G) -> Result<Diagram, Flaw> {
        self.0(game).map_err(|error| Flaw::new(Kind::Board, error.to_string()))
    }
}

/// Checks that each board fits the start's layout, and keeps them for the later steps.
struct Drawings<G> {
    pen: Pen<G>,
    games: Vec<Vec<Diagram>>,
}

impl<G: Game> Inspector<G> for Drawings<G> {
    fn inspect(
        &mut self,
        subject: &Subject<'_, G>,
        line: &[G::Move],
        ply: &mut usize,
    ) -> Result<(), Flaw> {
        let mut boards: Vec<Diagram> = Vec::new();
        let mut made: Option<[Result<Diagram, LayoutError>; 2]> = None;
        for (at, mut game) in subject.positions(line).enumerate() {
            *ply = at;
            let board = self.pen.draw(&game)?;
            if let Some(part) = boards.first().and_then(|start| start.grid().conflict(board.grid()))
            {
                let message = format!("`layout` differs from the start's in its {part}");
                return Err(Flaw::new(Kind::Board, message));
            }
            if let Some([inside, undone]) = made.take() {
                require!(
                    inside == Ok(board.clone()) && undone.as_ref().ok() == boards.last(),
                    Undo,
                    "`with_move` of the last move gives another board than `play`, or does not \
                     restore the board"
                );
            }
            if let Some(mv) = line.get(at) {
                let inside = game.with_move(mv.clone(), |child| self.pen.0(child));
                made = Some([inside, self.pen.0(&game)]);
            }
            boards.push(board);
        }
        self.games.push(boards);
        Ok(())
    }
}

//! Checks that what a game writes, it reads back.

use super::hunt::{Inspector, Subject};
use super::mistake::{Flaw, Kind, require};
use crate::{Notation, legal_moves};

pub(super) struct Names;

impl<G: Notation> Inspector<G> for Names {
    fn inspect(
        &mut self,
        subject: &Subject<'_, G>,
        line: &[G::Move],
        ply: &mut usize,
    ) -> Result<(), Flaw> {
        for (at, game) in subject.positions(line).enumerate() {
            *ply = at;
            require!(!game.to_string().is_empty(), Notation, "the drawing of the board is empty");
            legal_moves(&game).iter().try_for_each(|mv| check_name(&game, mv))?;
        }
        let list = subject.start.line_names(line).join(",");
        match subject.start.parse_position(&list) {
            Ok(read) => require!(
                read.moves() == line,
                Notation,
                "`parse_position` reads `{list}` as other moves"
            ),
            Err(error) => {
                return Err(Flaw::new(
                    Kind::Notation,
                    format!("`parse_position` refuses `{list}`: {error}"),
                ));
            }
        }
        Ok(())
    }
}

fn check_name<G: Notation>(game: &G, mv: &G::Move) -> Result<(), Flaw> {
    let name = game.move_name(mv);
    require!(
        !name.is_empty() && !name.contains(|c: char| c == ',' || c.is_whitespace()),
        Notation,
        "{mv:?} is called `{name}`, but a name is one word without a comma"
    );
    let first = game.first_move(&name);
    require!(first == name, Notation, "`first_move` cuts the name `{name}` to `{first}`");
    match game.parse_move(&name) {
        Ok(read) => {
            require!(read == *mv, Notation, "{mv:?} is called `{name}`, which reads as {read:?}");
        }
        Err(error) => {
            return Err(Flaw::new(
                Kind::Notation,
                format!("`parse_move` refuses the name `{name}`: {error}"),
            ));
        }
    }
    Ok(())
}

//! Checks that what a game writes, it reads back.

use super::hunt::{Inspector, Subject};
use super::mistake::{Flaw, Kind, require};
use crate::{Notation, Player, Score, legal_moves};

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
            check_position(&game)?;
        }
        let list = subject.start.line_names(line).join(",");
        let stripped = subject.start.strip_answer(&list);
        require!(
            stripped == list,
            Notation,
            "`strip_answer` cuts the moves `{list}` to `{stripped}`"
        );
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

fn check_position<G: Notation>(game: &G) -> Result<(), Flaw> {
    require!(!game.to_string().is_empty(), Notation, "the drawing of the board is empty");
    let [first, second] = [Player::FIRST, Player::SECOND].map(|side| game.player_name(side));
    require!(first != second, Notation, "`player_name` calls both sides `{first}`");
    if let Some(outcome) = game.outcome() {
        let score = Score::of(outcome, game.to_move());
        let spoken = game.spoken_score(score);
        require!(
            spoken.points().signum() == score.points().signum(),
            Notation,
            "`spoken_score` turns a {score} into a {spoken}"
        );
        return Ok(());
    }
    let moves = legal_moves(game);
    if let Some(implied) = game.implied_move() {
        require!(
            moves.contains(&implied),
            Notation,
            "`implied_move` gives {implied:?}, which is not legal"
        );
    }
    moves.iter().try_for_each(|mv| check_name(game, mv))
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

//! A game's name, a move and a position, each on a line. The position may take more.

#![no_main]

use std::any::Any;

use libfuzzer_sys::fuzz_target;
use secateur::{Notation, NotationError, Record, legal_moves};
use secateur_games::Chess;
use secateur_games::catalog::{self, BuiltIn, Visitor};

fuzz_target!(|text: &str| {
    let mut lines = text.splitn(3, '\n');
    let [name, mv, position] = [(); 3].map(|()| lines.next().unwrap_or_default());
    if catalog::visit(name, Read { position, mv }).is_ok() {
        let full = catalog::full_name(name).unwrap();
        assert_eq!(catalog::full_name(&full).unwrap(), full);
    }
});

struct Read<'a> {
    position: &'a str,
    mv: &'a str,
}

impl Visitor for Read<'_> {
    type Output = ();

    fn visit<G: BuiltIn>(self, start: G) {
        assert!(self.position.contains(start.strip_answer(self.position)));
        let lines: Vec<_> = self.position.split('\n').collect();
        assert!(
            start.position_lines(&lines).is_none_or(|count| (1..=lines.len()).contains(&count))
        );
        let record = match start.parse_position(self.position) {
            Ok(record) => record,
            Err(error) => return check_error(self.position, &error),
        };
        check_replay(&record);
        let game = record.position();
        check_drawing(&start, game);
        if game.outcome().is_some() {
            return;
        }
        check_moves(game);
        match game.parse_move(self.mv) {
            Ok(mv) => assert!(legal_moves(game).contains(&mv)),
            Err(error) => check_error(self.mv, &error),
        }
        (game as &dyn Any).downcast_ref().inspect(|chess| check_chess(chess));
    }
}

/// The place of an error is a piece of the text.
fn check_error(text: &str, error: &NotationError) {
    assert!(error.span().is_none_or(|span| text.get(span).is_some()), "{error:?}");
}

/// The names of the moves that were read lead to the same position.
fn check_replay<G: BuiltIn>(record: &Record<G>) {
    let first = record.history().first().unwrap_or(record.position());
    let names = first.line_names(record.moves()).join(" ");
    let again = Record::new(first.clone()).play_list(&names).unwrap();
    assert!(
        again.position() == record.position() && again.position().key() == record.position().key()
    );
}

/// Whatever position is accepted reads back from its drawing.
fn check_drawing<G: BuiltIn>(start: &G, game: &G) {
    let drawing = format!("{game}\n\n{} to move", game.player_name(game.to_move()));
    assert!(start.parse_position(&drawing).expect(&drawing).position() == game, "{drawing}");
}

/// Whatever position is accepted can be played on, and each move's name reads back.
fn check_moves<G: BuiltIn>(game: &G) {
    let moves = legal_moves(game);
    assert!(!moves.is_empty());
    for mv in moves {
        assert_eq!(game.parse_move(&game.move_name(&mv)).as_ref(), Ok(&mv));
        let child = secateur::after_move(game, mv);
        if child.outcome().is_none() {
            std::hint::black_box((child.evaluate(), child.key()));
        }
    }
}

fn check_chess(chess: &Chess) {
    assert_eq!(Chess::from_fen(&chess.fen()).unwrap().fen(), chess.fen());
    for mv in legal_moves(chess) {
        assert_eq!(chess.parse_move(&chess.san(mv)), Ok(mv));
    }
}

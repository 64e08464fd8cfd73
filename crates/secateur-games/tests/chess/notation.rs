use secateur::{Notation, legal_moves};
use secateur_games::Chess;

use crate::{position, random_positions};

const ROOKS: &str = "r3k2r/1P6/8/8/8/8/8/R3K2R w KQkq - 0 1";

#[test]
fn positions_and_moves_read_back_as_they_are_written() {
    for position in random_positions(4) {
        assert_eq!(Chess::from_fen(&position.fen()).as_ref(), Ok(&position));
        for mv in legal_moves(&position) {
            assert_eq!(position.parse_move(&position.san(mv)), Ok(mv));
            assert_eq!(position.parse_move(&position.move_name(&mv)), Ok(mv));
        }
    }
}

#[test]
fn a_position_may_be_written_in_many_ways() {
    let board = "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R";
    for text in [
        "e2e4 e7e5 g1f3".to_owned(),
        "startpos moves e2e4 e7e5 g1f3".to_owned(),
        "1. e4 e5 2.Nf3!? *".to_owned(),
        "1. e2-e4, 1... E7E5, Ng1-f3".to_owned(),
        format!("fen {} moves e4 e5 Nf3", Chess::new().fen()),
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 1. e4 e5 2. Nf3".to_owned(),
        format!("  {board}\tb  KQkq – 1 2 "),
        format!("{board} b KQkq - 1 2;D1 29 ;D2 779"),
        format!("{board} b KQkq - bm Nc6; c0 \"x; hmvc 9\"; hmvc 1; fmvn 2;"),
    ] {
        assert_eq!(position(&text).fen(), format!("{board} b KQkq - 1 2"), "{text}");
    }
    for short in ["w", "w - -", "w - - 0", "w - - 0 0", "w - - bm #1", "w - - id \"a b\";"] {
        let fen = position(&format!("7k/8/8/8/8/8/8/R6K {short}")).fen();
        assert_eq!(fen, "7k/8/8/8/8/8/8/R6K w - - 0 1");
    }
}

#[test]
fn answers_are_stripped_and_the_clock_is_not() {
    let start = Chess::new();
    assert_eq!(start.strip_answer(&format!("{ROOKS} ;D1 26")), ROOKS);
    assert_eq!(
        start.strip_answer("7k/8/8/8/8/8/8/R6K w - - bm Ra7; id \"x\";"),
        "7k/8/8/8/8/8/8/R6K w - -"
    );
    assert!(start.strip_answer("7k/8/8/8/8/8/8/R6K w - - hmvc 90;").ends_with("hmvc 90;"));
}

#[test]
fn castling_and_promotion_have_their_standard_names() {
    let rooks = position(ROOKS);
    for (written, name) in [
        ("O-O", "e1g1"),
        ("0-0-0", "e1c1"),
        ("e1h1", "e1g1"),
        ("bxa8=N", "b7a8n"),
        ("b8Q+", "b7b8q"),
        ("b7b8R", "b7b8r"),
    ] {
        assert_eq!(rooks.move_name(&rooks.parse_move(written).unwrap()), name);
    }
}

#[test]
fn letter_case_matters_only_between_a_bishop_and_a_pawn() {
    let takers = position("4k3/6P1/8/8/2n5/1P6/8/1N2KB2 w - -");
    for (written, name) in [
        ("nc3", "b1c3"),
        ("NC3", "b1c3"),
        ("kf2", "e1f2"),
        ("bd3", "f1d3"),
        ("B4", "b3b4"),
        ("g8=q", "g7g8q"),
        ("G8n", "g7g8n"),
        ("bxc4", "b3c4"),
        ("Bxc4", "f1c4"),
        ("BXC4", "f1c4"),
    ] {
        assert_eq!(takers.move_name(&takers.parse_move(written).unwrap()), name, "{written}");
    }
}

#[test]
fn what_is_impossible_is_refused_with_its_cause() {
    for (text, cause) in [
        ("8/8/8/8/8/8/8/K7 w - -", "Black has no king"),
        ("k7/8/8/8/8/8/8/KK6 w - -", "White has 2 kings"),
        ("8/8/8/8/8/8/8/Kk6 w - -", "the kings stand next to each other"),
        ("k7/8/8/8/8/8/K7 w - -", "the board has 7 ranks"),
        ("k7/8/8/8/8/9/8/K7 w - -", "rank 3 has 9 squares"),
        ("k7/8/8/8/8/8/8/K6x w - -", "`x` on rank 1 is not a piece"),
        ("k6P/8/8/8/8/8/8/K7 w - -", "a pawn cannot stand on h8"),
        ("k7/8/8/8/8/P7/PPPPPPPP/K7 w - -", "White has 9 pawns"),
        ("k7/8/8/8/8/NNNNNNNN/PPPPPPPP/K7 w - -", "White has 17 pieces"),
        ("k6R/8/8/8/8/8/8/K7 w - -", "Black is in check, but it is White's turn"),
        ("k6R/2N5/8/8/8/8/R7/K7 b - -", "Black is in check from 3 pieces"),
        ("k7/8/8/8/8/8/8/K7", "the side to move, `w` or `b`, is missing"),
        ("k7/8/8/8/8/8/8/K7 x - -", "not `x`"),
        ("k7/8/8/8/8/8/8/4K2R w", "castling rights, such as `KQkq` or `-`, are missing"),
        ("k7/8/8/8/8/8/8/3K3R w K -", "`K` needs White's king on e1 and a rook on h1"),
        (
            "k7/8/8/8/8/8/8/K7 w - e6",
            "Black cannot just have moved a pawn past the en passant square e6",
        ),
        ("k7/8/8/8/8/8/8/K7 w - - -3 1", "the fifty-move clock is a number"),
        ("k7/8/8/8/8/8/8/K7 w - - 0 1 junk", "`junk` is not a legal move"),
        ("e4 e5 Ke3", "move 3: `Ke3` is not a legal move"),
        ("e4 d5 d5", "move 3: `d5` is not a legal move"),
        ("f3 e5 g4 Qh4 a3", "`a3` comes after the end of the game"),
        ("d4 d5 Nf3 Nf6 Nd2", "`Nd2` could be Nbd2 or Nfd2"),
        (&format!("{ROOKS} moves b7b8"), "`b7b8` could be b8=Q+ or b8=N or b8=R+ or b8=B"),
    ] {
        let error = Chess::new().parse_position(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn an_error_knows_its_place() {
    for (text, wrong) in [("1. e4 e5 2.Ke3", "Ke3"), ("fen k7/8/8/8/8/8/8/K7 w - z9", "z9")] {
        assert_eq!(&text[Chess::new().parse_position(text).unwrap_err().span().unwrap()], wrong);
    }
}

#[test]
fn damaged_text_never_panics() {
    let (mut rng, symbols) = (fastrand::Rng::with_seed(1), "KQkqPp/ 1890-;wbe3é–\".O=x#");
    for _ in 0..5000 {
        let mut text: Vec<_> = format!("{ROOKS} moves 1. O-O e8e7 bxa8=Q").chars().collect();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..text.len());
            text[at] = rng.choice(symbols.chars().collect::<Vec<_>>()).unwrap();
        }
        let text = String::from_iter(text);
        match Chess::new().parse_position(&text) {
            Ok(record) => assert!(secateur::perft(record.position(), 2) < 10_000),
            Err(error) => {
                assert!(error.span().is_none_or(|span| text.get(span).is_some()), "{text}");
            }
        }
    }
}

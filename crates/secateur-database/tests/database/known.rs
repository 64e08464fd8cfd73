//! Published values, and the files of this release, which every later one must open.

use std::path::Path;

use secateur::{Game, Numbered, Numbering, Score, after_move, legal_moves};
use secateur_database::{Builder, Positions};
use secateur_games::kalah::Capture;
use secateur_games::{Chess, Kalah, TicTacToe};

use crate::scratch;

/// The checksum of a whole file. If one changes, the format needs a new version.
fn checksum(path: &Path) -> u32 {
    u32::from_le_bytes(*std::fs::read(path).unwrap().last_chunk().unwrap())
}

#[test]
fn tictactoe_has_5478_positions_and_765_without_their_images() {
    let ((_folder, path), start) = (scratch(), TicTacToe::new());
    let plain = Builder::new().build(&Positions::reachable(&start), &path).unwrap();
    assert_eq!((plain.tally().positions(), plain.score(&start)), (5_478, Some(Score::DRAW)));
    let mirrored = Builder::new().build(&Positions::reachable_by_board(&start).unwrap(), &path);
    assert_eq!(mirrored.unwrap().tally().positions(), 765);
    assert_eq!(checksum(&path), 3_625_777_284);
    // The file has been replaced under it.
    Builder::new().verify(&plain).unwrap();
}

#[test]
fn small_kalah_has_the_values_of_irvings_solver() {
    let (_folder, path) = scratch();
    let known =
        [(4, 2, Capture::NotEmpty, 6), (5, 1, Capture::Always, 0), (4, 1, Capture::Always, 2)];
    for (pits, seeds, capture, margin) in known {
        let start = Kalah::new(pits, seeds).unwrap().with_capture(capture);
        let mut builder = Builder::new().threads(2);
        let database = builder.build(&Positions::numbered(&start, "").unwrap(), &path).unwrap();
        builder.verify(&database).unwrap();
        assert_eq!(database.score(&start), Some(Score::by(margin)));
    }
    assert_eq!(checksum(&path), 1_726_574_103);
}

#[test]
fn the_longest_mates_take_10_moves_with_a_queen_and_16_with_a_rook() {
    let (_folder, path) = scratch();
    let positions = Positions::numbered(&Chess::new(), "kkp").unwrap();
    let database = Builder::new().build(&positions, &path).unwrap();
    let longest: Vec<_> = database.parts().map(|(name, its)| (name, its.longest_win())).collect();
    assert_eq!(longest, [("KQvK", Some(19)), ("KRvK", Some(31)), ("KPvK", Some(55))]);
    assert_eq!(checksum(&path), 3_096_216_387);

    let score = |fen: &str| database.score(&Chess::from_fen(fen).unwrap());
    // The queen would be stalemate, so it takes a rook.
    assert_eq!(score("8/k1P5/2K5/8/8/8/8/8 w - - 0 1"), Some(Score::win_in(3)));
    assert_eq!(score("8/8/8/8/8/5k2/5p1K/8 b - - 0 1"), Some(Score::win_in(3)));
    assert_eq!(score("k7/8/8/8/8/8/P7/K7 w - - 0 1"), Some(Score::DRAW));
    assert_eq!(score("4k3/8/8/8/8/8/8/4K2R w K - 0 1"), None);
    assert_eq!(score("4k3/8/8/8/8/8/8/4K1RR w - - 0 1"), None);
}

/// Building every ending with two pawns takes minutes, so this follows random games through them.
#[test]
fn a_number_stands_for_a_position_with_the_same_moves() {
    let (endings, mut random) =
        (Chess::new().numbering("KPvKP").unwrap(), fastrand::Rng::with_seed(0));
    let children = |game: &Chess| {
        let number = |mv| {
            let child = after_move(game, mv);
            child.outcome().is_none().then(|| endings.number(&child).unwrap())
        };
        let numbers: Vec<_> = legal_moves(game).into_iter().map(number).collect();
        (numbers.len(), numbers.iter().flatten().count())
    };
    let starts = ["7k/8/8/8/5pP1/8/8/7K b - g3 0 1", "k7/1p6/8/2P5/8/8/8/K7 b - - 0 1"];
    for start in starts.iter().cycle().take(200) {
        let mut game = Chess::from_fen(start).unwrap();
        while game.outcome().is_none() && game.plies_left() > Some(10) {
            let number = endings.number(&game).unwrap();
            let twin = endings.position(number).unwrap();
            assert_eq!((endings.number(&twin), children(&twin)), (Some(number), children(&game)));
            game.play(random.choice(legal_moves(&game)).unwrap());
        }
    }
}

use secateur::{Game, Outcome, Player, perft};

use crate::{position, random_positions, record};

#[test]
fn perft_gives_the_published_counts() {
    for (fen, depth, count) in [
        ("", 4, 197_281),
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 3, 97_862),
        ("4k3/8/8/8/8/8/8/4K2R w K - 0 1", 5, 133_987),
        // The fifty-move rule does not end a line.
        ("4k3/8/8/8/8/8/8/4K2R w K - 99 80", 5, 133_987),
    ] {
        assert_eq!(perft(&position(fen), depth), count, "{fen}");
    }
}

#[test]
fn mate_comes_before_the_fifty_move_rule() {
    let after = |mv| record(&format!("7k/8/6K1/8/8/8/8/R7 w - - 99 80 moves {mv}")).outcome();
    assert_eq!(after("Ra8#"), Some(Outcome::win(Player::FIRST)));
    assert_eq!(after("Ra2"), Some(Outcome::DRAW));
    assert_eq!(after(""), None);
}

#[test]
fn stalemate_is_a_draw_that_nobody_plays_on_from() {
    let stalemate = position("7k/5Q2/6K1/8/8/8/8/8 b - -");
    assert_eq!((stalemate.outcome(), stalemate.drawn_by_rule()), (Some(Outcome::DRAW), false));
}

#[test]
fn material_is_insufficient_only_if_no_mate_can_happen() {
    for (men, drawn) in [
        ("8", true),
        ("N7", true),
        ("B7", true),
        ("B1b1B3", true),
        ("Bb6", false),
        ("Nn6", false),
        ("NN6", false),
        ("Nb6", false),
        ("P7", false),
        ("1R6", false),
    ] {
        let position = position(&format!("7k/8/8/8/8/{men}/8/7K w - -"));
        assert_eq!(position.outcome().is_some(), drawn, "{men}");
    }
}

#[test]
fn the_third_occurrence_draws() {
    let dance = "Nf3 Nf6 Ng1 Ng8 ";
    assert_eq!(record(dance).outcome(), None);
    assert_eq!(record(&dance.repeat(2)).outcome(), Some(Outcome::DRAW));
}

#[test]
fn a_double_step_changes_the_key_only_if_the_pawn_can_be_taken() {
    let differs = |board| {
        position(&format!("{board} b - e3")).key() != position(&format!("{board} b - -")).key()
    };
    assert!(differs("4k3/8/8/8/3pP3/8/8/4K3"));
    assert!(!differs("4k3/8/8/8/2p1P3/8/8/4K3"));
    assert!(!differs("3k4/8/8/8/3pP3/8/8/3RK3"), "the pawn is pinned");
}

#[test]
fn the_evaluation_is_the_same_for_both_colours_and_both_wings() {
    for original in random_positions(20) {
        let fen = original.fen();
        let ranks: Vec<_> = fen.split(' ').next().unwrap().split('/').collect();
        let (side, other) =
            if original.to_move() == Player::FIRST { ("w", "b") } else { ("b", "w") };
        let swap = |c: char| {
            if c.is_lowercase() { c.to_ascii_uppercase() } else { c.to_ascii_lowercase() }
        };
        let flipped: Vec<String> =
            ranks.iter().rev().map(|rank| rank.chars().map(swap).collect()).collect();
        let mirrored: Vec<String> = ranks.iter().map(|rank| rank.chars().rev().collect()).collect();
        let plain = position(&format!("{} {side} - -", ranks.join("/")));
        for twin in [
            format!("{} {other} - -", flipped.join("/")),
            format!("{} {side} - -", mirrored.join("/")),
        ] {
            assert_eq!(position(&twin).evaluate(), plain.evaluate(), "{fen} and {twin}");
        }
    }
}

use secateur::solver::Solver;
use secateur::{Game, Outcome, Player, Score, legal_moves};
use secateur_games::Kalah;
use secateur_games::catalog::{self, BuiltIn, Visitor};
use secateur_games::kalah::Capture;

use crate::{assert_solved, random_game, read, refusal};

/// The mover's pits and store, then the opponent's.
fn ring(game: &Kalah, mover: Player) -> Vec<u8> {
    let side = |player| game.pits(player).chain([game.store(player)]);
    side(mover).chain(side(mover.opponent())).collect()
}

/// The rules, a seed at a time. Tells whether the mover goes again.
fn sow_plainly(ring: &mut [u8], mut at: usize, capture: Capture) -> bool {
    let store = ring.len() / 2 - 1;
    for _ in 0..std::mem::take(&mut ring[at]) {
        at = (at + 1) % (ring.len() - 1);
        ring[at] += 1;
    }
    if at < store && ring[at] == 1 && (capture == Capture::Always || ring[2 * store - at] > 0) {
        ring[store] += std::mem::take(&mut ring[at]) + std::mem::take(&mut ring[2 * store - at]);
    }
    if ring.chunks(store + 1).any(|side| side[..store].iter().all(|&seeds| seeds == 0)) {
        for side in ring.chunks_mut(store + 1) {
            side[store] = side.iter_mut().map(std::mem::take).sum();
        }
    }
    at == store
}

#[test]
fn every_move_agrees_with_plain_sowing() {
    let sizes = [(1, 1), (1, 127), (2, 60), (3, 9), (6, 4), (6, 21), (8, 8), (9, 9), (16, 7)];
    for (seed, (pits, seeds)) in (0..400).zip(sizes.into_iter().cycle()) {
        let capture = [Capture::Always, Capture::NotEmpty][seed as usize % 2];
        let start = Kalah::new(pits, seeds).unwrap().with_capture(capture);
        for game in random_game(&start, seed) {
            let mover = game.to_move();
            for pit in legal_moves(&game) {
                let (mut expected, mut child) = (ring(&game, mover), game);
                let again = sow_plainly(&mut expected, pit.into(), capture);
                child.play(pit);
                assert_eq!(ring(&child, mover), expected, "pit {pit} of\n{game}");
                assert_eq!(child.to_move() == mover, again);
                let (own, other) = (i32::from(expected[pits]), i32::from(expected[2 * pits + 1]));
                let over = own + other == (2 * pits * seeds) as i32;
                assert_eq!(child.outcome(), over.then(|| Outcome::margin(mover, own - other)));
            }
        }
    }
}

#[test]
fn moves_are_read_with_or_without_separators() {
    let start = Kalah::default();
    assert_eq!(read(&start, "361"), read(&start, " 3, 6 1"));
    let wide = Kalah::new(12, 1).unwrap();
    assert_eq!(read(&wide, "12").store(Player::FIRST), 1);
    assert_eq!(refusal(&wide, "12 12"), "move 2: the first player's pit 12 is empty");
}

#[test]
fn an_illegal_move_is_refused_with_its_cause() {
    let start = Kalah::default();
    assert_eq!(refusal(&start, "33"), "move 2: the first player's pit 3 is empty");
    assert_eq!(refusal(&start, "17"), "move 2: `7` is not a pit; the pits are 1 to 6");
    assert_eq!(refusal(&start, "é"), "move 1: `é` is not a pit; the pits are 1 to 6");
    assert!(refusal(&Kalah::new(1, 1).unwrap(), "11").contains("after the end"));
}

#[test]
fn the_drawing_shows_both_rows_and_stores() {
    let drawing = [
        "        3    2    1   second player",
        "     (  2)(  2)(  3)",
        "[  0]               [  1]",
        "     (  2)(  2)(  0)",
        "        1    2    3   first player",
    ];
    assert_eq!(read(&Kalah::new(3, 2).unwrap(), "3").to_string(), drawing.join("\n"));
}

#[test]
fn the_catalog_reads_sizes_and_rules() {
    struct Start;
    impl Visitor for Start {
        type Output = Kalah;
        fn visit<G: BuiltIn>(self, start: G) -> Kalah {
            *(&start as &dyn std::any::Any).downcast_ref().unwrap()
        }
    }
    let plain = Kalah::new(4, 3).unwrap();
    assert_eq!(catalog::visit("kalah", Start), Ok(Kalah::default()));
    assert_eq!(catalog::visit("Kalah:4, 3", Start), Ok(plain));
    let strict = catalog::visit("kalah:4,3,no-empty-capture", Start);
    assert_eq!(strict, Ok(plain.with_capture(Capture::NotEmpty)));
    for (name, cause) in [
        ("kalah:0,4", "1 to 16 pits a side, not 0"),
        ("kalah:17,4", "1 to 16 pits a side, not 17"),
        ("kalah:6,0", "1 to 21 seeds"),
        ("kalah:6,22", "1 to 21 seeds"),
        ("kalah:6,-1", "`-1` is not a possible number of seeds"),
        ("kalah:6", "as in kalah:6,4"),
        ("kalah:6,4,pie", "unknown rule `pie`"),
    ] {
        let message = catalog::visit(name, Start).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn the_solver_agrees_with_plain_search_on_every_board_and_rule() {
    // One solver for all, so that an entry must never cross from one variant to another.
    let mut solver = Solver::new();
    let sizes = [(1, 9), (2, 5), (3, 3), (6, 4), (6, 11), (7, 2), (16, 1)];
    for (seed, (pits, seeds)) in (0..140).zip(sizes.into_iter().cycle()) {
        let capture = [Capture::Always, Capture::NotEmpty][seed as usize % 2];
        let start = Kalah::new(pits, seeds).unwrap().with_capture(capture);
        for game in random_game(&start, seed) {
            let stored = game.store(Player::FIRST) + game.store(Player::SECOND);
            if 2 * pits * seeds - usize::from(stored) <= (44 / pits).min(14) {
                assert_solved(&mut solver, &game);
            }
        }
    }
}

/// Fails if the weights are not those for today's network.
#[test]
fn the_evaluation_predicts_the_margin() {
    let mut solver = Solver::new();
    for (pits, capture) in [(6, Capture::Always), (6, Capture::NotEmpty), (4, Capture::Always)] {
        let start = Kalah::new(pits, 4).unwrap().with_capture(capture);
        let (mut by_evaluation, mut by_stores) = (0, 0);
        for game in (0..40).flat_map(|seed| random_game(&start, seed)) {
            let [own, other] =
                [game.to_move(), game.to_move().opponent()].map(|side| i32::from(game.store(side)));
            if (12..=14).contains(&(8 * pits as i32 - own - other)) {
                let margin = solver.solve(&game).unwrap().score().unwrap().points();
                by_evaluation += (100 * margin - game.evaluate()).abs();
                by_stores += 100 * (margin - (own - other)).abs();
            }
        }
        assert!(
            3 * by_evaluation < 2 * by_stores,
            "{pits} pits: {by_evaluation} against {by_stores}"
        );
    }
}

/// With the capture of an empty pit, the values are Geoffrey Irving's.
#[test]
fn the_solver_finds_the_known_values() {
    let known: [(_, _, &[i32]); 6] = [
        (Capture::Always, 4, &[2, 6, 8, 2]),
        (Capture::Always, 5, &[0, 0, 8]),
        (Capture::Always, 6, &[2, 10]),
        (Capture::NotEmpty, 4, &[2, 6, 6, 2]),
        (Capture::NotEmpty, 5, &[0, 2, 6]),
        (Capture::NotEmpty, 6, &[2, 6]),
    ];
    for (capture, pits, values) in known {
        for (seeds, &value) in (1..).zip(values) {
            let game = Kalah::new(pits, seeds).unwrap().with_capture(capture);
            let score = secateur::solve(&game).unwrap().score();
            assert_eq!(score, Some(Score::by(value)), "{pits},{seeds} {capture:?}");
        }
    }
}

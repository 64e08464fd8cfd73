//! `secateur check`, and with it every built-in game.

use std::collections::BTreeSet;

use crate::run::run;

#[test]
fn every_built_in_game_passes_the_checker() {
    let plain = secateur_games::catalog::NAMES.iter().filter_map(|form| form.split(':').next());
    let variants = [
        "connect4:4x4",
        "connect4:8x5",
        "connect4:9x7",
        "kalah:4,3,no-empty-capture",
        "kalah:12,1",
    ];
    for game in plain.chain(variants).collect::<BTreeSet<_>>() {
        let run = run(&["check", game, "--positions", "1500", "--json"]);
        assert_eq!(run.status, Some(0), "{game}: {run:?}");
        assert!(run.json()[0]["positions"].as_u64() >= Some(1500));
    }
}

#[test]
fn the_check_can_begin_at_a_position() {
    let report = run(&["check", "tictactoe", "1425", "--positions", "50", "--seed", "3"]).ok();
    assert!(report.starts_with("No mistake found in 5"), "{report}");
    run(&["check", "tictactoe", "11"]).refused(&["move 2"]);
    run(&["check", "tictactoe", "14253"]).refused(&["nothing to check"]);
    run(&["check", "tictactoe", "--positions", "99999999999"]).refused(&["the most is"]);
}

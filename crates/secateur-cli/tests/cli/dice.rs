//! The commands, on a game with a die.

use crate::run::{run, run_with_input};

#[test]
fn solve_gives_the_expected_payoff() {
    // Whoever first rolls no 1 wins.
    let solved = run(&["solve", "pig:2", "--all-moves", "--json"]).json().remove(0);
    assert!((solved["score"].as_f64().unwrap() - 5.0 / 7.0).abs() < 1e-9);
    assert_eq!((&solved["best_move"], &solved["exact"]), (&"roll".into(), &true.into()));
    assert!(run(&["solve", "pig:2"]).ok().contains("+0.7142857, winning chance 0.8571429"));

    let rolling = run(&["solve", "pig:2", "roll 1 roll", "--json"]).json().remove(0);
    assert!((rolling["score"].as_f64().unwrap() + 5.0 / 7.0).abs() < 1e-9);
    assert!(rolling["best_move"].is_null());
    assert!(run(&["solve", "pig", "--hash", "1"]).ok().contains("more memory"));
}

#[test]
fn search_and_review_go_by_payoffs() {
    let searched = run(&["search", "pig", "0-0+40", "--depth", "4", "--json"]).json().remove(0);
    assert!((0.3..0.8).contains(&searched["score"].as_f64().unwrap()));
    assert_eq!(searched["best_move"], "hold");

    let moves = "0-0+60 roll 1 roll 2 roll 3";
    let reviewed = run(&["review", "pig", moves, "--depth", "4", "--margin", "0.05", "--json"]);
    let reviewed = reviewed.json().remove(0);
    assert_eq!(reviewed["moves"].as_array().unwrap().len(), 3);
    assert_eq!(reviewed["mistakes"], serde_json::json!([1, 0]));
}

#[test]
fn play_and_match_roll_the_die() {
    let typed = "roll\nundo\nroll\n";
    let transcript = run_with_input(&["play", "pig", "--seed", "1", "--level", "3"], typed).ok();
    let rolls: Vec<_> =
        transcript.split("First player> ").filter(|it| it.contains("Chance gives")).collect();
    assert!(rolls.len() == 2 && rolls[0][..20] == rolls[1][..20], "{transcript}");

    let standing = run(&["match", "pig", "engine:depth=2", "random", "--games", "20", "--json"]);
    assert!(standing.json()[0]["wins"].as_u64().unwrap() > 14);
}

#[test]
fn what_needs_a_duel_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("out");
    let file = file.to_str().unwrap();
    run(&["database", "pig:5", "--out", file]).refused(&["two players without chance"]);
    for flag in ["--strategy", "--save"] {
        run(&["solve", "pig:5", flag, file]).refused(&["two players without chance"]);
    }
    run(&["solve", "pig:0"]).refused(&["from 1 to 10000"]);
    run(&["solve", "pig:20", "20-3"]).refused(&["two scores below 20"]);
}

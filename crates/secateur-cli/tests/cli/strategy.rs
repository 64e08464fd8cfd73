//! `solve --strategy`, `verify` and `play --strategy`.

use std::fs;

use serde_json::json;
use tempfile::TempDir;

use crate::run::{run, run_with_input};

/// A folder with the strategy that `solve` writes for these arguments, and the file's path.
fn written(args: &[&str]) -> (TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my strategy").to_str().unwrap().to_owned();
    run(&[&["solve", "--strategy", &path], args].concat()).ok();
    (folder, path)
}

fn forge(path: &str, from: &str, to: &str) {
    let text = fs::read_to_string(path).unwrap();
    assert!(text.contains(from), "{text}");
    let body = text.split("crc32 ").next().unwrap().replacen(from, to, 1);
    fs::write(path, format!("{body}crc32 {:08x}\n", crc32fast::hash(body.as_bytes()))).unwrap();
}

#[test]
fn every_game_s_strategy_verifies() {
    let othello = format!("{}{}XXOOXX--OXOX---- X", "X".repeat(24), "O".repeat(24));
    let cases: [(&[&str], &str); 5] = [
        (&["TicTacToe"], "in tictactoe from the start: X at least draws"),
        (&["connect4", "44553"], "in connect4:7x6 from `44553`: X wins against"),
        (&["kalah:4,3,no-empty-capture", "--exact-strategy"], "wins by at least 6"),
        (&["othello", &othello], "in othello from `XXXX"),
        (
            &["chess", "kbK5/pp6/1P6/8/8/8/8/R7 w - -", "--exact-strategy"],
            "White wins within 3 plies",
        ),
    ];
    for (args, words) in cases {
        let (_folder, path) = written(args);
        let said = run(&["verify", &path]).ok();
        assert!(said.starts_with("Proved in ") && said.contains(words), "{said}");
    }
}

#[test]
fn json_has_the_claim() {
    let (_folder, path) = written(&["tictactoe"]);
    let solved = run(&["solve", "tictactoe", "1259", "--strategy", &path, "--json"]).json();
    let claim = json!({
        "player": "X", "claim": "wins", "win": true, "margin": null, "plies": null, "positions": 6,
    });
    assert_eq!(solved[0]["strategy"], claim);
    let expected = json!({
        "passed": true, "game": "tictactoe", "rules": "standard", "position": "1259",
        "player": "X", "claim": "wins", "win": true, "margin": null, "plies": null,
        "positions": 6, "longest_line": 3,
    });
    assert_eq!(run(&["verify", &path, "--json"]).json(), [expected]);
}

#[test]
fn a_forgery_fails_with_its_line() {
    for (from, to, moves) in
        [("1 4>2", "1 3>2", json!(["3", "4"])), (" 8>6", "", json!(["4", "8"]))]
    {
        let (_folder, path) = written(&["tictactoe", "1259"]);
        forge(&path, from, to);
        let verified = run(&["verify", &path, "--json"]);
        assert_eq!((verified.status, &verified.json()[0]["moves"]), (Some(1), &moves));
        for args in [["verify", &path, "--draw=dot"], ["play", "--strategy", &path]] {
            let failed = run(&args);
            assert!(
                failed.status == Some(1) && failed.stdout.starts_with("Not proved"),
                "{failed:?}"
            );
        }
    }
}

#[test]
fn a_bad_file_is_refused_with_the_reason() {
    let cases = [
        ("strategy 1", "strategy 2", "format version 2"),
        ("game tictactoe", "game go%1B", "unknown game `go\\u{1b}`"),
        ("position 1259", "position 11", "position `11`"),
    ];
    for (from, to, reason) in cases {
        let (_folder, path) = written(&["tictactoe", "1259"]);
        forge(&path, from, to);
        run(&["verify", &path]).refused(&["my strategy", reason]);
    }
    let (_folder, path) = written(&["tictactoe"]);
    fs::write(&path, &fs::read(&path).unwrap()[..300]).unwrap();
    run(&["verify", &path]).refused(&["damaged", "cut short"]);
    run(&["verify", "no such file"]).refused(&["cannot read no such file"]);
}

#[test]
fn past_the_limit_the_old_file_stays_and_the_score_is_still_given() {
    let (folder, path) = written(&["tictactoe", "1259"]);
    let old = fs::read(&path).unwrap();
    let stopped = run(&["solve", "tictactoe", "--strategy", &path, "--max-positions", "50"]);
    assert_eq!(stopped.status, Some(2));
    assert!(stopped.stdout.contains("draw") && stopped.stderr.contains("more than 50 positions"));
    assert_eq!((fs::read(&path).unwrap(), fs::read_dir(&folder).unwrap().count()), (old, 1));
    run(&["solve", "connect4", "--strategy", &format!("{path}/x")])
        .refused(&["folder does not exist"]);
}

#[test]
fn play_follows_the_file() {
    // The engine would take the first of the two wins.
    let (_folder, path) = written(&["tictactoe", "1259"]);
    forge(&path, "3 6>end", "3 7>end");
    let game = run_with_input(&["play", "--strategy", &path], "swap\n8\nundo\n3\n").ok();
    assert!(game.contains("You play O") && game.contains("cannot change sides"), "{game}");
    assert!(game.contains("X has won") && game.ends_with("Moves: 1 2 5 9 4 3 7\n"), "{game}");
    run_with_input(&["play", "tic-tac-toe", "--strategy", &path], "").ok();
    run(&["play", "othello", "--strategy", &path]).refused(&["is for tictactoe"]);
}

#[test]
fn a_small_strategy_is_drawn() {
    let (_folder, path) = written(&["tictactoe", "1259"]);
    assert!(run(&["verify", &path, "--draw", "outline"]).ok().contains("O 6, X 7: X wins"));
    assert!(run(&["verify", &path, "--draw", "dot"]).ok().starts_with("digraph"));
    let (_folder, path) = written(&["connect4:4x4"]);
    run(&["verify", &path, "--draw", "dot"]).refused(&["at most 1000"]);
}

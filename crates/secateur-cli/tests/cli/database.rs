//! `database`, `solve --save`, and the commands that take their files.

use std::path::Path;
use std::time::Duration;
use std::{fs, thread};

use serde_json::{Value, json};

use crate::run::{run, run_with_input, spawn};

fn scratch() -> (tempfile::TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("test.db").display().to_string();
    (folder, file)
}

fn answer(args: &[&str]) -> Value {
    let finished = run(&[args, &["--json"]].concat());
    assert_eq!(finished.status, Some(0), "{finished:?}");
    finished.json().remove(0)
}

#[test]
fn a_whole_game_is_reported_verified_and_played() {
    let (_folder, file) = scratch();
    let built = answer(&["database", "tictactoe", "--out", &file]);
    assert_eq!([&built["positions"], &built["start"]["outcome"]], [&json!(765), &json!("draw")]);
    assert_eq!(answer(&["verify", &file])["passed"], true);
    let found = answer(&["search", "tictactoe", "12", "--nodes=1", "--database", &file]);
    assert_eq!([&found["win_in"], &found["proved"]], [&json!(5), &json!(true)]);
    for seed in ["1", "2", "3"] {
        let both = ["play", "tictactoe", "--side=none", "--time=1ns", "--seed", seed];
        assert!(run(&[&both[..], &["--database", &file]].concat()).ok().contains("is drawn"));
    }
    let perfect = format!("engine:nodes=1,database={file}");
    let games = ["--games=20", "--random-plies=0"];
    let standing = answer(&[&["match", "tictactoe", &perfect, "random"], &games[..]].concat());
    assert_eq!(standing["losses"], 0, "{standing}");
    for command in ["solve", "search", "play"] {
        run(&[command, "connect4", "--database", &file]).refused(&[&file, "is for tictactoe"]);
    }
    run(&["solve", "tictactoe", "--save", &file]).refused(&[&file, "no book"]);

    let mut bytes = fs::read(&file).unwrap();
    bytes[1_000] ^= 1;
    fs::write(&file, bytes).unwrap();
    run(&["verify", &file]).refused(&[&file, "damaged"]);
}

#[test]
fn a_database_changes_no_score() {
    let (_folder, file) = scratch();
    run(&["database", "kalah:4,3", "12", "--out", &file]).ok();
    let scores = |more: &[&str]| {
        let args = [&["solve", "kalah:4,3", "--file=-", "--all-moves", "--json"], more].concat();
        let answers = run_with_input(&args, "1\n2\n3\n4\n4 1 2\n").json();
        answers.iter().map(|each| each["moves"].clone()).collect::<Vec<_>>()
    };
    let plain = scores(&[]);
    assert_eq!((plain.len(), scores(&["--database", &file])), (5, plain));
    run(&["solve", "kalah:4,3,no-empty-capture", "--database", &file]).refused(&["kalah:4,3,"]);
    run(&["database", "kalah:4,3", "25", "--out", &file]).refused(&["from 2 to 24"]);
    run(&["database", "kalah:6,6", "60", "--out", &file]).refused(&["GiB of memory"]);
}

#[test]
fn chess_endings_heed_the_fifty_moves_and_the_past() {
    let (_folder, file) = scratch();
    run(&["database", "chess", "KRvK", "--out", &file]).ok();
    let ask = |command, position: &str, more: &[&str]| {
        answer(&[&[command, "chess", position, "--threads=1", "--nodes=300000"], more].concat())
    };
    let with = ["--database", &file];
    let long = ask("solve", "8/8/8/8/8/2k5/1R6/K7 w - - 0 1", &with);
    assert_eq!((&long["win_in"], long["best_line"].as_array().unwrap().len()), (&json!(31), 31));

    // Mate in two, which the count or a third occurrence may come before.
    let fen = |plies| format!("k7/8/2K5/8/8/8/8/7R w - - {plies} 80");
    let twice = "k7/8/1K6/8/8/8/8/7R b - - 0 1 Kb8 Kc6 Ka8 Kb6 Kb8 Kc6 Ka8";
    let thrice = "k7/8/1K6/8/8/8/8/7R b - - 0 1 Kb8 Kc6 Ka8 Kb6 Kb8 Kc6 Ka7";
    for position in [&fen(0), &fen(97), &fen(98), twice, thrice] {
        let truth = ask("solve", position, &[]);
        assert_eq!(truth["exact"], true, "{position}");
        for command in ["solve", "search"] {
            assert_eq!(ask(command, position, &with)["win_in"], truth["win_in"], "{position}");
        }
    }
    assert_eq!(ask("solve", &fen(98), &with)["outcome"], "draw");
    let script = format!(
        "setoption name Database value {file}x\nsetoption name Database value {file}\n\
         position fen 8/8/8/8/8/2k5/1R6/K7 w - - 0 1\ngo nodes 1\n"
    );
    let said = run_with_input(&["uci"], script).ok();
    assert!(said.contains("info string cannot read") && said.contains("score mate 16"), "{said}");
    run(&["database", "chess", "KQRvKR", "--out", &file]).refused(&["up to 4 men"]);
    run(&["database", "chess", "--out", &file]).refused(&["such as KRvK"]);
}

#[test]
fn a_build_that_is_killed_carries_on() {
    let (_folder, file) = scratch();
    let build = ["database", "connect4:4x4", "--threads=1", "--out", &file];
    run(&build).ok();
    let (whole, moves) = (fs::read(&file).unwrap(), format!("{file}.partial/moves"));
    fs::remove_file(&file).unwrap();

    let mut child = spawn(&build);
    let has_begun = || fs::metadata(&moves).is_ok_and(|moves| moves.len() > 0);
    while !has_begun() && child.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    run(&build).ok();
    assert!(fs::read(&file).unwrap() == whole && !Path::new(&moves).exists());
}

#[test]
fn saved_proofs_are_added_to_and_spare_the_search() {
    let (_folder, file) = scratch();
    let solve = |moves, more: &[&str]| {
        answer(&[&["solve", "connect4:5x4", moves, "--threads=1", "--no-best-line"], more].concat())
    };
    let first = ["1", "3"].map(|moves| solve(moves, &["--save", &file]));
    // The last is a mirror image.
    for (moves, first) in ["1", "3", "5"].into_iter().zip(first.iter().cycle()) {
        let again = solve(moves, &["--database", &file]);
        let nodes = |answer: &Value| answer["nodes"].as_u64().unwrap();
        assert!(again["score"] == first["score"] && 20 * nodes(&again) < nodes(first), "{again}");
    }
    run(&["verify", &file]).refused(&["cannot be verified"]);
    run(&["database", "connect4:5x4", "--out", &file]).refused(&["saved proofs"]);
    run(&["solve", "connect4:4x4", "--save", &file]).refused(&["is for connect4:5x4"]);
}

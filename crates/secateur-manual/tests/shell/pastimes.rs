//! Several games in one program: with a board and structs as moves, and with a notation.

use crate::Run;

fn pastimes(arguments: &[&str]) -> Run {
    typed(arguments, "")
}

fn typed(arguments: &[&str], input: &str) -> Run {
    crate::run(env!("CARGO_BIN_EXE_pastimes"), arguments, input)
}

#[test]
fn a_board_gives_the_picture_and_structs_go_by_their_text() {
    // Hexapawn is a win for the second player.
    pastimes(&["solve", "Hexapawn"]).gives(0, &["3  B B B\n2  . . .\n1  W W W", "loss"]);
    for moves in ["Step { from: 7, to: 4 }, Step { from: 0, to: 4 }", "step{from:7,to:4} 2", "2 2"]
    {
        pastimes(&["solve", "hexapawn", moves]).gives(0, &["3  . B B\n2  . B .\n1  W . W"]);
    }
    pastimes(&["solve", "hexapawn", "Step { from: 7, to: 40 } 1"])
        .gives(2, &["`Step { from: 7, to: 40 }` is not"]);
}

#[test]
fn a_score_beside_plain_moves_is_no_move() {
    let solve = |file: &str| typed(&["solve", "hexapawn", "--file", "-", "--json"], file);
    let step = "Step { from: 7, to: 4 }";
    for file in [format!("\"{step}\",1"), format!("{step}\t1"), format!("moves;score\n{step};1")] {
        assert_eq!(solve(&file).json()[0]["position"], step);
    }
    solve(&format!("{step},1")).gives(2, &["more than one way"]);
}

#[test]
fn a_notation_names_moves_and_sides() {
    pastimes(&["solve", "pile", "one, ONE"]).gives(0, &["8 stones\n\nAnn to move", "loss"]);
    pastimes(&["solve", "pile", "1"]).gives(2, &["the legal moves are one two three"]);
    pastimes(&["check", "pile", "--positions", "100"]).gives(0, &["No mistake"]);
    pastimes(&["solve", "go"]).gives(2, &["unknown game `go`", "hexapawn  pile"]);
}

#[test]
fn a_strategy_is_written_verified_and_played() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("file").display().to_string();
    pastimes(&["solve", "hexapawn", "--strategy", &file]).gives(0, &["Second player wins"]);
    pastimes(&["verify", &file]).gives(0, &["Proved in hexapawn"]);
    pastimes(&["verify", &file, "--draw", "dot"]).gives(0, &["digraph", "W W W"]);
    pastimes(&["verify", &file, "--game", "pile"]).gives(2, &["is for hexapawn"]);
    typed(&["play", "--strategy", &file], "1\n1\n1\n").gives(0, &["Second player has won"]);
}

#[test]
fn check_reaches_the_games_own_undo_and_board() {
    let check = |game| pastimes(&["check", game, "--positions", "300"]);
    check("hexapawn").gives(0, &["No mistake"]);
    check("bad-undo").gives(1, &["`with_move`"]);
    check("bad-board").gives(1, &["holds 3"]);
    pastimes(&["solve", "bad-board"]).gives(0, &["The board cannot be drawn", "loss"]);
}

#[test]
fn a_games_failure_ends_the_command_with_no_answer() {
    for command in ["solve", "search", "review", "explain --game", "perft"] {
        let depth = if command == "perft" { "1" } else { "" };
        let line = format!("{command} failing {depth} 2");
        let run = pastimes(&line.split_whitespace().collect::<Vec<_>>());
        run.gives(2, &["out of order"]);
        assert_eq!(run.stdout, "", "{command}");
    }
    pastimes(&["perft", "failing", "2"]).gives(2, &["out of order"]);
    typed(&["play", "failing"], "2\n").gives(2, &["out of order"]);
}

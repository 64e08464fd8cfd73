//! `secateur play`

use crate::run::{run, run_with_input};

fn play(args: &[&str], typed: &str) -> String {
    run_with_input(&[&["play", "--threads", "1", "--seed", "1"], args].concat(), typed).ok()
}

/// The moves of the game, which end the transcript.
fn moves(transcript: &str) -> Vec<&str> {
    let last = transcript.lines().last().unwrap();
    last.strip_prefix("Moves: ").map_or(Vec::new(), |list| list.split(' ').collect())
}

#[test]
fn the_engine_finishes_a_game_of_each_kind_against_itself() {
    for game in ["tictactoe", "connect4", "kalah:6,4", "othello", "chess"] {
        let transcript = play(&[game, "--side", "none", "--level", "2"], "");
        assert!(transcript.contains("has won") || transcript.contains("is drawn"), "{transcript}");
        run(&["perft", game, "0", &moves(&transcript).join(" ")]).ok();
    }
}

#[test]
fn a_bad_move_gets_a_message_and_another_try() {
    let transcript = play(&["tictactoe", "--level", "10"], "0\n\n\x1b[2J\n1\n1\nquit\n2\n");
    assert_eq!(transcript.matches("Try again").count(), 3, "{transcript}");
    assert!(transcript.contains("square 1 is taken") && !transcript.contains('\x1b'));
    assert_eq!(moves(&transcript), ["1", "5"]);
}

#[test]
fn undo_goes_back_to_the_persons_last_turn() {
    let transcript = play(&["tictactoe", "--level", "10"], "undo\n1\n2\nUNDO\n");
    assert!(transcript.contains("no move to take back"));
    assert_eq!(moves(&transcript), ["1", "5"]);
    // The third pit ends in the store, so the same side moves again.
    assert_eq!(moves(&play(&["kalah:6,4"], "3\n6\nundo\n")), ["3"]);
}

#[test]
fn a_finished_game_can_be_taken_back_or_begun_again() {
    let transcript = play(&["tictactoe", "1425", "--side", "both"], "3\n6\nundo\n9\n6\nnew\n");
    assert!(transcript.contains("X has won") && transcript.contains("The game is over."));
    assert!(transcript.contains("O has won"));
    assert_eq!(moves(&transcript), ["1", "4", "2", "5"]);
}

#[test]
fn a_hint_is_at_full_strength_and_plays_nothing() {
    let transcript =
        play(&["tictactoe", "1", "--level", "1"], "hint\nlevel\nlevel 7\nlevel 70\nmoves\n");
    for expected in [
        "Hint: 5 (value: draw)",
        "level 1 of 10.\n",
        "level 7 of 10.\n",
        "1 to 10",
        "2 3 4 5 6 7 8 9",
    ] {
        assert!(transcript.contains(expected), "{expected} in {transcript}");
    }
    assert_eq!(moves(&transcript), ["1"]);
}

#[test]
fn either_side_can_be_played() {
    for side in ["second", "WHITE"] {
        assert_eq!(moves(&play(&["othello", "--side", side], "")).len(), 1);
    }
    assert_eq!(moves(&play(&["othello"], "swap\n")).len(), 1);
    run(&["play", "othello", "--side", "red"]).refused(&["`red`", "black, white"]);
}

#[test]
fn a_repetition_ends_the_game() {
    let transcript = play(&["chess", "--side", "both"], &"Nf3\nNf6\nNg1\nNg8\n".repeat(3));
    assert!(transcript.contains("drawn by repetition"));
    assert_eq!(moves(&transcript).len(), 8);
}

//! One game with the four rules alone, whose moves are tuples.

use serde_json::json;

use crate::Run;

fn nim(arguments: &[&str]) -> Run {
    typed(arguments, "")
}

fn typed(arguments: &[&str], input: &str) -> Run {
    crate::run(env!("CARGO_BIN_EXE_nim"), arguments, input)
}

#[test]
fn it_solves_and_searches_with_no_game_named() {
    // From 3, 4 and 5, the only win is to take two stones from the first heap.
    nim(&["solve"]).gives(0, &["First player to move\n  result      win", "best move   (0, 2)"]);
    nim(&["solve", "nim", "(0, 2)"]).gives(0, &["result      loss"]);
    let searched = &nim(&["search", "(2, 5)", "--depth", "9", "--json"]).json()[0];
    assert_eq!(searched["best_move"], "(1, 1)");
    assert_eq!(nim(&["perft", "2"]).stdout, "113\n");
    nim(&["check", "--positions", "200"]).gives(0, &["No mistake"]);
    nim(&["explain", "(2, 5) (1, 4)", "--depth", "2"]).gives(0, &["(0, 3)", "MAX is first"]);
    nim(&["compare", "--depth", "2"]).gives(0, &["minimax"]);
}

#[test]
fn a_score_says_what_it_rests_on() {
    let basis = |limit| nim(&["search", limit, "--json"]).json()[0]["basis"].clone();
    let limits = ["--depth=2", "--nodes=2000", "--nodes=100000000"];
    assert_eq!(limits.map(basis), ["lookahead", "playouts", "proof"]);
    nim(&["search", "--nodes=2000"]).gives(0, &["playouts: wins less losses"]);
    nim(&["review", "2,1", "--nodes=1000"]).gives(0, &["rest on playouts", "more than 40"]);
}

#[test]
fn each_spelling_of_the_moves_gives_the_same_position() {
    // The ninth move is (2, 2), and then the second is (0, 2): 1, 4 and 3 are left.
    let lines =
        "(2, 2) (0, 2)\n(2,2),(0,2)\n2,2 0,2\n\"(2, 2); (0, 2)\" # a comment\n9 2\n9 (0,2)\n";
    let answers = typed(&["solve", "--file", "-", "--all-moves", "--json"], lines).json();
    assert_eq!(answers.len(), 6);
    for answer in answers {
        assert_eq!(answer["moves"].as_array().unwrap().len(), 1 + 4 + 3, "{answer}");
        assert_eq!(answer["best_move"], "(1, 2)", "{answer}");
    }
}

#[test]
fn a_bad_move_is_named_with_the_legal_ones() {
    nim(&["solve", "(0, 3) (0, 1)"]).gives(2, &["move 2: `(0, 1)`", "(1, 1) (1, 2)", "1 to 9"]);
    nim(&["solve", "13"]).gives(2, &["move 1: `13`", "1 to 12"]);
    // A tuple that is not legal is not two numbers.
    nim(&["solve", "1,5"]).gives(2, &["move 1: `1,5`"]);
    nim(&["solve", "0,3 1,4 2,5 1"]).gives(2, &["move 4", "after the end"]);
    nim(&["solve", "(0, 1"]).gives(2, &["move 1: `(0, 1`"]);
}

#[test]
fn a_person_can_beat_the_engine_and_review_the_game() {
    // Taking all of the last heap leaves two single stones, and the engine must take the first.
    let game = typed(&["play", "0,2 1,3", "--level", "10"], "2 9\n2 5\n1\n");
    game.gives(0, &["7: (2, 5)", "Try again: `2 9`", "First player has won"]);
    let moves = game.stdout.lines().last().unwrap().strip_prefix("Moves: ").unwrap();
    let reviewed = &nim(&["review", moves, "--nodes", "1000000", "--json"]).json()[0];
    let blunders = reviewed["moves"].as_array().unwrap().iter().filter(|mv| mv["blunder"] == true);
    assert_eq!((blunders.count(), &reviewed["moves"][4]["played"]["win_in"]), (0, &json!(1)));
    nim(&["review", "0,1", "--nodes", "9999999"])
        .gives(0, &["(0, 2)", "?? turns a win into a loss"]);
}

#[test]
fn a_match_logs_games_that_read_back() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    let options = ["--games=6", "--random-plies=1", "--log", log.to_str().unwrap()];
    nim(&[&["match", "engine:depth=4", "random"][..], &options].concat()).gives(0, &["6 games"]);
    let games = std::fs::read_to_string(log).unwrap();
    assert_eq!(games.lines().count(), 6);
    for game in games.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()) {
        let moves = game["moves"].as_array().unwrap().iter().map(|mv| mv.as_str().unwrap());
        let all =
            moves.fold(game["opening"].as_str().unwrap().to_owned(), |all, mv| all + " " + mv);
        let winner = ["First", "Second"][game["winner"].as_u64().unwrap() as usize];
        nim(&["solve", &all]).gives(0, &[&format!("{winner} player has won")]);
    }
    nim(&["match", "engine", "uci:stockfish"]).gives(2, &["only chess"]);
}

#[test]
fn a_strategy_asks_for_what_the_game_lacks() {
    nim(&["solve", "--strategy", "unwritten"]).gives(2, &["derive(PartialEq, Eq, Hash)"]);
}

#[test]
fn the_help_is_about_this_program_alone() {
    let commands = [
        "solve", "search", "play", "review", "match", "explain", "compare", "perft", "check",
        "verify",
    ];
    let top = nim(&["--help"]);
    top.gives(0, &commands);
    for (command, help) in
        commands.map(|name| (name, nim(&[name, "--help"]))).iter().chain([&("solve", top)])
    {
        help.gives(0, &[&format!("\n  nim {command}")]);
        let text = help.stdout.to_lowercase();
        for ours in
            ["secateur", "chess", "connect4", "othello", "uci", "<game>", "[game]", "--game "]
        {
            assert!(!text.contains(ours), "`{ours}` in {text}");
        }
    }
    nim(&["uci"]).gives(2, &["unrecognized subcommand"]);
    nim(&["completions", "bash"]).gives(0, &["_nim()"]);
}

//! `secateur match`. The tests with UCI programs are in `tests/python`.

use serde_json::Value;

use crate::run::{run, run_with_input};

fn result(args: &str) -> Value {
    let args: Vec<_> = ["match", "--json"].into_iter().chain(args.split(' ')).collect();
    run(&args).json().remove(0)
}

#[test]
fn the_engine_beats_chance_at_every_game() {
    for game in ["connect4", "kalah:6,4", "othello", "chess"] {
        let result = result(&format!("{game} engine random --nodes 1000 --games 8"));
        assert!(result["wins"].as_u64() >= Some(7), "{game}: {result}");
        assert_eq!(result["forfeits"], serde_json::json!([0, 0]));
    }
}

#[test]
fn perfect_players_draw() {
    let text = run(&[
        "match",
        "tictactoe",
        "engine",
        "engine",
        "--depth=9",
        "--random-plies=1",
        "--games=18",
    ])
    .ok();
    assert!(
        text.starts_with("engine against engine (2)\n18 games: +0 =18 -0, 50.0%, Elo +0"),
        "{text}"
    );
}

#[test]
fn a_players_own_settings_decide_its_strength() {
    for weaker in ["depth=1", "nodes=5", "level=1"] {
        let result = result(&format!("kalah:6,4 engine engine:{weaker} --depth 6 --sprt 0,100"));
        assert_eq!(result["sprt"]["verdict"], "H1", "{weaker}: {result}");
    }
}

#[test]
fn the_result_does_not_depend_on_the_threads() {
    let with = |threads| {
        result(&format!(
            "othello engine engine:without=reductions --nodes 100 --games 12 --threads {threads}"
        ))
    };
    assert_eq!(with(1), with(3));
}

#[test]
fn openings_come_from_a_file_and_games_go_to_one() {
    let log = format!("{}/match-{}.jsonl", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    let args = [
        "match",
        "connect4",
        "random",
        "random",
        "--games=4",
        "--threads=1",
        "--openings=-",
        "--log",
        &log,
    ];
    run_with_input(&args, "# two openings\r\n44 -1\r\n\r\n123\r\n").ok();
    let text = std::fs::read_to_string(&log).unwrap();
    std::fs::remove_file(&log).unwrap();
    let games: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let seen = games.iter().map(|game| format!("{} {}", game["opening"], game["players"][0]));
    assert_eq!(
        seen.collect::<Vec<_>>(),
        [r#""44" "random""#, r#""44" "random (2)""#, r#""123" "random (2)""#, r#""123" "random""#]
    );
    for game in games {
        let moves = game["moves"].as_array().unwrap().iter().map(|mv| mv.as_str().unwrap());
        let whole: String = [game["opening"].as_str().unwrap()].into_iter().chain(moves).collect();
        let ending =
            ["X has won", "O has won", "is drawn"][game["winner"].as_u64().unwrap_or(2) as usize];
        assert!(run(&["solve", "connect4", &whole]).ok().contains(ending), "{game}");
    }
}

#[test]
fn games_are_added_apart_from_what_a_file_held() {
    let path = format!("{}/held.txt", env!("CARGO_TARGET_TMPDIR"));
    let add = |option, old: &[u8]| {
        std::fs::write(&path, old).unwrap();
        let ran = run(&["match", "chess", "random", "random", "--games=2", option, &path]);
        (ran, std::fs::read(&path).unwrap())
    };
    for (option, old, added) in [
        ("--pgn", "", "[Event"),
        ("--pgn", "1. e4 *", "\n\n[Event"),
        ("--pgn", "1. e4 *\r\n", "\n[Event"),
        ("--pgn", "1. e4 *\r\n\r\n", "[Event"),
        ("--log", "{}", "\n{"),
        ("--log", "{}\n", "{"),
    ] {
        let (ran, now) = add(option, old.as_bytes());
        ran.ok();
        assert!(now.starts_with(format!("{old}{added}").as_bytes()), "{option} after {old:?}");
    }
    let (ran, now) = add("--pgn", b"\xff\xfe*\0");
    ran.refused(&["UTF-16"]);
    assert_eq!(now, b"\xff\xfe*\0");
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    for (args, cause) in [
        ("othello engine human", "a player is `random`"),
        ("othello engine engine:speed=9", "the engine's settings are"),
        ("othello engine engine:depth", "NAME=VALUE"),
        ("othello engine engine:level=11", "1 to 10"),
        ("othello engine engine:threads=9999", "the most is 1,024"),
        ("othello engine engine:hash=999999999999", "cannot allocate"),
        ("othello engine engine --games 1,000,001", "the most is 1,000,000"),
        ("othello engine engine --depth -1", "from 0 up"),
        ("othello engine engine:without=luck", "no technique is called `luck`"),
        ("othello engine uci:stockfish", "plays only chess"),
        ("othello engine engine --pgn x.pgn", "--pgn is for chess"),
        ("othello engine engine --clock fast", "5s+50ms"),
        ("othello engine engine --clock 0/60", "40 moves in 60 seconds"),
        ("othello engine engine --call-win 1,2,3", "at most 2 numbers"),
        ("othello engine engine --call-draw 0.1", "`0.1` is not a whole number"),
        ("othello engine engine --sprt 5,0", "the smaller one first"),
        ("othello engine engine --log no/such/folder", "cannot write no/such/folder"),
        ("tictactoe engine engine --random-plies 9", "lower --random-plies"),
    ] {
        run(&["match"].into_iter().chain(args.split(' ')).collect::<Vec<_>>()).refused(&[cause]);
    }
    for (openings, cause) in
        [("", "holds no position"), ("e4\ne5", "line 2"), ("f3 e5 g4 Qh4", "already over")]
    {
        run_with_input(&["match", "chess", "random", "random", "--openings=-"], openings)
            .refused(&[cause]);
    }
}

//! Files of positions with columns, and with positions of several lines.

use secateur_front::{Eraser, Position};
use secateur_games::{Connect4, Kalah, Pig};

use crate::run::{Run, run, run_with_input};

const LATE: &str = "5554224333234511764415115";

fn search(game: &str, file: &str) -> Run {
    let options = ["--file", "-", "--json", "--depth", "1", "--threads", "1", "--hash", "1"];
    run_with_input(&[&["search", game][..], &options].concat(), file)
}

fn texts(run: &Run, field: &str) -> Vec<String> {
    let text = |value: &serde_json::Value| value.as_str().map_or(value.to_string(), str::to_owned);
    run.json().iter().map(|answer| text(&answer[field])).collect()
}

#[track_caller]
fn assert_read(game: &str, file: &str, field: &str, wanted: &[&str]) {
    let run = search(game, file);
    assert_eq!(run.status, Some(0), "{file}\n{run:?}");
    assert_eq!(texts(&run, field), wanted, "{file}");
}

#[test]
fn other_columns_are_no_moves() {
    for file in [
        "@,4\n4,1\n",
        "@;4;\n;;\n4;1;\n",
        "\"@\",\"4\"\n\"4\",\"1\"\n",
        "@, 4\n4, 1\n",
        "@\t4\t0.5\n4\t1\t2.5\n",
        "0 @\n1 4\n",
        "sep=;\nScore;Position;Note\n4;@;\"a; \"\"b\"\"\nc\"\n1;4;#2\n",
        ",moves,number of moves\n1,@,25\n,moves,number of moves\n2,4,1 # joined, twice\n",
        "Stellung,Wert\n@,4\n4,1\n",
        "id position\n1 @\n2 4\n",
        "Position\n@\n4\n",
    ] {
        assert_read("connect4", &file.replace('@', LATE), "position", &[LATE, "4"]);
    }
    let solved =
        run_with_input(&["solve", "connect4", "--file", "-", "--json"], format!("{LATE},4"));
    assert_eq!(texts(&solved, "score"), ["4"]);
    assert_read("kalah", "13\t2\n", "position", &["13"]);
    assert_read("othello", "% set 1\nf5d6c3\t-4\n", "position", &["f5d6c3"]);
    let obf = format!("{0}OX------XO{0} X", "-".repeat(27));
    assert_read("othello", &format!("{obf};{}", " F5:+0;".repeat(12)), "position", &[&obf]);
    let fen = "7k/8/8/8/8/8/8/R6K w - - 0 1";
    assert_read("chess", &format!("00sHx,{fen},a1a7 h8g8,1760\n"), "position", &[fen]);
    assert_read("chess", &format!("{fen}\ta1a7\n"), "position", &[fen]);
    let cells = "a1,a2,a3,b1,b2,b3,c1,c2,c3";
    assert_read(
        "tictactoe",
        &format!("id,{cells},y\n0,1,1,0,2,2,0,0,0,0,1\n"),
        "best_move",
        &["3"],
    );
    assert_read("tictactoe", "1,1,0,2,2,0,0,0,0,7\n", "best_move", &["3"]);
    assert_read("kalah:2,1", "board,turn\n0 1 1 1 0 1,second player\n", "best_move", &["1"]);
}

#[test]
fn a_line_that_could_be_played_whole_is_cut_with_one_warning() {
    let warnings = |file| search("connect4", file).stderr.matches("line 1: `4453,2`").count();
    assert_eq!(warnings("4453,2\n4453,2\n"), 1);
    for file in ["4453,-2\n4453,2\n", "position,score\n4453,2\n", "\"4453\",2\n"] {
        assert_eq!(search("connect4", file).stderr, "", "{file}");
    }
}

#[test]
fn lists_of_moves_stay_whole() {
    for (game, file) in [
        ("connect4", "4,4\n44,55\n44,55,3\n4, 7\n4455 3 2\n1 2 3 4 5 6 7\n1212121\n"),
        ("tictactoe", "1 2 3\n4 5 6\n7 8 9\n"),
        ("kalah", "36,1,2\n361 2\n1 2 3 4 5 6\n2 1 3 4 5 6\n"),
        ("chess", "e4 e5, Nf3\n1. e4 e5\n1. d4\nc4\n"),
        ("chess", "1. e4 e5\t2. Nf3\n7k/8/8/8/8/8/8/R6K w - - 0 1\tmoves a1a7\n"),
        ("pig", "roll 4 roll 3, hold\n"),
    ] {
        assert_read(game, file, "position", &file.lines().collect::<Vec<_>>());
    }
}

#[test]
fn what_is_ambiguous_or_mistyped_gets_a_message() {
    for (game, file, cause) in [
        ("connect4", "1 4455", "more than one way"),
        ("connect4", "1,4455,3", "more than one way"),
        ("connect4", "44,5", "more than one way"),
        ("connect4", "4453,27", "more than one way"),
        ("connect4", ",4", "more than one way"),
        ("othello", "f5d6c3,d3", "more than one way"),
        ("othello", "f5d6c3\td3", "more than one way"),
        ("chess", "e4 e5\tNf3", "more than one way"),
        ("connect4", "position,score\n5.45517E+15,1", "save that column as text"),
        ("connect4", "position,score\n#VALUE!,1", "`#` is not a column"),
        ("kalah", "1 3612", "more than one way"),
        ("connect4", "4448,12", "`8` is not a column"),
        ("connect4", "44,55,99", "`9` is not a column"),
        ("connect4", "3,3,0,4", "add one"),
        ("connect4", "position,score\n4,4,5,18", "4 columns, and the header 2"),
        ("connect4", "position,score\n,1", "is empty"),
        ("chess", "e4 e5,Nf3 Nc7", "`Nc7` is not a legal move"),
        ("tictactoe", "XO.\n...\n...\n...", "4 rows"),
        ("chess", &"[Event \"?\"]\n".repeat(2_100), "too long"),
    ] {
        search(game, file).refused(&[cause]);
    }
    assert!(search("connect4", "4,1\n445,2\n").stderr.contains("line 1 was read as moves"));
    assert_eq!(texts(&search("connect4", "\"4455\n44\n"), "position"), ["44"]);
}

#[test]
fn what_is_drawn_reads_back_from_a_file() {
    for (game, moves) in [
        ("tictactoe", ""),
        ("tictactoe", "14253"),
        ("connect4:9x7", "5591"),
        ("kalah", "361"),
        ("othello", "f5"),
        ("chess", "e4 Nf6 e5 d5"),
        ("pig", "roll 4 hold roll"),
    ] {
        let drawn =
            secateur_cli::games().find(game).unwrap().start.read(moves).unwrap().to_string();
        let coloured = drawn.replace('X', "\x1b[1;31mX\x1b[0m");
        let both = search(game, &format!("{drawn}\n# again\n{coloured}\n{moves}"));
        let listed = run(&["search", game, moves, "--json", "--depth", "1", "--threads", "1"]);
        assert_eq!(texts(&both, "position")[..2], [drawn.as_str(); 2], "{both:?}");
        assert_eq!(texts(&both, "words")[0], texts(&listed, "words")[0], "{drawn}");
    }
    let boards =
        "OO_\n__X\n_X_\n\n1 2 3\nX . .\n. O .\n. . .\n5\n[[1, 0, 0],\n [0, 0, 0],\n [0, 0, 0]]";
    assert_read("tictactoe", boards, "line_number", &["1", "5", "9", "10"]);
    assert!(run(&["solve", "tictactoe", "--x-o----"]).ok().contains("X to move"));
}

#[test]
fn a_file_of_games_gives_a_position_for_each() {
    let pgn = "[Event \"#1\"]\n\n1. e4 {[%eval #3]\n\n1-0} e5 2. Bc4 Bc5\n3. Qh5 Nc6 *\n\n\
               [FEN \"7k/8/6K1/8/8/8/8/R7 w - -\"]\n\n[Event \"2\"]\n1. Ra2 Kg8\n\n[Event \"3\"]\n1. f3 e5 2.\ng4 0-1\n\
               1. f3 e6\n2. g4\n";
    assert_read("chess", pgn, "best_move", &["h5f7", "a2a8", "d8h4", "d8h4"]);
    let ggf = "(;GM[Othello]DT[13:24]B[f5];)\n(;GM[Othello]\nB[f5]\nW[d6];)\n";
    assert_read("othello", ggf, "line_number", &["1", "2"]);
}

#[test]
fn a_game_with_a_whole_board_needs_no_reader_of_its_own() {
    let four = Position::new(Eraser::new(Connect4::new()).drawn().erase());
    let played = four.read("4 4 4 3 1 1 3 2 2 2 1 0 3 4 0 0 6 5 3 3 0 4 0 0 4").unwrap();
    let drawn = played.game().to_string();
    for text in [played.to_string(), drawn.clone()] {
        let read = four.read(&text).unwrap();
        assert_eq!((read.to_string(), read.plies()), (played.to_string(), 0));
    }
    assert_eq!(four.read(&format!("{played} 6")).unwrap().played(), ["6"]);

    let refusal = |start: &Position, text: &str| start.read(text).unwrap_err().to_string();
    let kalah = Position::new(Eraser::new(Kalah::new(2, 1).unwrap()).drawn().erase());
    let sown = kalah.read("0").unwrap();
    assert_eq!(kalah.read(&sown.to_string()).unwrap().to_string(), sown.to_string());
    assert!(refusal(&kalah, &sown.game().to_string()).contains("whose turn"));
    assert!(
        refusal(&kalah, &sown.to_string().replace("store: 0", "store: 9")).contains("no play from")
    );
    let pig = Position::new(Eraser::new(Pig::new()).drawn().erase());
    assert!(refusal(&pig, &pig.to_string()).contains("give the moves"));
}

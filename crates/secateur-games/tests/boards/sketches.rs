//! Boards as they are drawn, typed and listed, and games as they are saved.

use std::collections::HashSet;
use std::fmt::Debug;

use secateur::{Board, Game, Notation, Player, Score, after_move, draw_board, legal_moves};
use secateur_games::{Chess, Connect4, Kalah, Othello, Pig, TicTacToe};

use crate::{random_game, read, refusal};

const FOUR: &str = "\
X O X . . X .
O O O . X O .
O X X O O X .
X X O X X X .
X O O X O O .
X X O O X O O";
const SEEDS: &str = "[0, 2, 0, 1, 2, 1, 19, 1, 0, 2, 0, 1, 1, 18]";
const GGF: &str = "(;GM[Othello]DT[2003.12.15_13:24:03.MST]TY[8]BO[8 -------- -------- -------- \
                   ---O*--- ---*O--- -------- -------- -------- *]";

fn solved<G: Notation>(start: &G, text: &str) -> (Score, String) {
    let game = read(start, text);
    let solution = secateur::solve(&game).unwrap();
    (solution.score().unwrap(), game.move_name(solution.best_move().unwrap()))
}

#[track_caller]
fn assert_refused<G: Notation>(start: &G, cases: &[(&str, &str)]) {
    for (text, cause) in cases {
        let message = refusal(start, text);
        assert!(message.contains(cause), "{text}\n{message}");
    }
}

#[track_caller]
fn assert_alike<G: Notation + Eq + Debug>(start: &G, clean: &str, texts: &[&str]) {
    for text in texts {
        assert_eq!(read(start, text), read(start, clean), "{text}");
    }
}

fn drawings_read_back<G: Board + Notation + Eq + Debug>(start: &G, has_whole_board: bool) {
    for game in random_game(start, 3).iter().take(90) {
        let caption = format!("{} to move", game.player_name(game.to_move()));
        let drawings = [game.to_string(), draw_board(game).unwrap()];
        for drawing in &drawings[..=usize::from(has_whole_board)] {
            let text = format!("{drawing}\n\n{caption}");
            assert_eq!(&read(start, text.trim()), game, "{text}");
            for mv in legal_moves(game).into_iter().take(1) {
                let text = format!("{text} {}", game.move_name(&mv));
                assert_eq!(read(start, &text), after_move(game, mv), "{text}");
            }
            // Without its caption it is the same position, or else the caption is asked for.
            match start.parse_position(drawing) {
                Ok(bare) => {
                    assert!(bare.position() == game || game.outcome().is_some(), "{drawing}");
                }
                Err(error) => assert!(error.cause().contains("whose turn"), "{drawing}\n{error}"),
            }
        }
    }
}

#[test]
fn every_drawing_reads_back() {
    drawings_read_back(&TicTacToe::new(), true);
    for (width, height) in [(4, 4), (4, 7), (7, 6), (8, 4)] {
        drawings_read_back(&Connect4::with_size(width, height).unwrap(), true);
    }
    drawings_read_back(&Connect4::wide(9, 7).unwrap(), true);
    for (pits, seeds) in [(1, 1), (1, 127), (2, 2), (3, 3), (6, 4), (16, 7)] {
        drawings_read_back(&Kalah::new(pits, seeds).unwrap(), true);
    }
    drawings_read_back(&Othello::new(), true);
    drawings_read_back(&Pig::to(20).unwrap(), true);
    drawings_read_back(&Chess::new(), false);
}

#[test]
fn a_connect_four_board_is_read_however_it_is_written() {
    let start = Connect4::new();
    let game = read(&start, FOUR);
    assert_eq!(game.move_name(secateur::solve(&game).unwrap().best_move().unwrap()), "4");
    assert!(start.parse_position(FOUR).unwrap().history().is_empty());
    let rows = |row: &dyn Fn(&str) -> String| FOUR.lines().map(row).collect::<Vec<_>>().join("\n");
    let coded = FOUR.replace('X', "1").replace('O', "2").replace('.', "0");
    let cell = |at: usize| FOUR.split_whitespace().nth(7 * (5 - at % 6) + at / 6).unwrap();
    let by_columns =
        (0..42).map(cell).collect::<Vec<_>>().join(",").to_lowercase().replace('.', "b");
    assert_alike(
        &start,
        FOUR,
        &[
            &format!(
                "{}\n+-+-+-+-+-+-+-+",
                rows(&|row| format!("|{}|", row.replace(' ', "|").replace('.', " ")))
            ),
            &format!("0 1 2 3 4 5 6\n{}", rows(&|row| format!("| {row} |"))),
            &FOUR.replace(' ', "").replace('\n', "/").replace('.', "-"),
            &FOUR.replace(' ', ",").replace('.', "").replace('\n', "\r\n"),
            &FOUR.replace('X', "🔴").replace('O', "🟡").replace('.', "⚪\u{fe0f}").replace(' ', ""),
            &format!("[{}]", coded.replace([' ', '\n'], ", ")),
            &format!(
                "array([[{}]], dtype=int8)",
                coded.replace(' ', ", ").replace('\n', "],\n  [")
            ),
            &format!(
                "[[{}.]]",
                coded.replace('2', "-1").replace(' ', ". ").replace('\n', ".]\n [")
            ),
            &coded.replace([' ', '\n'], ""),
            &by_columns,
            &format!("{by_columns},win"),
        ],
    );
    assert_alike(&start, "445", &["[4, 4, 5]", "['4', '4'] 5"]);
}

#[test]
fn a_connect_four_board_that_no_play_reaches_is_refused() {
    let upside_down = FOUR.lines().rev().collect::<Vec<_>>().join("\n");
    assert_refused(
        &Connect4::new(),
        &[
            (&upside_down, "floats above an empty cell; the top row comes first"),
            (&FOUR.replacen("X O X .", "X O X", 1), "row 1 from the top has 6 cells, but needs 7"),
            (&FOUR.replacen('O', "0", 1), "row 1 from the top has `0` in column 2"),
            (FOUR.split_once('\n').unwrap().1, "the board has 5 rows, but needs 6"),
            (&"0,".repeat(40), "cells, but needs 42"),
            ("0441104201113554136222055566542433", "add one"),
            ("[3, 3, 0, 4]", "add one"),
        ],
    );
    assert_refused(
        &Connect4::with_size(4, 4).unwrap(),
        &[
            ("..../X.../..../O...", "column 1 floats"),
            ("..../..../..../XXX.", "X has 3 discs and O has 0"),
            ("..../..../X.../O...", "no order of moves"),
            ("..../O.../OOO./XXXX", "X has four in a line, so O cannot have moved"),
            ("..../XO../OOOX/XXXX", "X has 6 discs and O has 4"),
            ("..../X.../OOOO/XXXX", "O has four in a line"),
        ],
    );
    assert_refused(
        &Connect4::with_size(5, 4).unwrap(),
        &[
            ("...../...../OOXOO/XXXX.", "column 5 floats"),
            ("...../...../OOXO./XXXXO", "X had four in a line before its last move"),
            ("...../...../...../X.... X to move", "on this board O is to move, not X"),
            ("...../...../...../X....\nX has won", "said to be over"),
        ],
    );
}

/// Every position that play reaches.
fn reachable<G: Game + Eq + std::hash::Hash>(start: G) -> HashSet<G> {
    let (mut found, mut open) = (HashSet::from([start.clone()]), vec![start]);
    while let Some(game) = open.pop() {
        let children = legal_moves(&game).into_iter().map(|mv| after_move(&game, mv));
        open.extend(children.filter(|child| found.insert(child.clone())));
    }
    found
}

#[test]
fn a_board_is_read_exactly_if_play_reaches_it() {
    let board = |number: u32| {
        (0..9).map(|at| ['.', 'X', 'O'][(number / 3_u32.pow(at) % 3) as usize]).collect::<String>()
    };
    let boards =
        (0..3_u32.pow(9)).filter_map(|number| TicTacToe::new().parse_position(&board(number)).ok());
    let boards: Vec<_> = boards.map(|record| *record.position()).collect();
    assert_eq!(boards.len(), 5_478);
    assert_eq!(HashSet::from_iter(boards), reachable(TicTacToe::new()));

    let start = Connect4::with_size(4, 4).unwrap();
    let cells =
        |game: &Connect4| -> [u8; 16] { std::array::from_fn(|at| game.cell(at / 4, at % 4)) };
    let reached: HashSet<_> = reachable(start).iter().map(cells).collect();
    // John Tromp's count.
    assert_eq!(reached.len(), 161_029);
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..10_000 {
        let gaps = [(); 4].map(|()| random.usize(..5).min(random.usize(..5)));
        let board: [u8; 16] =
            std::array::from_fn(|at| if at / 4 < gaps[at % 4] { 0 } else { random.u8(1..3) });
        let text: String = board.iter().map(|&cell| ['.', 'X', 'O'][usize::from(cell)]).collect();
        let found = start.parse_position(&text).ok().map(|record| cells(record.position()));
        assert_eq!(found.as_ref(), reached.get(&board), "{text}");
    }
}

#[test]
fn a_tic_tac_toe_board_is_read_however_it_is_written() {
    let start = TicTacToe::new();
    assert_eq!(solved(&start, "OO_\n__X\n_X_").1, "3");
    assert_alike(
        &start,
        "6182",
        &[
            "OO_\n__X\n_X_",
            "oo- --x -x-",
            "O | O |  \n---------\n  |   | X\n---------\n  | X |",
            "  a b c\n3 O O .\n2 . . X\n1 . X .",
            "┌─┬─┬─┐\n│O│O│ │\n├─┼─┼─┤\n│ │ │X│\n├─┼─┼─┤\n│ │X│ │\n└─┴─┴─┘",
            "[['O', 'O', ' '], [' ', ' ', 'X'], [' ', 'X', ' ']]",
            "[['O' 'O' '']\n ['' '' 'X']\n ['' 'X' '']]",
            r#"["O", "O", null, null, null, "X", null, "X", null]"#,
            "board = [[2, 2, 0], [0, 0, 1], [0, 1, 0]]",
            "((-1, -1, 0), (0, 0, 1), (0, 1, 0))",
            "o,o,b,b,b,x,b,x,b,positive",
            "X to move\nOO.\n..X\n.X.",
            "O../..X/.X.\nmoves 2",
        ],
    );
    assert_refused(
        &start,
        &[
            ("XXX/OOO/...", "X has three in a line"),
            ("OO./.../...", "X has 0 marks and O has 2"),
            ("OO/_..X/.X.", "row 1 from the top has 2 cells"),
            ("OO _..X .X.", "row 1 from the top has 2 cells"),
            ("| O | O |\n| X | X |\n| X | O |", "has 2 cells"),
            ("123456789", "comes after the end"),
            ("408", "add one"),
        ],
    );
}

#[test]
fn a_kalah_board_is_a_list_or_a_drawing() {
    let start = Kalah::default();
    assert_eq!(solved(&start, SEEDS), (Score::by(2), "6".to_owned()));
    let drawn = "(1)(1)(0)(2)(0)(1)\n[18]   [19]\n(0)(2)(0)(1)(2)(1)";
    let bare = SEEDS.replace(['[', ']', ','], "");
    assert_alike(
        &start,
        SEEDS,
        &[&bare, &SEEDS[1..SEEDS.len() - 1], &format!("{drawn}\nFirst player to move")],
    );
    assert_eq!(read(&start, &format!("{SEEDS} second player to move")).to_move(), Player::SECOND);
    assert_refused(
        &start,
        &[
            (drawn, "whose turn"),
            (
                &SEEDS.replace("19", "7"),
                "the board has 36 seeds, but this game has 48; kalah:6,3 has 36",
            ),
            (&SEEDS.replace("19, ", "19, 0, "), "15 cells and counters, but needs 14"),
            ("0 0 0 0 0 0 24 1 0 2 0 1 1 19", "one row is empty"),
            ("3 3 3 3 3 3 3 3 4 4 4 4 4 4", "pit 3 is empty"),
        ],
    );
}

#[test]
fn othello_reads_ggf_and_comments() {
    let start = Othello::new();
    assert_alike(
        &start,
        "f5d6c3",
        &[
            &format!("{GGF}B[f5//1.2]W[D6/-0.50/3]\nB[c3];)"),
            &format!("1 {GGF}B[f5];) d6 c3"),
            "f5d6c3 % the Tiger",
        ],
    );
    let moves = "B[d3]W[c3]B[b3]W[b2]B[f5]W[a3]B[a1]W[c1]";
    let passed =
        ["B[PA]W[e3]", "B[pass//1]W[e3]", "W[e3]"].map(|end| format!("{GGF}{moves}{end};)"));
    assert_alike(&start, "d3c3b3b2f5a3a1c1e3", &passed.each_ref().map(String::as_str));
    assert_refused(
        &start,
        &[
            (&format!("{GGF}W[f5];)"), "move 1: it is not White's turn"),
            (&format!("{GGF}B[f5]W[a1];)"), "move 2: `a1` is illegal"),
            (&format!("{GGF}B[f5]"), "`;)` at the end"),
            (&format!("{GGF};){GGF};)"), "a second game"),
            ("(;GM[Othello]TY[8a];)", "the fewer discs win"),
            ("(;GM[Othello]BO[10 --];)", "size 8"),
            ("(;GM[Amazons];)", "not Othello"),
            ("% a comment", "is not a move"),
        ],
    );
}

#[test]
fn chess_reads_the_main_line_of_pgn() {
    let start = Chess::new();
    assert_alike(
        &start,
        "e4 e5 Bc4 Bc5 Qh5 Nc6",
        &[
            "[Event \"Club \\\"night\\\" #3]\"]\n[Result \"*\"]\n\n1. e4 {[%clk 0:05:00]} e5 2. Bc4 $1 Bc5 (2... Nf6 3. d3)\n3. Qh5 Nc6 *",
            "[Event \"?\"]\r\n1.e4 e5 ; 2. d4 {\r\n% 2. f4\r\n2.Bc4$14 (2.Nf3 {)} (2.d4) 1-0) 2…Bc5 3.Qh5!? +- Nc6 ½-½",
            "[FEN \"rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2\"] 2. Bc4 Bc5 3. Qh5 Nc6",
            "{1/2} 1. e4 e5 2. Bc4 Bc5 3. Qh5 Nc6",
            r#"["e4", "e5", "Bc4", "Bc5", "Qh5", "Nc6"]"#,
        ],
    );
    assert_refused(
        &start,
        &[
            ("[Event \"a\"] 1. e4 * [Event \"b\"] 1. d4 *", "a second game"),
            ("1. e4 1-0 1. e5", "a second game"),
            ("[Variant \"Chess960\"] 1. e4", "only standard chess"),
            ("[FEN \"8/8/8/8/8/8/8/K7 w - -\"] *", "tag `FEN`: Black has no king"),
            ("1. e4 {e5", "`{` is never closed"),
            ("1. e4 (1. d4 e5", "`(` is never closed"),
            ("e4; e5", "not a legal move"),
            ("[Event \"a\"]", "no moves"),
            (r#"{"fen": "8/8"}"#, "no moves"),
        ],
    );
}

#[test]
fn a_chess_drawing_must_tell_what_its_squares_do_not() {
    let start = Chess::new();
    let (rooks, own) = ("r3k3/8/8/8/8/8/8/4K2R b K -", read(&start, "e4").to_string());
    let drawn = draw_board(&read(&start, rooks)).unwrap();
    let turned: String = drawn.chars().rev().collect();
    let said = [&drawn, &turned].map(|drawn| format!("{drawn}\nCastling: K\nBlack to move"));
    assert_alike(&start, rooks, &[&said[0], &said[1]]);
    assert_refused(
        &start,
        &[
            (&drawn, "whose turn"),
            (&format!("{drawn}\nBlack to move"), "who may castle"),
            (&own.replacen('r', ".", 1), "the drawing and its FEN differ"),
        ],
    );
}

//! What is exported is what the game is worth.

use std::time::Duration;

use secateur::solver::Solver;
use secateur::{Notation, Outcome, Player, Stop};
use secateur_games::{Chess, Connect4, Kalah, TicTacToe};
use secateur_strategy::{DrawError, Drawing, Export, ExportError};

use crate::maze::{Maze, Room};
use crate::{debug_name, export, play_out};

#[test]
fn tic_tac_toe_is_never_lost() {
    let strategy = export(&TicTacToe::new(), false);
    let endings = play_out(&strategy, &TicTacToe::new(), &mut Vec::new());
    assert!(endings.iter().all(|ending| ending.unwrap().0.winner() != Some(Player::SECOND)));
    assert!(!strategy.claim().is_win());
    assert!(strategy.positions() < 110, "{}", strategy.positions());
}

/// Geoffrey Irving's value is 8.
#[test]
fn kalah_gets_its_exact_margin() {
    let start = Kalah::new(4, 3).unwrap();
    let strategy = export(&start, true);
    assert_eq!(strategy.claim().to_string(), "wins by at least 8");
    let margin = |ending: Option<(Outcome, _)>| {
        assert_eq!(ending.unwrap().0.winner(), Some(Player::FIRST));
        ending.unwrap().0.winning_margin()
    };
    assert_eq!(
        play_out(&strategy, &start, &mut Vec::new()).into_iter().map(margin).min(),
        Some(Some(8))
    );
}

#[test]
fn a_loss_gives_the_opponent_s_strategy() {
    let lost = *Connect4::new().parse_position("44553").unwrap().position();
    let claim = export(&lost, false).claim();
    assert_eq!((claim.player(), claim.is_win(), claim.margin()), (Player::FIRST, true, None));
    assert_eq!(export(&lost, true).claim().margin(), Some(18));
}

#[test]
fn a_mate_in_two_takes_three_plies() {
    let record = Chess::new().parse_position("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1").unwrap();
    let strategy = export(record.position(), true);
    assert_eq!(strategy.claim().plies(), Some(3));
    assert_eq!(strategy.move_after(&[""; 0]), Some("a1a6"));
}

#[test]
fn a_finished_game_needs_no_move() {
    let won = *TicTacToe::new().parse_position("14253").unwrap().position();
    let strategy = export(&won, true);
    assert_eq!((strategy.positions(), strategy.claim().player()), (0, Player::FIRST));
    assert!(strategy.verify(&TicTacToe::new(), TicTacToe::move_name).is_err());
}

#[test]
fn games_with_cycles_agree_with_induction() {
    let mut kinds = std::collections::HashSet::new();
    for seed in 0..1500 {
        let maze =
            Maze { drawn_at: 2 + (seed / 2 % 2) as u32, ..Maze::random(seed, seed % 2 == 0) };
        let wins = |player, margin| {
            maze.plies_to_force(player, |end| {
                end.winner() == Some(player) && end.winning_margin() >= margin
            })
        };
        let winner = [Player::FIRST, Player::SECOND]
            .into_iter()
            .find(|&player| wins(player, None).is_some());
        for exact in [false, true] {
            let export = Export::new("maze").exact(exact);
            let strategy = export.run(&mut Solver::new().hash_mib(1), &maze, debug_name);
            let proof = strategy
                .unwrap_or_else(|error| panic!("{seed}: {error}"))
                .verify(&maze, debug_name)
                .unwrap();
            let claim = proof.claim();
            assert_eq!(claim.is_win().then_some(claim.player()), winner, "{seed}");
            if let Some(winner) = winner.filter(|_| exact) {
                let margin = (1..4).rfind(|&margin| wins(winner, Some(margin)).is_some());
                let plies = wins(winner, None).filter(|_| margin.is_none());
                assert_eq!((claim.margin(), claim.plies()), (margin, plies), "{seed}");
            }
            kinds.insert((
                claim.is_win(),
                claim.margin().is_some(),
                proof.longest_line().is_some(),
            ));
        }
    }
    assert_eq!(kinds.len(), 4, "endless and finite draws, and wins with a margin and without");
}

#[test]
fn a_wrong_bound_is_caught_with_its_line() {
    use {
        Player as P,
        Room::{Doors, End},
    };
    let rooms = [
        Doors(P::FIRST, vec![1]),
        Doors(P::FIRST, vec![2]),
        Doors(P::SECOND, vec![3, 4]),
        End(Outcome::win(P::FIRST)),
        End(Outcome::DRAW),
    ];
    let maze = Maze { boasts_in: Some(1), ..Maze::new(rooms) };
    let Err(ExportError::Flaw(flaw)) =
        Export::new("maze").run(&mut Solver::new(), &maze, debug_name)
    else {
        panic!("the boast was believed")
    };
    assert_eq!(
        flaw.to_string(),
        "after 0 0 1, the game is drawn, but the claim is that the first player wins"
    );
}

#[test]
fn limits_end_the_export() {
    let run = |export: Export<'_>| {
        export.run(&mut Solver::new(), &TicTacToe::new(), TicTacToe::move_name)
    };
    let size = run(Export::new("")).unwrap().positions();
    assert!(run(Export::new("").max_positions(size)).is_ok());
    assert!(matches!(
        run(Export::new("").max_positions(size - 1)),
        Err(ExportError::TooLarge { .. })
    ));
    assert!(matches!(run(Export::new("").time(Duration::ZERO)), Err(ExportError::Stopped)));

    let stop = Stop::new();
    let stop_midway = |positions| {
        if positions > size / 2 {
            stop.stop();
        }
    };
    assert!(matches!(
        run(Export::new("").stop(&stop).on_progress(stop_midway)),
        Err(ExportError::Stopped)
    ));
}

#[test]
fn a_small_strategy_is_drawn() {
    let start = *TicTacToe::new().parse_position("1259").unwrap().position();
    let strategy = export(&start, false);
    let outline = [
        "   1  start, X 4",
        "   2    O 3, X 6: X wins",
        "   3    O 6, X 7: X wins",
        "   4    O 7, X 6: X wins",
        "   5    O 8, X 6: X wins",
    ];
    assert_eq!(strategy.draw(&start, Drawing::Outline).unwrap(), outline.join("\n") + "\n");
    let dot = strategy.draw(&start, Drawing::Dot).unwrap();
    assert_eq!((dot.matches("X wins").count(), dot.matches(" -> ").count()), (4, 9));
    assert!(matches!(strategy.draw(&TicTacToe::new(), Drawing::Dot), Err(DrawError::Flaw(_))));

    let board = Connect4::with_size(4, 4).unwrap();
    let large = export(&board, false).draw(&board, Drawing::Outline);
    assert!(matches!(large, Err(DrawError::TooLarge { .. })));
}

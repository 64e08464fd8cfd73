//! Strategies that are wrong, under a right checksum.

use secateur::{Game, Notation, Outcome, Player};
use secateur_games::TicTacToe;
use secateur_strategy::Strategy;

use crate::maze::Maze;
use crate::maze::Room::{Doors, End};
use crate::{SAMPLE, debug_name, play_out, with_checksum};

fn forged(claim: &str, positions: &[&str]) -> Strategy {
    let lines = (1..).zip(positions).map(|(number, moves)| format!("{number} {moves}\n"));
    let (count, lines) = (positions.len(), lines.collect::<Vec<_>>().concat());
    let header = "secateur-strategy 1\ngame maze\nrules\nposition\nplayer 1";
    with_checksum(&format!("{header}\nclaim {claim}\npositions {count}\n{lines}")).parse().unwrap()
}

fn verdict(maze: &Maze, claim: &str, positions: &[&str]) -> String {
    match forged(claim, positions).verify(maze, debug_name) {
        Ok(proof) => format!("{:?}", proof.longest_line()),
        Err(flaw) => flaw.to_string(),
    }
}

/// Each move of the sample in turn is dropped, or renamed to every square.
#[test]
fn whatever_passes_is_true_and_whatever_fails_shows_a_legal_line() {
    let (start, mut failures) = (TicTacToe::new(), 0);
    for (at, _) in SAMPLE.match_indices('>') {
        let end = at + SAMPLE[at..].find([' ', '\n']).unwrap();
        let dropped = format!("{}{}", &SAMPLE[..at - 2], &SAMPLE[end..]);
        let renamed =
            (1..=9).map(|square| format!("{}{square}{}", &SAMPLE[..at - 1], &SAMPLE[at..]));
        for text in renamed.chain([dropped.clone()]) {
            let strategy: Strategy = with_checksum(&text).parse().unwrap();
            match strategy.verify(&start, TicTacToe::move_name) {
                Ok(_) => {
                    assert_ne!(text, dropped);
                    let endings = play_out(&strategy, &start, &mut Vec::new());
                    assert!(
                        endings.iter().all(|end| end.unwrap().0.winner() != Some(Player::SECOND))
                    );
                }
                Err(flaw) => {
                    assert!(start.parse_position(&flaw.moves().concat()).is_ok(), "{flaw}");
                    failures += 1;
                }
            }
        }
    }
    assert!(failures > 8 * SAMPLE.matches('>').count());
}

#[test]
fn each_flaw_is_named_with_its_line() {
    let (me, you) = (Player::FIRST, Player::SECOND);
    let maze = Maze::new([
        Doors(me, vec![1, 4]),
        Doors(you, vec![2, 3]),
        Doors(me, vec![3, 0]),
        End(Outcome::margin(me, 2)),
        End(Outcome::margin(you, 1)),
    ]);
    let sound = ["0>2", "0>3 1>end", "0>end"];
    let circling = ["0>2", "0>3 1>end", "1>1"];
    let cases: [(&str, &[&str], &str); 13] = [
        ("win by 2", &sound, "Some(3)"),
        ("win within 3", &sound, "Some(3)"),
        ("draw", &circling, "None"),
        (
            "win",
            &circling,
            "after 0 0 1, a position has come back, and play that never ends is no win",
        ),
        (
            "win by 3",
            &sound,
            "after 0 0 0, the first player has won by 2, but the claim is that the first player wins by at least 3",
        ),
        (
            "win within 2",
            &sound,
            "after 0 0 0, the game is won too late: the claim is that the first player wins within 2 plies",
        ),
        (
            "draw",
            &["1>end"],
            "after 1, the second player has won by 1, but the claim is that the first player at least draws",
        ),
        ("win", &["0>2", "1>end"], "after 0 0, the strategy has no answer to `0`"),
        ("win", &["0>end"], "after 0, the game goes on, but the strategy ends"),
        ("win", &[], "at the start, the game goes on, but the strategy ends"),
        ("win", &["7>end"], "at the start, the strategy plays `7`, which is not legal"),
        ("win", &["0>1 1>end"], "at the start, the strategy has 2 moves for its turn, not one"),
        (
            "draw",
            &["0>1"],
            "after 0, the strategy goes to its position 1, which is a different one",
        ),
    ];
    for (claim, positions, expected) in cases {
        assert_eq!(verdict(&maze, claim, positions), expected);
    }
}

#[test]
fn a_position_without_moves_proves_nothing() {
    let maze = Maze::new([Doors(Player::FIRST, vec![1]), Doors(Player::SECOND, vec![])]);
    assert_eq!(
        verdict(&maze, "win", &["0>2", "0>end"]),
        "after 0, the game has no moves and no outcome"
    );
}

/// There are 2^100,000 lines, each deeper than a stack.
#[test]
fn shared_positions_are_checked_once() {
    const LENGTH: usize = 100_000;
    let rooms = (1..=LENGTH).map(|next| Doors(Player::SECOND, vec![next, next]));
    let maze = Maze::new(rooms.chain([End(Outcome::win(Player::FIRST))]).collect::<Vec<_>>());
    let mut lines: Vec<_> = (2..=LENGTH).map(|next| format!("0>{next} 1>{next}")).collect();
    lines.push("0>end 1>end".into());
    let lines: Vec<_> = lines.iter().map(String::as_str).collect();
    assert_eq!(verdict(&maze, "win", &lines), "Some(100000)");
}

#[test]
fn the_verifier_asks_for_nothing_but_the_rules() {
    #[derive(Clone, PartialEq, Eq)]
    struct Rules(TicTacToe);

    impl Game for Rules {
        type Move = <TicTacToe as Game>::Move;

        fn to_move(&self) -> Player {
            self.0.to_move()
        }
        fn moves(&self, out: &mut secateur::Moves<'_, Self::Move>) {
            self.0.moves(out);
        }
        fn play(&mut self, mv: Self::Move) {
            self.0.play(mv);
        }
        fn outcome(&self) -> Option<Outcome> {
            self.0.outcome()
        }
        fn key(&self) -> Option<secateur::Key> {
            panic!("key")
        }
        fn probe(&self, _: &secateur::Node) -> secateur::Probe<Self::Move> {
            panic!("probe")
        }
        fn search_moves(&self, _: &secateur::Node, _: &mut secateur::Moves<'_, Self::Move>) {
            panic!("search_moves")
        }
        fn with_move<R>(&mut self, _: Self::Move, _: impl FnOnce(&mut Self) -> R) -> R {
            panic!("with_move")
        }
    }

    let strategy: Strategy = SAMPLE.parse().unwrap();
    assert!(strategy.verify(&Rules(TicTacToe::new()), |game, mv| game.0.move_name(mv)).is_ok());
}

#[test]
fn the_name_of_a_missing_reply_cannot_steer_a_terminal() {
    let maze = Maze::new([Doors(Player::SECOND, vec![1]), End(Outcome::DRAW)]);
    let flaw = forged("draw", &["0>end"]).verify(&maze, |_, _| "\x1b[2J".into()).unwrap_err();
    assert_eq!(flaw.to_string(), "after \u{fffd}[2J, the strategy has no answer to `\u{fffd}[2J`");
}

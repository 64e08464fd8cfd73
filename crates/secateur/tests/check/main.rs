//! The checker finds a planted bug of each kind, and the shortest way to it.

mod board;
mod diagram;
mod keys;
mod planted;

use std::error::Error;

use secateur::check::{Checker, Kind, Mistake};
use secateur::{Game, Key, Moves, Outcome, Player};

use planted::{Bug, Nim};

fn checker() -> Checker {
    Checker::new().positions(500).longest_game(300)
}

fn find(bug: Bug) -> Mistake<u32> {
    checker().run_with_notation(&Nim::new(bug)).expect_err(&format!("{bug:?} was missed"))
}

#[test]
fn a_right_game_passes_and_every_step_had_work() {
    let coverage = checker().run_with_notation(&Nim::new(Bug::None)).unwrap();
    assert!(coverage.positions >= 500 && coverage.shared_keys > 0 && coverage.solved > 0);
}

#[test]
fn bugs_at_nine_stones_are_reached_in_the_fewest_moves() {
    let planted = [
        (Bug::NoMoves, Kind::Moves),
        (Bug::MoveTwice, Kind::Moves),
        (Bug::UndoDamagesLater, Kind::Undo),
        (Bug::UndoForgetsTurn, Kind::Undo),
        (Bug::MakeDiffersFromPlay, Kind::Undo),
        (Bug::PropertiesChange, Kind::Properties),
        (Bug::DrawnByRuleGoesOn, Kind::Properties),
        (Bug::PliesLeftJumps, Kind::PliesLeft),
        (Bug::PliesLeftRunsOut, Kind::PliesLeft),
        (Bug::OthersTooLow, Kind::SearchMoves),
        (Bug::OthersReachTarget, Kind::SearchMoves),
        (Bug::LowerBound, Kind::Bound),
        (Bug::UpperBound, Kind::Bound),
        (Bug::BoundAtOneTarget, Kind::Bound),
        (Bug::SettlesWrongly, Kind::Bound),
        (Bug::ForcedIllegal, Kind::Forced),
        (Bug::ForcedWorse, Kind::Forced),
        (Bug::DropsBest, Kind::SearchMoves),
        (Bug::DropsAll, Kind::SearchMoves),
        (Bug::SearchesIllegal, Kind::SearchMoves),
        (Bug::NoisyIllegal, Kind::NoisyMoves),
        (Bug::NullMoveKeepsTurn, Kind::NullMove),
        (Bug::NullMoveIsStuck, Kind::NullMove),
        (Bug::PruningPanics, Kind::Panic),
        (Bug::RankPanics, Kind::Panic),
        (Bug::ImpliesIllegal, Kind::Notation),
        (Bug::IndexTooLarge, Kind::MoveIndex),
        (Bug::FiveFamilies, Kind::Families),
        (Bug::NamesClash, Kind::Notation),
        (Bug::Panics, Kind::Panic),
    ];
    for (bug, kind) in planted {
        let mistake = find(bug);
        assert_eq!(mistake.kind(), kind, "{bug:?}: {mistake}");
        // Moves are tried two plies ahead, so these show sooner.
        match kind {
            Kind::Undo | Kind::Panic | Kind::PliesLeft => {
                assert!(mistake.moves().len() <= 4, "{bug:?}: {mistake}");
            }
            _ => assert_eq!(mistake.moves(), [3, 3, 3, 3], "{bug:?}: {mistake}"),
        }
    }
}

#[test]
fn other_bugs_are_found_as_early_as_they_show() {
    let planted = [
        (Bug::SharedState, Kind::Copy, 0),
        (Bug::UndoCannotNest, Kind::Undo, 0),
        (Bug::RepetitionRuleIsOff, Kind::Properties, 0),
        (Bug::RepetitionRuleHasNoKey, Kind::Properties, 0),
        (Bug::SidesShareAName, Kind::Notation, 0),
        (Bug::StripsAMove, Kind::Notation, 2),
        (Bug::SpeaksForTheOther, Kind::Notation, 7),
        (Bug::KeyTooShort, Kind::Key, 4),
        (Bug::MarginTooLarge, Kind::Properties, 7),
        (Bug::MarginMissing, Kind::Properties, 7),
        (Bug::ProbeMissesEnd, Kind::Probe, 7),
        (Bug::ProbeWrongSide, Kind::Probe, 7),
    ];
    for (bug, kind, plies) in planted {
        let mistake = find(bug);
        assert_eq!((mistake.kind(), mistake.moves().len()), (kind, plies), "{bug:?}: {mistake}");
    }
}

#[test]
fn an_undo_that_leaves_any_answer_stale_is_found() {
    for method in [
        "key",
        "evaluate",
        "noisy_moves",
        "threatened",
        "extends",
        "scouting",
        "families",
        "plies_left",
    ] {
        let mistake = find(Bug::Stale(method));
        assert_eq!(mistake.kind(), Kind::Undo, "{mistake}");
        assert!(mistake.message().contains(&format!("`{method}`")), "{mistake}");
    }
}

#[test]
fn an_evaluation_for_one_fixed_side_is_found() {
    let mistake = secateur::check(&Nim::new(Bug::EvaluatesForFirst)).unwrap_err();
    assert_eq!(mistake.kind(), Kind::Evaluation);
    assert!(mistake.message().contains("second player"), "{mistake}");
}

#[test]
fn an_endless_game_is_found_and_its_moves_are_cut_short() {
    let mistake = find(Bug::Endless);
    assert_eq!((mistake.kind(), mistake.moves().len()), (Kind::Endless, 301));
    assert!(mistake.to_string().contains("and 101 more moves"), "{mistake}");
}

#[test]
fn a_repetition_in_a_game_that_declares_none_is_found() {
    let mistake = secateur::check(&Nim::new(Bug::RepeatsUndeclared)).unwrap_err();
    assert!(mistake.kind() == Kind::Properties && mistake.moves().ends_with(&[0, 0]), "{mistake}");
}

#[test]
fn a_failure_comes_back_as_the_source() {
    let mistake = find(Bug::Fails);
    assert_eq!(mistake.kind(), Kind::Failure);
    assert_eq!(mistake.source().unwrap().to_string(), "out of order");
}

#[test]
fn the_message_gives_the_moves_the_claim_and_the_truth() {
    assert_eq!(
        find(Bug::DropsBest).to_string(),
        "after 3 3 3 3: `search_moves` allows for at most a loss in 4 plies, \
         but 1 gives at least a win in 5 plies (no target)"
    );
    assert!(find(Bug::Panics).to_string().ends_with("nine is unlucky"));
}

/// A token on a line of five squares. Whoever pushes it off wins, so random play soon ends, but
/// best play need not.
#[derive(Clone)]
struct Shuttle {
    square: i8,
    turn: Player,
    keyed: bool,
}

impl Game for Shuttle {
    type Move = i8;

    fn to_move(&self) -> Player {
        self.turn
    }

    fn moves(&self, out: &mut Moves<'_, i8>) {
        out.extend([-1, 1]);
    }

    fn play(&mut self, step: i8) {
        (self.square, self.turn) = (self.square + step, self.turn.opponent());
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.square.abs() > 2).then(|| Outcome::win(self.turn.opponent()))
    }

    fn key(&self) -> Option<Key> {
        self.keyed.then(|| Key::hash(&(self.square, self.turn)))
    }
}

#[test]
fn a_game_that_can_repeat_needs_a_key() {
    let shuttle = |keyed| Shuttle { square: 0, turn: Player::FIRST, keyed };
    assert_eq!(secateur::check(&shuttle(false)).unwrap_err().kind(), Kind::Endless);
    secateur::check(&shuttle(true)).unwrap();
}

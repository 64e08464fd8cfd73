//! Games with chance or more players, judged by the solver.

use secateur::engine::{Engine, Rivals, Search};
use secateur::solver::{Request, Solver};
use secateur::{Board, Game, Layout, Moves, Notation, Outcome, Player, Properties};
use secateur_games::Pig;
use secateur_learn::Model;

use crate::learned;

#[test]
fn a_model_of_pig_knows_the_chances() {
    let start = Pig::to(20).unwrap();
    let model = Model::from_bytes(&learned(&start, 4_000).to_bytes()).unwrap();
    let (mut engine, mut error) = (Engine::new().model(&model), 0.0);
    let positions = ["", "0-10", "10-0", "0-0+12", "3-14+8 roll 1", "8-8+4 roll"];
    for text in positions {
        let game = *start.parse_position(text).unwrap().position();
        let right = Solver::new().solve_expected(&game, Request::new()).unwrap().payoff().unwrap();
        error +=
            (engine.search(&game, Search::new().depth(1)).unwrap().payoff().unwrap() - right).abs();
    }
    assert!(error / 6.0 < 0.1, "{error}");
}

/// Three players take one or two stones. Whoever takes the last gets 2, and the next player 1.
#[derive(Clone)]
struct Stones(u8, usize);

impl Game for Stones {
    type Move = u8;

    fn to_move(&self) -> Player {
        Player::FIRST
    }

    fn seat_to_move(&self) -> usize {
        self.1
    }

    fn moves(&self, out: &mut Moves<'_, u8>) {
        out.extend(1..=self.0.min(2));
    }

    fn play(&mut self, take: u8) {
        *self = Self(self.0 - take, (self.1 + 1) % 3);
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.0 == 0).then_some(Outcome::DRAW)
    }

    fn seat_payoff(&self, seat: usize) -> f64 {
        [1.0, 0.0, 2.0][(seat + 3 - self.1) % 3]
    }

    fn properties(&self) -> Properties {
        Properties::new().players(3)
    }
}

impl Board for Stones {
    fn layout(&self) -> Layout {
        Layout::grid(1, 1)
    }

    fn cell(&self, _row: usize, _column: usize) -> u8 {
        self.0
    }
}

#[test]
fn a_model_for_three_knows_each_players_payoff() {
    let model = learned(&Stones(9, 0), 4_000);
    let mut engine = Engine::new().model(&model).rivals(Rivals::MaxN);
    for game in [Stones(9, 0), Stones(7, 1), Stones(6, 2), Stones(5, 0), Stones(4, 0)] {
        let right = Solver::new().solve_expected(&game, Request::new()).unwrap().payoff().unwrap();
        let found = engine.search(&game, Search::new().depth(1)).unwrap().payoff().unwrap();
        assert!((found - right).abs() < 0.3, "{found} for {right} with {} stones", game.0);
    }
}

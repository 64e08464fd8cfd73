//! A game with good ranks that does not say so, as none could in the first release.

use secateur::solver::{Request, Solver};
use secateur::{Game, Key, Moves, Node, Notation, Outcome, Player, Probe, Properties};
use secateur_games::Kalah;

#[derive(Clone)]
struct Modest(Kalah, Properties);

macro_rules! pass_on {
    ($($hook:ident($($name:ident: $type:ty),*) $(-> $answer:ty)?;)*) => {$(
        fn $hook(&self, $($name: $type),*) $(-> $answer)? {
            self.0.$hook($($name),*)
        }
    )*};
}

impl Game for Modest {
    type Move = u8;

    fn play(&mut self, pit: u8) {
        self.0.play(pit);
    }

    fn properties(&self) -> Properties {
        self.1
    }

    pass_on! {
        to_move() -> Player;
        moves(out: &mut Moves<'_, u8>);
        outcome() -> Option<Outcome>;
        key() -> Option<Key>;
        evaluate() -> i32;
        probe(node: &Node) -> Probe<u8>;
        search_moves(node: &Node, out: &mut Moves<'_, u8>);
        rank(node: &Node) -> i32;
        scouting() -> u32;
    }
}

#[test]
fn learning_does_not_spoil_a_good_order() {
    let start = *Kalah::new(6, 3).unwrap().parse_position("3 6").unwrap().position();
    let plain = Properties::new().margins_up_to(36).never_repeats().evaluation_per_point(100);
    let solve = |properties, nodes| {
        let request = Request::new().best_line(false).nodes(nodes);
        Solver::new().solve_with(&Modest(start, properties), request).unwrap()
    };
    let ordered = solve(plain.well_ordered(), u64::MAX);
    assert_eq!(solve(plain, 2 * ordered.nodes()).score(), ordered.score(), "{ordered:?}");
}

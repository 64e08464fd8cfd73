//! Pruning, extensions and quiescence.

use secateur::engine::{Engine, Search, Technique};
use secateur::{Game, Key, Moves, Outcome, Player, Pruning, Value};

use crate::budgets::endless;
use crate::graph::{FIRST, Graph, SECOND, Vertex, open};
use crate::values::assert_claims_hold;
use crate::{exact, lossy, to_depth};

/// Every position is a zugzwang for one side, so the null move and the evaluation both mislead.
#[derive(Clone, Hash)]
struct Nim([u8; 3], Player);

impl Nim {
    fn is_won(&self) -> bool {
        self.0[0] ^ self.0[1] ^ self.0[2] != 0
    }
}

impl Game for Nim {
    type Move = (usize, u8);

    fn to_move(&self) -> Player {
        self.1
    }

    fn moves(&self, out: &mut Moves<'_, (usize, u8)>) {
        out.extend((0..3).flat_map(|heap| (0..self.0[heap]).map(move |left| (heap, left))));
    }

    fn play(&mut self, (heap, left): (usize, u8)) {
        (self.0[heap], self.1) = (left, self.1.opponent());
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.0 == [0; 3]).then(|| Outcome::win(self.1.opponent()))
    }

    fn evaluate(&self) -> i32 {
        i32::from(self.0[0]) - i32::from(self.0[1])
    }

    fn key(&self) -> Option<Key> {
        Some(Key::hash(self))
    }

    fn null_move(&self) -> Option<Self> {
        Some(Self(self.0, self.1.opponent()))
    }
}

#[test]
fn pruning_invents_no_win_at_nim() {
    let (mut engine, mut claims) = (lossy(), 0);
    for number in 1..343_u32 {
        let game = Nim([number / 49, number / 7 % 7, number % 7].map(|heap| heap as u8), FIRST);
        for depth in [3, 6, 10] {
            let analysis = to_depth(&mut engine, &game, depth);
            let Some(win_in) = analysis.value().win_in() else { continue };
            let mut next = game.clone();
            next.play(analysis.line()[0]);
            assert_eq!((game.is_won(), next.is_won()), (win_in > 0, win_in < 0));
            claims += 1;
        }
    }
    assert!(claims > 300);
}

#[test]
fn a_capture_that_loses_is_not_forced_and_one_that_wins_is_seen() {
    for (after_capture, expected) in [(50, 7), (-50, -50)] {
        let game = Graph::new([
            open(FIRST, 0, &[1]),
            open(SECOND, -7, &[2, 3]),
            Vertex { noisy: true, ..open(FIRST, after_capture, &[3]) },
            open(FIRST, 7, &[0]),
        ]);
        assert_eq!(to_depth(&mut lossy(), &game, 1).value(), Value::estimated(expected));
    }
}

#[test]
fn a_threatened_side_cannot_stand_pat() {
    let game = Graph::new([
        open(FIRST, 0, &[1]),
        Vertex { threatened: true, ..open(SECOND, 0, &[2]) },
        open(FIRST, 9, &[0]),
    ]);
    let engine = || lossy().without(Technique::Extensions);
    assert_eq!(to_depth(&mut engine(), &game, 1).value(), Value::estimated(9));
    let mut blind = engine().without(Technique::Quiescence);
    assert_eq!(to_depth(&mut blind, &game, 1).value(), Value::estimated(0));
}

#[test]
fn endless_chains_end_and_prove_nothing() {
    let chains: [fn(&mut Vertex); 4] = [
        |vertex| vertex.children.truncate(1),
        |vertex| vertex.noisy = true,
        |vertex| vertex.threatened = true,
        |vertex| vertex.player = FIRST,
    ];
    for chain in chains {
        let game = endless(0).edited(|_, vertex| {
            vertex.children.truncate(2);
            chain(vertex);
        });
        let analysis = to_depth(&mut lossy(), &game, 4);
        assert_eq!(
            (analysis.depth(), analysis.value().win_in(), analysis.is_proved()),
            (4, None, false)
        );
    }
}

#[test]
fn huge_parameters_wrap_no_depth_around() {
    let most = u32::MAX;
    let huge = Pruning::new().reductions(most).null_move(most).singular(most).correction(most);
    let margins = huge.futility(most).reverse_futility(most).late_moves(most).exchanges(most);
    let tiny =
        Pruning::new().futility(1).reverse_futility(1).late_moves(1).exchanges(1).singular(1);
    for pruning in [huge, margins, margins.many_moves(true), tiny.many_moves(true)] {
        for game in (0..40).map(|seed| Graph::random(seed, 400)) {
            let analysis = to_depth(&mut lossy().pruning(pruning), &game, 9);
            assert!(analysis.deepest_ply() <= 2 * 9 + 9 + 32);
            assert_claims_hold(&game, &analysis);
        }
    }
}

#[test]
fn every_option_changes_the_node_count() {
    let games: Vec<_> = (0..10).map(|seed| Graph::random(seed, 150).with_knowledge()).collect();
    let nodes = |engine: &dyn Fn() -> Engine<Graph>| -> u64 {
        games.iter().map(|game| to_depth(&mut engine(), game, 12).nodes()).sum()
    };
    let all_on = nodes(&lossy);
    let for_chance = [Technique::Sampling, Technique::SeenRange];
    for technique in Technique::all().filter(|technique| !for_chance.contains(technique)) {
        assert_ne!(nodes(&|| lossy().without(technique)), all_on, "{technique}");
        assert_eq!(technique.to_string().parse(), Ok(technique));
    }
    assert_ne!(nodes(&exact), all_on);
    assert_ne!(nodes(&|| lossy().seed(1)), all_on);
    assert_ne!(nodes(&|| lossy().hash_mib(0)), all_on);
    assert_ne!(nodes(&|| lossy().pruning(Pruning::new())), all_on);
}

#[test]
fn an_unknown_technique_is_refused_with_the_choices() {
    let message = "magic".parse::<Technique>().unwrap_err().to_string();
    assert!(message.contains("`magic`") && message.contains("null-move, futility"), "{message}");
}

/// An endless line of only moves, through positions of 16 KiB.
#[derive(Clone)]
struct Bulky([u8; 1 << 14]);

impl Game for Bulky {
    type Move = ();

    fn to_move(&self) -> Player {
        FIRST
    }

    fn moves(&self, out: &mut Moves<'_, ()>) {
        out.push(());
    }

    fn play(&mut self, (): ()) {
        std::hint::black_box(&mut self.0);
    }

    fn outcome(&self) -> Option<Outcome> {
        None
    }
}

#[test]
fn the_deepest_search_of_large_positions_fits_a_stack_of_two_mib() {
    let search = || Engine::new().search(&Bulky([0; 1 << 14]), Search::new()).unwrap().depth();
    let thread = std::thread::Builder::new().stack_size(2 << 20).spawn(search).unwrap();
    assert_eq!(thread.join().unwrap(), secateur::engine::MAX_DEPTH);
}

//! The searches for chance and for more players, against a search written out here that prunes
//! nothing and counts in whole numbers.

use fastrand::Rng;
use secateur_tree::{
    Algorithm, Bound, Comparison, Cut, Cutoff, Explanation, Fail, Family, Format, Node, Number,
    Order, Rules, Subject, Tree,
};
use serde_json::json;

use crate::oracle::pick;
use crate::{explain, leaves_read};

const TREES: usize = 10_000;
const DEPTH: u32 = 4;
/// Probabilities are twelfths, so every value is a whole number of these parts of 1.
const UNIT: i64 = 12i64.pow(DEPTH);

enum Game {
    Leaf(Vec<i64>),
    /// With the player from 0, if that is stated.
    Choice(Option<usize>, Vec<Game>),
    Chance(Vec<(i64, Game)>),
}

/// How the players choose.
#[derive(Clone, Copy)]
struct Play {
    players: usize,
    /// The player whom all others want to harm, and whose payoff is the only one that counts.
    hero: Option<usize>,
    is_from_the_right: bool,
}

impl Game {
    /// An uneven tree with ties, extra turns, chance after chance, and outcomes that cannot happen.
    fn random(
        rng: &mut Rng,
        depth: u32,
        players: usize,
        leaf: &dyn Fn(&mut Rng) -> Vec<i64>,
    ) -> Self {
        if depth == 0 || (depth < DEPTH && rng.u32(..6) == 0) {
            return Self::Leaf(leaf(rng));
        }
        let children: Vec<_> =
            (0..rng.usize(1..=3)).map(|_| Self::random(rng, depth - 1, players, leaf)).collect();
        if rng.usize(..=players) > 0 {
            return Self::Choice((rng.u32(..5) == 0).then(|| rng.usize(..players)), children);
        }
        let mut ends: Vec<i64> =
            (1..children.len()).map(|_| rng.i64(0..=12)).chain([0, 12]).collect();
        ends.sort_unstable();
        Self::Chance(ends.windows(2).map(|pair| pair[1] - pair[0]).zip(children).collect())
    }

    fn text(&self, roles: &[&str]) -> String {
        match self {
            Self::Leaf(payoffs) if payoffs.len() == 1 => payoffs[0].to_string(),
            Self::Leaf(payoffs) => format!("{payoffs:?}"),
            Self::Choice(player, children) => {
                let children: Vec<_> = children.iter().map(|child| child.text(roles)).collect();
                format!("{}[{}]", player.map_or("", |player| roles[player]), children.join(", "))
            }
            Self::Chance(outcomes) => {
                let text =
                    |(share, child): &(i64, Self)| format!("{share}/12: {}", child.text(roles));
                format!("chance({})", outcomes.iter().map(text).collect::<Vec<_>>().join(", "))
            }
        }
    }

    /// The child at `index` and whose turn it is there, if it is `due`'s here.
    fn child(&self, index: usize, due: usize, players: usize) -> (&Self, usize) {
        match self {
            Self::Leaf(_) => unreachable!(),
            Self::Choice(player, children) => {
                (&children[index], (player.unwrap_or(due) + 1) % players)
            }
            Self::Chance(outcomes) => (&outcomes[index].1, due),
        }
    }

    /// The payoffs in units, and the first best child.
    fn solve(&self, due: usize, play: Play) -> (Vec<i64>, Option<usize>) {
        let below = |index| {
            let (child, due) = self.child(index, due, play.players);
            child.solve(due, play).0
        };
        match self {
            Self::Leaf(payoffs) => (payoffs.iter().map(|payoff| payoff * UNIT).collect(), None),
            Self::Chance(outcomes) => {
                let all: Vec<_> = (0..outcomes.len()).map(below).collect();
                let sum =
                    |k: usize| outcomes.iter().zip(&all).map(|(o, all)| o.0 * all[k]).sum::<i64>();
                ((0..all[0].len()).map(|k| sum(k) / 12).collect(), None)
            }
            Self::Choice(player, children) => {
                let mover = player.unwrap_or(due);
                let liking = |payoffs: &[i64]| match play.hero {
                    Some(hero) if hero != mover => -payoffs[hero],
                    _ => payoffs[mover],
                };
                let mut all: Vec<_> = (0..children.len()).map(|k| (below(k), Some(k))).collect();
                if play.is_from_the_right {
                    all.reverse();
                }
                all.into_iter().min_by_key(|(payoffs, _)| -liking(payoffs)).unwrap()
            }
        }
    }

    fn solve_at(&self, node: Node<'_>, play: Play) -> Vec<i64> {
        let (mut game, mut due) = (self, 0);
        for index in node.path() {
            (game, due) = game.child(index, due, play.players);
        }
        game.solve(due, play).0
    }
}

/// How `units` stand to `number`.
fn holds(units: i64, bound: Bound, number: Number) -> bool {
    let (above, below) = number.fraction().unwrap();
    let order = (i128::from(units) * below).cmp(&(above * i128::from(UNIT)));
    order.is_eq() || bound == if order.is_gt() { Bound::AtLeast } else { Bound::AtMost }
}

fn are(units: &[i64], payoffs: &[Number]) -> bool {
    units.len() == payoffs.len()
        && units.iter().zip(payoffs).all(|(&units, &payoff)| holds(units, Bound::Exact, payoff))
}

fn best_index(found: &Explanation) -> Option<usize> {
    found.best_move().map(|best| best.path()[0])
}

/// All that the search says of each node that it visits is true.
fn check_claims(found: &Explanation, truth: &dyn Fn(Node<'_>) -> i64, context: &str) {
    let mut pending = vec![found.root()];
    while let Some(node) = pending.pop() {
        let Some(value) = node.value() else { continue };
        assert!(holds(truth(node), value.bound(), value.number()), "{node:?} of {context}");
        pending.extend(node.children());
    }
}

#[test]
fn star1_and_star2_agree_with_expectimax() {
    let mut rng = Rng::with_seed(7);
    let (mut trees, mut pruned) = (0, [0; 2]);
    while trees < TREES {
        let game = Game::random(&mut rng, DEPTH, 2, &|rng| vec![rng.i64(-3..=6)]);
        let text = game.text(&["max", "min"]);
        let tree = Tree::read(&text).unwrap();
        if !tree.has_chance() {
            continue;
        }
        trees += 1;
        let order = pick(&mut rng, &[Order::Left, Order::Left, Order::Right, Order::Best]);
        let play = Play { players: 2, hero: Some(0), is_from_the_right: order == Order::Right };
        let (truth, best) = game.solve(0, play);
        let mut rules = Rules::new().order(order);
        rules = rules.cut(pick(&mut rng, Cut::ALL)).fail(pick(&mut rng, Fail::ALL));
        let (low, high) = (Number::from(-4), Number::from(9));
        rules = pick(
            &mut rng,
            &[rules, rules, rules.bounds(low, high), rules.bounds(low, Number::INFINITY)],
        );
        let alpha = rng.i32(-3..=5);
        let narrow = rules.alpha(alpha.into()).beta((alpha + rng.i32(1..=3)).into());

        for (place, algorithm) in
            [Algorithm::Star1, Algorithm::Star2, Algorithm::Expectimax].into_iter().enumerate()
        {
            let found = tree.explain(&rules.algorithm(algorithm)).unwrap();
            let context = format!("{text} under {}", found.rules());
            assert_eq!(
                (found.value().bound(), best_index(&found)),
                (Bound::Exact, best),
                "{context}"
            );
            assert!(are(&truth, &[found.value().number()]), "{context}");
            if let Some(pruned) = pruned.get_mut(place) {
                *pruned += usize::from(found.leaves_read().len() < tree.leaves());
            } else {
                assert_eq!(found.leaves_read().len(), tree.leaves(), "{context}");
            }
            if trees % 10 == 0 {
                let truth = |node: Node<'_>| game.solve_at(node, play)[0];
                check_claims(&found, &truth, &context);
                let found = tree.explain(&narrow.algorithm(algorithm)).unwrap();
                check_claims(&found, &truth, &format!("{text} under {}", found.rules()));
            }
        }
    }
    assert!(pruned.iter().all(|&trees| trees > TREES / 4), "{pruned:?}");
}

#[test]
fn pruned_maxn_agrees_with_maxn_and_paranoid_with_minimax() {
    let mut rng = Rng::with_seed(8);
    let mut pruned = 0;
    for round in 0..TREES {
        let (players, least) = (rng.usize(2..=4), pick(&mut rng, &[0, 0, 0, -1]));
        let leaf = |rng: &mut Rng| {
            let mut ends: Vec<i64> = (1..players).map(|_| rng.i64(0..=6)).chain([0, 6]).collect();
            ends.sort_unstable();
            let waste = i64::from(rng.u32(..8) == 0);
            ends.windows(2).map(|pair| (pair[1] - pair[0] - waste).max(0) + least).collect()
        };
        let game = Game::random(&mut rng, DEPTH, players, &leaf);
        let text = game.text(&["player1", "player2", "player3", "player4"]);
        let tree = Tree::read_payoffs(&text, players).unwrap();
        let order = pick(&mut rng, &[Order::Left, Order::Right]);
        let play = Play { players, hero: None, is_from_the_right: order == Order::Right };
        let (truth, best) = game.solve(0, play);

        let rules = Rules::new().order(order).cut(pick(&mut rng, Cut::ALL));
        let pruning = pick(&mut rng, &[rules.algorithm(Algorithm::Shallow), rules.sum(6.into())]);
        for rules in [rules, pruning] {
            let found = tree.explain(&rules).unwrap();
            assert!(are(&truth, found.payoffs().unwrap()), "{text} under {}", found.rules());
            assert_eq!(best_index(&found), best, "{text} under {}", found.rules());
            pruned += usize::from(found.leaves_read().len() < tree.leaves());
        }
        if round % 4 == 0 {
            let hero = if let Game::Choice(Some(player), _) = game { player } else { 0 };
            let play = Play { hero: Some(hero), ..play };
            let (truth, best) = game.solve(0, play);
            let found = tree.explain(&rules.algorithm(Algorithm::Paranoid)).unwrap();
            assert!(are(&truth, found.payoffs().unwrap()), "{text} under {}", found.rules());
            assert_eq!(best_index(&found), best, "{text} under {}", found.rules());
            check_claims(&found, &|node| game.solve_at(node, play)[hero], &text);
        }
    }
    assert!(pruned > TREES / 5, "{pruned}");
}

fn proofs(found: &Explanation) -> Vec<String> {
    found.cutoffs().map(Cutoff::proof).collect()
}

#[test]
fn each_cutoff_shows_its_arithmetic() {
    let rules = Rules::new().bounds(0.into(), 10.into());
    assert_eq!(
        proofs(&explain("[chance(4, 8), chance(0.75: 1, 0.25: 9)]", rules)),
        ["C is at most 0.75 × 1 + 0.25 × 10 = 3.25, and MAX already has 6 at A"]
    );
    assert_eq!(
        proofs(&explain("[6, chance([1, 9], 8)]", rules))[0],
        "D is at most 1, and C stays above its α = 6 only if D is above (6 − 5) / 0.5 = 2"
    );
    let probed = "[5.5, chance([4, 9], [3, 8], [6, 2])]";
    let found = explain(probed, rules.algorithm(Algorithm::Star2));
    assert_eq!(leaves_read(&found), [0, 1, 3, 5]);
    assert_eq!(
        proofs(&found),
        ["C is at most 1/3 × 4 + 1/3 × 3 + 1/3 × 6 = 13/3, and MAX already has 5.5 at A"]
    );

    let tree = Tree::read_payoffs("[(3,3,3), [(1,7,1), (6,1,2)]]", 3).unwrap();
    assert_eq!(
        proofs(&tree.explain(&Rules::new().sum(9.into())).unwrap()),
        ["player 2 has 7 at C, so player 1 gets at most 9 − 7 = 2 there, and already has 3 at A"]
    );
}

#[test]
fn values_are_exact_until_they_say_otherwise() {
    let fields = |text: &str| {
        let found = crate::json(&explain(text, Rules::new()));
        [found["value"].clone(), found["exact"].clone()]
    };
    assert_eq!(fields("chance(1, 2, 2)"), [json!(5.0 / 3.0), json!("5/3")]);
    assert_eq!(fields("chance(0.1: 0.1, 0.9: 0.2)"), [json!(0.19), json!("19/100")]);
    let long = format!("{}1{}", "chance(1/7: ".repeat(30), ", 6/7: 0)".repeat(30));
    assert!(fields(&long)[1].is_null());
    assert!(explain(&long, Rules::new()).to_string().contains(", rounded"));
}

#[test]
fn a_tie_that_matters_is_noted() {
    let tree = Tree::read_payoffs("[[(1,2,6), (4,2,3)], (3,3,3)]", 3).unwrap();
    let found = |order| crate::json(&tree.explain(&Rules::new().order(order)).unwrap());
    assert_eq!(found(Order::Left)["value"], json!([3, 3, 3]));
    assert_eq!(found(Order::Right)["value"], json!([4, 2, 3]));
    assert!(found(Order::Left)["notes"][0].as_str().unwrap().contains("keeps the first"));
}

#[test]
fn rules_that_would_give_a_wrong_value_are_refused() {
    let rules = Rules::new();
    let payoffs = r#"[{"value": [1, 2, 6]}, {"value": [4, 2, 3]}]"#;
    for (text, rules, words) in [
        ("chance(3, 5)", rules.algorithm(Algorithm::AlphaBeta), "expectimax, star1 and star2"),
        ("chance(3, 5)", rules.bounds(0.into(), 4.into()), "outside the bounds"),
        ("chance(inf, -inf)", rules, "finite"),
        ("chance(3, 5)", rules.negamax(true), "negamax"),
        (payoffs, rules.sum(8.into()), "more than 8"),
        (payoffs, rules.algorithm(Algorithm::Pvs), "maxn, shallow and paranoid"),
    ] {
        let reason = Tree::read(text).unwrap().explain(&rules).unwrap_err().reason();
        assert!(reason.contains(words), "{text}: {reason}");
    }
}

#[test]
fn every_kind_is_written_in_every_format_and_compared() {
    let chance = Tree::read("[chance(4, 8), chance(0.75: 1, 0.25: 9)]").unwrap();
    let payoffs = Tree::read_payoffs("[(3,3,3), [(1,7,1), (6,1,2)]]", 3).unwrap();
    for (tree, algorithm, shown) in
        [(chance, Algorithm::Star1, "0.75"), (payoffs, Algorithm::Shallow, "7")]
    {
        let found = tree.explain(&Rules::new().algorithm(algorithm)).unwrap();
        for &format in Format::ALL {
            assert!(found.render(format).unwrap().contains(shown), "{format}");
        }
        let comparison = Comparison::of(&tree, &Rules::new()).unwrap();
        assert_eq!(comparison.leaves(algorithm), Some(tree.leaves() as f64 - 1.0));
    }
    let family = Family::new(3, 3).trials(5);
    for (family, all, fewer) in [
        (family.chance(true), Algorithm::Expectimax, Algorithm::Star2),
        (family.players(3), Algorithm::Maxn, Algorithm::Paranoid),
    ] {
        let comparison = Comparison::of_family(family, &Rules::new()).unwrap();
        assert_eq!(comparison.leaves(all), Some(27.0));
        assert!(comparison.leaves(fewer).unwrap() < 27.0);
    }
}

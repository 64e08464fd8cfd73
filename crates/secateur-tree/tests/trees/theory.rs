//! What is proved about these algorithms.

use std::collections::HashSet;

use fastrand::Rng;
use secateur_tree::{
    Algorithm, Comparison, Event, Exercise, Family, Order, Rules, Side, Subject, Tree,
};

use crate::leaves_read;
use crate::oracle::random_tree;

fn count(tree: &Tree, rules: Rules) -> usize {
    tree.explain(&rules).unwrap().leaves_read().len()
}

fn set(tree: &Tree, rules: Rules) -> HashSet<usize> {
    leaves_read(&tree.explain(&rules).unwrap()).into_iter().collect()
}

#[test]
fn the_best_ordering_reads_the_knuth_moore_minimum() {
    for (branching, depth) in (2..=5usize).flat_map(|b| (1..=6u32).map(move |d| (b, d))) {
        let exercise = Exercise::new(&vec![branching; depth as usize]);
        let minimum = branching.pow(depth.div_ceil(2)) + branching.pow(depth / 2) - 1;
        for exercise in [exercise.clone(), exercise.values(0..=3)] {
            assert_eq!(count(&exercise.tree().unwrap(), Rules::new().order(Order::Best)), minimum);
        }
    }
}

fn permutations(values: &mut [usize], fixed: usize, visit: &mut impl FnMut(&[usize])) {
    if fixed == values.len() {
        return visit(values);
    }
    for next in fixed..values.len() {
        values.swap(fixed, next);
        permutations(values, fixed + 1, visit);
        values.swap(fixed, next);
    }
}

#[test]
fn small_trees_have_exactly_the_expected_average() {
    for (branching, leaves, (numerator, denominator)) in
        [(2, 4, (11, 3)), (2, 8, (719, 105)), (3, 9, (521, 70))]
    {
        let (mut total, mut trees) = (0, 0);
        permutations(&mut (0..leaves).collect::<Vec<_>>(), 0, &mut |values| {
            // All of the first node's leaves are read, so their order does not matter.
            if values[..branching].is_sorted() {
                let tree = Tree::read_flat(&format!("{values:?}"), &[branching]).unwrap();
                (total, trees) = (total + count(&tree, Rules::new()), trees + 1);
            }
        });
        assert_eq!(total * denominator, trees * numerator);
    }
}

#[test]
fn larger_trees_have_the_expected_average() {
    for (branching, depth, trees, expected) in
        [(3, 4, 5000, 45.203), (4, 4, 3000, 112.74), (10, 6, 16, 58_719.0)]
    {
        let read = |seed| {
            count(&Exercise::new(&vec![branching; depth]).seed(seed).tree().unwrap(), Rules::new())
                as f64
        };
        let counts: Vec<f64> = (0..trees).map(read).collect();
        let mean = counts.iter().sum::<f64>() / trees as f64;
        let standard_error =
            counts.iter().map(|count| (count - mean).powi(2)).sum::<f64>().sqrt() / trees as f64;
        assert!((mean - expected).abs() < 4.0 * standard_error, "{mean} for {expected}");
    }
    assert_eq!(
        count(&Exercise::new(&[10; 6]).tree().unwrap(), Rules::new().order(Order::Best)),
        1999
    );
}

#[test]
fn sorting_worst_first_forces_every_leaf_only_up_to_depth_three() {
    let always_all = |depth: usize| {
        (0..200).all(|seed| {
            let tree = Exercise::new(&vec![2; depth]).seed(seed).tree().unwrap();
            count(&tree, Rules::new().order(Order::Worst)) == tree.leaves()
        })
    };
    assert_eq!([1, 2, 3, 4, 5].map(always_all), [true, true, true, false, false]);
}

#[test]
fn shallow_reads_a_superset_and_sss_a_subset() {
    let mut rng = Rng::with_seed(4);
    let (mut more, mut fewer) = (0, 0);
    for round in 0..3000 {
        let tree = Tree::read(&random_tree(&mut rng, 2 + round % 5).to_string()).unwrap();
        let rules = Rules::new().root(Side::ALL[rng.usize(..2)]);
        let [shallow, alphabeta, sss] = [Algorithm::Shallow, Algorithm::AlphaBeta, Algorithm::Sss]
            .map(|algorithm| set(&tree, rules.algorithm(algorithm)));
        assert!(shallow.is_superset(&alphabeta) && sss.is_subset(&alphabeta), "{tree}");
        assert!(tree.depth() > 3 || shallow == alphabeta, "{tree}");
        more += usize::from(shallow != alphabeta);
        fewer += usize::from(sss != alphabeta);
    }
    assert!(more > 100 && fewer > 100);
}

#[test]
fn alpha_only_rises_and_beta_only_falls() {
    let found = Exercise::new(&[3; 5]).tree().unwrap().explain(&Rules::new()).unwrap();
    let mut path = Vec::new();
    for step in found.steps().unwrap() {
        let (alpha, beta) = (step.alpha().unwrap(), step.beta().unwrap());
        // Against the parent's window on the way in, and then against the node's own.
        path.truncate(
            step.depth() + usize::from(!matches!(step.event(), Event::Enter | Event::Read)),
        );
        if let Some(&(old_alpha, old_beta)) = path.last() {
            assert!(alpha >= old_alpha && beta <= old_beta);
        }
        path.truncate(step.depth());
        path.push((alpha, beta));
    }
}

#[test]
fn a_deep_cutoff_comes_from_three_or_more_levels_up() {
    let found = Exercise::new(&[3; 6]).tree().unwrap().explain(&Rules::new()).unwrap();
    let deep = found.cutoffs().filter(|cutoff| cutoff.is_deep());
    let heights: HashSet<usize> = deep
        .map(|cutoff| cutoff.node().path().len() - cutoff.ancestor().unwrap().path().len())
        .collect();
    assert_eq!(heights, HashSet::from([3, 5]));
}

#[test]
fn the_best_ordering_sees_about_twice_as_deep() {
    let comparison = Comparison::of_family(Family::new(4, 6).trials(5), &Rules::new()).unwrap();
    let fields = serde_json::to_value(comparison).unwrap();
    let series = |name: &str| {
        fields["series"].as_array().unwrap().iter().find(|series| series["name"] == name).unwrap()
    };
    assert_eq!(fields["budget"], 127);
    assert_eq!(series("minimax")["depth_on_budget"], 3);
    assert_eq!(series("best")["depth_on_budget"], 6);
    assert_eq!(series("best")["leaves"], series("minimum")["leaves"]);
}

#[test]
fn a_comparison_shows_the_horizon() {
    let tree = Tree::read("A\n  grab = 9\n    -5\n    9\n  wait = 0\n    0\n    1").unwrap();
    let fields = serde_json::to_value(Comparison::of(&tree, &Rules::new()).unwrap()).unwrap();
    let expected = serde_json::json!([
        {"depth": 1, "value": 9, "best_move": 0},
        {"depth": 2, "value": 0, "best_move": 1},
    ]);
    assert_eq!(fields["horizon"], expected);
}

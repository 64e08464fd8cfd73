//! Every algorithm under every rule, against minimax written out here.

use fastrand::Rng;
use secateur_tree::{
    Algorithm, Bound, Cut, CutoffKind, Explanation, Fail, Node, Number, Order, Rules, Side, Step,
    Subject, Tree,
};
use serde_json::{Value, json};

use crate::leaves_read;

/// An uneven tree with many ties, and some decimals and infinities.
pub fn random_tree(rng: &mut Rng, depth: u32) -> Value {
    if depth > 0 && rng.u32(..8) > 0 {
        return (0..rng.u32(1..=3)).map(|_| random_tree(rng, depth - 1)).collect();
    }
    match rng.u32(..30) {
        0 => json!("inf"),
        1 => json!("-inf"),
        2 => json!(0.5),
        _ => json!(rng.i32(-3..=3)),
    }
}

fn minimax(tree: &Value, is_max: bool) -> Number {
    let Some(children) = tree.as_array() else {
        return tree.to_string().trim_matches('"').parse().unwrap();
    };
    let values = children.iter().map(|child| minimax(child, !is_max));
    if is_max { values.max() } else { values.min() }.unwrap()
}

struct Case<'a> {
    tree: &'a Value,
    found: Explanation,
}

impl Case<'_> {
    fn truth(&self, node: Node<'_>) -> Number {
        let subtree = node.path().iter().fold(self.tree, |tree, &index| &tree[index]);
        minimax(subtree, node.side() == Side::Max)
    }

    fn holds(&self, node: Node<'_>, bound: Bound, number: Number) -> bool {
        match bound {
            Bound::Exact => self.truth(node) == number,
            Bound::AtLeast => self.truth(node) >= number,
            Bound::AtMost => self.truth(node) <= number,
            _ => unreachable!("{bound}"),
        }
    }

    fn check(&self, (alpha, beta): (Number, Number), order: Order) {
        let (found, context) = (&self.found, format!("{} under {}", self.tree, self.found.rules()));
        let (truth, value) = (self.truth(found.root()), found.value());
        assert!(self.holds(found.root(), value.bound(), value.number()), "{context}");
        assert_eq!(value.number(), value.number().to_string().parse().unwrap(), "{context}");
        let is_inside = (alpha < truth || alpha == Number::NEG_INFINITY)
            && (truth < beta || beta == Number::INFINITY);
        assert!(!is_inside || value.bound() == Bound::Exact, "{context}");

        for step in found.steps().unwrap() {
            let claim = step.node().value().unwrap();
            assert!(self.holds(step.node(), claim.bound(), claim.number()), "{context}");
            if let (Some(bound), Some(number)) = (step.bound(), step.value()) {
                assert!(self.holds(step.node(), bound, number), "{step:?} of {context}");
            }
        }
        if value.bound() == Bound::Exact {
            self.check_best_line(truth, order, &context);
        } else if let Some(best) = found.best_move() {
            assert!(self.holds(best, value.bound(), value.number()), "{context}");
        }
    }

    /// The line keeps the value down to a leaf, and starts with the first move searched that does.
    fn check_best_line(&self, truth: Number, order: Order, context: &str) {
        let line = self.found.best_line();
        assert!(line.iter().all(|&node| self.truth(node) == truth), "{context}");
        let end = line.last().copied().unwrap_or(self.found.root());
        assert!(self.found.leaves_read().any(|leaf| leaf == end), "{context}");

        let mut equals = self.found.root().children().filter(|&child| self.truth(child) == truth);
        let first = if order == Order::Right { equals.last() } else { equals.next() };
        assert_eq!(self.found.best_move(), first, "{context}");
    }
}

pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

#[test]
fn every_algorithm_under_every_rule_agrees_with_minimax() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..4000 {
        let tree = random_tree(&mut rng, 5);
        let read = Tree::read(&tree.to_string()).unwrap();
        let low = rng.i32(-4..=3);
        let windows = [
            (Number::NEG_INFINITY, Number::INFINITY),
            (low.into(), (low + rng.i32(1..=4)).into()),
            (low.into(), Number::INFINITY),
        ];
        let (window, order) = (pick(&mut rng, &windows), pick(&mut rng, &Order::ALL[..4]));
        let usual = Rules::new()
            .root(pick(&mut rng, Side::ALL))
            .order(order)
            .alpha(window.0)
            .beta(window.1)
            .all_steps(true);
        let unusual = usual.cut(pick(&mut rng, Cut::ALL)).fail(pick(&mut rng, Fail::ALL));
        for &algorithm in crate::plain_algorithms() {
            let rules =
                if matches!(algorithm, Algorithm::Mtdf | Algorithm::Sss) { usual } else { unusual };
            let found = read.explain(&rules.algorithm(algorithm)).unwrap();
            Case { tree: &tree, found }.check(window, order);
        }
    }
}

#[test]
fn the_quick_value_is_the_explained_one() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..3000 {
        let tree = Tree::read(&random_tree(&mut rng, 5).to_string()).unwrap();
        let rules = Rules::new()
            .root(pick(&mut rng, Side::ALL))
            .algorithm(pick(&mut rng, Algorithm::ALL))
            .cut(pick(&mut rng, Cut::ALL))
            .fail(pick(&mut rng, Fail::ALL))
            .order(pick(&mut rng, Order::ALL))
            .alpha(pick(&mut rng, &[Number::NEG_INFINITY, Number::NEG_INFINITY, 0.into()]))
            .depth(rng.usize(4..8));
        let explained = tree.explain(&rules).map(|found| found.value());
        assert_eq!(tree.value(&rules).ok(), explained.ok(), "{tree} under {rules}");
    }
}

#[test]
fn what_a_proof_says_is_secured_is_secured() {
    let mut rng = Rng::with_seed(3);
    let mut checked = 0;
    for _ in 0..1000 {
        let tree = random_tree(&mut rng, 5);
        let rules = Rules::new().fail(pick(&mut rng, Fail::ALL));
        let case = Case { tree: &tree, found: crate::explain(&tree.to_string(), rules) };
        for cutoff in case.found.cutoffs() {
            let proof = cutoff.proof();
            let Some((_, secured)) = proof.split_once("already has ") else { continue };
            let (number, name) = secured.split_once(" at ").unwrap();
            let mut nodes = case.found.steps().unwrap().map(Step::node);
            let holder = nodes.find(|node| node.name() == name).unwrap();
            let bound =
                if cutoff.kind() == CutoffKind::Beta { Bound::AtMost } else { Bound::AtLeast };
            assert!(case.holds(holder, bound, number.parse().unwrap()), "{proof} in {tree}");
            checked += 1;
        }
    }
    assert!(checked > 1000);
}

#[test]
fn each_rule_changes_the_search() {
    let tree = secateur_tree::Exercise::new(&[3; 5]).values(0..=9).seed(1).tree().unwrap();
    let trace = |rules: Rules| {
        let found = tree.explain(&rules).unwrap();
        let values: Vec<_> = found.steps().unwrap().map(Step::value).collect();
        (leaves_read(&found), values)
    };
    let usual = Rules::new();
    let others = [
        usual.root(Side::Min),
        usual.cut(Cut::Gt),
        usual.fail(Fail::Hard),
        usual.alpha(2.into()).beta(3.into()),
    ];
    let orders = Order::ALL[1..4].iter().map(|&order| usual.order(order));
    let algorithms = crate::plain_algorithms().iter().map(|&algorithm| usual.algorithm(algorithm));
    for rules in others.into_iter().chain(orders).chain(algorithms).filter(|rules| *rules != usual)
    {
        assert_ne!(trace(rules), trace(usual), "{rules}");
    }
}

#[test]
fn negamax_is_the_same_search_with_each_movers_own_numbers() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..300 {
        let tree = Tree::read(&random_tree(&mut rng, 4).to_string()).unwrap();
        let rules = Rules::new()
            .root(pick(&mut rng, Side::ALL))
            .algorithm(pick(&mut rng, crate::plain_algorithms()));
        let [plain, turned] =
            [rules, rules.negamax(true)].map(|rules| tree.explain(&rules).unwrap());
        assert_eq!((plain.value(), leaves_read(&plain)), (turned.value(), leaves_read(&turned)));
        assert!(turned.cutoffs().all(|cutoff| cutoff.kind() == CutoffKind::Beta));
        for (step, seen) in plain.steps().unwrap().zip(turned.steps().unwrap()) {
            let expected = match step.node().side() {
                Side::Max => [step.value(), step.alpha(), step.beta()],
                _ => {
                    [step.value(), step.beta(), step.alpha()].map(|each| each.map(|number| -number))
                }
            };
            assert_eq!([seen.value(), seen.alpha(), seen.beta()], expected, "{tree}");
        }
    }
}

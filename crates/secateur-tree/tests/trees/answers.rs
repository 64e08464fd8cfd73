//! Marking students' answers.

use secateur_tree::{
    Algorithm, Answer, Cut, Exercise, Fail, Marks, Order, Rules, Side, Subject, Tree,
};

use crate::leaves_read;

fn check(tree: &str, answer: &Answer) -> Marks {
    answer.check(&Tree::read(tree).unwrap(), &Rules::new()).unwrap()
}

const TREE: &str = "[[[3,5],[6,9]],[[1,2],[0,-1]]]";

#[test]
fn what_is_pruned_can_be_named_in_any_way() {
    let ways: [&[&str]; 6] = [
        &["K", "G"],
        &["k", "n", "o"],
        &["9", "0", "-1"],
        &["#3", "#6", "#7"],
        &["E-K", "C->G"],
        &["/0/1/1", "/1/1"],
    ];
    for pruned in ways {
        let marks = check(TREE, &Answer::new().value(5.into()).best_move("B").pruned(pruned));
        assert!(marks.is_right() && marks.convention().is_none(), "{marks}");
    }
}

#[test]
fn the_first_mistake_is_the_earliest_in_the_search() {
    let first = |answer: Answer| check(TREE, &answer).first_mistake().unwrap().reason().to_owned();
    let wrong_at_the_end = Answer::new().value(2.into()).best_move("C");
    assert_eq!(first(wrong_at_the_end.clone()), "A is 5, not 2");
    assert_eq!(
        first(wrong_at_the_end.clone().pruned(["9", "0"])),
        "O = -1 is pruned, with all of G: C is at most 2, and MAX already has 5 at A"
    );
    assert_eq!(
        first(wrong_at_the_end.clone().pruned(["5"])),
        "I = 5 is not pruned: the search comes to it with α = 3 and β = ∞, so α ≥ β does not hold"
    );
    assert_eq!(
        first(wrong_at_the_end.clone().pruned(["9"]).value_at("E", 9.into())),
        "E is at least 6, so it returns 6, not 9"
    );
    assert_eq!(
        first(wrong_at_the_end.alpha_at("E", 6.into()).beta_at("C", 5.into())),
        "the search leaves C with β = 2, not 5"
    );
}

#[test]
fn a_move_is_right_if_it_attains_the_value() {
    assert!(check("[[3,5],[3,4]]", &Answer::new().best_move("1")).is_right());
    let marks = check("[[3,5],[3,2]]", &Answer::new().best_move("C"));
    assert!(marks.first_mistake().unwrap().reason().contains("only as a bound"), "{marks}");
}

#[test]
fn an_answer_by_another_convention_is_recognised() {
    let tree = Exercise::new(&[3; 4]).values(0..=9).seed(2).tree().unwrap();
    let usual = Rules::new();
    for rules in [
        usual.cut(Cut::Gt),
        usual.algorithm(Algorithm::Shallow),
        usual.order(Order::Right),
        usual.root(Side::Min).cut(Cut::Gt),
    ] {
        let read = leaves_read(&tree.explain(&rules).unwrap());
        let pruned =
            (0..tree.leaves()).filter(|leaf| !read.contains(leaf)).map(|leaf| format!("#{leaf}"));
        let marks = Answer::new().pruned(pruned).check(&tree, &usual).unwrap();
        assert_eq!((marks.is_right(), marks.convention()), (false, Some(&rules)));
    }
    let clamped = check("[[3,5],[2,9]]", &Answer::new().value_at("C", 3.into()));
    assert_eq!(clamped.convention(), Some(&usual.fail(Fail::Hard)));
    assert_eq!(check("[[3,5],[2,9]]", &Answer::new().value(9.into())).convention(), None);
}

#[test]
fn an_unclear_answer_is_refused() {
    let tree = Tree::read("[[3,5],[3,9]]").unwrap();
    for (answer, words) in [
        (Answer::new(), "empty"),
        (Answer::new().pruned(["3"]), "the leaves D and F are all 3"),
        (Answer::new().pruned(["Z"]), "no node is `Z`"),
        (Answer::new().pruned(["B-G"]), "no node is `B-G`"),
        (Answer::new().best_move("2"), "which has B and C"),
    ] {
        let message = answer.check(&tree, &Rules::new()).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

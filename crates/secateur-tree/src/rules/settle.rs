//! Fitting the rules to what is searched.

use super::{Chosen, Rules};
use crate::read::MIN_FIRST;
use crate::text::{listed, quoted};
use crate::tree::Kind;
use crate::{Algorithm, Error, Number, Role, Side, Tree};

impl Kind {
    /// The searches that differ on such a tree. The first reads every leaf.
    pub(crate) fn algorithms(self) -> &'static [Algorithm] {
        match self {
            Self::Plain => &Algorithm::ALL[..6],
            Self::Chance => &[Algorithm::Expectimax, Algorithm::Star1, Algorithm::Star2],
            Self::Payoffs => &[Algorithm::Maxn, Algorithm::Shallow, Algorithm::Paranoid],
        }
    }

    /// The usual search that prunes, and finds the same value as the one that does not.
    pub(crate) fn pruning(self) -> Algorithm {
        [Algorithm::AlphaBeta, Algorithm::Star1, Algorithm::Shallow][self as usize]
    }
}

impl Rules {
    /// These rules with all that they leave to `tree` filled in, and the notes for the user. A game
    /// has no tree.
    pub(crate) fn settle(mut self, tree: Option<&Tree>) -> Result<(Self, Vec<String>), Error> {
        let mut notes = tree.map(|tree| tree.notes().to_vec()).unwrap_or_default();
        self.settle_algorithm(tree.map_or(Kind::Plain, Tree::kind), &mut notes)?;
        if let Some(tree) = tree {
            self.settle_root(tree, &mut notes)?;
            if tree.kind() != Kind::Plain {
                self.settle_limits(tree)?;
            }
        }
        self.validate()?;
        Ok((Self { chosen: Chosen::default(), ..self }, notes))
    }

    fn settle_algorithm(&mut self, kind: Kind, notes: &mut Vec<String>) -> Result<(), Error> {
        use Algorithm::{AlphaBeta, Expectimax, Maxn, Minimax, Paranoid, Shallow, Star1, Star2};
        let asked = self.algorithm;
        let is_left_open = asked == AlphaBeta && !self.chosen.algorithm;
        self.algorithm = match (kind, asked) {
            _ if kind.algorithms().contains(&asked) => asked,
            (Kind::Plain, _) => {
                let same = if matches!(asked, Expectimax | Maxn) { Minimax } else { AlphaBeta };
                let lack = match asked {
                    Maxn | Paranoid => {
                        "are no payoffs: write a leaf as (1, 2, 6), and give --players"
                    }
                    _ => "is no chance node: write one as chance(3, 5)",
                };
                notes.push(format!("{asked} is {same} here, since there {lack}"));
                same
            }
            (Kind::Chance, _) if is_left_open && self.bounds.is_some() => Star1,
            _ if is_left_open || matches!(asked, Minimax | Expectimax) => kind.algorithms()[0],
            _ => {
                let what = if kind == Kind::Chance { "with chance nodes" } else { "with payoffs" };
                let others = listed(kind.algorithms().iter().map(Algorithm::to_string), usize::MAX);
                return Err(Error::refused(format!(
                    "{asked} cannot search a tree {what}, as {others} can"
                )));
            }
        };
        let algorithm = self.algorithm;
        if self.bounds.take_if(|_| !matches!(algorithm, Star1 | Star2)).is_some() {
            notes.push(format!(
                "the bounds play no part in {algorithm}: they are for star1 and star2"
            ));
        }
        if self
            .sum
            .take_if(|_| kind != Kind::Payoffs || !matches!(algorithm, Maxn | Shallow))
            .is_some()
        {
            notes.push(format!("the sum plays no part in {algorithm}: it is for max^n"));
        }
        if self.negamax && kind != Kind::Plain && algorithm != Paranoid {
            return Err(Error::refused(format!(
                "negamax shows a search of MAX and MIN, not {algorithm}"
            )));
        }
        Ok(())
    }

    fn settle_root(&mut self, tree: &Tree, notes: &mut Vec<String>) -> Result<(), Error> {
        if tree.players().is_some() {
            let cause = "with payoffs the root is not MIN: to let another start, write player2(…)";
            return if self.root_is_max() { Ok(()) } else { Err(Error::refused(cause)) };
        }
        let side = |id| match tree.role(id)? {
            Role::Max | Role::Player(1) => Some(Side::Max),
            Role::Min | Role::Player(_) => Some(Side::Min),
            Role::Chance => None,
        };
        let name = |side| crate::text::player(side == Side::Max);
        match side(0) {
            Some(stated) if stated != self.root && self.chosen.root => {
                let (stated, asked) = (name(stated), self.root);
                let cause =
                    format!("the tree says that {stated} moves at the root, but --root is {asked}");
                return Err(Error::refused(cause));
            }
            Some(stated) => self.root = stated,
            None if self.root == Side::Min => notes.retain(|note| !note.ends_with(MIN_FIRST)),
            None if tree.role(0).is_none() && !self.chosen.root && side(1) == Some(Side::Max) => {
                notes.push(
                    "the root has no role, so MAX moves there and then again: see --root".into(),
                );
            }
            None => {}
        }
        Ok(())
    }

    /// Takes the bounds and the sum from the leaves, or holds the leaves against them.
    fn settle_limits(&mut self, tree: &Tree) -> Result<(), Error> {
        let (mut low, mut high) = (Number::INFINITY, Number::NEG_INFINITY);
        let mut most = Number::NEG_INFINITY;
        let has_sum = tree.players().is_some()
            && (self.sum.is_some() || self.algorithm == Algorithm::Shallow);
        for (id, worth) in tree.leaf_worths() {
            let refuse = |why: String| {
                Err(Error::refused(format!(
                    "the leaf {} is {worth}, {why}",
                    quoted(&tree.name(id))
                )))
            };
            for &number in worth.numbers() {
                (low, high) = (low.min(number), high.max(number));
            }
            if (tree.has_chance() || has_sum) && !(low.is_finite() && high.is_finite()) {
                return refuse("but averages and sums need finite leaves".to_owned());
            }
            if let Some((least, greatest)) =
                self.bounds.filter(|bounds| low < bounds.0 || high > bounds.1)
            {
                return refuse(format!("outside the bounds from {least} to {greatest}"));
            }
            if has_sum {
                most = most
                    .max(worth.numbers().iter().fold(Number::ZERO, |sum, &each| sum.plus(each)));
                if let Some(sum) = self.sum.filter(|&sum| most > sum) {
                    return refuse(format!("which sums to more than {sum}"));
                }
            }
        }
        if matches!(self.algorithm, Algorithm::Star1 | Algorithm::Star2) {
            self.bounds.get_or_insert((low, high));
        } else if has_sum {
            self.sum.get_or_insert(most);
        }
        Ok(())
    }
}

//! How a tree is stored.

use std::iter;
use std::sync::OnceLock;

use string_interner::{DefaultStringInterner, DefaultSymbol};

use super::{Names, Pool, Word};
use crate::{Error, Number, Role};

/// The nodes in preorder: a node's id is its place, and its subtree follows it. What only some
/// nodes have is listed by id, up to the last that has it, so a plain tree pays for none of that.
#[derive(Debug, Default)]
pub struct Nodes {
    pub words: Vec<Word>,
    pub pool: Pool,
    pub depth: usize,
    pub estimates: Vec<Word>,
    pub roles: Vec<Option<Role>>,
    /// The probability of the edge above.
    pub weights: Vec<Word>,
    pub has_chance: bool,
    /// A list for each player.
    pub payoffs: Vec<Vec<Word>>,
    /// As symbols of `texts`.
    pub labels: Vec<Option<DefaultSymbol>>,
    pub texts: DefaultStringInterner,
    pub notes: Vec<String>,
    pub names: OnceLock<Names>,
    /// How many leaves come before each block of ids, and then how many there are.
    pub leaves_before: OnceLock<Vec<u32>>,
}

impl Nodes {
    #[inline]
    pub fn end(&self, id: usize) -> usize {
        id + self.words[id].size()
    }

    #[inline]
    pub fn children(&self, id: usize) -> impl Iterator<Item = usize> + Clone {
        let end = self.end(id);
        let within = move |child: usize| (child < end).then_some(child);
        iter::successors(within(id + 1), move |&child| within(self.end(child)))
    }

    /// A leaf has none, whatever it is called.
    #[inline]
    pub fn role(&self, id: usize) -> Option<Role> {
        self.roles.get(id)?.filter(|_| self.words.get(id).is_none_or(|word| !word.is_number()))
    }

    pub fn set_role(&mut self, id: usize, role: Role) {
        self.roles.resize(self.roles.len().max(id + 1), None);
        self.roles[id] = Some(role);
    }

    pub fn probability(&self, id: usize) -> Option<Number> {
        self.pool.unpack(*self.weights.get(id)?)
    }

    /// Takes away the labels that only say who moves, so that a tree has the same names when it is
    /// written out and read again. In a plain tree `max#2` is a name that answers may rely on.
    pub fn drop_role_labels(&mut self) {
        if !self.has_chance && self.payoffs.is_empty() {
            return;
        }
        for (label, role) in self.labels.iter_mut().zip(&self.roles) {
            let text = label.and_then(|label| self.texts.resolve(label));
            if text.zip(*role).is_some_and(|(text, role)| text.eq_ignore_ascii_case(&role.word())) {
                *label = None;
            }
        }
    }

    /// Whether the leaves and the roles agree on who plays.
    pub fn check_players(&self) -> Result<(), Error> {
        let players = self.payoffs.len();
        if let Some(first) = self.payoffs.first() {
            let has_payoffs = |id: usize| first.get(id).is_some_and(|word| word.is_number());
            if (0..self.words.len()).any(|id| self.words[id].is_number() && !has_payoffs(id)) {
                return Err(Error::refused("some leaves have payoffs, and others a single number"));
            }
        }
        (0..self.roles.len()).filter_map(|id| self.role(id)).try_for_each(|role| {
            Err(Error::refused(match role {
                Role::Player(0) => "players are counted from 1".to_owned(),
                Role::Player(number) if players == 0 && number > 2 => format!(
                    "{role} needs a payoff: write each leaf as (1, 2, 6), and give --players"
                ),
                Role::Player(number) if players > 0 && usize::from(number) > players => {
                    format!("there is no {role}, since each leaf has {players} payoffs")
                }
                Role::Max | Role::Min if players > 0 => format!(
                    "with payoffs there is no {role}: write player1(…), or leave the roles out"
                ),
                _ => return Ok(()),
            }))
        })
    }
}

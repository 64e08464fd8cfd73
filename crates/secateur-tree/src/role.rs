//! Who moves at a node.

use std::fmt;

use serde::{Serialize, Serializer};

/// Who moves at a node. It displays as `MAX`, `MIN`, `chance` or `player 2`.
///
/// ```
/// use secateur_tree::{Node, Role, Rules, Subject, Tree};
///
/// let explanation = Tree::read("min(chance(3, 5), [2, 9])")?.explain(&Rules::new())?;
/// assert_eq!(explanation.root().role(), Role::Min);
/// assert!(explanation.root().children().map(Node::role).eq([Role::Chance, Role::Max]));
/// # Ok::<(), secateur_tree::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// The player who wants a large value.
    Max,
    /// The player who wants a small value.
    Min,
    /// No one: each child has a probability.
    Chance,
    /// One of the players who each have a payoff, counting from 1.
    Player(u8),
}

impl Role {
    /// As it stands before a node's children: `max`, `min`, `chance` or `player2`.
    pub(crate) fn word(self) -> String {
        self.to_string().to_lowercase().replace(' ', "")
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Max => f.write_str("MAX"),
            Self::Min => f.write_str("MIN"),
            Self::Chance => f.write_str("chance"),
            Self::Player(number) => write!(f, "player {number}"),
        }
    }
}

/// As the `type` of a node is written: `"max"`, `"min"`, `"chance"` or `"player 2"`.
impl Serialize for Role {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string().to_lowercase())
    }
}

/// Where a node stands in the order of play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Turn {
    /// Who moves, or would if this were no leaf or chance node. MAX is 0, and MIN is 1.
    pub player: u8,
    pub is_chance: bool,
}

impl Turn {
    #[inline]
    pub fn of_side(is_max: bool) -> Self {
        Self { player: u8::from(!is_max), is_chance: false }
    }

    /// This turn, at a node that may have a role of its own.
    #[inline]
    pub fn unless_stated(self, role: Option<Role>) -> Self {
        match role {
            None => self,
            Some(Role::Chance) => Self { is_chance: true, ..self },
            Some(Role::Max) => Self::of_side(true),
            Some(Role::Min) => Self::of_side(false),
            Some(Role::Player(number)) => Self { player: number - 1, is_chance: false },
        }
    }

    /// The turn at a child with no role of its own. Chance takes no turn.
    pub fn next(self, players: usize) -> Self {
        let player = usize::from(self.player) + usize::from(!self.is_chance);
        Self { player: (player % players) as u8, is_chance: false }
    }

    pub fn role(self, has_payoffs: bool) -> Role {
        match self.player {
            _ if self.is_chance => Role::Chance,
            player if has_payoffs => Role::Player(player + 1),
            0 => Role::Max,
            _ => Role::Min,
        }
    }
}

//! What the textbook searches go through.

use crate::Error;

/// A node of a tree, read only when a search gets there.
///
/// ```
/// use secateur::Error;
/// use secateur::textbook::{Contents, Tree, minimax};
///
/// /// The players take turns adding a letter, until the word has three.
/// struct Word(String);
///
/// impl Tree for Word {
///     type Value = String;
///
///     fn read(&self) -> Result<Contents<String, impl Iterator<Item = Self>>, Error> {
///         Ok(match self.0.len() {
///             3 => Contents::Leaf(self.0.clone()),
///             _ => Contents::Children(('a'..='c').map(|c| Word(format!("{}{c}", self.0)))),
///         })
///     }
/// }
///
/// assert_eq!(minimax(Word(String::new()), true)?, "cac");
/// # Ok::<(), Error>(())
/// ```
pub trait Tree: Sized {
    /// What a leaf is worth to MAX. Any two values must compare, which rules out NaN.
    type Value: Clone + PartialOrd;

    /// The value of a leaf, or the children of any other node. A search takes from the iterator
    /// only the children that it visits.
    ///
    /// # Errors
    /// Any error ends the search. [`Error::Game`] carries one of the tree's own.
    fn read(&self) -> Result<Contents<Self::Value, impl Iterator<Item = Self>>, Error>;

    /// Whether the player who moved to this node moves again, in an extra turn.
    fn is_extra_turn(&self) -> bool {
        false
    }

    /// Whether MAX moves here, given who moved at the parent.
    fn is_max(&self, parent_is_max: bool) -> bool {
        if self.is_extra_turn() { parent_is_max } else { !parent_is_max }
    }
}

/// What a node holds.
#[derive(Clone, Debug)]
pub enum Contents<V, C> {
    /// A value: the search goes no deeper.
    Leaf(V),
    /// At least one child, in the order in which to search them.
    Children(C),
}

/// A tree written out in full, like the nested list `[[3, 5], [2, 9]]`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Nested<V> {
    /// A value.
    Leaf(V),
    /// A choice between subtrees.
    Node(Vec<Self>),
}

impl<V> Nested<V> {
    /// A choice between subtrees.
    pub fn node(children: impl IntoIterator<Item = Self>) -> Self {
        Self::Node(children.into_iter().collect())
    }

    /// A choice between values.
    pub fn leaves(values: impl IntoIterator<Item = V>) -> Self {
        Self::node(values.into_iter().map(Self::Leaf))
    }
}

impl<V: Clone + PartialOrd> Tree for &Nested<V> {
    type Value = V;

    fn read(&self) -> Result<Contents<V, impl Iterator<Item = Self>>, Error> {
        Ok(match *self {
            Nested::Leaf(value) => Contents::Leaf(value.clone()),
            Nested::Node(children) => Contents::Children(children.iter()),
        })
    }
}

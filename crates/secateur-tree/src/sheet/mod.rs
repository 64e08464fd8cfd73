//! The lecturer's kit: variants of an exercise, and the marks for a class's answers to them.

mod columns;
mod marking;
mod print;
mod read;
mod report;
mod spreadsheet;

use crate::{Rules, Tree};

pub use read::read_variants;
pub use report::MarkSheet;

/// The trees that a class is set, each with its name and rules. They come from an
/// [`Exercise`](crate::Exercise), from their own text, or from one tree for all.
///
/// ```
/// use secateur_tree::{Format, Rules, Variants};
///
/// let variants = Variants::read("# Variant A\n[[3,5],[2,9]]\n# Variant B\n[[1,8],[6,4]]")?;
/// let marks = variants.mark("name,variant,value,pruned\nAda,A,3,9\nBo,B,6,-", &Rules::new())?;
/// assert!(marks.points().eq([Some(2), Some(1)]));
/// assert!(marks.render(Format::Csv)?.contains("A is 4, not 6"));
/// # Ok::<(), secateur_tree::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Variants(pub(crate) Vec<Variant>);

#[derive(Clone, Debug)]
pub(crate) struct Variant {
    /// A lone tree has none.
    pub name: Option<String>,
    pub seed: Option<u64>,
    pub tree: Tree,
    pub rules: Rules,
}

impl Variants {
    /// The trees, in order.
    pub fn trees(&self) -> impl ExactSizeIterator<Item = &Tree> {
        self.0.iter().map(|variant| &variant.tree)
    }
}

impl From<Tree> for Variants {
    fn from(tree: Tree) -> Self {
        Self(vec![Variant { name: None, seed: None, tree, rules: Rules::new() }])
    }
}

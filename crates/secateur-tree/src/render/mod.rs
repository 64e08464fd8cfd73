//! An explanation in each format.

mod output;
mod steps;
mod text;

use std::fmt;

use crate::draw::sketch::Sketch;
use crate::{Error, Explanation, Format, Rules, Side, Subject, Tree, draw};
pub use output::{joined, json};
pub use steps::{needs_all_steps, row};
pub use text::notes;

impl Explanation {
    /// The explanation as text, data, a picture or the step table, with a final line feed.
    ///
    /// ```
    /// use secateur_tree::{Format, Rules, Subject, Tree};
    ///
    /// let explanation = Tree::read("[[3,5],[2,9]]")?.explain(&Rules::new())?;
    /// assert!(explanation.render(Format::Json)?.starts_with(r#"{"value":3,"#));
    /// # Ok::<(), secateur_tree::Error>(())
    /// ```
    ///
    /// # Errors
    /// For Markdown and CSV, if not every step was [kept](Rules::all_steps). For those and JSON,
    /// past 250 MB.
    pub fn render(&self, format: Format) -> Result<String, Error> {
        match format {
            Format::Text => Ok(text::write(self)),
            Format::Json => json(self),
            Format::Svg | Format::Dot | Format::Tikz => draw::search(self, None, format),
            Format::Markdown => steps::markdown(self),
            Format::Csv => steps::csv(self),
        }
    }

    /// The picture after the first `count` [steps](Self::steps), as text, SVG, DOT or `TikZ`. The
    /// nodes keep their places from step to step.
    ///
    /// ```
    /// use secateur_tree::{Format, Rules, Subject, Tree};
    ///
    /// let explanation = Tree::read("[[3,5],[2,9]]")?.explain(&Rules::new())?;
    /// assert!(explanation.render_step(3, Format::Tikz)?.contains("Read the leaf D: 3."));
    /// # Ok::<(), secateur_tree::Error>(())
    /// ```
    ///
    /// # Errors
    /// For any other format, if there are fewer steps, or if they were not all
    /// [kept](Rules::all_steps).
    pub fn render_step(&self, count: usize, format: Format) -> Result<String, Error> {
        draw::search(self, Some(count), format)
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&text::write(self))
    }
}

impl Tree {
    /// The tree as a question: a picture with no answers in it.
    ///
    /// ```
    /// use secateur_tree::{Format, Side, Tree};
    ///
    /// let picture = Tree::read("[[3,5],[2,9]]")?.draw(Side::Min, Format::Svg)?;
    /// assert!(picture.contains("MIN moves first"));
    /// # Ok::<(), secateur_tree::Error>(())
    /// ```
    ///
    /// # Errors
    /// For a format other than SVG, DOT and `TikZ`, if the tree names another root, or if it is
    /// too large to search.
    pub fn draw(&self, root: Side, format: Format) -> Result<String, Error> {
        draw::sketches(&[Sketch::unsolved(&self.explain(&Rules::new().root(root))?)], format, false)
    }
}

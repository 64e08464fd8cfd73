//! An explanation in each format.

mod output;
mod steps;
mod text;

use std::fmt;

use crate::{Error, Explanation, Format, Rules, Side, Subject, Tree, draw};
pub use output::json;
pub use steps::{needs_all_steps, row};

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
            Format::Svg => Ok(draw::svg(self)),
            Format::Dot => Ok(draw::dot(self)),
            Format::Markdown => steps::markdown(self),
            Format::Csv => steps::csv(self),
        }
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
    /// For a format other than SVG and DOT, or if the tree is too large to search.
    pub fn draw(&self, root: Side, format: Format) -> Result<String, Error> {
        let draw = match format {
            Format::Svg => draw::svg_question,
            Format::Dot => draw::dot_question,
            _ => {
                let cause = format!("without its key a tree is drawn as svg or dot, not {format}");
                return Err(Error::refused(cause));
            }
        };
        Ok(draw(&self.explain(&Rules::new().root(root))?))
    }
}

//! What the web page needs besides the public API. It may change in any release.

pub use crate::compare::Panels;
pub use crate::draw::Scene;
pub use crate::tree::Edit;

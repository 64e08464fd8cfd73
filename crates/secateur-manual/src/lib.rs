//! Runs the manual's code with the tests. A published crate could not, since its package holds no
//! file from outside its folder.

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/board.md")]
#[doc = include_str!("../../../docs/databases.md")]
#[doc = include_str!("../../../docs/dice.md")]
#[doc = include_str!("../../../docs/engine.md")]
#[doc = include_str!("../../../docs/learning.md")]
#[doc = include_str!("../../../docs/matches.md")]
#[doc = include_str!("../../../docs/sharing.md")]
#[doc = include_str!("../../../docs/solving.md")]
#[doc = include_str!("../../../docs/strategies.md")]
struct Manual;

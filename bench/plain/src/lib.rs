//! Games as an ordinary programmer would write them, for the benchmarks.

#[cfg(feature = "boards")]
mod boards;
mod games;

pub use games::{Breakthrough, Cell, Clobber, ConnectFour, Domineering, DotsAndBoxes, Hex};

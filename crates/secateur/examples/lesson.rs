//! The first lesson in alpha-beta: prints 3, without reading the leaf 9.
//!
//! MAX gets 3 by going left. On the right MIN can answer with 2, so whatever else is there,
//! MAX will not go that way.

use secateur::textbook::{Nested, alphabeta};

fn main() -> Result<(), secateur::Error> {
    let tree = Nested::node([Nested::leaves([3, 5]), Nested::leaves([2, 9])]);
    let value = alphabeta(&tree, i32::MIN, i32::MAX, true)?;
    println!("{value}");
    Ok(())
}

//! The command line of Secateur.

fn main() {}

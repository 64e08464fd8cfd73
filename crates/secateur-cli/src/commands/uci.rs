//! `secateur uci`

use std::io;

use crate::failure::Result;
use crate::uci;

/// Play chess through the Universal Chess Interface, for a chess GUI
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  secateur uci
  printf 'position startpos moves e2e4\\ngo depth 8\\n' | secateur uci")]
pub struct Uci {}

impl Uci {
    pub fn run() -> Result {
        uci::serve(io::stdin().lock())
    }
}

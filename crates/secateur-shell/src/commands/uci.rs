//! `secateur uci`

use crate::failure::Result;
use crate::program::Program;

/// Play chess through the Universal Chess Interface, for a chess GUI
#[derive(clap::Args)]
pub struct Uci {}

impl Uci {
    pub fn run(program: &Program) -> Result {
        program.chess.map_or(Ok(()), |chess| Ok((chess.serve)()?))
    }
}

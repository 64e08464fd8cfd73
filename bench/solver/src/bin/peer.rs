//! `connect-four-ai`, with no book, answering as `secateur solve --file - --fresh --json` does.

use std::error::Error;
use std::io::stdin;
use std::time::Instant;

use connect_four_ai::{Position, Solver};

fn main() -> Result<(), Box<dyn Error>> {
    let mut solver = Solver::empty();
    for line in stdin().lines() {
        let position = Position::from_moves(&line?)?;
        solver.reset();
        let started = Instant::now();
        let score = solver.solve(&position);
        let seconds = started.elapsed().as_secs_f64();
        let nodes = solver.explored_positions;
        println!(r#"{{"score":{score},"nodes":{nodes},"seconds":{seconds}}}"#);
    }
    Ok(())
}

//! Solves Six Men's Morris whole, and verifies the result.
//!
//! `cargo run --release -p secateur-manual --example morris -- morris.db`. With `plain` after the
//! file's name, it goes by the four rules alone and knows no symmetry.

mod game;

use std::time::Instant;

use secateur_database::{Builder, Positions};

use game::Morris;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (arguments, start): (Vec<_>, _) = (std::env::args().skip(1).collect(), Morris::new(6));
    let (path, positions) = match &arguments[..] {
        [path] => (path, Positions::reachable_by_board(&start)?),
        [path, plain] if plain == "plain" => (path, Positions::reachable(&start)),
        _ => return Err("give the name of a file, and perhaps the word `plain`".into()),
    };
    let threads = std::thread::available_parallelism()?.get();
    let mut builder = Builder::new()
        .threads(threads)
        .on_progress(|so_far| eprint!("{:60}\r", so_far.to_string()));

    let started = Instant::now();
    let database = builder.build(&positions, path)?;
    let solved = started.elapsed();
    builder.verify(&database)?;
    eprintln!(
        "{:60}",
        format!("Solved in {solved:.1?}, and verified after {:.1?}.", started.elapsed())
    );

    let (tally, score) = (database.tally(), database.score(&start).ok_or("the start is missing")?);
    println!("The game is a {score}.");
    println!(
        "{} positions: {} won, {} drawn, {} lost.",
        tally.positions(),
        tally.won(),
        tally.drawn(),
        tally.lost()
    );
    println!("The longest win takes {} plies.", tally.longest_win().unwrap_or(0));
    Ok(())
}

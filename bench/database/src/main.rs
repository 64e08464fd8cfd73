//! One measurement for `run.py`: `dodgem`, `chess MATERIAL FILE` with FENs as its input, or
//! `morris MEN plain|board build|verify FILE THREADS`.

mod dodgem;
#[path = "../../../crates/secateur-manual/examples/morris/game.rs"]
mod morris;

use std::io::{self, BufWriter, Write};

use secateur_database::{Builder, Database, Positions};
use secateur_games::Chess;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["dodgem"] => {
            let solution = secateur::solve(&dodgem::Dodgem::new())?;
            let score = solution.score().ok_or("it is not solved")?;
            println!(r#"{{"result": "{score}", "nodes": {}}}"#, solution.nodes());
        }
        ["chess", material, path] => {
            let database = Database::open(path, &Positions::numbered(&Chess::new(), material)?)?;
            let mut out = BufWriter::new(io::stdout());
            for fen in io::stdin().lines() {
                let score = database.score(&Chess::from_fen(&fen?)?).ok_or("it has no entry")?;
                writeln!(out, "{} {}", score.points(), score.plies().unwrap_or(0))?;
            }
        }
        ["morris", men, way, task, path, threads] => {
            let start = morris::Morris::new(men.parse()?);
            let positions = match way {
                "board" => Positions::reachable_by_board(&start)?,
                _ => Positions::reachable(&start),
            };
            let mut builder = Builder::new().threads(threads.parse()?);
            let database = match task {
                "build" => builder.build(&positions, path)?,
                _ => Database::open(path, &positions)
                    .and_then(|it| builder.verify(&it).map(|()| it))?,
            };
            let (score, tally) =
                (database.score(&start).ok_or("it is not solved")?, database.tally());
            let (positions, longest) = (tally.positions(), tally.longest_win().unwrap_or(0));
            println!(
                r#"{{"result": "{score}", "positions": {positions}, "longest_win": {longest}}}"#
            );
        }
        _ => return Err("run it by `cargo xtask bench database`".into()),
    }
    Ok(())
}

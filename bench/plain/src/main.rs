//! `bench-plain GAME winner|score SECONDS MIB [board [MODEL]]`, for `run.py`.
//!
//! Solves a position for each line of input, with an empty table. A line has the places of its
//! moves as they are listed, or for Connect Four their columns, from 1.

use std::error::Error;
use std::io::stdin;
use std::time::Duration;

use bench_plain::{Breakthrough, Clobber, ConnectFour, Domineering, DotsAndBoxes, Hex};
use secateur::Game;
use secateur::solver::{Request, Solver};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [game, question, seconds, mib, aids @ ..] = &arguments[..] else {
        return Err("too few arguments".into());
    };
    let (time, mib) = (Duration::from_secs(seconds.parse()?), mib.parse()?);
    let request = || Request::new().outcome_only(question == "winner").best_line(false).time(time);
    macro_rules! solve {
        ($game:ty, $play:expr) => {
            answer::<$game>(aided(Solver::new().hash_mib(mib), aids)?, &request, $play)
        };
        ($game:ty) => {
            solve!($game, |game, place| game.play(secateur::legal_moves(game)[place]))
        };
    }
    match game.as_str() {
        "connect4" => solve!(ConnectFour, ConnectFour::play),
        "domineering:6" => solve!(Domineering<6>),
        "domineering:7" => solve!(Domineering<7>),
        "domineering:8" => solve!(Domineering<8>),
        "hex:4" => solve!(Hex<4>),
        "hex:5" => solve!(Hex<5>),
        "hex:6" => solve!(Hex<6>),
        "breakthrough:5x4" => solve!(Breakthrough<5, 4>),
        "breakthrough:5x5" => solve!(Breakthrough<5, 5>),
        "clobber:4x5" => solve!(Clobber<4, 5>),
        "dots:2x4" => solve!(DotsAndBoxes<5, 9>),
        _ => Err(format!("no game {game}").into()),
    }
}

fn answer<G: Game + Default>(
    mut solver: Solver<G>,
    request: &dyn Fn() -> Request<'static>,
    play: fn(&mut G, usize),
) -> Result {
    for line in stdin().lines() {
        let mut game = G::default();
        for place in line?.split_whitespace() {
            play(&mut game, place.parse::<usize>()? - 1);
        }
        solver.clear();
        let found = solver.solve_with(&game, request())?;
        let (nodes, seconds) = (found.nodes(), found.elapsed().as_secs_f64());
        let result = match found.outcome() {
            Some(_) if found.score().is_some() => found.lower().to_string(),
            Some(verdict) if found.is_exact() => verdict.to_string(),
            _ => format!("unsolved, from {} to {}", found.lower(), found.upper()),
        };
        println!(r#"{{"result":"{result}","nodes":{nodes},"seconds":{seconds}}}"#);
    }
    Ok(())
}

/// A model that does not exist yet is learned for five minutes.
#[cfg(feature = "boards")]
fn aided<G>(solver: Solver<G>, aids: &[String]) -> Result<Solver<G>>
where
    G: secateur::Board + Default + Send + 'static,
{
    use secateur_learn::{Learner, Model};

    Ok(match aids {
        [] => solver,
        [_] => solver.board(),
        [_, path, ..] if std::fs::exists(path)? => solver.board().model(&Model::open(path)?),
        [_, path, ..] => {
            let learner = Learner::new().time(Duration::from_secs(300)).threads(1).saving(path);
            solver.board().model(&learner.learn(&G::default())?)
        }
    })
}

#[cfg(not(feature = "boards"))]
fn aided<G>(solver: Solver<G>, aids: &[String]) -> Result<Solver<G>> {
    if aids.is_empty() { Ok(solver) } else { Err("this was built without boards".into()) }
}

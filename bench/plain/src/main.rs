//! `bench-plain GAME winner|score SECONDS MIB [board [MODEL]]`, for `run.py`. Or, for the rival,
//! `bench-plain GAME df-pn MILLIONS_OF_NODES MIB EPSILON [replies] [weak]`.
//!
//! Solves a position for each line of input, with an empty table. A line has the places of its
//! moves as they are listed, or for Connect Four their columns, from 1.

mod proof_numbers;

use std::error::Error;
use std::hash::Hash;
use std::io::stdin;
use std::time::{Duration, Instant};

use bench_plain::{Breakthrough, Clobber, ConnectFour, Domineering, DotsAndBoxes, Hex};
use proof_numbers::{ProofNumbers, Settings};
use secateur::Game;
use secateur::solver::{Request, Solver};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [game, question, limit, mib, aids @ ..] = &arguments[..] else {
        return Err("too few arguments".into());
    };
    let (limit, mib) = (limit.parse()?, mib.parse()?);
    let time = Duration::from_secs(limit);
    let request = || Request::new().outcome_only(question == "winner").best_line(false).time(time);
    macro_rules! solve {
        ($game:ty, $play:expr) => {
            match positions::<$game>($play)? {
                games if question == "df-pn" => rival(&games, limit * 1_000_000, mib, aids),
                games => answer(&games, aided(Solver::new().hash_mib(mib), aids)?, &request),
            }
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

fn positions<G: Default>(play: fn(&mut G, usize)) -> Result<Vec<G>> {
    let read = |line: std::io::Result<String>| {
        let mut game = G::default();
        for place in line?.split_whitespace() {
            play(&mut game, place.parse::<usize>()? - 1);
        }
        Ok(game)
    };
    stdin().lines().map(read).collect()
}

fn answer<G: Game>(
    games: &[G],
    mut solver: Solver<G>,
    request: &dyn Fn() -> Request<'static>,
) -> Result {
    for game in games {
        solver.clear();
        let found = solver.solve_with(game, request())?;
        let result = match found.outcome() {
            Some(_) if found.score().is_some() => found.lower().to_string(),
            Some(verdict) if found.is_exact() => verdict.to_string(),
            _ => format!("unsolved, from {} to {}", found.lower(), found.upper()),
        };
        report(&result, found.nodes(), found.elapsed());
    }
    Ok(())
}

fn rival<G: Game + Hash>(games: &[G], nodes: u64, mib: usize, words: &[String]) -> Result {
    let has = |word| words.iter().any(|each| each == word);
    let epsilon = words.first().ok_or("no epsilon")?.parse()?;
    let settings = Settings { epsilon, counts_replies: has("replies"), is_weak: has("weak") };
    for game in games {
        let (mut search, start) = (ProofNumbers::new(settings, mib, nodes), Instant::now());
        let result = search.winner(game).unwrap_or("unsolved");
        report(result, search.nodes, start.elapsed());
    }
    Ok(())
}

fn report(result: &str, nodes: u64, time: Duration) {
    println!(r#"{{"result":"{result}","nodes":{nodes},"seconds":{}}}"#, time.as_secs_f64());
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

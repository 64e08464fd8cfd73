//! `cargo xtask bench dice DATA_DIR [SECTION...]`, on one thread. It reads no data.

mod einstein;
mod three;

use std::error::Error;
use std::time::{Duration, Instant};

use einstein::EinStein;
use secateur::engine::{Engine, Rivals, Search};
use secateur::{Game, MoveList, after_move};
use secateur_arena::{Entrant, Match, Searcher, random_openings};
use three::{Rules, Three};

type Done = Result<(), Box<dyn Error>>;

fn main() -> Done {
    let sections: [(_, fn() -> Done); 3] =
        [("depth", depth), ("rivals", rivals), ("playouts", playouts)];
    let asked: Vec<_> = std::env::args().skip(2).collect();
    if let Some(unknown) = asked.iter().find(|name| sections.iter().all(|(own, _)| own != name)) {
        return Err(
            format!("no section {unknown}; the sections are depth, rivals and playouts").into()
        );
    }
    let is_asked = |name: &str| asked.is_empty() || asked.iter().any(|each| each == name);
    sections.into_iter().filter(|(name, _)| is_asked(name)).try_for_each(|(_, run)| run())
}

/// The first player's payoff. It allocates nothing.
fn expectimax<G: Game>(game: &G, depth: u32, lists: &mut [MoveList<G::Move>]) -> f64 {
    if game.outcome().is_some() {
        return game.seat_payoff(0);
    } else if depth == 0 {
        return game.seat_estimate(0);
    }
    let ((list, lists), is_chance) =
        (lists.split_first_mut().expect("a list for each ply"), game.chance_to_move());
    let moves = list.fill(|out| game.moves(out));
    let values = moves
        .map(|(mv, _)| expectimax(&after_move(game, mv), depth - u32::from(!is_chance), lists));
    match (is_chance, game.seat_to_move()) {
        (true, _) => values.sum::<f64>() / 6.0,
        (_, 0) => values.fold(f64::MIN, f64::max),
        _ => values.fold(f64::MAX, f64::min),
    }
}

/// The time to a depth, in positions from random games, with an empty table for each.
fn depth() -> Done {
    let mut lists: Vec<_> = std::iter::repeat_with(MoveList::new).take(20).collect();
    let mut engine = Engine::new().lossy(false);
    for depth in 4..=6 {
        let (mut plain, mut ours) = (Duration::ZERO, Duration::ZERO);
        for seed in 0..12 {
            let opening =
                random_openings(&EinStein::<true>::new(seed), 4 * (seed % 4) as usize + 1, 1, seed);
            let game = opening[0].position();
            engine.clear();
            let started = Instant::now();
            let right = expectimax(game, depth, &mut lists);
            let between = Instant::now();
            let found =
                engine.search(game, Search::new().depth(depth))?.payoff().unwrap_or(f64::NAN);
            (plain, ours) = (plain + (between - started), ours + between.elapsed());
            assert!((found - right).abs() < 1e-8, "{found} is not expectimax's {right}");
        }
        let ratio = plain.as_secs_f64() / ours.as_secs_f64();
        println!(
            "EinStein to depth {depth}: expectimax {plain:.2?}, Secateur {ours:.2?}, {ratio:.1} times as fast"
        );
    }
    Ok(())
}

fn entrant<G: Game + 'static>(
    millis: u64,
    engine: impl Fn() -> Engine<G> + Send + Sync + 'static,
) -> Entrant<G> {
    Entrant::new("", move || {
        Ok(Searcher::new(engine().hash_mib(8)).time(Duration::from_millis(millis)))
    })
}

fn rivals() -> Done {
    use Rivals::{BestReply, MaxN, Paranoid};
    for rules in [Rules::Flips, Rules::Rows, Rules::Race] {
        let contest = Match::new(random_openings(&Three::new(rules), 3, 90, 0));
        for pair in [[Paranoid, MaxN], [BestReply, MaxN], [BestReply, Paranoid]] {
            let [one, other] = pair.map(|rivals| entrant(2, move || Engine::new().rivals(rivals)));
            println!("{rules:?}: {} against {}: {}", pair[0], pair[1], contest.play(&one, &other)?);
        }
    }
    Ok(())
}

/// With no evaluation.
fn playouts() -> Done {
    let starts = (0..200).map(|seed| secateur::Record::new(EinStein::<false>::new(seed)));
    let (contest, engine) = (Match::new(starts), entrant(2, Engine::new));
    println!("EinStein against random moves: {}", contest.play(&engine, &Entrant::random())?);
    Ok(())
}

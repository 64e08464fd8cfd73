//! Time to equal depth, on the same tree. It is the thread's processor time, without the tables'
//! allocation.

use std::time::Duration;

use anyhow::Result;
use cpu_time::ThreadTime;
use minimax::Strategy;
use secateur::engine::{Engine, Search};
use secateur_arena::random_openings;

use crate::alternating::Alternating;
use crate::games::Subject;
use crate::players::{Setting, TABLE_MIB, peer_search};

const POSITIONS: usize = 30;

/// Positions after 4 to 18 random plies.
pub fn positions<G: Subject>(seed: u64) -> Vec<Alternating<G>> {
    let nth = |n| random_openings(&G::start(), 4 + n / 2, 1, seed << 32 | n as u64);
    (0..POSITIONS).flat_map(nth).map(|opening| Alternating::new(*opening.position())).collect()
}

/// The peer's time and value.
pub fn time_peer<G: Subject>(settings: &[Setting], position: &Alternating<G>) -> (Duration, i32) {
    let mut search = peer_search(settings);
    search.set_max_depth(G::DEPTH);
    let start = ThreadTime::now();
    search.choose_move(position);
    (start.elapsed(), search.root_value().into())
}

/// Prints both times, and on how many positions the values agree. The peer's may differ where it
/// takes a deeper value from its table.
pub fn time_to_depth<G: Subject>(settings: &[Setting]) -> Result<()> {
    let settings: Vec<_> = settings.iter().copied().filter(|s| s.changes_only_speed()).collect();
    let mut engine = Engine::new().hash_mib(TABLE_MIB).lossy(false);
    let (mut ours, mut theirs, mut agreed) = (Duration::ZERO, Duration::ZERO, 0);
    let positions: Vec<_> = (2..6).flat_map(positions::<G>).collect();
    for position in &positions {
        let (time, peers_value) = time_peer(&settings, position);
        theirs += time;

        engine.clear();
        let start = ThreadTime::now();
        let value = engine.search(position, Search::new().depth(G::DEPTH.into()))?.value();
        ours += start.elapsed();
        let win = value.win_in().map(|plies| plies.signum() * i32::from(minimax::BEST_EVAL));
        agreed += usize::from(value.estimate().or(win) == Some(peers_value));
    }
    println!(
        "{}: to depth {}, secateur {ours:.2?}, minimax {theirs:.2?}: {:.2} times as fast; \
         same value on {agreed} of {}",
        G::NAME,
        G::DEPTH,
        theirs.div_duration_f64(ours),
        positions.len(),
    );
    Ok(())
}

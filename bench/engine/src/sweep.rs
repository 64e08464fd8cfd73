//! Finds the peer's best options for a game, adding one at a time and keeping those that help.

use std::time::Duration;

use anyhow::Result;
use clap::ValueEnum;
use secateur_arena::Match;

use crate::depth::{positions, time_peer};
use crate::games::Subject;
use crate::openings;
use crate::players::{Setting, peer};
use crate::stopwatch::Stopwatch;

const GAMES: usize = 200;
const MOVE_TIME: Duration = Duration::from_millis(3);

/// An option that changes only the speed is judged by time to depth, and any other by a match.
pub fn best_settings<G: Subject>() -> Result<Vec<Setting>> {
    let (positions, openings) = (positions::<G>(1), openings::level::<G>(GAMES / 2, 1)?);
    let (mut best, watch) = (Vec::new(), Stopwatch::new(MOVE_TIME));
    for &setting in Setting::value_variants() {
        let tried = [&best[..], &[setting]].concat();
        let (helps, result) = if setting.changes_only_speed() {
            let (mut before, mut after) = (Duration::ZERO, Duration::ZERO);
            for position in &positions {
                before += time_peer(&best, position).0;
                after += time_peer(&tried, position).0;
            }
            (after < before, format!("{:.2} times as fast", before.div_duration_f64(after)))
        } else {
            let games = Match::new(openings.clone());
            let standing = games.play(&peer(&tried, &watch), &peer(&best, &watch))?;
            (standing.score() > 0.5, standing.to_string())
        };
        println!("{}: {} {setting}: {result}", G::NAME, if helps { "with" } else { "without" });
        if helps {
            best = tried;
        }
    }
    Ok(best)
}

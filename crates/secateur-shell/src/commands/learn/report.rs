//! What `learn` shows while it works, and at the end.

use std::borrow::Cow;
use std::fmt;
use std::path::Path;
use std::time::{Duration, Instant};

use secateur_learn::{Milestone, Model};
use serde::Serialize;

use crate::output;
use crate::progress::Progress;

const BAR: usize = 20;
const PLOT_ROWS: usize = 8;
const PLOT_COLUMNS: usize = 48;

/// A bar, and a line for each match, on standard error.
pub struct Watch {
    bar: Progress,
    /// How much of the curve is from earlier runs, or has had its line.
    told: usize,
    games: u64,
    started: Instant,
}

impl Watch {
    pub fn new(earlier: Option<&Model>) -> Self {
        let told = earlier.map_or(0, |model| model.curve().len());
        Self { bar: Progress::start("learning"), told, games: 0, started: Instant::now() }
    }

    pub fn see(&mut self, progress: &secateur_learn::Progress) {
        self.games = progress.games();
        self.bar.show(&status(progress.fraction(), self.games, progress.elapsed()));
        for milestone in progress.best().curve().iter().skip(self.told) {
            self.told += 1;
            self.bar.aside(|| output::note(&line(milestone)));
        }
    }

    pub fn finish<'a>(
        self,
        game: &'a str,
        file: &'a Path,
        model: &Model,
        complete: bool,
    ) -> Learned<'a> {
        let point = |milestone: &Milestone| Point {
            games: milestone.games(),
            seconds: milestone.elapsed().as_secs_f64(),
            score: milestone.score(),
            elo: milestone.elo(),
        };
        Learned {
            game,
            file: file.to_string_lossy(),
            complete,
            games: self.games,
            seconds: self.started.elapsed().as_secs_f64(),
            curve: model.curve().iter().map(point).collect(),
        }
    }
}

fn status(fraction: f64, games: u64, elapsed: Duration) -> String {
    let bar = "=".repeat((fraction * BAR as f64) as usize);
    let left = match elapsed.as_secs_f64() * (1.0 - fraction) / fraction {
        _ if fraction >= 1.0 => ", playing the last match".to_owned(),
        left if left.is_finite() => format!(", {} left", clock(left.ceil())),
        _ => String::new(),
    };
    format!("[{bar:<BAR$}] {:.0}%, {}{left}", (100.0 * fraction).floor(), so_many(games))
}

fn line(milestone: &Milestone) -> String {
    format!(
        "{:>7} {:>15}: {:>3.0}% against its best earlier self, Elo {:+}",
        clock(milestone.elapsed().as_secs_f64()),
        so_many(milestone.games()),
        100.0 * milestone.score(),
        milestone.elo(),
    )
}

fn so_many(games: u64) -> String {
    format!("{} game{}", output::count(games), if games == 1 { "" } else { "s" })
}

fn clock(seconds: f64) -> String {
    match seconds as u64 {
        all @ ..3600 => format!("{}:{:02}", all / 60, all % 60),
        all => format!("{}:{:02}:{:02}", all / 3600, all / 60 % 60, all % 60),
    }
}

/// The result of a run. Its curve takes in earlier runs too.
#[derive(Serialize)]
pub struct Learned<'a> {
    game: &'a str,
    file: Cow<'a, str>,
    complete: bool,
    games: u64,
    seconds: f64,
    curve: Vec<Point>,
}

#[derive(Serialize)]
struct Point {
    games: u64,
    seconds: f64,
    score: f64,
    elo: i32,
}

impl fmt::Display for Learned<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { game, file, .. } = self;
        let curve: Vec<_> = self.curve.iter().map(|point| (point.games, point.elo)).collect();
        let effort = format!("{} in {}", so_many(self.games), clock(self.seconds));
        f.write_str(&plot(&curve))?;
        if self.complete {
            write!(f, "Learned {game} from {effort}. The model is in {file}.")
        } else {
            write!(f, "Interrupted after {effort}. The best model so far is in {file}.")
        }
    }
}

/// Elo against games, in text.
fn plot(curve: &[(u64, i32)]) -> String {
    let Some(most_games) = curve.iter().map(|&(games, _)| games).max() else {
        return String::new();
    };
    let (low, high) =
        curve.iter().fold((0, 100), |(low, high), &(_, elo)| (elo.min(low), elo.max(high)));
    let place = |share: f64, places: usize| (share * (places - 1) as f64).round() as usize;
    let mut rows = [[' '; PLOT_COLUMNS]; PLOT_ROWS];
    for &(games, elo) in [(0, 0)].iter().chain(curve) {
        let down = f64::from(high.abs_diff(elo)) / f64::from(high.abs_diff(low));
        let across = games as f64 / most_games.max(1) as f64;
        rows[place(down, PLOT_ROWS)][place(across, PLOT_COLUMNS)] = '*';
    }
    let mut labels = [const { String::new() }; PLOT_ROWS];
    (labels[0], labels[PLOT_ROWS - 1]) = (format!("{high:+}"), low.to_string());
    let row = |(label, row)| format!("{label:>7} |{}", String::from_iter(row).trim_end());
    let rows: Vec<_> = labels.iter().zip(rows).map(row).collect();
    let (axis, end) = ("-".repeat(PLOT_COLUMNS), so_many(most_games));
    format!("\n    Elo\n{}\n        +{axis}\n        0{end:>PLOT_COLUMNS$}\n\n", rows.join("\n"))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::{PLOT_COLUMNS, PLOT_ROWS, plot, status};

    #[test]
    fn the_bar_tells_the_time_left() {
        let at = |fraction| status(fraction, 1_200, Duration::from_secs(30));
        assert_eq!(at(0.25), "[=====               ] 25%, 1,200 games, 1:30 left");
        assert!(at(1.0 / 128.0).ends_with("games, 1:03:30 left"));
        assert!(at(0.0).ends_with("] 0%, 1,200 games"));
        assert!(at(1.0).ends_with("=] 100%, 1,200 games, playing the last match"));
    }

    #[test]
    fn the_plot_spans_any_curve_that_a_file_can_hold() {
        let stars = |curve: &[(u64, i32)]| -> Vec<_> {
            let text = plot(curve);
            let rows = text.lines().filter_map(|line| Some(line.split_once('|')?.1));
            let rows = rows.enumerate();
            rows.flat_map(|(y, row)| row.match_indices('*').map(move |(x, _)| (x, y))).collect()
        };
        let (right, bottom) = (PLOT_COLUMNS - 1, PLOT_ROWS - 1);
        assert_eq!(stars(&[(10, 300), (47, 700)]), [(right, 0), (10, 4), (0, bottom)]);
        assert_eq!(stars(&[(0, 0)]), [(0, bottom)]);
        assert_eq!(
            stars(&[(u64::MAX, i32::MAX), (0, i32::MIN)]),
            [(right, 0), (0, 3), (0, bottom)]
        );
        assert_eq!(plot(&[]), "");
    }
}

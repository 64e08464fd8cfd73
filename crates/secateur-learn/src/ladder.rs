//! Strength as learning goes on: now and then the latest model plays the best so far.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::Model;
use crate::court::{Harvest, Task};
use crate::model::About;

/// One point of a model's [curve](Model::curve).
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Milestone {
    games: u64,
    milliseconds: u64,
    elo: i32,
    /// The match that gave the rating.
    match_games: u32,
    half_points: u32,
}

impl Milestone {
    /// How many games of self-play had been learned from.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// How long that had taken.
    pub fn elapsed(&self) -> Duration {
        Duration::from_millis(self.milliseconds)
    }

    /// Its lead in Elo over the model that knew nothing, added up from match to match. Such sums
    /// flatter, so read them as a trend.
    pub fn elo(&self) -> i32 {
        self.elo
    }

    /// Its share of the points against the best model before it, from 0 to 1.
    pub fn score(&self) -> f64 {
        f64::from(self.half_points) / f64::from(self.match_games.max(1)) / 2.0
    }

    /// More learning is likelier to have helped than not, so it must be shown to have harmed.
    fn is_setback(&self) -> bool {
        self.score() < 0.5 - 0.75 / f64::from(self.match_games.max(1)).sqrt()
    }
}

/// A match that is under way.
struct Challenge {
    model: Model,
    milestone: Milestone,
    unsent: u32,
    games: u32,
}

pub(crate) struct Ladder {
    /// The best model so far, with the whole curve.
    pub(crate) best: Model,
    best_elo: i32,
    /// Where an earlier run left off.
    before: Milestone,
    challenge: Option<Challenge>,
}

impl Ladder {
    pub(crate) fn new(best: Model) -> Self {
        let before = best.curve().last().copied().unwrap_or_default();
        let kept = best.curve().iter().rfind(|milestone| !milestone.is_setback());
        Self { best_elo: kept.map_or(0, Milestone::elo), best, before, challenge: None }
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.challenge.is_some()
    }

    /// Whether the model in training may be taken for the best without a match: it has held its
    /// own in this run's latest, or has only one that knows nothing to beat.
    pub(crate) fn is_gaining(&self) -> bool {
        self.best.curve().last().is_none_or(|last| *last != self.before && !last.is_setback())
    }

    /// Begins a match of so many `games` for a model that has `learned` from so many, and so long.
    pub(crate) fn challenge(&mut self, model: Model, learned: (u64, Duration), games: u32) {
        let milestone = Milestone {
            games: self.before.games.saturating_add(learned.0),
            milliseconds: self.before.milliseconds.saturating_add(learned.1.as_millis() as u64),
            ..Milestone::default()
        };
        self.challenge = Some(Challenge { model, milestone, unsent: games, games });
    }

    /// Up to `most` games of the match, in whole pairs.
    pub(crate) fn task(&mut self, most: u32, seed: u64) -> Option<Task> {
        let challenge = self.challenge.as_mut().filter(|challenge| challenge.unsent > 0)?;
        let games = challenge.unsent.min(most.next_multiple_of(2));
        challenge.unsent -= games;
        Some(Task { model: challenge.model.clone(), rival: Some(self.best.clone()), games, seed })
    }

    /// Counts some games of the match, and returns whether they were the last.
    pub(crate) fn count(&mut self, harvest: &Harvest) -> bool {
        let ended = self.challenge.take_if(|Challenge { milestone, games, .. }| {
            milestone.match_games += harvest.games;
            milestone.half_points += harvest.half_points;
            milestone.match_games >= *games
        });
        let Some(Challenge { model, mut milestone, games, .. }) = ended else { return false };
        // Half a point more to each side keeps a clean sweep finite.
        let [won, lost] =
            [milestone.half_points, (2 * games).saturating_sub(milestone.half_points)];
        let lead = 400.0 * (f64::from(won + 1) / f64::from(lost + 1)).log10();
        milestone.elo = self.best_elo.saturating_add(lead.round() as i32);
        let mut about = About::clone(self.best.about());
        about.curve.push(milestone);
        if !milestone.is_setback() {
            (self.best, self.best_elo) = (model, milestone.elo);
        }
        self.best = self.best.with_about(Arc::new(about));
        true
    }
}

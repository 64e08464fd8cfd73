//! Where games are played: on a thread of this process, or wherever a task can be sent.

use fastrand::Rng;
use secateur::{Error, Game, Outcome, Player, Record, Stop};

use crate::Model;
use crate::descent::Descent;
use crate::model::{About, Habits};
use crate::selfplay::Manner;
use crate::sight::{Reader, Seen, Sight};

/// Some games to play.
#[derive(Clone, Debug)]
pub struct Task {
    /// The model that plays.
    pub model: Model,
    /// Its opponent in a test of strength. Without one it plays itself, to learn.
    pub rival: Option<Model>,
    /// How many games.
    pub games: u32,
    /// Their chance.
    pub seed: u64,
}

/// What came of a task.
#[derive(Clone, Debug, Default)]
pub struct Harvest {
    /// How many games were played.
    pub games: u32,
    /// Against a rival, two for each win and one for each draw.
    pub half_points: u32,
    /// From self-play, each position's spots, its side to move, and its target in two bytes.
    pub samples: Vec<u8>,
}

/// Somewhere to have games played.
pub trait Court: Send {
    /// Plays a task's games, or fewer once `stop` is stopped.
    ///
    /// # Errors
    ///
    /// If the game fails.
    fn play(&mut self, task: &Task, stop: &Stop) -> Result<Harvest, Error>;
}

/// The court of the calling thread.
pub struct Home<G> {
    /// Where every game begins.
    pub start: G,
    /// How the models see it.
    pub sight: Sight<G>,
}

impl<G: Game + Send + 'static> Court for Home<G> {
    fn play(&mut self, task: &Task, stop: &Stop) -> Result<Harvest, Error> {
        match &task.rival {
            Some(rival) => self.duel(task, rival, stop),
            None => self.practise(task, stop),
        }
    }
}

impl<G: Game + 'static> Home<G> {
    fn practise(&self, task: &Task, stop: &Stop) -> Result<Harvest, Error> {
        let (About { shape, habits, .. }, mut random) =
            (task.model.about(), Rng::with_seed(task.seed));
        let (seen, mut reader) =
            (Seen::admitted(&task.model, self.sight), Reader::new(self.sight, shape));
        let mut harvest = Harvest::default();
        while harvest.games < task.games && !stop.is_stopped() {
            // People will also ask about positions that good play never reaches.
            let wanders = random.u8(..4) == 0;
            let opening =
                random.u32(..=if wanders { habits.length() } else { (habits.length() / 4).min(6) });
            let manner = Manner { opening, whim: 0.1, ..manner(*habits) };
            let mut tree = Descent::new(seen.judge(), *habits);
            let choose = |record: &_| (!stop.is_stopped()).then(|| tree.choose(record)).transpose();
            let episode = manner.play(&self.start, &mut random, choose, |end| habits.worth(end))?;
            for (position, target) in
                episode.positions.iter().zip(episode.targets).chain(tree.byways())
            {
                harvest.samples.extend(reader.read(position));
                harvest.samples.push(position.to_move().index() as u8);
                harvest.samples.extend(((target * f32::from(i16::MAX)) as i16).to_le_bytes());
            }
            harvest.games += 1;
        }
        Ok(harvest)
    }

    /// The models look one move ahead, and play each opening from both sides.
    fn duel(&self, task: &Task, rival: &Model, stop: &Stop) -> Result<Harvest, Error> {
        let seen = [&task.model, rival].map(|model| Seen::admitted(model, self.sight));
        let (habits, mut harvest) = (task.model.about().habits, Harvest::default());
        let manner = Manner { opening: (habits.length() / 4).min(4), ..manner(habits) };
        while harvest.games < task.games && !stop.is_stopped() {
            let mut random = Rng::with_seed(task.seed.wrapping_add((harvest.games / 2).into()));
            let side = [Player::FIRST, Player::SECOND][harvest.games as usize % 2];
            let mut players = seen.each_ref().map(|seen| Descent::new(seen.judge(), habits));
            let choose = |record: &Record<G>| {
                let game = record.position();
                let player = &mut players[usize::from(game.to_move() != side)];
                (!stop.is_stopped()).then(|| player.glance(game)).transpose()
            };
            let outcome = manner.play(&self.start, &mut random, choose, |_| 0.0)?.outcome;
            let winner = outcome.and_then(Outcome::winner);
            harvest.half_points += winner.map_or(1, |winner| 2 * u32::from(winner == side));
            harvest.games += 1;
        }
        Ok(harvest)
    }
}

/// Without random moves.
fn manner(habits: Habits) -> Manner {
    let most_plies = habits.most_plies();
    Manner { opening: 0, whim: 0.0, most_plies, hindsight: 0.7, patience: habits.patience() }
}

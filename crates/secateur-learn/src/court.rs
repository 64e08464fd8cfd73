//! Where games are played: on a thread of this process, or wherever a task can be sent.

use fastrand::Rng;
use secateur::engine::{Engine, Search};
use secateur::{Error, Game, Player, Stop};

use crate::Model;
use crate::model::Habits;
use crate::network::ELO;
use crate::selfplay::{Choice, Manner};
use crate::sight::{Reader, Seen, Sight};

const TABLE_MIB: usize = 4;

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
        let (about, mut random) = (task.model.about(), Rng::with_seed(task.seed));
        let (mut player, mut harvest) = (self.contender(&task.model, stop), Harvest::default());
        let mut reader = Reader::new(self.sight, &about.shape);
        while harvest.games < task.games && !stop.is_stopped() {
            let manner = manner(about.habits, &mut random);
            let choose = |game: &G, past: &[G]| player.choose(game, past);
            let episode =
                manner.play(&self.start, &mut random, choose, |end| about.habits.worth(end))?;
            for (position, target) in episode.positions.iter().zip(episode.targets) {
                harvest.samples.extend(reader.read(position));
                harvest.samples.push(position.to_move().index() as u8);
                harvest.samples.extend(((target * f32::from(i16::MAX)) as i16).to_le_bytes());
            }
            harvest.games += 1;
        }
        Ok(harvest)
    }

    /// Each opening is played from both sides.
    fn duel(&self, task: &Task, rival: &Model, stop: &Stop) -> Result<Harvest, Error> {
        let mut players = [&task.model, rival].map(|model| self.contender(model, stop));
        let (habits, mut harvest) = (task.model.about().habits, Harvest::default());
        while harvest.games < task.games && !stop.is_stopped() {
            let mut random = Rng::with_seed(task.seed.wrapping_add((harvest.games / 2).into()));
            let side = [Player::FIRST, Player::SECOND][harvest.games as usize % 2];
            let opening = (habits.plies / 4).clamp(1, 4);
            let manner = Manner { opening, whim: 0.0, ..manner(habits, &mut random) };
            let choose = |game: &G, past: &[G]| {
                players[usize::from(game.to_move() != side)].choose(game, past)
            };
            let outcome = manner.play(&self.start, &mut random, choose, |_| 0.0)?.outcome;
            let winner = outcome.and_then(secateur::Outcome::winner);
            harvest.half_points += winner.map_or(1, |winner| 2 * u32::from(winner == side));
            harvest.games += 1;
        }
        Ok(harvest)
    }

    fn contender<'a>(&self, model: &Model, stop: &'a Stop) -> Contender<'a, G> {
        let engine = Engine::new().hash_mib(TABLE_MIB).model(&Seen::admitted(model, self.sight));
        let depth = if self.sight.is_interpreted { 1 } else { 2 };
        Contender { engine, depth, habits: model.about().habits, stop }
    }
}

fn manner(habits: Habits, random: &mut Rng) -> Manner {
    let plies = habits.plies.clamp(10, 1_000);
    Manner {
        opening: random.u32(..=(plies / 4).min(6)),
        whim: 0.1,
        most_plies: (4 * plies).clamp(100, 600),
        hindsight: 0.7,
        patience: 1.0 - 0.1 / plies as f32,
    }
}

/// The engine, with a model.
struct Contender<'a, G: Game> {
    engine: Engine<G>,
    depth: u32,
    habits: Habits,
    stop: &'a Stop,
}

impl<G: Game> Contender<'_, G> {
    fn choose(&mut self, game: &G, past: &[G]) -> Result<Option<Choice<G::Move>>, Error> {
        /// A game's own extensions must not make a shallow search endless.
        const MOST_NODES: u64 = 20_000;
        let search = Search::new().depth(self.depth).nodes(MOST_NODES).history(past);
        let analysis = self.engine.search(game, search)?;
        let value = match (analysis.value().score(), analysis.value().estimate()) {
            (Some(score), _) => self.habits.worth(score),
            (None, estimate) => (estimate.unwrap_or(0) as f32 / ELO).tanh(),
        };
        let is_certain = analysis.is_proved();
        let mv = analysis.best_move().filter(|_| !self.stop.is_stopped());
        Ok(mv.map(|mv| Choice { mv: mv.clone(), value, is_certain }))
    }
}

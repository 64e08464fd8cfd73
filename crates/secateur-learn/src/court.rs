//! Where games are played: on a thread of this process, or wherever a task can be sent.

use fastrand::Rng;
use secateur::internal::Company;
use secateur::{Error, Game, Outcome, Player, Record, Stop};

use crate::cast::Cast;
use crate::descent::Descent;
use crate::greedy::Table;
use crate::model::{About, Habits};
use crate::selfplay::Manner;
use crate::sight::{Reader, Seen, Sight};
use crate::{Model, replay};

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
    /// From self-play, each position's spots, its head and its target.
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
        match (&task.rival, task.model.about().cast) {
            (Some(rival), None) => self.duel(task, rival, stop),
            (None, None) => self.practise(task, stop),
            (Some(rival), Some(cast)) => self.compete(task, cast, rival, stop),
            (None, Some(cast)) => self.practise_greedily(task, cast, stop),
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
                replay::write(
                    &mut harvest.samples,
                    reader.read(position),
                    position.to_move().index(),
                    target,
                );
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

    fn practise_greedily(&self, task: &Task, cast: Cast, stop: &Stop) -> Result<Harvest, Error> {
        let (About { shape, habits, .. }, mut random) =
            (task.model.about(), Rng::with_seed(task.seed));
        let (seen, mut reader) =
            (Seen::admitted(&task.model, self.sight), Reader::new(self.sight, shape));
        let mut table = self.table(cast, *habits, [&seen])?;
        let mut harvest = Harvest::default();
        while harvest.games < task.games && !stop.is_stopped() {
            // Dice lead to new positions by themselves.
            table.manner.whim =
                if cast.has_chance { 2.0 / habits.length() as f32 } else { 1.0 }.min(0.1);
            // A model that knows nothing may never end a game, and so never learn how one is won.
            table.is_blind = task.model.curve().is_empty() && random.u8(..10) > 0;
            table.manner.opening =
                if random.u8(..8) == 0 { random.u32(..=habits.length() / 2) } else { 0 };
            let lessons = table.play(&self.start, random.u64(..), stop)?.lessons;
            for (nth, (position, targets)) in lessons.iter().enumerate() {
                // A search judges what a player's move leads to, and seldom what a roll does.
                let is_rolled =
                    lessons.get(nth + 1).is_some_and(|(before, _)| before.chance_to_move());
                if is_rolled && random.u8(..8) > 0 {
                    continue;
                }
                let (mover, is_chance) = (position.seat_to_move(), position.chance_to_move());
                let spots = reader.read(position);
                for seat in (0..cast.seats).filter(|&seat| !cast.has_one_value || seat == mover) {
                    let (head, _) = cast.head(mover, is_chance, seat);
                    replay::write(&mut harvest.samples, spots, head, targets[seat]);
                }
            }
            harvest.games += 1;
        }
        Ok(harvest)
    }

    /// Each model takes the same seat among copies of the other, with the same dice. The one that
    /// gets more there wins both games.
    fn compete(
        &self,
        task: &Task,
        cast: Cast,
        rival: &Model,
        stop: &Stop,
    ) -> Result<Harvest, Error> {
        let [own, other] = [&task.model, rival].map(|model| Seen::admitted(model, self.sight));
        let (habits, mut harvest) = (task.model.about().habits, Harvest::default());
        let mut table = self.table(cast, habits, [&own, &other])?;
        table.manner.opening = if cast.has_chance { 0 } else { (habits.length() / 4).min(6) };
        while harvest.games < task.games && !stop.is_stopped() {
            let seed = task.seed.wrapping_add(harvest.games.into());
            table.lone = (seed / 2 % cast.seats as u64) as usize;
            let mut play = || {
                let end = table.play(&self.start, seed, stop)?.end[table.lone];
                table.appraisers.reverse();
                Ok::<_, Error>(end)
            };
            harvest.half_points += (2 + 2 * play()?.total_cmp(&play()?) as i32) as u32;
            harvest.games += 2;
        }
        Ok(harvest)
    }

    fn table<'a, const N: usize>(
        &self,
        cast: Cast,
        habits: Habits,
        players: [&'a Seen<G>; N],
    ) -> Result<Table<'a, G>, Error> {
        let mut manner = manner(habits);
        if cast.has_chance {
            // Dice see to progress, and against chance alone a good game is a long one.
            (manner.patience, manner.most_plies) = (1.0, 10 * manner.most_plies);
            // The further a target looks ahead, the more luck is in it.
            manner.hindsight = 0.4;
        }
        let appraisers = players.map(Seen::appraiser).into();
        Ok(Table {
            company: Company::of(&self.start)?,
            cast,
            manner,
            appraisers,
            lone: 0,
            is_blind: false,
        })
    }
}

/// Without random moves.
fn manner(habits: Habits) -> Manner {
    let most_plies = habits.most_plies();
    Manner { opening: 0, whim: 0.0, most_plies, hindsight: 0.7, patience: habits.patience() }
}

//! The thread that owns the engine.

use std::io;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use secateur::engine::{Clock, Engine, Level, Search};
use secateur::{Error, Record};
use secateur_front::trees::new_seed;
use secateur_front::{AnyDatabase, EngineSettings};
use secateur_games::Chess;
use secateur_games::chess::ChessMove;

use super::control::{Control, wait_until};
use super::go::Go;
use super::options::Options;
use super::reply::{info, inform, say};

pub enum Job {
    /// Say `readyok`, now that all before is done.
    Ready,
    Forget,
    Search(Box<Order>),
}

pub struct Order {
    pub record: Option<Record<Chess>>,
    pub go: Go,
    pub options: Options,
    pub database: Option<AnyDatabase>,
    pub control: Control,
}

/// Does the jobs until there can be no more.
pub fn run(jobs: &Receiver<Job>) -> io::Result<()> {
    let mut current: Option<(EngineSettings, Engine<Chess>)> = None;
    for job in jobs {
        match job {
            Job::Ready => say("readyok")?,
            Job::Forget => current.iter_mut().for_each(|(_, engine)| engine.clear()),
            Job::Search(order) => {
                let settings = order.settings();
                current.take_if(|(old, _)| *old != settings);
                order.answer(
                    &mut current.get_or_insert_with(|| (settings.clone(), build(settings))).1,
                )?;
            }
        }
    }
    Ok(())
}

/// A weakened engine should not make the same mistakes in every game.
fn build(settings: EngineSettings) -> Engine<Chess> {
    let settings =
        EngineSettings { seed: (settings.level < Level::MAX).then(new_seed), ..settings };
    let sources = settings.database.iter().filter_map(|database| database.source().ok());
    sources.fold(settings.build(), Engine::database)
}

impl Order {
    fn settings(&self) -> EngineSettings {
        let Options { hash_mib, threads, level, .. } = self.options;
        EngineSettings {
            hash_mib: hash_mib as usize,
            threads: threads as usize,
            level: Level::new(level).unwrap_or_default(),
            // Without lossy pruning, no mate within the depth is missed.
            lossy: self.go.mate.is_none(),
            database: self.database.clone(),
            ..EngineSettings::default()
        }
    }

    fn best_line(&self, engine: &mut Engine<Chess>) -> io::Result<Vec<ChessMove>> {
        let Some(record) = &self.record else {
            return inform("there is no position to search").map(|()| Vec::new());
        };
        let position = record.position().clone().unclaimed();
        let mut result = engine.search(&position, self.search(record));
        if let Err(error @ Error::Memory { .. }) = &result {
            let mib = Options::default().hash_mib;
            inform(&format!("{error}; until then it has {mib} MiB"))?;
            *engine = std::mem::take(engine).hash_mib(mib as usize);
            result = engine.search(&position, self.search(record));
        }
        let mut line = match result {
            Ok(analysis) => say(&info(&analysis)).map(|()| analysis.line().to_vec())?,
            Err(error) => inform(&error.to_string()).map(|()| Vec::new())?,
        };
        if line.is_empty() {
            // A GUI may play on in a dead draw, where any move will do.
            line.extend(self.go.only.first().or(position.playable_moves().first()));
        }
        Ok(line)
    }

    fn answer(&self, engine: &mut Engine<Chess>) -> io::Result<()> {
        let line = self.best_line(engine)?;
        wait_until(|| !self.control.awaits_command());
        let said = match line[..] {
            [] => say("bestmove 0000"),
            [best] => say(&format!("bestmove {best}")),
            [best, reply, ..] => say(&format!("bestmove {best} ponder {reply}")),
        };
        self.control.done.stop();
        said
    }

    fn search<'a>(&'a self, record: &'a Record<Chess>) -> Search<'a, Chess> {
        let Self { go, options, control, .. } = self;
        let clock = go.time_left.map(|left| {
            let overhead = Duration::from_millis(options.overhead_ms.into());
            let clock = Clock::new(left).increment(go.increment).overhead(overhead);
            go.moves_left.into_iter().fold(clock, Clock::moves_to_go)
        });
        let depth = go.depth.into_iter().chain(go.mate.map(|moves| 2 * moves - 1)).min();
        let search = Search::new()
            .history(record.history())
            .lines(options.lines as usize)
            .only(go.only.iter().copied())
            .stop(&control.stop)
            .ponder(&control.own_time)
            .on_progress(|analysis| {
                if say(&info(analysis)).is_err() {
                    control.stop();
                }
            });
        let search = depth.into_iter().fold(search, Search::depth);
        let search = go.nodes.into_iter().fold(search, Search::nodes);
        let search = go.move_time.into_iter().fold(search, Search::time);
        clock.into_iter().fold(search, Search::clock)
    }
}

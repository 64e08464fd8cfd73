//! The thread that owns the engine.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use secateur::engine::{Analysis, Clock, Engine, Level, Search};
use secateur::{Error, Record, Stop, Value};
use secateur_games::Chess;
use secateur_games::chess::ChessMove;

use super::go::Go;
use super::options::Options;
use super::{inform, say, wait_until};

pub enum Job {
    /// Say `readyok`, now that all before is done.
    Ready,
    Forget,
    Search(Box<Order>),
}

pub struct Order {
    pub record: Record<Chess>,
    pub go: Go,
    pub options: Options,
    pub control: Control,
}

/// What the two threads tell each other about one search.
#[derive(Clone)]
pub struct Control {
    infinite: bool,
    stop: Stop,
    /// Fires when the time is our own: at once, or at `ponderhit`.
    own_time: Stop,
    done: Stop,
}

impl Control {
    pub fn new(go: &Go) -> Self {
        let control = Self {
            infinite: go.infinite,
            stop: Stop::new(),
            own_time: Stop::new(),
            done: Stop::new(),
        };
        if !go.ponder {
            control.ponder_hit();
        }
        control
    }

    pub fn stop(&self) {
        self.stop.stop();
    }

    pub fn ponder_hit(&self) {
        self.own_time.stop();
    }

    /// Whether the protocol forbids giving the move yet, even if the search has ended.
    pub fn awaits_command(&self) -> bool {
        !self.stop.is_stopped() && (self.infinite || !self.own_time.is_stopped())
    }

    pub fn is_done(&self) -> bool {
        self.done.is_stopped()
    }
}

/// Does the jobs until there can be no more.
pub fn run(jobs: &Receiver<Job>) -> io::Result<()> {
    let mut current: Option<(Build, Engine<Chess>)> = None;
    for job in jobs {
        match job {
            Job::Ready => say("readyok")?,
            Job::Forget => current.iter_mut().for_each(|(_, engine)| engine.clear()),
            Job::Search(order) => {
                let build = Build::of(&order);
                current.take_if(|(old, _)| *old != build);
                order.answer(&mut current.get_or_insert_with(|| (build, build.engine())).1)?;
            }
        }
    }
    Ok(())
}

/// What takes a new engine to change.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Build {
    hash_mib: u32,
    threads: u32,
    level: Level,
    /// Without lossy pruning, no mate within the depth is missed.
    exhaustive: bool,
}

impl Build {
    fn of(order: &Order) -> Self {
        let Options { hash_mib, threads, level, .. } = order.options;
        let level = Level::new(level).unwrap_or_default();
        Self { hash_mib, threads, level, exhaustive: order.go.mate.is_some() }
    }

    fn engine(self) -> Engine<Chess> {
        let engine = Engine::new().table_mib(self.hash_mib as usize).threads(self.threads as usize);
        let engine = engine.level(self.level).lossy(!self.exhaustive);
        // A weakened engine should not make the same mistakes in every game.
        if self.level < Level::MAX { engine.seed(RandomState::new().hash_one(())) } else { engine }
    }
}

impl Order {
    fn answer(&self, engine: &mut Engine<Chess>) -> io::Result<()> {
        let position = self.record.position().clone().unclaimed();
        let mut result = engine.search(&position, self.search());
        if let Err(error @ Error::Memory { .. }) = &result {
            let mib = Options::default().hash_mib;
            inform(&format!("{error}; until then it has {mib} MiB"))?;
            *engine = std::mem::take(engine).table_mib(mib as usize);
            result = engine.search(&position, self.search());
        }
        let mut line = match result {
            Ok(analysis) => say(&info(&analysis)).map(|()| analysis.line().to_vec())?,
            Err(error) => inform(&error.to_string()).map(|()| Vec::new())?,
        };
        if line.is_empty() {
            // A GUI may play on in a dead draw, where any move will do.
            line.extend(self.go.only.first().or(position.playable_moves().first()));
        }
        wait_until(|| !self.control.awaits_command());
        let said = match line[..] {
            [] => say("bestmove 0000"),
            [best] => say(&format!("bestmove {best}")),
            [best, reply, ..] => say(&format!("bestmove {best} ponder {reply}")),
        };
        self.control.done.stop();
        said
    }

    fn search(&self) -> Search<'_, Chess> {
        let Self { record, go, options, control } = self;
        let clock = go.time_left.map(|left| {
            let overhead = Duration::from_millis(options.overhead_ms.into());
            let clock = Clock::new(left).increment(go.increment).overhead(overhead);
            go.moves_left.into_iter().fold(clock, Clock::moves_to_go)
        });
        let depth = go.depth.into_iter().chain(go.mate.map(|moves| 2 * moves - 1)).min();
        let search = Search::new()
            .history(record.earlier())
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

/// One `info` line for each line of play.
fn info(analysis: &Analysis<ChessMove>) -> String {
    if analysis.lines().is_empty() {
        return format!("info depth 0 score {}", score(analysis.value()));
    }
    let (depth, deepest) = (analysis.depth(), analysis.deepest_ply());
    let (nodes, elapsed, full) = (analysis.nodes(), analysis.elapsed(), analysis.table_permille());
    let (time, rate) =
        (elapsed.as_millis(), u128::from(nodes) * 1_000_000 / elapsed.as_micros().max(1));
    let lines = (1..).zip(analysis.lines()).map(|(number, line)| {
        let moves: Vec<_> = line.moves().iter().map(ChessMove::to_string).collect();
        let (score, moves) = (score(line.value()), moves.join(" "));
        format!(
            "info depth {depth} seldepth {deepest} multipv {number} score {score} \
             nodes {nodes} nps {rate} hashfull {full} time {time} pv {moves}"
        )
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// UCI counts a mate in the winner's moves.
fn score(value: Value) -> String {
    match value.win_in() {
        Some(plies) => format!("mate {}", plies / 2 + plies % 2),
        None => format!("cp {}", value.estimate().unwrap_or_default()),
    }
}

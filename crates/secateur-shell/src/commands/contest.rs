//! `secateur match`

use std::path::PathBuf;
use std::time::Duration;

use secateur::Stop;
use secateur::internal::usable_threads;
use secateur_arena::{Entrant, Match, Sprt};
use secateur_front::{AnyGame, Found, matches};

use crate::arguments;
use crate::contest::{
    Calls, Limits, Openings, Player, Report, Source, TimeControl, Transcript, log_writer,
};
use crate::failure::{Failure, Result};
use crate::interrupt::Interrupt;
use crate::program::ChessTools;
use crate::program::Program;

const MAX_GAMES: usize = 1_000_000;

/// Play two players against each other, and estimate the difference in Elo
#[derive(clap::Args)]
#[command(after_help = "\
Players:
  random
  engine[:SETTINGS]         depth=N nodes=N time=T model=FILE level=1..10 hash=MIB threads=N
                            lossy=off without=TECHNIQUE rivals=NAME overhead=T
                            database=FILE name=NAME")]
pub struct Contest {
    game: String,
    /// The player whose score is reported
    #[arg(value_parser = Player::read)]
    first: Player,
    /// Its opponent
    #[arg(value_parser = Player::read)]
    second: Player,
    /// How many games, rounded up to pairs [default: 100, or 20000 with --sprt]
    #[arg(long, value_name = "N", value_parser = |text: &str| arguments::up_to(text, MAX_GAMES))]
    games: Option<usize>,
    /// How many games to play at once [default: all cores]
    #[arg(long, value_name = "N", value_parser = arguments::thread_count)]
    threads: Option<usize>,
    /// Each side's time for the game and for each move, such as 5s+50ms, or in seconds 5+0.05.
    /// 40/60 gives 60 seconds for every 40 moves
    #[arg(long, value_name = "BASE+INC", value_parser = TimeControl::read)]
    clock: Option<TimeControl>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    source: Source,
    /// Stop once it is clear whether the first player is ELO0 or ELO1 stronger
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true, value_parser = sprt)]
    sprt: Option<Sprt>,
    #[command(flatten)]
    calls: Calls,
    /// How long a UCI program may keep silent when no clock or move time says
    #[arg(long, value_name = "T", default_value = "60s", value_parser = arguments::duration)]
    patience: Duration,
    /// Seeds the random openings, the dice and the random player
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = arguments::whole::<u64>)]
    seed: u64,
    /// Add the games of chess to this file, in PGN
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Add the games to this file, one JSON object a line
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

fn sprt(text: &str) -> std::result::Result<Sprt, String> {
    let numbers: std::result::Result<Vec<f64>, _> =
        text.split(',').map(|number| number.trim().parse()).collect();
    let sprt = match numbers.as_deref() {
        Ok(&[elo0, elo1]) => Sprt::new(elo0, elo1),
        Ok(&[elo0, elo1, alpha, beta]) => {
            Sprt::new(elo0, elo1).and_then(|sprt| sprt.error_rates(alpha, beta))
        }
        _ => return Err("write two differences in Elo, such as 0,10".to_owned()),
    };
    sprt.map_err(|error| error.to_string())
}

impl Contest {
    pub fn run(self, program: &Program) -> Result {
        let game = program.game(&self.game)?;
        let chess = program.chess.filter(|chess| (chess.is_chess)(game.start.game()));
        if self.pgn.is_some() && chess.is_none() {
            return Err(Failure::input("--pgn is for chess; --log records any game"));
        }
        let entrants = self.entrants(&game, chess)?;
        let openings = self.source.openings(&game.start, self.games(), self.seed)?;
        let pgn = self.pgn.as_deref().zip(chess);
        let pgn = pgn.map(|(path, chess)| Transcript::open(path, (chess.pgn)(self.clock)));
        self.play(openings, &entrants, pgn.transpose()?, &program.interrupt)
    }

    fn entrants(&self, game: &Found, chess: Option<ChessTools>) -> Result<[Entrant<AnyGame>; 2]> {
        let make = |player: &Player| {
            let limits = player.limits().or(self.limits, self.clock.is_some());
            player.entrant(game, limits, chess, self.patience)
        };
        let (first, second) = (make(&self.first)?, make(&self.second)?);
        let twin = (first.name() == second.name()).then(|| format!("{} (2)", second.name()));
        Ok([first, twin.into_iter().fold(second, Entrant::named)])
    }

    fn games(&self) -> usize {
        matches::games(self.games, self.sprt)
    }

    /// The players' threads count towards the most that a match may use.
    fn games_at_once(&self) -> usize {
        let each = self.first.threads().max(self.second.threads());
        arguments::threads(self.threads).min(usable_threads(usize::MAX) / each)
    }

    fn play(
        &self,
        Openings { records, texts }: Openings,
        [first, second]: &[Entrant<AnyGame>; 2],
        pgn: Option<Transcript>,
        interrupt: &Interrupt,
    ) -> Result {
        let threads = records[0].position().threads(self.games_at_once());
        let log = self.log.as_deref().map(|path| Transcript::open(path, log_writer(texts)));
        let transcripts = pgn.into_iter().chain(log.transpose()?).collect();
        let mut report =
            Report::new([first.name(), second.name()], self.sprt, records.len(), transcripts);

        let stop = Stop::new();
        let contest = Match::new(records).games(self.games()).seed(self.seed).stop(&stop);
        let contest = contest.threads(threads);
        let contest = self.sprt.into_iter().fold(contest, Match::sprt);
        let contest = self.calls.apply(contest);
        let contest = self.clock.into_iter().fold(contest, |contest, clock| {
            contest.clock_for_moves(clock.moves, clock.base, clock.increment)
        });
        interrupt.stop_on_first(&stop);

        let mut written = Ok(());
        let standing = contest.play_with(first, second, |pair, standing| {
            if let Err(failure) = report.pair(pair, standing) {
                written = Err(failure);
                stop.stop();
            }
        });
        report.finish(&standing.map_err(Failure::input)?, self.json)?;
        written
    }
}

#[cfg(test)]
mod tests {
    use secateur_front::Registry;

    use crate::commands::Command;
    use crate::program::Program;

    #[test]
    fn the_players_threads_count_towards_the_limit() {
        for (players, games) in [("engine:threads=2 engine", 4), ("random engine:threads=1024", 1)]
        {
            let line = format!("match chess {players} --threads 4");
            let program = Program::new("test", Registry::resolving(&["chess"], |_| None));
            let words = line.split(' ').map(Into::into).collect();
            let Ok(Command::Match(contest)) = Command::read(&program, words) else {
                unreachable!()
            };
            assert_eq!(contest.games_at_once(), games, "{players}");
        }
    }
}

//! `secateur match`

use std::any::Any;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use secateur::{Record, Stop};
use secateur_arena::{Entrant, Match, Sprt};
use secateur_front::matches;
use secateur_games::Chess;
use secateur_games::catalog::{self, BuiltIn, Visitor};

use crate::arguments::{self, GAME_HELP};
use crate::batch::Lines;
use crate::contest::{self, Calls, Limits, Pgn, Player, Report, TimeControl, Transcript};
use crate::failure::{Failure, Result};
use crate::{input, interrupt};

/// Play two players against each other, and estimate the difference in Elo
#[derive(clap::Args)]
#[command(after_help = "\
Players:
  random
  engine[:SETTINGS]         depth=N nodes=N time=T level=1..10 hash=MIB threads=N lossy=off
                            without=TECHNIQUE overhead=T name=NAME, and in place of the game's
                            pruning: reductions=N null-move=N futility=N reverse-futility=N
                            late-moves=N singular=N
  uci:PROGRAM[,SETTINGS]    depth=N nodes=N time=T arg=ARGUMENT name=NAME, and its own options

Examples:
  secateur match connect4 engine:depth=6 engine:depth=4
  secateur match othello engine engine:without=reductions --nodes 5000 --sprt 0,20
  secateur match chess engine uci:stockfish,UCI_LimitStrength=true,UCI_Elo=2500 \\
      --clock 5+0.05 --openings openings.epd --games 200 --pgn games.pgn")]
pub struct Contest {
    #[arg(help = GAME_HELP)]
    game: String,
    /// The player whose score is reported
    #[arg(value_parser = Player::read)]
    first: Player,
    /// Its opponent
    #[arg(value_parser = Player::read)]
    second: Player,
    /// How many games, rounded up to pairs [default: 100, or 20000 with --sprt]
    #[arg(long, value_name = "N")]
    games: Option<NonZeroUsize>,
    /// How many games to play at once [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Each side's time for the game and for each move, such as 5s+50ms, or in seconds 5+0.05
    #[arg(long, value_name = "BASE+INC", value_parser = TimeControl::read)]
    clock: Option<TimeControl>,
    #[command(flatten)]
    limits: Limits,
    /// Positions to start from, one a line, in order [default: random moves]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// The length of the random openings
    #[arg(long, value_name = "N", default_value_t = 4, conflicts_with = "openings")]
    random_plies: u8,
    /// Stop once it is clear whether the first player is ELO0 or ELO1 stronger
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true, value_parser = sprt)]
    sprt: Option<Sprt>,
    #[command(flatten)]
    calls: Calls,
    /// How long a UCI program may keep silent when no clock or move time says
    #[arg(long, value_name = "T", default_value = "60s", value_parser = arguments::duration)]
    patience: Duration,
    /// Seeds the random openings and the random player
    #[arg(long, value_name = "N", default_value_t = 0)]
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
    pub fn run(self) -> Result {
        catalog::visit(&self.game, &self)?
    }

    /// Only chess has UCI programs and PGN.
    fn play_chess(&self, start: &Chess) -> Result {
        let entrants = self.entrants(|player, limits| match player.program() {
            Some(program) => Ok(program.entrant(player.name(), limits, self.patience)),
            None => player.built_in(start, limits),
        })?;
        let openings = self.openings(start)?;
        let pgn =
            self.pgn.as_deref().map(|path| Transcript::open(path, Pgn::new(self.clock).writer()));
        self.play(openings, &entrants, pgn.transpose()?)
    }

    fn entrants<G: BuiltIn>(
        &self,
        make: impl Fn(&Player, Limits) -> Result<Entrant<G>>,
    ) -> Result<[Entrant<G>; 2]> {
        let make =
            |player: &Player| make(player, player.limits().or(self.limits, self.clock.is_some()));
        let (first, second) = (make(&self.first)?, make(&self.second)?);
        let twin = (first.name() == second.name()).then(|| format!("{} (2)", second.name()));
        Ok([first, twin.into_iter().fold(second, Entrant::named)])
    }

    fn games(&self) -> usize {
        matches::games(self.games.map(NonZeroUsize::get), self.sprt)
    }

    fn openings<G: BuiltIn>(&self, start: &G) -> Result<Vec<Record<G>>> {
        if let Some(path) = &self.openings {
            return read_openings(start, path);
        }
        let plies = self.random_plies.into();
        let openings = matches::openings(start, plies, self.games(), self.seed);
        if openings.is_empty() {
            return Err(Failure::input(format!(
                "random games end within {plies} plies: lower --random-plies"
            )));
        }
        Ok(openings)
    }

    fn play<G: BuiltIn>(
        &self,
        openings: Vec<Record<G>>,
        [first, second]: &[Entrant<G>; 2],
        pgn: Option<Transcript<G>>,
    ) -> Result {
        let log =
            self.log.as_deref().map(|path| Transcript::open(path, Box::new(contest::json_line)));
        let transcripts = pgn.into_iter().chain(log.transpose()?).collect();
        let mut report =
            Report::new([first.name(), second.name()], self.sprt, openings.len(), transcripts);

        let stop = Stop::new();
        let contest = Match::new(openings).games(self.games()).seed(self.seed).stop(&stop);
        let contest = contest.threads(arguments::threads(self.threads));
        let contest = self.sprt.into_iter().fold(contest, Match::sprt);
        let contest = self.calls.apply(contest);
        let contest = self
            .clock
            .into_iter()
            .fold(contest, |contest, clock| contest.clock(clock.base, clock.increment));
        interrupt::stop_on_first(&stop);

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

impl Visitor for &Contest {
    type Output = Result;

    fn visit<G: BuiltIn>(self, start: G) -> Result {
        if let Some(chess) = (&start as &dyn Any).downcast_ref() {
            return self.play_chess(chess);
        } else if self.pgn.is_some() {
            return Err(Failure::input("--pgn is for chess; --log records any game"));
        }
        let entrants = self.entrants(|player, limits| player.built_in(&start, limits))?;
        self.play(self.openings(&start)?, &entrants, None)
    }
}

fn read_openings<G: BuiltIn>(start: &G, path: &Path) -> Result<Vec<Record<G>>> {
    let mut openings = Vec::new();
    for line in Lines::open(path, Stop::new())? {
        let line = line.map_err(|error| input::unreadable(path, &error))?;
        let opening =
            input::position(start, Some(start.strip_answer(&line.text))).and_then(|opening| {
                let over = || Failure::input("the game is already over");
                opening.outcome().is_none().then_some(opening).ok_or_else(over)
            });
        let place = format!("{}, line {}", input::name(path), line.number);
        openings.push(opening.map_err(|failure| failure.within(place))?);
    }
    if openings.is_empty() {
        return Err(Failure::input(format!("{} holds no position", input::name(path))));
    }
    Ok(openings)
}

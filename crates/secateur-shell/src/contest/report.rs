//! Tells how a match goes, and how it ended.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use secateur::Game;
use secateur_arena::{Hypothesis, Played, Sprt, Standing};
use secateur_front::AnyGame;
use secateur_front::matches::Matched;

use super::transcript::Transcript;
use crate::failure::Result;
use crate::output;

const PROGRESS_EVERY: Duration = Duration::from_secs(5);

pub struct Report<'a> {
    names: [&'a str; 2],
    sprt: Option<Sprt>,
    openings: usize,
    /// Whether dice have been rolled, which make games differ.
    has_dice: bool,
    transcripts: Vec<Transcript>,
    last_progress: Instant,
}

impl<'a> Report<'a> {
    pub fn new(
        names: [&'a str; 2],
        sprt: Option<Sprt>,
        openings: usize,
        transcripts: Vec<Transcript>,
    ) -> Self {
        Self { names, sprt, openings, has_dice: false, transcripts, last_progress: Instant::now() }
    }

    pub fn pair(&mut self, pair: &[Played<AnyGame>; 2], standing: &Standing) -> Result {
        for game in pair {
            self.has_dice = self.has_dice || game.record.history().iter().any(Game::chance_to_move);
            let mut names = self.names;
            names.rotate_left(game.side.index());
            if let Some(winner) = game.outcome.winner().filter(|_| game.ending.is_forfeit()) {
                let loser = names[winner.opponent().index()];
                output::note(&format!("game {}: {loser} loses {}", game.number, game.ending));
            }
            self.transcripts.iter_mut().try_for_each(|transcript| transcript.add(game, names))?;
        }
        if self.last_progress.elapsed() >= PROGRESS_EVERY {
            self.last_progress = Instant::now();
            let ratio =
                self.sprt.map(|test| format!(", LLR {:.2}", test.log_likelihood_ratio(standing)));
            output::note(&format!(
                "{} games: {standing}{}",
                standing.games(),
                ratio.unwrap_or_default()
            ));
        }
        Ok(())
    }

    pub fn finish(&self, standing: &Standing, json: bool) -> Result {
        if standing.games() as usize > 2 * self.openings && !self.has_dice {
            output::note(&format!(
                "note: there are too few openings ({}) for so many games; \
                 if games repeat, the error is larger than stated",
                self.openings
            ));
        }
        if json {
            return Ok(output::json(&Matched::new(self.names, standing, self.sprt))?);
        }
        Ok(writeln!(io::stdout(), "{}", output::printable(&self.text(standing)))?)
    }

    fn text(&self, standing: &Standing) -> String {
        let ([first, second], [ours, theirs]) = (self.names, standing.forfeits());
        let pairs = standing.pairs().map(|count| count.to_string()).join(" ");
        let mut lines = vec![
            format!("{first} against {second}"),
            format!("{} games: {standing}", standing.games()),
            format!("pairs with 0, ½, 1, 1½ and 2 points: {pairs}"),
            format!("forfeits: {ours} and {theirs}"),
        ];
        lines.extend(self.sprt.map(|test| {
            let (ratio, (lower, upper)) = (test.log_likelihood_ratio(standing), test.bounds());
            let verdict = match test.verdict(standing) {
                Some(Hypothesis::H0) => "H0, the lower difference, is accepted",
                Some(Hypothesis::H1) => "H1, the higher difference, is accepted",
                None => "no verdict yet",
            };
            format!("SPRT: LLR {ratio:.2}, bounds {lower:.2} and {upper:.2}: {verdict}")
        }));
        lines.join("\n")
    }
}

//! Games of chess that were played for a match. Testing the engine leaves thousands of them.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use secateur::Notation;
use secateur_games::Chess;
use secateur_learn::internal::Choice;

use crate::chess::{MANNER, MATE, Sums};
use crate::subject::Subject;
use crate::train::{Sample, follow};

pub fn read(path: &Path) -> Result<Vec<Sample<Chess>>> {
    let read = || samples(&std::fs::read_to_string(path)?);
    read().with_context(|| format!("cannot learn from {}", path.display()))
}

pub fn samples(pgn: &str) -> Result<Vec<Sample<Chess>>> {
    const FIRST_TAG: &str = "[Event ";
    let mut samples = Vec::new();
    for (number, game) in pgn.split(FIRST_TAG).enumerate().skip(1) {
        add(&format!("{FIRST_TAG}{game}"), &mut samples)
            .with_context(|| format!("game {number}"))?;
    }
    ensure!(!samples.is_empty(), "no game has quiet moves with values, such as {{+0.31/14}}");
    Ok(samples)
}

/// Follows a game from its first move with a value, for as long as the moves have one.
fn add(game: &str, samples: &mut Vec<Sample<Chess>>) -> Result<()> {
    let record = Chess::new().parse_position(game)?;
    let movetext = game.lines().filter(|line| !line.starts_with('['));
    let leads: Vec<_> = movetext.flat_map(|line| line.split('{').skip(1)).map(lead).collect();
    // One more may say how the game ended.
    let spare = leads.len().checked_sub(record.moves().len());
    ensure!(matches!(spare, Some(0 | 1)), "each move must have one comment");
    let first = leads.iter().take_while(|lead| lead.is_none()).count();
    let Some(start) = record.history().get(first) else { return Ok(()) };
    let mut choices = record.moves().iter().zip(leads).skip(first).map(|(&mv, lead)| {
        lead.map(|lead| Choice { mv, value: Sums::value(lead), is_certain: false })
    });
    let player = |_: &Chess, _: &[Chess]| Ok(choices.next().flatten());
    Ok(follow::<Sums, _>(player, start, MANNER, &mut Rng::with_seed(0), samples)?)
}

/// What a comment begins with, such as `+0.31` or `-M4`, in hundredths of a pawn.
fn lead(comment: &str) -> Option<i32> {
    match comment.split(['/', ' ', '}']).next()? {
        mate if mate.starts_with("+M") => Some(MATE),
        mate if mate.starts_with("-M") => Some(-MATE),
        pawns => {
            let pawns = pawns.parse::<f32>().ok().filter(|pawns| pawns.is_finite())?;
            Some((100.0 * pawns).round() as i32)
        }
    }
}

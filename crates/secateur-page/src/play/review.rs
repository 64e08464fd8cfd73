//! The mistakes of a game.

use std::time::Duration;

use secateur::Record;
use secateur_front::review::{self, Judged, Reviewing};
use secateur_front::{AnyGame, AnyMove};
use secateur_learn::Model;
use serde::Serialize;

use super::{HASH_MIB, moves};
use crate::fault::Result;
use crate::serve::{Request, json};

const TIME_A_SEARCH: Duration = Duration::from_millis(100);

#[derive(Serialize)]
struct Review {
    /// How many moves have been looked at.
    judged: usize,
    /// None until all have been.
    mistakes: Vec<Mistake>,
}

#[derive(Serialize)]
struct Mistake {
    /// How many moves came before it.
    ply: usize,
    fault: String,
    blunder: bool,
    score: String,
    /// A move, and its score.
    better: [String; 2],
}

pub(super) fn review(
    record: Record<AnyGame>,
    model: Option<&Model>,
    request: &Request<'_>,
) -> Result<String> {
    let asked = Reviewing {
        time: Some(TIME_A_SEARCH),
        model: model.cloned(),
        hash_mib: HASH_MIB,
        ..Reviewing::default()
    };
    let name = |game: &AnyGame, mv: &AnyMove| {
        moves::line_names(game, std::slice::from_ref(mv)).unwrap_or_default().concat()
    };
    let reviewed = review::review(&record.into(), &asked, &name, &mut |judged| {
        request.progress.inspect(|tell| tell(&json(&Review { judged, mistakes: Vec::new() })));
    })?;
    let judged = reviewed.moves.len();
    let mistake = |Judged { ply, played, best, blunder, words, .. }| Mistake {
        ply: ply - 1,
        fault: words,
        blunder,
        score: played.words,
        better: [best.mv, best.words],
    };
    let mistakes = reviewed.moves.into_iter().filter(|each| each.mistake).map(mistake).collect();
    Ok(json(&Review { judged, mistakes }))
}

//! Checks that a game which repeats does not give mirror images one key, since the rule on
//! repetition would take them for one position.
//!
//! Images are the same game, but under other names: some move is legal in only one of them, or
//! leads to different keys.

use foldhash::HashMap;

use super::hunt::{Hunt, Inspector, Subject, guarded};
use super::mistake::{Flaw, require};
use crate::repetition::{Identity, Past, can_repeat};
use crate::{Game, after_move, legal_moves};

pub(super) struct Images<M> {
    repeats: bool,
    /// The shortest line that has led to each identity.
    lines: HashMap<Identity, Vec<M>>,
}

impl<M: Clone + Eq> Images<M> {
    pub(super) fn survey<G: Game<Move = M>>(hunt: &Hunt<'_, G>) -> Self {
        let ends_in_repetition = |line: &Vec<M>| {
            let mut positions: Vec<G> = hunt.subject.positions(line).collect();
            let last = positions.pop().filter(|last| last.outcome().is_none());
            last.is_some_and(|last| Past::of(&positions).draws(&last))
        };
        let start = hunt.subject.start;
        let repeats = || {
            let is_declared = start.properties().drawn_at.is_some();
            can_repeat(start) && (is_declared || hunt.games().iter().any(ends_in_repetition))
        };
        Self { repeats: guarded(repeats).unwrap_or(false), lines: HashMap::default() }
    }
}

impl<G: Game> Inspector<G> for Images<G::Move> {
    fn inspect(
        &mut self,
        subject: &Subject<'_, G>,
        line: &[G::Move],
        ply: &mut usize,
    ) -> Result<(), Flaw> {
        for (at, game) in subject.positions(line).enumerate().take_while(|_| self.repeats) {
            *ply = at;
            // A game that names what its images share has said what a position is.
            let is_bare = game.key().is_some_and(|key| key.shared.is_none());
            let Some(position) =
                Identity::of(&game).filter(|_| is_bare && game.outcome().is_none())
            else {
                continue;
            };
            let other = self.lines.entry(position).or_insert_with(|| line[..at].to_vec());
            let twin = (*other != line[..at]).then(|| subject.positions(other).last()).flatten();
            require!(
                twin.is_none_or(|twin| has_same_moves(&game, &twin)),
                Key,
                "`key` is the same as {}, but the moves differ, as in a mirror image, and that would \
                 count as a repetition: give each position a key of its own, and name the one \
                 that they share with `Key::symmetric`",
                subject.place(other)
            );
            if at < other.len() {
                *other = line[..at].to_vec();
            }
        }
        Ok(())
    }
}

fn has_same_moves<G: Game>(one: &G, other: &G) -> bool {
    let [ours, theirs] = [one, other].map(legal_moves);
    let leads_alike = |mv: &G::Move| {
        let [one, other] = [one, other].map(|game| Identity::of(&after_move(game, mv.clone())));
        one == other
    };
    ours.len() == theirs.len() && ours.iter().all(|mv| theirs.contains(mv) && leads_alike(mv))
}

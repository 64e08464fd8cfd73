//! What the entries in the solver's table assume.

use foldhash::HashSet;

use super::repetition::{drawn_positions, identity};
use super::request::Request;
use crate::{Game, Properties};

/// A table that was filled on some premises is of no use on others.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Premises {
    properties: Properties,
    /// Whether the game is known to repeat. Half of the memory is then kept for the graph.
    pub(super) cyclic: bool,
    /// The positions that are draws by repetition, where that is watched for.
    pub(super) drawn: Option<HashSet<u128>>,
}

impl Premises {
    /// The premises for a search that follows one on these.
    ///
    /// Watching for repetitions costs time, so a game that has not declared them is first taken
    /// to have none, unless the request makes positions that were already passed count.
    pub(super) fn next<G: Game>(&self, game: &G, request: &Request<'_>) -> Self {
        let properties = game.properties();
        let known_cyclic = self.cyclic && self.properties == properties;
        let cyclic = can_repeat(game) && (properties.drawn_at.is_some() || known_cyclic);
        let has_past = !request.history.is_empty() || request.wanted.all_moves;
        let watch = cyclic || (can_repeat(game) && has_past);
        Self { properties, cyclic, drawn: watch.then(|| drawn_by(game, &request.history)) }
    }

    /// The premises to start again on, once a line has gone on too long. `None` if cycles cannot
    /// be the cause.
    pub(super) fn with_cycles<G: Game>(&self, game: &G, history: &[u128]) -> Option<Self> {
        (!self.cyclic && can_repeat(game)).then(|| Self {
            properties: self.properties,
            cyclic: true,
            drawn: Some(drawn_by(game, history)),
        })
    }
}

fn can_repeat<G: Game>(game: &G) -> bool {
    !game.properties().never_repeats && game.key().is_some()
}

fn drawn_by<G: Game>(game: &G, history: &[u128]) -> HashSet<u128> {
    let occurred = history.iter().copied().chain(identity(game));
    drawn_positions(occurred, game.properties().drawn_at.unwrap_or(2))
}

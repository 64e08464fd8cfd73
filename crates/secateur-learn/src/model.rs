//! What learning gives.

use std::fmt;
use std::sync::Arc;

use secateur::Score;
use serde::{Deserialize, Serialize};

use crate::cast::Cast;
use crate::inputs::Inputs;
use crate::ladder::Milestone;
use crate::network::Network;
use crate::rules::Rules;
use crate::shape::Shape;

/// A learned evaluation of one game, for [`Engine::model`](secateur::engine::Engine::model).
///
/// Its estimates are leads in Elo for the side to move: 0 is level, and 400 is odds of ten to one.
/// In a game with chance or more players they are payoffs. It is cheap to clone.
#[derive(Clone)]
pub struct Model {
    about: Arc<About>,
    network: Arc<Network>,
}

/// All of a model but its weights.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct About {
    pub(crate) game: String,
    #[serde(rename = "board")]
    pub(crate) shape: Shape,
    pub(crate) rules: Rules,
    pub(crate) habits: Habits,
    /// `None` for a duel.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) cast: Option<Cast>,
    pub(crate) curve: Vec<Milestone>,
}

impl About {
    pub(crate) fn inputs(&self) -> Arc<Inputs> {
        Arc::new(Inputs::new(&self.shape, self.cast.map_or(2, |cast| cast.heads())))
    }
}

/// What is usual in a game between random players.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Habits {
    pub(crate) plies: u32,
    pub(crate) margin: u32,
}

impl Habits {
    /// The length of a game, held to what the learner can work with.
    pub(crate) fn length(self) -> u32 {
        self.plies.clamp(10, 400)
    }

    /// Where a line of play is broken off.
    pub(crate) fn most_plies(self) -> u32 {
        (4 * self.length()).max(100)
    }

    /// What is left of a result for each ply that it lies ahead, so that a winner makes progress.
    pub(crate) fn patience(self) -> f32 {
        1.0 - 0.1 / self.length() as f32
    }

    /// What a result is worth, from -1 to 1. Winning comes first, and the margin second.
    pub(crate) fn worth(self, score: Score) -> f32 {
        const FOR_WINNING: f32 = 0.6;
        let points = score.points() as f32;
        if score.plies().is_some() || score == Score::DRAW {
            return points;
        }
        let size = (points / self.margin.max(1) as f32).tanh();
        FOR_WINNING * points.signum() + (1.0 - FOR_WINNING) * size
    }
}

impl Model {
    pub(crate) fn new(about: Arc<About>, network: Network) -> Self {
        Self { about, network: Arc::new(network) }
    }

    /// The name of the game that it is for.
    pub fn game(&self) -> &str {
        &self.about.game
    }

    /// How it grew stronger, oldest first.
    pub fn curve(&self) -> &[Milestone] {
        &self.about.curve
    }

    /// Whether one value serves all players, unless its game is a duel.
    #[doc(hidden)]
    pub fn has_one_value(&self) -> Option<bool> {
        self.about().cast.map(|cast| cast.has_one_value)
    }

    pub(crate) fn about(&self) -> &About {
        &self.about
    }

    pub(crate) fn network(&self) -> &Network {
        &self.network
    }

    pub(crate) fn with_network(&self, network: Network) -> Self {
        Self::new(self.about.clone(), network)
    }

    pub(crate) fn with_about(&self, about: Arc<About>) -> Self {
        Self { about, network: self.network.clone() }
    }
}

/// Two models are equal if they see the same board and have the same weights.
impl PartialEq for Model {
    fn eq(&self, other: &Self) -> bool {
        self.about.shape == other.about.shape && self.network.rows == other.network.rows
    }
}

impl Eq for Model {}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Model").field("game", &self.game()).finish_non_exhaustive()
    }
}

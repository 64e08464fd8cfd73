//! The weights for the middlegame and the endgame.

use super::terms::COUNT;

/// Material alone, from which the fitting starts.
pub const WEIGHTS: [[i16; 2]; COUNT] = {
    let mut weights = [[0; 2]; COUNT];
    (weights[0], weights[1], weights[2]) = ([100; 2], [300; 2], [300; 2]);
    (weights[3], weights[4]) = ([500; 2], [900; 2]);
    weights
};

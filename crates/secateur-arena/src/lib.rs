//! Matches between players of any game, with Elo and SPRT.

//! Ends a game early when both players agree on how it stands.

use secateur::{Game, Outcome, Player, Record, Value};

/// A margin that every value of the last `plies` must reach, or stay within.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Agreement {
    pub(crate) margin: u32,
    pub(crate) plies: usize,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Adjudication {
    pub(crate) win: Option<Agreement>,
    pub(crate) draw: Option<Agreement>,
    /// No draw is called before this many plies beyond the opening.
    pub(crate) draw_from: usize,
}

impl Adjudication {
    /// `values` are what the players said of the last moves in `record`, each for itself.
    pub(crate) fn call<G: Game>(
        &self,
        record: &Record<G>,
        values: &[Option<Value>],
    ) -> Option<Outcome> {
        let wins = |player: &Player| {
            let ahead = |value, margin| value >= margin;
            self.win.is_some_and(|win| win.holds(record, values, *player, ahead))
        };
        let level = |value: Value, margin| value.max(-value) <= margin;
        let drawn = values.len() >= self.draw_from
            && self.draw.is_some_and(|draw| draw.holds(record, values, Player::FIRST, level));
        let winner = [Player::FIRST, Player::SECOND].into_iter().find(wins);
        winner.map(Outcome::win).or(drawn.then_some(Outcome::DRAW))
    }
}

impl Agreement {
    /// Whether the last values, as `player` sees them, all pass `test` against the margin. Both
    /// players must have given one, even where one of them has moved many times in a row.
    fn holds<G: Game>(
        self,
        record: &Record<G>,
        values: &[Option<Value>],
        player: Player,
        test: impl Fn(Value, Value) -> bool,
    ) -> bool {
        let margin = Value::estimated(self.margin.try_into().unwrap_or(i32::MAX));
        let movers = record.history().iter().rev().map(Game::to_move);
        let mut heard = [0; 2];
        for (mover, value) in movers.zip(values.iter().rev()) {
            let value = value.map(|value| if mover == player { value } else { -value });
            if !value.is_some_and(|value| test(value, margin)) {
                return false;
            }
            heard[mover.index()] += 1;
            if heard[0] + heard[1] >= self.plies && !heard.contains(&0) {
                return true;
            }
        }
        false
    }
}

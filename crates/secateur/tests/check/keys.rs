//! Keys in a game of margins, whose two sides have different moves.

use secateur::check::Kind;
use secateur::{Game, Key, Moves, Outcome, Player};

use crate::checker;

/// Either side takes one or two coins, and the second may take three. A coin counts for the taker.
#[derive(Clone)]
struct Coins {
    left: u8,
    /// The lead of the side to move.
    lead: i16,
    turn: Player,
    key: fn(&Self) -> Key,
}

impl Game for Coins {
    type Move = u8;

    fn to_move(&self) -> Player {
        self.turn
    }

    fn moves(&self, out: &mut Moves<'_, u8>) {
        out.extend(1..=self.left.min(2 + self.turn.index() as u8));
    }

    fn play(&mut self, take: u8) {
        self.left -= take;
        (self.lead, self.turn) = (-self.lead - i16::from(take), self.turn.opponent());
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.left == 0).then(|| Outcome::margin(self.turn, self.lead.into()))
    }

    fn key(&self) -> Option<Key> {
        Some((self.key)(self))
    }

    fn null_move(&self) -> Option<Self> {
        Some(Self { lead: -self.lead, turn: self.turn.opponent(), ..*self })
    }
}

fn mistake(key: fn(&Coins) -> Key) -> Option<Kind> {
    let start = Coins { left: 12, lead: 0, turn: Player::FIRST, key };
    checker().run(&start).err().map(|mistake| mistake.kind())
}

#[test]
fn the_lead_may_be_in_the_key_or_banked() {
    assert_eq!(mistake(|game| Key::hash(&(game.left, game.turn, game.lead))), None);
    assert_eq!(mistake(|game| Key::hash(&(game.left, game.turn)).banked(game.lead)), None);
}

#[test]
fn a_lead_that_is_left_out_or_banked_for_the_other_side_is_found() {
    assert_eq!(mistake(|game| Key::hash(&(game.left, game.turn))), Some(Kind::Key));
    assert_eq!(
        mistake(|game| Key::hash(&(game.left, game.turn)).banked(-game.lead)),
        Some(Kind::Key)
    );
}

#[test]
fn a_key_without_the_turn_is_found() {
    assert_eq!(mistake(|game| Key::hash(&game.left).banked(game.lead)), Some(Kind::Key));
}

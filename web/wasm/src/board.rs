//! What each game's board holds, for the page to draw.

use secateur::{Game, Notation, Player, Record};
use secateur_games::{Connect4, Kalah, Othello, TicTacToe};

pub trait Board: Notation + 'static {
    /// On a grid, the squares in reading order: 0 if empty, or the owner's number from 1.
    fn cells(record: &Record<Self>) -> Vec<u8>;
}

fn cell(owner: Option<Player>) -> u8 {
    owner.map_or(0, |owner| owner.index() as u8 + 1)
}

impl Board for TicTacToe {
    fn cells(record: &Record<Self>) -> Vec<u8> {
        let turn = |square| record.moves().iter().position(|&played| played == square);
        (0..9)
            .map(|square| cell(turn(square).map(|turn| record.history()[turn].to_move())))
            .collect()
    }
}

impl Board for Connect4 {
    fn cells(record: &Record<Self>) -> Vec<u8> {
        let game = record.position();
        let row = |row| (0..game.width()).map(move |column| cell(game.disc(column, row)));
        (0..game.height()).rev().flat_map(row).collect()
    }
}

impl Board for Othello {
    fn cells(record: &Record<Self>) -> Vec<u8> {
        let owns = |player, square: u32| record.position().discs(player) >> square & 1 == 1;
        let owner = |square| PLAYERS.into_iter().find(|&player| owns(player, square));
        (0..64).map(|square| cell(owner(square))).collect()
    }
}

impl Board for Kalah {
    /// The seeds in the order of sowing: each player's pits, and then that player's store.
    fn cells(record: &Record<Self>) -> Vec<u8> {
        let game = record.position();
        PLAYERS
            .into_iter()
            .flat_map(|player| game.pits(player).chain([game.store(player)]))
            .collect()
    }
}

pub const PLAYERS: [Player; 2] = [Player::FIRST, Player::SECOND];

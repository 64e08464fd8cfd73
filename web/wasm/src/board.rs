//! What each game's board holds, for the page to draw.

use secateur::{Game, Player, Record};
use secateur_front::AnyGame;
use secateur_games::{Connect4, Kalah, Othello};

/// On a grid, the squares in reading order: 0 if empty, or the owner's number from 1.
pub fn cells(record: &Record<AnyGame>) -> Vec<u8> {
    let game = record.position();
    (game.downcast().map(connect4))
        .or_else(|| game.downcast().map(othello))
        .or_else(|| game.downcast().map(kalah))
        .unwrap_or_else(|| tictactoe(record))
}

fn cell(owner: Option<Player>) -> u8 {
    owner.map_or(0, |owner| owner.index() as u8 + 1)
}

fn tictactoe(record: &Record<AnyGame>) -> Vec<u8> {
    let turn = |square: u8| record.moves().iter().position(|mv| mv.downcast() == Some(&square));
    (0..9).map(|square| cell(turn(square).map(|turn| record.history()[turn].to_move()))).collect()
}

fn connect4(game: &Connect4) -> Vec<u8> {
    let row = |row| (0..game.width()).map(move |column| cell(game.disc(column, row)));
    (0..game.height()).rev().flat_map(row).collect()
}

fn othello(game: &Othello) -> Vec<u8> {
    let owns = |player, square: u32| game.discs(player) >> square & 1 == 1;
    let owner = |square| PLAYERS.into_iter().find(|&player| owns(player, square));
    (0..64).map(|square| cell(owner(square))).collect()
}

/// The seeds in the order of sowing: each player's pits, and then that player's store.
fn kalah(game: &Kalah) -> Vec<u8> {
    PLAYERS.into_iter().flat_map(|player| game.pits(player).chain([game.store(player)])).collect()
}

pub const PLAYERS: [Player; 2] = [Player::FIRST, Player::SECOND];

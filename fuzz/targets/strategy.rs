//! A strategy's file, as it is and with its checksum repaired. No false claim may verify.

#![no_main]

use std::collections::HashMap;

use libfuzzer_sys::fuzz_target;
use secateur::{Game, Notation, Player, after_move, legal_moves};
use secateur_games::TicTacToe;
use secateur_strategy::{Drawing, Strategy};

fuzz_target!(|text: &str| {
    for strategy in [text, &repaired(text)].into_iter().flat_map(str::parse::<Strategy>) {
        let written = strategy.to_string();
        assert_eq!(written.parse::<Strategy>().unwrap().to_string(), written);
        if let Ok(start) = TicTacToe::new().parse_position(strategy.position()) {
            check(&strategy, start.position());
        }
    }
});

fn repaired(text: &str) -> String {
    let lines =
        text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("crc32"));
    let body: String = lines.flat_map(|line| [line, "\n"]).collect();
    format!("{body}crc32 {:08x}\n", crc32fast::hash(body.as_bytes()))
}

fn check(strategy: &Strategy, start: &TicTacToe) {
    let drawn = [Drawing::Outline, Drawing::Dot].map(|drawing| strategy.draw(start, drawing));
    assert!(drawn.iter().flatten().all(|picture| !picture.contains('\x1b')));
    if strategy.verify(start, TicTacToe::move_name).is_err() {
        return;
    }
    let claim = strategy.claim();
    let best = minimax(start, claim.player(), &mut HashMap::new());
    // Tic-tac-toe's wins have no margin, and so keep a promise of any.
    assert!(best >= i32::from(claim.is_win()));
    assert!(claim.plies().is_none_or(|plies| i64::from(WIN - best) <= plies.into()));
}

const WIN: i32 = 100;

/// For `player`: [`WIN`] less the plies to a win, 0 for a draw, or -1.
fn minimax(game: &TicTacToe, player: Player, known: &mut HashMap<TicTacToe, i32>) -> i32 {
    if let Some(outcome) = game.outcome() {
        return outcome.winner().map_or(0, |winner| if winner == player { WIN } else { -1 });
    } else if let Some(value) = known.get(game) {
        return *value;
    }
    let values =
        legal_moves(game).into_iter().map(|mv| minimax(&after_move(game, mv), player, known));
    let best = if game.to_move() == player { values.max() } else { values.min() }.unwrap();
    let value = best - i32::from(best > 0);
    known.insert(*game, value);
    value
}

//! UCI in both directions: what a GUI tells our engine, and what a program tells `match`.

#![no_main]

// The command line's readers are private, so they are taken in by path.
#[path = "../../crates/secateur-cli/src/uci/command.rs"]
mod command;
#[path = "../../crates/secateur-cli/src/contest/declared.rs"]
mod declared;
#[path = "../../crates/secateur-cli/src/uci/go.rs"]
mod go;
#[path = "../../crates/secateur-cli/src/contest/info.rs"]
mod info;
#[path = "../../crates/secateur-cli/src/uci/options.rs"]
mod options;
#[path = "../../crates/secateur-cli/src/uci/position.rs"]
mod position;

use command::Command;
use declared::Declared;
use go::Go;
use libfuzzer_sys::fuzz_target;
use options::{Effect, Options};
use secateur_games::Chess;

fuzz_target!(|text: &str| {
    let (mut position, mut options) = (Chess::new(), Options::default());
    for line in text.lines() {
        match Command::read(line) {
            Some(Command::Position(text)) => {
                if let Ok((record, _)) = position::read(&text) {
                    position = record.position().clone();
                }
            }
            Some(Command::Go(words)) => check_go(&words, &position),
            Some(Command::SetOption(words)) => match options.set(&words) {
                Ok(Effect::Database(path)) => assert!(!path.contains('\n')),
                Ok(_) => check_options(options),
                Err(_) => {}
            },
            _ => {}
        }
        if let Some(option) = Declared::read(line) {
            for value in line.split(' ').take(20).filter_map(|word| option.accept(word).ok()) {
                assert_eq!(option.accept(&value), Ok(value));
            }
        }
        if let Some((value, _)) = info::reported(line) {
            assert_ne!(value.win_in().is_some(), value.estimate().is_some());
        }
    }
});

/// A search ends by a limit or is meant to wait for `stop`, and chooses among legal moves.
fn check_go(words: &[&str], position: &Chess) {
    let (go, _) = Go::read(words, position);
    let is_timed = go.move_time.or(go.time_left).is_some();
    assert!(go.infinite || is_timed || go.depth.or(go.mate).is_some() || go.nodes.is_some());
    assert!(![go.depth, go.mate, go.moves_left].contains(&Some(0)));
    assert!(go.only.iter().all(|mv| position.playable_moves().contains(mv)));
}

/// Every value is one that our own declarations allow.
fn check_options(options: Options) {
    let Options { hash_mib, threads, lines, level, overhead_ms } = options;
    let declarations = Options::declarations();
    for (line, value) in declarations.lines().zip([hash_mib, threads, lines, level, overhead_ms]) {
        let option = Declared::read(line).unwrap();
        assert!(option.accept(&value.to_string()).is_ok(), "{} is {value}", option.name);
    }
}

//! The file format.

use std::fs;

use secateur::solver::Solver;
use secateur::{Notation, Player};
use secateur_games::TicTacToe;
use secateur_strategy::{Export, Strategy};

use crate::{SAMPLE, with_checksum};

fn refusal(text: &str) -> String {
    text.parse::<Strategy>().unwrap_err().to_string()
}

#[test]
fn the_first_release_s_file_opens_whole() {
    let strategy: Strategy = SAMPLE.parse().unwrap();
    assert_eq!(
        (strategy.game(), strategy.rules(), strategy.position()),
        ("tictactoe", "standard", "")
    );
    let proof = strategy.verify(&TicTacToe::new(), TicTacToe::move_name).unwrap();
    assert_eq!((proof.claim().player(), proof.claim().is_win()), (Player::FIRST, false));
    assert_eq!((proof.positions(), proof.longest_line()), (strategy.positions(), Some(9)));
    assert_eq!(strategy.to_string(), SAMPLE);
}

#[test]
fn any_text_survives_as_a_label_or_a_name() {
    let odd =
        |_: &TicTacToe, mv: &u8| format!("{} >%41\n\u{1b}é\u{a0}", " ".repeat(usize::from(*mv)));
    let export = Export::new("crc32 0\nгра").rules("100%\r").position("a  b\u{2028}c");
    let strategy = export.run(&mut Solver::new(), &TicTacToe::new(), odd).unwrap();
    let text = strategy.to_string();
    assert!(text.bytes().all(|byte| byte == b'\n' || (b' '..=b'~').contains(&byte)));
    assert_eq!(text.parse(), Ok(strategy));
}

#[test]
fn saving_it_again_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (path, windows) =
        (folder.path().join("s"), format!("\u{feff}{}\r\n", SAMPLE.replace('\n', " \r\n")));
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let forms = [
        windows.clone().into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        SAMPLE.replace('\n', "\r").into(),
        SAMPLE.trim_end().into(),
    ];
    for bytes in forms {
        fs::write(&path, bytes).unwrap();
        assert_eq!(Strategy::open(&path).unwrap().to_string(), SAMPLE);
    }
}

#[test]
fn every_cut_and_every_changed_byte_is_refused() {
    for at in 0..SAMPLE.len() - 1 {
        assert!(SAMPLE[..at].parse::<Strategy>().is_err(), "cut at {at}");
        let mut bytes = SAMPLE.as_bytes().to_vec();
        bytes[at] ^= 1;
        assert!(String::from_utf8(bytes).unwrap().parse::<Strategy>().is_err(), "changed at {at}");
    }
}

#[test]
fn refusals_give_the_reason() {
    let changed = |from: &str, to: &str| with_checksum(&SAMPLE.replacen(from, to, 1));
    let cases = [
        (String::new(), "this is not a strategy"),
        ("[[3,5],[2,9]]".into(), "this is not a strategy"),
        (
            "secateur-strategy 2\nanything".into(),
            "the strategy has format version 2, and this release reads up to 1",
        ),
        (SAMPLE[..200].into(), "the strategy is damaged: it ends without its checksum"),
        (SAMPLE.replace("draw", "win"), "the strategy is damaged: its text has the checksum"),
        (SAMPLE.repeat(2), "the strategy is damaged: line"),
        (changed("player 1", "player 3"), "line 5: expected `player` and 1 or 2"),
        (changed("claim draw", "claim win by 0"), "line 6: expected `claim`"),
        (
            changed("positions ", "positions 99999999"),
            "line 7: expected `positions` and a count up to",
        ),
        (changed("positions ", "positions 9999"), "line"),
        (changed(">2\n", ">0\n"), "line 8: expected `1` and moves such as `4>12`"),
        (changed(">2\n", ">5000\n"), "line 8: expected `1` and moves such as `4>12`"),
        (changed("\n2 ", "\n3 "), "line 9: expected `2`"),
    ];
    for (text, reason) in cases {
        assert!(refusal(&text).starts_with(reason), "{}", refusal(&text));
    }
}

#[test]
fn saving_replaces_a_file_whole_or_leaves_no_trace() {
    let (folder, strategy) = (tempfile::tempdir().unwrap(), SAMPLE.parse::<Strategy>().unwrap());
    let (path, old_name) = (folder.path().join("s"), folder.path().join("old"));
    fs::write(&path, "old").unwrap();
    fs::hard_link(&path, &old_name).unwrap();
    strategy.save(&path).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), SAMPLE);
    assert_eq!(fs::read_to_string(&old_name).unwrap(), "old", "it wrote into the old file");

    for path in [
        folder.path().into(),
        folder.path().join("missing/s"),
        folder.path().join("x".repeat(5000)),
    ] {
        assert!(strategy.save(path).unwrap_err().to_string().starts_with("cannot write "));
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn saving_keeps_a_files_mode() {
    use std::os::unix::fs::PermissionsExt;

    let (folder, strategy) = (tempfile::tempdir().unwrap(), SAMPLE.parse::<Strategy>().unwrap());
    let (path, link) = (folder.path().join("s"), folder.path().join("link"));
    fs::write(&path, "old").unwrap();
    std::os::unix::fs::symlink(&path, &link).unwrap();
    for (mode, name) in [(0o600, &path), (0o664, &path), (0o400, &link)] {
        fs::set_permissions(&path, fs::Permissions::from_mode(mode)).unwrap();
        strategy.save(name).unwrap();
        assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, mode);
    }
    assert!(link.is_symlink());
}

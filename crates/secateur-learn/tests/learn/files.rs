//! A model's file.

use secateur::Game;
use secateur::engine::{Engine, Search};
use secateur_games::{Connect4, Kalah};
use secateur_learn::Model;
use secateur_learn::internal::FORMAT;

use crate::games::{Bare, Pile};
use crate::learned;

fn refusal(bytes: &[u8]) -> String {
    Model::from_bytes(bytes).unwrap_err().to_string()
}

#[test]
fn a_model_reads_back_and_plays_the_same() {
    let (game, folder) = (Kalah::new(4, 3).unwrap(), tempfile::tempdir().unwrap());
    let (model, path) = (learned(&game, 20), folder.path().join("kalah.model"));
    model.save(&path).unwrap();
    let opened = Model::open(&path).unwrap();
    assert_eq!((opened.game(), opened.curve()), ("Kalah", model.curve()));
    let value =
        |model| Engine::new().model(model).search(&game, Search::new().depth(3)).unwrap().value();
    assert_eq!(value(&opened), value(&model));
}

/// The file is never written again: it holds the format, the inputs and the checksums of the rules.
#[test]
fn a_model_of_format_1_still_knows_its_game() {
    let model = Model::open("tests/learn/four-v1.model").unwrap();
    let (mut game, mut engine) =
        (Bare(Connect4::with_size(4, 4).unwrap()), Engine::new().model(&model));
    let estimates = [0, 1, 1, 2, 3, 3, 0, 2].map(|column| {
        let found = engine.search(&game, Search::new().depth(1)).unwrap();
        game.play(column);
        found.value().estimate().unwrap()
    });
    assert_eq!(estimates, [2, 1, 0, 23, 81, -63, 80, -25]);
}

#[test]
fn any_damage_is_found() {
    let bytes = learned(&Pile::START, 0).to_bytes();
    for at in (0..300).chain((300..bytes.len()).step_by(97)).chain([bytes.len() - 1]) {
        let mut changed = bytes.clone();
        changed[at] ^= 4;
        let expected = if at < "secateur-model ".len() { "not a model" } else { "damaged" };
        assert!(refusal(&bytes[..at]).contains(expected), "cut at {at}");
        assert!(refusal(&changed).contains(if at == 15 { "format 5" } else { expected }), "{at}");
    }
}

#[test]
fn a_sealed_file_must_still_make_sense() {
    let bytes = learned(&Pile::START, 0).to_bytes();
    let (header, body) = FORMAT.unseal(&bytes).unwrap();
    let with = |old, new| FORMAT.seal(&str::from_utf8(header).unwrap().replace(old, new), body);
    assert!(refusal(&with("\"rows\":1", "\"rows\":2")).contains("but its board needs"));
    assert!(refusal(&with("\"rows\":1", "\"rows\":99999999999")).contains("no game"));
    assert!(refusal(&with("Pile", "\\u001b[2J")).contains("no game"));
    assert!(refusal(&FORMAT.seal("{}", body)).contains("missing field"));
}

#[test]
fn an_error_names_the_file_and_a_huge_one_is_not_read() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("huge.model");
    assert!(Model::open(&path).unwrap_err().to_string().starts_with("cannot read"));
    std::fs::write(&path, "secateur-model 1\n").unwrap();
    std::fs::File::options().write(true).open(&path).unwrap().set_len(1 << 34).unwrap();
    let expected = format!("{}: a model has at most 80 MiB, and this has more", path.display());
    assert_eq!(Model::open(&path).unwrap_err().to_string(), expected);
    assert!(learned(&Pile::START, 0).save(folder.path()).is_err());
}

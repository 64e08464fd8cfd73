//! A model's file, as it is and with its checksum repaired. For that, the input's first line is
//! the header, and the rest is repeated to make as many weights as the header asks for.

#![no_main]

use libfuzzer_sys::fuzz_target;
use secateur::engine::{Engine, Search};
use secateur::{Board, after_move, legal_moves};
use secateur_games::{Kalah, TicTacToe};
use secateur_learn::Model;
use secateur_learn::internal::FORMAT;

/// More would only slow the fuzzer.
const MOST_BYTES: usize = 1 << 20;

fuzz_target!(|bytes: &[u8]| {
    for model in Model::from_bytes(bytes).into_iter().chain(repaired(bytes)) {
        let again = Model::from_bytes(&model.to_bytes()).unwrap();
        assert!(again == model && again.game() == model.game() && again.curve() == model.curve());
        assert!(!model.plot().contains('\x1b'));
        search(&model, TicTacToe::new());
        search(&model, Kalah::new(4, 3).unwrap());
    }
});

fn repaired(bytes: &[u8]) -> Option<Model> {
    let mut parts = bytes.splitn(2, |&byte| byte == b'\n');
    let header = str::from_utf8(parts.next()?).ok()?;
    let weights = parts.next().filter(|rest| !rest.is_empty()).unwrap_or(&[1]);
    // The refusal of a file without weights ends with the size that they should have.
    let refusal = Model::from_bytes(&FORMAT.seal(header, &[])).unwrap_err().to_string();
    let size: usize = refusal.rsplit_once("board needs ")?.1.parse().ok()?;
    (size <= MOST_BYTES).then(|| {
        let body = &weights.repeat(size.div_ceil(weights.len()))[..size];
        Model::from_bytes(&FORMAT.seal(header, body)).unwrap()
    })
}

/// The rules are compared only at the start, so a later position admits more models.
fn search<G: Board + Send + 'static>(model: &Model, start: G) {
    let later = after_move(&start, legal_moves(&start).remove(0));
    for game in [start, later] {
        match Engine::new().hash_mib(1).model(model).search(&game, Search::new().depth(2)) {
            // Neither game can be won so soon, whatever the weights say.
            Ok(found) => assert!(found.best_move().is_some() && found.value().win_in().is_none()),
            Err(refusal) => assert!(refusal.to_string().contains("the model is for")),
        }
    }
}

//! The WebAssembly behind the web page. Play, and the way in from TypeScript, are those of
//! `secateur-page`.

mod games;
mod settings;
mod trees;

use secateur_page::internal::{Request, Result, serve};
use wasm_bindgen::prelude::wasm_bindgen;

/// Runs when the module is loaded.
#[wasm_bindgen(start)]
pub fn start() {
    serve(perform);
}

fn perform(request: &Request<'_>) -> Result<String> {
    let Request { task, settings, hurried, .. } = request;
    match task.as_str() {
        "explain" => trees::explain(settings, *hurried),
        "export" => trees::export(settings),
        "edit" => trees::edit(settings, *hurried),
        "generate" => trees::generate(settings, *hurried),
        "question" => trees::question(settings, *hurried),
        "check" => trees::check(settings),
        "why" => games::why(settings),
        "compare" => trees::compare(settings),
        _ => games::built_in().answer(request),
    }
}

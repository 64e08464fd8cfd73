//! The WebAssembly behind the web page: one function, from a request in JSON to a reply in JSON.
//! `web/src/rust/types.ts` has both in TypeScript.

mod board;
mod fault;
mod play;
mod settings;
mod trees;

use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use fault::{Fault, Result};
use settings::Settings;

#[wasm_bindgen]
extern "C" {
    /// A function that is told how a search stands.
    #[wasm_bindgen(typescript_type = "(json: string) => void")]
    pub type Progress;

    #[wasm_bindgen(method, js_name = call)]
    fn call(this: &Progress, receiver: &JsValue, json: &str);
}

#[derive(Deserialize)]
struct Request {
    task: String,
    /// The fields of the page's address, and the task's own.
    settings: Settings,
    /// Whether the caller is the main thread, which must not be kept waiting.
    #[serde(default)]
    hurried: bool,
}

/// Answers with `{"ok": ...}` or `{"fault": ...}`.
#[wasm_bindgen]
pub fn answer(request: &str, progress: &Progress) -> String {
    let request = serde_json::from_str(request).map_err(Fault::new);
    match request.and_then(|request| perform(&request, &|json| progress.call(&JsValue::NULL, json)))
    {
        Ok(reply) => format!("{{\"ok\":{reply}}}"),
        Err(fault) => format!("{{\"fault\":{}}}", json(&fault)),
    }
}

fn perform(request: &Request, progress: &dyn Fn(&str)) -> Result<String> {
    let Request { task, settings, hurried } = request;
    match task.as_str() {
        "explain" => trees::explain(settings, *hurried),
        "export" => trees::export(settings),
        "edit" => trees::edit(settings, *hurried),
        "generate" => trees::generate(settings, *hurried),
        "question" => trees::question(settings, *hurried),
        "check" => trees::check(settings),
        "compare" => trees::compare(settings),
        "position" => Ok(json(&play::game(settings)?.describe())),
        "think" => play::game(settings)?.think(settings, progress),
        _ => Err(Fault::new(format!("there is no task `{task}`"))),
    }
}

fn json(value: &impl Serialize) -> String {
    // Only a map with keys other than strings could fail.
    serde_json::to_string(value).unwrap_or_default()
}

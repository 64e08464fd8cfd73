//! The WebAssembly's one function, from a request in JSON to a reply in JSON.
//! `web/src/rust/types.ts` has both in TypeScript.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use crate::fault::{Fault, Result};
use crate::settings::Settings;

#[wasm_bindgen]
extern "C" {
    /// A function that is told how a search stands.
    #[wasm_bindgen(typescript_type = "(json: string) => void")]
    pub type Progress;

    #[wasm_bindgen(method, js_name = call)]
    fn call(this: &Progress, receiver: &JsValue, json: &str);

    /// The file of the page's model, or nothing. `command/html.rs` writes this function.
    #[wasm_bindgen(js_name = secateurModel)]
    pub(crate) fn model() -> Vec<u8>;
}

/// What the page asks for.
#[derive(Deserialize)]
pub struct Request<'a> {
    /// One of the `Tasks` in TypeScript.
    pub task: String,
    /// The fields of the page's address, and the task's own.
    pub settings: Settings,
    /// Whether the caller is the main thread, which must not be kept waiting.
    #[serde(default)]
    pub hurried: bool,
    /// Takes the reply so far.
    #[serde(skip)]
    pub progress: Option<&'a dyn Fn(&str)>,
}

type Server = Box<dyn Fn(&Request<'_>) -> Result<String> + Send + Sync>;

static SERVER: OnceLock<Server> = OnceLock::new();

/// Has `server` answer the page from now on.
pub fn serve(server: impl Fn(&Request<'_>) -> Result<String> + Send + Sync + 'static) {
    // A browser would say no more than "unreachable".
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&format!("the game {panic}"))));
    SERVER.get_or_init(|| Box::new(server));
}

/// Answers with `{"ok": ...}` or `{"fault": ...}`.
#[wasm_bindgen]
pub fn answer(request: &str, progress: &Progress) -> String {
    let reply = || {
        let server = SERVER.get().ok_or_else(|| Fault::new("`main` did not call `Page::main`"))?;
        let progress = |json: &str| progress.call(&JsValue::NULL, json);
        let request = serde_json::from_str(request).map_err(Fault::new)?;
        server(&Request { progress: Some(&progress), ..request })
    };
    match reply() {
        Ok(reply) => format!("{{\"ok\":{reply}}}"),
        Err(fault) => format!("{{\"fault\":{}}}", json(&fault)),
    }
}

/// A reply as text.
pub fn json(value: &impl Serialize) -> String {
    // Only a map with keys other than strings could fail.
    serde_json::to_string(value).unwrap_or_default()
}

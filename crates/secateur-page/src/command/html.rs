//! The page as one file. `web/src/own/main.tsx` finds its parts by their ids.

use std::io::{self, Read};

use base64::prelude::{BASE64_STANDARD, Engine};
use secateur_learn::Model;

use super::compile::Compiled;

/// How every page begins, in every release.
const BEGINNING: &str = "<!doctype html>\n<!-- Written by secateur-page. -->\n";
const SCRIPT: &str = include_str!("../bundle/page.js");
const STYLE: &str = include_str!("../bundle/page.css");

pub(super) fn page(
    title: &str,
    Compiled { module, bindings }: &Compiled,
    model: Option<&Model>,
) -> String {
    let title = title.replace('&', "&amp;").replace('<', "&lt;");
    let module = BASE64_STANDARD.encode(module);
    // It goes with the bindings, since every worker runs those too.
    let model = BASE64_STANDARD.encode(model.map(Model::to_bytes).unwrap_or_default());
    format!(
        r#"{BEGINNING}<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>{STYLE}</style>
</head>
<body>
<div id="app"><p class="splash">Loading {title}. It needs JavaScript and WebAssembly.</p></div>
<script id="module" type="application/wasm">{module}</script>
<script id="bindings">{bindings}
function secateurModel() {{ return Uint8Array.from(atob("{model}"), (byte) => byte.charCodeAt(0)); }}
</script>
<script id="page">{SCRIPT}</script>
</body>
</html>
"#
    )
}

/// Whether a file is a page, also after git has changed its line endings.
pub(super) fn is_page(file: impl Read) -> io::Result<bool> {
    let mut start = Vec::new();
    file.take(2 * BEGINNING.len() as u64).read_to_end(&mut start)?;
    start.retain(|&byte| byte != b'\r');
    Ok(start.starts_with(BEGINNING.as_bytes()))
}

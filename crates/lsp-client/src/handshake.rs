//! What this client tells a server about itself. It offers no edits, no commands and no way to show or run anything.

use serde_json::{Value, json};

use crate::{DiagnosticsRule, Encoding, Options, uri};

pub(crate) fn initialize_params(options: &Options) -> Value {
    let symbol_kinds = json!({ "valueSet": (1..=26).collect::<Vec<u8>>() });
    let mut params = json!({
        // A confined server may not see this process, and would exit at once.
        "processId": null,
        "clientInfo": { "name": "sightline", "version": env!("CARGO_PKG_VERSION") },
        "rootUri": uri::from_path(&options.root),
        "workspaceFolders": options.folders(),
        "capabilities": {
            "general": { "positionEncodings": ["utf-8", "utf-16", "utf-32"] },
            "window": { "workDoneProgress": true },
            "workspace": {
                "applyEdit": false,
                "configuration": true,
                "workspaceFolders": true,
                "symbol": { "symbolKind": symbol_kinds },
                // Without this, servers watch the disk themselves, and hear of a change at a time that nobody knows.
                "didChangeWatchedFiles": { "dynamicRegistration": true, "relativePatternSupport": true },
            },
            "textDocument": {
                "synchronization": {},
                "hover": { "contentFormat": ["markdown", "plaintext"] },
                "definition": { "linkSupport": true },
                "implementation": { "linkSupport": true },
                "references": {},
                "documentSymbol": { "hierarchicalDocumentSymbolSupport": true, "symbolKind": symbol_kinds },
                "diagnostic": { "dynamicRegistration": true },
            },
            "experimental": { "serverStatusNotification": true },
        },
    });
    // typescript-language-server checks every open file after each change, for a client that takes pushes.
    if options.profile.diagnostics != DiagnosticsRule::Tsserver {
        params["capabilities"]["textDocument"]["publishDiagnostics"] = json!({ "versionSupport": true });
    }
    if !options.profile.initialization_options.is_null() {
        params["initializationOptions"] = options.profile.initialization_options.clone();
    }
    params
}

pub(crate) fn encoding(capabilities: &Value) -> Option<Encoding> {
    match capabilities["positionEncoding"].as_str() {
        Some("utf-8") => Some(Encoding::Utf8),
        Some("utf-16") | None => Some(Encoding::Utf16),
        Some("utf-32") => Some(Encoding::Utf32),
        Some(_) => None,
    }
}

impl Options {
    pub(crate) fn folders(&self) -> Value {
        json!([{ "uri": uri::from_path(&self.root), "name": self.root.rsplit(['/', '\\']).next() }])
    }
}

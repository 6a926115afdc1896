use std::time::Instant;

use lsp_types::request::{self, Request};
use serde_json::{Value, json};

use crate::client::Reach;
use crate::{Answer, Client, DiagnosticsRule, Error, Gap, Location, Symbol, decode, uri};

/// Which places to find for a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// Where it is defined.
    Definition,
    /// Where it is used or declared.
    References,
    /// What implements it.
    Implementation,
}

/// Each query waits, within its deadline, until the server is ready. `offset` is a byte offset into the text that
/// was given to [`sync`](Self::sync).
impl Client {
    /// The type and documentation of the symbol at `offset`, as one item of Markdown, or no item.
    ///
    /// # Errors
    ///
    /// When the document is not open, or the server fails, refuses or stays silent.
    pub async fn hover(&self, path: &str, offset: usize, deadline: Instant) -> Result<Answer<String>, Error> {
        let method = request::HoverRequest::METHOD;
        let (result, gaps) = self.ask(method, self.place(path, offset)?, Reach::Document, deadline).await?;
        Ok(Answer { items: decode::hover(result).ok_or(Error::Malformed(method))?, invalid: 0, gaps })
    }

    /// The places that stand in `relation` to the symbol at `offset`.
    ///
    /// # Errors
    ///
    /// As for [`hover`](Self::hover).
    pub async fn locations(
        &self,
        relation: Relation,
        path: &str,
        offset: usize,
        deadline: Instant,
    ) -> Result<Answer<Location>, Error> {
        let mut params = self.place(path, offset)?;
        let (method, reach) = match relation {
            Relation::Definition => (request::GotoDefinition::METHOD, Reach::Neighbourhood),
            Relation::Implementation => (request::GotoImplementation::METHOD, Reach::Project),
            Relation::References => {
                params["context"] = json!({ "includeDeclaration": true });
                (request::References::METHOD, Reach::Project)
            }
        };
        let (result, gaps) = self.ask(method, params, reach, deadline).await?;
        Ok(Answer { gaps, ..decode::locations(result, self.encoding) })
    }

    /// The declarations in a document, nested ones included.
    ///
    /// # Errors
    ///
    /// As for [`hover`](Self::hover).
    pub async fn document_symbols(&self, path: &str, deadline: Instant) -> Result<Answer<Symbol>, Error> {
        let params = json!({ "textDocument": { "uri": self.documents.get(path)?.0 } });
        let (result, gaps) =
            self.ask(request::DocumentSymbolRequest::METHOD, params, Reach::Document, deadline).await?;
        Ok(Answer { gaps, ..decode::symbols(result, Some(path), self.encoding) })
    }

    /// The declarations in the project whose names match `query`, in the server's own sense of matching.
    ///
    /// # Errors
    ///
    /// When the server fails, refuses or stays silent.
    pub async fn workspace_symbols(&self, query: &str, deadline: Instant) -> Result<Answer<Symbol>, Error> {
        let method = request::WorkspaceSymbolRequest::METHOD;
        let (result, mut gaps) = self.ask(method, json!({ "query": query }), Reach::Project, deadline).await?;
        let found = decode::symbols(result, None, self.encoding);
        gaps.extend(self.profile().symbol_cap.filter(|&cap| found.items.len() + found.invalid >= cap).map(Gap::Capped));
        Ok(Answer { gaps, ..found })
    }

    /// The files that the server searches along with an open document. Only tsserver tells; the others give none.
    ///
    /// # Errors
    ///
    /// As for [`hover`](Self::hover).
    pub async fn project_files(&self, path: &str, deadline: Instant) -> Result<Vec<String>, Error> {
        if self.profile().diagnostics != DiagnosticsRule::Tsserver {
            return Ok(Vec::new());
        }
        let arguments = json!({ "file": self.documents.get(path)?.0, "needFileNameList": true });
        let (body, _) = self.ask_tsserver("projectInfo", arguments, deadline).await?;
        let names = body["fileNames"].as_array().into_iter().flatten().filter_map(Value::as_str);
        Ok(names.filter_map(|name| uri::to_path(&uri::from_path(name))).collect())
    }

    /// The only command that this client ever sends. `question` is always one that only reads.
    pub(crate) async fn ask_tsserver(
        &self,
        question: &'static str,
        arguments: Value,
        deadline: Instant,
    ) -> Result<(Value, Vec<Gap>), Error> {
        let params = json!({ "command": "typescript.tsserverRequest", "arguments": [question, arguments] });
        let (mut response, gaps) = self.ask("workspace/executeCommand", params, Reach::Document, deadline).await?;
        Ok((response.get_mut("body").map(Value::take).unwrap_or_default(), gaps))
    }

    fn place(&self, path: &str, offset: usize) -> Result<Value, Error> {
        let (uri, document) = self.documents.get(path)?;
        let position = document.text.position(offset, self.encoding);
        let position = lsp_types::Position::new(position.line, position.column);
        Ok(json!({ "textDocument": { "uri": uri }, "position": position }))
    }
}

//! The rules by which diagnostics are proven fresh.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::client::Reach;
use crate::documents::Document;
use crate::inbox::{Push, State};
use crate::{Answer, Client, Diagnostic, Diagnostics, DiagnosticsRule, Error, Freshness, Gap, decode};

/// How long after a change a server of an unknown kind may take to push, before its silence is reported.
const PUSH_PATIENCE: Duration = Duration::from_secs(5);
/// How long its push must stand uncorrected. Servers often clear the list first, so an empty one waits longer.
const SETTLE: Duration = Duration::from_millis(150);
const SETTLE_EMPTY: Duration = Duration::from_millis(600);

impl Client {
    /// The problems in an open document. A server that runs out of time gives an answer that is not fresh.
    ///
    /// # Errors
    ///
    /// When the document is not open, or the server fails or refuses.
    pub async fn diagnostics(&self, path: &str, deadline: Instant) -> Result<Diagnostics, Error> {
        let (uri, document) = self.documents.get(path)?;
        let outcome = match self.profile().diagnostics {
            DiagnosticsRule::Pull => self.pull(&uri, deadline).await,
            DiagnosticsRule::Tsserver => self.tsserver_checks(&uri, deadline).await,
            DiagnosticsRule::Reopen => self.first_push(&uri, document, deadline).await,
            DiagnosticsRule::Standard => self.pull_or_settled_push(&uri, document, deadline).await,
        };
        let Diagnostics { mut answer, freshness } = match outcome {
            Err(Error::Timeout(_)) => Diagnostics { answer: Answer::default(), freshness: Freshness::Unknown },
            other => other?,
        };
        let limit = self.inbox.options.limits.max_diagnostic_bytes;
        decode::keep_within(&mut answer, limit, limit);
        if freshness != Freshness::Fresh && answer.gaps.is_empty() {
            answer.gaps.push(Gap::Unproven);
        }
        answer.gaps.extend(self.profile().partial_diagnostics.clone().map(Gap::Partial));
        Ok(Diagnostics { answer, freshness })
    }

    /// Whether the server has taken in an open document by `deadline`, so that queries on other files cover it.
    ///
    /// # Errors
    ///
    /// When the document is not open, or the server fails.
    pub async fn wait_until_analysed(&self, path: &str, deadline: Instant) -> Result<bool, Error> {
        let (uri, document) = self.documents.get(path)?;
        // The others handle messages in order.
        if self.profile().diagnostics != DiagnosticsRule::Reopen {
            return Ok(true);
        }
        self.inbox.wait(deadline, |state| push(state, &uri).is_some_and(|push| push.is_for(document))).await
    }

    async fn pull(&self, uri: &str, deadline: Instant) -> Result<Diagnostics, Error> {
        let method = "textDocument/diagnostic";
        let (mut report, gaps) =
            self.ask(method, json!({ "textDocument": { "uri": uri } }), Reach::Document, deadline).await?;
        let list = report.get_mut("items").map(Value::take);
        Ok(judged(list.map(|list| decode::diagnostics(list, self.encoding)), gaps))
    }

    async fn tsserver_checks(&self, uri: &str, deadline: Instant) -> Result<Diagnostics, Error> {
        let mut lists = Vec::new();
        for check in ["syntacticDiagnosticsSync", "semanticDiagnosticsSync"] {
            match self.ask_tsserver(check, json!({ "file": uri }), deadline).await? {
                (Value::Array(list), gaps) if gaps.is_empty() => lists.extend(list),
                (_, gaps) => return Ok(judged(None, gaps)),
            }
        }
        Ok(judged(Some(decode::tsserver_diagnostics(lists)), Vec::new()))
    }

    async fn first_push(&self, uri: &str, document: &Document, deadline: Instant) -> Result<Diagnostics, Error> {
        let arrived =
            self.inbox.wait(deadline, |state| push(state, uri).is_some_and(|push| push.is_for(document))).await?;
        Ok(self.last_push(uri, document, arrived))
    }

    async fn pull_or_settled_push(
        &self,
        uri: &str,
        document: &Document,
        deadline: Instant,
    ) -> Result<Diagnostics, Error> {
        if !self.inbox.state.borrow().offers_pull && !self.wait_until_ready(Reach::Document, deadline).await? {
            return Ok(self.last_push(uri, document, false));
        }
        let patience = deadline.min((document.sent + PUSH_PATIENCE).max(Instant::now() + SETTLE_EMPTY));
        let is_news = |push: &Push| push.is_for(document) || (push.version.is_none() && push.at >= document.sent);
        self.inbox.wait(patience, |state| state.offers_pull || push(state, uri).is_some_and(is_news)).await?;
        loop {
            let (offers_pull, news) = {
                let state = self.inbox.state.borrow();
                let news = push(&state, uri).filter(|push| is_news(push));
                (state.offers_pull, news.map(|push| (push.at, push.answer.items.is_empty())))
            };
            if offers_pull {
                return self.pull(uri, deadline).await;
            }
            let Some((at, is_empty)) = news else {
                return Ok(self.last_push(uri, document, false));
            };
            let settled = at + if is_empty { SETTLE_EMPTY } else { SETTLE };
            let is_corrected = |state: &State| state.offers_pull || push(state, uri).is_none_or(|push| push.at != at);
            let corrected = self.inbox.wait(settled.min(deadline), is_corrected).await?
                || !self.wait_until_ready(Reach::Document, deadline).await?
                || is_corrected(&self.inbox.state.borrow());
            if !corrected || Instant::now() >= deadline {
                return Ok(self.last_push(uri, document, !corrected && settled <= deadline));
            }
        }
    }

    fn last_push(&self, uri: &str, document: &Document, is_final: bool) -> Diagnostics {
        match push(&self.inbox.state.borrow(), uri) {
            None => Diagnostics { answer: Answer::default(), freshness: Freshness::Unknown },
            Some(push) => {
                let proven = is_final && push.is_for(document) && self.documents.is_current(document);
                Diagnostics {
                    answer: push.answer.clone(),
                    freshness: if proven { Freshness::Fresh } else { Freshness::Stale },
                }
            }
        }
    }
}

impl Push {
    fn is_for(&self, document: &Document) -> bool {
        self.version == Some(document.version)
    }
}

fn push<'a>(state: &'a State, uri: &str) -> Option<&'a Push> {
    state.pushes.get(uri)?.as_ref()
}

/// A requested list is fresh unless the server was not fit to give it.
fn judged(list: Option<Answer<Diagnostic>>, gaps: Vec<Gap>) -> Diagnostics {
    let freshness = if list.is_some() && gaps.is_empty() { Freshness::Fresh } else { Freshness::Unknown };
    Diagnostics { answer: Answer { gaps, ..list.unwrap_or_default() }, freshness }
}

//! The write, and all that follows it. Once the write has landed, nothing here fails.

use sightline_observation_core::{Edit, FileError, FileErrorKind, LineRange, LineSet, Seen, Snapshot, Splice, offload};

use super::{Edited, Prepared, diff, sandbox_denial};
use crate::{
    Call, Card, Reply, Sandbox, ToolError, Toolbox,
    listing::{Excerpt, prefix},
    lsp,
    reply::json_bytes,
};

/// The model wrote the new lines itself, so the reply only has to make them recognisable.
const SHOWN_LINE_BYTES: usize = 160;
const CARD_BYTES: usize = 64 << 10;
const WARNING_BYTES: usize = 200;

pub(crate) async fn commit(tools: &Toolbox, call: &Call, edit: Prepared) -> Result<Reply<Edited>, ToolError> {
    let Prepared { name, before, after, sandbox, was_observed } = edit;
    let (target, splices) = (&before.target, after.splices);
    let stamp = call.files.replace(target, &after.text, &before.stamp).await.map_err(|e| write_failure(e, &sandbox))?;
    let written = Snapshot { target: target.clone(), stamp, text: after.text };

    let edit = Edit { from: before.text.hash(), splices: splices.clone() };
    let carried = Seen::edited(&written, &call.id, Splice::new_lines(&splices).collect(), edit);
    call.ledger.record(&carried);
    let is_whole = was_observed || call.ledger.is_whole(&target.key, written.text.hash());
    call.host.edited(&carried, is_whole.then_some(&written));
    let warning = read_back(call, &written).await.err();
    if warning.is_none() {
        tools.snapshots.insert(&written);
    }

    let version = tools.versions.token(written.text.hash());
    let mut text = match &warning {
        None => format!("Edited {name}, now version {version}\n"),
        Some(warning) => format!("Edited {name}. Warning: {warning}\n"),
    };
    let mut value = Edited {
        applied: true,
        new_version: warning.is_none().then(|| version.clone()),
        intended_version: version,
        landed_exact: warning.is_none(),
        post_write_warning: warning,
        total_lines: written.text.line_count(),
        diff: String::new(),
        diff_bytes: 0,
        diff_truncated_by: None,
        diff_spill: None,
        diagnostics: None,
    };
    let max_bytes = tools.config.inline_max_bytes;
    let room = max_bytes.min(call.host.max_reply_bytes()).saturating_sub(text.len()) / 2;
    let excerpt = Excerpt::new(&written.text, &landmarks(&splices), SHOWN_LINE_BYTES, room);
    text += &excerpt.text;
    text.pop();
    let mut seen = vec![Seen::new(&written, &call.id, excerpt.shown, LineSet::default())];
    if !value.landed_exact {
        seen.clear();
    } else if let Some(summary) = lsp::after_edit(tools, call, &target.real_path, Some(before.text.clone()), room).await
    {
        text = format!("{text}\n{}", summary.text);
        value.diagnostics = Some(summary.value);
        seen.extend(summary.seen);
    }

    let (old, new, path) = (before.text, written.text.clone(), written.target.path.clone());
    let (diff, card) = offload(after.changed_bytes, move || {
        let hunks = diff::hunks(&old, &new, &splices);
        (diff::unified(&hunks), Card::Diff { diffs: diff::card(&hunks, &path, CARD_BYTES) })
    })
    .await;
    attach_diff(call, &mut value, diff, max_bytes).await;
    let completes = (value.landed_exact && !is_whole).then(|| written.clone());
    Ok(Reply { value, text, card: Some(card), seen, completes })
}

fn write_failure(error: FileError, sandbox: &Sandbox) -> ToolError {
    let step = match error.kind {
        FileErrorKind::SandboxDenied => return sandbox_denial(sandbox),
        FileErrorKind::Stale => "; read it again, then retry",
        _ => "",
    };
    FileError::new(error.kind, format!("the edit was not written: {}{step}", error.message)).into()
}

/// Gives a warning unless the file now holds exactly what was written.
async fn read_back(call: &Call, written: &Snapshot) -> Result<(), String> {
    let intended = written.text.bytes().clone();
    let landed = call.files.read(&written.target, intended.len() as u64 + 1).await;
    let problem = match offload(intended.len(), move || landed.map(|landed| landed == intended)).await {
        Ok(true) => return Ok(()),
        Err(error) if error.kind != FileErrorKind::TooLarge => {
            format!("it could not be read back ({})", prefix(&error.message, WARNING_BYTES))
        }
        _ => "the file has changed again since".into(),
    };
    Err(format!("the edit was written, but {problem}. Do not repeat it; read the file."))
}

/// Each changed place by its new numbers: the line before it, its first and last lines, and the line after it.
fn landmarks(splices: &[Splice]) -> Vec<LineRange> {
    let edges = |added: LineRange| {
        // A gap of one line would cost as much as the line.
        let head = if added.len() == 3 { 3 } else { 2 };
        [LineRange::counted(added.start - 1, head), LineRange::counted(added.end, 2)]
    };
    Splice::new_lines(splices).flat_map(edges).collect()
}

/// Gives the value as much of the diff as keeps all of it within `max_bytes`, and spills the rest.
async fn attach_diff(call: &Call, value: &mut Edited, diff: String, max_bytes: usize) {
    value.diff_bytes = diff.len();
    value.diff = prefix(&diff, max_bytes).to_owned();
    if json_bytes(value) > max_bytes {
        value.diff_truncated_by = Some("inlineMaxBytes");
        value.diff_spill = call.host.spill("edit_ranges.diff", &diff).await;
    }
    while let Some(excess) =
        json_bytes(value).checked_sub(max_bytes).filter(|&excess| excess > 0 && !value.diff.is_empty())
    {
        // An escape makes one byte take up to six, so cutting this much never cuts far too much.
        let kept = prefix(&value.diff, value.diff.len().saturating_sub(excess.div_ceil(6)));
        value.diff.truncate(kept.rfind('\n').map_or(kept.len(), |end| end + 1));
    }
}

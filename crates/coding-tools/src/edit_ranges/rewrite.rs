//! Builds the new content. Bytes outside the operations are copied, never decoded or normalised.

use std::sync::Arc;

use sightline_observation_core::{LineRange, Splice, Text};

use super::{EditConfig, Op, operation::Plan};
use crate::ToolError;

pub(super) struct Rewritten {
    pub(super) text: Arc<Text>,
    pub(super) splices: Vec<Splice>,
    pub(super) changed_bytes: usize,
}

pub(super) fn apply(old: &Text, plan: &Plan, limits: &EditConfig, max_file_bytes: u64) -> Result<Rewritten, ToolError> {
    let added_bytes: usize = plan.0.iter().map(|step| step.text.len()).sum();
    let changed = added_bytes + plan.0.iter().map(|step| old.span(step.removed()).len()).sum::<usize>();
    if changed > limits.max_changed_bytes {
        let max = limits.max_changed_bytes;
        return Err(ToolError::arguments(format!(
            "the edit changes {changed} bytes, over the limit of {max} (versionedEdit.maxChangedBytes); split it up"
        )));
    }

    let (content, separator, past_end) = (old.as_str(), dominant_separator(old), old.line_count() + 1);
    let is_unfinished = old.line_count() > 0 && old.ending(old.line_count()).is_empty();
    let mut out = String::with_capacity(content.len() + 2 * (added_bytes + 2 * plan.0.len()));
    let mut splices = Vec::with_capacity(plan.0.len());
    // Whether the last line in `out` still lacks its ending.
    let (mut copied, mut is_open) = (0, false);
    for step in &plan.0 {
        let removed = LineRange::counted(step.removed().start.min(past_end), step.removed().len());
        let span = old.span(removed);
        out.push_str(&content[copied..span.start]);
        is_open |= is_unfinished && removed.start == past_end && copied < span.start;
        copied = span.end;

        // A model that copies line 1 from `cat` may copy the BOM with it.
        let bom = if removed.start == 1 { &content[..old.line_start(1)] } else { "" };
        let text = step.text.strip_prefix(bom).unwrap_or(&step.text);
        let ending = match step.op {
            Op::Delete => None,
            Op::Replace => Some(old.ending(removed.end)),
            Op::InsertAfter
                if is_unfinished && removed.start == past_end && !text.trim_end_matches(['\r', '\n']).is_empty() =>
            {
                Some("")
            }
            Op::InsertBefore | Op::InsertAfter => Some(separator),
            Op::Append => Some(if text.ends_with('\n') { separator } else { "" }),
        };
        let mut added = 0;
        if let Some(ending) = ending {
            for line in text.lines().chain(text.is_empty().then_some("")) {
                out.extend([if is_open || added > 0 { separator } else { "" }, line]);
                added += 1;
            }
            out.push_str(ending);
            is_open = ending.is_empty();
        }
        splices.push(Splice { start: removed.start, removed: removed.len(), added });
    }
    out.push_str(&content[copied..]);

    if out.len() as u64 > max_file_bytes {
        let problem = format!("the file would grow past {max_file_bytes} bytes (codeRead.maxFileBytes); add less");
        return Err(ToolError::arguments(problem));
    }
    let text = Text::new(out).map_err(|problem| ToolError::arguments(format!("the edited file {problem}")))?;
    // An empty last line without an ending is no line.
    let counted = splices.iter().fold(old.line_count(), |count, splice| count + splice.added - splice.removed);
    if let Some(last) = splices.iter_mut().rfind(|splice| splice.added > 0) {
        last.added -= counted.saturating_sub(text.line_count());
    }
    Ok(Rewritten { text: Arc::new(text), splices, changed_bytes: changed })
}

fn dominant_separator(text: &Text) -> &'static str {
    let bytes = text.as_str().as_bytes();
    let crlf = memchr::memchr_iter(b'\r', bytes).filter(|&at| bytes.get(at + 1) == Some(&b'\n')).count();
    let finished_lines = text.line_count() as usize - usize::from(!text.body().is_empty() && !bytes.ends_with(b"\n"));
    if crlf * 2 > finished_lines { "\r\n" } else { "\n" }
}

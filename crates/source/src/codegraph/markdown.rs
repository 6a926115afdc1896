//! The source in CodeGraph's Markdown answers.

use foldhash::HashMap;
use futures_util::future::join_all;
use sightline_observation_core::{Snapshot, Strength, offload};

use crate::context::{confirm, leading_number};
use crate::runs::{self, Item, Verdict};
use crate::{Claim, Claims, Context, Report};

/// Follows a line that `context` cut.
pub(super) const CUT_MARK: &str = "... (truncated) ...";
const FENCE: &str = "```";

/// The answers of `explore` and `node`, where each `N<tab>text` under a file's heading is a claim about line N.
pub(super) async fn numbered_sections(
    stretches: &[&str],
    root: &str,
    strength: Strength,
    context: &Context<'_>,
) -> Report {
    let mut claims = Claims::default();
    let mut unnumbered: Vec<(&str, Vec<String>)> = Vec::new();
    for stretch in stretches {
        let lines: Vec<_> = stretch.split_terminator('\n').collect();
        for section in lines.chunk_by(|_, next| heading(next).is_none()) {
            let Some(path) = heading(section[0]) else { continue };
            let found = numbered_lines(section);
            if !found.is_empty() {
                claims.of(path).extend(found);
            } else if section[0].starts_with("**`") {
                let fenced = section.iter().skip_while(|line| !line.starts_with(FENCE)).skip(1);
                unnumbered
                    .push((path, fenced.take_while(|line| **line != FENCE).map(|line| (*line).to_owned()).collect()));
            }
        }
    }
    let report = context.check(claims, root, strength).await;
    if !report.verified.is_empty() || !report.reasons.is_empty() {
        return report;
    }
    // With its numbers switched off, `explore` does not say where its lines are.
    let sightings = unnumbered.into_iter().take(context.config.max_evidence_files).map(|(path, lines)| async move {
        let snapshot = context.open(path, root).await.map_err(|error| error.message)?;
        offload(snapshot.text.as_str().len(), move || {
            confirm(&snapshot, Strength::Sighting, &placed(&lines, &snapshot))
        })
        .await
    });
    join_all(sightings).await.into_iter().collect()
}

/// The answer of `context`, whose blocks are unnumbered and start at the line in their heading.
///
/// Source can hold a fence and a heading of its own, so a block is compared forward with its file to find its end.
pub(super) async fn context_blocks(output: &str, root: &str, strength: Strength, context: &Context<'_>) -> Report {
    let lines: Vec<_> = output.split_terminator('\n').collect();
    let mut paths: Vec<_> = lines.iter().filter_map(|line| Some(block_heading(line)?.0)).collect();
    paths.sort_unstable();
    paths.dedup();
    paths.truncate(context.config.max_evidence_files);
    let opened = join_all(paths.iter().map(|path| context.open(path, root))).await;
    let snapshots: HashMap<_, _> = paths.into_iter().zip(opened).collect();

    let (mut claims, mut rest) = (Claims::default(), &lines[..]);
    let mut stopped_at = None;
    while let [line, after @ ..] = rest {
        rest = after;
        let (Some((path, first)), ["", fence, code @ ..]) = (block_heading(line), after) else {
            continue;
        };
        let snapshot = snapshots.get(path).and_then(|opened| opened.as_ref().ok()).filter(|_| fence.starts_with(FENCE));
        let block: Vec<_> = (first..u32::MAX)
            .zip(code)
            .map(|(number, text)| Claim::unnumbered(number, text))
            .take_while(|claim| snapshot.is_some_and(|snapshot| claim.line.is_in(&snapshot.text)))
            .collect();
        rest = &code[block.len()..];
        if !matches!(rest, [] | [FENCE | CUT_MARK, ..] | [_, CUT_MARK, ..] | ["", FENCE, ..]) {
            stopped_at = Some(format!("the block of \"{path}\" is not what the file holds now, so its end is unknown"));
            break;
        }
        claims.of(path).extend(block);
    }
    let mut report = context.check(claims, root, strength).await;
    report.reasons.extend(stopped_at);
    report
}

/// The file that a heading of `explore`, of a symbol or of a file names.
fn heading(line: &str) -> Option<&str> {
    if let Some(rest) = line.strip_prefix("**`") {
        return Some(rest.split_once("`**")?.0);
    }
    if let Some(rest) = line.strip_prefix("**Location:** ") {
        return Some(rest.split(" — ⚠").next()?.rsplit_once(':')?.0);
    }
    let (path, summary) = line.strip_prefix("**")?.split_once("** — ")?;
    leading_number(summary)?.1.starts_with(" line").then_some(path)
}

/// The file and line of `#### name (path:line)`.
fn block_heading(line: &str) -> Option<(&str, u32)> {
    let (_name, place) = line.strip_prefix("#### ")?.strip_suffix(')')?.split_once(" (")?;
    let (path, number) = place.rsplit_once(':')?;
    Some((path, number.parse().ok()?))
}

fn numbered_lines<'a>(section: &[&'a str]) -> Vec<Claim<'a>> {
    let is_outline = ["skeleton (", "focused ("].iter().any(|tag| section[0].contains(tag));
    let mut claims: Vec<Claim> = Vec::new();
    for line in section {
        if let Some((number, rest)) = leading_number(line)
            && let Some(text) = rest.strip_prefix('\t')
        {
            // An empty line may be the phantom after the final newline.
            claims.push(Claim { is_doubtful: is_outline || text.is_empty(), ..Claim::numbered(number, text) });
        } else if line.starts_with("... (output truncated")
            && let Some(cut) = claims.last_mut()
        {
            cut.is_doubtful = true;
        }
    }
    claims
}

fn placed<'a>(lines: &'a [String], snapshot: &Snapshot) -> Vec<Claim<'a>> {
    let items: Vec<_> = lines.iter().map(|line| Some(Item::new(line.strip_suffix('\r').unwrap_or(line)))).collect();
    let verdicts = runs::place(&items, &[(0, &snapshot.text)], |_, _| true).verdicts;
    let claims = verdicts.into_iter().zip(lines).filter_map(|(verdict, text)| match verdict {
        Verdict::At(place) => Some(Claim { is_doubtful: true, ..Claim::unnumbered(place.line, text) }),
        _ => None,
    });
    claims.collect()
}

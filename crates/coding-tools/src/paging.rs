//! Long results, a page at a time, behind cursors that only their own session can use.

use std::collections::{HashMap, VecDeque};
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use parking_lot::Mutex;
use serde::Serialize;

use crate::reply::json_bytes;
use crate::{Call, Reply, ToolError};

/// What one session may keep. Its least recently used results go first, but never the newest.
const MAX_RESULTS: usize = 16;
const MAX_BYTES: usize = 32 << 20;

/// A whole result, as it was when the question was answered.
pub(crate) struct Listing<H, T> {
    /// What was asked. A cursor is refused for any other question.
    pub(crate) question: String,
    /// What every page says about the whole.
    pub(crate) header: H,
    pub(crate) items: Vec<T>,
    /// About how much memory all this holds.
    pub(crate) bytes: usize,
}

/// The size of a page. It has at least one item, so the caller must keep one item and its header within `bytes`.
#[derive(Clone, Copy)]
pub(crate) struct PageLimits {
    pub(crate) items: usize,
    /// For the text and for the value, each.
    pub(crate) bytes: usize,
}

pub(crate) struct Page<'a, H, T> {
    pub(crate) header: &'a H,
    pub(crate) items: &'a [T],
    /// How many items come before this page.
    pub(crate) offset: usize,
    pub(crate) total: usize,
    /// Leads to the next page, if there is one.
    pub(crate) cursor: Option<String>,
    /// Whether more items were asked for than fit.
    pub(crate) is_cut_by_bytes: bool,
}

/// The results that have further pages.
pub(crate) struct Cursors<H, T> {
    sessions: Mutex<HashMap<String, VecDeque<Kept<H, T>>>>,
}

struct Kept<H, T> {
    id: String,
    listing: Arc<Listing<H, T>>,
}

impl<H, T> Default for Cursors<H, T> {
    fn default() -> Self {
        Self { sessions: Mutex::default() }
    }
}

impl<H, T> Cursors<H, T> {
    /// The first page. `render` is tried on several sizes, so it must have no effects.
    pub(crate) fn first<V: Serialize>(
        &self,
        call: &Call,
        listing: Listing<H, T>,
        limits: PageLimits,
        render: impl Fn(&Page<'_, H, T>) -> Reply<V>,
    ) -> Reply<V> {
        let id = format!("{:08x}", RandomState::new().hash_one(()) as u32);
        let (reply, shown) = largest_page(call, &id, &listing, 0, limits, render);
        if shown < listing.items.len() {
            let mut sessions = self.sessions.lock();
            let kept = sessions.entry(call.session.clone()).or_default();
            let bytes = |kept: &VecDeque<Kept<H, T>>| kept.iter().map(|kept| kept.listing.bytes).sum::<usize>();
            while (kept.len() >= MAX_RESULTS || bytes(kept) + listing.bytes > MAX_BYTES) && kept.pop_front().is_some() {
            }
            kept.push_back(Kept { id, listing: Arc::new(listing) });
        }
        reply
    }

    /// The page at `cursor`. A cursor can be used again, and gives the same items.
    pub(crate) fn next<V: Serialize>(
        &self,
        call: &Call,
        question: &str,
        cursor: &str,
        limits: PageLimits,
        render: impl Fn(&Page<'_, H, T>) -> Reply<V>,
    ) -> Result<Reply<V>, ToolError> {
        let found = cursor.split_once('.').and_then(|(id, offset)| {
            let listing = self.touch(&call.session, id)?;
            let offset = offset.parse().ok().filter(|offset| *offset < listing.items.len())?;
            Some((id, listing, offset))
        });
        let (id, listing, offset) = found.ok_or_else(|| {
            ToolError::arguments("this cursor is unknown to this session or has expired; ask again without it")
        })?;
        if listing.question != question {
            return Err(ToolError::arguments(
                "this cursor belongs to another query; repeat that query's arguments, or leave the cursor out",
            ));
        }
        Ok(largest_page(call, id, &listing, offset, limits, render).0)
    }

    pub(crate) fn end_session(&self, session: &str) {
        self.sessions.lock().remove(session);
    }

    fn touch(&self, session: &str, id: &str) -> Option<Arc<Listing<H, T>>> {
        let mut sessions = self.sessions.lock();
        let all = sessions.get_mut(session)?;
        let kept = all.remove(all.iter().position(|kept| kept.id == id)?)?;
        let listing = Arc::clone(&kept.listing);
        all.push_back(kept);
        Some(listing)
    }
}

/// The reply, and how many items it shows.
fn largest_page<H, T, V: Serialize>(
    call: &Call,
    id: &str,
    listing: &Listing<H, T>,
    offset: usize,
    limits: PageLimits,
    render: impl Fn(&Page<'_, H, T>) -> Reply<V>,
) -> (Reply<V>, usize) {
    let total = listing.items.len();
    let wanted = limits.items.max(1).min(total - offset);
    let max_bytes = limits.bytes.min(call.host.max_reply_bytes());
    let attempt = |count: usize| {
        let end = offset + count;
        let reply = render(&Page {
            header: &listing.header,
            items: &listing.items[offset..end],
            offset,
            total,
            cursor: (end < total).then(|| format!("{id}.{end}")),
            is_cut_by_bytes: count < wanted,
        });
        let bytes = reply.text.len().max(json_bytes(&reply.value));
        (reply, bytes)
    };
    // Sizes are nearly proportional to counts, so this takes few attempts.
    let mut count = wanted;
    loop {
        let (reply, bytes) = attempt(count);
        if bytes <= max_bytes || count <= 1 {
            return (reply, count);
        }
        count = (count.saturating_mul(max_bytes) / bytes).clamp(count / 2, count - 1).max(1);
    }
}

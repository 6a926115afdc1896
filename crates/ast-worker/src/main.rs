//! The worker: answers the requests of `sightline_ast_worker::wire` on standard input and output.

use std::collections::HashMap;
use std::io::{self, BufReader, Write};
use std::process::exit;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Context;
use parking_lot::{Condvar, Mutex};
use sightline_ast_worker::wire::{self, Reply, Request, Settings, Slot, StopCause, Task};
use sightline_ast_worker::{Limits, SearchError, Searcher, Source};

/// How often the limits are checked and finished replies are sent, while there is work.
const TICK: Duration = Duration::from_millis(10);

/// How long after its time limit a search is taken to be stuck inside a grammar, where nothing can interrupt it.
const GRACE: Duration = Duration::from_secs(1);

type Text = Result<Arc<String>, SearchError>;

struct Worker {
    searcher: Searcher,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    unanswered: usize,
    /// When each running request began, and how long it may take.
    running: HashMap<u64, (Instant, Duration)>,
    /// Replies are sent together, since each write wakes the host.
    replies: Vec<u8>,
}

fn main() -> anyhow::Result<()> {
    anyhow::ensure!(std::env::args_os().len() == 1, "takes no arguments: send it frames on standard input");
    let mut input = BufReader::with_capacity(1 << 16, io::stdin().lock());
    let Some((settings, _)) = wire::decode::<Settings>(&mut input).context("reading the settings")? else {
        return Ok(());
    };
    let searcher = Searcher::new(settings.cache_bytes)?;
    let worker = Arc::new(Worker { searcher, state: Mutex::default(), changed: Condvar::new() });
    let watched = Arc::clone(&worker);
    std::thread::spawn(move || watched.watch(settings.memory_bytes));

    let mut texts: Vec<Text> = Vec::new();
    while let Some((request, body)) = wire::decode::<Request>(&mut input).context("reading a request")? {
        let text = match request.slot {
            Some(Slot::Load(index)) => texts.get(index).context("a request names an empty slot")?.clone(),
            _ => String::from_utf8(body).map(Arc::new).map_err(|_| SearchError::NotText),
        };
        if let Some(Slot::Store(index)) = request.slot {
            texts.truncate(index);
            texts.push(text.clone());
        }
        let mut state = worker.state.lock();
        state.unanswered += 1;
        let woke = state.unanswered == 1;
        drop(state);
        let own = Arc::clone(&worker);
        worker.searcher.spawn(move || own.answer(request, text));
        if woke {
            worker.changed.notify_all();
        }
    }
    worker.changed.wait_while(&mut worker.state.lock(), |state| state.unanswered > 0);
    Ok(())
}

impl Worker {
    fn answer(&self, Request { id, query, language, task, .. }: Request, text: Text) {
        let allowed = match &task {
            Task::Plan => Limits::default().time,
            Task::Search { limits, .. } => limits.time,
        };
        self.state.lock().running.insert(id, (Instant::now(), allowed.saturating_add(GRACE)));
        let reply = match task {
            Task::Plan => Reply::Planned(id, self.searcher.plan(&query, language)),
            Task::Search { parts, limits } => {
                let source = text.map(|text| Source::new(language, text).with_parts(parts));
                Reply::Searched(id, source.and_then(|source| self.searcher.search(&query, source, limits)))
            }
        };
        let mut state = self.state.lock();
        state.running.remove(&id);
        state.unanswered -= 1;
        state.queue(&reply);
        if state.unanswered == 0 {
            state.send();
            self.changed.notify_all();
        }
    }

    fn watch(&self, memory_bytes: usize) -> ! {
        loop {
            self.changed.wait_while(&mut self.state.lock(), |state| state.unanswered == 0);
            std::thread::sleep(TICK);
            let resident = memory_stats::memory_stats().map_or(0, |usage| usage.physical_mem);
            let mut state = self.state.lock();
            if let Some((&id, _)) = state.running.iter().find(|(_, (began, allowed))| began.elapsed() > *allowed) {
                state.stop(StopCause::Time, Some(id));
            }
            if resident > memory_bytes {
                // What earlier requests left behind may be the cause, so the host has to find out by trying again.
                state.stop(StopCause::Memory, None);
            }
            state.send();
        }
    }
}

impl State {
    fn queue(&mut self, reply: &Reply) {
        if let Err(error) = wire::encode(reply, &[], &mut self.replies) {
            eprintln!("cannot send a reply: {error}");
            exit(1);
        }
    }

    fn send(&mut self) {
        let mut output = io::stdout().lock();
        if output.write_all(&self.replies).and_then(|()| output.flush()).is_err() {
            // The host is gone.
            exit(1);
        }
        self.replies.clear();
    }

    fn stop(&mut self, cause: StopCause, culprit: Option<u64>) -> ! {
        self.queue(&Reply::Stopping { cause, culprit });
        self.send();
        exit(2)
    }
}

//! Each session's warm worker.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Mutex, OwnedMutexGuard};
use tokio_util::sync::{CancellationToken, DropGuard};

use super::worker::Worker;

#[derive(Default)]
pub(super) struct Sessions(parking_lot::Mutex<HashMap<String, Session>>);

#[derive(Clone, Default)]
pub(super) struct Session {
    seat: Arc<Mutex<Seat>>,
    pub(super) ended: CancellationToken,
}

#[derive(Default)]
struct Seat {
    worker: Option<Arc<Worker>>,
    /// Dropping it calls off the idle stop.
    idle_timer: Option<DropGuard>,
}

/// One search's sole use of its session's worker, which already has every core. Unless the lease is
/// [given back](Self::give_back), as after a timeout or a cancellation, dropping it kills the worker.
pub(super) struct Lease {
    seat: OwnedMutexGuard<Seat>,
    is_given_back: bool,
}

impl Sessions {
    pub(super) fn of(&self, session: &str) -> Session {
        self.0.lock().entry(session.to_owned()).or_default().clone()
    }

    pub(super) async fn end(&self, session: &str) {
        let session = self.0.lock().remove(session);
        if let Some(session) = session {
            session.end().await;
        }
    }

    pub(super) async fn end_all(&self) {
        let sessions = std::mem::take(&mut *self.0.lock());
        futures_util::future::join_all(sessions.into_values().map(Session::end)).await;
    }
}

impl Session {
    pub(super) async fn lease(&self) -> Lease {
        let mut seat = Arc::clone(&self.seat).lock_owned().await;
        seat.idle_timer = None;
        Lease { seat, is_given_back: false }
    }

    async fn end(self) {
        self.ended.cancel();
        let worker = self.lease().await.seat.worker.take();
        if let Some(worker) = worker {
            worker.terminate().await;
        }
    }
}

impl Lease {
    pub(super) fn worker(&mut self) -> &mut Option<Arc<Worker>> {
        &mut self.seat.worker
    }

    /// Leaves the worker running for `idle_time`.
    pub(super) fn give_back(mut self, idle_time: Duration) {
        self.is_given_back = true;
        let (seat, called_off) = (Arc::downgrade(OwnedMutexGuard::mutex(&self.seat)), CancellationToken::new());
        self.seat.idle_timer = Some(called_off.clone().drop_guard());
        tokio::spawn(called_off.run_until_cancelled_owned(async move {
            tokio::time::sleep(idle_time).await;
            seat.upgrade()?.lock().await.worker.take().map(drop)
        }));
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        if let Some(worker) = self.seat.worker.as_ref().filter(|_| !self.is_given_back) {
            worker.kill();
        }
    }
}

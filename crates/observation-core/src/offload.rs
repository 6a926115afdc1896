/// Below this, handing work to another thread costs more than the work.
const INLINE_BYTES: usize = 256 * 1024;

/// Runs `work` on about `bytes` of data: at once if that is little, else on a thread pool, so that the caller's
/// event loop keeps turning. Needs no particular async runtime.
pub async fn offload<T: Send + 'static>(bytes: usize, work: impl FnOnce() -> T + Send + 'static) -> T {
    if bytes <= INLINE_BYTES { work() } else { blocking::unblock(work).await }
}

//! Threads that start at once on a core of their own.
//!
//! Linux may leave a new thread waiting behind its parent for milliseconds, above all in a virtual
//! machine. That is as long as a whole count takes, so the thread moves itself.

use std::io;
use std::sync::LazyLock;
use std::thread::{self, Scope, ScopedJoinHandle};

/// How many threads can run at once.
pub fn cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

/// Starts `work` beside this thread.
pub fn spawn_beside<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> io::Result<ScopedJoinHandle<'scope, T>> {
    let parent = current_core();
    let handle = thread::Builder::new().spawn_scoped(scope, move || {
        leave(parent);
        work()
    });
    thread::yield_now();
    handle
}

#[cfg(target_os = "linux")]
fn current_core() -> usize {
    rustix::thread::sched_getcpu()
}

/// Moves this thread off `core`, and then lets it run wherever it could before.
#[cfg(target_os = "linux")]
fn leave(core: usize) {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

    if core != current_core() || core >= CpuSet::MAX_CPU {
        return;
    }
    let Ok(allowed) = sched_getaffinity(None) else { return };
    let mut others = allowed;
    others.unset(core);
    if sched_setaffinity(None, &others).is_ok() {
        // A refusal only keeps this thread off one core.
        let _ = sched_setaffinity(None, &allowed);
    }
}

#[cfg(not(target_os = "linux"))]
fn current_core() -> usize {
    0
}

#[cfg(not(target_os = "linux"))]
fn leave(_: usize) {}

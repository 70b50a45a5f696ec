//! The worker threads on which everything runs side by side. A task that panics gives an error, not a hang.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};

use anyhow::{Error, Result, anyhow};

/// Does tasks of type `T`, each with a result `R`.
pub struct Pool<'a, T, R> {
    tasks: Sender<T>,
    finished: Receiver<(T, Result<R>)>,
    /// A single worker is the caller's own thread, which saves waking another twice for each task.
    work_here: Option<&'a dyn Fn() -> Option<()>>,
    workers: usize,
    busy: usize,
}

impl<T, R> Pool<'_, T, R> {
    pub fn has_room(&self) -> bool {
        self.busy < self.workers
    }

    pub fn is_idle(&self) -> bool {
        self.busy == 0
    }

    pub fn start(&mut self, task: T) {
        if self.tasks.send(task).is_ok() {
            self.busy += 1;
        }
    }

    /// Waits for any task to end; `None` if none was started.
    pub fn next_finished(&mut self) -> Option<(T, Result<R>)> {
        self.busy = self.busy.checked_sub(1)?;
        if let Some(do_next_task) = self.work_here {
            do_next_task()?;
        }
        self.finished.recv().ok()
    }
}

/// Lends `direct` a pool whose workers do each task by `work`.
pub fn with_pool<T: Send, R: Send, D>(
    workers: usize,
    work: impl Fn(&T) -> Result<R> + Sync,
    direct: impl FnOnce(&mut Pool<T, R>) -> D,
) -> D {
    let ((tasks, waiting), (done, finished)) = (channel::<T>(), channel());
    let waiting = Mutex::new(waiting);
    let do_next_task = || {
        let task = waiting.lock().ok()?.recv().ok()?;
        let result = without_panic(|| work(&task));
        done.send((task, result)).ok()
    };
    if workers == 1 {
        return direct(&mut Pool { tasks, finished, work_here: Some(&do_next_task), workers, busy: 0 });
    }
    std::thread::scope(|scope| {
        for _ in 0..workers {
            scope.spawn(|| while do_next_task().is_some() {});
        }
        direct(&mut Pool { tasks, finished, work_here: None, workers, busy: 0 })
    })
}

/// `work` on every item, with the results in order.
pub fn map<T: Sync, R: Send>(
    workers: usize,
    items: &[T],
    work: impl Fn(&T) -> Result<R> + Sync,
) -> Vec<Result<R>> {
    let next = AtomicUsize::new(0);
    let take_items = || {
        let mut done = Vec::new();
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(index) else { return done };
            done.push((index, without_panic(|| work(item))));
        }
    };
    // The caller's thread is one of the workers, and no thread is woken between two items.
    let mut results = std::thread::scope(|scope| {
        let others: Vec<_> = (1..workers.min(items.len())).map(|_| scope.spawn(take_items)).collect();
        let mut results = take_items();
        for other in others {
            results.extend(other.join().unwrap_or_else(|panic| resume_unwind(panic)));
        }
        results
    });
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}

pub(crate) fn without_panic<R>(work: impl FnOnce() -> Result<R>) -> Result<R> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| Err(panic_error(&*panic)))
}

fn panic_error(panic: &(dyn Any + Send)) -> Error {
    let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    anyhow!("a bug in olymp: {}", text.unwrap_or("a panic"))
}

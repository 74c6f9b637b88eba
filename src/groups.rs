//! A bounded queue whose jobs are done in groups, so that they share a query or a disk flush.
//!
//! Nothing waits for company: a group is whatever arrived while the last one ran. The work is done
//! in tasks of the queue's own, which no caller can cancel.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use futures_util::FutureExt;
use tokio::sync::{Mutex, mpsc, oneshot};

pub trait Worker: Send + 'static {
    type Job: Send + 'static;
    type Answer: Send + 'static;
    const LARGEST_GROUP: usize;
    /// Whether a job is dropped if its caller has left before its turn.
    const SKIPS_ABANDONED: bool = false;

    /// Answers the first jobs in order, and at least one. The rest are the next group.
    fn answer(&mut self, group: &[Self::Job]) -> impl Future<Output = Vec<Self::Answer>> + Send;
}

type Waiting<W> = (<W as Worker>::Job, oneshot::Sender<<W as Worker>::Answer>);

/// Once it is dropped, its workers do what is left, and end.
pub struct Queue<W: Worker>(mpsc::Sender<Waiting<W>>);

impl<W: Worker> Clone for Queue<W> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<W: Worker> Queue<W> {
    /// Each worker does one group at a time.
    pub fn start(capacity: usize, workers: impl IntoIterator<Item = W>) -> Self {
        let (sender, receiver) = mpsc::channel(capacity);
        let receiver = Arc::new(Mutex::new(receiver));
        for worker in workers {
            tokio::spawn(serve(worker, receiver.clone()));
        }
        Self(sender)
    }

    pub fn is_full(&self) -> bool {
        self.0.capacity() == 0
    }

    /// Waits for a place, and then for the answer. `None` if the worker panicked on its group.
    pub async fn ask(&self, job: W::Job) -> Option<W::Answer> {
        let (reply, answer) = oneshot::channel();
        self.0.send((job, reply)).await.ok()?;
        answer.await.ok()
    }
}

async fn serve<W: Worker>(mut worker: W, queue: Arc<Mutex<mpsc::Receiver<Waiting<W>>>>) {
    let mut arrived = Vec::new();
    while queue.lock().await.recv_many(&mut arrived, W::LARGEST_GROUP).await > 0 {
        arrived.retain(|(_, reply)| !(W::SKIPS_ABANDONED && reply.is_closed()));
        // Taken, so that an idle queue keeps no memory.
        let (mut jobs, mut replies): (Vec<_>, Vec<_>) =
            std::mem::take(&mut arrived).into_iter().unzip();
        while !jobs.is_empty() {
            // A panic costs this group its answers. Nothing would start the worker again.
            let Ok(answers) = AssertUnwindSafe(worker.answer(&jobs)).catch_unwind().await else {
                break;
            };
            jobs.drain(..answers.len());
            for (reply, answer) in replies.drain(..answers.len()).zip(answers) {
                reply.send(answer).ok();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::future::join_all;
    use futures_util::poll;

    use super::*;

    const FATAL: u8 = 13;

    /// Answers two jobs at a time, each with the whole group that it was shown.
    struct Echo<const SKIPS: bool>;

    impl<const SKIPS: bool> Worker for Echo<SKIPS> {
        type Job = u8;
        type Answer = Vec<u8>;
        const LARGEST_GROUP: usize = 4;
        const SKIPS_ABANDONED: bool = SKIPS;

        async fn answer(&mut self, group: &[u8]) -> Vec<Vec<u8>> {
            assert!(!group.contains(&FATAL));
            vec![group.to_vec(); group.len().min(2)]
        }
    }

    async fn after_an_abandoned_job<const SKIPS: bool>() -> Vec<Vec<u8>> {
        let queue = Queue::start(8, [Echo::<SKIPS>]);
        assert!(poll!(Box::pin(queue.ask(0))).is_pending());
        join_all((1..=4).map(|job| queue.ask(job))).await.into_iter().flatten().collect()
    }

    #[tokio::test]
    async fn what_waits_forms_a_group_and_what_is_left_of_it_goes_next() {
        let kept = after_an_abandoned_job::<false>().await;
        assert_eq!(kept, [&[0, 1, 2, 3][..], &[2, 3], &[2, 3], &[4]]);
        let skipped = after_an_abandoned_job::<true>().await;
        assert_eq!(skipped, [&[1, 2, 3][..], &[1, 2, 3], &[3], &[4]]);
    }

    #[tokio::test]
    async fn a_panic_fails_its_group_and_no_other() {
        let queue = Queue::start(8, [Echo::<false>]);
        let answers = join_all([1, FATAL, 2, 3, 4].map(|job| queue.ask(job))).await;
        assert_eq!(answers, [None, None, None, None, Some(vec![4])]);
    }
}

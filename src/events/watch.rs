//! A template's view, and the streams that wait for it to change.

use std::pin::pin;
use std::time::Duration;

use parking_lot::{RwLock, RwLockReadGuard};
use tokio::sync::Notify;
use tokio::time::sleep;

use super::view::View;

/// Streams are woken a few at a time, or each request would wait until all of them have written.
const WOKEN_AT_ONCE: usize = 32;
const PAUSE_BETWEEN_WAKINGS: Duration = Duration::from_millis(1);

#[derive(Default)]
pub(super) struct Watch {
    view: RwLock<View>,
    /// Wakes whoever has waited longest.
    news: Notify,
}

impl Watch {
    pub fn view(&self) -> RwLockReadGuard<'_, View> {
        self.view.read()
    }

    pub async fn wait_for(&self, condition: impl Fn(&View) -> bool) {
        loop {
            let mut woken = pin!(self.news.notified());
            woken.as_mut().enable();
            if condition(&self.view()) {
                return;
            }
            woken.await;
        }
    }

    /// `change` returns whether there is news. At most `streams` are waiting for it.
    pub async fn change(
        &self,
        change: impl FnOnce(&mut View) -> bool,
        streams: impl Fn() -> usize,
    ) {
        if !change(&mut self.view.write()) {
            return;
        }
        for woken in 1..=streams() {
            self.news.notify_one();
            if woken % WOKEN_AT_ONCE == 0 {
                sleep(PAUSE_BETWEEN_WAKINGS).await;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::poll;

    use super::*;

    #[tokio::test]
    async fn streams_are_woken_a_few_at_a_time_and_none_is_missed() {
        let (watch, streams) = (Watch::default(), 2 * WOKEN_AT_ONCE + 1);
        let mut waiting = Vec::new();
        for _ in 0..streams {
            let mut stream = Box::pin(watch.wait_for(|view| view.is_closed));
            assert!(poll!(&mut stream).is_pending());
            waiting.push(stream);
        }
        let mut change = pin!(watch.change(View::close, || streams));
        assert!(poll!(&mut change).is_pending());
        assert!(poll!(&mut waiting[0]).is_ready() && poll!(&mut waiting[streams - 1]).is_pending());
        change.await;
        for stream in &mut waiting[1..] {
            assert!(poll!(stream).is_ready());
        }
    }
}

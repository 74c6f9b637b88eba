//! One reader's stream. It is only a place in the template's events, and keeps no queue: the next
//! event is fetched when the connection has taken the last.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use bytes::Bytes;
use futures_util::future::LocalBoxFuture;
use tokio::time::{Instant, sleep, timeout_at};

use super::error::Result;
use super::frame::PULSE;
use super::pages::{Page, Pages, Parents};
use super::presence::Present;
use super::view::View;
use super::watch::Watch;
use super::watcher::POLL;
use crate::model::{Caller, Revision, TemplateId};
use crate::shares::{PATIENCE, Share, Shares, Who};

/// Events are handed on in pieces of this size, and those that need several are counted.
const PIECE_BYTES: usize = 8 << 10;
/// Pulses go out on a beat, since waking a thread for each costs more than sending it.
const BEAT: Duration = Duration::from_millis(100);

pub enum Access {
    Granted,
    Ended,
    /// The database is away.
    Unknown,
}

pub struct Reader {
    pub caller: Caller,
    /// The last revision that it has. `None` to start from now.
    pub after: Option<Revision>,
    /// Asks whether its token or sign-in is still good, and lets it view a template.
    pub access: Box<dyn Fn(TemplateId) -> LocalBoxFuture<'static, Access>>,
}

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub revision: Revision,
    pub note: u64,
}

pub(super) struct Stream {
    pub template: TemplateId,
    pub reader: Reader,
    pub watch: Arc<Watch>,
    pub pages: Arc<Pages>,
    pub unsent_bytes: Shares,
    pub place: Place,
    /// Jobs up to this note were announced before the stream opened.
    pub opened_at: u64,
    pub unsent: (Bytes, Option<Share>),
    pub _present: Present,
}

impl Stream {
    /// `None` once the reader has lost access, or the view has closed.
    pub async fn next_piece(&mut self) -> Option<Bytes> {
        while self.unsent.0.is_empty() {
            self.unsent = Default::default();
            // Boxed, so that an idle stream does not carry a query's large future.
            self.unsent = match self.wait_for_news().await? {
                true => Box::pin(self.fetch()).await?,
                false => self.has_access().await.map(|_| (PULSE, None))?,
            };
        }
        let unsent = &mut self.unsent.0;
        Some(unsent.split_to(unsent.len().min(PIECE_BYTES)))
    }

    async fn wait_for_news(&self) -> Option<bool> {
        let Place { revision, note } = self.place;
        let has_news = |view: &View| {
            view.head.revision > revision || view.last_number > note || view.is_closed
        };
        let news = timeout_at(next_pulse(), self.watch.wait_for(has_news)).await;
        (!self.watch.view().is_closed).then_some(news.is_ok())
    }

    /// `Some(false)` while nobody can say.
    async fn has_access(&self) -> Option<bool> {
        match (self.reader.access)(self.template).await {
            Access::Granted => Some(true),
            Access::Unknown => Some(false),
            Access::Ended => None,
        }
    }

    /// A stream that has waited too long for room sends a pulse, and waits again.
    async fn fetch(&mut self) -> Option<(Bytes, Option<Share>)> {
        if self.has_access().await? {
            match self.next_in_turn().await {
                Ok(((frames, place), share)) => {
                    self.place = place;
                    return Some((frames, share));
                }
                Err(error) if !error.is_passing() => return None,
                Err(_) => {}
            }
        }
        sleep(POLL).await;
        Some((PULSE, None))
    }

    async fn next_in_turn(&self) -> Result<((Bytes, Place), Option<Share>)> {
        let who = Who::Caller(self.reader.caller.id);
        let if_large = |bytes: usize| Some(bytes).filter(|bytes| *bytes > PIECE_BYTES);
        let expected = self.pages.last_size(self.template, self.place.revision).and_then(if_large);
        if let Some(bytes) = expected {
            let share = self.unsent_bytes.take(&who, bytes, PATIENCE).await?;
            let next = self.next_events(&who).await?;
            if next.0.len() <= bytes {
                return Ok((next, Some(share)));
            }
        }
        let weigh = |(frames, _): &(Bytes, Place)| if_large(frames.len());
        self.unsent_bytes.take_for(|| who.clone(), PATIENCE, || self.next_events(&who), weigh).await
    }

    /// What follows its place, and the place after that.
    async fn next_events(&self, who: &Who) -> Result<(Bytes, Place)> {
        let (place, head) = {
            let view = self.watch.view();
            let mut notes = view.notes_after(self.place.note);
            match notes.find(|note| note.state.is_some() || note.number > self.opened_at) {
                Some(note) if note.follows <= self.place.revision => {
                    return Ok((note.frame.clone(), Place { note: note.number, ..self.place }));
                }
                Some(_) => (self.place, view.head),
                None => (Place { note: view.last_number, ..self.place }, view.head),
            }
        };
        if head.revision <= place.revision {
            return Ok((Bytes::new(), place));
        }
        let read = |parents| self.pages.after(self.template, place.revision, (head, parents), who);
        let mut page = read(Parents::Shown).await?;
        if !self.may_view_parents(&page).await {
            page = read(Parents::Hidden).await?;
        }
        Ok((page.frames, Place { revision: page.last, ..place }))
    }

    async fn may_view_parents(&self, page: &Page) -> bool {
        for parent in page.parents.iter() {
            if !matches!((self.reader.access)(*parent).await, Access::Granted) {
                return false;
            }
        }
        true
    }
}

fn next_pulse() -> Instant {
    static FIRST_BEAT: LazyLock<Instant> = LazyLock::new(Instant::now);
    let since_beat = FIRST_BEAT.elapsed().as_nanos() % BEAT.as_nanos();
    Instant::now() + POLL - Duration::from_nanos(since_beat as u64)
}

//! Each client does one thing, over and over.

use std::time::Duration;

use tokio::time::sleep;

use super::{edits, files, releases, schemas};
use crate::checker::operator::Operator;

#[derive(Clone, Copy, Debug)]
pub enum Habit {
    /// Shifts its mark into a short list, which would show it twice if it were applied twice.
    Append,
    /// Reads a counter and writes it back one higher, which would show a lost update.
    Increment,
    EditTwo,
    Hold,
    /// Writes and removes paths that other clients write and remove too.
    Upload,
    /// Publishes, rolls back, schedules, cancels and withdraws.
    Publish,
    /// Sends a stricter schema and an edit that breaks it, at the same moment.
    Tighten,
}

impl Habit {
    /// A client that is done leaves, so that holders cannot keep the others from getting there.
    pub async fn keep(self, me: &Operator) {
        while !me.has_resumed() {
            // The slow habits rest, so that the others get a turn.
            let (_, rest) = match self {
                Self::Append => (edits::append(me).await, 0),
                Self::Increment => (edits::increment(me).await, 0),
                Self::EditTwo => (edits::edit_two(me).await, 0),
                Self::Hold => (edits::hold(me).await, 800),
                Self::Upload => (files::change(me).await, 300),
                Self::Publish => (releases::change(me).await, 60),
                Self::Tighten => (schemas::race(me).await, 100),
            };
            if rest > 0 {
                sleep(Duration::from_millis(me.below(2 * rest) as u64)).await;
            }
        }
    }
}

//! Each client does one thing, over and over.

use std::time::Duration;

use tokio::time::sleep;

use super::{claims, edits, files, releases, rooms, schemas};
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
    /// With a pass, sets a field of its own in a room, and now and then the theme.
    Host,
    /// As `Increment`, in a room.
    Count,
    /// Makes several new rooms at once, each from two nodes.
    Found,
    /// Resets a room, and deletes it.
    Clear,
    /// Claims the edition for new users and for earlier ones.
    Claim,
    /// Raises and lowers its stock.
    Restock,
}

impl Habit {
    /// Of its token.
    pub fn role(self) -> &'static str {
        match self {
            Self::Host | Self::Count | Self::Found | Self::Clear | Self::Claim => "app",
            _ => "admin",
        }
    }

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
                Self::Host => (rooms::host(me).await, 50),
                Self::Count => (rooms::count(me).await, 30),
                Self::Found => (rooms::found(me).await, 700),
                Self::Clear => (rooms::clear(me).await, 300),
                Self::Claim => (claims::rush(me).await, 100),
                Self::Restock => (claims::restock(me).await, 1200),
            };
            if rest > 0 {
                sleep(Duration::from_millis(me.below(2 * rest) as u64)).await;
            }
        }
    }
}

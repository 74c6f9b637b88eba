//! Leased locks that decide who tries next. SQL decides who may write.
//!
//! A lease can run out under a paused holder or vanish in a failover, so nothing may rely on a
//! [`Guard`] for safety. What it buys is order: writers take turns, oldest first, and do not waste
//! transactions on each other. While Redis is down, every request is granted unlocked.

mod acquire;
mod backend;
mod breaker;
mod context;
mod guard;
mod key;
mod locks;
mod metrics;
mod term;
mod wakers;
mod watchdog;

pub use acquire::Busy;
pub use guard::Guard;
pub use key::LockKey;
pub use locks::{Health, Held, Locks};
pub use term::Renewal;
pub use watchdog::{Lost, Progress, Watchdog};

//! Connections to PostgreSQL. A server that cannot keep our promises is refused at the start, and
//! connections that go silent or stop taking writes are replaced.

mod connections;
mod open;
mod suitability;
mod url;
mod watch;

pub(super) use connections::Access;
pub(super) use open::open;
pub(super) use watch::TAKES_WRITES;

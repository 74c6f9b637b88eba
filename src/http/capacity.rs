//! How much of each scarce thing a node's clients may hold, and who a client is.
//!
//! All that can keep a connection for long is bounded below the number of connections, and that
//! below the number of descriptors. So there is always one for `/healthz`, or for a refusal.

use std::net::SocketAddr;

use actix_web::{HttpMessage, HttpRequest};
use bytesize::ByteSize;
use futures_util::{Stream, StreamExt};
use uuid::Uuid;

use super::origin::client_address;
use crate::settings::Settings;
use crate::shares::{Share, Shares, Who};

/// The system's buffer takes an answer up to this size at once, so it needs no counting.
pub(super) const SMALL_ANSWER_BYTES: usize = 64 << 10;
/// A download counts at least this for each file that it keeps open.
pub(super) const BYTES_PER_OPEN_FILE: usize = 48 << 10;

const BODY_BYTES: usize = 12 << 20;
/// Bodies that wait take 16 MiB at most.
const BODY_PLACES: usize = 512;
pub(super) const BYTES_PER_BODY_PLACE: u64 = 32 << 10;
const ANSWER_BYTES: usize = 8 << 20;
const ANSWERS_ON_DISK: usize = 256;
/// Each has an unnamed file of up to 20 MiB. More would not get their turn to be decoded in time.
const PICTURES: usize = 64;
/// Each takes up to 256 KiB.
const LARGE_HEADS: usize = 32;
const SPARE_CONNECTIONS: usize = 128;
/// For the database, Redis, and uploads' files.
const OWN_DESCRIPTORS: usize = 512;

pub struct Capacity {
    pub(super) streams: Shares,
    pub(super) large_heads: Shares,
    pub(super) slow_bodies: Shares,
    pub(super) body_bytes: Shares,
    pub(super) pictures: Shares,
    pub(super) download_bytes: Shares,
    pub(super) answer_bytes: Shares,
    pub(super) answers_on_disk: Shares,
    /// The most that are accepted, those that will be refused included.
    pub(super) sockets: usize,
    pub(super) connections: Shares,
    /// The most connections that stay open for another request. Idle ones must not fill the node.
    pub(super) kept_alive: usize,
    is_behind_proxy: bool,
}

impl Capacity {
    /// Raises the process's limit on descriptors. If that is still too low, every bound shrinks.
    pub fn new(settings: &Settings) -> Self {
        let download_bytes = usize::try_from(settings.download_memory.as_u64());
        let wanted = [
            settings.max_connections,
            settings.max_event_streams,
            download_bytes.unwrap_or(usize::MAX).div_ceil(BYTES_PER_OPEN_FILE),
            ANSWERS_ON_DISK,
            SPARE_CONNECTIONS,
        ]
        .map(|count| count.min(1 << 24));
        let [requests, streams, files, on_disk, spare] = fit_to_descriptors(wanted);
        let (connections, download_bytes) = (requests + streams, files * BYTES_PER_OPEN_FILE);
        let size = |bytes: usize| ByteSize(bytes as u64);
        let counted = |count, what, places| Shares::new(format!("{count} {what}"), count, places);
        let sized =
            |bytes, what, places| Shares::new(format!("{} for {what}", size(bytes)), bytes, places);
        Self {
            streams: counted(streams, "event streams (max_event_streams)", 0),
            large_heads: counted(LARGE_HEADS, "large heads that are arriving", 0),
            slow_bodies: counted(requests.div_ceil(6), "small bodies that arrive slowly", 0),
            body_bytes: sized(BODY_BYTES, "request bodies", BODY_PLACES),
            pictures: counted(requests.div_ceil(6).min(PICTURES), "rooms' pictures under way", 0),
            download_bytes: sized(download_bytes, "downloads (download_memory)", requests / 3),
            answer_bytes: sized(ANSWER_BYTES, "unread answers", 0),
            answers_on_disk: counted(on_disk, "large answers that wait to be read", 0),
            sockets: connections + spare,
            connections: counted(
                connections,
                "connections (max_connections, max_event_streams)",
                0,
            ),
            kept_alive: requests / 2,
            is_behind_proxy: settings.public_url.is_some() || settings.trusted_proxies.is_some(),
        }
    }

    /// Whose a connection is, before it has sent anything.
    pub(super) fn caller_at(&self, peer: Option<SocketAddr>) -> Who {
        match peer.filter(|_| !self.is_behind_proxy) {
            Some(peer) => Who::Address(peer.ip().to_string()),
            // Each of a proxy's connections may be another client's.
            None => Who::Caller(Uuid::new_v4()),
        }
    }

    pub(super) fn open_besides_streams(&self) -> usize {
        self.connections.in_use().saturating_sub(self.streams.in_use())
    }
}

/// Whoever the request has proved to be, or else its address.
pub(super) fn who(request: &HttpRequest, settings: &Settings) -> Who {
    let proved = request.extensions().get::<Who>().cloned();
    proved.unwrap_or_else(|| Who::Address(client_address(request, settings)))
}

/// The same stream, which keeps `share` until it is dropped.
pub(super) fn holding<S: Stream>(stream: S, share: Option<Share>) -> impl Stream<Item = S::Item> {
    stream.inspect(move |_| {
        let _kept = &share;
    })
}

fn fit_to_descriptors<const N: usize>(wanted: [usize; N]) -> [usize; N] {
    let total: usize = wanted.iter().sum();
    let needed = total + OWN_DESCRIPTORS;
    let limit = raise_descriptor_limit(needed as u64);
    if limit >= needed as u64 {
        return wanted;
    }
    tracing::warn!(
        limit,
        needed,
        "the limit on open files is low, so fewer connections are served; raise `ulimit -Hn`"
    );
    let room = limit - (limit / 4).min(OWN_DESCRIPTORS as u64);
    wanted.map(|count| (count as u64 * room.min(total as u64)).div_ceil(total as u64) as usize)
}

#[cfg(unix)]
fn raise_descriptor_limit(needed: u64) -> u64 {
    use rustix::process::{Resource::Nofile, Rlimit, getrlimit, setrlimit};
    let Rlimit { current, maximum } = getrlimit(Nofile);
    let current = current.unwrap_or(u64::MAX);
    // macOS refuses a soft limit as high as its hard one.
    let mut higher = [maximum.unwrap_or(u64::MAX), needed].into_iter().filter(|it| *it > current);
    higher
        .find(|it| setrlimit(Nofile, Rlimit { current: Some(*it), maximum }).is_ok())
        .unwrap_or(current)
}

#[cfg(not(unix))]
fn raise_descriptor_limit(needed: u64) -> u64 {
    needed
}

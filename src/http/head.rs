//! Bounds the memory of request heads that have not yet ended.
//!
//! Actix buffers up to 128 KiB of one before any handler hears of it, and has no setting for that.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;
use std::task::{Context, Poll};

use crate::shares::{Share, Shares, Who};

/// More than a browser sends.
const FREE_BYTES: usize = 8 << 10;

/// Shared by a connection's socket, which counts what it reads, and its requests.
#[derive(Clone)]
pub(super) struct NextHead {
    large_heads: Shares,
    pub who: Who,
    /// `None` while what arrives is a body.
    arriving: Rc<RefCell<Option<Arriving>>>,
}

#[derive(Default)]
struct Arriving {
    bytes: usize,
    was_parsed: bool,
    share: Option<Share>,
}

impl NextHead {
    pub fn new(large_heads: Shares, who: Who) -> Self {
        Self { large_heads, who, arriving: Rc::new(RefCell::new(Some(Arriving::default()))) }
    }

    pub fn has_ended(&self) {
        self.arriving.take();
    }

    pub fn is_expected(&self) {
        self.arriving.replace(Some(Arriving::default()));
    }

    pub fn count(&self, bytes: usize) {
        if let Some(head) = &mut *self.arriving.borrow_mut() {
            head.bytes += bytes;
        }
    }

    /// An error closes the connection, since there is no request to answer yet.
    pub fn may_grow(&self, context: &Context<'_>) -> Poll<io::Result<()>> {
        match &mut *self.arriving.borrow_mut() {
            Some(head) if head.bytes >= FREE_BYTES && head.share.is_none() => {
                // Actix parses only when a read is pending, and may find a body in these bytes.
                if !std::mem::replace(&mut head.was_parsed, true) {
                    context.waker().wake_by_ref();
                    return Poll::Pending;
                }
                let share = self.large_heads.try_take(&self.who, 1).map_err(io::Error::other);
                Poll::Ready(share.map(|share| head.share = Some(share)))
            }
            _ => Poll::Ready(Ok(())),
        }
    }
}

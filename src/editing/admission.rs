//! Bounds the memory of all the edits that wait on this node.

use bytesize::ByteSize;
use prometheus_client::metrics::gauge::Gauge;
use tokio::sync::{Semaphore, SemaphorePermit};

use crate::model::{Code, Result};

pub(super) struct Admission {
    size: ByteSize,
    /// One permit for each KiB.
    room: Semaphore,
    capacity: u32,
    depth: Gauge,
}

pub(super) struct Admitted<'a> {
    admission: &'a Admission,
    room: SemaphorePermit<'a>,
}

impl Admission {
    pub fn new(size: ByteSize, depth: Gauge) -> Self {
        let capacity = u32::try_from(size.as_u64().div_ceil(1024)).unwrap_or(u32::MAX);
        Self { size, room: Semaphore::new(capacity as usize), capacity, depth }
    }

    /// Refuses at once if there is no room.
    pub fn admit(&self, bytes: usize) -> Result<Admitted<'_>> {
        let room = self.take(bytes, 0)?;
        self.depth.inc();
        Ok(Admitted { admission: self, room })
    }

    /// One edit alone always fits.
    fn take(&self, bytes: usize, has: usize) -> Result<SemaphorePermit<'_>> {
        let wanted = (bytes / 1024 + 1).min(self.capacity as usize - has);
        self.room.try_acquire_many(wanted as u32).map_err(|_| {
            Code::Overloaded.because(format!(
                "{} of edits (edit_queue_size) are waiting on this node, and yours was not written. Try again shortly.",
                self.size
            ))
        })
    }
}

impl Admitted<'_> {
    pub fn grow(&mut self, bytes: usize) -> Result<()> {
        self.room.merge(self.admission.take(bytes, self.room.num_permits())?);
        Ok(())
    }
}

impl Drop for Admitted<'_> {
    fn drop(&mut self) {
        self.admission.depth.dec();
    }
}

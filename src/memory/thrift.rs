//! The allocator keeps freed memory for a second, which halves the cost of a small request. Under
//! large work that adds up to a hundred megabytes, so then it is told to give the memory back.

use std::time::Duration;

use tokio::task::JoinHandle;

const PAUSE: Duration = Duration::from_millis(5);
const STARTED_WITHIN: Duration = Duration::from_secs(1);
const TIDY_EVERY: Duration = Duration::from_secs(30);

/// Freed memory goes back to the system while this lives, and once more when it is dropped.
pub(super) struct Thrift(JoinHandle<()>);

impl Thrift {
    pub fn begin() -> Self {
        Self(tokio::spawn(async {
            loop {
                give_back();
                tokio::time::sleep(PAUSE).await;
            }
        }))
    }
}

impl Drop for Thrift {
    fn drop(&mut self) {
        self.0.abort();
        give_back();
    }
}

/// The allocator gives memory back only while it is in use. So an idle node would keep all that its
/// start, or its last rush, has freed.
pub async fn keep_giving_back() {
    tokio::time::sleep(STARTED_WITHIN).await;
    loop {
        give_back();
        tokio::time::sleep(TIDY_EVERY).await;
    }
}

/// Returns freed memory to the system now. Call it on the thread that has freed much.
#[allow(unsafe_code, reason = "the allocator has no safe binding for this")]
pub fn give_back() {
    // SAFETY: it takes no pointers, and any thread may call it at any time.
    unsafe { libmimalloc_sys::mi_collect(true) }
}

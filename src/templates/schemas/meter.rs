//! Counts what one check of a config costs, and stops it at a bound.
//!
//! The validator cannot be interrupted, but it calls back for every value that it looks at. So the
//! meter belongs to the thread, and stops the work by unwinding out of such a call.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::thread;
use std::time::{Duration, Instant};

/// How deep a check may be when it looks at a value.
const STACK_BYTES: usize = 768 << 10;
/// Between two looks it may pass through each subschema once. Any thread has room for so many.
const SUBSCHEMAS_ON_ANY_THREAD: usize = 256;
const STACK_BYTES_PER_SUBSCHEMA: usize = 2 << 10;
/// Complaints are no longer looked for once they take this much memory.
const COMPLAINT_BYTES: usize = 4 << 20;
/// Only regular expressions are slow enough to reach this before the steps run out.
const TIME: Duration = Duration::from_secs(5);
/// A longer gap between two readings of the clock is a paused process, and no fault of the config.
const LONGEST_GAP: Duration = Duration::from_millis(250);
const STEPS_BETWEEN_READINGS: usize = 512;

#[derive(Clone, Copy)]
pub(super) struct Allowance {
    pub steps: usize,
    pub subschemas: usize,
    /// What each complaint may copy from the schema.
    pub bytes_per_complaint: usize,
    /// Whether a regular expression may read a text again from each of its characters.
    pub rereads_text: bool,
}

pub(super) struct Exhausted;

struct Meter {
    allowance: Cell<Option<Allowance>>,
    steps: Cell<usize>,
    next_reading: Cell<usize>,
    last_reading: Cell<Option<Instant>>,
    time: Cell<Duration>,
    complaint_bytes: Cell<usize>,
    stack_start: Cell<usize>,
}

thread_local! {
    static METER: Meter = const {
        Meter {
            allowance: Cell::new(None),
            steps: Cell::new(0),
            next_reading: Cell::new(0),
            last_reading: Cell::new(None),
            time: Cell::new(Duration::ZERO),
            complaint_bytes: Cell::new(0),
            stack_start: Cell::new(0),
        }
    };
}

pub(super) fn within<T: Send>(
    allowance: Allowance,
    work: impl FnOnce() -> T + Send,
) -> Result<T, Exhausted> {
    if allowance.subschemas <= SUBSCHEMAS_ON_ANY_THREAD {
        return on_this_thread(allowance, work);
    }
    // Only the part of a stack that is used takes memory.
    let stack = 2 * (STACK_BYTES + allowance.subschemas * STACK_BYTES_PER_SUBSCHEMA);
    thread::scope(|scope| {
        let roomy = thread::Builder::new().stack_size(stack);
        let check = roomy.spawn_scoped(scope, || on_this_thread(allowance, work));
        check.map_err(|_| Exhausted)?.join().unwrap_or_else(|cause| resume_unwind(cause))
    })
}

fn on_this_thread<T>(allowance: Allowance, work: impl FnOnce() -> T) -> Result<T, Exhausted> {
    METER.with(|meter| {
        meter.allowance.set(Some(allowance));
        meter.steps.set(0);
        meter.next_reading.set(STEPS_BETWEEN_READINGS);
        meter.last_reading.set(None);
        meter.time.set(Duration::ZERO);
        meter.stack_start.set(stack_position());
        let outcome = catch_unwind(AssertUnwindSafe(work));
        meter.allowance.set(None);
        meter.complaint_bytes.set(0);
        outcome
            .map_err(|cause| if cause.is::<Exhausted>() { Exhausted } else { resume_unwind(cause) })
    })
}

#[inline]
pub(super) fn spend(steps: usize) {
    METER.with(|meter| {
        meter.steps.set(meter.steps.get().saturating_add(steps));
        if meter.steps.get() >= meter.next_reading.get() {
            meter.take_reading();
        }
    });
}

/// For a step that may lead deeper.
#[inline]
pub(super) fn spend_to_enter(steps: usize) {
    spend(steps);
    METER.with(|meter| {
        let depth = meter.stack_start.get().abs_diff(stack_position());
        if depth > STACK_BYTES && meter.allowance.get().is_some() {
            stop();
        }
    });
}

/// Paid before a regular expression gets the text, since nothing can stop it afterwards.
pub(super) fn spend_on_text(text: &str) {
    let rereads = METER.with(|meter| meter.allowance.get().is_some_and(|it| it.rereads_text));
    let pass = 8 + text.len() / 16;
    spend(if rereads { pass.saturating_mul(1 + text.len() / 16) } else { pass });
}

pub(super) fn spend_on_complaint(bytes: usize) {
    METER.with(|meter| {
        let Some(allowance) = meter.allowance.get() else { return };
        meter.complaint_bytes.update(|before| before + bytes + allowance.bytes_per_complaint);
        // The rest is room for the checks that are under way to end.
        if meter.complaint_bytes.get() > 4 * COMPLAINT_BYTES {
            stop();
        }
    });
    spend(16);
}

#[inline]
pub(super) fn has_enough_complaints() -> bool {
    METER.with(|meter| meter.complaint_bytes.get() > COMPLAINT_BYTES)
}

impl Meter {
    #[cold]
    fn take_reading(&self) {
        let Some(allowance) = self.allowance.get() else { return };
        let now = Instant::now();
        let gap = self.last_reading.replace(Some(now)).map_or(Duration::ZERO, |last| now - last);
        self.time.update(|time| time + gap.min(LONGEST_GAP));
        self.next_reading.set(self.steps.get().saturating_add(STEPS_BETWEEN_READINGS));
        if self.steps.get() > allowance.steps || self.time.get() > TIME {
            stop();
        }
    }
}

/// Unlike `panic!`, this logs nothing.
#[cold]
fn stop() -> ! {
    resume_unwind(Box::new(Exhausted))
}

fn stack_position() -> usize {
    let local = 0_u8;
    std::ptr::from_ref(std::hint::black_box(&local)).addr()
}

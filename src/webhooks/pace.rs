//! How hard a receiver is tried, and when a message is tried again. This is pure.

use std::time::Duration;

/// So many failures in a row mean that the fault is the receiver's, and not one message's.
const FAILURES_WHEN_DOWN: usize = 8;
/// More than one, so that a message on which the receiver hangs does not hold up the others.
const FIRST_WINDOW: usize = 4;
const FIRST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(3600);

/// The latest requests to one receiver. One of the two counts is zero.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    pub failures: usize,
    successes: usize,
}

impl Pace {
    pub fn after_failures(failures: usize) -> Self {
        Self { failures, successes: 0 }
    }

    pub fn note(&mut self, is_success: bool) {
        *self = match is_success {
            true => Self { failures: 0, successes: self.successes + 1 },
            false => Self::after_failures(self.failures + 1),
        };
    }

    pub fn is_down(self) -> bool {
        self.failures >= FAILURES_WHEN_DOWN
    }

    /// How many requests may be under way.
    pub fn window(self, most: usize) -> usize {
        if self.is_down() { 0 } else { most.min(FIRST_WINDOW + self.successes) }
    }
}

/// After a failed attempt at a message that has had `earlier` ones, and was queued `age` ago.
/// `None` gives it up. No pause is longer than the age, so a message that is resent starts afresh.
pub(super) fn pause(earlier: i64, age: Duration, retry_period: Duration) -> Option<Duration> {
    let doubled = FIRST_PAUSE * (1 << earlier.clamp(0, 16));
    let longest = Duration::from_secs(age.as_secs() + 1).min(LONGEST_PAUSE);
    (age < retry_period).then_some(doubled.min(longest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pauses_double_up_to_an_hour_and_end_after_the_period() {
        let day = 24 * LONGEST_PAUSE;
        let (mut age, mut pauses) = (Duration::ZERO, Vec::new());
        while let Some(next) = pause(pauses.len() as i64, age, day) {
            age += next;
            pauses.push(next.as_secs());
        }
        assert_eq!(pauses[..14], [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 3600, 3600]);
        assert_eq!(pauses.len(), 35);
        assert!((day..day + LONGEST_PAUSE).contains(&age));
        assert_eq!(pause(36, Duration::ZERO, day), Some(FIRST_PAUSE));
    }

    #[test]
    fn successes_widen_the_window_and_only_failures_in_a_row_close_it() {
        let mut pace = Pace::after_failures(0);
        let mut window_after = |is_success, times| {
            (0..times).for_each(|_| pace.note(is_success));
            pace.window(16)
        };
        let answers = [(true, 2), (true, 100), (false, 7), (true, 1), (false, 8), (true, 1)];
        assert_eq!(
            answers.map(|(is_success, times)| window_after(is_success, times)),
            [6, 16, 4, 5, 0, 5]
        );
    }
}

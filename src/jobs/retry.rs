//! What becomes of a job whose attempt did not succeed. This is pure.

use std::time::Duration;

use crate::model::{Code, Problem};

const MOST_DOUBLINGS: usize = 5;

/// Why an attempt did not succeed.
#[derive(Debug)]
pub enum Setback {
    /// The cause, in a sentence or two. It may be gone by the next attempt.
    Passing(String),
    /// Another attempt would end the same way.
    Final(Problem),
    /// Somebody else must finish first. This is no retry: the job is not offered until they have.
    Blocked,
    /// The node is stopping, and leaves the job to another.
    Stopping,
}

#[derive(Debug)]
pub enum Next {
    Queue { failures: usize, pause: Duration },
    Fail(Problem),
}

#[derive(Clone, Copy)]
pub(super) struct Retries {
    pub attempts: usize,
    /// The setting behind `attempts`.
    pub setting: &'static str,
    pub first_pause: Duration,
}

impl Retries {
    /// `failures` are those before this attempt.
    pub fn after(self, setback: Setback, failures: usize) -> Next {
        match setback {
            Setback::Final(problem) => Next::Fail(problem),
            Setback::Blocked | Setback::Stopping => Next::Queue { failures, pause: Duration::ZERO },
            Setback::Passing(cause) if failures + 1 >= self.attempts => {
                Next::Fail(Code::Unavailable.because(format!(
                    "The job was given up after {} tries (`{}`), and changed nothing. {cause} Retry the job once that is mended.",
                    self.attempts, self.setting
                )))
            }
            Setback::Passing(_) => Next::Queue {
                failures: failures + 1,
                pause: self.first_pause * (1 << failures.min(MOST_DOUBLINGS)),
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_retry_counts_and_waits_longer_until_the_job_is_given_up() {
        let retries =
            Retries { attempts: 8, setting: "tries", first_pause: Duration::from_secs(1) };
        let (mut so_far, mut pauses) = (0, Vec::new());
        let problem = loop {
            assert!(matches!(
                retries.after(Setback::Blocked, so_far),
                Next::Queue { failures, .. } if failures == so_far
            ));
            match retries.after(Setback::Passing("It was busy.".into()), so_far) {
                Next::Queue { failures, pause } => {
                    so_far = failures;
                    pauses.push(pause.as_secs());
                }
                Next::Fail(problem) => break problem,
            }
        };
        assert_eq!(pauses, [1, 2, 4, 8, 16, 32, 32]);
        assert!(problem.detail.contains("8 tries (`tries`), and changed nothing. It was busy."));
    }
}

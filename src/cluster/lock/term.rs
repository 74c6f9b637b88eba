//! Pure: when a lease is renewed next, and when it is given up.

use std::time::Duration;

use tokio::time::Instant;

/// What became of an attempt to renew the other lease.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Renewal {
    Renewed,
    /// A passing error. The watchdog tries again while the lease lasts.
    Failed,
    /// The lease is gone for good.
    Ended,
}

#[derive(Clone, Copy)]
pub(super) struct Term {
    lease: Duration,
    leased_at: Instant,
    /// When to renew it.
    pub due: Instant,
}

impl Term {
    /// A wait for the lock has used up some of a lease that was taken before it.
    pub fn new(lease: Duration, now: Instant, waited: bool) -> Self {
        Self { lease, leased_at: now, due: if waited { now } else { now + lease / 3 } }
    }

    /// A process that was frozen past the lease still gets to ask whether it was overtaken.
    pub fn deadline(&self, sent: Instant) -> Instant {
        (self.leased_at + self.lease).max(sent + retry_delay(self.lease))
    }

    /// `None` once the lease is lost.
    pub fn after(self, answer: Renewal, sent: Instant, now: Instant) -> Option<Self> {
        match answer {
            Renewal::Renewed => Some(Self::new(self.lease, sent, false)),
            Renewal::Failed if now < self.leased_at + self.lease => {
                Some(Self { due: now + retry_delay(self.lease), ..self })
            }
            _ => None,
        }
    }
}

pub(super) fn retry_delay(lease: Duration) -> Duration {
    lease / 10
}

#[cfg(test)]
mod tests {
    use super::{Duration, Instant, Renewal, Term};

    const LEASE: Duration = Duration::from_secs(30);

    /// The seconds at which renewals are sent, until the lease is lost or the answers run out.
    fn renewals(answers: &[Renewal]) -> Vec<u64> {
        let (start, mut answers) = (Instant::now(), answers.iter());
        let next = |term: &Term| term.after(*answers.next()?, term.due, term.due);
        let terms = std::iter::successors(Some(Term::new(LEASE, start, false)), next);
        terms.map(|term| (term.due - start).as_secs()).collect()
    }

    #[test]
    fn a_lease_survives_passing_errors_until_it_ends_or_runs_out() {
        use Renewal::{Ended, Failed, Renewed};
        assert_eq!(renewals(&[Failed, Failed, Renewed, Renewed]), [10, 13, 16, 26, 36]);
        assert_eq!(renewals(&[Failed, Failed, Ended, Renewed]), [10, 13, 16]);
        assert_eq!(renewals(&[Failed; 100]), [10, 13, 16, 19, 22, 25, 28, 31]);
    }

    #[test]
    fn a_renewal_may_take_the_rest_of_the_lease_and_a_late_one_still_gets_time() {
        let start = Instant::now();
        let term = Term::new(LEASE, start, false);
        assert_eq!(term.deadline(term.due), start + LEASE);
        assert_eq!(term.deadline(start + 2 * LEASE), start + Duration::from_secs(63));
    }
}

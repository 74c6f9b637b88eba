//! Which faults happen, and when. A seed fixes each lane's order, victims and durations; how the
//! lanes and the clients interleave is left to the machine.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt::Debug;
use std::time::Duration;

use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use tokio::time::sleep;

pub struct Schedule {
    seed: u64,
    wanted: usize,
    done: RefCell<BTreeMap<String, usize>>,
}

pub struct Blow<F> {
    pub fault: F,
    pub victim: usize,
    pub duration: Duration,
}

impl Schedule {
    pub fn new(seed: u64, wanted: usize) -> Self {
        Self { seed, wanted, done: RefCell::default() }
    }

    /// Deals `deck` in random order, at least once, until all lanes together have done enough.
    /// `strike` repairs what it broke before it returns.
    pub async fn lane<F: Copy + Debug + PartialEq>(
        &self,
        lane: u64,
        deck: &[F],
        victims: usize,
        mut strike: impl AsyncFnMut(Blow<F>),
    ) {
        let mut random = StdRng::seed_from_u64(self.seed.wrapping_mul(16).wrapping_add(lane));
        // The first hand has no fault twice, so that the shortest run is short.
        let mut hand = deck.to_vec();
        hand.dedup();
        hand.shuffle(&mut random);
        let kinds = hand.len();
        for dealt in 0.. {
            if dealt >= kinds && self.dealt() >= self.wanted {
                break;
            }
            if hand.is_empty() {
                hand = deck.to_vec();
                hand.shuffle(&mut random);
            }
            let fault = hand.pop().unwrap();
            sleep(Duration::from_millis(random.random_range(200..2000))).await;
            // From well under the leases to about twice as long.
            let duration = Duration::from_millis(random.random_range(100..3000));
            // Boxed, since a debug build would copy these large futures on the stack.
            Box::pin(strike(Blow { fault, victim: random.random_range(0..victims), duration }))
                .await;
            *self.done.borrow_mut().entry(format!("{fault:?}")).or_default() += 1;
        }
    }

    fn dealt(&self) -> usize {
        self.done.borrow().values().sum()
    }

    /// From 0 to 1, for a fault that is just ending.
    pub fn progress(&self) -> f64 {
        ((self.dealt() + 1) as f64 / self.wanted as f64).min(1.0)
    }

    /// In the form of the checker's report.
    pub fn summary(&self) -> String {
        let done = self.done.borrow();
        let each = done.iter().map(|(fault, count)| format!("{count:>9} faults: {fault}\n"));
        format!("{:>9} faults\n{}", self.dealt(), each.collect::<String>())
    }
}

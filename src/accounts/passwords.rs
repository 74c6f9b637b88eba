//! Argon2id hashing, off the request threads and a few at a time.

use std::sync::Arc;

use argon2::{Argon2, PasswordHasher, PasswordVerifier};
use tokio::sync::Semaphore;
use unicode_normalization::UnicodeNormalization;

use super::error::{Error, Result};

const LENGTH: std::ops::RangeInclusive<usize> = 10..=1000;
/// Each hash takes 19 MiB.
const AT_ONCE: usize = 2;
const MAX_WAITING: usize = 32;

#[derive(Clone)]
pub(super) struct Passwords {
    running: Arc<Semaphore>,
    waiting: Arc<Semaphore>,
}

impl Default for Passwords {
    fn default() -> Self {
        Self {
            running: Arc::new(Semaphore::new(AT_ONCE)),
            waiting: Arc::new(Semaphore::new(MAX_WAITING)),
        }
    }
}

impl Passwords {
    pub async fn hash(&self, password: &str) -> Result<String> {
        if !LENGTH.contains(&password.chars().count()) {
            let (least, most) = LENGTH.into_inner();
            return Err(Error::PasswordLength { least, most });
        }
        let hash = self.run(password, |password| {
            Argon2::default().hash_password(password).map(|hash| hash.to_string())
        });
        hash.await?.map_err(failed)
    }

    /// Takes as long without a hash as with one, so that timing does not show which names exist.
    pub async fn matches(&self, password: &str, hash: Option<String>) -> Result<bool> {
        self.run(password, |password| match hash {
            Some(hash) => Argon2::default().verify_password(password, hash.as_str()).is_ok(),
            None => {
                drop(std::hint::black_box(Argon2::default().hash_password(password)));
                false
            }
        })
        .await
    }

    async fn run<T: Send + 'static>(
        &self,
        password: &str,
        work: impl FnOnce(&[u8]) -> T + Send + 'static,
    ) -> Result<T> {
        let _waiting = self.waiting.try_acquire().map_err(|_| Error::Busy)?;
        let running = self.running.clone().acquire_owned().await.map_err(failed)?;
        // Keyboards differ in how they compose the same accented letter.
        let password: String = password.nfkc().collect();
        let work = move || {
            let _running = running;
            work(password.as_bytes())
        };
        tokio::task::spawn_blocking(work).await.map_err(failed)
    }
}

fn failed(cause: impl ToString) -> Error {
    Error::Hashing(cause.to_string())
}

//! The textbook lock: `SET key uuid NX PX lease` with retries, and a Lua compare-and-delete.

use std::time::{Duration, Instant};

use themekeep::cluster::redis::{Redis, Server};
use themekeep::settings::Settings;

const RELEASE: &str =
    "if redis.call('GET', KEYS[1]) == ARGV[1] then return redis.call('DEL', KEYS[1]) end return 0";
const RENEW: &str = "if redis.call('GET', KEYS[1]) == ARGV[1] then return redis.call('PEXPIRE', KEYS[1], ARGV[2]) end return 0";

pub fn settings_for(redis_url: &str) -> Settings {
    Settings::load(None, [("redis_url".to_owned(), redis_url.to_owned())]).unwrap()
}

/// Themekeep's own Redis connection, so that the design is all that differs.
pub fn redis_at(url: &str) -> Server {
    Redis::from_settings(&settings_for(url)).unwrap().unwrap().servers()[0].clone()
}

#[derive(Clone)]
pub struct Textbook {
    server: Server,
    lease: Duration,
}

impl Textbook {
    pub fn new(redis_url: &str, lease: Duration) -> Self {
        Self { server: redis_at(redis_url), lease }
    }

    /// The owner's token, or `None` after `wait`. The pause between tries doubles up to a limit:
    /// hundreds of waiters that poll quickly would take the processor from the holder.
    pub async fn acquire(&self, key: &str, wait: Duration) -> Option<String> {
        let (owner, deadline) = (uuid::Uuid::new_v4().to_string(), Instant::now() + wait);
        let mut set = redis::cmd("SET");
        set.arg(key).arg(&owner).arg("NX").arg("PX").arg(self.lease.as_millis() as u64);
        let mut pause = Duration::from_millis(5);
        while Instant::now() < deadline {
            if let Ok(Some(_)) = self.server.query::<Option<String>>(&set).await {
                return Some(owner);
            }
            tokio::time::sleep(pause.mul_f64(rand::random_range(0.5..1.5))).await;
            pause = (pause * 2).min(Duration::from_millis(100));
        }
        None
    }

    pub async fn release(&self, key: &str, owner: &str) {
        self.script(RELEASE, key, owner).await;
    }

    /// The watchdog. It never ends; drop it when the work is done.
    pub async fn keep_renewing(&self, key: &str, owner: &str) {
        loop {
            tokio::time::sleep(self.lease / 3).await;
            self.script(RENEW, key, owner).await;
        }
    }

    async fn script(&self, script: &str, key: &str, owner: &str) {
        let lease = self.lease.as_millis() as u64;
        let _ = self
            .server
            .query::<i64>(redis::cmd("EVAL").arg(script).arg(1).arg(key).arg(owner).arg(lease))
            .await;
    }
}

//! One `redis-server` process, which keeps nothing across a restart.

use std::fs;
use std::process::Command;

use redis::{AsyncConnectionConfig, Client, FromRedisValue, RedisResult};

use super::DEADLINE;
use super::port::Port;
use super::process::{Folder, Process};

pub struct Redis {
    process: Process,
    /// Tests reach the server through a socket file, whatever its port demands.
    client: Client,
    flags: &'static [&'static str],
    pub port: Port,
    folder: Folder,
}

impl Redis {
    pub async fn start() -> Self {
        Self::start_with("").await
    }

    /// `config` is added to the server's configuration file.
    pub async fn start_with(config: &str) -> Self {
        Self::start_on(Port::reserve(), config, &[]).await
    }

    pub async fn start_sentinel(config: &str) -> Self {
        Self::start_on(Port::reserve(), config, &["--sentinel"]).await
    }

    pub async fn start_on(port: Port, config: &str, flags: &'static [&'static str]) -> Self {
        let folder = Folder::create();
        let socket = folder.join("socket").display().to_string();
        let file = format!("bind 127.0.0.1\nport {port}\nunixsocket {socket}\nsave ''\n{config}");
        fs::write(folder.join("redis.conf"), file).unwrap();
        let password = config.lines().find_map(|line| line.strip_prefix("requirepass "));
        let login = url::form_urlencoded::Serializer::new(String::new())
            .extend_pairs(password.map(|password| ("pass", password)))
            .finish();
        let client = Client::open(format!("redis+unix://{socket}?{login}")).unwrap();
        Self { process: launch(&folder, flags, &client).await, client, flags, port, folder }
    }

    pub fn url(&self) -> String {
        format!("redis://{}", self.port.address())
    }

    pub async fn ask<T: FromRedisValue>(&self, words: &[&str]) -> T {
        self.try_ask(words).await.unwrap_or_else(|error| panic!("{words:?} failed: {error}"))
    }

    pub async fn try_ask<T: FromRedisValue>(&self, words: &[&str]) -> RedisResult<T> {
        ask(&self.client, words).await
    }

    /// Sends a command whose answer is of no interest.
    pub async fn run(&self, words: &[&str]) {
        self.ask(words).await
    }

    pub async fn keys(&self) -> Vec<String> {
        self.ask(&["KEYS", "*"]).await
    }

    /// Whether `INFO` has this text, such as `role:master`.
    pub async fn reports(&self, text: &str) -> bool {
        self.try_ask::<String>(&["INFO"]).await.is_ok_and(|info| info.contains(text))
    }

    pub fn is_running(&mut self) -> bool {
        self.process.status().is_none()
    }

    pub fn kill(&mut self) {
        self.process.kill();
    }

    /// Starts again on the same port, after a kill if it still runs.
    pub async fn restart(&mut self) {
        self.kill();
        self.process = launch(&self.folder, self.flags, &self.client).await;
    }

    pub fn freeze(&mut self) {
        self.process.freeze();
    }

    pub fn thaw(&mut self) {
        self.process.thaw();
    }
}

async fn launch(folder: &Folder, flags: &[&str], client: &Client) -> Process {
    // A replica saves what it was sent, and would load it again.
    let _ = fs::remove_file(folder.join("dump.rdb"));
    let mut server = Command::new("redis-server");
    server.arg(folder.join("redis.conf")).args(flags).current_dir(folder.path());
    let mut process = Process::spawn(&mut server, &folder.join("log"));
    process.wait_until("Redis answers", async || ask::<()>(client, &["PING"]).await.is_ok()).await;
    process
}

async fn ask<T: FromRedisValue>(client: &Client, words: &[&str]) -> RedisResult<T> {
    let config = AsyncConnectionConfig::new()
        .set_connection_timeout(Some(DEADLINE))
        .set_response_timeout(Some(DEADLINE));
    let mut connection = client.get_multiplexed_async_connection_with_config(&config).await?;
    redis::cmd(words[0]).arg(&words[1..]).query_async(&mut connection).await
}

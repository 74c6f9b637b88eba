//! A client on a poor link: it reads and writes only when it is told to.

use rand::Rng;
use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpSocket, TcpStream};

use crate::support::batch::files;
use crate::support::client::Client;
use crate::support::in_time;

pub struct Slow(pub TcpStream);

impl Slow {
    /// Sends a request's head. Each of `headers` ends its own line.
    pub async fn send(client: &Client, method: &str, path: &str, headers: &str) -> Self {
        let address = client.url.trim_start_matches("http://");
        let socket = TcpSocket::new_v4().unwrap();
        socket.set_recv_buffer_size(4096).unwrap();
        let mut stream = socket.connect(address.parse().unwrap()).await.unwrap();
        let token = client.token.iter().map(|token| format!("Authorization: Bearer {token}\r\n"));
        let prefix = if path.starts_with('/') { "" } else { "/api/v1/" };
        let head = format!(
            "{method} {prefix}{path} HTTP/1.1\r\nHost: {address}\r\n{}{headers}\r\n",
            String::from_iter(token)
        );
        stream.write_all(head.as_bytes()).await.unwrap();
        Self(stream)
    }

    pub async fn get(client: &Client, path: &str) -> Self {
        Self::send(client, "GET", path, "").await
    }

    /// Waits for the answer to begin, and takes nothing of it.
    pub async fn status(&self) -> u16 {
        let mut start = [0; 12];
        in_time("an answer begins", self.0.peek(&mut start)).await.unwrap();
        str::from_utf8(&start[9..]).unwrap().parse().unwrap()
    }

    /// Whether the server has reset the connection. It says so once.
    pub fn was_cut_off(&self) -> bool {
        self.0.take_error().unwrap().is_some()
    }

    /// The body of an answer that ends with its connection.
    pub async fn body(mut self) -> Vec<u8> {
        let mut all = Vec::new();
        in_time("the answer ends", self.0.read_to_end(&mut all)).await.unwrap();
        all.split_off(all.windows(4).position(|end| end == b"\r\n\r\n").unwrap() + 4)
    }
}

pub async fn publish(client: &Client, id: &str, revision: i64) {
    let release = json!({"revision": revision});
    client.post(format!("templates/{id}/releases")).json(release).await.expect(201);
}

pub fn noise(length: usize) -> Vec<u8> {
    let mut noise = vec![0; length];
    rand::rng().fill_bytes(&mut noise);
    noise
}

/// A live theme with one file, too large for the system's buffers. Returns its id and the file's path.
pub async fn theme_with_a_large_file(client: &Client) -> (String, String) {
    let id = client.create("any", json!({})).await;
    client.succeeds(client.upload(&id, "base=1", &files([("film.bin", noise(12 << 20))]))).await;
    client.edit(&id, 2, json!({"film": "asset:film.bin"})).await.ok();
    publish(client, &id, 3).await;
    let theme = client.get(format!("/themes/{id}")).await.ok();
    let path = theme["config"]["film"].as_str().unwrap().trim_start_matches(&client.url);
    (id, path.to_owned())
}

//! Closed-loop clients on bare sockets, which cost far less than an HTTP library's.

use std::cell::RefCell;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

pub const WARM_UP: Duration = Duration::from_secs(1);

/// What one client sends, and what it makes of the answers.
pub trait Script: Send + 'static {
    /// The statuses that are no refusal.
    const ANSWERS: &[&[u8; 3]] = &[b"200"];
    const REFUSALS: &[&[u8; 3]] = &[b"503"];
    /// Otherwise a body is only counted, so that the client's memory is not what is measured.
    const KEEPS_BODIES: bool = true;

    fn request(&mut self) -> String;
    fn answered(&mut self, _body: &[u8]) {}
}

impl Script for String {
    fn request(&mut self) -> String {
        self.clone()
    }
}

/// `path` is under `/api/v1`.
pub fn json_request(method: &str, path: &str, token: &str, body: &str) -> String {
    format!(
        "{method} /api/v1/{path} HTTP/1.1\r\nHost: bench\r\nAuthorization: Bearer {token}\r\n\
         Content-Type: application/json\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    )
}

#[derive(Clone, Copy, Default)]
pub struct Measured {
    pub per_second: f64,
    pub p50_ms: f64,
    pub p99_ms: f64,
    pub refusals: f64,
}

impl Measured {
    pub fn of(mut latencies: Vec<Duration>, per_second: f64, refusals: usize) -> Self {
        latencies.sort_unstable();
        let at = |share: f64| {
            latencies
                .get((latencies.len() as f64 * share) as usize)
                .map_or(f64::NAN, |time| time.as_secs_f64() * 1000.0)
        };
        Self { per_second, p50_ms: at(0.5), p99_ms: at(0.99), refusals: refusals as f64 }
    }
}

/// Runs one client for each script until `end` completes. Latency counts every success after the
/// warm-up, those that were under way at the end included; the rate counts only those inside.
pub async fn run<S: Script>(
    clients: Vec<(SocketAddr, S)>,
    end: impl Future<Output = ()>,
) -> (Measured, Vec<S>) {
    let stop = tokio_util::sync::CancellationToken::new();
    let start = |(address, script)| tokio::spawn(client(address, script, stop.clone()));
    let running: Vec<_> = clients.into_iter().map(start).collect();
    tokio::time::sleep(WARM_UP).await;
    let began = Instant::now();
    end.await;
    let ended = Instant::now();
    stop.cancel();

    let (mut latencies, mut inside, mut refusals, mut scripts) = (Vec::new(), 0, 0, Vec::new());
    for outcome in join_all(running).await {
        let (script, successes, refused) = outcome.unwrap();
        inside += successes.iter().filter(|(at, _)| (began..ended).contains(at)).count();
        latencies
            .extend(successes.into_iter().filter(|(at, _)| *at >= began).map(|(_, took)| took));
        refusals += refused;
        scripts.push(script);
    }
    (Measured::of(latencies, inside as f64 / (ended - began).as_secs_f64(), refusals), scripts)
}

pub async fn seconds(seconds: u64) {
    tokio::time::sleep(Duration::from_secs(seconds)).await;
}

/// However long that takes.
pub async fn until(condition: impl Fn() -> bool) {
    while !condition() {
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}

async fn client<S: Script>(
    address: SocketAddr,
    mut script: S,
    stop: tokio_util::sync::CancellationToken,
) -> (S, Vec<(Instant, Duration)>, usize) {
    let mut socket = TcpStream::connect(address).await.unwrap();
    socket.set_nodelay(true).unwrap();
    let (mut buffer, mut successes, mut refusals) = (Vec::with_capacity(16 << 10), Vec::new(), 0);
    while !stop.is_cancelled() {
        let (request, sent) = (script.request(), Instant::now());
        socket.write_all(request.as_bytes()).await.unwrap();
        let body = read_response(&mut socket, &mut buffer, S::KEEPS_BODIES).await;
        let status = &buffer[b"HTTP/1.1 ".len()..][..3];
        if S::ANSWERS.iter().any(|answer| *answer == status) {
            let now = Instant::now();
            successes.push((now, now - sent));
            script.answered(&buffer[body..]);
        } else {
            let is_expected = S::REFUSALS.iter().any(|refusal| *refusal == status);
            assert!(is_expected, "{}", String::from_utf8_lossy(&buffer));
            refusals += 1;
        }
    }
    (script, successes, refusals)
}

/// Returns where the body starts.
async fn read_response(socket: &mut TcpStream, buffer: &mut Vec<u8>, keeps_body: bool) -> usize {
    buffer.clear();
    loop {
        assert!(socket.read_buf(buffer).await.unwrap() > 0, "the server hung up");
        let mut headers = [httparse::EMPTY_HEADER; 24];
        let mut response = httparse::Response::new(&mut headers);
        if let httparse::Status::Complete(body) = response.parse(buffer).unwrap() {
            let length = response
                .headers
                .iter()
                .find(|header| header.name.eq_ignore_ascii_case("content-length"));
            let length: usize = str::from_utf8(length.unwrap().value).unwrap().parse().unwrap();
            if !keeps_body {
                discard(socket, body + length - buffer.len()).await;
                return body;
            }
            if buffer.len() >= body + length {
                return body;
            }
        }
    }
}

async fn discard(socket: &TcpStream, mut left: usize) {
    thread_local!(static BIN: RefCell<Vec<u8>> = RefCell::new(vec![0; 256 << 10]));
    while left > 0 {
        socket.readable().await.unwrap();
        match BIN.with_borrow_mut(|bin| socket.try_read(bin)) {
            Ok(0) => panic!("the server hung up"),
            Ok(read) => left -= read,
            Err(error) => assert_eq!(error.kind(), std::io::ErrorKind::WouldBlock),
        }
    }
}

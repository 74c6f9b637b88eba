//! Loopback ports that stay reserved, against other tests and other test processes, while their
//! server starts, stops and starts again.

use std::fmt;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::ops::Range;

use rustix::process::{Resource::Nofile, Rlimit, getrlimit, setrlimit};
use tokio::net::TcpSocket;

/// Below the ports that the system gives to outgoing connections.
const RANGE: Range<u16> = 12_000..32_000;

pub struct Port {
    pub number: u16,
    /// Whoever binds the UDP port may use the TCP port of the same number.
    _reservation: UdpSocket,
}

impl Port {
    pub fn reserve() -> Self {
        allow_many_sockets();
        let try_one = |_| {
            let number = rand::random_range(RANGE);
            let reservation = UdpSocket::bind((Ipv4Addr::LOCALHOST, number)).ok()?;
            // Bound but never listening, so a child that inherits it for a moment blocks nobody.
            let probe = TcpSocket::new_v4().ok()?;
            probe.set_reuseaddr(true).ok()?;
            probe.bind((Ipv4Addr::LOCALHOST, number).into()).ok()?;
            Some(Self { number, _reservation: reservation })
        };
        (0..1000).find_map(try_one).expect("no free port on loopback")
    }

    pub fn address(&self) -> SocketAddr {
        (Ipv4Addr::LOCALHOST, self.number).into()
    }
}

/// Some tests hold 500 each, and the usual soft limit is 1,024.
fn allow_many_sockets() {
    let Rlimit { current, maximum } = getrlimit(Nofile);
    let current = current.map(|current| current.max(8192).min(maximum.unwrap_or(u64::MAX)));
    setrlimit(Nofile, Rlimit { current, maximum }).unwrap();
}

impl fmt::Display for Port {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number.fmt(f)
    }
}

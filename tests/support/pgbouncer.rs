//! PgBouncer before a PostgreSQL server, with its default settings but for those given.

use std::fs;
use std::process::Command;

use tokio::net::TcpStream;

use super::port::Port;
use super::process::{Folder, Process};

pub struct PgBouncer {
    _process: Process,
    /// The database's URL, by way of the pooler.
    pub url: String,
    _port: Port,
    _folder: Folder,
}

impl PgBouncer {
    pub async fn start(database_url: &str, settings: &str) -> Self {
        let (port, folder) = (Port::reserve(), Folder::create());
        let mut url = url::Url::parse(database_url).unwrap();
        let config = format!(
            "[databases]\n* = host=127.0.0.1 port={} user=themekeep\n[pgbouncer]\n\
             listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n{settings}\n",
            url.port().unwrap()
        );
        fs::write(folder.join("pgbouncer.ini"), config).unwrap();
        let mut command = Command::new("pgbouncer");
        command.env("PATH", format!("{}:/usr/sbin", std::env::var("PATH").unwrap()));
        super::postgres::run_unprivileged(command.arg("pgbouncer.ini"), &folder);
        let mut process = Process::spawn(&mut command, &folder.join("log"));
        let listens = async || TcpStream::connect(port.address()).await.is_ok();
        process.wait_until("PgBouncer listens", listens).await;
        url.set_port(Some(port.number)).unwrap();
        Self { _process: process, url: url.into(), _port: port, _folder: folder }
    }
}

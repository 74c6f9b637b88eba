//! nginx, serving from files what a node serves.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::support::client::Client;
use crate::support::port::Port;
use crate::support::process::{Folder, Process};

/// Debian's settings, without the access log and the limit on requests for one connection.
const SETTINGS: &str = "daemon off; worker_processes auto; pid pid; events { worker_connections 768; }
    http {
        sendfile on; tcp_nopush on; access_log off; keepalive_requests 100000000; default_type application/json;
        client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
        server { listen ADDRESS; root .; }
    }";

pub struct Nginx {
    pub port: Port,
    _rest: (Process, Folder),
}

impl Nginx {
    pub async fn mirror(node: &Client, paths: &[String]) -> Self {
        let (port, folder) = (Port::reserve(), Folder::create());
        std::fs::set_permissions(folder.path(), PermissionsExt::from_mode(0o755)).unwrap();
        let settings = SETTINGS.replace("ADDRESS", &port.address().to_string());
        std::fs::write(folder.join("nginx.conf"), settings).unwrap();
        let mut command = Command::new("/usr/sbin/nginx");
        command.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(folder.path());
        let mut nginx = Process::spawn_killed_by(libc::SIGTERM, &mut command, &folder.join("log"));
        let client = Client::new(format!("http://{}", port.address()), None);
        nginx.wait_until("nginx serves", async || client.get("/").try_send().await.is_ok()).await;
        for path in paths {
            let (file, first) = (folder.join(&path[1..]), node.get(path).await);
            std::fs::create_dir_all(file.parent().unwrap()).unwrap();
            std::fs::write(file, &first.body).unwrap();
            assert_eq!(first.status, 200);
            assert!(client.get(path).await.body == node.get(path).await.body);
        }
        Self { port, _rest: (nginx, folder) }
    }
}

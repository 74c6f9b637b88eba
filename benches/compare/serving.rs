//! A published theme, beside nginx serving the same bytes from a file.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use serde_json::json;

use crate::editors::config;
use crate::edits::rate;
use crate::load::{self, seconds};
use crate::report::{Report, Run, Target, three_times};
use crate::stack::{Database, Stack};
use crate::support::client::Client;
use crate::support::port::Port;
use crate::support::process::{Folder, Process};

/// Debian's settings, without the access log and the limit on requests for one connection.
const NGINX: &str = "daemon off; worker_processes auto; pid pid; events { worker_connections 768; }
    http {
        sendfile on; tcp_nopush on; access_log off; keepalive_requests 100000000; default_type application/json;
        client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
        server { listen ADDRESS; root .; }
    }";

pub async fn against_nginx(report: &mut Report) {
    let name = "`GET /themes/{id}`, 500 clients";
    let stack = Stack::start(Database::SQLite, 1, &[]).await;
    let id = stack.client.create("chat-room", config(80)).await;
    stack
        .client
        .post(format!("templates/{id}/releases"))
        .json(json!({"revision": 1}))
        .await
        .expect(201);
    let (path, port, folder) = (format!("/themes/{id}"), Port::reserve(), Folder::create());

    std::fs::set_permissions(folder.path(), PermissionsExt::from_mode(0o755)).unwrap();
    std::fs::create_dir(folder.join("themes")).unwrap();
    std::fs::write(folder.join(&path[1..]), stack.client.get(&path).await.body).unwrap();
    std::fs::write(
        folder.join("nginx.conf"),
        NGINX.replace("ADDRESS", &port.address().to_string()),
    )
    .unwrap();
    let mut command = Command::new("/usr/sbin/nginx");
    command.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(folder.path());
    let mut nginx = Process::spawn_killed_by(libc::SIGTERM, &mut command, &folder.join("log"));
    let client = Client::new(format!("http://{}", port.address()), None);
    nginx.wait_until("nginx serves", async || client.get(&path).try_send().await.is_ok()).await;

    let request = format!("GET {path} HTTP/1.1\r\nHost: bench\r\n\r\n");
    let fetch =
        async |address| load::run(vec![(address, request.clone()); 500], seconds(5)).await.0;
    let runs = three_times(async || {
        [
            stack.run(fetch(stack.addresses()[0]).await),
            Run { measured: fetch(port.address()).await, peak_mib: f64::NAN },
        ]
    })
    .await;
    report.runs(name, ["Themekeep", "nginx"], &runs);
    report.ratio(name, "rate ÷ nginx's", runs.iter().map(rate), Target::AtLeast(0.7));
}

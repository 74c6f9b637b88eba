//! Two nodes behind real nginx, set up by the sample in `config/`.

use std::process::Command;

use serde_json::json;

use crate::accounts::{PASSWORD, add_user, cookie, sign_in};
use crate::support::batch::{files, png};
use crate::support::port::Port;
use crate::support::process::{Folder, Process};
use crate::support::site::{Backend, Site};

#[tokio::test]
async fn streams_uploads_and_the_cookie_work_through_nginx() {
    let (site, port, folder) =
        (Site::start(Backend::Postgres).await, Port::reserve(), Folder::create());
    let sample = include_str!("../../config/nginx.conf")
        .replace("listen 8080", &format!("listen {}", port.address()))
        .replace("node-1:8080", &site.nodes[0].port.address().to_string())
        .replace("node-2:8080", &site.nodes[1].port.address().to_string());
    let scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        .map(|kind| format!("{kind}_temp_path {kind};"))
        .concat();
    let config = format!(
        "daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {scratch}\n{sample}}}"
    );
    std::fs::write(folder.join("nginx.conf"), config).unwrap();
    let mut command = Command::new("nginx");
    command.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(folder.path());
    command.env("PATH", format!("{}:/usr/sbin", std::env::var("PATH").unwrap()));
    let mut nginx = Process::spawn(&mut command, &folder.join("log"));
    let address = format!("http://{}", port.address());
    let (admin, browser) = (site.a.at(address.clone()), site.anonymous().at(address.clone()));
    nginx
        .wait_until("nginx serves", async || browser.get("/readyz").try_send().await.is_ok())
        .await;

    let id = admin.create("chat-room", json!({})).await;
    let mut events = admin.get(format!("templates/{id}/events")).events().await;
    let video: Vec<u8> = (0..30_000_000u32).map(|n| (n % 251) as u8).collect();
    admin
        .succeeds(admin.upload(
            &id,
            "base=1",
            &files([("intro.bin", video.clone()), ("background.png", png([1]))]),
        ))
        .await;
    assert_eq!(events.until("revision", |_| true).await.id, Some(2));
    assert!(admin.get(format!("templates/{id}/assets/intro.bin")).await.body == video);

    add_user(&admin, "ops-c", "publisher").await;
    let cookie = cookie(&sign_in(&browser, "ops-c", PASSWORD).await);
    let publish = |origin: &str| {
        browser
            .post(format!("templates/{id}/releases"))
            .header("Cookie", &cookie)
            .header("Origin", origin)
            .json(json!({"revision": 2}))
    };
    publish(&site.a.url).await.problem(403, "forbidden");
    publish(&address).await.expect(201);
    let theme = browser.get(format!("/themes/{id}")).await.ok();
    let compressed = admin.get(format!("templates/{id}")).header("Accept-Encoding", "gzip").await;
    assert_eq!(
        ["content-encoding", "vary"].map(|name| compressed.header(name)),
        ["gzip", "Accept-Encoding"]
    );
    assert!(
        theme["config"]["background"]["image"].as_str().unwrap().starts_with(&address),
        "{theme}"
    );
}

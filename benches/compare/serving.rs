//! What apps fetch, beside nginx serving the same bytes from files.

use std::net::SocketAddr;
use std::sync::Arc;

use futures_util::{StreamExt, stream};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use serde_json::{Value, json};

use crate::editors::config;
use crate::edits::rate;
use crate::load::{self, Measured, Script, seconds};
use crate::nginx::Nginx;
use crate::report::{Report, Run, Target, three_times};
use crate::stack::{Database, Stack};
use crate::support::batch::whole_png;
use crate::support::client::Client;

/// Fetches any of some paths, without compression.
struct App(Arc<[String]>);

impl Script for App {
    const KEEPS_BODIES: bool = false;

    fn request(&mut self) -> String {
        format!("GET {} HTTP/1.1\r\nHost: bench\r\n\r\n", self.0.choose(&mut rand::rng()).unwrap())
    }
}

async fn fetch(address: SocketAddr, paths: &[String], clients: usize) -> Measured {
    let paths: Arc<[String]> = paths.into();
    let apps = (0..clients).map(|_| (address, App(paths.clone()))).collect();
    let measured = load::run(apps, seconds(3)).await.0;
    assert_eq!(measured.refusals, 0.0);
    measured
}

async fn beside_nginx(
    report: &mut Report,
    (work, clients, target): (&str, usize, f64),
    stack: &Stack,
    paths: &[String],
) {
    let nginx = Nginx::mirror(&stack.client, paths).await;
    let runs = three_times(async || {
        let ours = stack.run(fetch(stack.addresses()[0], paths, clients).await);
        let measured = fetch(nginx.port.address(), paths, clients).await;
        [ours, Run { measured, peak_mib: f64::NAN }]
    })
    .await;
    let name = format!("{work}, {clients} clients");
    report.runs(&name, ["Themekeep", "nginx"], &runs);
    report.ratio(&name, "rate ÷ nginx's", runs.iter().map(rate), Target::AtLeast(target));
}

pub async fn one_theme(report: &mut Report) {
    let stack = Stack::start(Database::SQLite, 1, &[]).await;
    let path = format!("/themes/{}", stack.client.live_theme(config(80)).await);
    beside_nginx(report, ("`GET /themes/{id}`", 500, 0.7), &stack, &[path]).await;
}

pub async fn public_files(report: &mut Report) {
    let stack = Stack::start(Database::SQLite, 1, &[]).await;
    let (_, small) = live_with_images(&stack.client, 5_000).await;
    let (id, large) = live_with_images(&stack.client, 100_000).await;
    beside_nginx(report, ("50 public files of 5 KB", 500, 0.9), &stack, &small).await;
    beside_nginx(report, ("50 public files of 100 KB", 500, 0.9), &stack, &large).await;
    let zip = [format!("/themes/{id}.zip")];
    assert!(stack.client.get(&zip[0]).await.body.len() > 5_000_000);
    beside_nginx(report, ("A release's 5 MB ZIP", 50, 0.7), &stack, &zip).await;
}

/// A theme with 50 images of noise, and their paths.
async fn live_with_images(client: &Client, size: usize) -> (String, Vec<String>) {
    let image = |number| {
        let mut noise = vec![0; size];
        rand::rng().fill_bytes(&mut noise);
        (format!("images/{number}.png"), whole_png(noise))
    };
    let id = client.create("any", json!({})).await;
    client.succeeds(client.upload(&id, "base=1", &(0..50).map(image).collect())).await;
    let names = Vec::from_iter((0..50).map(|number| format!("asset:images/{number}.png")));
    client.edit(&id, 2, json!({"images": names})).await.ok();
    client.release_head(&id).await;
    let theme = client.get(format!("/themes/{id}")).await.ok();
    let path = |url: &Value| url.as_str().unwrap().strip_prefix(&client.url).unwrap().to_owned();
    (id, theme["config"]["images"].as_array().unwrap().iter().map(path).collect())
}

pub async fn many_themes(report: &mut Report) {
    for database in [Database::SQLite, Database::PostgreSQL] {
        let stack = Stack::start(database, 1, &[]).await;
        let publish = async |_| {
            let mut config = config(0);
            let token =
                |at| (format!("token-{at}"), format!("{:032x}", rand::rng().random::<u128>()));
            config["extensions"] = (0..410).map(token).collect();
            let id = stack.client.live_theme(config).await;
            let theme = stack.client.get(format!("/themes/{id}")).await;
            assert!(theme.ok()["id"] == id && theme.body.len() >= 20_000);
            format!("/themes/{id}")
        };
        let paths: Vec<_> = stream::iter(0..1000).map(publish).buffered(16).collect().await;
        let over = async |paths| stack.run(fetch(stack.addresses()[0], paths, 500).await);
        let runs = three_times(async || [over(&paths).await, over(&paths[..1]).await]).await;
        let name = format!("1,000 themes of 20 KB, 500 clients, {database:?}");
        report.runs(&name, ["Themekeep", "Themekeep, one theme"], &runs);
        report.ratio(&name, "rate ÷ one theme's", runs.iter().map(rate), Target::AtLeast(0.7));
        if database == Database::SQLite {
            beside_nginx(report, ("1,000 themes of 20 KB", 500, 0.7), &stack, &paths).await;
        }
    }
}

//! A release's ZIP is built once, and can be fetched in parts.

use futures_util::future::join_all;
use rand::Rng;
use reqwest::Method;
use serde_json::json;

use super::published::{Published, unzip};
use crate::support::batch::files;
use crate::support::site::{Backend, Site};

on_both!(the_zip_is_built_once_and_has_ranges);

async fn the_zip_is_built_once_and_has_ranges(backend: Backend) {
    let (mut site, mut film) = (Site::start(backend).await, vec![0; 1 << 20]);
    rand::rng().fill_bytes(&mut film);
    let batch = files([("film.bin", film.clone())]);
    let live = Published::new(&site, &batch, json!({"film": "asset:film.bin"})).await;
    let path = format!("/themes/{}.zip", live.id);

    let all = join_all((0..8).map(|_| live.zip().into_future())).await;
    let (whole, etag) = (&all[0].body, all[0].header("etag"));
    assert!(all.iter().all(|each| each.body == whole) && unzip(whole)["film.bin"] == film);
    assert_eq!(all[0].header("content-length"), whole.len().to_string());

    // Another node, or this one anew, has it with no need of the files.
    site.nodes[0].restart().await;
    std::fs::remove_dir_all(site.store_folder().join("blobs")).unwrap();
    let head = site.a.request(Method::HEAD, &path).await;
    assert_eq!(head.header("content-length"), whole.len().to_string());
    let rest = |tag: &str| site.a.get(&path).header("Range", "bytes=1000-").header("If-Range", tag);
    let resumed = rest(etag).await;
    assert!(resumed.status == 206 && resumed.body == whole[1000..]);
    assert!(rest("\"older\"").await.body == whole);
    let past = site.a.get(&path).header("Range", "bytes=9999999-").await;
    past.problem(416, "range_not_satisfiable");
}

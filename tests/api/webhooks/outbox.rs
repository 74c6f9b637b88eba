//! The outbox with no server: what an event costs, and how a long backlog is cut.

use std::iter::from_fn;
use std::time::Instant;

use serde_json::{Value, json};
use themekeep::cache::FRESH_FOR;
use themekeep::model::{DeliveryState, EventType, Sha256, Timestamp, Webhook, WebhookId, Window};
use themekeep::settings::Settings;
use themekeep::store::Store;

use crate::removal::acts::Tables;
use crate::support::eventually;
use crate::support::postgres::fresh_database;
use crate::support::process::Folder;
use crate::support::site::Backend;

on_both!(
    with_no_subscriber_an_event_takes_no_statement_and_no_json,
    a_backlog_that_takes_several_steps_to_cut_keeps_exactly_its_newest,
);

async fn open(backend: Backend, folder: &Folder) -> (Store, Tables) {
    let (setting, url) = match backend {
        Backend::Sqlite => (
            ("data_dir".to_owned(), folder.path().display().to_string()),
            format!("sqlite://{}", folder.join("themekeep.db").display()),
        ),
        Backend::Postgres => {
            let url = fresh_database().await;
            (("database_url".to_owned(), url.clone()), url)
        }
    };
    let store = Store::open(&Settings::load(None, [setting]).unwrap()).await.unwrap();
    (store, Tables(sea_orm::Database::connect(url).await.unwrap()))
}

async fn with_no_subscriber_an_event_takes_no_statement_and_no_json(backend: Backend) {
    let folder = Folder::create();
    let (store, tables) = open(backend, &folder).await;
    let record = async || {
        let unread = from_fn(|| -> Option<Value> { panic!("an event was read") });
        store.begin().await.unwrap().record_events(EventType::RoomChanged, unread).await
    };

    // With the table gone, any question about subscribers fails.
    eventually("a round takes under a second", async || {
        let asked = Instant::now();
        store.refresh_subscribers().await.unwrap();
        tables.run("ALTER TABLE webhooks RENAME TO hidden").await;
        let recorded = record().await.and(store.announce_releases().await);
        if asked.elapsed() >= FRESH_FOR {
            tables.run("ALTER TABLE hidden RENAME TO webhooks").await;
            return false;
        }
        recorded.map(|()| true).unwrap()
    })
    .await;
    eventually("stale knowledge is not trusted", async || record().await.is_err()).await;
}

async fn a_backlog_that_takes_several_steps_to_cut_keeps_exactly_its_newest(backend: Backend) {
    let folder = Folder::create();
    let (store, _) = open(backend, &folder).await;
    let [cut, other] = [(); 2].map(|()| WebhookId::generate());
    let transaction = store.begin().await.unwrap();
    for id in [cut, other] {
        let about = json!({
            "id": id, "url": "", "events": ["claim.made"], "author": "", "created_at": Timestamp(0),
            "backlog": 0, "dropped": 0,
        });
        let about: Webhook = serde_json::from_value(about).unwrap();
        transaction.add_webhook(&about, String::new(), Sha256::of(b"")).await.unwrap();
    }
    transaction.record_events(EventType::ClaimMade, 0..2100).await.unwrap();
    transaction.commit().await.unwrap();

    assert_eq!(store.trim_deliveries(cut, DeliveryState::Pending, 2).await.unwrap(), 2098);

    for (id, counts) in [(cut, (2, 2098)), (other, (2100, 0))] {
        let webhook = store.webhook(id).await.unwrap().unwrap();
        assert_eq!((webhook.backlog, webhook.dropped), counts);
    }
    let kept = store.webhook_deliveries(cut, None, Window { limit: 9, cursor: None }).await;
    let kept = json!(kept.unwrap().unwrap().items);
    assert_eq!([0, 1].map(|n| kept[n]["payload"]["data"].clone()), [2099, 2098]);
}

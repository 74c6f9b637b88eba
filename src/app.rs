//! Wires the parts into a server, runs it, and stops it in order.

use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;

use crate::accounts::Accounts;
use crate::assets::Collector;
use crate::assets::blobs::Blobs;
use crate::assets::erasure::Eraser;
use crate::cluster::bus::Bus;
use crate::cluster::lock::Locks;
use crate::cluster::redis::Redis;
use crate::delivery::{self, Delivery};
use crate::editing::Editor;
use crate::editions::Editions;
use crate::events::Feed;
use crate::http::{self, Capacity, Services};
use crate::metrics::{self, Registry};
use crate::releases::Releases;
use crate::removal::{Purges, Takedowns};
use crate::rooms::Rooms;
use crate::rooms::pictures::Pictures;
use crate::settings::Settings;
use crate::sign_on::SignOn;
use crate::store::{Deployment, Store};
use crate::templates::Templates;
use crate::uploads::Uploads;
use crate::webhooks::Webhooks;

/// Connections that may wait to be accepted, as when hundreds of clients start at once.
const BACKLOG: u32 = 4096;
/// Rows that a silent database does not let a stopping node remove will expire.
const LEAVE_WITHIN: Duration = Duration::from_secs(2);
/// They wait two seconds for answers, and then write them.
const SENDERS_LEAVE_WITHIN: Duration = Duration::from_secs(4);

pub struct App {
    listener: TcpListener,
    services: Services,
    collector: Collector,
    registry: Registry,
    stopping: CancellationToken,
}

impl App {
    /// Migrates the database and binds the address. Nothing is served until [`Self::run`].
    pub async fn build(settings: Settings) -> Result<Self> {
        let settings = Arc::new(settings);
        let capacity = Capacity::new(&settings);
        let redis = Redis::from_settings(&settings)?;
        let sign_on = SignOn::from_settings(&settings)?;
        let store = Store::open(&settings).await?;
        let blobs = open_blobs(&store, &settings).await?;
        delivery::list_old_releases(&store).await.context("cannot list the files of releases")?;
        let listener = listen(settings.listen).with_context(|| {
            format!("cannot listen on {}; choose another address with --listen", settings.listen)
        })?;

        let (mut registry, stopping) = (metrics::registry(), CancellationToken::new());
        let locks = Locks::new(redis.as_ref(), &settings, &mut registry);
        let bus = Bus::new(redis.as_ref(), &settings);
        let feed = Feed::new(store.clone(), bus.clone(), &settings, stopping.clone());
        let templates = Templates::new(&store, &feed, &settings).await?;
        let editor = Editor::new(&store, &locks, &templates, &feed, &settings, &mut registry);
        let writers = (&editor, &feed);
        let uploads = Uploads::new(&store, &blobs, &locks, &bus, writers, &settings, &mut registry);
        let delivery =
            Delivery::new(store.clone(), blobs.clone(), &templates, settings.data_dir.clone());
        let releases =
            Releases::new(store.clone(), templates.clone(), feed.clone(), delivery.clone());
        let accounts = Accounts::new(store.clone(), &settings);
        accounts.sign_ins.end_those_turned_off().await?;
        if let Some(sign_on) = &sign_on {
            sign_on.check_rules(&accounts.identities).await?;
        }
        let eraser = Eraser::new(&store, &blobs);
        let collector = Collector::new(&eraser, &settings, &mut registry);
        let services = Services {
            rooms: Rooms::new(&store, &templates, &delivery, &settings, &mut registry),
            editions: Editions::new(&store, &delivery, &mut registry),
            pictures: Pictures::new(&store, &blobs, &eraser, &settings),
            webhooks: Webhooks::new(&store, &locks, &settings, &mut registry),
            takedowns: Takedowns::new(&store, &eraser),
            purges: Purges::new(&store, &eraser),
            settings,
            capacity,
            store,
            locks,
            blobs,
            accounts,
            sign_on,
            templates,
            editor,
            feed,
            delivery,
            uploads,
            releases,
        };
        Ok(Self { listener, services, collector, registry, stopping })
    }

    pub fn address(&self) -> Result<SocketAddr> {
        Ok(self.listener.local_addr()?)
    }

    pub fn accounts(&self) -> &Accounts {
        &self.services.accounts
    }

    /// Serves until `stop` completes. Then it answers what is queued, and releases its locks.
    pub async fn run(self, stop: impl Future<Output = ()> + Send + 'static) -> Result<()> {
        let Self { listener, services, collector, registry, stopping } = self;
        let (store, locks, blobs) =
            (services.store.clone(), services.locks.clone(), services.blobs.clone());
        let (editor, rooms) = (services.editor.clone(), services.rooms.clone());
        tokio::spawn(
            stopping
                .clone()
                .run_until_cancelled_owned(tidy(store.clone(), services.settings.clone())),
        );
        let continuity = services.templates.continuity.clone();
        // Until the last edit has been answered, since one may be waiting for its word.
        let checking = AbortOnDropHandle::new(tokio::spawn(continuity.clone().keep_checking()));
        tokio::spawn(stopping.clone().run_until_cancelled_owned(collector.keep_collecting()));
        let pictures = services.pictures.collector.clone();
        let collecting = pictures.keep_collecting(services.settings.collect_interval);
        tokio::spawn(stopping.clone().run_until_cancelled_owned(collecting));
        let workers = tokio::spawn(services.uploads.clone().work(stopping.clone()));
        let senders = tokio::spawn(services.webhooks.clone().work(stopping.clone()));
        let presence = tokio::spawn(services.feed.clone().keep_up());
        let stop_serving = stopping.clone();
        tokio::spawn(async move {
            stop.await;
            tracing::info!("stopping");
            stop_serving.cancel();
        });

        http::serve(listener, services, registry, stopping).await?;
        workers.await?;
        timeout(SENDERS_LEAVE_WITHIN, senders).await.ok();
        timeout(LEAVE_WITHIN, presence).await.ok();
        tokio::join!(editor.drain(), rooms.drain());
        drop(checking);
        timeout(LEAVE_WITHIN, continuity.leave()).await.ok();
        tokio::join!(locks.settle(), blobs.settle());
        store.close().await;
        Ok(())
    }
}

/// Opens the object store, and refuses one that does not belong to the database: its revisions
/// would name files that this node cannot see.
pub async fn open_blobs(store: &Store, settings: &Settings) -> Result<Blobs> {
    let blobs = Blobs::open(settings)?;
    let check = async |deployment: Deployment| {
        let ours = deployment.id.to_string();
        let name = blobs.name();
        match blobs
            .read_marker()
            .await
            .with_context(|| format!("cannot read the object store {name}"))?
        {
            Some(marker) if marker == ours => {}
            Some(_) => bail!(
                "the object store holds the files of another database; set `storage_url` to an empty place, or `database_url` to the database that it belongs to"
            ),
            None if deployment.store_marked => bail!(
                "this database keeps its files in an object store that this node does not see; give every node the same `storage_url`"
            ),
            None => blobs
                .write_marker(&ours)
                .await
                .with_context(|| format!("cannot write to the object store {name}"))?,
        }
        blobs.expect_marker(ours);
        Ok(())
    };
    store.mark_store(check).await?;
    Ok(blobs)
}

fn listen(address: SocketAddr) -> std::io::Result<TcpListener> {
    let socket = if address.is_ipv4() {
        tokio::net::TcpSocket::new_v4()
    } else {
        tokio::net::TcpSocket::new_v6()
    }?;
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)?.into_std()
}

async fn tidy(store: Store, settings: Arc<Settings>) {
    loop {
        tokio::time::sleep(settings.collect_interval).await;
        // The store has logged any failure, and the next round tries again.
        let _ = store.remove_expired().await;
    }
}

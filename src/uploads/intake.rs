//! Streams a batch to staging, and only then makes its job. A request that fails leaves neither.

use std::future::ready;
use std::time::Duration;

use bytes::Bytes;
use futures_util::{Stream, TryStreamExt};

use super::body::{Meter, unless_stalled};
use super::error::{Error, Result};
use super::form::{FormReader, FormRoom, Part, removal};
use super::limits::Limits;
use super::metrics::Metrics;
use super::queue::Queue;
use crate::assets::archive::NameEncoding;
use crate::assets::blobs::{Blobs, ObjectKey};
use crate::assets::discard_staging;
use crate::editing::Writer;
use crate::model::{AssetPath, Idempotency, Job, JobId, JobRequest, Problem, Sha256, TemplateId};
use crate::settings::Settings;
use crate::shares::{Share, Shares, Who, places_for_body};
use crate::store::{self, NewJob, Store};

/// Requests that wait for a receiver take 32 MiB at most.
const PLACES: usize = 512;
const BYTES_PER_PLACE: u64 = 64 << 10;

/// Everything about an upload but its body.
pub struct Upload {
    pub template: TemplateId,
    /// Its key does not cover the body yet.
    pub writer: Writer,
    pub exclusive: bool,
    pub exact_paths: bool,
    pub is_apply: bool,
    pub remove: Vec<String>,
    /// For the names in a ZIP.
    pub encoding: Option<String>,
    pub declared_bytes: Option<u64>,
}

/// A batch that has arrived whole, for [`Intake::accept`].
pub struct Arrival {
    job: NewJob,
    /// The request's key, and once the body has been read, the body's hash.
    key: Option<Idempotency>,
    /// The key has a record, so the body was only hashed.
    is_repeat: bool,
    /// The receiver, and the memory for the list of removals.
    _shares: Vec<Share>,
}

impl Arrival {
    /// Covers the whole request.
    pub fn key(&self) -> Option<Idempotency> {
        let add = |key: Idempotency, path: &AssetPath| key.and(path.as_str().as_bytes());
        self.key.map(|key| self.job.request.remove.iter().fold(key, add))
    }
}

pub struct Intake {
    store: Store,
    blobs: Blobs,
    queue: Queue,
    limits: Limits,
    metrics: Metrics,
    stall_timeout: Duration,
    receivers: Shares,
    forms: FormRoom,
}

impl Intake {
    pub(super) fn new(
        store: &Store,
        blobs: &Blobs,
        queue: &Queue,
        settings: &Settings,
        metrics: &Metrics,
    ) -> Self {
        let most = settings.upload_receivers;
        let limit = format!("{most} batches that arrive at once (`upload_receivers`)");
        Self {
            store: store.clone(),
            blobs: blobs.clone(),
            queue: queue.clone(),
            limits: Limits::new(settings),
            metrics: metrics.clone(),
            stall_timeout: settings.stall_timeout,
            receivers: Shares::new(limit, most, PLACES),
            forms: FormRoom::new(settings.stall_timeout),
        }
    }

    pub async fn receive_zip(
        &self,
        upload: Upload,
        body: impl Stream<Item = Result<Bytes, Problem>>,
    ) -> Result<Arrival> {
        self.receive(upload, unless_stalled(body, self.stall_timeout)).await
    }

    pub async fn receive_form(
        &self,
        upload: Upload,
        parts: impl Stream<Item = Result<Part, Problem>>,
    ) -> Result<Arrival> {
        let mut form = FormReader::new(self.limits, &self.forms, sender(&upload));
        let archive = form.as_archive(unless_stalled(parts, self.stall_timeout));
        let mut arrival = self.receive(upload, archive).await?;
        let (mut removed, memory) = form.finish();
        arrival.job.request.remove.append(&mut removed);
        arrival.job.request.is_form = true;
        arrival._shares.extend(memory);
        Ok(arrival)
    }

    /// Makes the job. A repeat is refused, so that it is answered from its key's record.
    pub async fn accept(&self, arrival: Arrival) -> Result<Job> {
        if arrival.is_repeat {
            return Err(store::Error::KeyTaken.into());
        }
        let (id, key) = (arrival.job.id, arrival.key());
        let added = self.queue.add(arrival.job, key).await;
        // If the job may exist, it needs its bytes.
        if !matches!(added, Ok(_) | Err(Error::Store(store::Error::OutcomeUnknown))) {
            self.abandon(id).await;
        }
        added
    }

    /// For a batch whose sender may no longer send it.
    pub async fn turn_away(&self, arrival: Arrival) {
        self.abandon(arrival.job.id).await;
    }

    async fn receive(
        &self,
        upload: Upload,
        body: impl Stream<Item = Result<Bytes>>,
    ) -> Result<Arrival> {
        let (job, key) = (new_job(&upload)?, upload.writer.key);
        self.limits.check_body(upload.declared_bytes.unwrap_or(0))?;
        // A refusal saves sending gigabytes. But a repeat gets its first answer, whatever has become
        // of the template since, and is known to be one only by its body.
        let admitted = self.admit(&upload).await;
        let is_repeat = match key {
            Some(key) => self.store.recorded(key.key).await?.is_some(),
            None => false,
        };
        if !is_repeat {
            admitted?;
        }

        let (who, places) =
            (sender(&upload), places_for_body(upload.declared_bytes, BYTES_PER_PLACE));
        let receiver = self.receivers.take_with_places(&who, 1, places, self.stall_timeout).await?;
        let mut meter = Meter::new(self.limits, &self.metrics.received_bytes, key.is_some());
        match is_repeat {
            true => meter.watch(body).try_for_each(|_| ready(Ok(()))).await?,
            false => self.stage(job.id, meter.watch(body)).await?,
        }
        let key = key.zip(meter.sha256()).map(|(key, Sha256(body))| key.and(&body));
        Ok(Arrival { job, key, is_repeat, _shares: vec![receiver] })
    }

    async fn admit(&self, Upload { template, writer, .. }: &Upload) -> Result<()> {
        let guard = self.store.write_guard(*template).await?;
        guard.admit(writer.hold)?;
        self.queue.check_base(&guard, writer.base).await
    }

    async fn stage(&self, id: JobId, body: impl Stream<Item = Result<Bytes>>) -> Result<()> {
        self.store.begin_arrival(id).await?;
        let staged = self.blobs.write(ObjectKey::Staging(id), body).await;
        if staged.is_err() {
            // A write that timed out may have landed.
            self.abandon(id).await;
        }
        staged
    }

    /// The collector does whatever of this fails.
    async fn abandon(&self, id: JobId) {
        discard_staging(&self.blobs, id);
        self.store.abandon_arrival(id).await.ok();
    }
}

fn sender(upload: &Upload) -> Who {
    Who::Caller(upload.writer.author.id.unwrap_or_default())
}

fn new_job(upload: &Upload) -> Result<NewJob> {
    let encoding = upload.encoding.as_ref().map_or(Ok(NameEncoding::default()), |label| {
        NameEncoding::for_label(label).ok_or_else(|| Error::BadEncoding(label.clone()))
    })?;
    Ok(NewJob {
        id: JobId::generate(),
        template: upload.template,
        author: upload.writer.author.clone(),
        exclusive: upload.exclusive,
        hold_token: upload.writer.hold,
        request: JobRequest {
            base: upload.writer.base,
            remove: upload.remove.iter().map(|path| removal(path)).collect::<Result<_>>()?,
            encoding: encoding.name().to_owned(),
            exact_paths: upload.exact_paths,
            is_form: false,
            is_apply: upload.is_apply,
            seen: None,
        },
    })
}

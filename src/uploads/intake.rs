//! Streams a batch to staging, and only then makes its job. A request that fails leaves neither.

use std::collections::BTreeSet;
use std::future::ready;
use std::sync::Arc;

use bytes::Bytes;
use encoding_rs::{Encoding, UTF_8};
use futures_util::{Stream, TryStreamExt, stream};
use parking_lot::Mutex;
use sha2::Digest;
use tokio::time::timeout;

use super::form::{FormReader, Part, removal};
use super::{Shared, Uploads, blocking};
use crate::assets::archive::{self, Packing};
use crate::assets::blobs::ObjectKey;
use crate::editing::Writer;
use crate::model::{
    AssetPath, Code, Idempotency, Job, JobId, JobRequest, Problem, Result, Sha256, TemplateId,
};
use crate::store::NewJob;

/// Everything about an upload but its body.
pub struct Upload {
    pub template: TemplateId,
    /// Its key does not cover the body yet.
    pub writer: Writer,
    pub exclusive: bool,
    pub remove: Vec<String>,
    /// A WHATWG label, for the names in a ZIP.
    pub encoding: Option<String>,
    pub declared_bytes: Option<u64>,
}

impl Uploads {
    pub async fn receive_zip(
        &self,
        upload: Upload,
        body: impl Stream<Item = Result<Bytes>>,
    ) -> Result<Job> {
        self.0.receive(upload, self.0.unless_stalled(body), BTreeSet::new).await
    }

    pub async fn receive_form(
        &self,
        upload: Upload,
        parts: impl Stream<Item = Result<Part>>,
    ) -> Result<Job> {
        let form = Mutex::new(FormReader::new(self.0.limits));
        let pieces =
            self.0.unless_stalled(parts).try_filter_map(|part| ready(form.lock().take(part)));
        let removed = || std::mem::take(&mut form.lock().removed);
        self.0.receive(upload, archive::write(pieces, Packing::Stored), removed).await
    }
}

impl Shared {
    /// `removed_by_body` is asked once the body has been read.
    async fn receive(
        &self,
        upload: Upload,
        body: impl Stream<Item = Result<Bytes>>,
        removed_by_body: impl FnOnce() -> BTreeSet<AssetPath>,
    ) -> Result<Job> {
        let Upload { template, writer, exclusive, .. } = &upload;
        let mut request = job_request(&upload)?;
        self.limits.check_body(upload.declared_bytes.unwrap_or(0))?;
        let is_repeat = match writer.key {
            Some(asked) => self.store.recorded(asked.key).await?.is_some(),
            None => false,
        };
        // A repeat gets its first answer, whatever has become of the template since.
        if !is_repeat {
            let guard = self.store.write_guard(*template).await?;
            guard.admit(writer.hold)?;
            writer.base.check(guard.revision)?;
        }
        let _receiver = timeout(self.settings.stall_timeout, self.receivers.acquire())
            .await
            .map_err(|_| self.too_many_receivers())?;

        let hasher = writer.key.map(|_| Arc::default());
        let body = self.measured(body, hasher.clone());
        let id = JobId::generate();
        match is_repeat {
            true => body.try_for_each(|_| ready(Ok(()))).await?,
            false => self.stage(id, body).await?,
        }
        request.remove.extend(removed_by_body());
        let key = writer.key.zip(hasher).map(|(key, hasher)| {
            let key = key.and(&Sha256::from(hasher.lock().clone()).0);
            request.remove.iter().fold(key, |key, path| key.and(path.as_str().as_bytes()))
        });
        if is_repeat {
            return self.earlier_job(key).await;
        }

        let job = NewJob {
            id,
            template: *template,
            author: writer.author.name.to_string(),
            exclusive: *exclusive,
            hold_token: writer.hold,
            request,
            key,
        };
        match self.store.create_job(job, self.settings.upload_queue_length).await {
            Ok(Some(job)) => {
                self.announce(job.clone());
                Ok(job)
            }
            // The job may exist, and then it needs its bytes.
            Err(problem) if problem.code == Code::OutcomeUnknown => Err(problem),
            not_made => {
                self.abandon(id).await;
                not_made?;
                self.earlier_job(key).await
            }
        }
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

    async fn abandon(&self, id: JobId) {
        self.discard_staging(id);
        self.store.abandon_arrival(id).await.ok();
    }

    async fn earlier_job(&self, key: Option<Idempotency>) -> Result<Job> {
        let recorded = match key {
            Some(key) => self.store.recorded(key.key).await?.zip(Some(key)),
            None => None,
        };
        match recorded {
            Some((recorded, key)) => self
                .store
                .job(recorded.outcome_for::<std::collections::HashMap<String, JobId>>(key)?["job"])
                .await,
            _ => Err(Code::Unavailable
                .because("This `Idempotency-Key` expired just now. Send the batch again.")),
        }
    }

    /// Holds the body to the limit, and hashes it if there is a `hasher`.
    fn measured(
        &self,
        body: impl Stream<Item = Result<Bytes>>,
        hasher: Option<Arc<Mutex<sha2::Sha256>>>,
    ) -> impl Stream<Item = Result<Bytes>> {
        let mut bytes = 0;
        body.and_then(move |chunk| {
            bytes += chunk.len() as u64;
            self.metrics.received_bytes.inc_by(chunk.len() as u64);
            let (verdict, hasher) = (self.limits.check_body(bytes), hasher.clone());
            async move {
                verdict?;
                let Some(hasher) = hasher else { return Ok(chunk) };
                blocking(move || {
                    hasher.lock().update(&chunk);
                    Ok(chunk)
                })
                .await
            }
        })
    }

    fn unless_stalled<T>(
        &self,
        items: impl Stream<Item = Result<T>>,
    ) -> impl Stream<Item = Result<T>> {
        let limit = self.settings.stall_timeout;
        stream::try_unfold(Box::pin(items), move |mut items| async move {
            let item = timeout(limit, items.try_next()).await.map_err(|_| {
                Code::RequestTimeout.because(format!(
                    "Nothing of the batch arrived for {} (`stall_timeout`). Send it again.",
                    humantime::format_duration(limit)
                ))
            })??;
            Ok(item.map(|item| (item, items)))
        })
    }

    fn too_many_receivers(&self) -> Problem {
        Code::Overloaded.because(format!(
            "This node is receiving its limit of {} batches (`upload_receivers`). Try again shortly.",
            self.settings.upload_receivers
        ))
    }
}

fn job_request(upload: &Upload) -> Result<JobRequest> {
    let encoding = upload.encoding.as_deref().map_or(Ok(UTF_8), |label| {
        Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
            Code::InvalidRequest.because(format!(
                "`encoding` cannot be {label:?}. Give a WHATWG label, such as gbk, big5, shift_jis or windows-1252."
            ))
        })
    })?;
    Ok(JobRequest {
        base: upload.writer.base,
        remove: upload.remove.iter().map(|path| removal(path)).collect::<Result<_>>()?,
        encoding: encoding.name().to_owned(),
        seen: None,
    })
}

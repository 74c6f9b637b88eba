//! One attempt at a job: open the staged batch, check it, store its files, and submit one edit.
//!
//! That edit takes the same path as any other. Its commit checks the attempt and ends the job.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use tokio::task::spawn_blocking;

use super::announcer::Announcer;
use super::applied;
use super::batch::{Batch, CheckedBatch, Destination};
use super::decoding::Decoding;
use super::edit::{edit, merged_against};
use super::error::{Error, Result};
use super::leases::Claim;
use super::limits::Limits;
use super::listing::{only_zip, unlisted};
use super::metrics::Metrics;
use super::tokens::{Stored, Tokens};
use super::tracker::Tracker;
use super::transfer::Transfer;
use super::weight::weight_of;
use crate::assets::archive::Archive;
use crate::assets::blobs::{Blobs, ObjectKey};
use crate::assets::discard_staging;
use crate::editing::{Edit, Editor};
use crate::jobs::{Lease, Outcome, Setback, Work};
use crate::memory::{Extreme, Room, Sizes, Turn};
use crate::model::{ApplyRecord, ExportRecord, JobRequest, Revision, TemplateId};
use crate::settings::Settings;
use crate::store::Store;
use crate::templates::rules;

/// For the lists of files that jobs keep, from opening a batch to its commit.
const LISTS: Sizes = Sizes { free: 1 << 20, medium: 12 << 20, lane: 16 << 20 };
/// What a list takes in memory, by its size in the database.
const COPIES_OF_A_LIST: usize = 4;
/// So few are first checked against their surroundings alone, which is enough for most.
const FEW_FILES: u64 = 16;

pub(super) struct Worker {
    store: Store,
    blobs: Blobs,
    editor: Editor,
    announcer: Announcer,
    transfer: Transfer,
    limits: Limits,
    config_limits: rules::Limits,
    metrics: Metrics,
    lists: Room,
}

#[async_trait]
impl Work<Claim> for Worker {
    async fn attempt(&self, claim: &Claim, lease: &Lease) -> Result<(), Setback> {
        self.announcer.changed_by_worker(claim.fence.job).await;
        let setback = |error| claim.setback(error);
        let tracker = Arc::new(Tracker::new(&self.store, &self.announcer, claim, lease.progress()));
        let prepared = tokio::select! {
            prepared = self.prepare(claim, &tracker) => prepared.map_err(setback),
            error = tracker.keep_reporting() => Err(setback(error)),
            interruption = lease.interrupted() => Err(interruption),
        };
        // The last counts, and the blobs that the next attempt can skip.
        let reported = tracker.report().await;
        let (edit, _turn, extreme) = prepared?;
        reported.map_err(setback)?;
        // Nothing interrupts the commit. If we were overtaken, its fence refuses it.
        extreme
            .during(self.editor.submit(edit))
            .await
            .map(drop)
            .map_err(|error| setback(error.into()))
    }

    async fn ended(&self, claim: &Claim, outcome: Outcome, took: Duration) {
        tracing::info!(outcome = outcome.as_str(), "an attempt at a job ended");
        self.metrics.attempt_ended(outcome, took);
        self.announcer.changed_by_worker(claim.fence.job).await;
        if outcome == Outcome::Succeeded {
            discard_staging(&self.blobs, claim.fence.job);
        }
    }
}

impl Worker {
    pub fn new(
        store: &Store,
        blobs: &Blobs,
        editor: &Editor,
        announcer: &Announcer,
        settings: &Settings,
        metrics: &Metrics,
    ) -> Self {
        Self {
            store: store.clone(),
            blobs: blobs.clone(),
            editor: editor.clone(),
            announcer: announcer.clone(),
            transfer: Transfer::new(store, blobs, settings, metrics),
            limits: Limits::new(settings),
            config_limits: settings.into(),
            metrics: metrics.clone(),
            lists: Room::new(LISTS),
        }
    }

    async fn prepare(
        &self,
        claim: &Claim,
        tracker: &Arc<Tracker>,
    ) -> Result<(Edit, Turn<'_>, Extreme)> {
        let (job, template) = (claim.fence.job, claim.template);
        let guard = self.store.write_guard(template).await?;
        guard.admit(claim.hold_token)?;
        let staged = match self.blobs.as_file(ObjectKey::Staging(job), || tracker.alive()).await {
            Err(error) if error.is_loss() => return Err(Error::StagingGone),
            staged => staged?,
        };
        let archive = Archive::new(staged).map_err(Error::staging_unreadable)?;
        let archive = Arc::new(self.meant_archive(claim, archive).await?);
        let (weighed, limits) = (archive.clone(), self.limits);
        let weight =
            tracker.alive_during(spawn_blocking(move || weight_of(&weighed, limits))).await??;
        let bytes =
            weight.bytes as usize + self.store.job_request_bytes(job).await? * COPIES_OF_A_LIST;
        let check_and_store = async |bytes, has_all_files| {
            let turn = tracker.alive_during(self.lists.turn_however_late(bytes)).await;
            let extreme = tracker.alive_during(Extreme::turn_however_late(bytes)).await;
            let work = self.check_and_store(claim, archive.clone(), has_all_files, tracker);
            Ok((extreme.during(Box::pin(work)).await?, turn, extreme))
        };
        if weight.files <= FEW_FILES {
            match check_and_store(bytes, false).await {
                Err(Error::NeedsAllFiles) => {}
                prepared => return prepared,
            }
        }
        let list = self.store.asset_list_bytes(template, guard.revision).await?;
        check_and_store(bytes + list * COPIES_OF_A_LIST, true).await
    }

    /// A form's only file may be the batch. The request is read for that only if it may matter,
    /// since there is no memory for its removals yet.
    async fn meant_archive(&self, claim: &Claim, staged: Archive) -> Result<Archive> {
        let (job, limits) = (claim.fence.job, self.limits);
        let (only, staged) = spawn_blocking(move || (only_zip(&staged, limits), staged)).await?;
        let Some(only) = only? else { return Ok(staged) };
        let request = self.store.job_request(job).await?.ok_or(Error::NoJob(job))?;
        if !request.is_form || request.exact_paths {
            return Ok(staged);
        }
        let inner = spawn_blocking(move || staged.into_inner_archive(&only)).await?;
        inner.map_err(|error| unlisted(error, limits))
    }

    async fn check_and_store(
        &self,
        claim: &Claim,
        archive: Arc<Archive>,
        has_all_files: bool,
        tracker: &Arc<Tracker>,
    ) -> Result<Edit> {
        let (job, template, limits) = (claim.fence.job, claim.template, self.limits);

        let request = Arc::new(self.store.job_request(job).await?.ok_or(Error::NoJob(job))?);
        let applies = match request.is_apply {
            true => Some(applied::read((&self.store, template), archive.clone(), limits).await?),
            false => None,
        };
        let (opened, asked) = (archive.clone(), request.clone());
        let revision = self.store.write_guard(template).await?.revision;
        let all = match has_all_files {
            true => Some(self.store.all_assets(template, revision).await?),
            false => None,
        };
        let open = move || Batch::open(opened, &asked, all.as_deref(), limits).map(|it| (it, all));
        let ((batch, mut skipped), all) = spawn_blocking(open).await??;
        let files = match all {
            Some(all) => all,
            None => {
                let near = batch.surroundings(&request).ok_or(Error::NeedsAllFiles)?;
                let spans = self.store.files_in(template, &near, revision).await?;
                spans.into_iter().map(|span| span.asset).collect()
            }
        };
        skipped.retain(|file| !request.is_apply || file.path != ApplyRecord::PATH);
        let exported = match batch.record {
            Some(from) => self.store.count_assets(from.template, from.revision).await?,
            None => 0,
        };
        batch.check_limits(exported)?;
        tracker.opened(batch.totals(), skipped);
        let (batch, config) = tracker.alive_during(batch.read_config(self.config_limits)).await?;

        if request.seen.is_none() {
            request.base.check(revision)?;
        }
        let record = batch.record.filter(|record| record.template == template);
        if let Some(ExportRecord { revision, .. }) = record {
            self.store.stamp_of(template, revision).await?.ok_or(Error::ExportIsLost(revision))?;
        }
        let has_slots = self.store.is_chat_room(template).await?;
        let destination =
            Destination { files, has_all_files, has_slots, undecoded: Default::default() };
        let exported_at = record.map(|record| record.revision);
        let (batch, tokens) = match has_slots && !request.is_apply {
            true => {
                let base = exported_at.or(request.base.revision()).unwrap_or(revision);
                let head = has_all_files.then(|| Stored::among(&destination.files, &self.blobs));
                let read = self.read_tokens(batch, request.clone(), (template, base), head);
                tracker.alive_during(read).await?
            }
            false => (batch, Tokens::default()),
        };
        // A thread cannot be cancelled, so it looks whether anybody still waits for it.
        let waiting = Arc::new(tracker.clone());
        let (observer, asked) = (Arc::downgrade(&waiting), request.clone());
        let after_each = move || {
            observer.upgrade().map(|tracker| tracker.checked_one()).ok_or(Error::AttemptOver)
        };
        let decoding = Decoding::new();
        let CheckedBatch { files, mut notes, faults } =
            spawn_blocking(move || batch.check(&asked, destination, decoding, after_each))
                .await??;
        if !faults.is_empty() {
            return Err(faults.into());
        }
        tokens.add_to(&mut notes);
        notes.warnings.splice(..0, exported_at.filter(|at| *at != revision).map(merged_against));
        if let Some(record) = applies {
            let applied = applied::checked(record, &files, self.config_limits);
            notes.applied = Some(Arc::new(tracker.alive_during(applied).await?));
        }

        let assets = self.transfer.store_all(job, &archive, files, tracker).await?;
        Ok(edit(claim, &request, exported_at, config, assets, notes))
    }

    /// What is wrong with them is among the batch's faults.
    async fn read_tokens(
        &self,
        mut batch: Batch,
        request: Arc<JobRequest>,
        (template, base): (TemplateId, Revision),
        head: Option<Stored>,
    ) -> Result<(Batch, Tokens)> {
        let (files, mut batch) =
            spawn_blocking(move || (batch.token_files(&request), batch)).await?;
        let Some(files) = files?.filter(|files| !files.is_empty()) else {
            return Ok((batch, Tokens::default()));
        };
        let head = head.ok_or(Error::NeedsAllFiles)?;
        let base = Stored::among(&self.store.all_assets(template, base).await?, &self.blobs);
        let mut tokens = files.read(base, head).await?;
        tokens.faults.drain(..).for_each(|fault| batch.add_fault(fault));
        Ok((batch, tokens))
    }
}

//! Sends a form as an upload, and follows its job to the end.

use std::time::Duration;

use anyhow::{Context, Result};
use futures_util::TryStreamExt;
use indicatif::ProgressBar;
use reqwest::header::CONTENT_TYPE;
use reqwest::{Body, Method};
use uuid::Uuid;

use super::form::Form;
use super::server::Server;
use crate::model::{Job, JobState, Revision, TemplateId};

/// A few files are done in about this time.
const FIRST_PAUSE: Duration = Duration::from_millis(8);
const LONGEST_PAUSE: Duration = Duration::from_millis(200);

pub struct Upload<'a> {
    pub template: TemplateId,
    pub base: Revision,
    /// The route's other parameters.
    pub options: &'a [(&'a str, bool)],
    pub hold_token: Option<Uuid>,
    /// However often the form is sent under it, there is one job.
    pub key: Uuid,
}

impl Upload<'_> {
    pub async fn send(&self, server: &Server, form: &Form, bar: ProgressBar) -> Result<Job> {
        let send = async || {
            bar.reset();
            let counter = bar.clone();
            let body = form.stream().inspect_ok(move |chunk| counter.inc(chunk.len() as u64));
            let mut request = server
                .request(Method::POST, &["templates", &self.template.to_string(), "uploads"])
                .query(&[("base", self.base)])
                .query(self.options)
                .header(CONTENT_TYPE, form.content_type())
                .header("Idempotency-Key", self.key.to_string())
                .body(Body::wrap_stream(body));
            if let Some(token) = self.hold_token {
                request = request.header("Hold-Token", token.to_string());
            }
            server.upload(request, || bar.position()).await
        };
        server.persist(send).await
    }
}

pub async fn follow(server: &Server, mut job: Job, bar: ProgressBar) -> Result<Job> {
    let mut pause = FIRST_PAUSE;
    while !job.state.has_ended() {
        let progress = job.progress;
        let (step, files) = match job.state {
            JobState::Queued => ("Queued", 0),
            _ if progress.files_checked < progress.files_total => {
                ("Checking", progress.files_checked)
            }
            _ => ("Storing", progress.files_done),
        };
        bar.set_message(step);
        bar.set_length(progress.files_total);
        bar.set_position(files);
        tokio::time::sleep(pause).await;
        pause = (pause + pause / 4).min(LONGEST_PAUSE);
        job = server.get(&["uploads", &job.id.to_string()], &[]).await.with_context(|| {
            format!("lost sight of the job {}; run this again to learn how it ended", job.id)
        })?;
    }
    Ok(job)
}

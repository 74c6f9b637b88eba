//! Sends an apply's upload and waits for jobs, within a limit, and with progress that suits a log.

use std::time::Duration;

use anyhow::Result;
use bytesize::ByteSize;
use indicatif::ProgressBar;
use reqwest::Method;
use tokio::time::{Instant, sleep};
use uuid::Uuid;

use super::args::Args;
use super::target::Target;
use crate::client::{Exit, Form, Server, Upload, follow, terminal};
use crate::model::{Denied, Job, Problem, Timestamp};

const LOOK_INTERVAL: Duration = Duration::from_secs(1);
const LOG_INTERVAL: Duration = Duration::from_secs(10);

/// A job that a killed run has left would otherwise land after this run has found nothing to do.
pub async fn wait_for_earlier(server: &Server, args: &Args, target: &Target) -> Result<()> {
    refuse_if_held(target)?;
    let id = target.summary.id.to_string();
    for job in server.all::<Job>(&["templates", &id, "uploads"], &[("active", "true")]).await? {
        terminal::progress(format_args!("Waiting for the upload {} by {}", job.id, job.author));
        ended(server, job, args.wait).await?.ok_or_else(|| stalled(args.wait))?;
    }
    Ok(())
}

/// A job's own hold ends with it, and so is waited for.
pub fn refuse_if_held(target: &Target) -> Result<()> {
    let Some(hold) = target.summary.hold.clone().filter(|it| it.job.is_none()) else {
        return Ok(());
    };
    let left = hold.expires_at.since(Timestamp::now());
    Err(Problem::from(Denied::Held { hold: Box::new(hold), left }).into())
}

/// Returns the job once it has ended.
pub async fn run(server: &Server, args: &Args, target: &Target, form: &Form) -> Result<Job> {
    let upload = Upload {
        template: target.summary.id,
        base: target.summary.revision,
        options: &[("apply", true), ("exact_paths", true)],
        hold_token: None,
        key: Uuid::new_v4(),
    };
    terminal::progress(format_args!("Sending {}", ByteSize(form.size())));
    let bar = terminal::byte_bar("Sending", form.size());
    let job = tokio::select! {
        job = upload.send(server, form, bar.clone()) => job?,
        () = log_until_stalled(bar, Duration::MAX) => return Err(stalled(args.wait)),
    };
    let id = job.id.to_string();
    terminal::progress(format_args!("Waiting for the job {id}"));
    if let Some(job) = ended(server, job, args.wait).await? {
        return Ok(job);
    }
    // So that it does not land with nobody watching. If this fails, the next run waits for it.
    let cancel = server.request(Method::DELETE, &["uploads", &id]);
    server.upload::<Job>(cancel, || 0).await.ok();
    Err(stalled(args.wait))
}

/// `None` if it makes no progress for `patience`.
async fn ended(server: &Server, job: Job, patience: Duration) -> Result<Option<Job>> {
    let bar = terminal::file_bar("Queued", 0);
    tokio::select! {
        job = follow(server, job, bar.clone()) => job.map(Some),
        () = log_until_stalled(bar, patience) => Ok(None),
    }
}

/// Where the bar is hidden, for want of a terminal, a line now and then stands for it.
async fn log_until_stalled(bar: ProgressBar, patience: Duration) {
    let step = || (bar.message(), bar.position());
    let (mut last, mut moved_at, mut logged_at) = (step(), Instant::now(), Instant::now());
    while moved_at.elapsed() <= patience {
        sleep(LOOK_INTERVAL).await;
        if step() != last {
            (last, moved_at) = (step(), Instant::now());
        }
        if bar.is_hidden() && logged_at.elapsed() >= LOG_INTERVAL {
            let percent = 100 * bar.position() / bar.length().unwrap_or(0).max(1);
            terminal::progress(format_args!("{}: {percent}%", bar.message()));
            logged_at = Instant::now();
        }
    }
}

fn stalled(patience: Duration) -> anyhow::Error {
    Exit::TryLater.because(format!(
        "an upload to the template has made no progress for {} (`--wait`), as when somebody holds it; run this again later",
        humantime::format_duration(patience)
    ))
}

//! The steps of a push. Whichever of them is interrupted, the next push makes no second job.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use futures_util::TryStreamExt;
use reqwest::header::CONTENT_TYPE;
use reqwest::{Body, Method};
use serde::Serialize;
use uuid::Uuid;

use super::changes::Changes;
use super::form::Form;
use crate::cli::pull::ON_CONFLICT;
use crate::client::{
    Connection, Exit, Folder, PendingPush, Records, Server, Version, base_is_lost, terminal, update,
};
use crate::model::{Job, JobState, Revision, Sha256, Skipped};

const POLL_INTERVAL: Duration = Duration::from_millis(200);

#[derive(clap::Args)]
pub struct Args {
    /// A folder that `themekeep pull` wrote
    dir: PathBuf,
    /// Also remove the template's files that were deleted from the folder
    #[arg(long)]
    delete: bool,
    /// Show what would be sent, and send nothing
    #[arg(long)]
    dry_run: bool,
    /// Print the outcome as one JSON object
    #[arg(long)]
    json: bool,
    /// Keep other writers out while the job runs
    #[arg(long)]
    exclusive: bool,
    /// The token of your hold on the template, if you have one
    #[arg(long, env = "THEMEKEEP_HOLD_TOKEN", hide_env_values = true)]
    hold_token: Option<Uuid>,
    #[command(flatten)]
    connection: Connection,
}

/// What `--json` prints, however far the push came.
#[derive(Default, Serialize)]
struct Report {
    changes: Changes,
    /// What the folder has, and is never sent.
    skipped: Vec<Skipped>,
    job: Option<Job>,
    /// The revision that the folder is at afterwards.
    revision: Option<Revision>,
}

pub async fn run(args: Args) -> Result<()> {
    let mut report = Report::default();
    let outcome = push(&args, &mut report).await;
    if args.json {
        terminal::print_json(&report, &outcome)?;
    } else if let (Ok(()), Some(revision)) = (&outcome, report.revision) {
        let verdict = match (&report.job, args.dry_run) {
            (Some(_), _) => "Pushed",
            (None, true) => "Nothing was sent",
            (None, false) => "Nothing to push",
        };
        terminal::print_line(format!(
            "{verdict}. {} is at revision {revision}.",
            args.dir.display()
        ));
    }
    outcome.map_err(|error| terminal::explain(error, ON_CONFLICT))
}

async fn push(args: &Args, report: &mut Report) -> Result<()> {
    let server = Server::new(&args.connection)?;
    let mut records = Records::load(&args.dir)?.with_context(|| {
        format!("{} has no base; run `themekeep pull ID DIR` on it first", args.dir.display())
    })?;
    report.revision = Some(records.revision);
    let folder = Folder::scan(&args.dir).await?;
    if let Some(path) = records.behind.keys().find(|path| folder.skips(path).is_none()) {
        return Err(Exit::Conflict.because(format_args!(
            "{path} changed on the server while this folder skipped it; run `themekeep pull` first"
        )));
    }
    let mut base = records.synced();
    let mine = folder.version(&base);
    let head = server.head(&records.template.to_string()).await?;

    if base_is_lost(&server, &records).await? {
        return Err(Exit::Conflict.because(format_args!(
            "the server no longer has the revision {} that was pulled, as after a restore from a backup; run `themekeep pull` first, which offers to keep the folder's work",
            records.revision
        )));
    }

    let mut config = mine.config.clone();
    report.changes = Changes::between(&base, &mine, args.delete);
    if head.extends.is_some() {
        report.changes.bind_new_files(&folder, &mut config)?;
    }
    report.skipped = folder.skipped();
    if !args.json {
        report.changes.print();
        terminal::say_skipped(&report.skipped);
    }
    if args.dry_run {
        return Ok(());
    }

    let mut revision = head.revision;
    if !report.changes.is_empty() {
        let form = Form::new(&config, &report.changes, &folder);
        let key = idempotency_key(args, &mut records, &mine, &report.changes)?;
        let job = send(args, &server, &records, &form, key).await?;
        let job = report.job.insert(follow(&server, job).await?);
        if !args.json {
            print_remarks(job);
        }
        let Some(made) = job.revision.filter(|_| job.state == JobState::Succeeded) else {
            records.pending = None;
            records.save(&args.dir)?;
            match job.error.clone() {
                Some(problem) => return Err(problem).context("nothing was pushed"),
                None => bail!("nothing was pushed: somebody cancelled the job"),
            }
        };
        // What was sent is no local change any more.
        base.files.retain(|path, _| report.changes.missing.binary_search(path).is_ok());
        base.files.extend(mine.files);
        (base.config, revision) = (mine.config, made);
    }
    update(&server, &args.dir, (records.template, revision), &base, None).await.with_context(
        || format!("the server is at revision {revision} with your changes, but the folder is not"),
    )?;
    report.revision = Some(revision);
    Ok(())
}

fn print_remarks(job: &Job) {
    terminal::say_skipped(&job.skipped);
    if let more @ 1.. = job.progress.files_skipped.saturating_sub(job.skipped.len() as u64) {
        terminal::say("skip", format_args!("{more} more"));
    }
    terminal::say_effects(&job.bound, &job.warnings);
}

/// Saved before anything is sent, so that even a later run finds the same job.
fn idempotency_key(
    args: &Args,
    records: &mut Records,
    mine: &Version,
    changes: &Changes,
) -> Result<Uuid> {
    let request = (mine, changes, args.exclusive, args.hold_token);
    let request = Sha256::of(&serde_json::to_vec(&request)?);
    let unfinished = records.pending.filter(|pending| pending.request == request);
    let key = unfinished.map_or_else(Uuid::new_v4, |pending| pending.key);
    records.pending = Some(PendingPush { key, request });
    records.save(&args.dir)?;
    Ok(key)
}

async fn send(args: &Args, server: &Server, to: &Records, form: &Form, key: Uuid) -> Result<Job> {
    let bar = terminal::byte_bar("Sending", form.size());
    let send = async || {
        bar.reset();
        let counter = bar.clone();
        let body = form.stream().inspect_ok(move |chunk| counter.inc(chunk.len() as u64));
        let mut request = server
            .request(Method::POST, &["templates", &to.template.to_string(), "uploads"])
            .query(&[("base", to.revision)])
            .query(&[("exclusive", args.exclusive)])
            .header(CONTENT_TYPE, form.content_type())
            .header("Idempotency-Key", key.to_string())
            .body(Body::wrap_stream(body));
        if let Some(token) = args.hold_token {
            request = request.header("Hold-Token", token.to_string());
        }
        server.upload(request, || bar.position()).await
    };
    server.persist(send).await
}

async fn follow(server: &Server, mut job: Job) -> Result<Job> {
    let bar = terminal::file_bar("Queued", 0);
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
        tokio::time::sleep(POLL_INTERVAL).await;
        job = server.get(&["uploads", &job.id.to_string()], &[]).await.with_context(|| {
            format!("lost sight of the job {}; push again to learn how it ended", job.id)
        })?;
    }
    Ok(job)
}

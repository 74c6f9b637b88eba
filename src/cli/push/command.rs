//! The steps of a push. Whichever of them is interrupted, the next push makes no second job.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::Serialize;
use uuid::Uuid;

use super::changes::Changes;
use crate::cli::pull::ON_CONFLICT;
use crate::client::{
    Connection, Exit, Folder, Form, PendingPush, Records, Server, Upload, Version, base_is_lost,
    follow, terminal, update,
};
use crate::model::{Job, JobState, Revision, Sha256, Skipped};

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
        format!("{} has no base; run `themekeep pull ID DIR` on it first, or `themekeep apply` for a folder in Git", args.dir.display())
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
    if report.changes.is_empty() && revision != records.revision && is_in_git(&args.dir) {
        terminal::progress(
            "The folder is as it was pulled, so it takes the server's changes. To have the server follow Git, reverts included, use `themekeep apply`.",
        );
    }
    if !report.changes.is_empty() {
        let form = Form::new(&config, &report.changes.removed, report.changes.to_send(), &folder);
        let key = idempotency_key(args, &mut records, &mine, &report.changes)?;
        let upload = Upload {
            template: records.template,
            base: records.revision,
            options: &[("exclusive", args.exclusive)],
            hold_token: args.hold_token,
            key,
        };
        let job = upload.send(&server, &form, terminal::byte_bar("Sending", form.size())).await?;
        let job = report.job.insert(follow(&server, job, terminal::file_bar("Queued", 0)).await?);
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

fn is_in_git(dir: &Path) -> bool {
    dir.canonicalize().is_ok_and(|dir| dir.ancestors().any(|above| above.join(".git").exists()))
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

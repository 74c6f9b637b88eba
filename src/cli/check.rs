//! `themekeep check`: what a server would say of a folder, with no server.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

use super::settings::LimitArgs;
use crate::client::{CheckReport, Checked, Exit, Folder, Standard, check, terminal};
use crate::settings::Settings;
use crate::templates::Limits;
use crate::templates::schemas::Schema;
use crate::theme::CHAT_ROOM;

#[derive(clap::Args)]
pub struct Args {
    /// The folder that has `theme.json` and the theme's files
    dir: PathBuf,
    /// Fail on warnings and findings too
    #[arg(long)]
    strict: bool,
    /// `chat-room`, `any`, or a file with a schema as an admin would store it
    #[arg(long, value_name = "FILE", default_value = CHAT_ROOM)]
    schema: PathBuf,
    /// Print the outcome as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

pub async fn run(args: Args) -> Result<()> {
    let mut report = CheckReport::default();
    let outcome = judge(&args, &mut report).await;
    if args.json {
        terminal::print_json(&report, &outcome)?;
    } else {
        report.print();
        if let Ok(verdict) = &outcome {
            terminal::print_line(terminal::printable(verdict));
        }
    }
    outcome.map(drop).map_err(|error| terminal::explain(error, ""))
}

/// Gives the verdict in words.
async fn judge(args: &Args, report: &mut CheckReport) -> Result<String> {
    let limits = args.limits.load().map_err(|error| Exit::Usage.instead(error))?;
    let schema = schema(&args.schema, &limits).await.map_err(|error| Exit::Usage.instead(error))?;
    let Checked { report: found, refusal, folder, .. } =
        check(&args.dir, Standard { schema, limits, stored: Default::default() }).await?;
    *report = found;
    match refusal {
        Some(problem) => Err(problem.into()),
        None if args.strict && report.remarks() > 0 => {
            Err(Exit::Refused.because(verdict(&folder, report) + " `--strict` allows none."))
        }
        None => Ok(verdict(&folder, report)),
    }
}

async fn schema(file: &Path, limits: &Settings) -> Result<Arc<Schema>> {
    if let Some(built_in) = file.to_str().and_then(Schema::built_in) {
        return Ok(built_in?);
    }
    let read = async {
        let limits = Limits::from(limits);
        let text = limits.read("it", tokio::fs::read(file).await?.into()).await?;
        anyhow::Ok(Schema::to_store(&text, limits)?)
    };
    read.await.with_context(|| format!("`--schema` cannot use {}", file.display()))
}

fn verdict(folder: &Folder, report: &CheckReport) -> String {
    let remarks = match report.remarks() {
        0 => "no findings".to_owned(),
        1 => "1 warning or finding".to_owned(),
        count => format!("{count} warnings or findings"),
    };
    // The folder above a theme's passes too, as mere files.
    let lack = if folder.theme.is_none() { " It has no theme.json." } else { "" };
    format!("{} is valid, with {remarks}.{lack}", folder.root.display())
}

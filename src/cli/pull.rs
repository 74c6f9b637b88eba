//! `themekeep pull`: writes a template into a folder, or brings that folder up to date.

use std::path::PathBuf;

use anyhow::{Result, bail};

use crate::client::{
    Connection, Records, Server, Side, Version, base_is_lost, start_afresh, terminal, update,
};

pub(super) const ON_CONFLICT: &str =
    "Pull with `--prefer mine` or `--prefer theirs` to settle these.";

#[derive(clap::Args)]
pub struct Args {
    /// The template's id or slug
    #[arg(value_name = "ID", value_parser = id_or_slug)]
    template: String,
    /// The folder, which is made if it is missing
    dir: PathBuf,
    /// Which side wins where both changed the same field or file. Without this, pull stops there
    #[arg(long)]
    prefer: Option<Side>,
    #[command(flatten)]
    connection: Connection,
}

pub async fn run(args: Args) -> Result<()> {
    pull(args).await.map_err(|error| terminal::explain(error, ON_CONFLICT))
}

async fn pull(Args { template, dir, prefer, connection }: Args) -> Result<()> {
    let server = Server::new(&connection)?;
    let head = server.head(&template).await?;
    let (id, revision) = (head.id, head.revision);
    let base = match Records::load(&dir)? {
        Some(Records { template: other, .. }) if other != id => {
            bail!(
                "{} holds the template {other}; pull {template} into another folder",
                dir.display()
            )
        }
        Some(records) if base_is_lost(&server, &records).await? => {
            start_afresh(&server, &dir, &records, revision, prefer).await?
        }
        Some(records) => records.synced(),
        None => Version::empty(),
    };
    let updated = update(&server, &dir, (id, revision), &base, prefer).await?;
    terminal::say_skipped(&updated.skipped);
    for path in &updated.taken_down {
        terminal::say("gone", format_args!("{path} (taken down; push another file in its place)"));
    }
    terminal::print_line(format!(
        "{} is at revision {revision}. Files downloaded: {}; deleted: {}.",
        dir.display(),
        updated.downloaded,
        updated.deleted
    ));
    Ok(())
}

/// Anything else, such as a folder given in its place, would make another route's address.
pub(super) fn id_or_slug(text: &str) -> Result<String, &'static str> {
    let is_plain = !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
    is_plain.then(|| text.to_owned()).ok_or("an id or a slug has only letters, digits and `-`")
}

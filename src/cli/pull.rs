//! `themekeep pull`: writes a template into a folder, or brings that folder up to date.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::json;

use crate::client::{Connection, Records, Server, Side, Version, terminal, update};
use crate::model::TemplateId;

#[derive(clap::Args)]
pub struct Args {
    /// The template's id
    id: TemplateId,
    /// The folder, which is made if it is missing
    dir: PathBuf,
    /// Which side wins where both changed the same field or file. Without this, pull stops there
    #[arg(long)]
    prefer: Option<Side>,
    #[command(flatten)]
    connection: Connection,
}

pub async fn run(args: Args) -> Result<()> {
    pull(args).await.map_err(terminal::explain)
}

async fn pull(Args { id, dir, prefer, connection }: Args) -> Result<()> {
    let server = Server::new(&connection)?;
    let base = match Records::load(&dir)? {
        Some(Records { template, base, .. }) => {
            ensure!(
                template == id,
                "{} holds the template {template}; pull {id} into another folder",
                dir.display()
            );
            base
        }
        None => Version { config: json!({}), files: Default::default() },
    };
    let revision = server.head(id).await?.revision;
    let updated = update(&server, &dir, (id, revision), &base, prefer).await?;
    println!(
        "{} is at revision {revision}. Files downloaded: {}; deleted: {}.",
        dir.display(),
        updated.downloaded,
        updated.deleted
    );
    Ok(())
}

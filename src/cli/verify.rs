//! `themekeep verify`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use futures_util::{StreamExt, TryStreamExt, stream};

use super::data::Data;
use super::settings::DataSettings;
use crate::assets::verify_blobs;
use crate::client::terminal::print_line;
use crate::editions::verify_claims;
use crate::model::TemplateId;
use crate::releases::verify_submissions;
use crate::store::Store;
use crate::templates::{self, verify_history};
use crate::variants::verify_lineage;

/// Most of a check is waiting for small queries, but each holds a config's tree.
const TEMPLATES_AT_ONCE: usize = 4;

#[derive(clap::Args)]
pub struct Args {
    /// Check this backup, and not the deployment
    #[arg(long, value_name = "FOLDER")]
    backup: Option<PathBuf>,
    #[command(flatten)]
    settings: DataSettings,
}

pub async fn run(Args { backup, settings }: Args) -> Result<()> {
    let settings = settings.load()?;
    let data = match backup {
        Some(folder) => Data::in_backup(&folder, &settings).await?,
        None => Data::existing(&settings).await?,
    };
    check_and_close(data).await
}

pub(super) async fn check_and_close(data: Data) -> Result<()> {
    let verdict = check(&data).await;
    data.store.close().await;
    verdict
}

async fn fault_of(store: &Store, id: TemplateId) -> Result<Option<String>> {
    let fault = match fault_in_history(store, id).await {
        Err(templates::Error::Store(error)) if error.is_passing() => return Err(error.into()),
        Err(error) => Some(format!("its history cannot be read: {error}")),
        Ok(None) => match verify_claims(store, id).await? {
            None => verify_submissions(store, id).await?,
            fault => fault,
        },
        Ok(fault) => fault,
    };
    let Some(fault) = fault else { return Ok(None) };
    // A purge may have begun since the template was listed.
    Ok((!store.is_purged(id).await?).then(|| format!("template {id}: {fault}")))
}

async fn fault_in_history(store: &Store, id: TemplateId) -> templates::Result<Option<String>> {
    let head = store.head(id).await?;
    match verify_history(store, &head).await? {
        None => verify_lineage(store, &head).await,
        fault => Ok(fault),
    }
}

async fn check(Data { store, blobs, .. }: &Data) -> Result<()> {
    let (mut templates, mut faults, mut after) = (0, 0, None);
    let mut report = |fault: String| {
        print_line(fault);
        faults += 1;
    };
    while let ids @ [.., (last, ..)] = &store.template_stamps(None, after).await?[..] {
        let examine = |&(id, ..): &(TemplateId, _, _)| fault_of(store, id);
        let mut verdicts = stream::iter(ids).map(examine).buffered(TEMPLATES_AT_ONCE);
        while let Some(verdict) = verdicts.try_next().await? {
            if let Some(fault) = verdict {
                report(fault);
            }
        }
        (templates, after) = (templates + ids.len(), Some(*last));
    }
    let files = verify_blobs(store, blobs, report).await?;
    ensure!(faults == 0, "faults found: {faults}; each is named above");
    print_line(format!("{templates} templates and {files} stored files are whole."));
    Ok(())
}

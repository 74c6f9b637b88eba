//! `themekeep verify`

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::data::Data;
use super::settings::DataSettings;
use crate::assets::verify_blobs;
use crate::client::terminal::print_line;
use crate::editions::verify_claims;
use crate::releases::verify_submissions;
use crate::templates::{self, verify_history};
use crate::variants::verify_lineage;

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

async fn check(Data { store, blobs, .. }: &Data) -> Result<()> {
    let (mut templates, mut faults, mut after) = (0, 0, None);
    let mut report = |fault: String| {
        print_line(fault);
        faults += 1;
    };
    while let ids @ [.., (last, ..)] = &store.template_stamps(None, after).await?[..] {
        for (id, ..) in ids {
            let verdict = match verify_history(store, *id).await {
                Ok(None) => verify_lineage(store, *id).await,
                verdict => verdict,
            };
            let fault = match verdict {
                Err(templates::Error::Store(error)) if error.is_passing() => {
                    return Err(error.into());
                }
                Err(error) => Some(format!("its history cannot be read: {error}")),
                Ok(None) => match verify_claims(store, *id).await? {
                    None => verify_submissions(store, *id).await?,
                    fault => fault,
                },
                Ok(fault) => fault,
            };
            // A purge may have begun since the template was listed.
            if let Some(fault) = fault
                && !store.is_purged(*id).await?
            {
                report(format!("template {id}: {fault}"));
            }
        }
        (templates, after) = (templates + ids.len(), Some(*last));
    }
    let files = verify_blobs(store, blobs, report).await?;
    ensure!(faults == 0, "faults found: {faults}; each is named above");
    print_line(format!("{templates} templates and {files} stored files are whole."));
    Ok(())
}

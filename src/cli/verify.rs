//! `themekeep verify`

use anyhow::{Result, ensure};

use crate::app::open_data;
use crate::platform::blobs::Blobs;
use crate::platform::settings::Settings;
use crate::store::Store;
use crate::templates::verify_history;
use crate::uploads::verify_blobs;

pub async fn run(settings: Settings) -> Result<()> {
    let (store, blobs) = open_existing(&settings).await?;
    check(&store, &blobs).await
}

/// A mistyped folder must not pass as an empty deployment.
pub(super) async fn open_existing(settings: &Settings) -> Result<(Store, Blobs)> {
    ensure!(
        settings.database_url.is_some() || Store::exists_in(&settings.data_dir),
        "there is no database in {}; give --data-dir or --database-url",
        settings.data_dir.display()
    );
    open_data(settings).await
}

pub(super) async fn check(store: &Store, blobs: &Blobs) -> Result<()> {
    let (mut templates, mut faults, mut after) = (0, 0, None);
    let mut report = |fault: String| {
        println!("{fault}");
        faults += 1;
    };
    while let ids @ [.., last] = &store.template_ids(None, after).await?[..] {
        for id in ids {
            let fault = match verify_history(store, *id).await {
                Err(problem) if !problem.is_passing() => {
                    Some("its history cannot be read".to_owned())
                }
                outcome => outcome?,
            };
            if let Some(fault) = fault {
                report(format!("template {id}: {fault}"));
            }
        }
        (templates, after) = (templates + ids.len(), Some(*last));
    }
    let files = verify_blobs(store, blobs, report).await?;
    ensure!(faults == 0, "faults found: {faults}; each is named above");
    println!("{templates} templates and {files} stored files are whole.");
    Ok(())
}

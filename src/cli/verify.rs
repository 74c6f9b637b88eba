//! `themekeep verify`

use anyhow::{Result, ensure};

use crate::app::open_data;
use crate::platform::settings::Settings;
use crate::store::Store;
use crate::templates::verify_history;
use crate::uploads::verify_blobs;

pub async fn run(settings: Settings) -> Result<()> {
    let folder = &settings.data_dir;
    ensure!(
        settings.database_url.is_some() || Store::exists_in(folder),
        "there is no database in {}; give --data-dir or --database-url",
        folder.display()
    );
    let (store, blobs) = open_data(&settings).await?;
    let (mut templates, mut faults, mut after) = (0, 0, None);
    while let ids @ [.., last] = &store.template_ids(None, after).await?[..] {
        for id in ids {
            let fault = match verify_history(&store, *id).await {
                Err(problem) if !problem.is_passing() => {
                    Some("its history cannot be read".to_owned())
                }
                outcome => outcome?,
            };
            if let Some(fault) = fault {
                println!("template {id}: {fault}");
                faults += 1;
            }
        }
        (templates, after) = (templates + ids.len(), Some(*last));
    }
    let report = |fault| {
        println!("{fault}");
        faults += 1;
    };
    let files = verify_blobs(&store, &blobs, report).await?;
    ensure!(faults == 0, "{faults} things are wrong; restore them from a backup");
    println!("{templates} templates and {files} stored files are whole.");
    Ok(())
}

//! `themekeep skip-numbers`

use anyhow::Result;

use super::settings::DataSettings;
use crate::client::terminal::print_line;
use crate::store::Store;

pub async fn run(settings: DataSettings) -> Result<()> {
    let settings = settings.load()?;
    // First as it is, so that a mistyped folder does not pass as an empty deployment.
    Store::open_as_it_is(&settings).await?.close().await;
    let store = Store::open(&settings).await?;
    print_line(format!(
        "Each template's next revision is {} or later.",
        store.skip_numbers().await?
    ));
    store.close().await;
    Ok(())
}

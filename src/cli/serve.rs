//! `themekeep serve`

use anyhow::Result;

use crate::app::App;
use crate::client::terminal::print_line;
use crate::settings::Settings;

pub async fn run(settings: Settings) -> Result<()> {
    let public_url = settings.public_url.as_ref().map(|url| url.origin().ascii_serialization());
    let stop = stop_signal()?;
    let app = App::build(settings).await?;
    let address = format!("http://{}", app.address()?);

    print_line(format!("Themekeep {} is at {address}", env!("CARGO_PKG_VERSION")));
    if cfg!(feature = "ui") && app.accounts().first_admin.is_needed().await? {
        // After the `#`, the secret reaches no proxy and no log.
        let link = format!(
            "{}/setup#{}",
            public_url.unwrap_or(address),
            app.accounts().first_admin.new_link().await?
        );
        print_line(format!("Create the first admin within an hour at {link}"));
    }
    print_line("Get an API token with: themekeep token create NAME --role admin");
    app.run(stop).await
}

/// Listens from this call on, so that a signal during the start is not lost.
#[cfg(unix)]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let (mut terminate, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}

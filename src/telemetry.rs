//! Logs, as text or JSON, on standard error.

use std::io::{IsTerminal, stderr};

use anyhow::{Context, Result};
use tracing_subscriber::EnvFilter;

use super::settings::{LogFormat, Settings};

pub fn init(settings: &Settings) -> Result<()> {
    // These libraries report routine work at the `info` level.
    let quiet = "actix_server=warn,sea_orm_migration=warn,sqlx=error";
    let filter = EnvFilter::try_new(format!("{quiet},{}", settings.log))
        .context("the setting `log` is not valid")?;
    let logs = tracing_subscriber::fmt().with_env_filter(filter).with_writer(stderr);
    // A failure to log would be reported on the same closed stream, which panics.
    let logs = logs.log_internal_errors(false);
    match settings.log_format {
        LogFormat::Text => logs.with_ansi(stderr().is_terminal()).init(),
        LogFormat::Json => logs.json().init(),
    }
    Ok(())
}

//! `themekeep token`

use anyhow::Result;

use super::rights::Rights;
use super::settings::DataSettings;
use crate::accounts::{Accounts, CreateToken};
use crate::client::terminal::print_line;
use crate::model::{Actor, Timestamp};
use crate::store::Store;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print a new API token. It works before the first start, and beside a running server
    Create {
        /// What history calls the token's writes
        name: String,
        #[command(flatten)]
        rights: Rights,
        /// How long it lasts, such as 12h or 90days [default: until it is revoked]
        #[arg(long, value_name = "TIME")]
        expires_in: Option<humantime::Duration>,
        #[command(flatten)]
        settings: DataSettings,
    },
}

pub async fn run(Command::Create { name, rights, expires_in, settings }: Command) -> Result<()> {
    let settings = settings.load()?;
    let store = Store::open(&settings).await?;
    let (role, grants) = rights.into_parts();
    let expires_at = expires_in.map(|lasts| Timestamp::now() + *lasts);
    let request = CreateToken { name, role, grants, expires_at };
    let tokens = Accounts::new(store.clone(), &settings).tokens;
    print_line(tokens.create(request, &Actor::command_line(), None).await?.token);
    store.close().await;
    Ok(())
}

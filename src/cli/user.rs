//! `themekeep user`

use std::io::{IsTerminal, stdin};

use anyhow::{Result, ensure};

use super::rights::Rights;
use super::settings::DataSettings;
use crate::accounts::{Accounts, ChangeUser, CreateUser};
use crate::client::terminal::print_line;
use crate::model::Actor;
use crate::store::Store;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Create a user. The password is asked for, or read from standard input
    Create {
        name: String,
        #[command(flatten)]
        rights: Rights,
        #[command(flatten)]
        settings: DataSettings,
    },
    /// Set a user's password, and sign them out. It is asked for, or read from standard input
    ResetPassword {
        name: String,
        #[command(flatten)]
        settings: DataSettings,
    },
}

pub async fn run(command: Command) -> Result<()> {
    match command {
        Command::Create { name, rights, settings } => {
            let (accounts, (role, grants)) = (open(settings).await?, rights.into_parts());
            let user = accounts
                .users
                .create(
                    CreateUser { name, role, grants, password: read_password()? },
                    &Actor::command_line(),
                    None,
                )
                .await?;
            let grants = (!user.grants.is_empty()).then(|| format!(" and {}", user.grants));
            let grants = grants.unwrap_or_default();
            print_line(format!("Created {}, with the {} role{grants}.", user.name, user.role));
        }
        Command::ResetPassword { name, settings } => {
            let accounts = open(settings).await?;
            let user = accounts.users.named(&name).await?;
            let change = ChangeUser { password: Some(read_password()?), ..ChangeUser::default() };
            accounts.users.change(user.id, change, &Actor::command_line(), None).await?;
            print_line(format!("Set the password of {}.", user.name));
        }
    }
    Ok(())
}

async fn open(settings: DataSettings) -> Result<Accounts> {
    let settings = settings.load()?;
    Ok(Accounts::new(Store::open(&settings).await?, &settings))
}

/// Never from a flag, which would show in the shell's history and the process list.
fn read_password() -> Result<String> {
    if !stdin().is_terminal() {
        return Ok(stdin().lines().next().transpose()?.unwrap_or_default());
    }
    let password = rpassword::prompt_password("Password: ")?;
    ensure!(password == rpassword::prompt_password("Again: ")?, "the passwords differ");
    Ok(password)
}

//! A flag and a `THEMEKEEP_*` variable for every setting.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Arg, ArgMatches, Command, FromArgMatches, value_parser};

use crate::settings::{Description, Settings};
use crate::telemetry;

/// The commands that only open the data take every setting, and show these.
const WHERE_THE_DATA_IS: [&str; 4] =
    ["data_dir", "database_url", "storage_url", "storage_instance_credentials"];

pub type ServerSettings = SettingsArgs<true>;
pub type DataSettings = SettingsArgs<false>;

pub struct SettingsArgs<const SHOW_ALL: bool> {
    file: Option<PathBuf>,
    overrides: Vec<(String, String)>,
}

impl<const SHOW_ALL: bool> SettingsArgs<SHOW_ALL> {
    /// Also starts logging.
    pub fn load(self) -> Result<Settings> {
        let settings = Settings::load(self.file.as_deref(), self.overrides)?;
        telemetry::init(&settings)?;
        Ok(settings)
    }
}

impl<const SHOW_ALL: bool> clap::Args for SettingsArgs<SHOW_ALL> {
    fn augment_args(command: Command) -> Command {
        let file = Arg::new("config")
            .long("config")
            .env("THEMEKEEP_CONFIG")
            .value_name("FILE")
            .value_parser(value_parser!(PathBuf))
            .help("A TOML file of settings. Flags and variables win over it");
        let flags = Settings::ALL.iter().map(|setting| {
            flag(setting).hide(!SHOW_ALL && !WHERE_THE_DATA_IS.contains(&setting.name))
        });
        command.args(std::iter::once(file).chain(flags).map(|flag| flag.help_heading("Settings")))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const SHOW_ALL: bool> FromArgMatches for SettingsArgs<SHOW_ALL> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let overrides = given(matches, Settings::ALL.iter());
        Ok(Self { file: matches.get_one("config").cloned(), overrides })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|updated| *self = updated)
    }
}

/// The settings that decide whether a batch is taken, for a command that has no other.
pub struct LimitArgs(Vec<(String, String)>);

impl LimitArgs {
    pub fn load(&self) -> Result<Settings> {
        Settings::load(None, self.0.clone())
    }

    fn settings() -> impl Iterator<Item = &'static Description> {
        let kinds = ["max_config_", "max_file_", "max_batch_"];
        Settings::ALL.iter().filter(move |it| kinds.iter().any(|kind| it.name.starts_with(kind)))
    }
}

impl clap::Args for LimitArgs {
    fn augment_args(command: Command) -> Command {
        command.args(Self::settings().map(|it| flag(it).help_heading("Your server's limits")))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for LimitArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(given(matches, Self::settings())))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|updated| *self = updated)
    }
}

fn flag(setting: &Description) -> Arg {
    let default = match setting.default {
        "" => String::new(),
        default => format!(" [default: {default}]"),
    };
    Arg::new(setting.name)
        .long(setting.name.replace('_', "-"))
        .env(format!("THEMEKEEP_{}", setting.name.to_uppercase()))
        .hide_env_values(true)
        .value_name("VALUE")
        .help(setting.help.concat().trim().to_owned() + &default)
}

fn given<'a>(
    matches: &ArgMatches,
    settings: impl Iterator<Item = &'a Description>,
) -> Vec<(String, String)> {
    let value = |name: &str| Some((name.to_owned(), matches.get_one::<String>(name)?.clone()));
    settings.filter_map(|setting| value(setting.name)).collect()
}

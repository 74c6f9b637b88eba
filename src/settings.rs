//! Every setting, once. The flags, the variables and `config/themekeep.toml` come from this table.

mod sign_on;
mod value;

use std::collections::HashMap;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use bytesize::ByteSize;
use url::Url;

pub use sign_on::{Registration, is_loopback};
use value::SettingValue;
pub use value::{LogFormat, Networks, Secret};

/// A setting, described for `--help` and the sample file.
pub struct Description {
    pub name: &'static str,
    /// Empty if the setting is optional.
    pub default: &'static str,
    pub help: &'static [&'static str],
}

macro_rules! settings {
    ($($(#[doc = $help:literal])+ $name:ident: $type:ty = $default:literal,)*) => {
        #[derive(Clone, Debug)]
        pub struct Settings {
            $($(#[doc = $help])+ pub $name: $type,)*
        }

        impl Settings {
            pub const ALL: &[Description] = &[
                $(Description { name: stringify!($name), default: $default, help: &[$($help),+] },)*
            ];

            fn read(given: &HashMap<String, String>) -> Result<Self> {
                Ok(Self {$(
                    $name: SettingValue::read(given.get(stringify!($name)).map_or($default, String::as_str))
                        .context(concat!("the setting `", stringify!($name), "` is not valid"))?,
                )*})
            }
        }
    };
}

settings! {
    /// The IP address and port to serve on.
    listen: SocketAddr = "127.0.0.1:8080",
    /// The address at which operators reach the server, if a proxy is in front of it.
    /// With https, the sign-in cookie is Secure.
    public_url: Option<Url> = "",
    /// The proxies whose X-Forwarded-For is believed, such as "10.0.0.0/8, 192.0.2.7".
    /// Unset: with public_url, whatever connects to the node is one proxy; without it, there is none.
    trusted_proxies: Option<Networks> = "",
    /// The address that published asset URLs start with, such as a CDN's.
    /// Unset: public_url, or else the address that the app asked at.
    asset_url: Option<Url> = "",
    /// Holds the SQLite database and the asset folder, unless their URLs are set.
    data_dir: PathBuf = "./data",
    /// A postgres:// URL. Unset: SQLite in the data directory.
    database_url: Option<Secret> = "",
    /// The most connections that this node opens to the database.
    database_connections: usize = "10",
    /// Redis, for locks and events between nodes; docs/redis.md has the forms.
    /// Unset: both stay in the process.
    redis_url: Option<Secret> = "",
    /// What every Redis key and channel starts with.
    redis_prefix: String = "themekeep",
    /// How long Redis may take to answer before it counts as down.
    redis_timeout: Duration = "500ms",
    /// file:///folder, or s3://bucket/prefix with the usual AWS_* variables.
    /// Unset: a folder in the data directory.
    storage_url: Option<Url> = "",
    /// Lets S3 without keys take credentials from the cloud's metadata service or workload identity.
    storage_instance_credentials: bool = "false",
    /// How long the short lock around a group of edits lasts if its node dies.
    edit_lease: Duration = "5s",
    /// How long an edit waits for the short lock. Keep it above edit_lease.
    lock_wait: Duration = "10s",
    /// The most edits that may wait for one template on one node.
    edit_queue_length: usize = "4096",
    /// The most that the bodies of all waiting edits may add up to on one node.
    edit_queue_size: ByteSize = "32MiB",
    /// How long an upload's lock and job last if its node dies. Renewed every third of this.
    watchdog_lease: Duration = "30s",
    /// How many upload jobs this node runs at once. One caller gets three quarters at most.
    upload_workers: usize = "4",
    /// How many batches this node receives at once. Others wait, for up to stall_timeout.
    upload_receivers: usize = "16",
    /// The most jobs that may wait for one template.
    upload_queue_length: usize = "256",
    /// How many files one job stores at once.
    upload_concurrency: usize = "32",
    /// A cap on each job, to spare the object store. Unset: no limit.
    upload_files_per_second: Option<usize> = "",
    /// How many times a job is started after crashes, stalls and passing errors before it fails.
    upload_attempts: usize = "5",
    /// How long a request body, the reader of an answer or the object store may make no progress.
    stall_timeout: Duration = "60s",
    /// How long a failed job's bytes are kept for a retry.
    upload_retention: Duration = "7days",
    /// How often unused staging and blobs, and expired keys and sign-ins, are removed.
    collect_interval: Duration = "10m",
    /// The largest config.
    max_config_size: ByteSize = "1MiB",
    /// How deeply a config may nest, up to 100.
    max_config_depth: usize = "64",
    /// The longest template name, in characters.
    max_name_length: usize = "200",
    /// The largest file in a batch.
    max_file_size: ByteSize = "100MiB",
    /// The most files in one batch.
    max_batch_files: usize = "20000",
    /// The largest batch, unpacked.
    max_batch_size: ByteSize = "5GiB",
    /// The most pictures that one room keeps. The oldest unused one makes way for another.
    max_room_pictures: usize = "20",
    /// The most event streams open on one node.
    max_event_streams: usize = "2000",
    /// The most connections open on one node, besides event streams.
    max_connections: usize = "2000",
    /// The memory for files, ZIPs and large themes that are being sent. Others wait their turn.
    download_memory: ByteSize = "24MiB",
    /// How many requests one user's passes for one room may send to a node in a minute.
    pass_requests_per_minute: usize = "300",
    /// How many of those may be uploads of pictures, which are costly to decode.
    pass_pictures_per_minute: usize = "10",
    /// The ranges that webhooks may reach besides public addresses, such as "10.1.0.0/16, 127.0.0.1".
    webhook_networks: Option<Networks> = "",
    /// How long a webhook's receiver has to answer.
    webhook_timeout: Duration = "15s",
    /// How many requests one webhook's receiver gets at once, up to 256.
    webhook_concurrency: usize = "16",
    /// The most messages that wait for one webhook. Beyond it, the oldest are dropped.
    /// As many delivered ones are kept, and as many failed ones.
    webhook_backlog: usize = "100000",
    /// How long a message is retried before it fails.
    webhook_retry_period: Duration = "1day",
    /// How long a message is kept, to be listed and resent.
    webhook_retention: Duration = "7days",
    /// Whether this node sends webhooks' messages. Turn it off on a copy of production's data.
    send_webhooks: bool = "true",
    /// How long a sign-in lasts.
    sign_in_lifetime: Duration = "14days",
    /// Whether users may sign in with a password. Turn it off to leave only single sign-on.
    password_sign_in: bool = "true",
    /// The OpenID Connect provider for single sign-on, exactly as it names itself.
    /// Register the redirect URI PUBLIC_URL/sign-on with it.
    oidc_issuer: Option<String> = "",
    /// This server's client id at the provider.
    oidc_client_id: Option<String> = "",
    /// That client's secret.
    oidc_client_secret: Option<Secret> = "",
    /// Who gets what, such as "staff => viewer; /agency/editors => campaigns=editor".
    /// Whoever matches no rule is turned away.
    oidc_rules: Option<String> = "",
    /// The scopes to ask for. Some providers send groups only with the scope `groups`.
    oidc_scopes: String = "openid profile email",
    /// The claim that has a person's groups. Dots lead into objects.
    oidc_groups_claim: String = "groups",
    /// The claim that has a person's name. Without it, `email` or `name` is used.
    oidc_name_claim: String = "preferred_username",
    /// How long a sign-in by single sign-on lasts, and so how long a removed group can still work.
    oidc_sign_in_lifetime: Duration = "12h",
    /// What to log, as a `tracing` filter. `info,themekeep=debug` adds a line for each request.
    log: String = "info",
    /// `text` or `json`.
    log_format: LogFormat = "text",
}

impl Settings {
    /// JSON parsers stop at 128 levels, and history wraps a config in a few more.
    pub const MOST_CONFIG_DEPTH: usize = 100;

    /// Takes `overrides` over the TOML `file` over the defaults.
    pub fn load(
        file: Option<&Path>,
        overrides: impl IntoIterator<Item = (String, String)>,
    ) -> Result<Self> {
        let mut given = match file {
            Some(file) => {
                read_file(file).with_context(|| format!("cannot use {}", file.display()))?
            }
            None => HashMap::new(),
        };
        given.extend(overrides);
        for name in given.keys() {
            let known = || Self::ALL.iter().map(|setting| setting.name);
            if !known().any(|known| known == name) {
                let nearest = known().min_by_key(|known| strsim::levenshtein(known, name));
                bail!(
                    "there is no setting {name:?}; did you mean `{}`?",
                    nearest.unwrap_or_default()
                );
            }
        }
        let settings = Self::read(&given)?;
        settings.check()?;
        Ok(settings)
    }

    fn check(&self) -> Result<()> {
        ensure!(self.database_connections >= 2, "`database_connections` must be at least 2");
        ensure!(self.webhook_concurrency <= 256, "`webhook_concurrency` can be at most 256");
        let deepest = Self::MOST_CONFIG_DEPTH;
        ensure!(self.max_config_depth <= deepest, "`max_config_depth` can be at most {deepest}");
        ensure!(
            !self.redis_prefix.contains(['{', '}']),
            "`redis_prefix` cannot have braces: Redis Cluster would put every lock on one server"
        );
        for (name, url) in [("public_url", &self.public_url), ("asset_url", &self.asset_url)] {
            let is_web =
                |url: &Url| matches!(url.scheme(), "http" | "https") && url.query().is_none();
            ensure!(
                url.as_ref().is_none_or(is_web),
                "`{name}` must be an http:// or https:// address with no query"
            );
        }
        ensure!(
            self.public_url.as_ref().is_none_or(|url| url.path() == "/"),
            "`public_url` cannot have a path: give Themekeep a host name of its own"
        );
        self.check_sign_on()
    }

    /// `None` without single sign-on.
    pub fn registration(&self) -> Result<Option<Registration<'_>>> {
        let (issuer, client_id) = (self.oidc_issuer.as_deref(), self.oidc_client_id.as_deref());
        Registration::from_parts(issuer, client_id, self.oidc_client_secret.as_ref())
    }

    fn check_sign_on(&self) -> Result<()> {
        ensure!(
            self.registration()?.is_some() || self.oidc_rules.is_none(),
            "`oidc_rules` needs `oidc_issuer`, `oidc_client_id` and `oidc_client_secret`"
        );
        ensure!(
            self.password_sign_in || self.oidc_rules.is_some(),
            "nobody could sign in with `password_sign_in` off: set `oidc_issuer` and `oidc_rules` first"
        );
        ensure!(!self.oidc_groups_claim.is_empty(), "`oidc_groups_claim` cannot be empty");
        ensure!(!self.oidc_name_claim.is_empty(), "`oidc_name_claim` cannot be empty");
        Ok(())
    }
}

fn read_file(file: &Path) -> Result<HashMap<String, String>> {
    let bytes = std::fs::read(file)?;
    let (text, _, damaged) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(!damaged, "it is not UTF-8 text; save it as UTF-8");
    // The parser's own message quotes the line, which may hold a password.
    let table: toml::Table = text.parse().map_err(|error: toml::de::Error| {
        let before = text.get(..error.span().map_or(0, |span| span.start)).unwrap_or_default();
        anyhow::anyhow!("line {}: {}", before.matches('\n').count() + 1, error.message())
    })?;
    // An LDAP group's name has commas.
    let joint = |name: &str| if name == "oidc_rules" { ";" } else { "," };
    Ok(table
        .into_iter()
        .map(|(name, value)| (name.clone(), as_text(value, joint(&name))))
        .collect())
}

/// A value as a flag or a variable would give it.
fn as_text(value: toml::Value, joint: &str) -> String {
    match value {
        toml::Value::String(text) => text,
        toml::Value::Array(items) => {
            items.into_iter().map(|item| as_text(item, joint)).collect::<Vec<_>>().join(joint)
        }
        other => other.to_string(),
    }
}

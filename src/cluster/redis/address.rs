//! Reads the forms of `redis_url`. No message quotes the URL, since it may hold a password.

use std::collections::HashSet;

use anyhow::{Context, Result, anyhow, bail, ensure};
use redis::io::tcp::TcpSettings;
use redis::{
    Client, ClientTlsConfig, ConnectionAddr, ConnectionInfo, IntoConnectionInfo,
    RedisConnectionInfo, RedisResult, TlsCertificates,
};
use url::{Host, Url};

const REDIS_PORT: u16 = 6379;
const SENTINEL_PORT: u16 = 26379;

pub type HostPort = (String, u16);

pub(super) struct Address {
    pub topology: Topology,
    /// The server itself, the sentinels, or the first members of a cluster to ask. Never empty.
    pub hosts: Vec<HostPort>,
    pub login: RedisConnectionInfo,
    pub tls: Option<TlsCertificates>,
}

pub(super) enum Topology {
    Single,
    Sentinel { master: String, login: RedisConnectionInfo },
    Cluster,
}

pub(super) fn parse(urls: &str) -> Result<Vec<Address>> {
    let addresses = urls.split(',').map(Address::parse).collect::<Result<Vec<_>>>()?;
    ensure!(
        addresses.len() != 2,
        "a quorum needs three or more URLs, since it could not lose one of two; \
         for a primary and its replica use redis+sentinel://"
    );
    if addresses.len() > 1 {
        let mut seen = HashSet::new();
        for address in &addresses {
            let is_single = matches!(address.topology, Topology::Single);
            ensure!(is_single, "each member of a quorum must be a redis:// or rediss:// URL");
            ensure!(seen.insert(&address.hosts), "a quorum names the same server twice");
        }
    }
    Ok(addresses)
}

impl Address {
    fn parse(text: &str) -> Result<Self> {
        const HINT: &str = "expected a URL such as redis://:password@host:6379. Commas separate \
            the URLs of a quorum: add more sentinels or cluster members as ?node=HOST:PORT, and \
            percent-encode any , / ? # or @ in a password";
        let url = Url::parse(text.trim()).ok().filter(|url| url.fragment().is_none());
        let url = url.context(HINT)?;
        let mut options = Options::parse(url.query().unwrap_or_default())?;
        let (transport, kind) = url.scheme().split_once('+').unwrap_or((url.scheme(), ""));
        let (topology, default_port) = match (transport, kind) {
            ("redis" | "rediss", "") => (Topology::Single, REDIS_PORT),
            ("redis" | "rediss", "cluster") => (Topology::Cluster, REDIS_PORT),
            ("redis" | "rediss", "sentinel") => (options.sentinel()?, SENTINEL_PORT),
            _ => bail!(
                "each URL must start with redis://, redis+sentinel:// or redis+cluster://, \
                 or with rediss in place of redis for TLS. Commas separate the URLs of a quorum"
            ),
        };
        let mut hosts = vec![host_port(&url, default_port).context(HINT)?];
        while !matches!(topology, Topology::Single)
            && let Some(node) = options.take("node")
        {
            let node = Url::parse(&format!("redis://{node}")).ok();
            let host = node.and_then(|node| host_port(&node, default_port));
            hosts.push(host.context("`node` must be HOST:PORT")?);
        }
        let tls = (transport == "rediss").then(|| options.certificates()).transpose()?;
        ensure!(
            options.0.is_empty(),
            "an option does not apply to this URL. Cluster takes `node`; Sentinel takes `node`, \
             `master`, `sentinel_username` and `sentinel_password`; TLS takes `ca`, `cert` and `key`. \
             Write & in a value as %26"
        );
        let address = Self { topology, hosts, login: login(&url)?, tls };
        ensure!(
            address.login.db() == 0 || !matches!(address.topology, Topology::Cluster),
            "Redis Cluster has only database 0"
        );
        address.client(&address.hosts[0], &address.login).context("cannot use the certificates")?;
        Ok(address)
    }

    fn info(&self, host: &HostPort, login: &RedisConnectionInfo) -> RedisResult<ConnectionInfo> {
        let (host, port) = host.clone();
        let addr = match self.tls {
            Some(_) => ConnectionAddr::TcpTls { host, port, insecure: false, tls_params: None },
            None => ConnectionAddr::Tcp(host, port),
        };
        Ok(addr.into_connection_info()?.set_redis_settings(login.clone()).set_tcp_settings(tcp()))
    }

    pub fn client(&self, host: &HostPort, login: &RedisConnectionInfo) -> RedisResult<Client> {
        let info = self.info(host, login)?;
        match &self.tls {
            Some(certificates) => Client::build_with_tls(info, certificates.clone()),
            None => Client::open(info),
        }
    }
}

/// Nagle's algorithm, which the client leaves on, would hold one lock's command behind another's.
fn tcp() -> TcpSettings {
    TcpSettings::default().set_nodelay(true)
}

fn host_port(url: &Url, default_port: u16) -> Option<HostPort> {
    let host = match url.host()? {
        Host::Ipv6(without_brackets) => without_brackets.to_string(),
        other => other.to_string(),
    };
    Some((host, url.port().unwrap_or(default_port)))
}

fn decode(text: &str) -> Result<String> {
    let decoded = percent_encoding::percent_decode_str(text).decode_utf8();
    decoded.map(String::from).map_err(|_| anyhow!("a user, password or option is not UTF-8"))
}

fn login(url: &Url) -> Result<RedisConnectionInfo> {
    let username = Some(url.username()).filter(|name| !name.is_empty());
    let database: u16 = match url.path().trim_matches('/') {
        "" => 0,
        number => number.parse().context("the path must be a database number, such as /0")?,
    };
    let (username, password) = (username.map(decode), url.password().map(decode));
    Ok(credentials(username.transpose()?, password.transpose()?).set_db(database.into()))
}

fn credentials(username: Option<String>, password: Option<String>) -> RedisConnectionInfo {
    let mut login = RedisConnectionInfo::default();
    if let Some(username) = username {
        login = login.set_username(username);
    }
    if let Some(password) = password {
        login = login.set_password(password);
    }
    login
}

/// The query's options that have not been used yet.
struct Options(Vec<(String, String)>);

impl Options {
    /// Not as a form's fields, in which `+` is a space: passwords, names and paths have it.
    fn parse(query: &str) -> Result<Self> {
        let option = |text: &str| {
            let (name, value) = text.split_once('=').unwrap_or((text, ""));
            Ok((decode(name)?, decode(value)?))
        };
        query
            .split('&')
            .filter(|text| !text.is_empty())
            .map(option)
            .collect::<Result<_>>()
            .map(Self)
    }

    fn take(&mut self, name: &str) -> Option<String> {
        let index = self.0.iter().position(|(key, _)| key == name)?;
        Some(self.0.remove(index).1)
    }

    fn file(&mut self, name: &str) -> Result<Option<Vec<u8>>> {
        let read = |path| std::fs::read(&path).with_context(|| format!("cannot read {path}"));
        self.take(name).map(read).transpose()
    }

    fn sentinel(&mut self) -> Result<Topology> {
        let master = self.take("master").context("a Sentinel URL needs ?master=NAME")?;
        let login = credentials(self.take("sentinel_username"), self.take("sentinel_password"));
        Ok(Topology::Sentinel { master, login })
    }

    fn certificates(&mut self) -> Result<TlsCertificates> {
        let client_tls = match (self.file("cert")?, self.file("key")?) {
            (Some(client_cert), Some(client_key)) => {
                Some(ClientTlsConfig { client_cert, client_key })
            }
            (None, None) => None,
            _ => bail!("a client certificate needs both `cert` and `key`"),
        };
        Ok(TlsCertificates { client_tls, root_cert: self.file("ca")? })
    }
}
